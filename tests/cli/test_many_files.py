"""`{name}`: a picture for each input, whatever happens to the others."""

import os
import pty
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

SMALL = "--size 16x16 --plain"


def pictures():
    return sorted(path.name for path in Path().glob("*.png"))


def test_a_bad_file_is_reported_and_the_rest_go_on(diorama, square):
    Path("bad.gltf").write_text("{")
    inputs = f"{square('a.gltf')} bad.gltf missing.glb {square('b%d.v2.gltf')}"
    result = diorama(f"render {inputs} {SMALL} -o {{name}}.png --ids {{name}}.npy", status=1)
    assert pictures() == ["a.png", "b%d.v2.png"]
    assert np.array_equal(np.load("a.npy"), np.load("b%d.v2.npy"))
    subjects = [line.split(": ")[1] for line in result.stderr.decode().splitlines()]
    assert subjects == ["bad.gltf", "missing.glb", "2 of 4 could not be drawn"]


def test_a_file_that_hangs_is_stopped_and_the_next_is_drawn(diorama, square):
    os.mkfifo("stuck.npy")  # Writing to it waits for a reader for ever.
    inputs = f"{square('stuck.gltf')} {square('next.gltf')}"
    result = diorama(f"render {inputs} {SMALL} --time-limit 4 --ids {{name}}.npy", status=1)
    assert b"stuck.gltf: stopped at the --time-limit of 4 s" in result.stderr
    assert np.load("next.npy").max() == 1


def test_each_file_past_the_memory_limit_is_stopped(diorama, square):
    inputs = f"{square('a.gltf')} {square('b.gltf')}"
    result = diorama(f"render {inputs} --samples 999 --memory-limit 5 -o {{name}}.png", status=1)
    assert result.stderr.count(b"stopped at the --memory-limit of 5 MB") == 2
    assert pictures() == []


def test_a_missing_device_is_reported_once(diorama, square):
    inputs = f"{square('a.gltf')} {square('b.gltf')}"
    result = diorama(f"render {inputs} --device nonesuch -o {{name}}.png", status=1)
    assert len(result.stderr.splitlines()) == 1


def test_progress_shows_only_on_a_terminal(diorama, square):
    line = f"render {square('a.gltf')} {square('b.gltf')} {SMALL} -o {{name}}.png"
    assert diorama(line).stderr == b""
    screen, terminal = pty.openpty()
    diorama(line, stderr=terminal)
    assert b"1/2 files" in os.read(screen, 4096)
    os.close(terminal)
    os.close(screen)


def eight_squares(square):
    return " ".join(square(f"{i}.gltf") for i in range(8))


def test_two_workers_draw_what_one_does(diorama, square):
    Path("bad.gltf").write_text("{")
    line = f"render {eight_squares(square)} bad.gltf {SMALL} --threads 2 -o {{name}}.png"
    result = diorama(line, status=1)
    subjects = [line.split(": ")[1] for line in result.stderr.decode().splitlines()]
    assert subjects == ["bad.gltf", "1 of 9 could not be drawn"]
    diorama(f"render 0.gltf {SMALL} -o alone.png")
    assert [Path(name).read_bytes() for name in pictures()] == [Path("alone.png").read_bytes()] * 9


def workers_of(process):
    return Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()


@pytest.mark.usefixtures("diorama")
def test_a_file_whose_worker_is_killed_is_drawn_again_alone(square):
    os.mkfifo("0.npy")  # Its worker waits there while the other draws the rest.
    line = f"render {eight_squares(square)} {SMALL} --threads 2 --ids {{name}}.npy"
    with subprocess.Popen(
        [os.environ["DIORAMA"], *line.split()], stderr=subprocess.PIPE
    ) as process:
        while len(list(Path().glob("*.npy"))) < 8 or len(workers_of(process)) > 1:
            assert process.poll() is None
            time.sleep(0.01)
        Path("0.npy").rename("pipe")
        os.kill(int(workers_of(process)[0]), signal.SIGKILL)
        assert process.communicate()[1] == b""
    assert process.returncode == 0
    assert np.array_equal(np.load("0.npy"), np.load("7.npy"))


def test_with_two_workers_each_failure_is_still_reported_once(diorama, square):
    line = f"render {eight_squares(square)} --threads 2 -o {{name}}.png"
    result = diorama(f"{line} --samples 999 --memory-limit 5", status=1)
    assert result.stderr.count(b"stopped at the --memory-limit of 5 MB") == 8
    assert len(diorama(f"{line} --device nonesuch", status=1).stderr.splitlines()) == 1
