"""The libraries offer the functions of the public headers, and nothing else."""

import os
import subprocess
from pathlib import Path

import pytest

from tools.exports import LIST, declared_functions

LIBRARIES = Path(os.environ["DIORAMA"]).parents[1] / "lib"


def test_the_export_list_names_the_functions_of_the_headers():
    assert LIST.read_text().split() == declared_functions(), "run `./dev generate`"
    assert all(name.startswith("dio_") for name in declared_functions())


@pytest.mark.parametrize(
    ("library", "table"), [("libdiorama.so", "--dynamic"), ("libdiorama.a", "--extern-only")]
)
def test_a_library_exports_exactly_the_listed_functions(library, table):
    listing = subprocess.check_output(["nm", table, "--defined-only", LIBRARIES / library])
    symbols = {line.split()[2] for line in listing.decode().splitlines() if len(line.split()) == 3}
    assert symbols == set(LIST.read_text().split())
