"""Times everyday jobs with default settings, through each interface.

    DIORAMA_CORPUS=FOLDER ./dev exec python bench/everyday.py

The folder holds the public files that the tests use. A job whose file is missing is left out.
"""

import os
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from timing import time_program

PROGRAM = str(Path(__file__).parents[1] / "build/release/bin/diorama")
CORPUS = Path(os.environ.get("DIORAMA_CORPUS", ""))
HELMET = CORPUS / "gltf/showcase/FlightHelmet/FlightHelmet.gltf"
FOX = CORPUS / "gltf/khronos/Fox.glb"
ROUNDS = 3

PYTHON = """
import sys, diorama
path, width, height, only_measures = sys.argv[1], *map(int, sys.argv[2:])
with diorama.open(width=width, height=height) as target:
    target.load(path)
    if only_measures:
        target.capture(no_color=True, depth=True, ids=True)
    else:
        target.capture().save("out.png")
"""

ELIXIR = """
[path | numbers] = System.argv()
[width, height, only_measures] = Enum.map(numbers, &String.to_integer/1)
{:ok, target} = Diorama.open(width: width, height: height)
{:ok, _} = Diorama.load(target, path)
if only_measures == 1 do
  {:ok, _} = Diorama.capture_frame(target, no_color: true, depth: true, ids: true)
else
  {:ok, image} = Diorama.capture(target)
  :ok = Diorama.Image.save(image, "out.png")
end
"""


@dataclass(frozen=True)
class Picture:
    name: str
    file: Path
    width: int = 1280
    height: int = 720
    only_measures: bool = False


PICTURES = [
    Picture("FlightHelmet", HELMET),
    Picture("FlightHelmet, 64x64", HELMET, 64, 64),
    Picture("FlightHelmet, 3840x2160", HELMET, 3840, 2160),
    Picture("FlightHelmet, depth and ids", HELMET, only_measures=True),
    Picture("A Quake map", CORPUS / "quake/maps/start.bsp"),
    Picture("A Freedoom map", Path("/usr/share/games/doom/freedoom2.wad")),
    Picture("31,000 splats", CORPUS / "splat/playbot_31k.spz"),
]


def seconds(command: list[str], folder: str, rounds: int = ROUNDS) -> str:
    """The least wall time of a whole process, and its CPU time in brackets."""
    return "{:.2f} ({:.2f})".format(*min(time_program(command, folder) for _ in range(rounds)))


def commands(picture: Picture) -> list[list[str]]:
    outputs = ["--depth", "d.npy", "--ids", "i.npy"] if picture.only_measures else ["-o", "out.png"]
    file = str(picture.file.resolve())
    render = [PROGRAM, "render", file, "--size", f"{picture.width}x{picture.height}", *outputs]
    words = [file, str(picture.width), str(picture.height), str(int(picture.only_measures))]
    return [
        render,
        [*render, "--host"],
        [sys.executable, "-c", PYTHON, *words],
        ["elixir", "-e", ELIXIR, *words],
    ]


def row(name: str, cells: list[str]) -> None:
    print(f"{name:30}", *(f"{cell:>15}" for cell in cells), flush=True)


def main() -> None:
    row("seconds (CPU seconds)", ["command line", "--host", "Python", "Elixir"])
    with tempfile.TemporaryDirectory() as folder:
        starts = [[sys.executable, "-c", "import diorama"], ["elixir", "-e", ":ok"]]
        row("Starting the language", ["", "", *(seconds(each, folder) for each in starts)])
        for picture in PICTURES:
            if picture.file.exists():
                row(picture.name, [seconds(each, folder) for each in commands(picture)])
        if HELMET.exists():
            video = [PROGRAM, "render", str(HELMET.resolve()), "--turntable", "--frames", "60"]
            row("A turntable of 60 frames", [seconds([*video, "-o", "out.mp4"], folder, 1)])
        if FOX.exists():
            names = [f"fox{number}.glb" for number in range(1000)]
            for name in names:
                Path(folder, name).write_bytes(FOX.read_bytes())
            many = [PROGRAM, "render", *names, "--size", "256x256", "-o", "{name}.png"]
            row("1,000 thumbnails of Fox", [seconds(many, folder, 1)])


if __name__ == "__main__":
    main()
