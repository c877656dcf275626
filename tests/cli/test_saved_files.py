"""Text files as editors and other systems save them give the same picture as clean ones."""

import json
from pathlib import Path

import numpy as np
import pytest
from fake_terminal import decode_png

SMALL = "--size 24x16 --plain --samples 1"
CORNERS = ["0 0 0", "1.5 0 0", "0 1.25 0"]
SPLAT = "x y z opacity f_dc_0 f_dc_1 f_dc_2 scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3"


def ply(count, properties, *rest):
    declared = [f"property float {name}" for name in properties.split()]
    return ["ply", "format ascii 1.0", f"element vertex {count}", *declared, *rest]


FACES = ["element face 1", "property list uchar int vertex_indices"]
FILES = {
    "mesh.obj": [
        *(f"v {corner}" for corner in CORNERS),
        *("mtllib mesh.mtl", "usemtl red", "f 1 2 3"),
    ],
    "mesh.stl": [
        *("solid a", "facet normal 0 0 1", "outer loop"),
        *(f"vertex {corner}" for corner in CORNERS),
        *("endloop", "endfacet", "endsolid a"),
    ],
    "mesh.ply": ply(3, "x y z", *FACES, "end_header", *CORNERS, "3 0 1 2"),
    "splats.ply": ply(1, SPLAT, "end_header", "0 0 0 2.5 1.5 0 0 -1 -1 -1 1 0 0 0"),
    "hill.field": ["ground size 4 4", "height radius 1.5 amplitude 0.5"],
    "gasket.flame": [
        '<flame size="24 16" scale="12.5" quality="5">',
        '<xform weight="0.5" linear="1" coefs="0.5 0 0 0.5 0.5 0"/>',
        '<xform weight="0.5" linear="1" color="1" coefs="0.5 0 0 0.5 0 0.5"/>',
        *('<palette count="2" format="RGB">', "FF0000", "0080ff", "</palette>", "</flame>"),
    ],
    "ramp.glsl": [
        "#define TINT 0.25",
        "void mainImage(out vec4 color, in vec2 place) { // Bluer to the right.",
        "color = vec4(TINT, 0.5, place.x / 24.0, 1);",
        "}",
    ],
    "plan.json": ["{", '"passes": [', '{"shader": "ramp.glsl"}', "]", "}"],
    "scene.jsonl": [
        '{"op": "load", "path": "square.gltf"}',
        '{"op": "look_at", "eye": [1.5, 0, 4], "target": [0, 0, 0]}',
    ],
    "square.gltf": None,
}
WAYS = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank": lambda text: "\n" + text.replace("\n", "\n\n"),
    "spaces": lambda text: text.replace("\n", " \n\t"),
    "unended": lambda text: text.rstrip(),
    "ALL": lambda text: "\ufeff\r\n" + text.replace("\n", " \r\n\r\n  "),
}
MATERIALS = "newmtl red\nKd 0.8 0.25 0.125\n"


def write_clean(square):
    for name, lines in FILES.items():
        if lines:
            Path(name).write_text("\n".join(lines) + "\n")
    Path("mesh.mtl").write_text(MATERIALS)
    document = json.loads(Path(square()).read_text())
    Path("square.gltf").write_text(json.dumps(document, indent=1) + "\n")


def skip_if_not_built(diorama, name):
    if name.endswith((".glsl", ".json")):
        return
    try:
        diorama(f"info {name}")
    except AssertionError as failure:
        if "built without" not in str(failure) and "build lacks" not in str(failure):
            raise
        pytest.skip(str(failure))


@pytest.mark.parametrize("name", FILES)
def test_how_a_file_was_saved_changes_nothing(diorama, square, name):
    write_clean(square)
    skip_if_not_built(diorama, name)
    clean = Path(name)
    saved = []
    for way, change in WAYS.items():
        if way == "cr" and clean.suffix == ".jsonl":
            continue  # JSON Lines allows only a line feed.
        saved.append(Path(way + (clean.suffix.upper() if way.isupper() else clean.suffix)))
        text = clean.read_text().replace("mesh.mtl", f"{way}.mtl")
        saved[-1].write_bytes(change(text).encode())
        Path(f"{way}.mtl").write_bytes(change(MATERIALS).encode())
    assert diorama(f"render {name} {SMALL} -o {{name}}.png", *saved).stderr.count(b": ") == 0
    expected = clean.with_suffix(".png").read_bytes()
    assert np.ptp(decode_png(expected)[..., :3], axis=(0, 1)).max() > 16
    assert [path for path in saved if path.with_suffix(".png").read_bytes() != expected] == []


@pytest.mark.parametrize("name", [name for name in FILES if not name.endswith(".flame")])
def test_utf_16_is_refused_by_name(diorama, square, name):
    write_clean(square)
    skip_if_not_built(diorama, name)
    Path(name).write_text(Path(name).read_text(), encoding="utf-16")
    assert b"UTF-8" in diorama(f"info {name}", status=1).stderr


@pytest.mark.parametrize(
    ("name", "number"), [("hill.field", "1.5"), ("gasket.flame", "12.5"), ("splats.ply", "2.5")]
)
def test_a_decimal_comma_is_refused_with_its_place(diorama, square, name, number):
    write_clean(square)
    skip_if_not_built(diorama, name)
    Path(name).write_text(Path(name).read_text().replace(number, number.replace(".", ",")))
    said = diorama(f"info {name}", status=1).stderr
    assert b"number" in said
    assert b"line" in said or b"vertex 0" in said
