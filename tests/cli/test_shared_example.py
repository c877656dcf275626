"""The example in which two processes share a texture."""

import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image


def test_the_producers_model_is_on_the_consumers_screens(tmp_path, square):
    example = Path(os.environ["DIORAMA"]).parents[1] / "examples/shared"
    subprocess.run([example, tmp_path / square(), tmp_path / "out.png"], check=True, timeout=120)
    picture = np.asarray(Image.open(tmp_path / "out.png").convert("RGB"), int)
    for x in (110, 320, 530):
        assert abs(picture[160, x] - [255, 0, 0]).max() <= 2
