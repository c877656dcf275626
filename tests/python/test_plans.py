"""Clients' buffers, filled from arrays and read by a pass."""

import numpy as np
import pytest

import diorama

SHOW = "void mainImage(out vec4 color, vec2 place) { color = iVector(iChannel0, 4); }"


def test_a_buffer_takes_the_memory_of_floats_words_and_structures():
    things = np.zeros(2, [("color", "f4", 3), ("alpha", "f4")])
    things[1] = ((0.2, 0.4, 0.6), 1)
    with diorama.open(width=4, height=4) as target:
        with target.batch() as batch:
            buffer = batch.add_buffer(bytes=things)
            show = {"name": "show", "shader": batch.add_shader(source=SHOW)}
            batch.set_plan(1, passes=[{**show, "channels": [{"buffer": buffer}]}])
        assert list(target.capture().color[0, 0]) == [51, 102, 153, 255]
        with target.batch() as batch:
            batch.update_buffer(buffer, offset=16, bytes=np.float32([0.8, 9, 0.2, 9])[::2])
            batch.update_buffer(buffer, offset=24, bytes=np.uint32([0]))
        assert list(target.capture().color[0, 0]) == [204, 51, 0, 255]
        with pytest.raises(diorama.Error, match="float64"):
            target.batch().add_buffer(bytes=np.zeros(4))
