"""Pictures in device memory that two processes both reach."""

import contextlib
import math
import select
import socket
from dataclasses import dataclass
from typing import Any, Literal, Self, TypedDict, Unpack

from . import _bridge
from .errors import Error
from .options import CaptureOptions

SharedFormat = Literal["rgba", "bgra", "grey", "nv12"]
Yuv = Literal["bt709", "bt601", "bt709_full", "bt601_full"]


class LayoutOptions(TypedDict, total=False):
    """Where a picture lies in its memory. Strides and offsets are in bytes."""

    format: SharedFormat
    yuv: Yuv
    stride: int
    offset: int
    chroma_offset: int


class SharedImage(TypedDict, total=False):
    """A VkImage in place of a VkBuffer, in Vulkan's own values."""

    format: int
    tiling: int
    usage: int
    flags: int
    layout: int
    dedicated: int


@dataclass(frozen=True)
class SharedLayout:
    format: SharedFormat
    yuv: Yuv
    width: int
    height: int
    stride: int
    offset: int
    chroma_offset: int


class Shared:
    """A shared texture, and the socket on which turns with it are passed."""

    def __init__(self, target: object, peer: socket.socket, reply: dict[str, Any]) -> None:
        self._target = target
        self._peer = peer
        self._number = reply["number"]
        self.layout = SharedLayout(**reply["layout"])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Lets go of the memory, as closing the target does. The socket stays open."""
        with contextlib.suppress(Error):
            _bridge.call(self._target, "close_shared", number=self._number)

    def take(self, texture: int) -> None:
        """Converts the picture into a canvas texture of the same size."""
        _bridge.call(self._target, "take_shared", number=self._number, texture=texture)

    def publish(self, **options: Unpack[CaptureOptions]) -> None:
        """Draws the scene at the picture's size, and converts that into it."""
        _bridge.call(self._target, "publish_shared", number=self._number, options=options)

    def signal(self, fence: int | None = None) -> None:
        """Gives the other process its turn, once the sync file `fence`, if any, is signalled."""
        _bridge.call(
            self._target,
            "signal_shared",
            socket=self._peer.fileno(),
            fence=fence,
            has_fence=fence is not None,
        )

    def wait(self, seconds: float = math.inf) -> bool:
        """Waits for this side's turn. False if the time ran out, which loses nothing."""
        return any(
            _bridge.call(self._target, "wait_shared", socket=self._peer.fileno(), seconds=part)[
                "ready"
            ]
            for part in _bridge.parts_of_wait(seconds)
        )


def lease(
    target: object, peer: socket.socket, layout: dict[str, object], image: SharedImage | None
) -> Shared:
    reply = _bridge.call(
        target, "lease_shared", layout=layout, image=image, is_image=image is not None
    )
    with contextlib.ExitStack() as on_failure:
        shared = on_failure.enter_context(Shared(target, peer, reply))
        _bridge.call(target, "send_shared", number=reply["number"], socket=peer.fileno())
        on_failure.pop_all()
    return shared


def receive(target: object, peer: socket.socket, seconds: float) -> Shared | None:
    for part in _bridge.parts_of_wait(seconds):
        watched = select.poll()
        watched.register(peer, select.POLLIN)
        watched.poll(1000 * part)
        reply = _bridge.call(target, "receive_shared", socket=peer.fileno())
        if reply["number"]:
            return Shared(target, peer, reply)
    return None
