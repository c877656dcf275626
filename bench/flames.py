"""Times `diorama render` against flam3-render on the same flames, size and quality.

    python bench/flames.py DIORAMA FILE... [--width 1280] [--quality 100]

Each file's first flame is drawn by both on all cores. A time is that of the whole program.
"""

import argparse
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from xml.etree import ElementTree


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


def seconds(command: list[str], **variables: str) -> tuple[float, float]:
    """On the clock, and on all processors together."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    start = time.monotonic()
    subprocess.run(command, env=os.environ | variables, check=True, capture_output=True)
    wall = time.monotonic() - start
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return wall, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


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
            theirs = seconds(["flam3-render"], **{"in": flame, "out": picture})
            render = [chosen.diorama, "render", flame, "-o", picture, "--size"]
            seconds([*render, "16x16"])  # The driver compiles the shaders once, and keeps them.
            ours = seconds([*render, size])
            print(
                f"{path.name[:24]:24} {theirs[0]:8.2f} {theirs[1]:6.2f} {ours[0]:10.2f}"
                f" {ours[1]:6.2f} {theirs[1] / ours[1]:10.1f}"
            )


if __name__ == "__main__":
    main()
