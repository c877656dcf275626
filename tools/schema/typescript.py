"""Emits the browser client's types, and the tables that drive its decoder."""

import json

from .model import Enum, Field, Operation, Record, Schema
from .prose import NOTICE, camel_case

ARRAYS = {
    "u8": "Uint8Array",
    "u16": "Uint16Array",
    "u32": "Uint32Array",
    "i32": "Int32Array",
    "f32": "Float32Array",
    "f64": "Float64Array",
}
SCALARS = {"bool": "boolean", "string": "string"} | dict.fromkeys(ARRAYS, "number")


def annotation(field: Field) -> str:
    if field.count and field.kind != "record":
        return f"{ARRAYS.get(field.kind, 'BigUint64Array')}<ArrayBuffer> | null"
    if isinstance(field.type, Enum | Record):
        return camel_case(field.type_name) + ("[]" if field.count else "")
    scalar = SCALARS.get(field.kind, "bigint")
    if field.width > 4:
        return f"{scalar}[]"
    return f"[{', '.join([scalar] * field.width)}]" if field.width > 1 else scalar


def table_row(field: Field) -> str:
    members = [f'name: "{field.name}"']
    if isinstance(field.type, Record):
        members.append(f"type: {{ fields: {field.type.name.upper()} }}")
    elif isinstance(field.type, Enum):
        members.append(f"type: {{ members: {field.type.name.upper()} }}")
    else:
        members.append(f'type: "{field.kind if field.kind in SCALARS else "u64"}"')
    if field.width > 1:
        members.append(f"width: {field.width}")
    if field.count:
        members.append(f'count: "{field.count}"')
    if field.default:
        members.append(f"initial: [{', '.join(field.default)}]")
    return f"    {{ {', '.join(members)} }},"


def declaration(declared: Enum | Record) -> list[str]:
    name, table = camel_case(declared.name), declared.name.upper()
    if isinstance(declared, Enum):
        words = json.dumps([member.name for member in declared.members])
        return [
            f"export const {table} = {words} as const;",
            f"export type {name} = (typeof {table})[number];",
        ]
    return [
        f"export interface {name} {{",
        *(f"    {field.name}: {annotation(field)};" for field in declared.fields),
        "}",
        f"export const {table}: Layout<{name}> = [",
        *map(table_row, declared.fields),
        "];",
    ]


def variant(operation: Operation) -> str:
    record = camel_case(operation.record.name) if operation.record else "object"
    return f'    | {{ op: "{operation.name}"; id: bigint; data: {record} }}'


def operation_row(operation: Operation) -> str:
    fields = operation.record.name.upper() if operation.record else "[]"
    has_id = json.dumps(operation.subject is not None)
    return (
        f'    {operation.number}: {{ op: "{operation.name}", hasId: {has_id}, fields: {fields} }},'
    )


def emit(schema: Schema) -> str:
    lines = [f"// {NOTICE}", 'import type { Layout, OperationLayout } from "./layout.ts";']
    for declared in schema.types:
        lines += ["", *declaration(declared)]
    lines += ["", "export type Operation =", *map(variant, schema.operations)]
    lines[-1] += ";"
    lines += ["", "export const OPERATIONS: Record<number, OperationLayout> = {"]
    lines += [*map(operation_row, schema.operations), "};"]
    return "\n".join(lines) + "\n"
