"""The server inside a program."""

import os
import socket
from urllib.parse import urlsplit

import pytest
from viewers import Viewer

import diorama


def test_a_viewers_text_has_no_control_characters_but_line_breaks_and_tabs():
    with diorama.open(serve=0) as target:
        viewer = Viewer(target.url)
        viewer.send({"event": "VIEWER"})
        viewer.send({"event": "TEXT", "text": "a\x1b[2J\n\t模\x07\n"})
        assert [target.wait_event(60).text for _ in range(2)] == ["", "a?[2J\n\t模?\n"]


def test_closing_frees_the_port_though_a_forked_child_lives_on():
    end, other_end = os.pipe()
    with diorama.open(serve=0) as target:
        port = urlsplit(target.url).port
        if (child := os.fork()) == 0:
            os.close(other_end)
            os._exit(len(os.read(end, 1)))
    try:
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", port))
    finally:
        os.close(other_end)
        os.waitpid(child, 0)
