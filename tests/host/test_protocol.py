"""Public structs go to the host byte for byte, so the protocol must know of every pointer."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEADERS = "".join(header.read_text() for header in (ROOT / "include/diorama").glob("*.h"))


def members_of(struct, start):
    body = re.search(rf"typedef struct {struct} {{(.*?)}} {struct};", HEADERS, re.DOTALL)[1]
    return set(re.findall(rf"{start}(\w+)", re.sub(r"//.*", "", body)))


def pointers_of(struct):
    return members_of(struct, r"\*")


@pytest.mark.parametrize(
    ("struct", "macro"), [("dio_options", "OPTION_FLAGS"), ("dio_capture_options", "CAPTURE_FLAGS")]
)
def test_every_flag_is_checked(struct, macro):
    protocol = (ROOT / "src/target/host/protocol.h").read_text()
    listed = re.search(rf"#define {macro}(.*?)}}", protocol, re.DOTALL)[1]
    assert members_of(struct, "bool ") == set(re.findall(r"&\(of\)\.(\w+)", listed))


def test_every_string_of_the_options_is_sent():
    protocol = (ROOT / "src/target/host/protocol.h").read_text()
    sent = set(re.findall(r"&\(options\)\.(\w+)", protocol))
    assert pointers_of("dio_options") == sent | {"record"}  # The client makes the recording.


@pytest.mark.parametrize(
    "name", ["capture_options", "frame", "camera", "hit", "capabilities", "stats", "event"]
)
def test_a_struct_that_is_copied_whole_has_no_pointer(name):
    assert pointers_of(f"dio_{name}") == set()
