#!/usr/bin/env python3
"""Times diorama and its peers on the same scenes. See README.md."""

import argparse
import contextlib
import fcntl
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import catalog
import install
from catalog import Config, Job

TIMEOUT_S = 60
THUMBNAIL_RUNS = 3
MAX_DIFF = 20  # a picture further than this from the first peer's does not count


@dataclass
class Result:
    workload: str
    peer: str
    config: str = ""
    ms: float | None = None
    cpu_ms: float | None = None
    load_ms: float | None = None
    rss_mb: float | None = None
    p99_ms: float | None = None
    diff: float | None = None
    samples: int = 0
    version: str = ""
    device: str = ""
    snapshot: str = ""
    note: str = ""


class RunError(Exception):
    """A renderer gave no result."""


def process_tree(root: int) -> dict[int, float]:
    """CPU milliseconds used so far by a process and each of its descendants."""
    stats = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            stats[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
    tree = [root]
    for parent in tree:
        tree += [pid for pid, fields in stats.items() if int(fields[1]) == parent]
    tick_ms = 1000 / os.sysconf("SC_CLK_TCK")
    return {pid: tick_ms * sum(map(int, stats[pid][11:15])) for pid in tree if pid in stats}


def peak_rss_mb(pid: int) -> float:
    with contextlib.suppress(OSError, IndexError):
        return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024
    return 0


def execute(command: list[object], env: dict[str, str]) -> dict[str, Any]:
    """Runs one process. Returns its JSON report, plus what was observed from outside."""

    def stop() -> None:
        for pid in process_tree(process.pid):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    seen: dict[str, Any] = {}
    begin_ms = end_ms = 0.0
    output = ""
    with tempfile.TemporaryFile("w+", errors="replace") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), env=env, stdout=subprocess.PIPE, stderr=errors, text=True
        )
        watchdog = threading.Timer(TIMEOUT_S, stop)
        watchdog.daemon = True
        watchdog.start()
        for line in process.stdout or ():
            if line == "@begin\n":
                begin_ms = sum(process_tree(process.pid).values())
            elif line == "@end\n":
                tree = process_tree(process.pid)
                end_ms = sum(tree.values())
                seen = {
                    "loop_cpu_ms": end_ms - begin_ms,
                    "peak_rss_mb": sum(map(peak_rss_mb, tree)),
                }
            else:
                output += line
        _, status, usage = os.wait4(process.pid, 0)
        elapsed = time.perf_counter() - start
        watchdog.cancel()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            errors.seek(0)
            print(errors.read()[-2000:], file=sys.stderr)
            raise RunError(
                "timed out" if elapsed >= TIMEOUT_S else f"exit status {process.returncode}"
            )
    report = json.JSONDecoder().raw_decode(output, output.index("{"))[0] if "{" in output else {}
    # wait4 misses descendants that were never waited for, as some of Chromium's are.
    whole = {
        "wall_ms": 1000 * elapsed,
        "cpu_ms": max(end_ms, 1000 * (usage.ru_utime + usage.ru_stime)),
    }
    return {"peak_rss_mb": usage.ru_maxrss / 1024, **whole, **seen, **report}


@contextlib.contextmanager
def x_display(needed: bool) -> Iterator[str | None]:
    if not needed:
        yield None
        return
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1280x720x24",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def make_job(workload: str, snapshot: Path, args: argparse.Namespace) -> Job:
    thumbnail, sprites = workload in catalog.THUMBNAILS, workload == "sprites"
    return Job(
        file=""
        if sprites
        else str(install.scene("model" if thumbnail else workload, args.seed, args.scale)),
        sprites=max(1, round(20000 * args.scale)) if sprites else 0,
        width=512 if thumbnail else 1280,
        height=512 if thumbnail else 720,
        frames=0 if thumbnail else args.frames,
        warmup=args.warmup,
        shadows=workload in catalog.SHADOWED,
        static=thumbnail or workload in catalog.STATIC,
        snapshot=str(snapshot),
    )


