"""The workloads, the peers' configurations, and the command that runs each pair."""

from __future__ import annotations

import json
import os
import shutil
from dataclasses import asdict, dataclass
from pathlib import Path
from urllib.parse import quote

from install import CACHE, ENV, HERE, NODE_MODULES, PYTHON, SPRITES

FRAMES = ("model", "spheres", "city", "lights", "crowd")
THUMBNAILS = ("thumbnail", "thumbnail-cold")
WORKLOADS = (*FRAMES, *THUMBNAILS, "sprites")
SHADOWED = ("spheres", "city")
STATIC = ("model", "city", "lights")  # no mesh moves


@dataclass(frozen=True)
class Job:
    """What to draw, sent as JSON. With no frames, a peer saves the picture at t = 0 and exits."""

    file: str
    sprites: int
    width: int
    height: int
    frames: int
    warmup: int
    shadows: bool
    static: bool
    snapshot: str
    snapshot_time: float = 1.0
    ambient: float = 0.1
    seconds: float = 15.0  # a slow peer stops measuring after this long


@dataclass(frozen=True)
class Config:
    peer: str
    driver: str
    option: str = ""

    @classmethod
    def parse(cls, peer: str, text: str) -> Config:
        return cls(peer, *text.split("+", 1))

    def __str__(self) -> str:
        return "+".join(filter(None, (self.driver, self.option)))


def product(drivers: str, *options: str) -> list[str]:
    return [
        f"{driver}+{option}".rstrip("+")
        for driver in drivers.split()
        for option in options or ("",)
    ]


BROWSER = "llvmpipe system-llvmpipe lavapipe swiftshader"
WEBGPU = product("system-llvmpipe swiftshader", "webgpu")

# Every configuration that --sweep tries, by peer and workload.
SWEEP: dict[str, dict[str, list[str]]] = {
    "three": {
        **dict.fromkeys(("model", "crowd", *THUMBNAILS), product(BROWSER)),
        **dict.fromkeys(SHADOWED, product(BROWSER, "", "instanced", "batched")),
        "lights": product(BROWSER) + WEBGPU,
    },
    "filament": dict.fromkeys(("model", "lights", "crowd", *THUMBNAILS), product(BROWSER)),
    "pygfx": dict.fromkeys(("model", *SHADOWED, "crowd", *THUMBNAILS), product("lavapipe")),
    "godot": dict.fromkeys(
        ("model", *SHADOWED, "crowd", *THUMBNAILS), product("llvmpipe system-llvmpipe")
    ),
    "vtk": dict.fromkeys(("model", *THUMBNAILS), product("llvmpipe system-llvmpipe")),
    "f3d": dict.fromkeys(THUMBNAILS, product("llvmpipe system-llvmpipe")),
    "sdl": {
        "sprites": [
            "llvmpipe+opengl",
            "system-llvmpipe+opengl",
            *product("lavapipe", "vulkan", "gpu"),
            "cpu+software",
        ]
    },
}

# The configurations of a normal run, where they are not the first one above.
BEST = {
    ("three", "spheres"): ["llvmpipe+instanced"],
    ("three", "city"): product("llvmpipe system-llvmpipe", "instanced"),
    ("three", "lights"): ["system-llvmpipe+webgpu"],
    ("filament", "lights"): ["llvmpipe", "lavapipe"],
    ("sdl", "sprites"): ["llvmpipe+opengl", "lavapipe+gpu"],
}

CANNOT = {
    **{
        ("filament", w): "the npm build fails on setShadowOptions, so no 2048 shadow map"
        for w in SHADOWED
    },
    (
        "godot",
        "lights",
    ): "Godot 3 lights each object with only a few point lights, with another falloff",
    ("pygfx", "lights"): "128 point lights overflow its 64 KiB uniform buffer",
    ("vtk", "lights"): "point lights have no range",
    ("vtk", "crowd"): "its importer does not skin meshes",
    **{("vtk", w): "its shadow pass draws a different picture" for w in SHADOWED},
    **{("f3d", w): "Debian's F3D has no scripted frame loop; see vtk" for w in FRAMES},
}


