"""Shader files and plan files as inputs, and editing them under the viewer."""

import json
import time
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples/shaders"
SMALL = "--size 32x16 --samples 1"
TOY = """#include "parts/tint.glsl"
void mainImage(out vec4 color, in vec2 place) {
    color = vec4(TINT, step(8.0, place.y), iTime, 0.0);
}
"""


@pytest.fixture
def toy(diorama):
    Path("parts").mkdir()
    Path("parts/tint.glsl").write_text("const float TINT = 0.2;\n")
    Path("toy.glsl").write_text(TOY)
    return Path("parts/tint.glsl")


@pytest.mark.parametrize("way", ["", "--host"])
def test_a_shadertoy_file_is_opaque_upright_and_in_display_values(toy, rendered, way):
    Path("toy.glsl").write_bytes(("\ufeff" + TOY).replace("\n", " // é\r\n").encode())
    picture = rendered(f"toy.glsl --time 0.4 {SMALL} {way}")
    assert list(picture[0, 0, :3]) == [51, 255, 102]
    assert list(picture[15, 0, :3]) == [51, 0, 102]


def test_a_mistake_names_the_included_file_and_its_line(toy, diorama):
    toy.write_text("\nconst float TINT = oops;\n")
    said = diorama("render toy.glsl -o out.png", status=1).stderr
    assert "parts/tint.glsl:2: 'oops'" in str(said)
    Path("parts/leak.glsl").write_text('#include "../toy.glsl"\n')
    said = diorama("render parts/leak.glsl -o out.png", status=1).stderr
    assert "leak.glsl:1: " in str(said)
    assert "folder" in str(said)


def test_a_plan_file_names_its_buffers_objects_and_textures(toy, rendered):
    Path("make.glsl").write_text(
        "void mainCompute(uvec3 thread) {"
        "  iEmitTriangle(vec3(-9, -9, 0), vec3(9, -9, 0), vec3(0, 9, 0)); }"
    )
    Path("paint.glsl").write_text(
        "void mainImage(out vec4 color, vec2 place) { color = iVector(iChannel0, 0); }"
    )
    material = {"unlit": True, "base_color_map": {"texture": "paint"}}
    plan = {
        "buffers": [{"name": "tint", "floats": [0.2, 0.4, 0.6, 1]}],
        "targets": [{"name": "paint", "size": [4, 4]}],
        "objects": [{"name": "sheet", "triangles": 1, "bounds": [9, 9, 1], "material": material}],
        "passes": [
            {"shader": "make.glsl", "mesh": "sheet", "threads": [1]},
            {
                "shader": "paint.glsl",
                "point": "before_scene",
                "output": "paint",
                "channels": [{"buffer": "tint"}],
            },
        ],
    }
    Path("plan.json").write_text(json.dumps(plan))
    picture = rendered(f"plan.json --eye 0,0,5 --look-at 0,0,0 {SMALL}")
    assert list(picture[8, 16, :3]) == [51, 102, 153]


def test_a_mesh_that_overflows_says_so(diorama):
    Path("make.glsl").write_text(
        "void mainCompute(uvec3 thread) { iEmitTriangle(vec3(0), vec3(1), vec3(1, 0, 0)); }"
    )
    plan = {
        "objects": [{"name": "grass", "triangles": 3}],
        "passes": [{"shader": "make.glsl", "mesh": "grass", "threads": [5]}],
    }
    Path("plan.json").write_text(json.dumps(plan))
    said = str(diorama(f"render plan.json {SMALL} -o out.png").stderr)
    assert '"make.glsl" emitted 5 triangles, and its mesh holds 3' in said


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"passes": [}', "line 1, column 13"),
        ('{"pases": []}', "pases"),
        ('{"passes": [{"shader": "gone.glsl"}]}', "passes[0]: shader: "),
        ('{"passes": [{"shader": "toy.glsl", "channels": ["colour"]}]}', '"colour" is unknown'),
        ('{"passes": [{"shader": "toy.glsl", "mesh": "sea"}]}', 'none named "sea"'),
    ],
)
def test_a_plan_files_mistakes_are_named(toy, diorama, text, words):
    Path("plan.json").write_text(text)
    said = str(diorama("render --plan plan.json -o out.png", status=1).stderr)
    assert "plan.json: " in said
    assert words in said


def test_the_viewer_keeps_the_last_good_shader_while_one_is_edited(toy, in_terminal):
    terminal = in_terminal("view toy.glsl --animation none", media="std")

    def shows(red):
        return lambda: terminal.pictures and terminal.pictures[-1][-1, -1, 0] == red

    terminal.until(shows(51))
    terminal.resize(80, 5)
    toy.write_text("const float TINT = ;\n")
    terminal.until(lambda: "tint.glsl:1: " in terminal.status)
    count = len(terminal.pictures)
    terminal.type(b".")
    terminal.until(lambda: len(terminal.pictures) > count)
    assert shows(51)()
    toy.write_text("const float TINT = 0.8;\n")
    terminal.until(shows(204))


def test_the_viewer_outlasts_loops_that_are_edited_in_and_out(diorama, in_terminal):
    def write(body):
        head = "void mainImage(out float4 color, float2 place)"
        Path("toy.hlsl").write_text(f"{head} {{ {body} }}")

    def shows(red):
        return lambda: terminal.pictures and terminal.pictures[-1][0, -1, 0] == red

    write("color = 0.2;")
    terminal = in_terminal("view toy.hlsl --animation none", media="std")
    terminal.until(shows(51))
    write("color = 1; for (;;) { color.g += place.x; }")
    terminal.until(shows(0))
    write("color = 0.8;")
    terminal.until(shows(204))
    # It ends, but a frame of it would take minutes.
    write("uint n = place.x; for (int i = 0; i < 900000; i++) n = n * 3 + 1; color = n | 1;")
    terminal.until(shows(0))
    write("color = 0.4;")
    terminal.until(shows(102))


def test_an_edit_while_the_last_one_is_being_compiled_is_not_lost(diorama, in_terminal):
    def write(level):
        body = f"color = {level / 255};"
        Path("toy.hlsl").write_text(f"void mainImage(out float4 color, float2 place) {{ {body} }}")

    def shows(level):
        return lambda: terminal.pictures and terminal.pictures[-1][0, -1, 0] == level

    write(1)
    terminal = in_terminal("view toy.hlsl --animation none", media="std")
    terminal.until(shows(1))
    for milliseconds in (105, 120, 150):  # The viewer starts to reload after 100.
        write(milliseconds)
        time.sleep(milliseconds / 1000)
        write(milliseconds + 5)
        terminal.until(shows(milliseconds + 5))


def test_a_still_of_an_endless_loop_fails_and_names_the_shader(diorama):
    Path("spin.glsl").write_text("void mainImage(out vec4 color, vec2 place) { for (;;) {} }")
    said = str(diorama("render spin.glsl -o out.png", status=1).stderr)
    assert said.count("spin.glsl: the shader was stopped") == 1
    assert not Path("out.png").exists()


@pytest.mark.parametrize(
    "line", ["{}/ripples.glsl", "{}/blob.glsl", "{0}/blob.glsl --plan {0}/ink.json"]
)
def test_the_examples_draw(rendered, line):
    picture = rendered(f"{line.format(EXAMPLES)} {SMALL}")
    assert picture[..., :3].std(axis=(0, 1)).min() > 5
