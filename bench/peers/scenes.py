"""Generate one benchmark scene as a self-contained .glb, deterministically from a seed."""

import argparse
from pathlib import Path
from typing import Any

import numpy as np

from modelling import (
    TAU,
    TIMES,
    Array,
    Geometry,
    Glb,
    Rng,
    ball,
    box,
    ground,
    lathe,
    merge,
    noise,
    quad,
    surface,
    tiles,
    turn,
    unit,
    vec,
)


def orbit(radius: float, height: float, speed: float) -> Array:
    angle = 0.3 + speed * TIMES
    return vec(radius * np.sin(angle), height, radius * np.cos(angle))


def model(glb: Glb, rng: Rng, scale: float) -> None:
    def spine(u: Array) -> Array:
        r = 2 + 0.8 * np.cos(3 * TAU * u)
        return vec(r * np.cos(2 * TAU * u), 0.8 * np.sin(3 * TAU * u), r * np.sin(2 * TAU * u))

    def knot(u: Array, v: Array) -> Array:
        along = unit(spine(u + 1e-3) - spine(u - 1e-3))
        side = unit(np.cross(along, [0, 1, 0]))
        ring = np.cos(TAU * v)[:, None] * side + np.sin(TAU * v)[:, None] * np.cross(side, along)
        return np.asarray(
            spine(u) + (0.72 + 0.03 * np.sin(40 * TAU * u) * np.sin(6 * TAU * v))[:, None] * ring
        )

    height, patches = noise(rng, 2048, 24), noise(rng, 2048, 5)
    dx, dy = (np.roll(height, -1, axis) - np.roll(height, 1, axis) for axis in (1, 0))
    material = glb.material(
        tiles(rng, 2048, 12, vec(0.9, 0.4 + 0.45 * patches, 0.8 - 0.7 * patches), 0.04), 1, 1
    )
    fields = glb.doc["materials"][material]
    fields["normalTexture"] = glb.texture(0.5 + 0.5 * unit(vec(-4 * dx, 4 * dy, 1)))
    packed = vec(1, 0.3 + 0.5 * height, ((patches - 0.7) * 10).clip(0, 1))
    fields["pbrMetallicRoughness"]["metallicRoughnessTexture"] = glb.texture(packed)
    nv = max(4, round(80 * scale**0.5))
    glb.node(mesh=glb.mesh(surface(knot, 8 * nv, nv, (5, 1), tangents=True), material))
    glb.sun(vec(-0.5, -1, -0.6))
    glb.camera(orbit(4.6, 3.4, 0.5), vec(0, -0.7, 0), 50)


def spheres(glb: Glb, rng: Rng, scale: float) -> None:
    side = 50 * scale**0.5
    materials = [
        glb.material(rng.uniform(0.1, 0.9, 3), 0.3 + 0.08 * i, 0.5 * (i % 4 == 3)) for i in range(8)
    ]
    meshes = glb.meshes(ball(0.4, 0, 32, 16), materials)
    glb.node(
        mesh=glb.mesh(
            ground(1.3 * side, 8), glb.material(tiles(rng, 512, 4, [0.7, 0.7, 0.7], 0.02))
        )
    )
    for i in range(round(2000 * scale)):
        x, z = rng.uniform(-side / 2, side / 2, 2)
        phase = rng.uniform(0, TAU) + rng.uniform(1, 3) * TIMES
        path = vec(
            x + 0.5 * np.cos(phase),
            0.4 + rng.uniform(0.5, 3) * np.abs(np.sin(phase)),
            z + 0.5 * np.sin(phase),
        )
        glb.node(mesh=meshes[i % 8], translation=path)
    glb.sun(vec(-0.7, -1, -0.3))
    glb.camera(orbit(0.72 * side, 0.5 * side, 0.1), vec(0, -0.1 * side, 0), 4 * side)


