"""The examples of splats, flames, volumes, height fields and tubes."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("name", ["splats", "flame", "volume", "fields"])
def test_the_example_draws_the_manuals_picture(name, tmp_path):
    example = Path(os.environ["DIORAMA"]).parents[1] / "examples" / name
    subprocess.run([example, tmp_path / "drawn.png"], check=True, timeout=120)
    drawn, shown = (
        np.asarray(Image.open(path).convert("RGB").reduce(4), dtype=float)
        for path in (tmp_path / "drawn.png", ROOT / f"docs/images/{name}.png")
    )
    assert np.abs(drawn - shown).mean() < 1
