"""What the C emitters share: names, types and the signatures of the public calls."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

from .model import Field, Handle, Operation, Schema

NOTICE = "// Generated from src/stream/stream.schema by `./dev generate`. Do not edit."

TYPES = {
    "bool": "bool",
    "u8": "uint8_t",
    "u16": "uint16_t",
    "u32": "uint32_t",
    "u64": "uint64_t",
    "i32": "int32_t",
    "f32": "float",
    "f64": "double",
    "string": "const char *",
    "key": "dio_key",
    "id": "uint64_t",
}


def value_type(field: Field) -> str:
    return TYPES.get(field.type_name, f"dio_{field.type_name}")


def comment(text: str, indent: int = 0) -> list[str]:
    prefix = " " * indent + "// "
    return textwrap.wrap(text, 100, initial_indent=prefix, subsequent_indent=prefix)


def opcode(operation: Operation) -> str:
    return f"OP_{operation.name.upper()}"


@dataclass
class Call:
    doc: str
    signature: str
    body: list[str]


def operation_call(operation: Operation) -> Call:
    parameters, subject, record = ["dio_batch *batch"], "0", "NULL"
    if isinstance(operation.subject, Handle):
        parameters.append(f"dio_{operation.subject.name} {operation.subject.name}")
        subject = f"{operation.subject.name}.id"
    elif operation.subject:
        parameters.append(f"{TYPES[operation.subject]} {operation.subject}")
        subject = operation.subject
    if operation.record and len(operation.record.fields) == 1:
        only = operation.record.fields[0]
        parameters.append(f"{value_type(only)} {only.name}")
        record = f"&(dio_{operation.record.name}){{{only.name}}}"
    elif operation.record:
        record = "data" if operation.record.name.endswith("_data") else operation.record.name
        parameters.append(f"const dio_{operation.record.name} *{record}")
    return Call(
        operation.doc,
        f"void dio_{operation.name}({', '.join(parameters)})",
        [f"batch_add_descriptor(batch, {opcode(operation)}, {subject}, {record});"],
    )


def calls(schema: Schema) -> Iterator[Call]:
    """Every operation's call, and the typed ones that make and give up handles."""
    for operation in schema.operations:
        yield operation_call(operation)
        if operation.subject == "id":
            for name in (handle.name for handle in schema.handles):
                yield Call(
                    "",
                    f"void dio_{operation.name}_{name}(dio_batch *batch, dio_{name} {name})",
                    [f"dio_{operation.name}(batch, {name}.id);"],
                )
        if isinstance(operation.subject, Handle) and operation.record and operation.makes_handle:
            name = operation.subject.name
            data = f"const dio_{operation.record.name} *data"
            yield Call(
                f"As dio_{operation.name}, under a new handle.",
                f"dio_{name} dio_add_{name}(dio_batch *batch, {data})",
                [
                    f"dio_{name} {name} = {{batch_new_ids(batch, 1)}};",
                    f"dio_{operation.name}(batch, {name}, data);",
                    f"return {name};",
                ],
            )
