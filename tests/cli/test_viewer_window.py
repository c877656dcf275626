"""The viewer in a real window, on an X server of the test's own."""

import math
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

STILL = "square.gltf --effects none --fov 45 --animation none"


@pytest.fixture
def desktop(monkeypatch):
    """A screen that the window fills."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("it needs Xvfb and xdotool")
    options = "-displayfd 1 -screen 0 160x120x24 -nolisten tcp -noreset"
    with subprocess.Popen(["Xvfb", *options.split()], stdout=subprocess.PIPE) as server:
        monkeypatch.setenv("DISPLAY", f":{int(server.stdout.readline())}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield
        server.terminate()


def user(words):
    subprocess.run(["xdotool", *words.split()], check=True, timeout=20)


def until(condition):
    end = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < end
        time.sleep(0.05)


def difference(expected):
    screen = ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB")
    return np.abs(np.asarray(screen).astype(int) - expected).mean()


def test_real_keys_and_mouse_change_what_the_window_shows(desktop, rendered, square):
    square()
    start = rendered(f"{STILL} --eye 0,0,5")
    side = 5 / math.sqrt(2)
    turned = rendered(f"{STILL} --eye=-{side},0,{side}")
    line = f"view {STILL} --eye 0,0,5 --size 160x120"
    with subprocess.Popen([os.environ["DIORAMA"], *line.split()]) as viewer:
        try:
            until(lambda: difference(start) == 0)
            user("mousemove 50 50 sleep 0.1 mousedown 1 mousemove 80 50 sleep 0.1 mouseup 1")
            until(lambda: difference(turned) < 0.05)
            user("key h")
            until(lambda: difference(turned) > 5)
            user("key h")
            until(lambda: difference(turned) < 0.05)
            user("keydown s")
            until(lambda: difference(turned) > 12)  # Further than one press goes.
            user("keyup s key p key q")
            assert viewer.wait(60) == 0
        finally:
            viewer.terminate()
    assert Path("diorama-0001.png").exists()


def test_frames_ends_it_even_when_the_scene_is_at_rest(desktop, diorama, square):
    square()
    diorama(f"view {STILL} --window --size 160x120 --frames 5")


def test_a_display_that_is_not_there_gives_way_to_the_terminal(in_terminal, square):
    square()
    terminal = in_terminal(
        f"view {STILL} --frames 1", media="d", env={"WAYLAND_DISPLAY": "/nowhere"}
    )
    assert terminal.finish() == 0
    assert len(terminal.pictures) == 1
