"""What the schema declares, in a form that favours no output language."""

from __future__ import annotations

from dataclasses import dataclass, field

NUMBERS = ("bool", "u8", "u16", "u32", "u64", "i32", "f32", "f64")
BUILT_IN = (*NUMBERS, "string", "key", "id")


@dataclass
class Handle:
    name: str
    doc: str = ""


@dataclass
class Member:
    name: str
    doc: str


@dataclass
class Enum:
    name: str
    doc: str = ""
    members: list[Member] = field(default_factory=list)


@dataclass
class Field:
    name: str
    type: str | Handle | Enum | Record  # A string is one of BUILT_IN.
    width: int  # How many values it has, or each element of an array has.
    count: str | None  # For an array, the field that holds its length.
    default: list[str]  # Empty for zero.
    low: str | None
    high: str | None  # A number, or the name of a limit.
    needed: bool
    doc: str

    @property
    def kind(self) -> str:
        """One of BUILT_IN, or `handle`, `enum` or `record`."""
        return self.type if isinstance(self.type, str) else type(self.type).__name__.lower()

    @property
    def type_name(self) -> str:
        return self.type if isinstance(self.type, str) else self.type.name


@dataclass
class Record:
    name: str
    doc: str = ""
    fields: list[Field] = field(default_factory=list)

    @property
    def nested(self) -> list[Record]:
        return [each.type for each in self.fields if isinstance(each.type, Record)]

    @property
    def given_fields(self) -> list[Field]:
        """All but the lengths of arrays, which a language whose arrays have one works out."""
        lengths = {each.count for each in self.fields}
        return [each for each in self.fields if each.name not in lengths]

    @property
    def has_pointers(self) -> bool:
        """Whether it holds an array or a string, at any depth."""
        return any(each.count or each.kind == "string" for each in self.fields) or any(
            inner.has_pointers for inner in self.nested
        )

    @property
    def has_defaults(self) -> bool:
        """Whether any default in it, at any depth, is not zero."""
        return any(each.default for each in self.fields) or any(
            inner.has_defaults for inner in self.nested
        )

    @property
    def has_handles(self) -> bool:
        return any(each.kind == "handle" for each in self.fields) or any(
            inner.has_handles for inner in self.nested
        )


@dataclass
class Operation:
    number: int
    name: str
    subject: str | Handle | None  # A string is `key` or `id`.
    record: Record | None
    doc: str = ""

    @property
    def makes_handle(self) -> bool:
        """Whether it adds a resource, and does not only change one."""
        return isinstance(self.subject, Handle) and self.name == f"set_{self.subject.name}"


@dataclass
class Schema:
    handles: list[Handle] = field(default_factory=list)
    types: list[Enum | Record] = field(default_factory=list)  # Each before its first use.
    operations: list[Operation] = field(default_factory=list)
    limits: dict[str, int] = field(default_factory=dict)

    @property
    def enums(self) -> list[Enum]:
        return [each for each in self.types if isinstance(each, Enum)]

    @property
    def records(self) -> list[Record]:
        return [each for each in self.types if isinstance(each, Record)]
