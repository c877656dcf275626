"""Pictures as NumPy arrays, and in files."""

import os
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._bridge import FilePath, call
from .errors import Error

SAMPLES: dict[str, type[np.generic]] = {"u8": np.uint8, "f32": np.float32, "u32": np.uint32}


def array_of(image: tuple[dict[str, Any], Any] | None) -> NDArray[Any]:
    """The array lies in the library's own memory, which it keeps alive."""
    if image is None:
        return np.empty(0, np.uint8)
    layout, pixels = image
    shape = (layout["height"], layout["width"], layout["channels"])
    return np.frombuffer(pixels, SAMPLES[layout["type"]]).reshape(shape[: 2 + (shape[2] > 1)])


def write(name: str, image: ArrayLike, path: FilePath) -> dict[str, Any]:
    pixels = np.ascontiguousarray(np.atleast_3d(image))
    types = [word for word, sample in SAMPLES.items() if pixels.dtype == sample]
    if pixels.ndim != 3 or not types:
        found = f"the image is {pixels.shape} of {pixels.dtype}"
        raise Error("BAD_ARGUMENT", f"{found}, and must be H x W x C of uint8, uint32 or float32")
    layout = dict(zip(("height", "width", "channels"), pixels.shape, strict=True), type=types[0])
    return call(None, name, path=os.fsencode(path), image=layout, pixels=pixels.data)


def save_image(image: ArrayLike, path: FilePath) -> None:
    """Writes .png, .jpg, .webp, .exr or .npy. The file appears whole or not at all."""
    write("save_image", image, path)


def encode_image(image: ArrayLike, extension: str = ".png") -> bytes:
    """What `save_image` would write to a file with that extension."""
    return bytes(write("encode_image", image, extension)["file"])


def load_image(path: FilePath) -> NDArray[Any]:
    """Reads PNG, JPEG, WebP, TGA or BMP as H x W x 4 uint8, and HDR or EXR as float32."""
    return array_of(call(None, "load_image", path=os.fsencode(path))["image"])


@dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """What a capture drew, top row first. What was not asked for is an empty array."""

    color: NDArray[np.uint8]
    """H x W x 4: sRGB with straight alpha."""
    light: NDArray[np.float32]
    """H x W x 4: linear, exposed but not tone-mapped, times alpha."""
    depth: NDArray[np.float32]
    """H x W: metres along the view axis, 0 where nothing was hit."""
    normals: NDArray[np.float32]
    """H x W x 3: unit shading normals in world space."""
    ids: NDArray[np.uint32]
    """H x W: the instances' labels."""
    motion: NDArray[np.float32]
    """H x W x 2: pixels right and down since the frame before the last change."""

    def save(self, path: FilePath) -> None:
        """Writes the colour picture."""
        save_image(self.color, path)

    def __repr__(self) -> str:
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        shown = [f"{name}={array.shape}" for name, array in arrays.items() if array.size]
        return f"Frame({', '.join(shown)})"

    def _repr_png_(self) -> bytes | None:
        return encode_image(self.color) if self.color.size else None


def frame_of(images: dict[str, Any]) -> Frame:
    return Frame(**{name: array_of(each) for name, each in images.items()})
