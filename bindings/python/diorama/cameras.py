"""Placing cameras. Each function gives the fields for `Batch.set_camera`."""

from typing import Unpack, cast

import numpy as np
from numpy.typing import ArrayLike

from ._bridge import call
from .stream import Camera, Vector


def look_at(
    eye: Vector, target: Vector, up: Vector = (0, 1, 0), **fields: Unpack[Camera]
) -> Camera:
    """A camera at `eye` that looks at `target`."""
    return fields | cast(Camera, call(None, "look_at", eye=eye, target=target, up=up))


def from_opencv(pose: ArrayLike, **fields: Unpack[Camera]) -> Camera:
    """From a 4 x 4 camera-to-world matrix in OpenCV's axes: +X right, +Y down, +Z forward."""
    return fields | cast(Camera, call(None, "from_opencv", pose=np.ravel(pose)))
