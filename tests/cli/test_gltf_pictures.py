"""Rules of the glTF specification that only a picture can show."""

import json
import math
import struct
from pathlib import Path

import numpy as np
import pytest
from fake_terminal import decode_png
from PIL import Image

LOOK = "--size 8x8 --samples 1 --effects none --env none --tone-map clamp --background #000000"
RED, GREEN, BLUE, WHITE = [255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255]


@pytest.fixture
def draw(diorama):
    """A one-sided square that fills the picture, with 0, 0 of its texture at the top left."""

    def run(material, texels=((RED, GREEN), (BLUE, WHITE)), node=None, sampler=None):
        Image.fromarray(np.array(texels, np.uint8)).save("a.png")
        corners = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]
        Path("a.bin").write_bytes(struct.pack("<20f", *corners, 0, 1, 1, 1, 0, 0, 1, 0))
        floats = {"bufferView": 0, "componentType": 5126, "count": 4}
        shape = {"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "mode": 5, "material": 0}
        lens = {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 9}
        document = {
            "asset": {"version": "2.0"},
            "nodes": [{"mesh": 0} | (node or {}), {"camera": 0, "translation": [0, 0, 2]}],
            "cameras": [{"type": "orthographic", "orthographic": lens}],
            "meshes": [{"primitives": [shape]}],
            "materials": [material],
            "textures": [{"source": 0, "sampler": 0}],
            "samplers": [{"magFilter": 9728, "minFilter": 9728} | (sampler or {})],
            "images": [{"uri": "a.png"}],
            "accessors": [floats | {"type": "VEC3"}, floats | {"type": "VEC2", "byteOffset": 48}],
            "bufferViews": [{"buffer": 0, "byteLength": 80}],
            "buffers": [{"uri": "a.bin", "byteLength": 80}],
        }
        Path("a.gltf").write_text(json.dumps(document))
        return decode_png(diorama(f"render a.gltf {LOOK} -o -").stdout)[2::4, 2::4, :3].tolist()

    return run


def unlit(factor=(1, 1, 1, 1), **transform):
    texture = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
    surface = {"baseColorTexture": texture, "baseColorFactor": factor}
    return {"pbrMetallicRoughness": surface, "extensions": {"KHR_materials_unlit": {}}}


def test_a_negative_determinant_reverses_the_winding(draw):
    assert draw(unlit()) == [[RED, GREEN], [BLUE, WHITE]]
    assert draw(unlit(), node={"scale": [-1, 1, 1]}) == [[GREEN, RED], [WHITE, BLUE]]
    assert not np.any(draw(unlit(), node={"scale": [1, 1, -1]}))
    assert not np.any(draw(unlit(), node={"rotation": [0, 1, 0, 0]}))


def test_coordinates_are_scaled_then_turned_then_moved(draw):
    # A quarter turn takes u, v to v, -u.
    turned = unlit(rotation=math.pi / 2, offset=[0, 1])
    assert draw(turned) == [[BLUE, RED], [WHITE, GREEN]]
    turned = unlit(rotation=math.pi / 2, offset=[0, 1], scale=[0.5, 1])
    assert draw(turned) == [[BLUE, BLUE], [WHITE, WHITE]]


@pytest.mark.parametrize(
    ("wrap", "row"), [(10497, [RED, GREEN]), (33648, [GREEN, RED]), (33071, [RED, RED])]
)
def test_each_wrap_mode_is_followed(draw, wrap, row):
    assert draw(unlit(offset=[-1, 0]), sampler={"wrapS": wrap})[0] == row


def test_a_colour_texture_is_srgb_and_its_factor_is_linear(draw):
    light = np.multiply([0.2, 1.0, 0.7], [0.051, 0.202, 0.799])
    drawn = draw(unlit([0.2, 1.0, 0.7, 1.0]), texels=[[[64, 124, 231]]])[0][0]
    assert drawn == pytest.approx(255 * (1.055 * light ** (1 / 2.4) - 0.055), abs=1)
