"""--host, --record, replay, dump and host --json."""

import json
import os
import resource
import signal
import struct
import subprocess
import time
from pathlib import Path

import pytest

SMALL = "--size 48x32 --samples 2"
NO_DISPLAY = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}


def lines(*objects):
    return "".join(json.dumps(each) + "\n" for each in objects).encode()


def size_of(png):
    return struct.unpack(">II", png[16:24])


def talk(diorama, *objects, flags="", status=0):
    answer = diorama(f"host --json {flags}", input=lines(*objects), status=status)
    return [json.loads(line) for line in answer.stdout.splitlines()]


@pytest.fixture
def host(tmp_path):
    """A running `host --json` that records."""
    command = [os.environ["DIORAMA"], "host", "--json", "--record", tmp_path / "live.dio"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as run:
        yield run
        run.kill()


def test_direct_hosted_recorded_and_dumped_give_the_same_bytes(diorama, square):
    scene = f"render {square(lit=True)} {SMALL} --time 0.5 --ground --exposure 1 -o -"
    direct = diorama(scene).stdout
    assert diorama(f"{scene} --host --record a.dio").stdout == direct
    assert diorama("render a.dio -o -").stdout == direct
    Path("a.jsonl").write_bytes(diorama("dump a.dio").stdout)
    assert diorama("render a.jsonl -o -").stdout == direct
    from_windows = b"\xef\xbb\xbf" + Path("a.jsonl").read_bytes().replace(b"\n", b"\r\n\r\n")
    assert diorama("render - -o -", input=from_windows).stdout == direct


def test_options_override_a_recording_s_own(diorama, square):
    camera = "--eye 1,1,6 --look-at 0,0,0"
    diorama(f"render {square()} {SMALL} {camera} --time 1 -o a.png --record a.dio")
    changes = "--size 40x40 --samples 1 --time 0.25 --fov 60 --background #102030 -o -"
    direct = diorama(f"render square.gltf {camera} {changes}").stdout
    assert diorama(f"render a.dio {changes}").stdout == direct


def test_each_of_many_inputs_has_its_own_size(diorama, square):
    Path("a.jsonl").write_bytes(lines({"op": "resize", "width": 20, "height": 10}))
    diorama(f"render a.jsonl {square()} --samples 1 -o {{name}}.png")
    assert size_of(Path("a.png").read_bytes()) == (20, 10)
    assert size_of(Path("square.png").read_bytes()) == (1280, 720)


def test_a_recording_outlives_its_program_and_says_that_it_was_cut_short(diorama, host):
    host.stdin.write(lines({"op": "tick", "time": 7}, {"op": "sync"}))
    assert json.loads(host.stdout.readline()) == {"reply": "sync", "line": 2}
    host.kill()
    host.wait()
    result = diorama("info live.dio --json")
    assert json.loads(result.stdout)["scene_time"] == 7
    assert b"live.dio was cut short" in result.stderr


def test_a_host_ends_when_nobody_listens(host):
    host.stdout.close()
    assert host.wait(60) != 0


def test_a_script_draws_loads_resizes_and_captures(diorama, square):
    replies = talk(
        diorama,
        {"op": "load", "path": square()},
        {"op": "resize", "width": 40, "height": 30},
        {"op": "look_at", "eye": [0, 0, 5]},
        {"op": "capture", "path": "script.png", "depth": "depth.npy", "samples": 1},
        {"op": "pick", "x": 20, "y": 15},
        {"op": "cast_ray", "origin": [0.5, 0, -2], "direction": [0, 0, 1], "max_distance": 3},
    )
    assert [(each["reply"], each["line"]) for each in replies] == [
        ("load", 1),
        ("resize", 2),
        ("capture", 4),
        ("pick", 5),
        ("cast_ray", 6),
    ]
    assert replies[4]["distance"] == pytest.approx(2)
    assert replies[3]["instance"] == replies[0]["nodes"]["square"]
    direct = diorama("render square.gltf --size 40x30 --samples 1 --eye 0,0,5 -o -").stdout
    assert Path("script.png").read_bytes() == direct
    assert Path("depth.npy").exists()


def test_a_bad_line_drops_its_whole_batch_and_the_host_goes_on(diorama):
    triangle = {"op": "set_mesh", "id": 1, "positions": [0, 0, 0, 1, 0, 0, 0, 1, 0]}
    replies = talk(
        diorama,
        triangle,
        {"op": "begin"},
        {"op": "set_instance", "id": 2, "mesh": 1},
        {"op": "move", "id": 2, "position": "left"},
        {"op": "end"},
        {"op": "bounds"},
        {"op": "set_instance", "id": 2, "mesh": 9},
        {"op": "set_instance", "id": 2, "mesh": 1},
        {"op": "bounds"},
        status=1,
    )
    assert [each["line"] for each in replies] == [4, 6, 7, 9]
    assert replies[0]["message"].startswith("line 4: move 2: position:")
    assert "high" not in replies[1]
    assert replies[2]["error"] == "BAD_KEY"
    assert replies[3]["high"] == pytest.approx([1, 1, 0], abs=1e-3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b'\n{"op":"tick","tme":1}', b'bad.jsonl: line 2: tick: there is no field "tme"'),
        (b'{"op":"begin"}\n{"op":"remove","id":4}\n{"op":"end"}', b"lines 1 to 3: remove 4"),
        (b"", b"bad.jsonl: it is empty"),
        (b'{"op":"end"}', b'no "begin"'),
        (b'{"op":"resize","width":99999,"height":1}', b"width is 99999"),
        (b'{"op":"capture","path":"stolen.png"}', b'no operation "capture"'),
        (b'{"op":"load","path":"../elsewhere.gltf"}', b"line 1: load: path"),
        ('{"op":"clear"}'.encode("utf-16"), b"UTF-8"),
    ],
)
def test_a_mistake_in_a_file_names_its_place(diorama, square, text, message):
    square("elsewhere.gltf")
    Path("inner").mkdir()
    Path("inner/bad.jsonl").write_bytes(text)
    assert message in diorama("info inner/bad.jsonl", status=1).stderr


