"""Fifty viewers, one more that has stopped reading, and a thousand batches a second."""

import os
import selectors
import struct
import time
from pathlib import Path

from viewers import Viewer

import diorama

BATCHES = 4000
TEXELS = bytes(2048)
CLEAR = struct.pack("<IH", 2, 17)


class Follower(Viewer):
    """Batch n ends by ticking to n. After a snapshot, none may be missing."""

    tick = -1
    batches = 0

    def follow(self):
        for letters, body in self.read():
            if letters == "DIOB":
                (tick,) = struct.unpack("<d", body[-8:])
                assert body.startswith(CLEAR) or tick == self.tick + 1
                assert struct.pack("<3d", tick, 2, 3) in body
                self.tick = tick
                self.batches += 1


def resident_bytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def step(target, number):
    with target.batch() as batch:
        batch.set_texture(2, width=32, height=16, bytes=TEXELS)
        batch.set_instance(1, position=(number, 2, 3))
        batch.tick(number)


def test_memory_stays_flat_and_every_viewer_ends_on_the_last_state():
    with diorama.open(serve=0) as target, selectors.DefaultSelector() as selector:
        step(target, 1)
        stalled, *live = [Follower(target.url) for _ in range(51)]
        for viewer in live:
            selector.register(viewer.socket, selectors.EVENT_READ, viewer)
        sent, started, memory = 1, time.monotonic(), []
        while any(viewer.tick < BATCHES for viewer in live):
            while sent < min(1000 * (time.monotonic() - started), BATCHES):
                sent += 1
                step(target, sent)
                if sent in (BATCHES // 2, BATCHES):
                    memory.append(resident_bytes())
            ready = selector.select(0.001 if sent < BATCHES else 30)
            assert ready or sent < BATCHES
            for key, _ in ready:
                key.data.follow()
        while stalled.tick < BATCHES:
            stalled.follow()
    assert stalled.batches < BATCHES / 4
    assert memory[1] - memory[0] < BATCHES // 2 * len(TEXELS)
