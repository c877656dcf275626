"""What `cmake --install` leaves is enough to build and run a program, wherever it is put."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["DIORAMA"])


def test_an_installed_tree_can_be_moved_linked_with_and_run(tmp_path):
    def run(*command, **variables):
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | variables, text=True)

    run("cmake", "--install", PROGRAM.parents[1], "--prefix", "first")
    prefix = (tmp_path / "first").rename(tmp_path / "second")
    [library] = prefix.glob("**/libdiorama.so")
    companions = {path.name for path in (PROGRAM.parents[1] / "lib/diorama").iterdir()}
    assert {path.name for path in library.with_name("diorama").iterdir()} == companions

    found = {"PKG_CONFIG_PATH": str(library.with_name("pkgconfig"))}
    flags = run("pkg-config", "--cflags", "--libs", "diorama", **found).split()
    run("cc", ROOT / "examples/first.c", *flags, "-lm", "-o", "example")

    model = ROOT / "tests/support/square.gltf"
    run(prefix / "bin/diorama", "render", model, "--host", "--size", "16x16", "-o", "square.png")
    assert (tmp_path / "square.png").exists()
