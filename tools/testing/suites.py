"""What there is to test, and the settings that it runs under. A new suite is a line in `jobs`."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .jobs import REPORT, Job, read_cmocka, read_junit

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"

# The sanitize pass also runs under Vulkan's validation. It is the slower one, so it starts first.
PRESETS = ("sanitize", "threads", "release")

# These run no code that a sanitizer could watch: Python cannot load a sanitized library.
RELEASE_ONLY = {"image_other_programs", "library_exports", "library_install", "tools_runner"}

# These areas too, since their subject is a language's binding, or their program is written in one.
WEB_CLIENTS = ("web_browser", "web_codec", "web_interpolation", "web_library", "web_load")
BINDINGS = ("python_", "install_", "docs_", *WEB_CLIENTS)

# These build the whole library again or take minutes, so they run only when a pattern holds the
# name of their area.
ON_REQUEST = ("install_", "soak_", "threads_", "card_")

# The areas that run other programs again: at full length, under ThreadSanitizer, and with lavapipe
# standing in for a graphics card.
SOAKED = ("faults_endurance", "faults_memory", "faults_degenerate", "cli_faults")
THREADED = (
    "base_base",
    "cli_terminal",
    "geometry_background",
    "host_channel",
    "host_t",
    "live_events",
    "live_history",
    "live_pacing",
    "live_window",
    "sharing_processes",
    "target_offscreen",
    "web_serve",
)
ON_CARD = ("render_", "fields_", "temporal_", "shader_", "post_", "faults_degenerate")


def programs(extension: str) -> Iterator[tuple[str, Path]]:
    """tests/AREA/test_NAME is called AREA_NAME."""
    for path in sorted(ROOT.glob(f"tests/*/test_*{extension}")):
        yield f"{path.parent.name}_{path.stem.removeprefix('test_')}", path


def jobs(preset: str) -> Iterator[Job]:
    def again(job: Job, area: str, *settings: str) -> Job:
        command = ["env", *settings, *job.command]
        return replace(job, name=f"{area}_{job.name}", command=command, time_limit=3600)

    for job in usual_jobs(preset):
        if preset != "threads":
            yield job
        elif job.name.startswith(THREADED):
            yield again(job, "threads")
        if preset == "release" and job.name.startswith(SOAKED):
            yield again(job, "soak", "DIORAMA_SOAK=1")
        if preset == "release" and job.name.startswith(ON_CARD):
            yield again(job, "card", "DIORAMA_LIKE_CARD=1")


def usual_jobs(preset: str) -> Iterator[Job]:
    pytest = [sys.executable, "-m", "pytest", "--quiet", f"--junit-xml={REPORT}"]
    product = ["bin/diorama", "diorama", "diorama_static"]
    product += [f"example_{path.stem}" for path in sorted((ROOT / "examples").rglob("*.c"))]
    bindings = ["bin/diorama", "bindings", "stream_vectors"]
    if preset == "release":
        tests = ROOT / "bindings/elixir/test"
        files = ["-r", str(tests / "test_helper.exs"), "-pr", str(tests / "*_test.exs")]
        command = ["env", "JUNIT_REPORT=" + REPORT, "elixir", *files]
        yield Job("elixir_binding", preset, bindings, command, read_junit)
    for name, path in programs(".py"):
        if name.startswith(BINDINGS):
            if preset == "release":
                yield Job(name, preset, bindings, [*pytest, str(path)], read_junit)
        elif preset == "release" or name not in RELEASE_ONLY:
            yield Job(name, preset, product, [*pytest, str(path)], read_junit)
    for name, _ in programs(".c"):
        yield Job(name, preset, [name], [str(BUILD / preset / "tests" / name)], read_cmocka)


def environment(preset: str) -> dict[str, str]:
    settings = {
        "DIORAMA": str(BUILD / preset / "bin/diorama"),
        "DIORAMA_VECTORS": str(BUILD / preset / "tests/stream_vectors"),
        # Mesa keeps compiled shaders here, so a pipeline is compiled once for the whole suite.
        "XDG_CACHE_HOME": str(BUILD / "cache"),
    }
    if preset == "sanitize":
        suppressions = Path(__file__).with_name("leaks.supp")
        settings |= {
            "DIORAMA_VALIDATE": "1",
            # Status 1 is the program's own way to refuse bad input, which tests expect.
            "ASAN_OPTIONS": "allocator_may_return_null=1:exitcode=99",
            "UBSAN_OPTIONS": "print_stacktrace=1:exitcode=99",
            "LSAN_OPTIONS": f"suppressions='{suppressions}':print_suppressions=0",
            # A driver that was unloaded could not be named in a suppression.
            "VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING": "1",
        }
    if preset == "threads":
        suppressions = Path(__file__).with_name("races.supp")
        settings |= {
            "TSAN_OPTIONS": f"suppressions='{suppressions}':halt_on_error=1:die_after_fork=0",
            "VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING": "1",
        }
    return {**os.environ, **settings}
