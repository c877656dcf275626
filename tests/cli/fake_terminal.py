"""A terminal on a pty, for the program to run in. It answers as told, and decodes pictures."""

import base64
import contextlib
import fcntl
import io
import os
import re
import select
import signal
import struct
import subprocess
import termios
import time
from pathlib import Path

import numpy as np
from PIL import Image

TOKEN = re.compile(
    rb"\x1bPtmux;(?P<wrapped>(?:[^\x1b]+|\x1b\x1b)*+)\x1b\\"
    rb"|\x1b(?P<kind>[_\]]|P(?!tmux;))(?P<string>[^\x1b]*+)(?:\x1b\\|(?=\x1b[^\\]))"
    rb"|\x1b\[(?P<control>[ -?]*[@-~])"
    rb"|(?P<text>[^\x1b]+)"
    rb"|\x1b\\|\x1b(?:\[[ -?]*)?(?=\x1b)"
)


def decode_sixel(data):
    header = re.match(rb'[\d;]*q"\d+;\d+;(\d+);(\d+)', data)
    width, height = int(header[1]), int(header[2])
    picture = np.zeros((height + 6, width, 3), np.uint8)
    palette, color, x, y = {}, None, 0, 0
    for token in re.findall(rb"#[\d;]+|!\d+.|.", data[header.end() :]):
        if token[:1] == b"#":
            color, *percentages = map(int, token[1:].split(b";"))
            if percentages:
                palette[color] = [round(2.55 * share) for share in percentages[1:]]
        elif token in b"$-":
            x, y = 0, y + 6 * (token == b"-")
        else:
            count = int(token[1:-1] or 1)
            for bit in range(6):
                if token[-1] - 63 >> bit & 1:
                    picture[y + bit, x : x + count] = palette[color]
            x += count
    return picture[:height]


def decode_png(data):
    return np.asarray(Image.open(io.BytesIO(data)).convert("RGB"))


def take_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    # A shell ignores it for background jobs, and so for all that they start.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


class Terminal:
    """20 by 11 cells of 8 by 12 pixels, so a picture is 160x120. `media` are kitty's letters."""

    def __init__(self, arguments, *, media="", answers=None, silent=False, pixels=True, env=None):
        self.media = media
        self.answers = {b"c": b"\x1b[?62c", b"5n": b"\x1b[0n"} | (answers or {})
        self.silent = silent  # While it is, answers are held back.
        self.reads_names = True
        self.held = b""
        self.unread = b""
        self.output = b""
        self.pictures = []
        self.used_media = set()
        self.names = set()
        self.images = set()
        self.most_images = 0
        self.modes = set()
        self.status = ""
        self.in_status = False
        self.chunks = None
        self.master, self.slave = os.openpty()
        self.resize(20, 11, pixels)
        self.cooked = termios.tcgetattr(self.slave)
        unwanted = {"TMUX", "COLORTERM", "DISPLAY", "WAYLAND_DISPLAY"}
        self.process = subprocess.Popen(
            arguments,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            env={name: text for name, text in os.environ.items() if name not in unwanted}
            | (env or {}),
            start_new_session=True,
            preexec_fn=take_the_terminal,
        )

    def close(self):
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(5)
        self.process.kill()
        os.close(self.master)
        os.close(self.slave)

    def resize(self, columns, rows, pixels=True):
        size = struct.pack("4H", rows, columns, 8 * columns * pixels, 12 * rows * pixels)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, size)

    def type(self, keys):
        os.write(self.master, keys)

    def answer(self, text):
        self.held += text
        if not self.silent:
            self.type(self.held)
            self.held = b""

    def read(self, seconds):
        """False if nothing came in that time."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.output += data
        self.unread = self.parse(self.unread + data)
        return True

    def read_for(self, seconds):
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            self.read(0.02)

    def until(self, condition):
        end = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < end, (self.status, self.output[-300:])
            if not self.read(0.02) and self.process.poll() is not None:
                assert condition(), self.output[-2000:]

    def until_picture(self, expected, tolerance=0):
        """Waits for the last picture to be within that mean difference."""

        def is_shown():
            last = self.pictures[-1] if self.pictures else np.zeros(0)
            alike = last.shape == expected.shape
            return alike and np.abs(last.astype(int) - expected).mean() <= tolerance

        self.until(is_shown)

    def finish(self):
        """Checks that the program leaves everything as it was, and gives its exit status."""
        self.until(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        assert termios.tcgetattr(self.slave) == self.cooked
        assert self.modes == set()
        assert not any(path.exists() for path in self.names)
        return self.process.returncode

    def parse(self, data):
        place = 0
        while token := TOKEN.match(data, place):
            place = token.end()
            if token["wrapped"]:
                self.parse(token["wrapped"].replace(b"\x1b\x1b", b"\x1b"))
            elif token["control"]:
                self.obey(token["control"])
            elif token["kind"] == b"_":
                self.obey_kitty(token["string"])
            elif token["kind"] == b"]":
                self.pictures.append(decode_png(base64.b64decode(token["string"].split(b":")[1])))
            elif token["kind"] == b"P" and re.match(rb"[\d;]*q", token["string"]):
                self.pictures.append(decode_sixel(token["string"]))
            elif token["text"] and self.in_status:
                self.status += token["text"].decode(errors="replace")
        return data[place:]

    def obey(self, control):
        self.in_status = control == b"2K"
        self.status = "" if self.in_status else self.status
        if control in self.answers:
            self.answer(self.answers[control])
        elif mode := re.fullmatch(rb"\?(\d+)([hl])", control):
            is_usually_set = mode[1] in (b"7", b"25")
            differs = (mode[2] == b"h") != is_usually_set
            (self.modes.add if differs else self.modes.discard)(int(mode[1]))
        elif keyboard := re.fullmatch(rb"([<>])\d*u", control):
            (self.modes.add if keyboard[1] == b">" else self.modes.discard)("keyboard")

    def obey_kitty(self, text):
        header, _, payload = text[1:].partition(b";")
        keys = dict(pair.split("=") for pair in header.decode().split(","))
        assert len(payload) <= 4096
        assert 0 < int(keys.get("i", 1)) < 2**32
        if keys.get("a") == "d":
            self.images.discard(keys["i"])
            self.chunks = None
            return
        first, earlier = self.chunks or (keys, b"")
        self.chunks = (first, earlier + payload) if keys.get("m") == "1" else None
        if not self.chunks:
            self.take_kitty_image(first, base64.b64decode(earlier + payload))

    def take_kitty_image(self, keys, data):
        medium = keys["t"]
        if medium != "d":
            path = Path("/dev/shm" * (medium == "s") + data.decode())
            self.names.add(path)
            if medium not in self.media or not self.reads_names or not path.exists():
                return
            assert path.stat().st_mode & 0o077 == 0
            assert medium == "s" or "tty-graphics-protocol" in path.name
            data = path.read_bytes()
            path.unlink()
        if keys["a"] == "q":
            self.answer(f"\x1b_Gi={keys['i']};OK\x1b\\".encode() if medium in self.media else b"")
            return
        self.used_media.add(medium)
        self.images.add(keys.get("i"))
        self.most_images = max(self.most_images, len(self.images))
        if keys["f"] == "100":
            self.pictures.append(decode_png(data))
        else:
            shape = int(keys["v"]), int(keys["s"]), 4
            self.pictures.append(np.frombuffer(data, np.uint8).reshape(shape)[..., :3])
