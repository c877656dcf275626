"""Emits the public types and calls."""

from .c_syntax import NOTICE, calls, comment, value_type
from .model import Enum, Field, Record, Schema

INTRODUCTION = (
    "The changes that a batch can hold. Every call copies what it is given. A field that is all "
    "zeros takes its default, so a descriptor names only what it cares about, and NULL is all "
    "defaults; write DIO_ZERO for a true zero. An array may be NULL unless it is needed, and a "
    "NULL string is an empty one. docs/stream.md has the ranges."
)


def field_member(field: Field) -> tuple[str, str]:
    notes = [field.doc]
    if field.count:
        declaration = f"const {value_type(field)} *{field.name};"
        if field.width > 1:
            notes.insert(0, f"{field.width} x `{field.count}`.")
    else:
        width = f"[{field.width}]" if field.width > 1 else ""
        declaration = f"{value_type(field)} {field.name}{width};"
    if field.default:
        notes.append(f"Default {', '.join(field.default)}.")
    if field.needed:
        notes.append("Needed.")
    return declaration, " ".join(notes)


def documented(members: list[tuple[str, str]]) -> list[str]:
    """A comment follows its member where it fits, and otherwise stands above it."""
    lines = []
    for declaration, doc in members:
        if len(f"    {declaration} // {doc}") <= 100:
            lines.append(f"    {declaration} // {doc}")
        else:
            lines += [*comment(doc, 4), f"    {declaration}"]
    return lines


def type_definition(declared: Enum | Record) -> list[str]:
    name = f"dio_{declared.name}"
    if isinstance(declared, Enum):
        keyword = "enum"
        members = [(f"{name}_{each.name},".upper(), each.doc) for each in declared.members]
    else:
        keyword = "struct"
        members = [field_member(each) for each in declared.fields]
    opening = f"typedef {keyword} {name} {{"
    return ["", *comment(declared.doc), opening, *documented(members), f"}} {name};"]


def emit(schema: Schema) -> str:
    lines = [NOTICE, "//", *comment(INTRODUCTION), "#pragma once", ""]
    lines += ['#include "diorama/batch.h"', "", "// Handles name resources. Zero names none."]
    for handle in schema.handles:
        lines += [f"typedef struct dio_{handle.name} {{ uint64_t id; }} dio_{handle.name};", ""]
    for declared in schema.types:
        lines += type_definition(declared)
    for call in calls(schema):
        lines += ["", *comment(call.doc)] if call.doc else []
        lines.append(f"DIO_API {call.signature};")
    return "\n".join(lines) + "\n"
