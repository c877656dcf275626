"""The frame loop shared by the Python peers. The job arrives as JSON in argv[1]."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from PIL import Image

Job = dict[str, Any]
Draw = Callable[[float], np.ndarray]  # time -> (height, width, 4) bytes, top row first


def measure(open_scene: Callable[[Job], tuple[Draw, str, str]]) -> None:
    """`open_scene` returns the draw function, the peer's version and the device's name."""
    job = json.loads(sys.argv[1])
    now = time.perf_counter
    start = now()
    draw, version, device = open_scene(job)
    pixels = draw(0)
    load_ms = 1000 * (now() - start)
    frame_ms = []
    if job["frames"]:
        deadline = now() + job["seconds"] / 4
        for i in range(1, job["warmup"]):
            if now() < deadline:
                draw(i / 60)
        print("@begin", flush=True)
        deadline = now() + job["seconds"]
        for i in range(job["frames"]):
            before = now()
            if i >= 3 and before > deadline:
                break
            draw((job["warmup"] + i) / 60)
            frame_ms.append(1000 * (now() - before))
        print("@end", flush=True)
        pixels = draw(job["snapshot_time"])
    Image.fromarray(pixels[..., :3]).save(job["snapshot"], compress_level=1)
    print(
        json.dumps({"load_ms": load_ms, "frame_ms": frame_ms, "version": version, "device": device})
    )
