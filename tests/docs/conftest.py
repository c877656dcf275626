import json
import struct

import pytest
from manual import ROOT
from PIL import Image


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """The current folder has the files that the manual takes a reader to have."""
    model = json.loads((ROOT / "tests/support/square.gltf").read_text())
    model["nodes"][0]["name"] = "hand"
    model["animations"][0]["name"] = "walk"
    text = json.dumps(model).encode()
    text += b" " * (-len(text) % 4)
    glb = struct.pack("<4sIII4s", b"glTF", 2, 20 + len(text), len(text), b"JSON") + text
    for name in "robot.glb", "model.glb", "models/a.glb", "models/b.glb":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(glb)
    (tmp_path / "thumbnails").mkdir()
    Image.new("RGB", (4, 4), "gray").save(tmp_path / "tiles.png")
    monkeypatch.chdir(tmp_path)
    return tmp_path
