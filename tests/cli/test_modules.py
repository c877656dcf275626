"""Modules, rebuilt under a running viewer. A glTF square that moves alike gives each picture."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).resolve().parent
LOOK = "--plain --fov 45 --eye 0,0,8 --look-at 0,0,0"
RED, GREEN = "-DCOLOR=1,0,0", "-DCOLOR=0,1,0"


def build(*flags, output="game.so"):
    command = [os.environ.get("CC", "cc"), "-shared", "-fPIC", f"-I{HERE.parents[1]}/include"]
    subprocess.run([*command, *flags, "-xc", HERE / "slider.c.in", "-o", output], check=True)
    return Path(output)


@pytest.fixture
def red_at(rendered, square):
    return lambda x: rendered(f"{square()} {LOOK} --time {x}")


@pytest.fixture
def view(in_terminal):
    def start():
        terminal = in_terminal(f"view game.so {LOOK}", media="std")
        terminal.resize(100, 11)
        return terminal

    return start


@pytest.fixture
def wide_at(rendered, square):
    """The square as `view` shows it, whose status line has room for a message."""

    def draw(x, color="1, 0, 0"):
        model = Path(square())
        model.write_text(model.read_text().replace("[1, 0, 0, 1]", f"[{color}, 1]"))
        return rendered(f"{model} {LOOK} --time {x} --size 800x120")

    return draw


def test_render_ticks_a_module_to_the_time(diorama, rendered, red_at):
    build(RED, "-DGOAL=3")
    assert (rendered(f"game.so {LOOK} --time 1.505") == red_at(1.505)).all()
    assert (rendered(f"game.so {LOOK} --time 1000000") == red_at(3)).all()
    diorama(f"render game.so {LOOK} --size 160x120 --time 1 --frames 2 --fps 2 -o f%d.png")
    last = np.asarray(Image.open(max(Path().glob("f*.png"))).convert("RGB"))
    assert (last == red_at(1.5)).all()
    assert Path("stops").read_text() == "..."


@pytest.mark.parametrize("flags", [[], ["-Wl,-z,nodelete"]])
def test_a_rebuilt_module_goes_on_from_its_state(view, wide_at, flags):
    build(RED, "-DGOAL=0", *flags)
    terminal = view()
    terminal.until_picture(wide_at(0))
    terminal.type(b"q")  # It would leave the viewer, had the module not used it.
    terminal.until_picture(wide_at(1))
    for color in ("0, 1, 0", "0, 0, 1"):
        build(f"-DCOLOR={color}", "-DGOAL=0", *flags)
        terminal.until_picture(wide_at(1, color))
    terminal.type(b"z")
    assert terminal.finish() == 0
    assert Path("stops").read_text() == "..."


def test_a_bad_build_is_refused_by_name_and_the_old_module_goes_on(view, wide_at):
    good = build(RED, "-DGOAL=0").read_bytes()
    half = len(good) // 2
    terminal = view()
    terminal.until_picture(wide_at(0))
    for change, message in [
        ("-DNO_STOP", "it has no dio_module_stop"),
        (good[:half], "it is half written"),
        ("-DABI=99", "it was built for module ABI 99, and this diorama has ABI"),
        (good[:half].ljust(len(good), b"\0"), "it is half written"),
        ("-DUNDEFINED", "undefined symbol: no_such_function"),
        (b"", "it is not a shared library"),
        ("-DREFUSES", "not today"),
        ("-DBAD_SCENE", "move"),
    ]:
        if isinstance(change, str):
            change = build(GREEN, change, output="other.so").read_bytes()
        Path("game.so").write_bytes(change)  # In place, under the code that is running.
        terminal.until(lambda: terminal.status.startswith(f"game.so: {message}"))  # noqa: B023
    terminal.type(b"q")
    terminal.until_picture(wide_at(1))
    build(GREEN)
    terminal.until_picture(wide_at(1, "0, 1, 0"))


def test_a_refused_tick_is_shown_and_a_module_at_rest_is_left_alone(view, wide_at):
    def sleeps():
        status = Path(f"/proc/{terminal.process.pid}/status")
        before = [line for line in status.read_text().split("\n") if "ctxt" in line]
        terminal.read_for(0.5)
        return all(line in status.read_text() for line in before)

    build(RED, "-DGOAL=0")
    terminal = view()
    terminal.until_picture(wide_at(0))
    terminal.type(b"x")
    terminal.until(lambda: terminal.status.startswith("game.so: move"))
    terminal.type(b"q")
    terminal.until_picture(wide_at(1))
    terminal.until(sleeps)


def test_code_runs_only_where_it_is_named(diorama, in_terminal, square):
    build(RED)
    terminal = in_terminal(f"view {square()} --plain --animation none", media="std")
    terminal.resize(200, 4)
    terminal.until(lambda: terminal.pictures)
    terminal.type(f"\x1b[200~{Path.cwd()}/game.so\x1b[201~".encode())
    terminal.until(lambda: "runs only from the command line" in terminal.status)
    assert b"{name}" in diorama("render square.gltf game.so -o {name}.png", status=2).stderr
    assert b"only one" in diorama("render game.so game.so -o a.png", status=2).stderr
    assert b"only `view`, `render`" in diorama("bench game.so", status=1).stderr
    assert b"only `view`, `render`" in diorama("info game.so", status=1).stderr
    assert b"gone.so: No such file" in diorama("render gone.so -o a.png", status=1).stderr
    assert not Path("stops").exists()


def test_serve_ticks_a_module(in_terminal):
    build(RED, "-DGOAL=0.1", "-DREPORTS")
    terminal = in_terminal("serve game.so --port=0 --size=64x48")
    terminal.until(lambda: b"arrived" in terminal.output)


def test_the_pendulums_swing(rendered):
    example = Path(os.environ["DIORAMA"]).resolve().parents[1] / "examples/pendulums.so"
    start, later = (rendered(f"{example} --plain --eye 5,3,5 --time {t}") for t in (0, 4))
    assert (start != later).any(axis=2).mean() > 0.005
