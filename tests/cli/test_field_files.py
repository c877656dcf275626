"""Editing a field file under the viewer."""

from pathlib import Path

STILL = "hill.field --plain --fov 45 --animation none --eye 0,3,4 --look-at 0,0,0"


def test_an_edit_shows_and_a_mistake_is_reported_by_line(in_terminal, rendered):
    file = Path("hill.field")
    file.write_text("ground size 4 4\nheight\n")
    terminal = in_terminal(f"view {STILL}", media="std")
    terminal.until(lambda: terminal.pictures)
    terminal.resize(100, 11)
    before = rendered(f"{STILL} --size 800x120")
    terminal.until_picture(before)
    file.write_text("ground size 4 4\nheight at 1\n")
    terminal.until(lambda: terminal.status.startswith("hill.field: line 2: at needs"))
    file.write_text("ground size 4 4\nheight at 1 0\n")
    after = rendered(f"{STILL} --size 800x120")
    assert (after != before).any()
    terminal.until_picture(after)
