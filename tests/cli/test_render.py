"""What the options of `render` and `bench` do to the picture."""

import io
import json
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

RED = [255, 0, 0, 255]

# The square, 4 m away, covers pixels 11 to 20 of 32.
HEAD_ON = "--size 32x32 --intrinsics 20,20,15.5,15.5 --eye 0,0,4 --look-at 0,0,0"


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def covered(mask):
    rows, columns = np.nonzero(mask)
    return columns.min(), columns.max(), rows.min(), rows.max()


def test_a_model_is_framed_with_no_options(diorama, square):
    diorama("render --size 200x100 --background transparent -o", "a 100% 模型.PNG", square())
    left, right, top, bottom = covered(pixels("a 100% 模型.PNG")[..., 3])
    assert abs(left + right - 199) <= 2
    assert 3 <= top <= 7
    assert 92 <= bottom <= 96


@pytest.mark.parametrize("background", ["000000", "336699"])
def test_a_png_on_standard_output_has_the_exact_background(diorama, square, background):
    result = diorama(f"render {square()} {HEAD_ON} --background=#{background} -o -")
    picture = pixels(io.BytesIO(result.stdout))
    assert bytes(picture[0, 0]) == bytes.fromhex(background + "ff")
    assert list(picture[16, 16]) == RED


def test_plain_is_a_tenth_of_the_base_colour_on_black(diorama, square):
    diorama(f"render {square(lit=True)} {HEAD_ON} --plain -o a.png")
    assert list(pixels("a.png")[0, 0]) == [0, 0, 0, 255]
    assert np.allclose(pixels("a.png")[16, 16], [89, 0, 0, 255], atol=1)
    diorama(f"render {square(lit=True)} {HEAD_ON} --plain --exposure 1 -o a.png")
    assert np.allclose(pixels("a.png")[16, 16], [124, 0, 0, 255], atol=1)


def test_a_panorama_lights_the_model_and_can_be_the_background(diorama, square):
    Image.new("RGB", (8, 4), (0, 255, 0)).save("green.png")
    options = "--env green.png --background env --tone-map clamp"
    diorama(f"render {square(lit=True)} {HEAD_ON} {options} -o a.png")
    assert np.allclose(pixels("a.png")[0, 0], [0, 255, 0, 255], atol=2)
    assert pixels("a.png")[16, 16, 0] == 0


def test_measurements_follow_an_opencv_pose(diorama, square):
    camera = "--intrinsics 20,20,15.5,15.5 --pose 1,0,0,1,0,-1,0,0,0,0,-1,4,0,0,0,1 --size 32x32"
    files = "--depth d.npy --normals n.npy --ids i.npy --motion m.npy"
    diorama(f"render {square()} {camera} --time 2 --fps 10 {files}")
    assert covered(np.load("i.npy") == 1) == (16, 25, 11, 20)
    assert np.load("d.npy")[16, 20] == pytest.approx(4, abs=1e-4)
    assert np.allclose(np.load("n.npy")[16, 20], [0, 0, 1], atol=1e-3)
    assert np.allclose(np.load("m.npy")[16, 20], [0.5, 0], atol=1e-2)


@pytest.mark.parametrize(("option", "depth"), [("", 5), ("--camera far", 9), ("--camera 1", 9)])
def test_a_files_camera_is_chosen_by_name_or_index(diorama, square, option, depth):
    model = square(cameras=[("near", 5), ("far", 9)])
    diorama(f"render {model} --size 16x16 {option} --depth d.npy")
    assert np.load("d.npy")[8, 8] == pytest.approx(depth, abs=1e-4)


def test_a_bad_input_is_named_and_leaves_the_old_output(diorama, square):
    Path("bad.gltf").write_text("{")
    Path("a.png").write_text("old")
    assert b"bad.gltf" in diorama(f"render {square()} bad.gltf -o a.png", status=1).stderr
    assert Path("a.png").read_text() == "old"


