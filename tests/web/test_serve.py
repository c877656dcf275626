"""`diorama serve`, and whom it lets in."""

import contextlib
import os
import re
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from viewers import UPGRADE, Viewer, request, status_of

SQUARE = Path(__file__).resolve().parents[1] / "support/square.gltf"
MOST_VIEWERS = 128


@contextlib.contextmanager
def serving(*more):
    command = [os.environ["DIORAMA"], "serve", SQUARE, "--port=0", "--size=64x48", *more]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.fixture(scope="module")
def url():
    with serving() as address:
        yield address


def test_the_page_is_on_loopback_behind_a_token(url):
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", url)
    connection, status = request(url, {})
    page = connection.makefile("rb").read()
    assert status == 200
    assert page.startswith(b"<!doctype html>") and page.endswith(b"</html>\n")
    assert status_of(url + "package.json") == 404


def test_a_wrong_token_is_refused(url):
    wrong = url[:-2] + ("1/" if url[-2] == "0" else "0/")
    assert status_of(wrong) == 403
    assert status_of(wrong + "stream", **UPGRADE) == 403
    assert status_of(url[:-33]) == 403


def test_a_foreign_origin_or_host_is_refused(url):
    stream, own = url + "stream", urlsplit(url).netloc
    assert status_of(stream, Origin=f"http://{own}", **UPGRADE) == 101
    assert status_of(stream, Origin="http://example.com", **UPGRADE) == 403
    assert status_of(stream, Origin="null", **UPGRADE) == 403
    assert status_of(url, Host="localhost:9000") == 200
    assert status_of(url, Host="example.com") == 403


@pytest.mark.parametrize(
    ("message", "times", "code"),
    [
        ({"event": "TEXT", "text": "x" * 20_000}, 1, 1009),
        ({"event": "FOCUS"}, 4000, 1008),
        ({"event": "CLOSE"}, 1, 1007),
        ({"event": "FILE_DROP", "text": "model.glb"}, 1, 1007),
        ({"event": "MOUSE_MOVE", "x": 1e300}, 1, 1007),
        ({"frame": {"position": [0, 0, 0], "rotation": [0, 0, 0, 0]}}, 1, 1007),
    ],
)
def test_a_viewer_that_says_too_much_or_nonsense_is_sent_away(url, message, times, code):
    viewer = Viewer(url)
    viewer.wait_for("DIOB")
    viewer.send({"event": "VIEWER"})
    viewer.send(message, times)
    assert viewer.wait_for_close() == code


def test_it_serves_without_a_device_to_a_limited_number():
    with serving("--device=nonesuch") as url:
        viewers = [Viewer(url) for _ in range(MOST_VIEWERS)]
        assert status_of(url + "stream", **UPGRADE) == 503
        viewers[0].wait_for("DIOB")
        viewers[0].send({"frame": {}})
        letters, reason = viewers[0].wait_for("FAIL", "JPEG")
        assert (letters, b"nonesuch" in reason) == ("FAIL", True)


def test_a_host_process_draws_for_remote_mode():
    with serving("--host") as url:
        viewer = Viewer(url)
        viewer.send({"frame": {"position": [0, 0, 5], "rotation": [0, 0, 0, 1]}})
        assert viewer.wait_for("FAIL", "JPEG")[1].startswith(b"\xff\xd8")


def test_a_port_that_is_taken_is_named(url):
    port = urlsplit(url).port
    command = [os.environ["DIORAMA"], "serve", f"--port={port}"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, f"port {port}" in result.stderr) == (1, True)
