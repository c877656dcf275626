"""What the public structs gain reaches the bindings, or is listed here as being for C alone."""

import re
from pathlib import Path

import pytest

import diorama

ROOT = Path(__file__).parents[2]
HEADERS = "".join(path.read_text() for path in ROOT.glob("include/diorama/*.h"))
SHAPES = (ROOT / "bindings/bridge/shapes.c").read_text()


@pytest.mark.parametrize(
    ("struct", "python", "left_out"),
    [
        ("dio_options", diorama.Options, "log sink seekable_clock"),
        ("dio_load_options", diorama.LoadOptions, "bytes size first_label log keep_handles"),
        ("dio_capture_options", diorama.CaptureOptions, ""),
        ("dio_hit", diorama.Hit, ""),
        ("dio_device", diorama.Device, ""),
        ("dio_capabilities", diorama.Capabilities, ""),
        ("dio_stats", diorama.Stats, "pass_count"),
    ],
)
def test_each_member_has_a_slot_in_the_bridge_and_a_type_in_python(struct, python, left_out):
    body = re.search(rf"struct {struct} {{(.*?)}} {struct};", re.sub("//.*", "", HEADERS), re.S)[1]
    members = set(re.findall(r"(\w+)(?:\[\w+\])*;", body)) - set(left_out.split())
    assert set(re.findall(rf"\({struct},\s+(\w+)", SHAPES)) == members
    assert set(python.__annotations__) == members
