"""The programs that draw 2D: the example and the benchmark."""

import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image


def test_the_example_draws_a_red_heart_and_a_green_screen(tmp_path):
    example = Path(os.environ["DIORAMA"]).parents[1] / "examples/hud"
    subprocess.run([example, tmp_path / "hud.png"], check=True, timeout=120)
    picture = np.asarray(Image.open(tmp_path / "hud.png"), dtype=int)
    assert list(picture[30, 32]) == [255, 64, 77, 255]
    assert np.abs(picture[150, 480, :3] - [5, 56, 46]).max() <= 1


def test_the_benchmark_puts_its_first_sprite_on_its_orbit(tmp_path):
    snapshot = tmp_path / "sprite.png"
    options = ["--sprites", "1", "--size", "64x64", "--frames", "1", "--snapshot", snapshot]
    subprocess.run([os.environ["DIORAMA"], "bench", *options], check=True, timeout=120)
    rows, columns = np.nonzero(np.asarray(Image.open(snapshot))[..., 0])
    assert abs(columns.mean() + 0.5 - 40 * np.cos(1)) < 0.5
    assert abs(rows.mean() + 0.5 - 40 * np.sin(1)) < 0.5
