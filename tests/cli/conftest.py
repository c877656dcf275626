"""Runs the program in an empty folder, on small models that the tests write."""

import base64
import json
import os
import struct
import subprocess
from pathlib import Path

import pytest
from fake_terminal import Terminal, decode_png


@pytest.fixture
def diorama(tmp_path, monkeypatch):
    """Runs it with the words of `line` and then `more`, and checks its exit status."""
    program = Path(os.environ["DIORAMA"]).resolve()
    monkeypatch.chdir(tmp_path)

    def run(line, *more, status=0, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        result = subprocess.run([program, *line.split(), *more], timeout=120, **options)
        assert result.returncode == status, (result.stderr or b"").decode(errors="replace")
        return result

    return run


@pytest.fixture
def in_terminal(diorama):
    """Starts it in a Terminal, with the words of `line` and then `more`."""
    started = []

    def start(line, *more, **options):
        started.append(Terminal([os.environ["DIORAMA"], *line.split(), *more], **options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.close()


@pytest.fixture
def rendered(diorama):
    """The picture that `render` draws with the words of `line`, at a Terminal's size."""
    return lambda line: decode_png(diorama(f"render --size 160x120 {line} -o -").stdout)


@pytest.fixture
def square(tmp_path):
    """Writes a red square of 2 m that faces +Z. Its clip moves it along +X at 1 m a second."""

    def write(name="square.gltf", *, node_name="square", lit=False, cameras=()):
        numbers = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, 0, 4, 0, 0, 0, 4, 0, 0]
        data = struct.pack("<20f", *numbers)
        uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
        accessors = [(0, 4, "VEC3"), (48, 2, "SCALAR"), (56, 2, "VEC3")]
        material = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1], "metallicFactor": 0}}
        if not lit:
            material["extensions"] = {"KHR_materials_unlit": {}}
        lens = {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
        document = {
            "asset": {"version": "2.0"},
            "extensionsUsed": ["KHR_materials_unlit"],
            "scenes": [{"nodes": list(range(1 + len(cameras)))}],
            "nodes": [{"mesh": 0, "name": node_name}]
            + [{"camera": i, "translation": [0, 0, z]} for i, (_, z) in enumerate(cameras)],
            "cameras": [lens | {"name": camera} for camera, _ in cameras],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
            "materials": [material],
            "animations": [
                {
                    "name": node_name,
                    "samplers": [{"input": 1, "output": 2}],
                    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
                }
            ],
            "accessors": [
                {"bufferView": 0, "byteOffset": at, "componentType": 5126, "count": n, "type": kind}
                for at, n, kind in accessors
            ],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data), "uri": uri}],
        }
        (tmp_path / name).write_text(json.dumps(document))
        return name

    return write
