"""Each test builds the committed tree from a git URL, with nothing of the checkout's build."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture
def url():
    return ROOT.as_uri()


@pytest.fixture
def outside(tmp_path):
    """Runs a command in a folder that holds only a model, and gives its output."""
    shutil.copy(ROOT / "tests/support/square.gltf", tmp_path)
    clean = {
        name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "ERL_LIBS")
    }

    def run(*command, **variables):
        done = subprocess.run(
            command, cwd=tmp_path, env=clean | variables, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run
