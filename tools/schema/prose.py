"""The names and sentences that the emitters of the bindings share."""

import textwrap

from .model import Field

NOTICE = "Generated from src/stream/stream.schema by `./dev generate`. Do not edit."


def camel_case(name: str) -> str:
    return name.title().replace("_", "")


def wrapped(text: str, indent: int, hanging: int = 0) -> list[str]:
    """Leaves room for the quotes around a docstring."""
    first = " " * indent
    return textwrap.wrap(text, 94, initial_indent=first, subsequent_indent=first + " " * hanging)


def describe(field: Field) -> str:
    text = field.doc
    if field.count and field.width > 1:
        text += f" {field.width} numbers for each element."
    if field.default:
        text += f" Default: {', '.join(field.default)}."
    return text
