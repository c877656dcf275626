"""Reads the subset of glTF that scenes.py writes, for peers without a complete loader."""

import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

DTYPES = {5121: np.uint8, 5123: np.uint16, 5125: np.uint32, 5126: np.float32}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


class Glb:
    def __init__(self, path: str) -> None:
        data = Path(path).read_bytes()
        (size,) = struct.unpack_from("<I", data, 12)
        self.doc: dict[str, Any] = json.loads(data[20 : 20 + size])
        self.blob = memoryview(data)[28 + size :]
        nodes = self.nodes = self.doc["nodes"]
        self.camera = next(i for i, node in enumerate(nodes) if "camera" in node)
        self.lens = self.doc["cameras"][0]["perspective"]
        lights = self.doc["extensions"]["KHR_lights_punctual"]["lights"]
        self.lights = {
            i: lights[node["extensions"]["KHR_lights_punctual"]["light"]]
            for i, node in enumerate(nodes)
            if "extensions" in node
        }
        self.local = {
            "translation": np.array([node.get("translation", [0, 0, 0]) for node in nodes], float),
            "rotation": np.array([node.get("rotation", [0, 0, 0, 1]) for node in nodes], float),
        }
        samplers, channels = (self.doc["animations"][0][key] for key in ("samplers", "channels"))
        self.times = self.array(samplers[0]["input"]).ravel()
        self.tracks = {}
        for name in self.local:
            chosen = [c for c in channels if c["target"]["path"] == name]
            keys = np.stack([self.array(samplers[c["sampler"]]["output"]) for c in chosen], 1)
            self.tracks[name] = ([c["target"]["node"] for c in chosen], keys)
        self.moving = np.unique([c["target"]["node"] for c in channels])
        self.levels = []  # (parents, children) by depth; every child in these scenes moves
        level = self.doc["scenes"][0]["nodes"]
        while pairs := [(i, child) for i in level for child in nodes[i].get("children", [])]:
            self.levels.append(np.array(pairs).T)
            level = [child for _, child in pairs]
        self.world = self.matrices(np.arange(len(nodes)))

    def view(self, index: int) -> memoryview:
        view = self.doc["bufferViews"][index]
        return self.blob[view["byteOffset"] :][: view["byteLength"]]

    def array(self, index: int) -> np.ndarray:
        accessor = self.doc["accessors"][index]
        values = np.frombuffer(self.view(accessor["bufferView"]), DTYPES[accessor["componentType"]])
        return values.reshape(-1, WIDTHS[accessor["type"]])

    def image(self, texture: dict[str, int]) -> np.ndarray:
        image = self.doc["images"][self.doc["textures"][texture["index"]]["source"]]
        return np.asarray(Image.open(io.BytesIO(self.view(image["bufferView"]))).convert("RGBA"))

    def matrices(self, nodes: np.ndarray) -> np.ndarray:
        q = self.local["rotation"][nodes]
        x, y, z, w = (q / np.linalg.norm(q, axis=1, keepdims=True)).T
        cross = np.array([[0 * w, -z, y], [z, 0 * w, -x], [-y, x, 0 * w]]).transpose(2, 0, 1)
        result = np.tile(np.eye(4), (len(nodes), 1, 1))
        result[:, :3, :3] += 2 * (w[:, None, None] * cross + cross @ cross)
        result[:, :3, 3] = self.local["translation"][nodes]
        return result

    def pose(self, t: float) -> np.ndarray:
        """World matrices of all nodes at time t."""
        position = float(np.interp(t, self.times, np.arange(len(self.times))))
        key = min(int(position), len(self.times) - 2)
        for name, (nodes, keys) in self.tracks.items():
            self.local[name][nodes] = keys[key] + (position - key) * (keys[key + 1] - keys[key])
        self.world[self.moving] = self.matrices(self.moving)
        for parents, children in self.levels:
            self.world[children] = self.world[parents] @ self.world[children]
        return self.world
