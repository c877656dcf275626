"""What Quake's and Half-Life's maps look like from their start points."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SMALL = "--size 160x90 --samples 1"


@pytest.fixture
def corpus():
    if not os.environ.get("DIORAMA_CORPUS"):
        pytest.skip("DIORAMA_CORPUS is not set")
    return Path(os.environ["DIORAMA_CORPUS"])


def test_a_bsp2_and_its_bsp29_twin_give_the_same_picture(diorama, corpus):
    twins = [corpus / "quake/maps" / name for name in ("lqdm11.bsp", "lqdm11_bsp2.bsp")]
    first, second = (diorama(f"render {SMALL} -o -", twin).stdout for twin in twins)
    assert first == second


@pytest.mark.parametrize("name", ["quake/maps/start.bsp", "goldsrc/lq_e0m1_hl.bsp"])
def test_no_background_shows_from_a_start_point(diorama, corpus, name):
    diorama(f"render {SMALL} --background transparent -o a.png", corpus / name)
    picture = np.asarray(Image.open("a.png").convert("RGBA"))
    assert picture[..., 3].min() == 255
    assert picture[..., :3].std() > 10


def test_the_example_opens_a_door_and_walks_a_monster(corpus, tmp_path):
    example = Path(os.environ["DIORAMA"]).parents[1] / "examples/quake"
    film = tmp_path / "quake.gif"
    subprocess.run([example, corpus / "quake/maps/based.bsp", film], check=True, timeout=120)
    with Image.open(film) as frames:
        closed = np.asarray(frames.convert("RGB"), dtype=int)
        frames.seek(frames.n_frames - 1)
        opened = np.asarray(frames.convert("RGB"), dtype=int)
    assert np.abs(opened - closed)[80:200, 140:180].mean() > 5
