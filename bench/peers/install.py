"""Installs whatever is missing: peers, drivers and generated scenes."""

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("DIORAMA_BENCH_CACHE", "~/.cache/diorama-bench")).expanduser().resolve()
ENV = CACHE / "env"
PYTHON = ENV / "bin/python"
NODE_MODULES = CACHE / "npm/node_modules"
SPRITES = CACHE / "sprites"

CONDA = [
    "python=3.12", "numpy", "pillow", "pygfx=0.16", "vtk-base=9.7", "sdl3=3.4",
    "mesa-lavapipe=26.2", "mesa-llvmpipe=26.2", "libegl", "libgl", "libvulkan-loader",
]  # fmt: skip
NPM = ["three@0.188", "filament@1.53", "playwright-core@1"]
APT = ["chromium", "xvfb", "libegl1", "libegl-mesa0", "libgles2", "libgl1-mesa-dri"]


def run(*command: object) -> None:
    print("+", *command, file=sys.stderr)
    subprocess.run([str(part) for part in command], check=True, stdout=sys.stderr)


def once(directory: Path, *command: object) -> None:
    """Runs the command unless the same one has already filled the directory."""
    stamp = directory / ".installed"
    if not stamp.exists() or stamp.read_text() != repr(command):
        shutil.rmtree(directory, ignore_errors=True)
        run(*command)
        stamp.write_text(repr(command))


def apt(packages: list[str]) -> None:
    def installed(name: str) -> bool:
        return (
            b"ok installed"
            in subprocess.run(["dpkg", "-s", name], capture_output=True, check=False).stdout
        )

    if missing := [name for name in packages if not installed(name)]:
        apt_get = [*(["sudo"] if os.geteuid() else []), "apt-get", "-qq"]
        run(*apt_get, "update")
        run(*apt_get, "install", "-y", "--no-install-recommends", *missing)


def install(peers: set[str]) -> None:
    CACHE.mkdir(parents=True, exist_ok=True)
    once(ENV, "micromamba", "create", "-q", "-y", "-p", ENV, "-c", "conda-forge", *CONDA)
    if peers & {"three", "filament"}:
        apt(APT)
        once(
            NODE_MODULES,
            "npm",
            "install",
            "--prefix",
            NODE_MODULES.parent,
            "--no-package-lock",
            "--no-save",
            *NPM,
        )
    if "f3d" in peers:
        apt(["f3d", "xvfb"])
    if "godot" in peers:
        apt(["godot3", "xvfb"])
    source = HERE / "renderers/sprites.c"
    if "sdl" in peers and (
        not SPRITES.exists() or SPRITES.stat().st_mtime < source.stat().st_mtime
    ):
        run(
            "cc",
            "-O2",
            source,
            f"-I{ENV}/include",
            f"-L{ENV}/lib",
            f"-Wl,-rpath,{ENV}/lib",
            "-lSDL3",
            "-lm",
            "-o",
            SPRITES,
        )


def scene(name: str, seed: int, scale: float) -> Path:
    generator = HERE / "scenes.py"
    source = generator.read_bytes() + (HERE / "modelling.py").read_bytes()
    revision = hashlib.sha256(source).hexdigest()[:8]
    path = CACHE / "scenes" / f"{name}-{seed}-{scale:g}-{revision}.glb"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        partial = path.with_suffix(".partial")
        run(PYTHON, generator, name, partial, "--seed", seed, "--scale", scale)
        partial.rename(path)
    return path
