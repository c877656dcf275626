"""Emits the shapes of the records that the library's calls take or give outside a batch."""

from .c_syntax import NOTICE, value_type
from .model import Enum, Field, Record, Schema

SHARED = ("camera", "environment", "effects")


def slot(record: Record, field: Field) -> str:
    place = f"dio_{record.name}, {field.name}"
    if isinstance(field.type, Enum):
        words = ", ".join(f'"{member.name}"' for member in field.type.members)
        return f"ENUM({place}, {words})"
    if isinstance(field.type, Record):
        return f"STRUCT({place}, {field.type.name}_shape)"
    if field.kind == "handle":
        return f"HANDLE({place})"
    if field.default:
        place += f", .fallback = (const {value_type(field)}[]){{{', '.join(field.default)}}}"
    return f"{'VECTOR' if field.width > 1 else 'VALUE'}({place})"


def emit(schema: Schema) -> str:
    wanted = set(SHARED)
    for record in reversed(schema.records):
        if record.name in wanted:
            wanted.update(inner.name for inner in record.nested)
    lines = [NOTICE, '#include "shapes.h"']
    for record in (each for each in schema.records if each.name in wanted):
        storage = "" if record.name in SHARED else "static "
        lines += ["", f"{storage}const slot {record.name}_shape[] = {{"]
        # The library's own arrays would not outlast the call that gave them.
        lines += [f"{slot(record, field)}," for field in record.given_fields if not field.count]
        lines += ["{0},", "};"]
    return "\n".join(lines) + "\n"
