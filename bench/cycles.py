"""Times the path tracer beside Blender's Cycles, to the same noise.

    ./dev exec python bench/cycles.py MODEL PANORAMA

Each draws the model from the front at 16 and at 128 samples. Its noise is the difference of the
two pictures, and its time for a sample the difference of the two times, which leaves out loading.
Noise falls with the root of the time, so the ratio compares time multiplied by squared noise.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from timing import time_program

SIDE, FEW, MANY = 320, 16, 128
HEIGHT, DISTANCE = 0.32, 1.0  # Of the camera, in metres.

CYCLES = """
import bpy, math, numpy, sys
numpy.bool = bool
model, panorama, samples, out = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.gltf(filepath=model)
scene = bpy.context.scene
bpy.ops.object.camera_add(location=(0, -{distance}, {height}), rotation=(math.pi / 2, 0, 0))
scene.camera = bpy.context.object
scene.camera.data.angle = math.pi / 4
scene.world = bpy.data.worlds.new("world")
scene.world.use_nodes = True
tree = scene.world.node_tree
sky = tree.nodes.new("ShaderNodeTexEnvironment")
sky.image = bpy.data.images.load(panorama)
tree.links.new(sky.outputs[0], tree.nodes["Background"].inputs[0])
scene.render.engine = "CYCLES"
scene.cycles.samples = int(samples)
scene.cycles.use_denoising = scene.cycles.use_adaptive_sampling = False
scene.cycles.pixel_filter_type = "BOX"
scene.render.film_transparent = True
scene.render.dither_intensity = 0
scene.render.resolution_x = scene.render.resolution_y = {side}
scene.view_settings.view_transform = "Standard"
scene.render.filepath = out
bpy.ops.render.render(write_still=True)
"""

Command = Callable[[str, str, int, Path], list[str]]


def cycles(model: str, panorama: str, samples: int, out: Path) -> list[str]:
    script = CYCLES.format(distance=DISTANCE, height=HEIGHT, side=SIDE)
    blender = ["env", "PATH=/usr/bin:/bin", "blender", "-b", "--python-expr", script]
    return [*blender, "--", model, panorama, str(samples), str(out)]


def diorama(model: str, panorama: str, samples: int, out: Path) -> list[str]:
    view = [f"--size={SIDE}x{SIDE}", f"--eye=0,{HEIGHT},{DISTANCE}", f"--look-at=0,{HEIGHT},0"]
    look = [f"--env={panorama}", "--fov=45", "--background=transparent", "--tone-map=clamp"]
    paths = ["--path-trace", "--no-denoise", f"--samples={samples}"]
    return ["diorama", "render", model, *view, *look, *paths, f"--output={out}"]


def cost(command: Command, model: str, panorama: str, folder: Path) -> float:
    few, many = folder / "few.png", folder / "many.png"
    time_program(command(model, panorama, 1, few))  # Fills the caches.
    short = time_program(command(model, panorama, FEW, few)).cpu
    each = (time_program(command(model, panorama, MANY, many)).cpu - short) / (MANY - FEW)
    noisy, clean = (np.asarray(Image.open(path).convert("RGBA"), float) for path in (few, many))
    noise = float(np.sqrt(((noisy - clean)[clean[..., 3] == 255, :3] ** 2).mean()))
    level = clean[clean[..., 3] == 255, :3].mean()
    print(f"{command.__name__}: {1000 * each:.0f} CPU ms a sample, ", end="")
    print(f"noise {noise:.1f} on a mean level of {level:.1f} at {FEW} samples")
    return each * noise**2


def main() -> None:
    model, panorama = (str(Path(path).resolve()) for path in sys.argv[1:3])
    with tempfile.TemporaryDirectory() as folder:
        theirs, ours = (cost(tool, model, panorama, Path(folder)) for tool in (cycles, diorama))
    print(f"Cycles takes {theirs / ours:.2f} times as long to the same noise")


if __name__ == "__main__":
    main()