def configs(peer: str, workload: str, sweep: bool) -> list[Config]:
    every = SWEEP[peer].get(workload, [])
    return [
        Config.parse(peer, text)
        for text in (every if sweep else BEST.get((peer, workload), every[:1]))
    ]


def needs_display(config: Config) -> bool:
    """conda-forge's Mesa has no GLES, so Chromium reaches it through GLX."""
    return config.peer in ("f3d", "godot") or (
        config.peer in ("three", "filament") and config.driver == "llvmpipe"
    )


def environment(config: Config, workload: str, display: str | None) -> dict[str, str]:
    env = {
        key: value for key, value in os.environ.items() if key not in ("DISPLAY", "WAYLAND_DISPLAY")
    }
    env |= {
        "NODE_PATH": str(NODE_MODULES),
        "PYTHONPYCACHEPREFIX": str(CACHE / "pycache"),
        "LIBGL_ALWAYS_SOFTWARE": "1",
        "MESA_SHADER_CACHE_DIR": str(CACHE / "shaders" / config.driver),
        "MESA_SHADER_CACHE_DISABLE": "true" if workload == "thumbnail-cold" else "false",
    }
    Path(env["MESA_SHADER_CACHE_DIR"]).mkdir(parents=True, exist_ok=True)
    env |= {"DISPLAY": display} if display else {"EGL_PLATFORM": "surfaceless"}
    if config.driver == "lavapipe":
        env["VK_DRIVER_FILES"] = env["VK_ICD_FILENAMES"] = str(
            next(ENV.glob("share/vulkan/icd.d/lvp_icd*.json"))
        )
    elif config.driver == "llvmpipe":
        env["LD_LIBRARY_PATH"] = str(ENV / "lib")
    if config.driver.endswith("llvmpipe"):
        libraries = (
            env["LD_LIBRARY_PATH"]
            if config.driver == "llvmpipe"
            else f"/usr/lib/{os.uname().machine}-linux-gnu"
        )
        vendor = CACHE / f"egl-{config.driver}.json"
        icd = {"library_path": f"{libraries}/libEGL_mesa.so.0"}
        vendor.write_text(json.dumps({"file_format_version": "1.0.0", "ICD": icd}))
        env["__EGL_VENDOR_LIBRARY_FILENAMES"] = str(vendor)
    return env


def diorama_command(binary: Path, job: Job) -> list[object]:
    size = ["--size", f"{job.width}x{job.height}"]
    if not job.frames:
        return [binary, "render", job.file, *size, "--plain", "-o", job.snapshot]
    loop = [*size, "--frames", job.frames, "--warmup", job.warmup]
    output = ["--snapshot", job.snapshot, "--json"]
    if job.sprites:
        return [binary, "bench", "--sprites", job.sprites, *loop, *output]
    shadows = ["--shadows"] if job.shadows else []
    return [
        binary,
        "bench",
        job.file,
        *loop,
        "--plain",
        *shadows,
        "--snapshot-time",
        job.snapshot_time,
        *output,
    ]


def peer_command(config: Config, job: Job) -> list[object]:
    if config.peer == "sdl":
        loop = [job.frames, job.warmup, job.seconds, job.snapshot_time]
        return [SPRITES, config.option, job.sprites, job.width, job.height, *loop, job.snapshot]
    if config.peer == "f3d":
        view = [f"--resolution={job.width},{job.height}", "--camera-index=0", "--bg-color=0,0,0"]
        return ["f3d", job.file, "--dry-run", *view, f"--output={job.snapshot}"]
    message = asdict(job) | asdict(config)
    if config.peer == "godot":
        project = ["--path", HERE / "renderers/godot", "--audio-driver", "Dummy", "-s", "bench.gd"]
        return ["stdbuf", "-oL", "godot3", *project, f"--job={quote(json.dumps(message))}"]
    if config.peer in ("three", "filament"):
        return [
            "node",
            HERE / "renderers/web/drive.mjs",
            json.dumps(message | {"chromium": shutil.which("chromium")}),
        ]
    return [PYTHON, HERE / f"renderers/{config.peer}_peer.py", json.dumps(message)]
