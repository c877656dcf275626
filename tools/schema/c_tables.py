"""Emits the tables that src/stream/reflection.h describes, and their header."""

from .c_syntax import NOTICE, opcode, value_type
from .model import Enum, Field, Handle, Operation, Record, Schema


def emit_header(schema: Schema) -> str:
    lines = [NOTICE, "#pragma once", "", '#include "diorama/stream.h"']
    lines += ['#include "stream/reflection.h"', "", "typedef enum opcode {"]
    lines += [f"{opcode(each)} = {each.number}," for each in schema.operations]
    lines += ["} opcode;", "", "enum {"]
    lines += [f"OPCODE_COUNT = {max(each.number for each in schema.operations) + 1}", "};", ""]
    lines += ["// By opcode. An entry with no name is no operation."]
    lines += ["extern const operation_type operation_types[OPCODE_COUNT];", ""]
    lines += [f"extern const enum_type {each.name}_enum;" for each in schema.enums]
    lines.append("")
    lines += [f"extern const record_type {each.name}_type;" for each in schema.records]
    lines.append("")
    lines += [f"extern const dio_{each.name} {each.name}_defaults;" for each in schema.records]
    return "\n".join(lines) + "\n"


def default_value(field: Field) -> str | None:
    if isinstance(field.type, Record) and not field.count:
        inner = default_members(field.type)
        return f"{{{', '.join(inner)}}}" if inner else None
    numbers = [f"{n}f" if field.kind == "f32" and "." in n else n for n in field.default]
    if field.width > 1 and numbers:
        return f"{{{', '.join(numbers)}}}"
    return numbers[0] if numbers else None


def default_members(record: Record) -> list[str]:
    values = ((each.name, default_value(each)) for each in record.fields)
    return [f".{name} = {value}" for name, value in values if value]


def maker(schema: Schema, handle: Handle) -> str:
    return next(opcode(each) for each in schema.operations if each.subject is handle)


def field_row(schema: Schema, record: Record, field: Field) -> str:
    owner = f"dio_{record.name}"
    row = [
        f"FIELD({owner}, {field.name}, {field.kind.upper()}, {value_type(field)}, {field.width})"
    ]
    if field.count:
        row.append(f"COUNTED_BY({owner}, {field.count})")
    if field.low is not None:
        macro = "LIMITED" if field.high in schema.limits else "RANGE"
        row.append(f"{macro}({field.low}, {field.high or 'INFINITY'})")
    if field.needed:
        row.append(".needed = true")
    if field.default:
        row.append(".has_default = true")
    if isinstance(field.type, Record):
        row.append(f".record = &{field.type.name}_type")
    elif isinstance(field.type, Enum):
        row.append(f".members = &{field.type.name}_enum")
    elif isinstance(field.type, Handle):
        row.append(f".made_by = {maker(schema, field.type)}")
    return f"{{{', '.join(row)}}},"


def record_tables(schema: Schema, record: Record) -> list[str]:
    name = record.name
    defaults = "".join(f"{each}," for each in default_members(record)) or "0"
    flags = {
        "has_pointers": record.has_pointers,
        "has_defaults": record.has_defaults,
        "has_handles": record.has_handles,
    }
    facts = [f"RECORD({name})", *(f".{flag} = true" for flag, holds in flags.items() if holds)]
    return [
        "",
        f"const dio_{name} {name}_defaults = {{{defaults}}};",
        f"static const record_field {name}_fields[] = {{",
        *(field_row(schema, record, each) for each in record.fields),
        "};",
        f"const record_type {name}_type = {{{', '.join(facts)}}};",
    ]


def enum_tables(enum: Enum) -> list[str]:
    names = ", ".join(f'"{each.name}"' for each in enum.members)
    return [
        "",
        f"static const char *const {enum.name}_names[] = {{{names}}};",
        f"const enum_type {enum.name}_enum = {{ENUM({enum.name})}};",
    ]


def operation_row(operation: Operation) -> str:
    subject = "handle" if isinstance(operation.subject, Handle) else operation.subject or "none"
    record = f"&{operation.record.name}_type" if operation.record else "NULL"
    facts = f'"{operation.name}", SUBJECT_{subject.upper()}, {record}'
    return f"[{opcode(operation)}] = {{{facts}}},"


def emit_source(schema: Schema) -> str:
    lines = [NOTICE, '#include "stream/schema.h"', "", '#include "stream/schema_rows.h"']
    for declared in schema.types:
        if isinstance(declared, Enum):
            lines += enum_tables(declared)
        else:
            lines += record_tables(schema, declared)
    lines += ["", "const operation_type operation_types[OPCODE_COUNT] = {"]
    lines += [*(operation_row(each) for each in schema.operations), "};"]
    return "\n".join(lines) + "\n"
