"""Times a whole program, for the benchmarks that run others."""

import os
import resource
import subprocess
import time
from collections.abc import Mapping
from typing import NamedTuple


class Seconds(NamedTuple):
    wall: float
    cpu: float  # On all processors together.


def cpu_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_program(
    command: list[str], folder: str | None = None, variables: Mapping[str, str] | None = None
) -> Seconds:
    environment = {**os.environ, **(variables or {})}
    wall, cpu = time.monotonic(), cpu_of_children()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr.decode(errors='replace')}")
    return Seconds(time.monotonic() - wall, cpu_of_children() - cpu)
