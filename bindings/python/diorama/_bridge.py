"""Calls the library, with arguments in the plain form that the extension module reads."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np

from . import _native
from .errors import Error

FilePath = str | os.PathLike[str]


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
        raise Error(*refusal.args) from None
