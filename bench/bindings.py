"""What moving 100,000 instances costs from Python and Elixir; bench/host.c is the same from C.

Given a model, it also times its frames through each language, with the settings of
`diorama bench --plain --shadows`.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import diorama

INSTANCES = 100_000
TICKS = 40
FRAMES = 20
WARM_UP = 5
ROUNDS = 3
# Idle schedulers spin, which would count as CPU time.
NO_SPINNING = "+sbwt none +sbwtdcpu none +sbwtdio none"
ELIXIR = ["elixir", "--erl", NO_SPINNING, str(Path(__file__).with_suffix(".exs"))]

Times = tuple[float, float]  # Milliseconds of CPU, and on the wall.


def timed(work: Callable[[int], object], step: int) -> Times:
    cpu, wall = time.process_time(), time.perf_counter()
    work(step)
    return 1e3 * (time.process_time() - cpu), 1e3 * (time.perf_counter() - wall)


def report(name: str, times: list[Times]) -> None:
    cpu, wall = map(statistics.median, zip(*times, strict=True))
    print(f"{name:54}{cpu:8.2f}{wall:8.2f}", flush=True)


def time_moves(host: bool, turn: bool) -> None:
    keys = np.arange(1, INSTANCES + 1, dtype=np.uint64)
    positions = np.zeros((INSTANCES, 3))
    moves = diorama.stream.Moves(keys=keys, positions=positions)
    if turn:
        moves["rotations"] = np.tile(np.array([0, 0, 0, 1], np.float32), (INSTANCES, 1))
    with diorama.open(host=host, start="on_demand") as target:
        with target.batch() as batch:
            mesh = batch.add_mesh(positions=np.zeros((3, 3)))
            for key in keys.tolist():
                batch.set_instance(key, mesh=mesh)

        def move(tick: int) -> None:
            with target.batch() as batch:
                batch.move_many(**moves)
                batch.tick(tick)

        times = []
        for tick in range(TICKS):
            positions[:, 0] = keys + tick
            times.append(timed(move, tick))
            target.stats()  # A host answers once it has applied the batch.
    what = "packed positions and rotations" if turn else "packed positions"
    report(f"Python  {'hosted' if host else 'in process':12}{what}", times)


def frames_from_python(model: str) -> Times:
    with diorama.open() as target:
        target.load(model)
        with target.batch() as batch:
            batch.set_environment(ambient=(0.1, 0.1, 0.1), background_color=(0, 0, 0))
            batch.set_effects(shadows=True, tone_map="clamp", shadow_cascades=1, anisotropy=1)

        def draw(frame: int) -> None:
            with target.batch() as batch:
                batch.tick(frame / 60)
            target.capture(real_time=True)

        cpu, wall = zip(*[timed(draw, i) for i in range(WARM_UP + FRAMES)][WARM_UP:], strict=True)
    return statistics.mean(cpu), statistics.median(wall)


def frames_from_elixir(model: str) -> Times:
    cpu, wall = subprocess.check_output([*ELIXIR, model, str(WARM_UP), str(FRAMES)]).split()
    return float(cpu), float(wall)


def frames_from_c(model: str) -> Times:
    options = f"--plain --shadows --json --warmup {WARM_UP} --frames {FRAMES}".split()
    lines = subprocess.check_output(["diorama", "bench", model, *options], text=True).splitlines()
    result = json.loads("".join(line for line in lines if not line.startswith("@")))
    return result["cpu_ms_per_frame"], result["ms_per_frame_median"]


def time_frames(model: str) -> None:
    """The languages take turns, and the best round of each counts."""
    ways = {"C": frames_from_c, "Python": frames_from_python, "Elixir": frames_from_elixir}
    rounds = [[way(model) for way in ways.values()] for _ in range(ROUNDS)]
    print(f"{'A frame, ms':54}{'CPU':>8}{'wall':>8}")
    for name, best in zip(ways, np.min(rounds, axis=0), strict=True):
        report(name, [best])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", nargs="?")
    model = parser.parse_args().model
    print(f"{'100,000 moves and a tick, median ms':54}{'CPU':>8}{'wall':>8}")
    for host in (False, True):
        for turn in (False, True):
            time_moves(host, turn)
    subprocess.check_call(ELIXIR)
    if model:
        time_frames(model)


if __name__ == "__main__":
    main()
