"""The example that plays in a Doom map."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

WAD = Path("/usr/share/games/doom/freedoom1.wad")


@pytest.mark.skipif(not WAD.exists(), reason=f"{WAD} is absent; install Debian's freedoom")
def test_the_doorway_changes_and_the_walls_beside_it_do_not(tmp_path):
    example = Path(os.environ["DIORAMA"]).parents[1] / "examples/doom"
    subprocess.run([example, WAD, tmp_path / "door.gif"], check=True, timeout=120)
    with Image.open(tmp_path / "door.gif") as film:
        first = np.asarray(film.convert("RGB"), int)
        film.seek(70)
        change = abs(np.asarray(film.convert("RGB"), int) - first)
    assert change[100:170, 120:200].mean() > 5
    assert change[:, :20].mean() < 1
