"""Pictures in a terminal: each protocol, what is asked of it, and leaving it as it was."""

import re
import signal
import unicodedata

import numpy as np
import pytest
from PIL import Image

SCENE = "square.gltf --plain --animation none"
MOVING = "square.gltf --plain"
SIXEL = {b"c": b"\x1b[?62;4;22c"}


@pytest.fixture(autouse=True)
def model(square):
    square()


@pytest.mark.parametrize("media", ["std", "td", "d"])
def test_kitty_gets_the_exact_picture_by_the_best_medium_it_has(in_terminal, rendered, media):
    Image.fromarray(np.random.default_rng(5).integers(0, 256, (64, 128, 3), np.uint8)).save("a.png")
    scene = f"{SCENE} --env a.png --background env"
    terminal = in_terminal(f"view {scene} --frames 3", media=media)
    assert terminal.finish() == 0
    terminal.until_picture(rendered(scene))
    assert (b"m=1" in terminal.output) == (media == "d")  # Noise takes several chunks.
    assert len(terminal.pictures) >= 3
    assert terminal.used_media == {media[0]}
    assert terminal.most_images == 2
    assert terminal.images == set()


@pytest.mark.parametrize(
    ("answers", "tolerance"), [(SIXEL, 2), ({b">0q": b"\x1bP>|iTerm2 3.5\x1b\\"} | SIXEL, 0)]
)
def test_sixel_and_iterm_decode_to_the_picture(in_terminal, rendered, answers, tolerance):
    terminal = in_terminal(f"view {SCENE} --frames 1", answers=answers)
    assert terminal.finish() == 0
    terminal.until_picture(rendered(SCENE), tolerance)


def test_a_silent_terminal_gets_blocks_and_a_late_answer_is_still_used(in_terminal, rendered):
    terminal = in_terminal(f"view {SCENE}", media="d", silent=True, env={"COLORTERM": "24bit"})
    terminal.until(lambda: re.search(rb"[34]8;2;25[45];0;0", terminal.output))
    assert terminal.pictures == []
    terminal.silent = False
    terminal.answer(b"")
    terminal.until(lambda: terminal.pictures and terminal.pictures[-1].shape == (120, 160, 3))
    assert terminal.status.startswith("square.gltf | orbit")  # No answer was taken for keys.


@pytest.mark.parametrize(
    ("answers", "size"),
    [
        ({}, (160, 160)),
        ({b"16t": b"\x1b[6;10;5t"}, (100, 100)),
        ({b"14t": b"\x1b[4;66;60t"}, (60, 60)),
    ],
)
def test_a_pixel_size_of_zero_is_asked_for_or_guessed(in_terminal, answers, size):
    terminal = in_terminal(f"view {SCENE} --frames 1", media="d", answers=answers, pixels=False)
    assert terminal.finish() == 0
    assert terminal.pictures[-1].shape[:2] == size


def test_the_picture_follows_resizes_through_sizes_with_no_room(in_terminal):
    terminal = in_terminal(f"view {SCENE}", media="std")
    terminal.until(lambda: terminal.pictures)
    for columns, rows in [(1, 1), (0, 0), (1, 2), (33, 7)]:
        terminal.resize(columns, rows)
        terminal.read_for(0.05)
    terminal.until(lambda: terminal.pictures[-1].shape == (6 * 12, 33 * 8, 3))
    terminal.until(lambda: b"\x1b[7;1H" in terminal.output)


def test_in_tmux_kitty_commands_are_wrapped_and_tied_to_placeholders(in_terminal, rendered):
    terminal = in_terminal(f"view {SCENE} --terminal=kitty --frames 1", env={"TMUX": "x"})
    assert terminal.finish() == 0
    terminal.until_picture(rendered(SCENE))
    assert not re.search(rb"(?<!\x1b)\x1b_G", terminal.output)
    assert terminal.output.count("\U0010eeee".encode()) == 20 * 10 * len(terminal.pictures)


