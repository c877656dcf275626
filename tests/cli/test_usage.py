"""Wrong usage, help, and what `info` prints."""

import json
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rendre", "did you mean render?"),
        ("render -o a.png --sise 4x4", "did you mean --size?"),
        ("render -o a.png --tone-map acse", "did you mean aces?"),
        ("render -o a.png --effects aa,blur", "'blur' is not one of"),
        ("render -o a.png --warmup 3", "an option of bench, and not of render"),
        ("render -o a.png --width 3", "did you mean --size?"),
        ("render -o a.png --tone-map ACES", "did you mean aces?"),
        ("robot.glb", "as in `diorama view robot.glb`"),
        ("version", "did you mean --version?"),
        ("info --terminal sixel", "an option of view"),
        ("replay a.dio --terminal sixel b.dio", "one recording, and was given 2"),
        ("host --rays none", "need --json"),
        ("render -o a.png --size", "--size needs a value"),
        ("render -o --plain", "--output needs a value"),
        ("render -o a.png --plain=1", "takes no value"),
        ("render -o a.png --size 0x4", "outside the range from 1 to 16384"),
        ("render -o a.png --size 4x4x4", "not 2 numbers"),
        ("render -o a.png --samples 1.5", "not a whole number"),
        ("render -o a.png --time 1,5", "not a number"),
        ("render -o a.png --time nan", "not a number"),
        ("render -o a.png --eye 1,2", "not 3 numbers"),
        ("render -o a.png --look-at 1,2,3", "needs --eye"),
        ("render -o a.png --eye 1,2,3 --look-at 1,2,3", "same point"),
        ("render -o a.png --eye 1,2,3 --camera 0", "only one"),
        ("render -o a.png --intrinsics 0,1,1,1", "above 0"),
        ("render -o a.png --pose 2,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1", "scales"),
        ("render -o a.png --pose 1,0,0,0,0,1,0,0,0,0,1,0,1,2,3,1", "row by row"),
        ("render -o a.png --background #12345", "#RRGGBB"),
        ("render", "add -o"),
        ("render -o a.bmp", ".png .jpg"),
        ("render -o a.png --depth d.png", ".npy .exr"),
        ("render -o a.exr --depth a.exr", "both be written"),
        ("render -o a.mp4", "needs --frames"),
        ("render -o a%s.png --frames 2", "frame%04d.png"),
        ("render a/x.glb b/x.obj -o {name}.png", "both be written to x.png"),
        ("render a.glb b.glb -o {name}.png --ids i.npy", "all must"),
        ("info a.glb b.glb", "one input"),
    ],
)
def test_wrong_usage_says_what_is_right_and_writes_nothing(diorama, line, message):
    result = diorama(line, status=2)
    assert message in result.stderr.decode()
    assert result.stdout == b""
    assert list(Path().iterdir()) == []


COMMANDS = ["render", "view", "serve", "bench", "info", "host", "replay", "dump", "manual"]


def options_in(text):
    return set(re.findall(r"--[a-z][a-z-]*", text))


def test_the_overview_lists_every_command(diorama):
    assert re.findall(r"^  (\w+)", diorama("--help").stdout.decode(), re.MULTILINE) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_help_the_manual_and_the_completions_agree(diorama, command):
    text = diorama(f"{command} --help").stdout.decode()
    assert max(map(len, text.splitlines())) <= 80
    options = set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", text, re.MULTILINE))
    assert "--help" in options
    man, bash, zsh, fish = (
        diorama(f"manual {form}").stdout.decode() for form in ("man", "bash", "zsh", "fish")
    )
    assert options <= options_in((ROOT / "docs/command-line.md").read_text())
    assert options <= options_in(man.replace("\\-", "-"))
    assert options == options_in(re.search(rf"'{command} '\*' -'\*\)(.*)", bash)[1])
    section = re.search(rf"^{command}\)$(.*?);;", zsh, re.MULTILINE | re.DOTALL)[1]
    assert options == set(re.findall(r"^ +'(--[a-z-]+)[=\[]", section, re.MULTILINE))
    assert options == {f"--{name}" for name in re.findall(rf"from {command}' -l (\S+)", fish)}


@pytest.mark.parametrize(
    ("option", "enum"), [("--debug", "debug_view"), ("--tone-map", "tone_map")]
)
def test_choices_are_in_the_order_of_the_streams_enum(diorama, option, enum):
    table = (ROOT / "docs/stream.md").read_text().split(f"### {enum}\n")[1].split("###")[0]
    names = "|".join(re.findall(r"^\| \d+ \| `(\w+)`", table, re.MULTILINE)).replace("_", "-")
    refusal = diorama(f"render {option} =", status=2).stderr.decode()
    assert f"is not one of {names}\n" in refusal


def test_a_missing_terminal_is_found_before_the_input_is_read(diorama):
    refusal = diorama("render missing.glb --show", status=1, start_new_session=True)
    assert b"--show needs a terminal" in refusal.stderr


def test_a_camera_that_is_not_there_says_what_is(diorama, square):
    line = "render -o a.html --camera"
    assert b"have no camera" in diorama(line, "1", square(), status=1).stderr
    refusal = diorama(line, "Frnt", square(cameras=[("front", 3), ("far", 9)]), status=1)
    assert b"cameras 0 to 1, which `diorama info` names; did you mean front?" in refusal.stderr


def test_a_file_that_is_replaced_keeps_its_permissions(diorama, square):
    Path("a.png").touch(0o600)
    diorama("render --size 4x4 --samples 1 -o a.png", square())
    assert Path("a.png").read_bytes().startswith(b"\x89PNG")
    assert Path("a.png").stat().st_mode & 0o777 == 0o600


def test_the_folder_is_checked_before_the_input_is_read(diorama):
    assert b"folder nowhere" in diorama("render missing.glb -o nowhere/a.png", status=1).stderr


def test_info_lists_the_device_in_use(diorama):
    info = json.loads(diorama("info --json --threads 3").stdout)
    assert info["device"] == info["devices"][0]["name"]
    assert info["threads"] == 3


def test_names_survive_json_and_cannot_drive_a_terminal(diorama, square):
    model = square('a"\\\x1b[31m\x9b\n模型.gltf', node_name='"頭"\x1b')
    info = json.loads(diorama("info --json --time 1", model).stdout)
    assert info["file"] == model
    assert info["labels"] == [{"label": 1, "name": '"頭"?'}]
    assert info["animations"] == [{"index": 0, "name": '"頭"?', "seconds": 4}]
    assert info["bounds"] == {"low": [0, -1, 0], "high": [2, 1, 0]}
    assert info["triangles"] == 2
    assert 'a"\\?[31m??模型' in diorama("info", model).stdout.decode()


def test_a_path_that_is_not_utf8_still_gives_valid_json(diorama, square):
    model = square("a\udce9.gltf")
    assert json.loads(diorama("info --json", model).stdout)["file"] == "a\ufffd.gltf"
