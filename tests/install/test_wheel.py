import sys

import pytest

SCRIPT = """
import diorama
for host, model in (False, "square.gltf"), (True, "triangle.obj"):
    with diorama.open(width=32, height=32, host=host) as target:
        target.load(model)
        print(target.capture(ids=True).ids.any())
with diorama.open(width=32, height=32) as target:
    with target.batch() as batch:
        batch.set_layers(1, layers=[{"texts": [{"string": "#", "size": 24}]}])
    print(target.capture().color[..., 0].max() > 200)
"""


def test_pip_installs_it_from_git_and_it_draws(url, outside, tmp_path):
    pytest.importorskip("scikit_build_core")
    options = ["--no-build-isolation", "--no-index", "--no-deps", "--target", "site"]
    outside(
        sys.executable, "-m", "pip", "install", *options, f"git+{url}#subdirectory=bindings/python"
    )
    (tmp_path / "triangle.obj").write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
    alone = {"PYTHONPATH": "site", "PATH": ""}
    assert outside(sys.executable, "-c", SCRIPT, **alone).split() == ["True"] * 3
    assert "diorama" in outside(sys.executable, "-m", "diorama", "--version", **alone)
    assert (tmp_path / "site/diorama/py.typed").exists()
