"""The keyword arguments of the calls. The library's headers say more about each."""

from typing import Literal, TypedDict

from ._bridge import FilePath


class Options(TypedDict, total=False):
    """For `open`."""

    width: int
    """In pixels; 1280 by default."""
    height: int
    """In pixels; 720 by default."""
    device: str | int
    """Part of a device's name, or its index. By default, the best."""
    raster: Literal["auto", "hardware", "host"]
    rays: Literal["auto", "query", "pipeline", "embree", "none"]
    threads: int
    """By default, as many as the process may use."""
    start: Literal["now", "background", "on_demand"]
    """When the device is opened."""
    host: bool
    """Draws in a process of its own, whose crash loses nothing."""
    record: FilePath
    """A .dio file to record everything that is submitted in."""
    serve: int
    """A port on which to show the scene in browsers, or 0 for any. `Target.url` is the address."""
    bind: str
    """The address to listen on. By default 127.0.0.1: this machine only."""
    free_camera: bool
    """Viewers may orbit even though the program has set a camera."""
    window: bool
    terminal: bool
    terminal_protocol: Literal["auto", "kitty", "sixel", "iterm", "blocks"]
    title: str
    full_screen: bool
    vsync: Literal["on", "mailbox", "off"]
    color_space: Literal["srgb", "display_p3", "hdr"]
    resolution: Literal["auto", "full", "adaptive"]
    max_fps: float


class LoadOptions(TypedDict, total=False):
    """For `Target.load`."""

    allowed_folder: FilePath
    """A model may read files in and below its own folder, and in and below this one."""
    up_axis: Literal["auto", "y", "z"]
    variant: str | int
    """The name or index of a material variant."""
    animation: str | int
    """The name or index of the clip to play, "all" (the default) or "none"."""
    map: str
    """The map to take from an archive; by default its first."""
    flame: str | int
    """The name or index of the flame to take from a file; by default its first."""
    palette: FilePath
    """For files that need one and have none nearby."""
    skill: int
    """From 1 to 5, and 3 by default: which things a Doom map has."""
    multiplayer: bool
    """A Doom map also has the things that are only there for several players."""


class CaptureOptions(TypedDict, total=False):
    """For `Target.capture`. The first five ask for those arrays of a `Frame`."""

    light: bool
    depth: bool
    normals: bool
    ids: bool
    motion: bool
    no_color: bool
    """Skips shading, for when only measurements are wanted."""
    real_time: bool
    """Draws as a live view would: one sample, and distant meshes at less detail."""
    samples: int
    """Frames accumulated into the picture. By default, enough for smooth edges."""
    no_denoise: bool
    """Leaves the noise in a path-traced still."""
    generated: bool
    """With `real_time` and frame generation: the frame halfway since the last such capture."""
