"""Targets: the places where a scene is kept and shown."""

import math
import os
import socket
from collections.abc import Iterable, Iterator
from typing import Any, Self, Unpack, cast

from . import _bridge, _exiting, _native, sharing
from ._bridge import FilePath
from .batch import Batch
from .errors import Error
from .images import Frame, frame_of
from .options import CaptureOptions, LoadOptions, Options
from .reports import Capabilities, Device, Event, Hit, Model, PassTime, Stats, Triple, model_of
from .sharing import LayoutOptions, Shared, SharedImage
from .stream import Camera, Effects, Environment, Vector

# DIO_ANY_PORT. In C a port of 0 means no server.
ANY_PORT = 0x7FFFFFFF


class Target:
    """A scene and its renderer. Any thread may use it, and no call holds the GIL while it works."""

    def __init__(self, **options: Unpack[Options]) -> None:
        if "serve" in options and options["serve"] is not None:
            port = options["serve"]
            options["serve"] = (
                0 if port is False else ANY_PORT if port is True else port or ANY_PORT
            )
        self._native = _exiting.targets[self] = _bridge.open_target(options)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, name: str, /, **request: object) -> dict[str, Any]:
        return _bridge.call(self._native, name, **request)

    def close(self) -> None:
        """Frees the renderer, as garbage collection would. Frames stay valid."""
        _native.close(self._native)

    def batch(self) -> Batch:
        """An empty batch, which a `with` block submits at its end."""
        return Batch(self._native)

    def submit(self, batch: Batch | bytes) -> None:
        """Applies the batch whole or not at all. It does not wait for a frame."""
        self._call("submit", stream=batch._finished() if isinstance(batch, Batch) else batch)

    def load(
        self, path: FilePath, contents: bytes | None = None, **options: Unpack[LoadOptions]
    ) -> Model:
        """Adds a model, framed and lit unless the program has set a camera or a light.

        With `contents` the file is not read, and `path` only names it.
        """
        if isinstance(name := cast(object, path), bytes) and b"\0" in name:
            raise Error("BAD_ARGUMENT", 'path holds a file: call load("NAME.glb", contents=...)')
        reply = self._call("load", path=os.fsencode(path), contents=contents, options=options)
        return model_of(reply["model"])

    def load_recording(self, path: FilePath, *, allowed_folder: FilePath | None = None) -> None:
        """Brings the target to the last state of a .dio or .jsonl file, size included.

        The models that JSON lines load may lie in and below their folder, or `allowed_folder`.
        """
        self._call("load_recording", path=os.fsencode(path), allowed_folder=allowed_folder)

    def capture(self, **options: Unpack[CaptureOptions]) -> Frame:
        """Draws the scene with every batch that was submitted before the call."""
        return frame_of(self._call("capture", options=options)["frames"][0])

    def capture_views(
        self, cameras: Iterable[Camera], **options: Unpack[CaptureOptions]
    ) -> list[Frame]:
        """Draws one state of the scene from each camera."""
        reply = self._call("capture", options=options, cameras=list(cameras))
        return [frame_of(each) for each in reply["frames"]]

    def pick(self, x: float, y: float) -> Hit | None:
        """What the pixel at x, y from the top left shows. They may be those of an event."""
        hit = Hit(**self._call("pick", x=math.floor(x), y=math.floor(y))["hit"])
        return hit if hit.instance else None

    def cast_ray(self, origin: Vector, direction: Vector, max_distance: float = 0) -> Hit | None:
        """The nearest triangle or SDF object along a ray. A distance of 0 is no limit."""
        return self.cast_rays([origin], [direction], max_distance)[0]

    def cast_rays(
        self, origins: Iterable[Vector], directions: Iterable[Vector], max_distance: float = 0
    ) -> list[Hit | None]:
        """As `cast_ray` for each pair, such as the rows of two N x 3 arrays, in one call."""
        rays = [
            {"origin": origin, "direction": direction, "max_distance": max_distance}
            for origin, direction in zip(origins, directions, strict=True)
        ]
        hits = self._call("cast_rays", rays=rays)["hits"]
        return [Hit(**hit) if hit["instance"] else None for hit in hits]

    def resize(self, width: int, height: int) -> None:
        self._call("resize", width=width, height=height)

    def bounds(self) -> tuple[Triple, Triple] | None:
        """The low and high corners of the box around everything that is shown."""
        reply = self._call("bounds")
        return (reply["low"], reply["high"]) if reply["found"] else None

    def camera(self) -> Camera | None:
        """The scene's camera in world space, with animation applied."""
        reply = self._call("camera")
        return cast(Camera, reply["camera"]) if reply["found"] else None

    def framing(self, direction: Vector | None = None, **fields: Unpack[Camera]) -> Camera:
        """A camera that the scene fills the picture of. `direction` points from the scene to it."""
        return cast(Camera, self._call("framing", camera=fields, direction=direction)["camera"])

    def environment(self) -> Environment:
        return cast(Environment, self._call("environment")["environment"])

    def effects(self) -> Effects:
        return cast(Effects, self._call("effects")["effects"])

    def capabilities(self) -> Capabilities:
        reply = self._call("capabilities")["capabilities"]
        return Capabilities(**reply | {"device": Device(**reply["device"])})

    def stats(self) -> Stats:
        reply = self._call("stats")["stats"]
        return Stats(**reply | {"passes": [PassTime(**each) for each in reply["passes"]]})

    def events(self) -> Iterator[Event]:
        """The events that are waiting, oldest first."""
        return iter(lambda: self.wait_event(0), None)

    def wait_event(self, seconds: float = math.inf) -> Event | None:
        """The oldest event, or None if there is none within that time."""
        for part in _bridge.parts_of_wait(seconds):
            reply = self._call("next_event", seconds=part)
            if reply["kind"] != "none":
                return Event(**reply.pop("event"), **reply)
        return None

    def set_title(self, title: str) -> None:
        """The window's title, or the terminal's status line."""
        self._call("set_title", title=title)

    def set_full_screen(self, on: bool) -> None:
        self._call("set_full_screen", on=on)

    def set_relative_mouse(self, on: bool) -> None:
        """Hides the pointer and holds it in the window; it then sends "relative_mouse" events."""
        self._call("set_relative_mouse", on=on)

    @property
    def url(self) -> str | None:
        """The address to open in a browser, if the target was opened with `serve`."""
        return cast(str, self._call("url")["url"]) or None

    def save_page(self, path: FilePath, *, title: str = "diorama", paused: bool = False) -> None:
        """Writes one HTML file that plays the scene with no server."""
        self._call("save_page", path=os.fsencode(path), title=title, paused=paused)

    def lease_shared(
        self,
        peer: socket.socket,
        width: int,
        height: int,
        *,
        image: SharedImage | None = None,
        **layout: Unpack[LayoutOptions],
    ) -> Shared:
        """Makes memory for a picture, and offers it to the process at the socket's other end."""
        return sharing.lease(
            self._native, peer, {"width": width, "height": height, **layout}, image
        )

    def receive_shared(self, peer: socket.socket, seconds: float = math.inf) -> Shared | None:
        """Imports what that process offers. None if it offers nothing within that time."""
        return sharing.receive(self._native, peer, seconds)

    def restart(self) -> None:
        """Starts a new host process, and gives it the scene."""
        self._call("restart")

    def host_process(self) -> int | None:
        """The process id of the host, while there is one."""
        return self._call("host_process")["process"] or None


def open(**options: Unpack[Options]) -> Target:
    """Opens a target with an empty scene."""
    return Target(**options)


def devices() -> list[Device]:
    """The devices that can draw, best first. With none, the error says what to install."""
    return [Device(**each) for each in _bridge.call(None, "devices")["devices"]]
