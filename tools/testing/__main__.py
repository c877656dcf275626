"""Builds and runs the tests, and counts each case once however many passes it runs in."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed

from . import suites
from .jobs import Case, Job, Outcome, Verdict, run


def build(jobs: list[Job]) -> bool:
    quiet = [] if sys.stderr.isatty() else ["--quiet"]
    # The other builds take their shaders from the release build.
    for preset in reversed(suites.PRESETS):
        targets = {target for job in jobs if job.preset == preset for target in job.targets}
        if not targets and preset != "release":
            continue
        ninja = ["ninja", *quiet, "diorama_internal", *sorted(targets)]
        if subprocess.call(ninja, cwd=suites.BUILD / preset, stdout=sys.stderr) != 0:
            return False
    return True


def show(outcome: Outcome) -> None:
    failed = any(case.verdict == Verdict.FAILED for case in outcome.cases)
    word = "FAIL" if failed else "ok"
    job = outcome.job
    print(f"{word:4} {job.name:32} {job.preset:8} {outcome.seconds:5.1f} s", flush=True)
    if failed:
        print(outcome.output, flush=True)


def run_all(jobs: list[Job]) -> dict[str, Case]:
    cases: dict[str, Case] = {}
    workers = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        runs = [workers.submit(run, job, suites.environment(job.preset)) for job in jobs]
        for outcome in (done.result() for done in as_completed(runs)):
            show(outcome)
            for case in outcome.cases:
                name = f"{outcome.job.name}: {case.name}"
                cases[name] = max(case, cases.get(name, case), key=lambda each: each.verdict)
    finally:
        workers.shutdown(cancel_futures=True)
    return cases


def summarise(cases: dict[str, Case]) -> int:
    for name, case in sorted(cases.items(), key=lambda item: (item[1].verdict, item[0])):
        if case.verdict == Verdict.SKIPPED:
            print(f"skipped {name}: {case.reason}")
        elif case.verdict == Verdict.FAILED:
            print(f"failed {name}")
    counts = Counter(case.verdict for case in cases.values())
    skipped = f", {counts[Verdict.SKIPPED]} skipped" if counts[Verdict.SKIPPED] else ""
    print(f"{counts[Verdict.PASSED]} passed, {counts[Verdict.FAILED]} failed{skipped}")
    return 1 if counts[Verdict.FAILED] else 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="./dev test", description=__doc__)
    parser.add_argument("patterns", nargs="*", help="regular expressions for names like AREA_NAME")
    try:
        wanted = re.compile("|".join(parser.parse_args().patterns))
    except re.error as error:
        parser.error(f"bad pattern: {error}")
    every_job = [job for preset in suites.PRESETS for job in suites.jobs(preset)]
    jobs = [job for job in every_job if wanted.search(job.name)]
    unasked = tuple(area for area in suites.ON_REQUEST if area.rstrip("_") not in wanted.pattern)
    jobs = [job for job in jobs if not job.name.startswith(unasked)]
    if not jobs:
        parser.error("no test matches; there are " + ", ".join(sorted({j.name for j in every_job})))
    if not build(jobs):
        return summarise({"the build": Case("the build", Verdict.FAILED)})
    # `./dev accept` must find only what this run drew.
    shutil.rmtree(suites.BUILD / "golden", ignore_errors=True)
    return summarise(run_all(jobs))


if __name__ == "__main__":
    sys.exit(main())
