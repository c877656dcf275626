"""`{name}`: a picture for each input, whatever happens to the others."""

import os
import pty
from pathlib import Path

import numpy as np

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
