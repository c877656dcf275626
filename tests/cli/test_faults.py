"""Full disks, bad caches, files that reach outside their folder, and long lists of inputs."""

import json
import os
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

SMALL = "--size 16x16 --plain --samples 1"
COMMANDS = [f"render {SMALL} -o a.png", "info", "bench --size 16x16"]


def fill_the_disk():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))


@pytest.mark.parametrize("output", ["-o a.png", "--depth a.npy"])
def test_a_full_disk_leaves_the_old_file_and_nothing_else(diorama, square, output):
    name = output.split()[1]
    Path(name).write_text("old")
    quiet = os.environ | {"MESA_SHADER_CACHE_DISABLE": "true"}
    line = f"render {square()} {SMALL} {output}"
    result = diorama(line, status=1, preexec_fn=fill_the_disk, env=quiet)
    assert f"{name}: File too large".encode() in result.stderr
    assert Path(name).read_text() == "old"
    assert sorted(path.name for path in Path().iterdir()) == [name, "square.gltf"]


def test_processes_share_a_cache_that_is_damaged_or_cannot_be_written(diorama, square, tmp_path):
    def draw(cache):
        settings = {"XDG_CACHE_HOME": str(tmp_path / cache), "DIORAMA_LIKE_CARD": "1"}
        result = diorama(f"render square.gltf {SMALL} -o -", env=os.environ | settings)
        return result.stdout

    square()
    with ThreadPoolExecutor() as workers:
        first, second = workers.map(draw, ["cache", "cache"])
    assert first == second
    (ours,) = Path("cache/diorama").iterdir()
    intact = ours.read_bytes()
    ours.write_bytes(intact[:-1] + bytes([intact[-1] ^ 1]))
    assert draw("cache") == first
    assert ours.read_bytes() == intact
    assert draw("square.gltf") == first  # No folder can be made there, even by root.


def model_that_names(square, uri):
    Path("inner").mkdir()
    document = json.loads(Path(square()).read_text())
    document["buffers"][0]["uri"] = uri
    Path("inner/a.gltf").write_text(json.dumps(document))
    Path("secret.bin").write_bytes(bytes(80))
    Path("inner/link.bin").symlink_to("../secret.bin")
    os.mkfifo("inner/pipe.bin")
    return "inner/a.gltf"


@pytest.mark.parametrize("command", COMMANDS)
@pytest.mark.parametrize(
    ("uri", "message"),
    [
        ("../secret.bin", b"--allow-folder"),
        ("%2e%2e/secret.bin", b"--allow-folder"),
        ("link.bin", b"--allow-folder"),
        ("pipe.bin", b"pipe"),
        ("\x1b]0;title\x07\x9b.bin", b"not found"),
    ],
)
def test_no_command_reads_outside_the_folder(diorama, square, command, uri, message):
    said = diorama(f"{command} {model_that_names(square, uri)}", status=1).stderr
    assert message in said
    assert said.decode().rstrip("\n").isprintable()


@pytest.mark.parametrize("command", [f"render {SMALL} -o a.png", "dump"])
def test_a_script_loads_nothing_from_outside_its_folder(diorama, square, command):
    Path("inner").mkdir()
    Path("inner/a.jsonl").write_text(json.dumps({"op": "load", "path": f"../{square()}"}))
    assert b"outside" in diorama(f"{command} inner/a.jsonl", status=1).stderr


def test_a_script_cannot_allow_its_model_another_folder(diorama, square):
    model_that_names(square, "../secret.bin")
    line = {"op": "load", "path": "a.gltf", "allowed_folder": str(Path.cwd())}
    Path("inner/a.jsonl").write_text(json.dumps(line))
    diorama(f"render inner/a.jsonl {SMALL} -o a.png", status=1)


def test_a_model_as_people_save_it_gives_the_same_picture(diorama, square):
    text = json.dumps(json.loads(Path(square()).read_text()), indent=1)
    Path("SAVED.GLTF").write_bytes(("\ufeff\n" + text + "\n\n").replace("\n", "\r\n").encode())
    diorama(f"render square.gltf SAVED.GLTF {SMALL} -o {{name}}.png")
    assert Path("SAVED.png").read_bytes() == Path("square.png").read_bytes()


@pytest.mark.skipif("ASAN_OPTIONS" in os.environ, reason="the sanitizer holds on to freed memory")
def test_memory_does_not_grow_with_the_number_of_files(diorama, square):
    def peak_kilobytes(count):
        names = [square(f"{i}.gltf") for i in range(count)]
        line = [os.environ["DIORAMA"], "render", *names, *SMALL.split(), "-o", "{name}.png"]
        with subprocess.Popen(line) as process:
            _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        assert Path(f"{count - 1}.png").read_bytes() == Path("0.png").read_bytes()
        return usage.ru_maxrss

    peak_kilobytes(1)  # Compiling shaders takes more than any of the rest.
    assert peak_kilobytes(1000 if "DIORAMA_SOAK" in os.environ else 100) < peak_kilobytes(10) + 4000
