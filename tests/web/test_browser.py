"""The page in Chromium, beside the library's own pictures."""

import base64
import contextlib
import io
import json
import os
import shutil
import socket
import subprocess
import threading
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image

import diorama

WIDTH, HEIGHT = 320, 200
SQUARE = Path(__file__).resolve().parents[1] / "support/square.gltf"


@pytest.fixture(scope="module")
def chromium(node):
    program = shutil.which("chromium") or pytest.skip("there is no chromium on the PATH")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*node("browser.ts"), program], **pipes) as driver:
        yield driver


@pytest.fixture
def page(chromium):
    """Does one of the actions of web/tests/browser.ts."""

    def act(*action):
        print(json.dumps(action), file=chromium.stdin, flush=True)
        answer = json.loads(chromium.stdout.readline())
        assert not answer["complaints"], "\n".join(answer["complaints"])
        return answer.get("result")

    yield act
    act("open", "about:blank", WIDTH, HEIGHT)


@pytest.fixture
def target():
    with diorama.open(width=WIDTH, height=HEIGHT, serve=0) as opened:
        yield opened


def picture(page):
    file = io.BytesIO(base64.b64decode(page("picture")))
    return np.asarray(Image.open(file).convert("RGB"), int)


def difference(page, target, *, everywhere=False, samples=0):
    """In levels of 255, over the pixels that show a surface."""
    frame = target.capture(depth=True, samples=samples)
    covered = np.full((HEIGHT, WIDTH), everywhere) | (frame.depth > 0)
    assert covered.mean() > 0.05
    return np.abs(picture(page) - frame.color[..., :3])[covered].mean()


def wait_for(target, kind, **fields):
    while event := target.wait_event(60):
        if event.kind == kind and all(getattr(event, name) == fields[name] for name in fields):
            return event
    pytest.fail(f"no {kind} event came")


def set_background(target, color):
    with target.batch() as batch:
        batch.set_environment(background_color=color)


def catch_up(page, target):
    """Settings overtake batches, so this waits for two in turn."""
    for title in ("sent", "received"):
        target.set_title(title)
        while page("title") != title:
            pass


@pytest.mark.parametrize(
    ("path", "most"),
    [
        ("gltf/khronos/CesiumMan.glb", 12),
        ("gltf/khronos/MetalRoughSpheresNoTextures.glb", 12),
        ("quake/maps/start.bsp", 3),
    ],
)
def test_a_file_looks_as_it_does_natively(page, target, corpus, path, most):
    target.load(corpus / path)
    with target.batch() as batch:
        batch.tick(0.35)
    page("open", target.url, WIDTH, HEIGHT)
    assert difference(page, target) < most


CORNERS = [(-1, -1, 0), (1, -1, 0), (1, 1, 0), (-1, 1, 0)]
QUAD = {
    "positions": CORNERS,
    "uvs": [(0, 1), (1, 1), (1, 0), (0, 0)],
    "indices": [0, 1, 2, 0, 2, 3],
}


def patchwork(batch, rows, columns, channels=3):
    texels = np.random.default_rng(rows).integers(0, 256, (rows, columns, channels), np.uint8)
    return {"texture": batch.add_image(texels), "filter": "nearest_unmipped"}


def morphs(batch):
    """They go far outside the bounds that their meshes have at rest."""
    paint = batch.add_material(unlit=True, base_color_map=patchwork(batch, 3, 3))
    nearer = {"positions": [(0, 0, 5)] * 4}
    skewed = {"positions": [(0, 0, 0), (0, 0, 0), (1, 1, 0), (0, 0, 0)]}
    mesh = batch.add_mesh(**QUAD, morphs=[nearer, skewed])
    batch.set_instance(1, mesh=mesh, material=paint, morph_weights=[1.5, -0.5], position=(-1, 0, 0))
    pose = batch.add_mesh(**QUAD | {"positions": np.add(np.multiply(CORNERS, 9), (14, 0, -20))})
    batch.set_instance(2, mesh=batch.add_mesh(**QUAD), material=paint, blend_mesh=pose, blend=0.6)
    batch.set_camera(position=(0, 0, 11))


