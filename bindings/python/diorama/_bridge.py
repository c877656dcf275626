"""Calls the library, with arguments in the plain form that the extension module reads."""

import os
import time
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from . import _exiting, _native
from .errors import Error

FilePath = str | os.PathLike[str]


# A long wait is cut into these, so that Ctrl-C and `close` are noticed.
WAIT_SECONDS = 0.05


def parts_of_wait(seconds: float) -> Iterator[float]:
    """The lengths of short waits, at least one, until that time has gone by."""
    deadline = time.monotonic() + seconds
    yield max(min(seconds, WAIT_SECONDS), 0)
    while (left := deadline - time.monotonic()) > 0:
        yield min(left, WAIT_SECONDS)


def plain(value: object) -> object:
    if isinstance(value, Mapping):
        return tuple((name, plain(each)) for name, each in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(plain, value))
    if isinstance(value, np.ndarray | np.generic):
        return plain(value.tolist())
    return os.fsencode(value) if isinstance(value, os.PathLike) else value


def open_target(options: Mapping[str, object]) -> object:
    try:
        return _native.open(plain(options))
    except _native.RefusalError as refusal:
        raise Error(*refusal.args) from None


def call(target: object, name: str, /, **request: object) -> dict[str, Any]:
    try:
        return _native.call(target, name, plain(request))
    except _native.RefusalError as refusal:
        _exiting.end_thread_if_exiting()
        raise Error(*refusal.args) from None
