"""The manual's code is run. What needs a display or a game's files is compiled or parsed."""

import json
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from manual import ROOT, samples

PROGRAM = Path(os.environ["DIORAMA"])
NEEDS_MORE = re.compile(
    r"window ?[:=] ?[tT]rue|terminal ?[:=] ?[tT]rue|\bserve\b|MyApp|receive do|\(peer,|git:"
    r"|\"(?!robot\.|tiles\.)[^\"]*\.(bsp|wad|ply|spz|splat|npy|nrrd|json|glb|wgsl|glsl|comp)\""
)


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("code", list(samples("c")))
def test_c(code, folder):
    frame = Path(__file__).with_name("sample.c.in").read_text()
    frame = frame.replace("SUBMIT_IS_LEFT_OUT", str(int("dio_submit" not in code)))
    source = code if "int main" in code else frame.replace("\nSAMPLE\n", f"\n{code}")
    (folder / "sample.c").write_text(source)
    library = PROGRAM.parents[1] / "lib"
    flags = ["-std=gnu17", "-Wall", "-Werror", "-Wno-unused", f"-I{ROOT}/include"]
    run("cc", *flags, "sample.c", f"-L{library}", f"-Wl,-rpath,{library}", "-ldiorama", "-lm")
    if not NEEDS_MORE.search(code):
        run("./a.out")


PYTHON = """
import math, diorama, numpy, numpy as np
from concurrent.futures import ThreadPoolExecutor
target = diorama.open(width=32, height=32)
model = target.load("robot.glb")
corners, uvs = [(0, 0, 0), (1, 0, 0), (1, 0, 1), (0, 0, 1)], [(0, 0), (1, 0), (1, 1), (0, 1)]
keys, positions, angles = [1], [(0, 1, 0)], [0, 1]
with target.batch() as batch:
    batch.set_instance(1)
"""


@pytest.mark.parametrize("code", list(samples("python")))
def test_python(code):
    compile(code, "sample", "exec")
    if not NEEDS_MORE.search(code):
        # Dask is slow to start, and has tests of its own.
        run(sys.executable, "-c", PYTHON + code.replace("distributed.Client", "ThreadPoolExecutor"))


ELIXIR = """
{:ok, target} = Diorama.open(width: 32, height: 32)
{:ok, model} = Diorama.load(target, "robot.glb")
:ok = Diorama.submit(target, for(key <- [1, 4], do: {:set_instance, key, []}))
corners = [{0, 0, 0}, {1, 0, 0}, {1, 0, 1}, {0, 0, 1}]
{packed_keys, packed_doubles} = {<<1::little-64>>, <<0::192>>}
{result, _} = Code.eval_string(System.fetch_env!("SAMPLE"), binding())
false = match?({:error, _}, result)
"""


@pytest.mark.parametrize("code", list(samples("elixir")))
def test_elixir(code):
    parse = 'Code.string_to_quoted!(System.fetch_env!("SAMPLE"))'
    script = parse if NEEDS_MORE.search(code) else ELIXIR
    run("elixir", "-e", script, env=os.environ | {"SAMPLE": code})


@pytest.mark.parametrize("code", list(samples("json")))
def test_json(code):
    for document in code.splitlines() if code.startswith('{"') and "}\n{" in code else [code]:
        json.loads(document)
    if code.startswith('{"op"') and not NEEDS_MORE.search(code):
        run(PROGRAM, "render", "-", "--size", "32x32", "-o", "a.png", input=code)


def commands(code):
    """The words of each use of the program, with the lines of any here-document."""
    pattern = r"^(?:diorama|\./dev run) (.*?)(?:<<'END'\n((?s:.*?))^END)?$"
    for line, document in re.findall(pattern, code.replace("\\\n", ""), re.MULTILINE):
        words = shlex.split(re.split(r" [|&]", line)[0], comments=True)
        if words:
            yield words, document


def can_run(words):
    inputs = [word for word in words[1:2] if not word.startswith("-")]
    return (
        words[0] in ("render", "bench", "info", "dump", "host", "manual")
        and (words[0] == "manual" or all(map(os.path.exists, inputs)))
        and not {"--device", "--env", "--show", "--window", "--path-trace"} & set(words)
        # The showcase has a test of its own, and is slow to start.
        and (inputs or words[0] not in ("render", "bench"))
    )


@pytest.mark.parametrize("code", [each for each in samples("sh") if any(commands(*each.values))])
def test_the_command_line(code, folder):
    for words, document in commands(code):
        output = None
        if ">" in words:
            *words, _, output = words
        words = [str(path) for word in words for path in expand(word)]
        if not can_run(words):
            # The options before --help are read and checked. Capitals stand for the reader's own.
            if not {"MODEL", "WxH"} & set(words):
                run(PROGRAM, *words, "--help")
            continue
        if words[0] in ("render", "bench"):
            words += ["--size", "32x32", *(["--frames", "2"] if "--frames" in words else [])]
        printed = run(PROGRAM, *words, input=document)
        assert '"error"' not in printed
        if output:
            (folder / output).write_text(printed)


def expand(word):
    return ("*" in word and sorted(Path().glob(word))) or [word]
