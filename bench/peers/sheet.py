"""Puts snapshots side by side: sheet.py OUT.png LABEL PNG [LABEL PNG ...]

Prints, as JSON, each picture's mean absolute difference (0..255) from the first one.
"""

import json
import sys

import numpy as np
from PIL import Image, ImageDraw


def main(output: str, *pairs: str) -> None:
    images = [Image.open(path).convert("RGB") for path in pairs[1::2]]
    width, height = images[0].size
    columns = min(len(images), 2 if len(images) <= 4 else 3)
    sheet = Image.new("RGB", (columns * width, -(-len(images) // columns) * height))
    for i, (label, image) in enumerate(zip(pairs[::2], images, strict=True)):
        x, y = i % columns * width, i // columns * height
        sheet.paste(image, (x, y))
        ImageDraw.Draw(sheet).text(
            (x + 8, y + 8), label, font_size=height // 26, stroke_width=2, stroke_fill="black"
        )
    sheet.save(output, compress_level=1)
    arrays = [np.asarray(image.resize((width, height)), float) for image in images]
    print(json.dumps([np.abs(array - arrays[0]).mean() for array in arrays]))


if __name__ == "__main__":
    main(*sys.argv[1:])
