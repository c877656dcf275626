"""Emits the Elixir binding's structs, and the tables of its codec."""

from .model import Enum, Field, Operation, Record, Schema
from .prose import NOTICE, camel_case, describe, wrapped

SCALARS = {
    "bool": "boolean()",
    "i32": "integer()",
    "f32": "number()",
    "f64": "number()",
    "string": "String.t()",
    "id": "Diorama.Handle.id()",
    "handle": "Diorama.Handle.id()",
}


def module(name: str) -> str:
    return f"Diorama.{camel_case(name)}"


def given(record: Record) -> str:
    return f"{module(record.name)}.fields()"


def typespec(field: Field) -> str:
    if isinstance(field.type, Record):
        return f"[{given(field.type)}]" if field.count else given(field.type)
    if isinstance(field.type, Enum):
        return f"Diorama.Schema.{field.type.name}()"
    one = SCALARS.get(field.kind, "non_neg_integer()")
    several = f"{{{', '.join([one] * field.width)}}}" if field.width <= 4 else "tuple()"
    if field.count:
        return f"binary() | [{one if field.width == 1 else several}] | nil"
    return one if field.width == 1 else several


def default(field: Field) -> str:
    if isinstance(field.type, Enum):
        return f":{field.type.members[int((field.default or ['0'])[0])].name}"
    if field.kind == "record":
        return "[]"
    if field.count:
        return "nil"
    if field.kind == "string":
        return '""'
    values = field.default or ["0"] * field.width
    if field.kind == "bool":
        values = ["false" if value == "0" else "true" for value in values]
    return values[0] if field.width == 1 else f"{{{', '.join(values)}}}"


def documentation(attribute: str, text: str, items: list[tuple[str, str]]) -> list[str]:
    lines = [f'  @{attribute} ~S"""', *wrapped(text, 2), ""]
    for name, meaning in items:
        lines += wrapped(f"* `{name}` - {meaning}", 4, 2)
    return [*lines, '  """']


def emit_structs(schema: Schema) -> str:
    lines = [f"# {NOTICE}"]
    for record in schema.records:
        fields = record.given_fields
        meanings = [(f":{field.name}", describe(field)) for field in fields]
        lines += [
            "",
            f"defmodule {module(record.name)} do",
            *documentation("moduledoc", record.doc, meanings),
            "",
            "@type t :: %__MODULE__{",
            ",\n".join(f"{field.name}: {typespec(field)}" for field in fields),
            "}",
            "",
            '@typedoc "The struct, or some of its fields."',
            "@type fields :: t() | keyword() | map()",
            "",
            "defstruct " + ",\n".join(f"{field.name}: {default(field)}" for field in fields),
            "end",
        ]
    return "\n".join(lines) + "\n"


def table_row(record: Record, field: Field) -> str:
    if isinstance(field.type, Record):
        kind = f"{{:record, :{field.type.name}}}"
    elif isinstance(field.type, Enum):
        kind = f"{{:enum, [{', '.join(f':{member.name}' for member in field.type.members)}]}}"
    elif field.kind == "string":
        kind = ":string"
    else:
        number = "u64" if field.kind in ("key", "id", "handle") else field.kind
        kind = f"{{:{number}, {field.width}}}" if field in record.given_fields else ":count"
    if field.count:
        return f"{field.name}: {{{{:array, :{field.count}, {kind}}}, nil}}"
    return f"{field.name}: {{{kind}, {default(field)}}}"


def change_type(operation: Operation) -> str:
    parts = [f":{operation.name}"]
    if operation.subject:
        parts.append("pos_integer()" if operation.subject == "key" else SCALARS["id"])
    if record := operation.record:
        only = f"{typespec(record.fields[0])} | " if len(record.fields) == 1 else ""
        parts.append(only + given(record))
    return parts[0] if len(parts) == 1 else f"{{{', '.join(parts)}}}"


def operation_row(operation: Operation) -> str:
    record = f":{operation.record.name}" if operation.record else "nil"
    has_id = "true" if operation.subject else "false"
    return f"{operation.name}: {{{operation.number}, {has_id}, {record}}}"


def table(name: str, rows: list[str]) -> list[str]:
    head = ["", "@doc false", f"@spec {name}() :: keyword()", f"def {name} do"]
    return [*head, "[", ",\n".join(rows), "]", "end"]


def emit_schema(schema: Schema) -> str:
    lines = [f"# {NOTICE}", "", "defmodule Diorama.Schema do"]
    lines += ['@moduledoc "The changes that `Diorama.submit/2` takes, and their enumerations."', ""]
    meanings = [(f":{each.name}", each.doc) for each in schema.operations]
    lines += documentation("typedoc", "One operation of the change stream.", meanings)
    lines.append("@type change :: " + " | ".join(map(change_type, schema.operations)))
    lines += ["", '@typedoc "A kind of resource."']
    lines.append("@type kind :: " + " | ".join(f":{each.name}" for each in schema.handles))
    for enum in schema.enums:
        meanings = [(f":{member.name}", member.doc) for member in enum.members]
        lines += ["", *documentation("typedoc", enum.doc, meanings)]
        lines.append(f"@type {enum.name} :: " + " | ".join(name for name, _ in meanings))
    lines += table("operations", [operation_row(each) for each in schema.operations])
    makers = [each.name for each in schema.operations if each.makes_handle]
    lines += table("makers", [f"{name.removeprefix('set_')}: :{name}" for name in makers])
    layouts = [
        f"{record.name}: [\n" + ",\n".join(table_row(record, f) for f in record.fields) + "\n]"
        for record in schema.records
    ]
    return "\n".join([*lines, *table("layouts", layouts), "end", ""])
