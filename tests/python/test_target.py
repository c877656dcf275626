"""Drawing from Python, in this process and in a host."""

import gc
import io
import os
import pickle
import signal
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import diorama
from scenes import RED, SIZE, SQUARE, add_square, draw_moved, left_edge


@pytest.fixture(scope="module", params=[False, True], ids=["local", "host"])
def opened(request):
    with diorama.open(host=request.param) as target:
        yield target


@pytest.fixture
def target(opened):
    opened.resize(**SIZE)
    with opened.batch() as batch:
        batch.clear()
    return opened


def test_a_capture_has_colour_and_measurements(target):
    add_square(target)
    frame = target.capture(depth=True, ids=True, normals=True)
    covered = np.zeros((32, 32), bool)
    covered[8:24, 8:24] = True
    assert (frame.color.dtype, frame.color.shape) == (np.uint8, (32, 32, 4))
    assert (frame.color[covered] == RED).all()
    assert (frame.ids == 7 * covered).all()
    assert np.allclose(frame.depth, 5 * covered, atol=1e-3)
    assert np.allclose(frame.normals[16, 16], (0, 0, 1), atol=1e-2)
    assert frame.motion.size == 0
    assert target.stats().frames > 0


def test_a_model_is_framed_named_and_animated(target):
    model = target.load(SQUARE)
    assert target.capture().color[16, 16].tolist() == RED
    assert target.pick(16, 16).instance == model.keys["square"]
    assert target.pick(0, 0) is None
    assert [(clip.name, clip.duration) for clip in model.clips] == [("slide", 4)]
    with target.batch() as batch:
        batch.tick(2)
    assert np.allclose(target.bounds(), [(1, -1, 0), (3, 1, 0)])


def test_an_index_may_be_an_int_and_a_pixel_a_float(target):
    model = target.load(SQUARE, animation=0)
    assert target.pick(16.9, 16.2) == target.pick(16, 16)
    assert target.pick(16.9, 16.2).instance == model.keys["square"]
    with pytest.raises(diorama.Error, match='no animation "1"'):
        target.load(SQUARE, animation=np.int64(1))


def test_contents_in_place_of_a_path_are_told_where_they_go(target):
    with pytest.raises(diorama.Error, match="contents="):
        target.load(b"glTF\2\0\0\0")


def test_json_lines_load_from_another_folder_only_if_it_is_allowed(target, tmp_path):
    (tmp_path / "hill.field").write_text("height radius 5")
    (lines := tmp_path / "scenes" / "a.jsonl").parent.mkdir()
    lines.write_text('{"op": "load", "path": "../hill.field"}\n')
    with pytest.raises(diorama.Error, match="allowed_folder"):
        target.load_recording(lines)
    target.load_recording(lines, allowed_folder=tmp_path)
    assert target.bounds()[1][0] == pytest.approx(5)


def test_rays_are_cast_one_by_one_or_from_arrays(target):
    add_square(target)
    hit = target.cast_ray((0.5, 0, 3), (0, 0, -2))
    assert (hit.instance, hit.label) == (1, 7)
    assert np.allclose([hit.distance, *hit.position], [3, 0.5, 0, 0], atol=1e-5)
    assert target.cast_ray((0.5, 0, 3), (0, 0, -1), max_distance=2) is None
    hits = target.cast_rays(np.array([[0, 0.5, 1], [9, 0, 1]]), np.tile([0.0, 0, -1], (2, 1)))
    assert [hit and hit.instance for hit in hits] == [1, None]
    assert target.cast_rays([], []) == []
    with pytest.raises(diorama.Error, match="direction"):
        target.cast_ray((0, 0, 0), (0, 0, 0))


def test_packed_moves_and_views(target):
    add_square(target)
    with target.batch() as batch:
        batch.move_many(keys=np.array([1]), positions=np.array([[0.5, 0, 0]]))
    views = [
        diorama.look_at((x, 0, 5), (x, 0, 0), projection="orthographic", height=4) for x in (0, 1)
    ]
    assert [left_edge(frame) for frame in target.capture_views(views, ids=True)] == [12, 4]


def test_settings_can_be_read_and_set_again(target):
    add_square(target)
    with target.batch() as batch:
        batch.set_environment(**target.environment() | {"background_color": (0, 0, 1)})
        batch.set_effects(**target.effects())
        batch.set_camera(**target.camera())
    assert target.capture().color[[0, 16], 16].tolist() == [[0, 0, 255, 255], RED]


def test_cameras_from_the_library_have_their_defaults_spelt_out(target):
    add_square(target)
    camera = target.framing((0, 0, 1))
    assert camera["height"] > 0
    with target.batch() as batch:
        batch.set_camera(**camera)
    assert target.pick(16, 16).label == 7


def test_an_array_becomes_a_texture(target):
    with target.batch() as batch:
        green = batch.add_image(np.full((2, 2, 3), (0, 255, 0), np.uint8))
    add_square(target, base_color=(1, 1, 1, 1), base_color_map={"texture": green})
    assert target.capture().color[16, 16].tolist() == [0, 255, 0, 255]


def test_a_refused_or_abandoned_batch_changes_nothing(target):
    add_square(target)
    with pytest.raises(diorama.Error) as refusal, target.batch() as batch:
        batch.remove(1)
        batch.move(99)
    assert pickle.loads(pickle.dumps(refusal.value)).code == "BAD_KEY"
    with pytest.raises(KeyError), target.batch() as batch:
        batch.remove(1)
        raise KeyError
    assert target.pick(16, 16).label == 7


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"widht": 1}, "no option .widht.; there are width"),
        ({"raster": 2}, "one of auto, hardware"),
    ],
)
def test_a_wrong_option_says_what_would_be_right(options, message):
    with pytest.raises(diorama.Error, match=message):
        diorama.open(**options)


def test_a_frame_is_no_copy_outlives_its_target_and_shows_itself(tmp_path):
    with diorama.open(**SIZE) as target:
        add_square(target)
        frame = target.capture()
    with pytest.raises(diorama.Error, match="closed"):
        target.capture()
    del target
    gc.collect()
    assert not frame.color.flags.owndata
    assert (
        np.asarray(Image.open(io.BytesIO(frame._repr_png_())).convert("RGBA")) == frame.color
    ).all()
    frame.save(tmp_path / "é.png")
    assert (diorama.load_image(tmp_path / "é.png") == frame.color).all()


def test_a_killed_host_is_an_event_and_restarts_with_its_scene():
    with diorama.open(host=True, **SIZE) as target:
        add_square(target)
        os.kill(target.host_process(), signal.SIGKILL)
        assert target.wait_event(30).kind == "host_exited"
        with pytest.raises(diorama.Error) as failure:
            draw_moved(target, 2)
        assert failure.value.code == "HOST_EXITED"
        target.restart()
        assert left_edge(target.capture(ids=True)) == 10


def test_with_no_usable_driver_it_says_what_to_install(tmp_path):
    # The driver's files are named outright, which also keeps lavapipe from standing in.
    hidden = os.environ | {"VK_DRIVER_FILES": str(tmp_path / "none.json")}
    command = [sys.executable, "-c", "import diorama; diorama.open()"]
    assert (
        "mesa-vulkan-drivers"
        in subprocess.run(command, env=hidden, capture_output=True, text=True).stderr
    )
