"""Emits the Python binding's types, the tables of its codec, and a method for each operation."""

import keyword

from .model import Enum, Field, Handle, Operation, Record, Schema
from .prose import NOTICE, camel_case, describe, wrapped

FORMATS = {"bool": "?", "u8": "B", "u16": "H", "u32": "I", "i32": "i", "f32": "f", "f64": "d"}
SCALARS = {"bool": "bool", "f32": "float", "f64": "float", "string": "str"}


def identifier(name: str) -> str:
    return f"{name}_" if keyword.iskeyword(name) else name


def docstring(text: str, indent: int) -> list[str]:
    lines = wrapped(text, indent) or [""]
    lines[0] = f'{" " * indent}"""{lines[0].lstrip()}'
    lines[-1] += '"""'
    return lines


def annotation(field: Field) -> str:
    if field.count:
        return f"Sequence[{camel_case(field.type_name)}]" if field.kind == "record" else "ArrayLike"
    if field.width > 1:
        return "Vector"
    if isinstance(field.type, str):
        return SCALARS.get(field.type, "int")
    return camel_case(field.type_name)


def emit_types(schema: Schema) -> str:
    lines = [
        '"""The records of the change stream. Each is a dict whose fields are all optional."""',
        f"# {NOTICE}",
        "",
        "from collections.abc import Sequence",
        "from typing import Any, Literal, NewType, TypedDict",
        "",
        "from numpy.typing import ArrayLike, NDArray",
        "",
        "Vector = Sequence[float] | NDArray[Any]",
        "",
    ]
    for name in (camel_case(handle.name) for handle in schema.handles):
        lines.append(f'{name} = NewType("{name}", int)')
    for each in schema.types:
        if isinstance(each, Enum):
            words = [member.name for member in each.members]
            lines += ["", f"{camel_case(each.name)} = Literal{words}", '"""']
            lines += [*wrapped(each.doc, 0), ""]
            for member in each.members:
                lines += wrapped(f"{member.name}: {member.doc}", 0, 4)
            lines.append('"""')
            continue
        lines += [f"class {camel_case(each.name)}(TypedDict, total=False):"]
        lines += docstring(each.doc, 4)
        for field in each.given_fields:
            lines += [f"    {identifier(field.name)}: {annotation(field)}"]
            lines += docstring(describe(field), 4)
    return "\n".join(lines) + "\n"


def table_row(field: Field) -> str:
    arguments = [repr(identifier(field.name))]
    if isinstance(field.type, Record):
        kind = "Records" if field.count else "Nested"
        arguments.append(field.type.name.upper())
    elif isinstance(field.type, Enum):
        kind = "Choice"
        arguments.append(repr([member.name for member in field.type.members]))
    elif field.kind == "string":
        kind = "String"
    else:
        kind = "Array" if field.count else "Numbers"
        arguments += [repr(FORMATS.get(field.kind, "Q")), str(field.width)]
    if field.count:
        arguments.append(repr(field.count))
    if field.default:
        arguments.append(f"[{', '.join(field.default)}]")
    return f"{kind}({', '.join(arguments)}),"


def emit_tables(schema: Schema) -> str:
    lines = [
        '"""How each record is laid out on the wire."""',
        f"# {NOTICE}",
        "",
        "from ._codec import Array, Choice, Layout, Nested, Numbers, Records, String",
        "",
    ]
    for record in schema.records:
        lines += [f"{record.name.upper()} = Layout(", *map(table_row, record.fields), ")"]
    return "\n".join(lines) + "\n"


def methods(operation: Operation) -> list[str]:
    parameters, subject, layout, fields = ["self"], "None", "None", "{}"
    if isinstance(operation.subject, Handle):
        subject = operation.subject.name
        parameters += [f"{subject}: stream.{camel_case(subject)}", "/"]
    elif operation.subject:
        subject = "key" if operation.subject == "key" else "handle"
        parameters += [f"{subject}: int", "/"]
    if record := operation.record:
        layout, fields = f"_layouts.{record.name.upper()}", "fields"
        parameters.append(f"**fields: Unpack[stream.{camel_case(record.name)}]")
        if (only := record.fields[0]).kind in SCALARS and len(record.fields) == 1:
            parameters[-1] = f"{only.name}: {annotation(only)}"
            fields = f"{{{only.name!r}: {only.name}}}"
    lines = [
        f"    def {identifier(operation.name)}({', '.join(parameters)}) -> None:",
        *docstring(operation.doc, 8),
        f"        self._add({operation.name!r}, {operation.number}, {subject}, {layout}, {fields})",
    ]
    if operation.makes_handle:
        handle = f"stream.{camel_case(subject)}"
        lines += [
            f"    def add_{subject}(self, {parameters[-1]}) -> {handle}:",
            *docstring(f"As `{operation.name}`, under a new handle.", 8),
            f"        {subject} = {handle}(self.new_keys(1))",
            f"        self.{operation.name}({subject}, **{fields})",
            f"        return {subject}",
        ]
    return lines


def emit_operations(schema: Schema) -> str:
    lines = [
        '"""A method for each operation of the change stream."""',
        f"# {NOTICE}",
        "",
        "from typing import Unpack",
        "",
        "from . import _layouts, stream",
        "from ._codec import Encoder",
        "class Operations(Encoder):",
    ]
    for operation in schema.operations:
        lines += methods(operation)
    return "\n".join(lines) + "\n"
