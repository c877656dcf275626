"""What the scenes are made with: a glTF writer, shapes and textures."""

import io
import json
import struct
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Array = np.ndarray
Geometry = dict[str, Array]  # glTF attribute names, plus "indices"
Rng = np.random.Generator

TAU = 2 * np.pi
TIMES = np.linspace(0, 4, 41)  # key times, shared by every animation channel
COMPONENTS = {"uint8": 5121, "uint16": 5123, "uint32": 5125, "float32": 5126}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def vec(*parts: Any) -> Array:
    return np.stack(np.broadcast_arrays(*parts), axis=-1).astype(float)


def unit(v: Array) -> Array:
    return np.asarray(v / np.linalg.norm(v, axis=-1, keepdims=True))


def turn(axis: Any, angle: Any) -> Array:
    """Quaternion (x, y, z, w) of a rotation about a unit axis."""
    half = np.asarray(angle)[..., None] / 2
    return np.concatenate([np.sin(half) * axis, np.cos(half)], axis=-1)


def facing(direction: Array) -> Array:
    """Quaternion that points -Z along `direction`, without roll."""
    x, y, z = np.moveaxis(unit(direction), -1, 0)
    a, b = np.arctan2(-x, -z) / 2, np.arcsin(y) / 2
    sa, ca, sb, cb = np.sin(a), np.cos(a), np.sin(b), np.cos(b)
    return vec(ca * sb, sa * cb, -sa * sb, ca * cb)


class Glb:
    """A minimal glTF writer. Each method returns the index of what it added."""

    def __init__(self, image_format: str) -> None:
        self.image_format = image_format
        self.blob = bytearray()
        self.lights: list[dict[str, Any]] = []
        self.animation: dict[str, list[Any]] = {"channels": [], "samplers": []}
        self.doc: dict[str, Any] = {
            "asset": {"version": "2.0", "generator": "diorama bench"},
            "extensionsUsed": ["KHR_lights_punctual"],
            "extensions": {"KHR_lights_punctual": {"lights": self.lights}},
            "animations": [self.animation],
        }
        self.times = self.accessor(TIMES[:, None], bounds=True)

    def add(self, kind: str, **item: Any) -> int:
        self.doc.setdefault(kind, []).append(item)
        return len(self.doc[kind]) - 1

    def view(self, data: bytes) -> int:
        offset = len(self.blob)
        self.blob += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data))

    def accessor(self, data: Array, bounds: bool = False) -> int:
        data = data.astype(np.float32) if data.dtype.kind == "f" else data
        return self.add(
            "accessors",
            bufferView=self.view(data.tobytes()),
            componentType=COMPONENTS[data.dtype.name],
            count=len(data),
            type=TYPES[data.shape[1]],
            **({"min": data.min(0), "max": data.max(0)} if bounds else {}),
        )

    def texture(self, rgb: Array) -> dict[str, int]:
        file = io.BytesIO()
        Image.fromarray((rgb.clip(0, 1) * 255 + 0.5).astype(np.uint8)).save(file, self.image_format)
        self.doc["samplers"] = [{"magFilter": 9729, "minFilter": 9987}]  # trilinear, repeat
        view = self.view(file.getvalue())
        image = self.add("images", bufferView=view, mimeType=f"image/{self.image_format}")
        return {"index": self.add("textures", source=image, sampler=0)}

    def material(self, color: Any, roughness: float = 0.8, metallic: float = 0.0) -> int:
        """`color` is a linear RGB triple or an sRGB image."""
        pbr: dict[str, Any] = {"roughnessFactor": roughness, "metallicFactor": metallic}
        if np.ndim(color) == 3:
            pbr["baseColorTexture"] = self.texture(color)
        else:
            pbr["baseColorFactor"] = [*color, 1]
        return self.add("materials", pbrMetallicRoughness=pbr)

    def meshes(self, geometry: Geometry, materials: Sequence[int]) -> list[int]:
        """One mesh per material, all sharing the same accessors."""
        attributes = {
            k: self.accessor(v, k == "POSITION") for k, v in geometry.items() if k != "indices"
        }
        width = np.uint16 if len(geometry["POSITION"]) < 65535 else np.uint32
        indices = self.accessor(geometry["indices"].astype(width).reshape(-1, 1))
        shared = {"attributes": attributes, "indices": indices}
        return [self.add("meshes", primitives=[{**shared, "material": m}]) for m in materials]

    def mesh(self, geometry: Geometry, material: int) -> int:
        return self.meshes(geometry, [material])[0]

    def node(self, **fields: Any) -> int:
        """A translation or rotation with one row per key time becomes an animation channel."""
        index = len(self.doc.get("nodes", []))
        for path in ("translation", "rotation"):
            if np.ndim(fields.get(path, 0)) == 2:
                sampler = len(self.animation["samplers"])
                self.animation["samplers"].append(
                    {"input": self.times, "output": self.accessor(fields[path])}
                )
                self.animation["channels"].append(
                    {"sampler": sampler, "target": {"node": index, "path": path}}
                )
                fields[path] = fields[path][0]
        return self.add("nodes", name=f"n{index}", **fields)

    def light(self, light: dict[str, Any], **fields: Any) -> int:
        self.lights.append(light)
        return self.node(
            extensions={"KHR_lights_punctual": {"light": len(self.lights) - 1}}, **fields
        )

    def sun(self, direction: Array) -> int:
        return self.light({"type": "directional", "intensity": 3.0}, rotation=facing(direction))

    def camera(self, eye: Array, target: Array, far: float) -> int:
        lens = {"yfov": 0.8, "znear": far / 2000, "zfar": far}
        camera = self.add("cameras", type="perspective", perspective=lens)
        return self.node(camera=camera, translation=eye, rotation=facing(target - eye))

    def save(self, path: Path) -> None:
        nodes = self.doc["nodes"]
        children = {child for node in nodes for child in node.get("children", [])}
        self.doc["scene"] = self.add(
            "scenes", nodes=[i for i in range(len(nodes)) if i not in children]
        )
        self.add("buffers", byteLength=len(self.blob))
        text = json.dumps(self.doc, separators=(",", ":"), default=lambda a: a.tolist()).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.blob), b"BIN\0") + self.blob
        path.write_bytes(struct.pack("<4sII", b"glTF", 2, len(body) + 12) + body)


