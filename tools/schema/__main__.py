"""Writes everything that derives from the schema. With --check, fails if any of it is stale."""

import argparse
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from . import bridge, c_calls, c_header, c_tables, elixir, markdown, python, typescript
from .model import Schema
from .parser import SchemaError, parse

ROOT = Path(__file__).resolve().parents[2]

OUTPUTS: dict[str, Callable[[Schema], str]] = {
    "include/diorama/stream.h": c_header.emit,
    "src/stream/calls.c": c_calls.emit,
    "src/stream/schema.h": c_tables.emit_header,
    "src/stream/schema.c": c_tables.emit_source,
    "docs/stream.md": markdown.emit,
    "bindings/bridge/record_shapes.c": bridge.emit,
    "bindings/python/diorama/stream.py": python.emit_types,
    "bindings/python/diorama/_layouts.py": python.emit_tables,
    "bindings/python/diorama/_operations.py": python.emit_operations,
    "bindings/elixir/lib/diorama/records.ex": elixir.emit_structs,
    "bindings/elixir/lib/diorama/schema.ex": elixir.emit_schema,
    "web/src/stream/schema.ts": typescript.emit,
}

CLANG_FORMAT = ["clang-format", "--assume-filename"]
FORMATTERS = {
    ".c": CLANG_FORMAT,
    ".h": CLANG_FORMAT,
    ".py": ["ruff", "format", "-", "--stdin-filename"],
    ".ex": ["mix", "format", "-", "--stdin-filename"],
}


def formatted(path: Path, text: str) -> str:
    if path.suffix not in FORMATTERS:
        return text
    command = [*FORMATTERS[path.suffix], str(path)]
    return subprocess.check_output(command, input=text, encoding="utf-8")


def main() -> int:
    arguments = argparse.ArgumentParser(prog="python3 -m tools.schema", description=__doc__)
    arguments.add_argument("--check", action="store_true", help="write nothing")
    check = arguments.parse_args().check
    try:
        schema = parse(ROOT / "src/stream/stream.schema", ROOT / "src/base/limits.h")
    except SchemaError as error:
        print(error, file=sys.stderr)
        return 1
    status = 0
    for name, emit in OUTPUTS.items():
        path = ROOT / name
        text = formatted(path, emit(schema))
        if path.exists() and path.read_text(encoding="utf-8") == text:
            continue
        if check:
            print(f"{name} is stale: run `./dev generate`", file=sys.stderr)
            status = 1
        else:
            path.write_text(text, encoding="utf-8")
    return status


if __name__ == "__main__":
    sys.exit(main())
