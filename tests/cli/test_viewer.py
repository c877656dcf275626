"""The viewer's keys and mouse, driven through a terminal. `render` gives what each should show."""

import json
import math
from pathlib import Path

import pytest
from fake_terminal import decode_png

LOOK = "--plain --fov 45"
STILL = f"square.gltf {LOOK} --animation none"
PIXEL_MOUSE = {b"?1016$p": b"\x1b[?1016;2$y"}


@pytest.fixture
def view(in_terminal, square):
    square()

    def start(line):
        terminal = in_terminal(f"view {line}", media="std", answers=PIXEL_MOUSE)
        terminal.until(lambda: terminal.pictures and ".gltf" in terminal.status)
        return terminal

    return start


def drag(button, right, down):
    end = f"{50 + right};{50 + down}"
    return f"\x1b[<{button};50;50M\x1b[<{button + 32};{end}M\x1b[<{button};{end}m".encode()


def test_the_mouse_orbits_zooms_and_pans(view, rendered):
    terminal = view(f"{STILL} --eye 0,0,5 --look-at 0,0,0")
    terminal.type(drag(0, 30, 0))  # A quarter of the height is an eighth of a turn.
    side = 5 / math.sqrt(2)
    terminal.until_picture(rendered(f"{STILL} --eye=-{side},0,{side}"), 0.05)
    terminal.type(drag(0, -30, 0) + b"\x1b[<64;50;50M" * 2)
    distance = 5 / 1.15**2
    terminal.until_picture(rendered(f"{STILL} --eye 0,0,{distance}"), 0.05)
    terminal.type(drag(2, 0, 12))
    up = 2 * distance * math.tan(math.pi / 8) / 10
    terminal.until_picture(rendered(f"{STILL} --eye 0,{up},{distance} --look-at 0,{up},0"), 0.05)


def test_flying_moves_along_the_line_of_sight(view, rendered):
    terminal = view(f"{STILL} --eye 0,0,5")
    terminal.type(b"\t" + b"w" * 100)  # Five seconds, of the 15 that cross the scene.
    terminal.until_picture(rendered(f"{STILL} --eye 0,0,{5 - math.sqrt(8) / 3}"), 0.05)
    assert "fly" in terminal.status


def test_it_starts_in_flight_at_a_camera_inside_the_scene(view, square):
    model = Path(square("a.gltf", cameras=[("start", 3)]))
    assert "orbit" in view("a.gltf --plain --animation none").status
    room = json.loads(model.read_text())
    room["nodes"].append({"mesh": 0, "translation": [0, 0, 6]})
    room["scenes"][0]["nodes"].append(2)
    model.write_text(json.dumps(room))
    assert "fly" in view("a.gltf --plain --animation none").status


def test_animation_plays_pauses_and_steps(view, rendered):
    scene = f"square.gltf {LOOK} --eye 0,0,5 --look-at 0,0,0"
    terminal = view(scene)
    terminal.until(lambda: (terminal.pictures[0] != terminal.pictures[-1]).any())
    terminal.type(b"\x1b[H" + b"." * 31 + b",")
    terminal.until_picture(rendered(f"{scene} --time 1"))
    terminal.type(b"n \x1b[H")
    terminal.until_picture(rendered(scene))


def test_keys_switch_cameras_and_debug_views_and_a_screenshot_has_no_words(view, rendered, square):
    scene = f"{square('two.gltf', cameras=[('near', 3), ('far', 9)])} --plain --animation none"
    terminal = view(scene)
    terminal.type(b"cvv")
    expected = rendered(f"{scene} --camera far --debug normals")
    terminal.until_picture(expected)
    terminal.type(b"h")
    terminal.until(lambda: (terminal.pictures[-1] != expected).any())
    Path("diorama-0001.png").write_text("mine")
    terminal.type(b"ipq")
    assert terminal.finish() == 0
    assert Path("diorama-0001.png").read_text() == "mine"
    assert (decode_png(Path("diorama-0002.png").read_bytes()) == expected).all()


def test_a_changed_file_is_reloaded_and_a_bad_one_leaves_the_scene(view, rendered):
    terminal = view(f"{STILL} --eye 0,0,5")
    terminal.resize(100, 11)
    terminal.type(b"\x1b[<65;50;50M")
    scene = f"{STILL} --eye 0,0,5.75 --size 800x120"
    red = rendered(scene)
    terminal.until_picture(red)
    model = Path("square.gltf")
    text = model.read_text()
    model.write_text(text[:100])
    terminal.until(lambda: terminal.status.startswith("square.gltf: "))
    terminal.type(b"p")
    terminal.until(lambda: "saved" in terminal.status)
    assert (decode_png(Path("diorama-0001.png").read_bytes()) == red).all()
    Path("new").write_text(text.replace("[1, 0, 0, 1]", "[0, 1, 0, 1]"))
    Path("new").rename(model)
    green = rendered(scene)
    assert (green != red).any()
    terminal.until_picture(green)


def test_a_dropped_file_replaces_the_scene_unless_it_is_bad(view, rendered, square):
    terminal = view(STILL)
    terminal.type(b"\x1b[200~/nowhere.glb\x1b[201~")
    terminal.until(lambda: terminal.status.startswith("/nowhere.glb"))
    other = square("it's new.gltf", cameras=[("far", 9)])
    terminal.type(f"\x1b[200~'{Path.cwd()}/it'\\''s new.gltf' \x1b[201~\x1b[H".encode())
    terminal.until(lambda: terminal.status.startswith(other))
    terminal.until_picture(rendered(f"{square('same.gltf', cameras=[('far', 9)])} {LOOK}"))


def test_at_rest_no_thread_wakes(view):
    def switches():
        threads = Path(f"/proc/{terminal.process.pid}/task").glob("*/status")
        return [line for path in threads for line in path.read_text().split("\n") if "ctxt" in line]

    def sleeps():
        before = switches()
        terminal.read_for(0.7)
        return switches() == before

    terminal = view(STILL)
    terminal.type(b"ia")
    terminal.until(sleeps)


@pytest.mark.parametrize(
    ("key", "notice", "flags"),
    [
        (b"5", "rt-shadows", "--effects rt-shadows"),
        (b"9", "path tracing", "--path-trace --no-denoise"),
        (b"u", "upscale", "--effects upscale"),
        (b"g", "frame generation", ""),
    ],
)
def test_keys_switch_the_effects_that_build_on_history(view, rendered, key, notice, flags):
    terminal = view(f"{STILL} --eye 2,1,5")
    terminal.type(key)
    terminal.until(lambda: f"{notice}: " in terminal.status)
    terminal.until_picture(rendered(f"{STILL} --eye 2,1,5 {flags}"), 0.5)
