"""A real-time renderer.

    with diorama.open(width=640, height=480) as target:
        target.load("robot.glb")
        target.capture().save("robot.png")

Axes and units are glTF's: right-handed, +Y up, metres and radians. `diorama.stream` has the types
of the scene's records.
"""

from . import _native, stream
from .batch import Batch
from .cameras import from_opencv, look_at
from .errors import Error
from .images import Frame, encode_image, load_image, save_image
from .jobs import map_jobs
from .options import CaptureOptions, LoadOptions, Options
from .reports import Capabilities, Device, Event, Hit, Model, Stats
from .sharing import Shared
from .target import Target, devices, open

__version__ = _native.version

__all__ = [
    "Batch",
    "Capabilities",
    "CaptureOptions",
    "Device",
    "Error",
    "Event",
    "Frame",
    "Hit",
    "LoadOptions",
    "Model",
    "Options",
    "Shared",
    "Stats",
    "Target",
    "devices",
    "encode_image",
    "from_opencv",
    "load_image",
    "look_at",
    "map_jobs",
    "open",
    "save_image",
    "stream",
]
