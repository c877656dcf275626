"""docs/limits.md lists every limit in src/base/limits.h, with its value."""

import math
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def value_of(expression):
    number, *shifts = (int(part, 0) for part in expression.split("<<"))
    return number * math.prod(2**shift for shift in shifts)


def test_the_page_lists_every_limit():
    header = (ROOT / "src/base/limits.h").read_text()
    rows = re.findall(r"\| ([\d,]+) \| `(LIMIT_\w+)` \|", (ROOT / "docs/limits.md").read_text())
    declared = re.findall(r"(LIMIT_\w+) = ([^,]+),", header)
    assert declared
    assert {name: int(value.replace(",", "")) for value, name in rows} == {
        name: value_of(expression) for name, expression in declared
    }
