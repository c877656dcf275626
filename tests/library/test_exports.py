"""The libraries offer the functions of the public headers, and nothing else."""

import os
import re
import subprocess
from pathlib import Path

import pytest

HEADERS = Path(__file__).parents[2] / "include/diorama"
LIBRARIES = Path(os.environ["DIORAMA"]).parents[1] / "lib"


def declared_functions():
    text = "".join(header.read_text() for header in HEADERS.glob("*.h"))
    return set(re.findall(r"^DIO_API [^(;]*?(\w+)\(", text, re.MULTILINE))


@pytest.mark.parametrize(
    ("library", "table"), [("libdiorama.so", "--dynamic"), ("libdiorama.a", "--extern-only")]
)
def test_a_library_exports_exactly_the_public_functions(library, table):
    listing = subprocess.check_output(["nm", table, "--defined-only", LIBRARIES / library])
    symbols = {line.split()[2] for line in listing.decode().splitlines() if len(line.split()) == 3}
    assert all(name.startswith("dio_") for name in declared_functions())
    assert symbols == declared_functions()
