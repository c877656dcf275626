"""Runs one test program, and reads the verdict on each of its cases."""

import contextlib
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path
from xml.etree import ElementTree

TIME_LIMIT_SECONDS = 300

# In a command, this stands for the path of a file that the program writes its report to.
REPORT = "{report}"


class Verdict(IntEnum):
    """A case that runs more than once gets the greatest of its verdicts."""

    SKIPPED = 0
    PASSED = 1
    FAILED = 2


@dataclass(frozen=True)
class Case:
    name: str
    verdict: Verdict
    reason: str = ""


# Takes what a program printed, and the path of its report.
Reader = Callable[[str, Path], list[Case]]


@dataclass(frozen=True)
class Job:
    name: str
    preset: str  # The CMake preset whose build it tests.
    targets: list[str]  # What Ninja must build first.
    command: list[str]
    read: Reader
    time_limit: float = TIME_LIMIT_SECONDS


@dataclass(frozen=True)
class Outcome:
    job: Job
    cases: list[Case]
    output: str
    seconds: float


def read_cmocka(output: str, _report: Path) -> list[Case]:
    """A case that starts and gives no verdict took the program down."""
    verdicts = {"OK": Verdict.PASSED, "SKIPPED": Verdict.SKIPPED}
    cases = []
    for section in output.split("[ RUN      ] ")[1:]:
        name, _, text = section.partition("\n")
        end = re.search(rf"\[ +(OK|SKIPPED|FAILED) +\] {re.escape(name)}$", text, re.MULTILINE)
        verdict = verdicts.get(end[1] if end else "", Verdict.FAILED)
        reason = text[: end.start()].strip().removeprefix("skipped: ") if end else ""
        cases.append(Case(name, verdict, reason))
    return cases


def read_junit(_output: str, report: Path) -> list[Case]:
    try:
        elements = ElementTree.parse(report).iter("testcase")
    except (OSError, ElementTree.ParseError):
        return []
    cases = []
    for element in elements:
        name = f"{element.get('classname', '')}.{element.get('name', '')}"
        if element.find("failure") is not None or element.find("error") is not None:
            cases.append(Case(name, Verdict.FAILED))
        elif (skipped := element.find("skipped")) is not None:
            cases.append(Case(name, Verdict.SKIPPED, skipped.get("message", "")))
        else:
            cases.append(Case(name, Verdict.PASSED))
    return cases


def run_to_end(command: list[str], environment: dict[str, str], log: Path, limit: float) -> str:
    """Says what went wrong, if anything. Whatever the program started ends with it."""
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            process_group=0,
        )
    try:
        status = process.wait(limit)
    except subprocess.TimeoutExpired:
        return f"still running after {limit:g} s"
    finally:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    if status < 0:
        return f"ended by a signal: {signal.strsignal(-status)}"
    return f"exit status {status}" if status else ""


def run(job: Job, environment: dict[str, str], limit: float | None = None) -> Outcome:
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="diorama-") as folder:
        log, report = Path(folder, "log"), Path(folder, "report")
        command = [word.replace(REPORT, str(report)) for word in job.command]
        trouble = run_to_end(command, environment, log, limit or job.time_limit)
        output = log.read_text(encoding="utf-8", errors="replace")
        cases = job.read(output, report)
    if not cases and not trouble:
        trouble = "it ran no test"
    # A leak, for one, is found only after every case has passed.
    if trouble and all(case.verdict != Verdict.FAILED for case in cases):
        cases.append(Case("(the program)", Verdict.FAILED))
    return Outcome(job, cases, output + trouble, time.monotonic() - started)