def surface(
    f: Callable[[Array, Array], Array],
    nu: int,
    nv: int,
    repeat: tuple[float, float] = (1, 1),
    tangents: bool = False,
) -> Geometry:
    """Tessellate f over the unit square. The front side is the one df/du x df/dv points to."""
    u, v = (a.ravel() for a in np.meshgrid(np.linspace(0, 1, nu + 1), np.linspace(0, 1, nv + 1)))
    e = 1e-4
    inner = v.clip(e, 1 - e)  # keeps derivatives defined at poles
    du, dv = f(u + e, inner) - f(u - e, inner), f(u, inner + e) - f(u, inner - e)
    corner = (np.arange(nv)[:, None] * (nu + 1) + np.arange(nu)).ravel()
    geometry = {
        "POSITION": f(u, v),
        "NORMAL": unit(np.cross(du, dv)),
        "TEXCOORD_0": vec(u, v) * repeat,
        "indices": corner[:, None] + [0, 1, nu + 2, 0, nu + 2, nu + 1],
    }
    if tangents:
        geometry["TANGENT"] = vec(*unit(du).T, -1)
    return geometry


def merge(parts: Sequence[Geometry]) -> Geometry:
    starts = np.cumsum([0] + [len(part["POSITION"]) for part in parts[:-1]])
    moved = [
        {**part, "indices": part["indices"] + start}
        for part, start in zip(parts, starts, strict=True)
    ]
    return {key: np.concatenate([part[key] for part in moved]) for key in parts[0]}


def quad(centre: Any, a: Any, b: Any, tile: float, n: int = 1) -> Geometry:
    """A rectangle with edges a and b, whose texture repeats every `tile` metres."""
    repeat = (float(np.linalg.norm(a)) / tile, float(np.linalg.norm(b)) / tile)
    return surface(lambda u, v: centre + np.outer(u - 0.5, a) + np.outer(v - 0.5, b), n, n, repeat)


def ground(side: float, tile: float) -> Geometry:
    return quad(np.zeros(3), [side, 0, 0], [0, 0, -side], tile, 16)


def box(centre: Any, size: Any, tile: float = 3) -> Geometry:
    x, y, z = np.diag(size)
    faces = [(z, x, y), (-z, -x, y), (x, -z, y), (-x, z, y), (y, x, -z), (-y, x, z)]
    return merge([quad(centre + out / 2, a, b, tile) for out, a, b in faces])


def lathe(
    radius: Callable[[Array], Any], height: Callable[[Array], Any], nu: int, nv: int
) -> Geometry:
    return surface(
        lambda u, v: vec(radius(v) * np.sin(TAU * u), height(v), radius(v) * np.cos(TAU * u)),
        nu,
        nv,
    )


def ball(r: float, y: float, nu: int, nv: int) -> Geometry:
    return lathe(lambda v: r * np.sin(np.pi * v), lambda v: y - r * np.cos(np.pi * v), nu, nv)


def noise(rng: Rng, size: int, feature: float) -> Array:
    """Tileable noise in 0..1, with about `feature` blobs along each side."""
    k = np.hypot(*np.meshgrid(np.fft.rfftfreq(size, 1 / size), np.fft.fftfreq(size, 1 / size)))
    field = np.fft.irfft2(np.fft.rfft2(rng.normal(size=(size, size))) / (1 + (k / feature) ** 2))
    return np.asarray(0.5 + (field - field.mean()) / field.std() / 5).clip(0, 1)


def tiles(rng: Rng, size: int, count: int, color: Any, joint: float = 0.08) -> Array:
    """A count x count pattern of mottled tiles with dark joints."""
    inside = (np.arange(size) * count / size) % 1 > joint
    shade = np.where(np.outer(inside, inside), 0.7 + 0.5 * noise(rng, size, 8), 0.35)
    return np.asarray(shade[..., None] * color)