def measure(workload: str, config: Config, args: argparse.Namespace) -> Result:
    snapshot = args.out / workload / f"{config.peer}-{config}.png"
    snapshot.parent.mkdir(parents=True, exist_ok=True)
    snapshot.unlink(missing_ok=True)
    job = make_job(workload, snapshot, args)
    result = Result(workload, config.peer, str(config))
    ours = config.peer == "diorama"
    command = (
        catalog.diorama_command(args.diorama, job) if ours else catalog.peer_command(config, job)
    )
    try:
        with args.lock.open("a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            with x_display(catalog.needs_display(config)) as display:
                env = catalog.environment(config, workload, display)
                reports = [
                    execute(command, env) for _ in range(1 if job.frames else 1 + THUMBNAIL_RUNS)
                ]
        if not snapshot.exists():
            raise RunError("wrote no picture")
        report = reports[-1]
        if not job.frames:
            timed = reports[1:]  # the first run only fills the caches
            result.ms, result.cpu_ms = (
                statistics.median(r[key] for r in timed) for key in ("wall_ms", "cpu_ms")
            )
            result.samples = len(timed)
        elif ours:
            result.load_ms, result.p99_ms = report["load_ms"], report["ms_per_frame_p99"]
            result.ms, result.samples = report["ms_per_frame_median"], job.frames
        else:
            frames = sorted(report["frame_ms"])
            result.load_ms, result.p99_ms = report["load_ms"], frames[int(0.99 * len(frames))]
            result.ms, result.samples = statistics.median(frames), len(frames)
        if job.frames and "loop_cpu_ms" in report:
            result.cpu_ms = report["loop_cpu_ms"] / result.samples
        result.rss_mb, result.snapshot = report["peak_rss_mb"], str(snapshot)
        result.version, result.device = report.get("version", ""), report.get("device", "")
    except (RunError, OSError, KeyError, json.JSONDecodeError) as error:
        result.note = f"failed: {error!r}"
    return result


def run_workload(workload: str, args: argparse.Namespace) -> list[Result]:
    chosen = [
        config for peer in args.peer for config in catalog.configs(peer, workload, args.sweep)
    ]
    chosen += [Config("diorama", "lavapipe")] if args.diorama else []
    rounds = [[measure(workload, config, args) for config in chosen] for _ in range(args.rounds)]
    # A failure in any round stands; otherwise the least disturbed round does.
    results = [min(tries, key=lambda r: r.ms or 0) for tries in zip(*rounds, strict=True)]
    if drawn := [r for r in results if r.ms]:
        pairs = [
            part for r in drawn for part in (f"{r.peer} {r.config}: {r.ms:.1f} ms", r.snapshot)
        ]
        command = [install.PYTHON, install.HERE / "sheet.py", args.out / f"{workload}.png", *pairs]
        for result, diff in zip(drawn, json.loads(subprocess.check_output(command)), strict=True):
            result.diff = diff
            result.note = "different picture, not counted" if diff > MAX_DIFF else ""
    reasons = {peer: catalog.CANNOT.get((peer, workload)) for peer in args.peer}
    return results + [
        Result(workload, peer, note=f"cannot: {why}") for peer, why in reasons.items() if why
    ]


def summarise(workload: str, results: list[Result]) -> dict[str, Any]:
    """Prints one workload's table. Returns its fastest peer, and that one's time over diorama's."""
    print(f"\n{workload:<36}{'ms':>9}{'cpu ms':>9}{'load ms':>9}{'RSS MB':>9}{'diff':>9}")
    for r in results:
        cells = "".join(
            f"{'-':>9}" if v is None else f"{v:9.1f}"
            for v in (r.ms, r.cpu_ms, r.load_ms, r.rss_mb, r.diff)
        )
        print(
            f"  {r.peer:<9}{r.config:<25}" + (f"{cells}  {r.note or r.version}" if r.ms else r.note)
        )
    times = {(r.peer, r.config): r.ms for r in results if r.ms and not r.note}
    ours = times.pop(("diorama", "lavapipe"), None)
    if not times:
        return {}
    fastest = min(times, key=times.__getitem__)
    ratio = times[fastest] / ours if ours else None
    print(
        f"  fastest peer: {' '.join(fastest)}"
        + (f"; best peer / diorama = {ratio:.2f}" if ratio else ""),
        flush=True,
    )
    return {
        "fastest_peer": fastest[0],
        "fastest_peer_ms": times[fastest],
        "diorama_ms": ours,
        "ratio": ratio,
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--workload", nargs="+", action="extend", choices=catalog.WORKLOADS, help="default: all"
    )
    parser.add_argument(
        "--peer", nargs="+", action="extend", choices=catalog.SWEEP, help="default: all"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies each workload's count")
    parser.add_argument(
        "--diorama",
        type=lambda text: Path(text).resolve(),
        metavar="PATH",
        help="the diorama executable",
    )
    parser.add_argument("--json", type=Path, metavar="OUT", help="also write the results here")
    parser.add_argument(
        "--out", type=Path, default=install.CACHE / "out", help="directory for the pictures"
    )
    parser.add_argument("--frames", type=int, default=30)
    parser.add_argument("--warmup", type=int, default=5)
    parser.add_argument(
        "--rounds", type=int, default=1, help="interleaved repeats; the lowest median counts"
    )
    parser.add_argument("--sweep", action="store_true", help="try every configuration of each peer")
    parser.add_argument(
        "--lock",
        type=Path,
        default=install.CACHE / "lock",
        help="file to flock during each timed run",
    )
    args = parser.parse_args()
    if (
        min(args.frames, args.warmup, args.rounds, args.scale) <= 0
        or args.frames + args.warmup > 240
    ):
        parser.error(
            "counts must be positive, and frames + warmup at most 240 (the animations last 4 s)"
        )
    workloads = args.workload or catalog.WORKLOADS
    args.peer = [peer for peer in catalog.SWEEP if peer in (args.peer or catalog.SWEEP)]
    install.install({peer for peer in args.peer if set(workloads) & set(catalog.SWEEP[peer])})

    results: list[Result] = []
    summary = {}
    for workload in workloads:
        latest = run_workload(workload, args)
        summary[workload] = summarise(workload, latest)
        results += latest
    print(f"\npictures: {args.out}")
    if args.json:
        settings = {
            key: getattr(args, key) for key in ("seed", "scale", "frames", "warmup", "rounds")
        }
        document = {
            **settings,
            "cpus": os.cpu_count(),
            "summary": summary,
            "results": list(map(asdict, results)),
        }
        args.json.write_text(json.dumps(document, indent=1) + "\n")
    return int(
        any(r.note.startswith("failed") or (r.peer == "diorama" and r.note) for r in results)
    )


if __name__ == "__main__":
    sys.exit(main())
