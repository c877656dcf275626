"""What the library tells about models, pixels, events, devices and frames."""

from dataclasses import dataclass
from typing import Any

from .stream import Camera, Clip

Triple = tuple[float, float, float]


@dataclass(frozen=True)
class ModelNode:
    name: str
    key: int
    label: int


@dataclass(frozen=True)
class ModelCamera:
    name: str
    camera: Camera


@dataclass(frozen=True)
class ModelClip:
    name: str
    clip: Clip
    playback: int
    """The key that it is being played under, or zero."""
    duration: float


@dataclass(frozen=True, repr=False)
class Model:
    """What a file put in the scene. Removing `root` takes all of it out again."""

    root: int
    format: str
    nodes: list[ModelNode]
    keys: dict[str, int]
    """The key of the first node of each name."""
    cameras: list[ModelCamera]
    clips: list[ModelClip]
    variants: list[str]
    maps: list[str]
    """Of the archive that it came from."""
    flames: list[str]
    splat_count: int
    light_count: int
    mesh_count: int
    material_count: int
    texture_count: int
    triangle_count: int

    def __repr__(self) -> str:
        return f"Model({self.format}, {len(self.nodes):,} nodes, {self.triangle_count:,} triangles)"


def model_of(reply: dict[str, Any]) -> Model:
    reply["nodes"] = [ModelNode(**each) for each in reply["nodes"]]
    reply["cameras"] = [ModelCamera(**each) for each in reply["cameras"]]
    reply["clips"] = [ModelClip(**each) for each in reply["clips"]]
    keys = {node.name: node.key for node in reversed(reply["nodes"]) if node.name}
    return Model(keys=keys, **reply)


@dataclass(frozen=True)
class Hit:
    """What a pixel shows or a ray meets, in world space."""

    instance: int
    label: int
    part: int
    primitive: int
    position: Triple
    normal: Triple
    distance: float


@dataclass(frozen=True)
class Event:
    """diorama/events.h lists the kinds, here in lower case, and the fields that each sets."""

    kind: str
    viewer: int
    key: str
    """The character without Shift, such as "w", or a name: "space", "escape", "left", "f1"."""
    scancode: int
    modifiers: list[str]
    button: str
    buttons: list[str]
    gamepad: int
    axis: str
    width: int
    height: int
    x: float
    y: float
    dx: float
    dy: float
    value: float
    down: bool
    repeat: bool
    text: str


@dataclass(frozen=True)
class Device:
    name: str
    driver: str
    kind: str
    memory_bytes: int
    hardware_raster: bool
    ray_queries: bool
    ray_pipelines: bool


@dataclass(frozen=True)
class Capabilities:
    """As dio_capabilities in diorama/target.h."""

    device: Device
    raster: str
    rays: str
    threads: int
    width: int
    height: int
    display: str
    density: float
    color_space: str
    vsync: str
    swapchain: bool
    key_releases: bool


@dataclass(frozen=True)
class PassTime:
    name: str
    host_ms: float
    device_ms: float


@dataclass(frozen=True)
class Stats:
    """As dio_stats in diorama/target.h."""

    frames: int
    device_bytes: int
    passes: list[PassTime]
    tube_segments_asked: int
    tube_segments_drawn: int
    tube_segments_cut: int
    shown_frames: int
    late_frames: int
    refresh_rate: float
    frame_ms: float
    drawn_width: int
    drawn_height: int
    generated_frames: int
    generating: bool
    at_rest: bool
