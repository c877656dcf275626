"""Shared textures between two targets, over a socket."""

import os
import socket

import pytest

import diorama
from scenes import RED, SIZE, add_square


@pytest.fixture(scope="module")
def targets():
    with diorama.open() as producer, diorama.open(**SIZE) as consumer:
        add_square(producer)
        yield producer, consumer


@pytest.fixture
def ends():
    near, far = socket.socketpair()
    with near, far:
        yield near, far


@pytest.mark.parametrize("image", [None, {}, {"tiling": 1}])
def test_a_published_frame_is_taken_into_a_texture(targets, ends, image):
    producer, consumer = targets
    with consumer.batch() as batch:
        canvas = batch.add_texture(format="canvas", **SIZE)
        batch.set_layers(1, layers=[{"overlay": canvas}])
    assert producer.receive_shared(ends[0], 0.01) is None
    with (
        consumer.lease_shared(ends[1], 32, 32, format="bgra", image=image) as taken,
        producer.receive_shared(ends[0]) as published,
    ):
        assert (published.layout.format, published.layout.width) == ("bgra", 32)
        assert not taken.wait(0)
        published.publish(samples=1)
        published.signal()
        assert taken.wait()
        taken.take(canvas)
    picture = consumer.capture().color
    assert picture[8, 8].tolist() == RED
    assert picture[7, 7].tolist() != RED
    with pytest.raises(diorama.Error, match="the shared texture is closed"):
        taken.take(canvas)


def test_a_turn_waits_for_its_fence(targets, ends):
    producer, consumer = targets
    with consumer.lease_shared(ends[1], 4, 4) as taken, producer.receive_shared(ends[0]) as given:
        fence = os.eventfd(0)
        given.signal(fence)
        assert not taken.wait(0.01)
        os.eventfd_write(fence, 1)
        os.close(fence)
        assert taken.wait()


def test_closing_a_target_frees_its_textures_and_a_closed_socket_ends_the_wait(ends):
    with diorama.open() as target:
        with pytest.raises(diorama.Error, match="stride is 3"):
            target.lease_shared(ends[0], 4, 4, stride=3)
        shared = target.lease_shared(ends[0], 4, 4)
        ends[1].close()
        with pytest.raises(diorama.Error, match="closed"):
            shared.wait()
    with pytest.raises(diorama.Error, match="the target is closed"):
        shared.publish()
    shared.close()
