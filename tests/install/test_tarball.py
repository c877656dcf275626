import os
from pathlib import Path


def test_the_tarball_draws_wherever_it_is_unpacked(outside, tmp_path):
    outside("cpack", "--config", Path(os.environ["DIORAMA"]).parents[1] / "CPackConfig.cmake")
    [tarball] = tmp_path.glob("diorama-*.tar.gz")
    outside("tar", "xf", tarball, "--strip-components=1")
    outside("env", "-i", "bin/diorama", "render", "square.gltf", "--size", "16x16", "-o", "a.png")
    assert (tmp_path / "a.png").exists()
    assert (tmp_path / "share/man/man1/diorama.1").exists()
