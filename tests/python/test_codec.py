"""The codec writes what C's does, and refuses what is not a field's kind of value."""

import base64
import json
import os
import subprocess

import numpy as np
import pytest

import diorama
from diorama import _codec


def from_json(field, value):
    match field:
        case _codec.Nested():
            return record_from_json(field.layout, value)
        case _codec.Records():
            return [from_json(field.element, each) for each in value]
        case _codec.Array() if isinstance(value, str):
            return base64.b64decode(value)
        case _codec.Array() | _codec.Numbers() if isinstance(value, list):
            return [int(each) if isinstance(each, str) else each for each in value]
        case _codec.Numbers() if isinstance(value, str):
            return int(value)
    return value


def record_from_json(layout, given):
    fields = {field.name.removesuffix("_"): field for field in layout.fields}
    return {fields[name].name: from_json(fields[name], value) for name, value in given.items()}


class JsonBatch(diorama.Batch):
    def _add(self, name, code, key, layout, given):
        super()._add(name, code, key, layout, layout and record_from_json(layout, given))


def test_it_writes_the_same_bytes_as_the_c_codec():
    lines = subprocess.check_output([os.environ["DIORAMA_VECTORS"]]).splitlines()
    assert len(lines) > 1000
    for line, expected in zip(lines[::2], lines[1::2], strict=True):
        fields = json.loads(line)
        name, key = fields.pop("op"), fields.pop("id", None)
        if name == "tick":
            fields.setdefault("time", 0)
        batch = JsonBatch()
        getattr(batch, name)(*[int(key)] if key else [], **fields)
        assert bytes(batch).hex() == expected.decode(), line


def test_defaults_that_are_spelt_out_are_left_off_the_end():
    batch = diorama.Batch()
    batch.move(5, position=(0, 0, 0), rotation=(0, 0, 0, 1), scale=np.ones(3))
    assert bytes(batch)[16:] == bytes([10, 0, 0, 0, 11, 0, 5, 0, 0, 0, 0, 0, 0, 0])


def test_any_layout_of_an_array_gives_the_same_bytes():
    positions = np.arange(12.0).reshape(4, 3)
    forms = [positions.tolist(), np.asfortranarray(positions), positions.astype(">f4")]
    forms += [positions.ravel(), positions.tobytes(), np.repeat(positions, 2, 0)[::2]]
    written = set()
    for form in [positions, *forms]:
        batch = diorama.Batch()
        batch.move_many(keys=[1, 2, 3, 2**63 + 1], positions=form)
        written.add(bytes(batch))
    assert len(written) == 1
    assert (2**63 + 1).to_bytes(8, "little") + b"\1" + positions.tobytes() in written.pop()


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"position": [[0, 0, 0]]}, "no field 'position'; did you mean 'positions'"),
        ({"positions": np.zeros((3, 4))}, r"positions: its shape is \(3, 4\)"),
        ({"positions": np.zeros((3, 3)), "uvs": np.zeros((2, 2))}, "uvs: it has 2 elements"),
        ({"parts": [{"first": -1}]}, "first: it is -1, and must be a whole number from 0 to 4294"),
        ({"indices": [0.5, 1, 2]}, "indices: it holds float64"),
        ({"indices": [-1, 1, 2]}, "indices: its numbers must be from 0"),
        ({"parts": [{}, {"topology": "quads"}]}, "parts: element 1: topology: .* triangles,"),
    ],
)
def test_a_mistake_names_its_field_and_leaves_the_batch_as_it_was(fields, message):
    batch = diorama.Batch()
    batch.tick(1)
    before = bytes(batch)
    with pytest.raises(diorama.Error, match=f"set_mesh 3: .*{message}"):
        batch.set_mesh(3, **fields)
    assert bytes(batch) == before


@pytest.mark.parametrize("scale", [2, (1, 2), "abc"])
def test_what_is_not_a_vector_is_shown_beside_what_would_be(scale):
    with pytest.raises(diorama.Error) as refusal:
        diorama.Batch().move(1, scale=scale)
    assert f"move 1: scale: it is {scale!r}, and must be 3 finite numbers" in str(refusal.value)
