"""Writes the list of exported functions, so that a change to the library's ABI shows in a diff."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
LIST = ROOT / "packaging/exports.txt"


def declared_functions() -> list[str]:
    text = "".join(header.read_text("utf-8") for header in ROOT.glob("include/diorama/*.h"))
    return sorted(re.findall(r"^DIO_API [^(;]*?(\w+)\(", text, re.MULTILINE))


if __name__ == "__main__":
    LIST.write_text("".join(f"{name}\n" for name in declared_functions()), "utf-8")
