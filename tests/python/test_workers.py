"""Threads, forks, executors and a Dask cluster."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial

import pytest

import diorama
from scenes import SIZE, add_square, draw_moved, left_edge


def draw_series(first):
    with diorama.open(**SIZE) as target:
        add_square(target, unlit=False, emissive=(0, first / 4, 0))
        return [draw_moved(target, first + step).color.tobytes() for step in range(4)]


def test_four_threads_with_four_renderers_match_serial_output():
    serial = [draw_series(first) for first in range(4)]
    assert len({picture for series in serial for picture in series}) == 16
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_series, range(4))) == serial


def test_other_threads_run_during_a_call(tmp_path):
    """The call reads a pipe that only another Python thread can end."""
    os.mkfifo(pipe := tmp_path / "scene.jsonl")
    line = '{"op": "set_camera", "position": [1, 2, 3]}\n'
    writer = threading.Timer(0.1, pipe.write_text, [line])
    with diorama.open(start="on_demand") as target:
        writer.start()
        target.load_recording(pipe)
        assert target.camera()["position"] == (1, 2, 3)


def test_exit_closes_a_target_that_a_daemon_thread_is_drawing_with(tmp_path, capfd):
    program = """if True:
        import diorama, itertools, sys, threading
        target = diorama.open(width=8, height=8, record=sys.argv[1])
        draw = lambda: all(target.capture() for _ in itertools.count())
        threading.Thread(target=draw, daemon=True).start()"""
    subprocess.run([sys.executable, "-c", program, tmp_path / "a.dio"], check=True, timeout=120)
    with diorama.open(start="on_demand") as target:
        target.load_recording(tmp_path / "a.dio")
    assert capfd.readouterr().err == ""  # Nor does it warn that the recording was cut short.


def after_fork(inherited):
    for attempt in (inherited.capture, diorama.open):
        with pytest.raises(diorama.Error, match="fork"):
            attempt()
    inherited.close()
    with diorama.open(host=True, **SIZE) as target:
        add_square(target)
        assert left_edge(draw_moved(target, 1)) == 9


@pytest.mark.parametrize("host", [False, True])
def test_a_fork_refuses_at_once_and_can_use_a_host(host):
    diorama.devices()
    with diorama.open(host=host, **SIZE) as target:
        add_square(target)
        child = multiprocessing.get_context("fork").Process(target=after_fork, args=[target])
        child.start()
        child.join(60)
        child.kill()
        assert child.exitcode == 0
        assert left_edge(draw_moved(target, 3)) == 11


def measure(target, step):
    return left_edge(draw_moved(target, step % 8)), (os.getpid(), id(target))


@pytest.mark.parametrize(
    "executor",
    [
        ThreadPoolExecutor,
        partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context("spawn")),
    ],
)
def test_jobs_come_back_in_order_from_one_renderer_a_worker(executor):
    with executor(2) as pool:
        results = list(diorama.map_jobs(pool, measure, range(8), setup=add_square, ahead=3, **SIZE))
    assert [edge for edge, _ in results] == list(range(8, 16))
    assert len({renderer for _, renderer in results}) <= 2


def test_without_a_setup_each_job_finds_an_empty_scene():
    def job(target, _):
        found = target.bounds()
        add_square(target)
        return found

    with ThreadPoolExecutor(1) as pool:
        assert list(diorama.map_jobs(pool, job, range(3), **SIZE)) == [None] * 3


def test_no_job_is_lost_when_a_dask_worker_is_killed(tmp_path):
    distributed = pytest.importorskip("distributed")
    victim = tmp_path / "victim"

    def job(target, step):
        result = left_edge(draw_moved(target, step % 8))
        if step == 9 and not victim.exists():
            victim.write_text(str(os.getpid()))
            os.kill(os.getpid(), signal.SIGKILL)
        time.sleep(0.02)
        return result

    cluster = distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        local_directory=tmp_path,
    )
    with cluster, distributed.Client(cluster) as client:
        workers = client.run(os.getpid).values()
        edges = list(diorama.map_jobs(client, job, range(24), setup=add_square, **SIZE))
    assert int(victim.read_text()) in workers
    assert edges == list(range(8, 16)) * 3
