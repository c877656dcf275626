"""Reads the schema. Its grammar is given at the top of the schema itself."""

import re
from pathlib import Path

from .model import BUILT_IN, Enum, Field, Handle, Member, Operation, Record, Schema

FIELD = re.compile(
    r"(?P<name>\w+)\s+(?P<type>\w+)(?:\[(?P<width>\d+)\])?(?:\[(?P<count>[a-z_]+)\])?"
    r"(?:\s+=(?P<default>(?:\s+[-\d.]+)+))?"
    r"(?:\s+in\s+(?P<low>-?\d+(?:\.\d+)?)\.\.(?P<high>\S+)?)?"
    r"(?P<needed>\s+needs)?"
)
LIMIT = re.compile(r"(LIMIT_\w+) = (\w+)(?: << (\d+))?,")

Declaration = Handle | Enum | Record | Operation


class SchemaError(Exception):
    """A mistake in the schema."""


def find_type(schema: Schema, name: str) -> str | Handle | Enum | Record:
    declared: list[Handle | Enum | Record] = [*schema.handles, *schema.types]
    for candidate in declared:
        if candidate.name == name:
            return candidate
    if name not in BUILT_IN:
        raise SchemaError(f"the type `{name}` is not declared above this line")
    return name


def parse_field(schema: Schema, record: Record, text: str, doc: str) -> Field:
    match = FIELD.fullmatch(text)
    if not match:
        raise SchemaError("a field is `NAME TYPE [= DEFAULT] [in LOW..HIGH] [needs] | meaning`")
    parsed = Field(
        name=match["name"],
        type=find_type(schema, match["type"]),
        width=int(match["width"] or 1),
        count=match["count"],
        default=(match["default"] or "").split(),
        low=match["low"],
        high=match["high"],
        needed=bool(match["needed"]),
        doc=doc,
    )
    earlier = {each.name: each.kind for each in record.fields}
    if parsed.name in earlier:
        raise SchemaError(f"`{record.name}` already has a field `{parsed.name}`")
    if parsed.count and earlier.get(parsed.count) != "u32":
        raise SchemaError(f"the length `{parsed.count}` must be an earlier u32 field")
    if parsed.default and (parsed.count or len(parsed.default) != parsed.width):
        raise SchemaError(f"a default needs {parsed.width} numbers, and an array can have none")
    if parsed.kind in ("string", "record") and parsed.width > 1:
        raise SchemaError("strings and records do not come in fixed numbers")
    if parsed.kind in ("string", "bool", "enum") and parsed.count:
        raise SchemaError("an array holds numbers, ids or records")
    return parsed


def parse_operation(schema: Schema, number: str, name: str, subject: str, body: str) -> Operation:
    if not number.isdigit() or int(number) in (0, *(each.number for each in schema.operations)):
        raise SchemaError(f"`{number}` must be a number above 0 that no other operation has")
    named = None if subject == "-" else find_type(schema, subject)
    if isinstance(named, (Enum, Record)) or (isinstance(named, str) and named not in ("key", "id")):
        raise SchemaError("an operation's id is a handle, `key`, `id` or `-`")
    record = None if body == "-" else find_type(schema, body)
    if record is not None and not isinstance(record, Record):
        raise SchemaError(f"`{body}` is not a record")
    return Operation(int(number), name, named, record)


def parse_declaration(schema: Schema, words: list[str]) -> Declaration:
    match words:
        case ["handle", name]:
            schema.handles.append(Handle(name))
            return schema.handles[-1]
        case ["enum" | "record" as keyword, name]:
            schema.types.append(Enum(name) if keyword == "enum" else Record(name))
            return schema.types[-1]
        case ["operation", number, name, subject, body]:
            schema.operations.append(parse_operation(schema, number, name, subject, body))
            return schema.operations[-1]
    raise SchemaError("a declaration is `handle`, `enum` or `record` and a name, or an `operation`")


def parse_detail(schema: Schema, current: Declaration | None, line: str) -> None:
    text, _, doc = (part.strip() for part in line.partition("|"))
    if current and not text:
        current.doc = f"{current.doc} {doc}".strip()
    elif isinstance(current, Enum):
        current.members.append(Member(text, doc))
    elif isinstance(current, Record):
        current.fields.append(parse_field(schema, current, text, doc))
    else:
        raise SchemaError("an indented line belongs under an enum or a record")


def parse(path: Path, limits: Path) -> Schema:
    schema = Schema()
    for name, value, shift in LIMIT.findall(limits.read_text(encoding="utf-8")):
        schema.limits[name] = int(value, 0) << int(shift or 0)
    current: Declaration | None = None
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        try:
            if line.startswith(" ") and line.strip():
                parse_detail(schema, current, line)
            elif line.strip() and not line.startswith("#"):
                current = parse_declaration(schema, line.split())
        except SchemaError as error:
            raise SchemaError(f"{path}:{number}: {error}") from None
    return schema