def test_frames_are_numbered_and_the_pattern_is_not_a_printf_format(diorama, square):
    diorama(f"render {square()} {HEAD_ON} --plain --frames 2 --fps 1 -o %s%n%%_%03d.png")
    assert covered(pixels("%s%n%_000.png")[..., 0]) == (11, 20, 11, 20)
    assert covered(pixels("%s%n%_001.png")[..., 0]) == (16, 25, 11, 20)


def test_a_turntable_goes_once_around(diorama, square):
    diorama(f"render {square()} {HEAD_ON} --animation none --turntable --frames 8 --depth %d.npy")
    assert np.load("1.npy")[16, 13] > 4 > np.load("1.npy")[16, 18] > 0
    assert np.allclose(np.load("7.npy"), np.load("1.npy")[:, ::-1], atol=1e-3)


@pytest.mark.parametrize(("name", "width"), [("-y.mp4", 32), ("pipe:1.mp4", 33), ("%d.gif", 33)])
def test_a_video_holds_every_frame_whatever_its_name_and_size(diorama, square, name, width):
    diorama(f"render {square()} {HEAD_ON} --size {width}x32 --plain --frames 3 --fps 2 -o={name}")
    assert {path.name for path in Path().iterdir()} == {name, "square.gltf"}
    decode = f"ffmpeg -v error -i file:{name} -fps_mode passthrough -f rawvideo -pix_fmt rgba -"
    frames = np.frombuffer(subprocess.check_output(decode.split()), np.uint8)
    frames = frames.reshape(3, 32, width, 4)
    assert np.allclose(frames[0, 16, 13], RED, atol=12)
    assert np.allclose(frames[2, 16, 12], [0, 0, 0, 255], atol=12)
    assert np.allclose(frames[2, 16, 22], RED, atol=12)


def test_a_video_without_ffmpeg_says_so(diorama):
    result = diorama("render --frames 2 -o a.mp4", status=1, env=os.environ | {"PATH": "."})
    assert b"ffmpeg" in result.stderr
    assert list(Path().iterdir()) == []


def test_a_failed_video_is_noticed_where_exit_statuses_are_lost(diorama, square):
    Path("ffmpeg").write_text("#!/bin/sh\ncat > /dev/null\necho no encoder >&2\nexit 1\n")
    Path("ffmpeg").chmod(0o755)
    result = diorama(
        f"render {square()} --size 8x8 --plain --frames 2 -o a.mp4",
        status=1,
        env=os.environ | {"PATH": f"{Path.cwd()}:{os.environ['PATH']}"},
        preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
    )
    assert b"no encoder" in result.stderr
    assert not Path("a.mp4").exists()


def test_the_ground_shows_only_the_shadow_on_it(diorama):
    line = "render --size 96x54 --samples 1 --effects shadows --background transparent"
    diorama(f"{line} -o bare.png")
    diorama(f"{line} --ground -o ground.png")
    bare, ground = pixels("bare.png")[..., 3], pixels("ground.png")[..., 3]
    assert np.count_nonzero(ground > bare) > 5
    assert ground[-1, 0] == 0


def test_bench_prints_its_figures_and_saves_the_snapshot(diorama, square):
    options = "--plain --frames 3 --warmup 1 --passes --snapshot-time 1 --snapshot s.png --json"
    begin, end, text = diorama(f"bench {square()} {HEAD_ON} {options}").stdout.splitlines()
    figures = json.loads(text)
    assert (begin, end) == (b"@begin", b"@end")
    assert 0 < figures["ms_per_frame_median"] <= figures["ms_per_frame_p99"]
    assert min(figures["load_ms"], figures["peak_rss_mb"], len(figures["passes"])) > 0
    assert covered(pixels("s.png")[..., 0]) == (16, 25, 11, 20)


def test_the_first_example_draws_gold_on_blue(tmp_path):
    example = Path(os.environ["DIORAMA"]).parents[1] / "examples/first"
    subprocess.run([example, tmp_path / "first.png"], check=True, timeout=120)
    picture = pixels(tmp_path / "first.png")
    ball, floor = picture[110:150, 300:340].mean((0, 1)), picture[250:270, 200:240].mean((0, 1))
    assert ball[0] > ball[2] + 20
    assert floor[2] > floor[0] + 20
