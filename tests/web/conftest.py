"""The tests of the web server and of the page that it serves."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def node():
    """The start of a command that runs a script of web/tests."""
    web = Path(__file__).resolve().parents[2] / "web"
    reads_types = ["node", "-e", "process.exit(process.features.typescript ? 0 : 1)"]
    if not shutil.which("node") or subprocess.run(reads_types).returncode:
        pytest.skip("there is no Node.js that runs TypeScript")
    if not (web / "node_modules").is_dir():
        pytest.skip("the packages of web/package.json are not installed")
    return lambda script: ["node", web / "tests" / script]


@pytest.fixture(scope="session")
def corpus():
    if not os.environ.get("DIORAMA_CORPUS"):
        pytest.skip("DIORAMA_CORPUS is not set")
    return Path(os.environ["DIORAMA_CORPUS"])
