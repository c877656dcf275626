"""What an input may read beside itself, and what its names may do to a terminal."""

import json
import os
import struct
from pathlib import Path

import pytest
from PIL import Image

SMALL = "--size 16x16 --plain --samples 1"
RENDER = f"render {SMALL} -o a.png"
COMMANDS = [RENDER, "info", "bench --size 16x16", "serve --port 0"]
NASTY = "\x1b]0;title\x07\x9b\x7f"
TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n"
SHADER = "void mainImage(out vec4 color, vec2 place) { color = vec4(1); }\n"


def is_printable(output):
    return output.decode().replace("\n", "").isprintable()


def write(name, text):
    Path("inner", name).write_text(text)
    return f"inner/{name}"


# Each writes an input in `inner` that names the file `other`.
def gltf_buffer(other):
    document = json.loads(Path("square.gltf").read_text())
    document["buffers"][0]["uri"] = other
    return write("a.gltf", json.dumps(document))


def obj_materials(other):
    return write("a.obj", f"mtllib {other}\n{TRIANGLE}")


def obj_texture(other):
    write("own.mtl", f"newmtl a\nmap_Kd {other}\n")
    return obj_materials("own.mtl")


def ply_texture(other):
    properties = "".join(f"property float {name}\n" for name in "xyzst")
    return write(
        "a.ply",
        f"ply\nformat ascii 1.0\ncomment TextureFile {other}\nelement vertex 3\n{properties}"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
        "0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n",
    )


def shader_include(other):
    return write("a.glsl", f'#include "{other}"\n')


def plan_shader(other):
    return write("a.json", json.dumps({"passes": [{"shader": other}]}))


def plan_buffer(other):
    return write("a.json", json.dumps({"buffers": [{"name": "a", "file": other}]}))


def plan_texture(other):
    shown = {"material": {"base_color_map": {"texture": other}}}
    return write("a.json", json.dumps({"objects": [shown]}))


def script_model(other):
    return write("a.jsonl", json.dumps({"op": "load", "path": other}))


def script_models_buffer(other):
    gltf_buffer(other)
    return script_model("a.gltf")


# The file that each is given, and the exit status when it cannot have it.
READERS = [
    (gltf_buffer, "b.bin", 1),
    (obj_materials, "b.mtl", 0),
    (obj_texture, "b.tga", 0),
    (ply_texture, "b.bmp", 0),
    (shader_include, "b.glsl", 1),
    (plan_shader, "b.glsl", 1),
    (plan_buffer, "b.bin", 1),
    (plan_texture, "b.tga", 1),
    (script_model, "square.gltf", 1),
    (script_models_buffer, "b.bin", 1),
]


@pytest.fixture(autouse=True)
def outside(diorama, square):
    Path("inner").mkdir()
    square()
    Path("b.bin").write_bytes(bytes(80))
    Path("b.mtl").write_text("newmtl a\n")
    Path("b.glsl").write_text(SHADER)
    for name in ["b.tga", "b.bmp"]:
        Image.new("RGB", (2, 2)).save(name)


def need_assimp():
    if not (Path(os.environ["DIORAMA"]).parents[1] / "lib/diorama/diorama-convert").exists():
        pytest.skip("built without assimp")


@pytest.mark.parametrize(("reader", "name", "status"), READERS)
def test_no_format_reads_outside_its_folder_or_from_a_pipe_or_url(diorama, reader, name, status):
    if status == 0:
        need_assimp()
    Path(f"inner/link-{name}").symlink_to(f"../{name}")
    os.mkfifo(f"inner/pipe-{name}")
    for other, message in [
        (f"../{name}", b"--allow-folder"),
        (f"link-{name}", b"--allow-folder"),
        (str(Path(name).resolve()), b"--allow-folder"),
        (f"pipe-{name}", b"a pipe"),
        (f"scheme://place/{name}", b"is a URL"),
        (NASTY + name, b"not found"),
    ]:
        said = diorama("info", reader(other), status=status).stderr
        assert message in said
        assert is_printable(said)
    assert diorama("info --allow-folder .", reader(f"../{name}")).stderr == b""


@pytest.mark.parametrize("command", COMMANDS)
def test_no_command_reads_outside_the_folder(diorama, command):
    model = gltf_buffer("%2e%2e/b.bin")
    assert b"--allow-folder" in diorama(command, model, status=1).stderr


@pytest.mark.parametrize("command", [RENDER, "dump", "replay"])
def test_every_command_that_plays_a_script_takes_the_option(diorama, command):
    script = script_model("../square.gltf")
    hidden = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    assert b"--allow-folder" in diorama(command, script, status=1, env=hidden).stderr
    diorama(f"{command} --allow-folder .", script, env=hidden)


def test_a_script_cannot_allow_its_model_another_folder(diorama):
    gltf_buffer("../b.bin")
    line = {"op": "load", "path": "a.gltf", "allowed_folder": str(Path.cwd())}
    diorama("info", write("a.jsonl", json.dumps(line)), status=1)


def test_a_flame_reads_no_external_entity(diorama):
    Path("b.xml").write_text("<xform weight='1' linear='1'/>")
    text = '<!DOCTYPE flame [<!ENTITY b SYSTEM "../b.xml">]><flame>&b;</flame>'
    assert b"flame" in diorama("info", write("a.flame", text), status=1).stderr


@pytest.mark.parametrize("options", ["", "--json"])
def test_names_reach_the_terminal_without_control_characters(diorama, square, options):
    model = square(f"{NASTY}.gltf", node_name=NASTY, cameras=[(NASTY, 3)])
    listed = diorama(f"info {options}", model).stdout
    assert b"title" in listed
    assert is_printable(listed)
    said = diorama(f"{RENDER} --animation other", model, status=1).stderr
    assert b"title" in said
    assert is_printable(said)
    line = json.dumps({"op": "set_clip", "id": 1, "name": NASTY})
    assert is_printable(diorama("dump", write("a.jsonl", line)).stdout)


def test_a_tiny_model_cannot_ask_for_gigabytes_of_texels(diorama):
    size = 16382 | 16382 << 14
    chunk = struct.pack("<BI", 0x2F, size) + bytes(15)
    header = struct.pack("<4sI8sI", b"RIFF", 12 + len(chunk), b"WEBPVP8L", len(chunk))
    Path("inner/huge.webp").write_bytes(header + chunk)
    assert b"would unpack" in diorama("info", plan_texture("huge.webp"), status=1).stderr
