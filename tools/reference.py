"""Writes the reference of the C API from the comments and declarations of the public headers."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from .schema.markdown import table

ROOT = Path(__file__).resolve().parents[1]
HEADERS = ROOT / "include/diorama"
PAGE = ROOT / "docs/c-reference.md"

OPENING = """<!-- Generated from include/diorama by `./dev generate`. -->

# Reference of the C API

Every call and type of `<diorama/diorama.h>`, header by header. [The C API](c-api.md) shows them in
use. The structs that describe a scene, such as `dio_instance`, are in [the stream's
reference](stream.md), without the prefix.
"""

# These come first, in the order in which a program needs them. The rest follow by name.
FIRST = ["diorama", "target", "error", "model", "batch", "stream", "camera", "capture", "image"]

NAME = re.compile(
    r"^DIO_\w*API [^(;]*?(\w+)\(|^} (\w+);|^typedef [^{\n]* (\w+);|^#define (\w+)|^    (DIO_\w+) =",
    re.MULTILINE,
)
PLUMBING = re.compile(r"^#(pragma|include|ifdef)|_ENUMERATOR|^#define DIO_\w*API", re.MULTILINE)


@dataclass
class Entry:
    comment: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)


def entries(text: str) -> Iterator[Entry]:
    """A comment with the declarations that follow it. Either may be empty."""
    entry, depth = Entry(), 0
    for line in [*text.splitlines(), ""]:
        is_comment = line.startswith("//")
        if depth == 0 and (not line or (is_comment and entry.code)):
            if entry.comment or entry.code:
                yield entry
            entry = Entry()
        if is_comment:
            entry.comment.append(line[3:].removeprefix("---- "))
        elif line or depth:
            entry.code.append(line)
            code = line.partition("//")[0]
            depth += code.count("{") - code.count("}")


def listed(macro: str, code: str, header: str) -> tuple[str, list[str]]:
    """The name and the table of an enumeration that is declared as a list of X(NAME, N, "...")."""
    found = re.search(rf"(DIO_\w*)##name.*\ntypedef enum (\w+) {{\n +{macro}\(", header)
    if not found:
        raise ValueError(f"no enumeration is made from {macro}")
    members = re.findall(r'X\((\w+), (\d+), "(.*)"\)', code)
    rows = [[f"`{found[1]}{name}`", number, note] for name, number, note in members]
    return found[2], table(["Name", "Number", "Note"], rows)


def entry_lines(entry: Entry, header: str) -> list[str]:
    code = "\n".join(entry.code)
    if not code or PLUMBING.search(code):
        return [*entry.comment, ""] if entry.comment and "#define" not in code else []
    names = ["".join(groups) for groups in NAME.findall(code)]
    names = [name for name in names if name.islower()] or names
    title = ", ".join(names) if len(names) <= 3 else f"{names[0]} and others"
    body = ["```h", re.sub(r"(?m)^DIO_\w*API ", "", unindented(code)), "```"]
    if code.startswith(f"#define {title}(X)"):
        title, body = listed(title, code, header)
    return [f"### {title}", "", *entry.comment, *[""] * bool(entry.comment), *body, ""]


def unindented(code: str) -> str:
    """Keeps a call's later lines aligned with its first, once that has lost its DIO_API."""
    return re.sub(r"(?m)^ {8}(?= {8})", "", code) if code.startswith("DIO_API") else code


def section(path: Path) -> list[str]:
    text = path.read_text("utf-8")
    opening, *rest = entries(text)
    if path.stem == "stream":
        opening.comment = opening.comment[2:]  # The notice that it is generated.
        rest = [entry for entry in rest if "DIO_API" in "".join(entry.code)]
    lines = [line for entry in (opening, *rest) for line in entry_lines(entry, text)]
    return [f"## {path.name}", "", *lines]


def emit() -> str:
    paths = [HEADERS / f"{name}.h" for name in FIRST]
    paths += sorted(set(HEADERS.glob("*.h")) - set(paths))
    contents = ", ".join(f"[`{path.name}`](#{path.stem}h)" for path in paths)
    lines = [OPENING, contents, "", *(line for path in paths for line in section(path))]
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(emit(), "utf-8")