def city(glb: Glb, rng: Rng, scale: float) -> None:
    def textured(parts: list[Geometry], count: int, color: Any, joint: float = 0.08) -> int:
        return glb.mesh(
            merge(parts), glb.material(tiles(rng, 256, count, color, joint), rng.uniform(0.5, 0.9))
        )

    def storey() -> int:
        width, post = rng.uniform(7.2, 8), (rng.uniform(0.3, 0.7),) * 2
        parts = [
            box([0, 1.5, 0], [width, 3, width]),
            box([0, 2.85, 0], [width + 0.9, 0.28, width + 0.9]),
        ]
        for a in np.linspace(-0.5, 0.5, 5)[:-1] * width:
            for x, z in ((a, width / 2), (-a, -width / 2), (width / 2, -a), (-width / 2, a)):
                parts.append(box([x, 1.4, z], [post[0], 2.8, post[1]]))
        return textured(
            parts, int(rng.integers(2, 7)), rng.uniform(0.55, 0.9, 3), rng.uniform(0.05, 0.3)
        )

    def pole(r: float, height: float) -> Geometry:
        return lathe(lambda v: r * (1.3 - 0.6 * v), lambda v: height * v, 8, 2)

    def tree() -> int:
        return textured(
            [pole(0.15, 3), ball(rng.uniform(0.8, 1.2), 3.4, 16, 10)],
            8,
            [0.3, rng.uniform(0.5, 0.8), 0.25],
        )

    def lamp() -> int:
        height = rng.uniform(3.5, 5)
        return textured([pole(0.07, height), ball(0.25, height, 10, 6)], 1, [0.8, 0.8, 0.7])

    def kiosk() -> int:
        height = rng.uniform(0.6, 1.3)
        return textured(
            [box([0, height / 2, 0], [0.9, height, 0.9], 1), ball(0.4, height, 12, 8)],
            2,
            rng.uniform(0.3, 1, 3),
        )

    storeys = [storey() for _ in range(18)]
    props = [make() for make in (tree, lamp, kiosk) for _ in range(4)]
    blocks, pitch = 2 * max(1, round(6 * scale**0.5)), 40.0  # an even count puts a street on x = 0
    glb.node(
        mesh=glb.mesh(
            ground(blocks * pitch, 6), glb.material(tiles(rng, 512, 6, [0.55, 0.55, 0.55], 0.04))
        )
    )
    centres = (np.arange(blocks) - (blocks - 1) / 2) * pitch
    for block in vec(centres[:, None], 0, centres).reshape(-1, 3):
        for i, j in np.ndindex(3, 3):
            mesh = rng.choice(storeys)
            for level in range(rng.integers(5, 16)):
                glb.node(mesh=mesh, translation=block + vec(9 * (i - 1), 3 * level, 9 * (j - 1)))
        for a in np.linspace(-15.5, 15.5, 13)[:-1]:
            for x, z in ((a, 15.5), (-a, -15.5), (15.5, -a), (-15.5, a)):
                rotation = turn([0, 1, 0], rng.uniform(0, TAU))
                glb.node(
                    mesh=rng.choice(props), translation=block + vec(x, 0, z), rotation=rotation
                )
    glb.sun(vec(0.3, -1, -0.55))
    eye = vec(-1, 1.8, blocks // 12 * pitch + 18 - 8 * TIMES)
    glb.camera(eye, eye + vec(0.2 + 0.1 * np.sin(TIMES), 0.12, -1), 1.5 * blocks * pitch)


def lights(glb: Glb, rng: Rng, scale: float) -> None:
    floor, wall, stone, wood = (
        glb.material(tiles(rng, 1024, count, color, 0.04), roughness)
        for count, color, roughness in (
            (4, [0.8, 0.8, 0.8], 0.4),
            (8, [0.85, 0.75, 0.65], 0.9),
            (6, [0.8, 0.8, 0.75], 0.6),
            (2, [0.8, 0.6, 0.4], 0.7),
        )
    )
    x, y, z = np.diag([24.0, 5.0, 40.0])
    glb.node(mesh=glb.mesh(quad(0 * y, x, -z, 4, 8), floor))
    sides = [(y / 2, x, z), (-z / 2, x, y), (z / 2, -x, y), (-x / 2, -z, y), (x / 2, z, y)]
    glb.node(mesh=glb.mesh(merge([quad(y / 2 + out, a, b, 4, 8) for out, a, b in sides]), wall))
    column = glb.mesh(
        lathe(lambda v: 0.4 + 0.25 * (2 * v - 1) ** 8, lambda v: 5 * v, 24, 16), stone
    )
    for i, j in np.ndindex(4, 7):
        glb.node(mesh=column, translation=[5.6 * (i - 1.5), 0, 5.4 * (j - 3)])
    crate = glb.mesh(box([0, 0.5, 0], [1, 1, 1], 1), wood)
    for _ in range(60):
        place = rng.uniform([-11, 0, -19], [11, 0, 13])
        glb.node(mesh=crate, translation=place, rotation=turn([0, 1, 0], rng.uniform(0, TAU)))
    for _ in range(max(1, round(128 * scale))):
        phase = rng.uniform(0, TAU) + rng.uniform(0.5, 2) * TIMES
        path = rng.uniform([-10, 1.2, -18], [10, 4, 18]) + vec(
            np.cos(phase), 0.3 * np.sin(2 * phase), np.sin(phase)
        )
        color = 0.55 + 0.45 * np.cos(rng.uniform(0, TAU) + TAU * np.arange(3) / 3)
        glb.light(
            {"type": "point", "color": color, "intensity": 5.0, "range": 4.0}, translation=path
        )
    eye = vec(0.5 * np.sin(TIMES), 2, 18.5 - 0.7 * TIMES)
    glb.camera(eye, eye + vec(0.1, -0.06, -1), 100)


def crowd(glb: Glb, rng: Rng, scale: float) -> None:
    bones, step = 16, 0.125
    body = lathe(
        lambda v: np.abs(np.sin(np.pi * v)) ** 0.4 * (0.24 + 0.05 * np.cos(5 * TAU * v)),
        lambda v: 2 * v,
        24,
        64,
    )
    along = body["POSITION"][:, 1:2] / step - 0.5
    joints = np.floor(along).clip(1, bones - 3) + np.arange(-1, 3)
    weights = np.exp(-((along - joints) ** 2))
    body |= {
        "JOINTS_0": joints.astype(np.uint8),
        "WEIGHTS_0": weights / weights.sum(1, keepdims=True),
    }
    meshes = glb.meshes(
        body, [glb.material(tiles(rng, 256, 8, rng.uniform(0.3, 1, 3)), 0.5) for _ in range(4)]
    )
    unbind = np.tile(np.eye(4).ravel(), (bones, 1))
    unbind[:, 13] = -step * np.arange(bones)
    matrices = glb.accessor(unbind)
    count = max(1, round(100 * scale))
    row = int(np.ceil(count**0.5))
    glb.node(
        mesh=glb.mesh(ground(3 * row, 4), glb.material(tiles(rng, 512, 4, [0.7, 0.7, 0.7], 0.02)))
    )
    for i in range(count):
        place = 1.4 * vec(i % row - (row - 1) / 2, 0, i // row - (row - 1) / 2)
        heading, phase = rng.uniform(0, TAU), rng.uniform(0, TAU) + rng.uniform(2, 4) * TIMES
        chain: list[int] = []
        for bone in reversed(range(bones)):
            rotation = turn(
                [np.cos(heading), 0, np.sin(heading)], 0.18 * np.sin(phase - 0.5 * bone)
            )
            child = {"children": chain[:1]} if chain else {}
            chain.insert(
                0, glb.node(translation=[0, step, 0] if bone else place, rotation=rotation, **child)
            )
        glb.node(
            mesh=meshes[i % 4], skin=glb.add("skins", joints=chain, inverseBindMatrices=matrices)
        )
    glb.sun(vec(-0.5, -1, -0.7))
    glb.camera(orbit(1.2 * row + 1, 0.65 * row + 1, 0.1), vec(0, -0.1 * row, 0), 10 * row)


SCENES = {make.__name__: make for make in (model, spheres, city, lights, crowd)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scene", choices=SCENES)
    parser.add_argument("output", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--images", choices=("png", "jpeg"), default="png")
    args = parser.parse_args()
    glb = Glb(args.images)
    SCENES[args.scene](glb, np.random.default_rng(args.seed), args.scale)
    glb.save(args.output)


if __name__ == "__main__":
    main()
