"""Emits the bodies of the public calls."""

from .c_syntax import NOTICE, calls
from .model import Schema


def emit(schema: Schema) -> str:
    lines = [NOTICE, '#include "stream/batch.h"']
    for call in calls(schema):
        lines += ["", f"{call.signature} {{", *call.body, "}"]
    return "\n".join(lines) + "\n"
