"""Input at a real window, on an X server of the test's own."""

import os
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from PIL import ImageChops, ImageGrab

import diorama

GAME = Path(__file__).parents[2] / "bindings/elixir/examples/catch.exs"


@pytest.fixture(scope="module")
def display():
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("it needs Xvfb and xdotool")
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        "960x540x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        patch.setenv("SDL_VIDEO_DRIVER", "x11")
        try:
            diorama.open(window=True, host=True).close()
            yield os.environ["DISPLAY"]
        except diorama.Error as error:
            if error.code != "UNSUPPORTED":
                raise
            pytest.skip(error.message)
        finally:
            server.terminate()


def xdotool(words):
    subprocess.run(["xdotool", *words.split()], check=True, timeout=60)


def focus(process):
    xdotool(f"search --sync --all --onlyvisible --pid {process} --class . windowfocus --sync")


def wait_for(target, kind, **fields):
    while event := target.wait_event(30):
        if event.kind == kind and all(getattr(event, name) == fields[name] for name in fields):
            return event
    pytest.fail(f"no {kind} event has {fields}")


def test_keys_buttons_and_modifiers_have_names(display):
    # In a host, so that this process never holds a connection to a server that goes away.
    with diorama.open(window=True, host=True, width=64, height=64) as target:
        focus(target.host_process())
        xdotool("key shift+w Left F5 space getwindowfocus mousemove --window %1 20 10")
        xdotool("mousedown 3 mouseup 3")
        assert wait_for(target, "key", key="w", down=True).modifiers == ["shift"]
        for name in ("left", "f5", "space"):
            assert wait_for(target, "key", key=name, down=True).modifiers == []
        press = wait_for(target, "mouse_button", down=True)
        assert (press.button, press.buttons, press.x, press.y) == ("right", ["right"], 20, 10)
        assert target.capabilities().display == "x11"


def sees_white_ball(display, left, right):
    """Watches the middle rows between those columns."""
    for _ in range(300):
        red, green, blue = ImageGrab.grab((left, 190, right, 290), xdisplay=display).split()
        if ImageChops.darker(ImageChops.darker(red, green), blue).getextrema()[1] > 215:
            return True
        time.sleep(0.1)
    return False


def test_the_elixir_game_is_played_with_the_keyboard(display):
    with subprocess.Popen(["elixir", GAME]) as game:
        try:
            focus(game.pid)
            assert sees_white_ball(display, 440, 520)
            xdotool("keydown space keydown d")  # Space starts again, should a hunter come first.
            assert sees_white_ball(display, 620, 800)
            xdotool("keyup d keyup space key Escape")
            assert game.wait(60) == 0
        finally:
            game.kill()
