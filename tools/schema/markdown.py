"""Emits the reference page: the prose of stream.md.in, then tables of what the schema declares."""

from pathlib import Path

from .model import Enum, Field, Handle, Operation, Record, Schema

NOTICE = "<!-- Generated from src/stream/stream.schema and tools/schema/stream.md.in. -->"


def table(headings: list[str], rows: list[list[str]]) -> list[str]:
    return [f"| {' | '.join(row)} |" for row in [headings, ["---"] * len(headings), *rows]]


def link(name: str) -> str:
    return f"[`{name}`](#{name})"


def field_type(field: Field) -> str:
    name = link(field.type_name) if field.kind in ("enum", "record") else f"`{field.type_name}`"
    width = f" × {field.width}" if field.width > 1 else ""
    count = f" × `{field.count}`" if field.count else ""
    return name + width + count


def field_range(schema: Schema, field: Field) -> str:
    if field.needed:
        return "needed"
    if field.low is None:
        return ""
    if field.high is None:
        return f"{field.low} or more"
    high = f"{schema.limits[field.high]:,}" if field.high in schema.limits else field.high
    return f"{field.low} to {high}"


def type_table(schema: Schema, declared: Enum | Record) -> list[str]:
    if isinstance(declared, Enum):
        members = enumerate(declared.members)
        rows = [[str(number), f"`{each.name}`", each.doc] for number, each in members]
        return table(["Number", "Name", "Meaning"], rows)
    rows = [
        [
            f"`{each.name}`",
            field_type(each),
            ", ".join(each.default),
            field_range(schema, each),
            each.doc,
        ]
        for each in declared.fields
    ]
    return table(["Field", "Type", "Default", "Range", "Meaning"], rows)


def operation_row(operation: Operation) -> list[str]:
    subject = operation.subject.name if isinstance(operation.subject, Handle) else operation.subject
    record = link(operation.record.name) if operation.record else ""
    return [str(operation.number), f"`{operation.name}`", subject or "", record, operation.doc]


def emit(schema: Schema) -> str:
    prose = Path(__file__).with_name("stream.md.in").read_text(encoding="utf-8")
    lines = [NOTICE, "", prose, "## Operations", ""]
    rows = [operation_row(each) for each in schema.operations]
    lines += table(["Number", "Name", "Id", "Record", "Effect"], rows)
    lines += ["", "## Records and enums"]
    for declared in schema.types:
        lines += ["", f"### {declared.name}", "", declared.doc, "", *type_table(schema, declared)]
    return "\n".join(lines) + "\n"
