"""What `cmake --install` leaves is enough to build and run a program, wherever it is put."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["DIORAMA"]).parents[1]
MODEL = ROOT / "tests/support/square.gltf"

PROJECT = f"""
cmake_minimum_required(VERSION 3.25)
project(outside C)
find_package(diorama 0.1 REQUIRED)
add_executable(draw "{ROOT}/tests/install/draw.c")
target_link_libraries(draw PRIVATE diorama::diorama)
"""


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    subprocess.check_output(["cmake", "--install", BUILD, "--prefix", folder / "first"])
    return (folder / "first").rename(folder / "second")


@pytest.fixture
def run(tmp_path):
    def run(*command, **options):
        return subprocess.check_output(command, cwd=tmp_path, text=True, **options)

    return run


def test_the_program_draws_with_an_empty_environment(prefix, run, tmp_path):
    cache = {name: value for name, value in os.environ.items() if name == "XDG_CACHE_HOME"}
    options = ["--host", "--size", "16x16", "-o", "square.png"]
    run(prefix / "bin/diorama", "render", MODEL, *options, env=cache)
    assert (tmp_path / "square.png").exists()


def test_every_companion_is_installed_and_the_fonts_have_their_licences(prefix):
    [folder] = prefix.glob("lib*/diorama")
    built = {path.name for path in (BUILD / "lib/diorama").iterdir()}
    assert {path.name for path in folder.iterdir()} == built
    notices = (prefix / "share/doc/diorama/licenses/README.md").read_text()
    assert all(font.name in notices for font in folder.glob("*.ttf"))


def test_pkg_config_gives_the_flags_to_link_with(prefix, run):
    [folder] = prefix.glob("lib*/pkgconfig")
    found = os.environ | {"PKG_CONFIG_PATH": str(folder)}
    flags = run("pkg-config", "--cflags", "--libs", "diorama", env=found).split()
    run("cc", ROOT / "tests/install/draw.c", *flags, f"-Wl,-rpath,{folder.parent}", "-o", "draw")
    assert run("./draw", MODEL) == "255 0 0 255\n"


def test_cmake_finds_the_package(prefix, run, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(PROJECT)
    run("cmake", "-G", "Ninja", "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    assert run("build/draw", MODEL) == "255 0 0 255\n"


def test_the_man_page_has_every_command_and_option_of_the_help(prefix, run):
    page = (prefix / "share/man/man1/diorama.1").read_text().replace("\\-", "-")
    commands = re.findall(r"^  (\w+) ", run(prefix / "bin/diorama", "--help"), re.MULTILINE)
    assert "render" in commands
    for command in commands:
        assert f".SS diorama {command} " in page
        options = re.findall(r"--[a-z-]+", run(prefix / "bin/diorama", command, "--help"))
        assert set(options) <= set(re.findall(r"--[a-z-]+", page))


def complete_in_bash(prefix, run, line):
    script = """source "$1"; read -ra COMP_WORDS <<<"${2//=/ = }"
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _diorama; printf '%s\\n' "${COMPREPLY[@]}" """
    return run("bash", "-c", script, "", prefix / "share/bash-completion/completions/diorama", line)


def complete_in_fish(prefix, run, line):
    file = prefix / "share/fish/vendor_completions.d/diorama.fish"
    found = os.environ | {"PATH": f"{prefix}/bin:{os.environ['PATH']}"}
    return run("fish", "-N", "-c", "source $argv[1]; complete -C $argv[2]", file, line, env=found)


@pytest.mark.parametrize(
    ("shell", "complete"), [("bash", complete_in_bash), ("fish", complete_in_fish)]
)
def test_a_shell_completes_commands_options_choices_and_files(
    prefix, run, tmp_path, shell, complete
):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "robot.glb").touch()
    for line, words in {
        "diorama ren": {"render"},
        "diorama render --tone": {"--tone-map"},
        "diorama render --tone-map ac": {"aces"},
        "diorama render --tone-map=ag": {"agx"},
        "diorama render --size rob": set(),
        "diorama render rob": {"robot.glb"},
        "diorama render -o rob": {"robot.glb"},
        "diorama dump --tone": set(),
    }.items():
        offers = complete(prefix, run, line).strip().splitlines()
        assert {offer.split("\t")[0].split("=")[-1] for offer in offers} == words, line


def test_zsh_reads_its_completions(prefix, run):
    if not shutil.which("zsh"):
        pytest.skip("zsh is not installed")
    script = '_arguments() { print -l -- "$@" }; words=(diorama render -); CURRENT=3; source $1'
    offers = run("zsh", "-fc", script, "", prefix / "share/zsh/site-functions/_diorama")
    assert re.search(r"^--tone-map=\[.*aces", offers, re.MULTILINE)
    assert "--warmup" not in offers
