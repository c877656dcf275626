"""Writes the wire format of docs/stream.md. It checks types and shapes; the library, the rest."""

import difflib
import reprlib
import struct
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .errors import Error

HEADER = struct.Struct("<4sIQ")
LENGTH = struct.Struct("<I")
EMPTY = LENGTH.pack(0)
VERSION = 1

# What `struct` and NumPy raise for a value that is not what a field holds.
MISTAKES = (TypeError, ValueError, OverflowError, struct.error)


def open_length(output: bytearray) -> int:
    output += EMPTY
    return len(output)


def close_length(output: bytearray, start: int) -> int:
    LENGTH.pack_into(output, start - LENGTH.size, len(output) - start)
    return len(output) - start


class Field(ABC):
    count: str | None = None  # For an array, the field that holds its length.

    def __init__(self, name: str, default: bytes) -> None:
        self.name = name
        self.default = default

    def elements(self, value: Any) -> Any:
        """An array's value in a form whose `len` is its length."""
        return value

    @abstractmethod
    def write(self, output: bytearray, value: Any) -> bool:
        """Gives true unless the value is the default."""


class Numbers(Field):
    def __init__(self, name: str, code: str, width: int, default: Sequence[float] = ()) -> None:
        self.packer = struct.Struct(f"<{width}{code}")
        self.width = width
        self.code = code
        super().__init__(name, self.packer.pack(*(default or [0] * width)))

    def wanted(self) -> str:
        amount, ending = ("a", "") if self.width == 1 else (str(self.width), "s")
        if self.code == "?":
            return f"{amount} bool{ending}"
        if self.code in "fd":
            return f"{amount} finite number{ending}"
        limits = np.iinfo(np.dtype(f"<{self.code}"))
        return f"{amount} whole number{ending} from {limits.min} to {limits.max}"

    def write(self, output: bytearray, value: Any) -> bool:
        try:
            packed = self.packer.pack(*value) if self.width > 1 else self.packer.pack(value)
        except MISTAKES:
            raise ValueError(f"it is {reprlib.repr(value)}, and must be {self.wanted()}") from None
        output += packed
        return packed != self.default


class Choice(Field):
    def __init__(self, name: str, words: Sequence[str], default: Sequence[int] = (0,)) -> None:
        super().__init__(name, LENGTH.pack(*default))
        self.words = words

    def write(self, output: bytearray, value: Any) -> bool:
        if value not in self.words:
            raise ValueError(f"it is {value!r}, and must be one of {', '.join(self.words)}")
        packed = LENGTH.pack(self.words.index(value))
        output += packed
        return packed != self.default


class String(Field):
    def __init__(self, name: str) -> None:
        super().__init__(name, EMPTY)

    def write(self, output: bytearray, value: Any) -> bool:
        start = open_length(output)
        output += bytes(value, "utf-8")
        return close_length(output, start) > 0


class Array(Field):
    def __init__(self, name: str, code: str, width: int, count: str) -> None:
        super().__init__(name, b"\0")
        self.type = np.dtype(f"<{code}")
        self.width = width
        self.count = count

    def elements(self, value: Any) -> NDArray[Any]:
        if isinstance(value, bytes | bytearray):
            return self.rows(np.frombuffer(value, self.type))
        array = np.asarray(value)
        if self.type.kind == "u" and array.dtype.kind == "f" and isinstance(value, list | tuple):
            # NumPy makes floats of a list whose integers lie on both sides of 2**63.
            exact = np.array(value, object)
            if all(isinstance(each, int | np.integer) for each in exact.flat):
                array = exact.astype(self.type)
        if array.size and array.dtype != self.type:
            self.check_fit(array)
        return self.rows(np.ascontiguousarray(array, self.type))

    def check_fit(self, array: NDArray[Any]) -> None:
        if array.dtype.kind not in ("iuf" if self.type.kind == "f" else "iu"):
            raise TypeError(f"it holds {array.dtype}, and must hold {self.type}")
        if self.type.kind != "f":
            limits = np.iinfo(self.type)
            if int(array.min()) < limits.min or int(array.max()) > limits.max:
                raise ValueError(f"its numbers must be from {limits.min} to {limits.max}")

    def rows(self, array: NDArray[Any]) -> NDArray[Any]:
        is_ragged = array.ndim == 2 and self.width > 1 and array.shape[1] != self.width
        if is_ragged or array.size % self.width:
            raise ValueError(f"its shape is {array.shape}, and must be (n, {self.width})")
        return array.reshape(-1, self.width)

    def write(self, output: bytearray, value: Any) -> bool:
        output.append(len(value) > 0)
        output += value.data
        return len(value) > 0


