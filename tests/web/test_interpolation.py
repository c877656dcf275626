"""What the page shows between ticks, by the rules of docs/live.md. It needs no browser."""

import json
import math
import subprocess

import pytest

import diorama


class Program:
    """Has ticked at 0 and 0.1 s, so a step takes 0.1 s. All that it has is at the origin."""

    def __init__(self, command):
        self.command = command
        self.steps = []
        first = self.at(0)
        first.set_instance(1)
        first.set_instance(2)
        first.set_light(3, kind="point", intensity=1)
        first.set_camera(fov=1)
        first.tick(0)
        self.at(0.1).tick(1)

    def at(self, seconds):
        self.steps.append((seconds, diorama.Batch()))
        return self.steps[-1][1]

    def shown(self, *times):
        steps = [(seconds, bytes(batch).hex()) for seconds, batch in self.steps]
        steps = sorted(steps + [(seconds, None) for seconds in times], key=lambda step: step[0])
        lines = subprocess.check_output(self.command, input=json.dumps(steps), text=True)
        return [json.loads(line) for line in lines.splitlines()]

    def places(self, *times, key="1"):
        return pytest.approx([each["instances"][key]["position"][0] for each in self.shown(*times)])


@pytest.fixture
def program(node):
    return Program(node("moments.ts"))


def test_motion_passes_smoothly_and_the_rest_changes_at_once(program):
    batch = program.at(0.2)
    batch.tick(2)  # Its place in the batch does not matter.
    batch.set_instance(1, position=(8, 0, 0), rotation=(0, 1, 0, 1), morph_weights=[1])
    batch.set_light(3, kind="point", position=(0, 4, 0), intensity=9)
    batch.set_camera(fov=2)
    program.at(0.21).set_instance(2, hidden=True)
    [shown] = program.shown(0.225)
    instance, [light] = shown["instances"]["1"], shown["lights"]
    assert instance["position"] == pytest.approx([2, 0, 0])
    assert instance["rotation"][1] == pytest.approx(math.sin(math.pi / 16))
    assert (light["position"][1], shown["camera"]["fov"], shown["time"]) == pytest.approx(
        (1, 1.25, 1.25)
    )
    assert (light["intensity"], instance["morph_weights"]) == (9, {"0": 1})
    assert shown["instances"]["2"]["hidden"]


def test_a_tick_that_comes_early_causes_no_jump(program):
    for seconds, x in (0.2, 10), (0.25, 20):
        batch = program.at(seconds)
        batch.move(1, position=(x, 0, 0))
        batch.tick(x)
    assert program.places(0.25, 0.3, 0.36) == [5, 12.5, 20]


def test_a_move_waits_for_a_tick_until_that_is_overdue(program):
    program.at(0.15).move(1, position=(4, 0, 0))
    program.at(0.4).tick(2)
    assert program.places(0.29, 0.31, 0.41) == [0, 4, 4]


def test_what_is_new_snapped_or_adopted_does_not_glide(program):
    batch = program.at(0.2)
    batch.snap(1)
    batch.move(1, position=(4, 0, 0))
    batch.set_instance(2, parent=1, position=(4, 0, 0))
    batch.set_instance(4)
    batch.move(4, position=(4, 0, 0))
    batch.set_camera(projection="orthographic", position=(4, 0, 0))
    batch.tick(0.5)
    [shown] = program.shown(0.21)
    assert [each["position"][0] for each in shown["instances"].values()] == [4, 4, 4]
    assert (shown["camera"]["position"][0], shown["time"]) == (4, 0.5)


def test_a_clip_that_the_program_winds_on_plays_smoothly(program):
    channel = {"target": 1, "field": "position", "times": [0, 1], "values": [0, 0, 0, 8, 0, 0]}
    program.at(0.11).set_clip(9, channels=[channel])
    program.at(0.12).play(5, clip=9, speed=0)
    for seconds, time in (0.2, 1), (0.3, 0.125):
        batch = program.at(seconds)
        batch.play(5, clip=9, speed=0, time=time)
        batch.tick(10 * seconds)
    assert program.places(0.25, 0.31) == [4, 1]
