"""Lists of changes."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bridge import call
from ._codec import Layout
from ._operations import Operations
from .errors import Error
from .stream import Texture


class Batch(Operations):
    """Changes that a target applies whole or not at all. Arrays are copied as they are added.

    One from `Target.batch` is submitted at the end of a `with` block, unless that raises. One that
    is made directly belongs to no target and suits any, but cannot hand out handles or keys.
    """

    def __init__(self, _target: object = None) -> None:
        super().__init__()
        self._target = _target

    def __enter__(self) -> Self:
        self._owner()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is None:
            call(self._target, "submit", stream=self._finished())

    def __bytes__(self) -> bytes:
        """The batch in the wire format."""
        return bytes(self._finished())

    def _owner(self) -> object:
        if self._target is None:
            raise Error("BAD_ARGUMENT", "this batch has no target: make it with target.batch()")
        return self._target

    def _add(
        self, name: str, code: int, key: int | None, layout: Layout | None, given: Mapping[str, Any]
    ) -> None:
        if name in ("set_buffer", "update_buffer") and is_for_shaders(given.get("bytes")):
            given = {**given, "bytes": np.ascontiguousarray(given["bytes"]).ravel().view(np.uint8)}
        super()._add(name, code, key, layout, given)

    def new_keys(self, count: int) -> int:
        """The first of `count` consecutive keys that nothing else on the target has."""
        return int(call(self._owner(), "new_keys", count=count)["first"])

    def add_image(self, image: ArrayLike) -> Texture:
        """Adds a texture from H x W, H x W x 3 or H x W x 4 of sRGB uint8 or of linear floats."""
        texels = with_alpha(image)
        return self.add_texture(
            format="rgba8" if texels.dtype == np.uint8 else "rgba32f",
            width=texels.shape[1],
            height=texels.shape[0],
            bytes=texels.view(np.uint8),
        )


def is_for_shaders(value: object) -> bool:
    """Whether it is an array whose memory a shader can read as it is."""
    if not isinstance(value, np.ndarray) or value.dtype.hasobject:
        return False
    return value.dtype.names is not None or value.dtype in ("<f2", "<f4", "<i4", "<u4")


def with_alpha(image: ArrayLike) -> NDArray[Any]:
    texels = np.atleast_3d(image)
    is_float = texels.dtype.kind == "f"
    if texels.shape[2:] not in ((1,), (3,), (4,)) or not (is_float or texels.dtype == np.uint8):
        found = f"the image is {texels.shape} of {texels.dtype}"
        raise Error("BAD_ARGUMENT", f"{found}, and must have 1, 3 or 4 channels of uint8 or floats")
    sample = np.float32 if is_float else np.uint8
    if texels.shape[2] == 4:
        return np.ascontiguousarray(texels, sample)
    filled = np.full((*texels.shape[:2], 4), 1 if is_float else 255, sample)
    filled[..., :3] = texels
    return filled
