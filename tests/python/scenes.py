"""Small scenes whose pictures are known."""

from pathlib import Path

import diorama

SQUARE = Path(__file__).parents[1] / "support/square.gltf"
CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
SIZE = {"width": 32, "height": 32}
RED = [255, 0, 0, 255]


def add_square(target, **material):
    """Key 1 and label 7, 5 m from a camera that shows 4 m: it covers pixels 8 to 23."""
    with target.batch() as batch:
        mesh = batch.add_mesh(positions=CORNERS, indices=[0, 1, 2, 0, 2, 3])
        paint = batch.add_material(**{"base_color": (1, 0, 0, 1), "unlit": True} | material)
        batch.set_instance(1, mesh=mesh, material=paint, label=7)
        batch.set_camera(position=(0, 0, 5), projection="orthographic", height=4)
        batch.set_effects()


def draw_moved(target, step):
    with target.batch() as batch:
        batch.move(1, position=(step / 8, 0, 0))
    return target.capture(ids=True)


def left_edge(frame: diorama.Frame):
    return int(frame.ids[16].argmax())