def test_in_tmux_each_program_has_its_own_image_which_its_placeholders_name(in_terminal):
    # The protocol's table: the marks of class 230 in order, but for those that compose.
    composing = {*range(0x300, 0x305), *range(0x306, 0x30D), 0x30F, 0x311, 0x313, 0x314, 0x342}
    composing |= {0x653, 0x654}
    newer = {0x65C, 0x65F, 0x7FD}
    marks = [
        letter
        for letter in map(chr, range(0x300, 0x830))
        if unicodedata.combining(letter) == 230
        and not unicodedata.decomposition(letter)
        and ord(letter) not in composing | newer
    ]
    ids = []
    for rows in (3, 3, 200):
        terminal = in_terminal(f"view {SCENE} --terminal=kitty --frames 1", env={"TMUX": "x"})
        terminal.resize(4, rows)
        assert terminal.finish() == 0
        text = terminal.output.decode()
        *_, (height, image, color, cells) = re.findall(
            r"a=T,[^;]*r=(\d+)[^;]*,i=(\d+).*?\[38;5;(\d+)m([^\x1b]*)", text, re.S
        )
        firsts = [[marks.index(mark) for mark in line[1:4]] for line in cells.split()]
        assert firsts == [[row, 0, int(image) >> 24] for row in range(int(height))]
        assert int(color) == int(image) & 0xFFFFFF
        ids.append(image)
    assert len(set(ids)) > 1


def test_a_terminal_that_falls_behind_is_sent_no_backlog(in_terminal):
    terminal = in_terminal(f"view {MOVING}", media="d")
    terminal.until(lambda: len(terminal.pictures) > 3)
    terminal.silent = True  # As over a slow link, the bytes are taken but have yet to arrive.
    before = len(terminal.pictures)
    terminal.read_for(0.7)
    assert len(terminal.pictures) <= before + 2
    terminal.silent = False
    terminal.answer(b"")
    terminal.until(lambda: len(terminal.pictures) > before + 5)


def test_names_that_are_never_read_stay_few_and_are_removed(in_terminal):
    terminal = in_terminal(f"view {MOVING} --frames 12", media="s")
    terminal.until(lambda: terminal.pictures)
    terminal.reads_names = False
    assert terminal.finish() == 0
    assert len([path for path in terminal.names if path.parent.name == "shm"]) == 5


@pytest.mark.parametrize(
    ("keys", "number"),
    [(b"\x03", signal.SIGINT), (b"\x1b[99;5u", signal.SIGINT), (None, signal.SIGTERM)],
)
def test_a_signal_restores_the_terminal_and_then_ends_the_program(in_terminal, keys, number):
    terminal = in_terminal(f"view {MOVING}", media="std")
    terminal.until(lambda: terminal.pictures)
    assert {1049, 25, 1003, "keyboard"} <= terminal.modes
    terminal.reads_names = False
    if keys:
        terminal.type(keys)
    else:
        terminal.process.send_signal(number)
    assert terminal.finish() == -number


def test_a_host_process_can_draw_in_the_terminal(in_terminal, rendered):
    terminal = in_terminal(f"view {SCENE} --host", media="std")
    terminal.until_picture(rendered(SCENE))
    terminal.type(b"q")
    assert terminal.finish() == 0


def test_an_error_is_printed_after_the_terminal_is_restored(in_terminal):
    terminal = in_terminal("view missing.glb", media="std")
    assert terminal.finish() == 1
    assert b"missing.glb" in terminal.output.split(b"\x1b[?1049l")[-1]


def test_a_file_name_on_the_status_line_stays_text(in_terminal, square):
    terminal = in_terminal("view --plain", square("a\x1b[5m\x9b\n模.gltf"), media="d")
    terminal.until(lambda: terminal.status.startswith("a?[5m???模.gltf"))
    assert len(terminal.status) <= 20


def test_render_shows_its_picture_among_the_text(in_terminal, rendered):
    terminal = in_terminal(f"render {SCENE} --size 160x120 --show", media="std")
    assert terminal.finish() == 0
    terminal.until_picture(rendered(SCENE))
    assert len(terminal.images) == 1
    assert b"1049h" not in terminal.output


def test_with_neither_display_nor_terminal_it_says_so(diorama, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    message = diorama("view", status=1, start_new_session=True).stderr
    assert b"DISPLAY" in message
    assert b"no terminal" in message