def test_packets_are_not_text(diorama):
    assert b"--json" in diorama("host", input=lines({"op": "capabilities"}), status=1).stderr


def test_replay_keeps_the_pace_and_can_write_a_video(diorama):
    Path("a.jsonl").write_bytes(
        lines(
            {"op": "resize", "width": 16, "height": 16},
            {"op": "begin", "at": 1},
            {"op": "set_environment", "background_color": [1, 1, 1]},
            {"op": "end"},
        )
    )
    start = time.monotonic()
    diorama("replay a.jsonl --speed 2", env=NO_DISPLAY)
    assert time.monotonic() - start >= 0.5
    diorama("replay a.jsonl --fps 4 -o a.mp4")
    decode = "ffmpeg -v error -i a.mp4 -vf scale=1:1 -f rawvideo -pix_fmt gray -"
    assert [level > 128 for level in subprocess.check_output(decode.split())] == [0, 0, 0, 0, 1]


def test_a_recording_never_replaces_an_input(diorama):
    talk(diorama, flags="--record a.dio")
    before = Path("a.dio").read_bytes()
    assert b"overwrite" in diorama("render a.dio --record ./a.dio -o a.png", status=2).stderr
    assert Path("a.dio").read_bytes() == before


def test_a_recording_that_cannot_be_finished_fails_the_command(diorama):
    def fill_the_disk_at_400_bytes():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (400, 400))

    ticks = lines(*({"op": "tick", "time": i} for i in range(20)))
    options = {"input": ticks, "preexec_fn": fill_the_disk_at_400_bytes}
    assert (
        b"a.dio: File too large"
        in diorama("host --json --record a.dio", status=1, **options).stderr
    )
    assert b"cut short" in diorama("dump a.dio").stderr