class Nested(Field):
    def __init__(self, name: str, layout: "Layout") -> None:
        super().__init__(name, EMPTY)
        self.layout = layout

    def write(self, output: bytearray, value: Any) -> bool:
        if not isinstance(value, Mapping):
            raise TypeError(f"it is of type {type(value).__name__}, and must be a dict of fields")
        start = open_length(output)
        self.layout.write(output, value)
        return close_length(output, start) > 0


class Records(Field):
    def __init__(self, name: str, layout: "Layout", count: str) -> None:
        super().__init__(name, b"\0")
        self.element = Nested(name, layout)
        self.count = count

    def write(self, output: bytearray, value: Any) -> bool:
        output.append(len(value) > 0)
        for index, element in enumerate(value):
            try:
                self.element.write(output, element)
            except MISTAKES as mistake:
                raise ValueError(f"element {index}: {mistake}") from None
        return len(value) > 0


class Layout:
    def __init__(self, *fields: Field) -> None:
        self.fields = fields
        self.places = {field.name: index for index, field in enumerate(fields)}

    def unknown(self, name: object) -> ValueError:
        near = difflib.get_close_matches(str(name), self.places, 1)
        hint = f"did you mean {near[0]!r}?" if near else f"there are {', '.join(self.places)}"
        return ValueError(f"there is no field {name!r}; {hint}")

    def write(self, output: bytearray, given: Mapping[str, Any]) -> None:
        last = -1
        for name in given:
            if name not in self.places:
                raise self.unknown(name)
            last = max(last, self.places[name])
        values = dict(given)
        end = len(output)
        try:
            for field in (self.fields[self.places[name]] for name in given):
                if field.count and values[field.name] is not None:
                    array = values[field.name] = field.elements(values[field.name])
                    if (wanted := values.setdefault(field.count, len(array))) != len(array):
                        raise ValueError(f"it has {len(array)} elements, and must have {wanted}")
            for field in self.fields[: last + 1]:
                if (value := values.get(field.name)) is None:
                    output += field.default
                elif field.write(output, value):
                    end = len(output)
        except MISTAKES as mistake:
            raise ValueError(f"{field.name}: {mistake}") from None
        del output[end:]


def operation_on(code: int, key: int) -> bytes:
    try:
        return struct.pack("<HQ", code, key)
    except struct.error:
        raise ValueError("a key or a handle is a whole number from 1 up") from None


class Encoder(ABC):
    """A batch as bytes. An operation that is refused leaves it as it was."""

    def __init__(self) -> None:
        self._output = bytearray(HEADER.size)

    @abstractmethod
    def new_keys(self, count: int) -> int: ...

    def _add(
        self, name: str, code: int, key: int | None, layout: Layout | None, given: Mapping[str, Any]
    ) -> None:
        output = self._output
        start = open_length(output)
        try:
            output += struct.pack("<H", code) if key is None else operation_on(code, key)
            if layout:
                layout.write(output, given)
            close_length(output, start)
        except BaseException as mistake:
            del output[start - LENGTH.size :]
            if isinstance(mistake, MISTAKES):
                place = name if key is None else f"{name} {key!r}"
                raise Error("BAD_ARGUMENT", f"{place}: {mistake}") from None
            raise

    def _finished(self) -> bytearray:
        HEADER.pack_into(self._output, 0, b"DIOB", VERSION, len(self._output) - HEADER.size)
        return self._output