def fog(batch):
    """It is scene light, on unlit surfaces too."""
    mesh = batch.add_mesh(**QUAD)
    for key, fields in enumerate([{"unlit": True}, {"baked": True}, {"emissive": (0, 0.3, 0)}]):
        paint = batch.add_material(base_color=(0.8, 0.1, 0.1, 1), **fields)
        place = {"position": (2 * key - 2, -1, -8.5), "rotation": (-1, 0, 0, 1), "scale": (1, 8, 1)}
        batch.set_instance(key + 1, mesh=mesh, material=paint, glow=key // 2, **place)
    batch.set_environment(fog_density=0.2, fog_color=(0.2, 0.5, 0.9))
    batch.set_effects(exposure=-1.5)
    batch.set_camera()


def sky(batch, kind, rows):
    """As the backdrop, and on a surface that hides another."""
    maps = {"base_color_map": patchwork(batch, rows, 4), "emissive_map": patchwork(batch, 3, 3, 4)}
    scroll = (0.3, 0.1) if kind == "layers" else (0, 0)
    mesh = batch.add_mesh(**QUAD)
    paint = batch.add_material(sky=kind, scroll=scroll, **maps)
    batch.set_instance(1, mesh=mesh, material=paint, position=(2, 1, -3))
    batch.set_instance(2, mesh=mesh, material=batch.add_material(unlit=True), position=(2, 2, -4))
    batch.set_environment(backdrop="sky", fog_density=0.1)
    batch.set_camera(**diorama.look_at((0, 0, 0), (2, 1, -3), fov=1.8))
    batch.tick(0.7)


def billboards(batch):
    """Turned, stretched and mirrored, before a camera that is rolled."""
    paint = batch.add_material(unlit=True, base_color_map=patchwork(batch, 3, 3))
    shown = {"mesh": batch.add_mesh(**QUAD), "material": paint, "rotation": (0.2, 0.5, 0, 1)}
    batch.set_instance(1, facing="camera", position=(-2.5, 0, 0), scale=(-1, 1.5, 1), **shown)
    batch.set_instance(2, facing="upright", **shown)
    colors = [(index & 1, index >> 1 & 1, index >> 2, 1) for index in range(8)]
    paints = [batch.add_material(unlit=True, base_color=color) for color in colors]
    sides = batch.add_mesh(**QUAD, parts=[{"count": 6, "material": each} for each in paints])
    place = {"position": (2.5, 0, 0), "rotation": (0, 0.3, 0, 1), "scale": (1, 1, 9)}
    batch.set_instance(3, mesh=sides, facing="upright", part_per_view=True, **place)
    batch.set_camera(**diorama.look_at((2, 4, 5), (0, 0, 0), up=(0.5, 1, 0)))


def cells(batch, characters):
    """They are not of the font's own shape."""
    random = np.random.default_rng(2)
    grid = {
        "columns": 16,
        "cell_size": (20, 25),
        "characters": np.resize(characters, 128),
        "foregrounds": random.integers(160, 256, (128, 4), np.uint8),
        "backgrounds": random.integers(0, 128, (128, 4), np.uint8),
    }
    batch.set_layers(1, layers=[{"grid": grid}])


@pytest.mark.parametrize(
    ("build", "arguments", "most"),
    [
        (morphs, [], 0.5),
        (fog, [], 0.5),
        (sky, ["layers", 4], 0.5),
        (sky, ["box", 24], 0.5),
        (sky, ["panorama", 4], 0.5),
        (billboards, [], 0.5),
        (cells, [range(0x2580, 0x25A0)], 0.5),
        (cells, [range(0x2500, 0x2580)], 3),
        (cells, [range(32, 127)], 3),
    ],
)
def test_a_feature_looks_as_it_does_natively(page, target, build, arguments, most):
    with target.batch() as batch:
        batch.set_effects()
        build(batch, *arguments)
    page("open", target.url, WIDTH, HEIGHT)
    assert difference(page, target, everywhere=True, samples=1) < most


def test_layers_look_as_they_do_natively(page, target):
    random = np.random.default_rng(1)
    with target.batch() as batch:
        texels = random.integers(0, 256, (8, 8, 4), np.uint8)
        atlas = batch.add_texture(width=8, height=8, bytes=texels)
        canvas = batch.add_texture(format="canvas", width=32, height=32)
        batch.update_texture(atlas, x=2, y=1, width=3, height=2, bytes=np.full(24, 255, np.uint8))
        sprites = [
            {
                "texture": atlas,
                "position": (20 + 50 * index, 20),
                "scale": (5, 6),
                "rotation": index / 7,
                "mirror_x": index == 1,
                "sampling": ("nearest", "bilinear")[index % 2],
                "blend": ("over", "add", "subtract")[index % 3],
            }
            for index in range(6)
        ]
        packed = {
            "shared": {"texture": canvas, "origin": (16, 16)},
            "positions": random.uniform(0, 100, (20, 2)),
            "tints": random.integers(0, 256, (20, 4), np.uint8),
        }
        text = {"string": "Score 1,200", "anchor": (1, 1), "position": (-8, -30), "align": "right"}
        layers = [
            {"canvas": canvas, "overlay": atlas},
            {"clear": True, "clear_color": (0.2, 0.4, 0.5, 1), "sprites": sprites},
            {"port": (10, 100, 180, 90), "view": (10, 10, 90, 60), "packed": packed},
            {"texts": [text], "tint": (1, 0, 0, 0.1)},
        ]
        batch.set_layers(1, layers=layers)
    page("open", target.url, WIDTH, HEIGHT)
    assert difference(page, target, everywhere=True) < 1


def test_tga_and_bmp_files_look_as_they_do_natively(page, target):
    texels = np.random.default_rng(1).integers(0, 256, (8, 8, 4), np.uint8)
    pictures = [Image.fromarray(texels), Image.fromarray(texels * np.uint8([1, 1, 1, 0]))]
    saved = [(pictures[0], "TGA"), (pictures[1], "TGA"), (pictures[0].convert("RGB"), "BMP")]
    sprites = []
    with target.batch() as batch:
        for index, (image, kind) in enumerate(saved):
            file = io.BytesIO()
            image.save(file, kind)
            texture = batch.add_texture(format="file", bytes=file.getvalue())
            sprites.append({"texture": texture, "position": (100 * index, 0), "scale": (12, 24)})
        batch.set_layers(1, layers=[{"sprites": sprites}])
    page("open", target.url, WIDTH, HEIGHT)
    assert difference(page, target, everywhere=True) < 1


def test_a_page_follows_the_program_and_sends_it_input(page, target):
    page("open", target.url, WIDTH, HEIGHT)
    joined = wait_for(target, "viewer", down=True)
    assert "meshes" in json.loads(joined.text)["draws"]
    target.load(SQUARE)
    with target.batch() as batch:
        batch.tick(0.25)
    catch_up(page, target)
    assert difference(page, target) < 3

    page("press", "Shift+KeyW")
    key = wait_for(target, "key", key="w", down=True)
    assert (key.viewer, key.scancode, set(key.modifiers)) == (joined.viewer, 26, {"shift"})
    assert wait_for(target, "text").text == "W"
    before = picture(page)
    page("drag", 100, 50, 130, 60)
    click = wait_for(target, "mouse_button", button="left", down=True)
    assert (click.x, click.y) == (100, 50)
    assert np.abs(picture(page) - before).mean() > 3

    # A program that sets the camera owns it.
    with target.batch() as batch:
        batch.set_camera(position=(0, 0, 4))
    catch_up(page, target)
    page("drag", 100, 50, 130, 60)
    assert difference(page, target) < 3


class Tunnel:
    """Passes connections on to the target's own port, until they are cut."""

    def __init__(self, url):
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.port = urlsplit(url).port
        self.url = url.replace(f":{self.port}/", f":{self.listener.getsockname()[1]}/")
        self.ends = []
        self.is_open = threading.Event()
        self.is_open.set()
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with contextlib.suppress(OSError):
            while (near := self.listener.accept()[0]) and self.is_open.wait():
                far = socket.create_connection(("127.0.0.1", self.port))
                self.ends += [near, far]
                for ends in (near, far), (far, near):
                    threading.Thread(target=self.copy, args=ends, daemon=True).start()

    def copy(self, source, sink):
        with contextlib.suppress(OSError):
            while piece := source.recv(1 << 16):
                sink.sendall(piece)

    def cut(self):
        self.is_open.clear()
        for end in self.ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def test_a_page_rejoins_after_its_connection_drops(page, target):
    tunnel = Tunnel(target.url)
    set_background(target, (1, 0, 0))
    page("open", tunnel.url, WIDTH, HEIGHT)
    assert (picture(page) == (255, 0, 0)).all()
    tunnel.cut()
    assert "connection is lost" in page("wait", "#status:not(:empty)")
    assert wait_for(target, "viewer", down=False).viewer == 1
    set_background(target, (0, 0, 1))
    tunnel.is_open.set()
    assert wait_for(target, "viewer", down=True).viewer == 2
    page("wait", "#status:empty")
    catch_up(page, target)
    assert (picture(page) == (0, 0, 255)).all()


def test_remote_mode_shows_what_the_page_cannot_draw(page, target):
    target.load(SQUARE)
    with target.batch() as batch:
        batch.set_effects(debug="normals")
    page("open", target.url, WIDTH, HEIGHT)
    assert "Remote" in page("wait", "#notice:not(:empty)")
    assert difference(page, target) > 30
    page("click", "#remote")
    assert difference(page, target) < 3


def test_a_saved_page_needs_no_server_and_keeps_names_as_text(page, target, tmp_path):
    model = shutil.copy(SQUARE, tmp_path / "<b onload=x>&amp;.gltf")
    options = ["--animation=none", f"--size={WIDTH}x{HEIGHT}", "--device=nonesuch"]
    saved = tmp_path / "scene.html"
    subprocess.run([os.environ["DIORAMA"], "render", model, *options, "-o", saved], check=True)
    target.load(SQUARE, animation="none")
    page("open", saved.as_uri(), WIDTH, HEIGHT)
    assert difference(page, target) < 3
    assert page("title") == model.name
