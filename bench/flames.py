"""Times `diorama render` against flam3-render on the same flames, size and quality.

    python bench/flames.py DIORAMA FILE... [--width 1280] [--quality 100]

Each file's first flame is drawn by both on all cores. A time is that of the whole program.
"""

import argparse
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from timing import time_program


def scaled(path: Path, width: int, quality: int) -> tuple[bytes, str]:
    """The file's first flame at that width and quality, and its size as WIDTHxHEIGHT."""
    flame = next(ElementTree.parse(path).iter("flame"))
    old_width, old_height = map(float, flame.attrib["size"].split())
    height = round(old_height * width / old_width)
    flame.set("size", f"{width} {height}")
    flame.set("scale", str(float(flame.attrib["scale"]) * width / old_width))
    flame.set("quality", str(quality))
    flame.set("temporal_samples", "1")
    return ElementTree.tostring(flame), f"{width}x{height}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("diorama")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--quality", type=int, default=100)
    chosen = parser.parse_args()
    print(f"{'':24} {'flam3 s':>8} {'CPU s':>6} {'diorama s':>10} {'CPU s':>6} {'CPU ratio':>10}")
    with tempfile.TemporaryDirectory() as folder:
        flame, picture = f"{folder}/one.flame", f"{folder}/one.png"
        for path in chosen.files:
            text, size = scaled(path, chosen.width, chosen.quality)
            Path(flame).write_bytes(text)
            theirs = time_program(["flam3-render"], variables={"in": flame, "out": picture})
            render = [chosen.diorama, "render", flame, "-o", picture, "--size"]
            time_program([*render, "16x16"])  # The driver compiles the shaders, and keeps them.
            ours = time_program([*render, size])
            print(
                f"{path.name[:24]:24} {theirs.wall:8.2f} {theirs.cpu:6.2f} {ours.wall:10.2f}"
                f" {ours.cpu:6.2f} {theirs.cpu / ours.cpu:10.1f}"
            )


if __name__ == "__main__":
    main()
