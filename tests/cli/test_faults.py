"""Full disks, bad caches and long lists of inputs."""

import os
import resource
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

SMALL = "--size 16x16 --plain --samples 1"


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
