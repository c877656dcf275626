"""Files from Pillow, NumPy and the specifications are read right, and ours are read by them."""

import ctypes
import io
import os
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

library = ctypes.CDLL(str(Path(os.environ["DIORAMA"]).parents[1] / "lib/libdiorama.so"))
library.dio_image_encode.restype = ctypes.c_void_p
SAMPLE_TYPES = [np.uint8, np.float32, np.uint32]


class Picture(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_uint32) for name in ("width", "height", "channels", "type")),
        ("pixels", ctypes.c_void_p),
    )


class Error(ctypes.Structure):
    _fields_ = (("code", ctypes.c_int), ("message", ctypes.c_char * 508))

    def unless(self, succeeded):
        if not succeeded and b"built without" in self.message:
            pytest.skip(self.message.decode())
        if not succeeded:
            raise ValueError(self.message.decode())


def decode(file):
    picture, error = Picture(), Error()
    size = ctypes.c_size_t(len(file))
    error.unless(
        library.dio_image_decode(file, size, ctypes.byref(picture), ctypes.byref(error)) & 1
    )
    pixels = np.empty((picture.height, picture.width, 4), SAMPLE_TYPES[picture.type])
    ctypes.memmove(pixels.ctypes.data, picture.pixels, pixels.nbytes)
    library.dio_image_free(ctypes.byref(picture))
    return pixels


def encode(pixels, name):
    height, width, channels = np.atleast_3d(pixels).shape
    picture = Picture(width, height, channels, SAMPLE_TYPES.index(pixels.dtype), pixels.ctypes.data)
    size, error = ctypes.c_size_t(), Error()
    address = library.dio_image_encode(
        ctypes.byref(picture), name.encode(), ctypes.byref(size), ctypes.byref(error)
    )
    error.unless(address)
    file = ctypes.string_at(address, size.value)
    library.dio_free(ctypes.c_void_p(address))
    return file


def noise(*shape, low=0, high=256, dtype=np.uint8):
    return np.random.default_rng(7).integers(low, high, shape).astype(dtype)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def pillow_reads(file):
    return np.asarray(Image.open(io.BytesIO(file)).convert("RGBA"))


def png(width, height, depth, colour, filtered, interlaced=False, extra=()):
    header = struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, interlaced)
    stream = zlib.compress(filtered)
    parts = [(b"IDAT", stream[:5]), (b"IDAT", stream[5:])]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in [(b"IHDR", header), *extra, *parts, (b"IEND", b"")]
    )


@pytest.mark.parametrize(("channels", "colour"), [(3, 2), (4, 6)])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 40), (2, 40), (5, 40), (211, 300)])
@pytest.mark.parametrize("spread", [3, 256])  # Small differences make the predictor's ties common.
def test_png_rows_under_any_mix_of_filters(channels, colour, width, height, spread):
    rows = noise(height, 1 + width * channels, low=-spread + 1, high=spread)
    rows[:, 0] = np.minimum(noise(height, high=9), 4)
    file = png(width, height, 8, colour, rows.tobytes())
    assert np.array_equal(decode(file), pillow_reads(file))


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P"])
def test_png_in_grey_or_with_a_palette(mode):
    file = saved(Image.fromarray(noise(9, 13, 4)).convert(mode), "PNG")
    assert np.array_equal(decode(file), pillow_reads(file))


def test_png_with_a_colour_that_stands_for_transparent():
    file = png(2, 1, 8, 2, bytes([0, 1, 2, 3, 4, 5, 6]), extra=[(b"tRNS", b"\0\1\0\2\0\3")])
    assert decode(file).tolist() == [[[1, 2, 3, 0], [4, 5, 6, 255]]]


def test_png_of_16_bits_is_rounded_and_its_gamma_ignored():
    linear = (b"gAMA", struct.pack(">I", 100_000))
    file = png(1, 1, 16, 2, struct.pack(">B3H", 0, 200, 100 * 257, 65535), extra=[linear])
    assert decode(file).tolist() == [[[1, 100, 255, 255]]]


def test_png_interlaced():
    pixels = noise(2, 2, 4)
    passes = [pixels[0, 0], pixels[0, 1], pixels[1]]
    filtered = b"".join(b"\0" + each.tobytes() for each in passes)
    assert np.array_equal(decode(png(2, 2, 8, 6, filtered, interlaced=True)), pixels)


def test_png_with_an_unknown_filter_is_refused_in_silence(capfd):
    with pytest.raises(ValueError, match="filter"):
        decode(png(1, 1, 8, 2, bytes([5, 1, 2, 3])))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_jpeg_of_every_kind(mode, progressive):
    image = Image.frombytes("CMYK", (35, 21), noise(21, 35, 4).tobytes()).convert(mode)
    file = saved(image, "JPEG", progressive=progressive)
    expected = np.asarray(Image.open(io.BytesIO(file))).astype(int)
    if mode == "CMYK":
        expected = (255 - expected[..., :3]) * (255 - expected[..., 3:]) / 255
    pixels = decode(file)
    assert np.abs(pixels[..., :3] - np.atleast_3d(expected)).max() <= 1
    assert (pixels[..., 3] == 255).all()


def test_jpeg_with_endless_scans_is_refused():
    file = saved(Image.new("L", (8, 8)), "JPEG", progressive=True)
    last_scan = file[file.rindex(b"\xff\xda") : -2]
    with pytest.raises(ValueError, match="scans"):
        decode(file[:-2] + last_scan * 1000 + file[-2:])


def test_webp_with_loss_and_alpha():
    file = saved(Image.fromarray(noise(21, 35, 4)), "WEBP")
    assert np.array_equal(decode(file), pillow_reads(file))


@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("rle", [False, True])
@pytest.mark.parametrize("orientation", [-1, 1])
def test_tga_of_every_kind(mode, rle, orientation):
    pixels = noise(9, 131, 4)
    pixels[2:5, 1:] = pixels[2, 0]
    image = Image.fromarray(pixels[..., : 3 if mode == "P" else 4]).convert(mode)
    file = saved(image, "TGA", rle=rle, orientation=orientation, id_section=b"note")
    assert np.array_equal(decode(file), pillow_reads(file))


def tga(kind, width, height, bits, flags, data, palette=(0, 0, 0)):
    fields = (palette[1] > 0, kind, *palette, width, height, bits, flags)
    return struct.pack("<xBBHHB4xHHBB", *fields) + bytes(data)


def test_tga_packets_cross_rows_that_run_from_the_right():
    file = tga(11, 2, 2, 8, 0x30, [0x82, 10, 0x00, 20])
    assert decode(file)[..., 0].tolist() == [[10, 10], [20, 10]]


def test_tga_of_five_bits_a_channel_and_a_palette_that_starts_late():
    colours = struct.pack("<2H", 31 << 10 | 16, 31 << 5)
    expected = [[[255, 0, 132, 255], [0, 255, 0, 255]]]
    assert decode(tga(2, 2, 1, 16, 0, colours)).tolist() == expected
    assert decode(tga(1, 2, 1, 8, 0, colours + b"\7\10", (7, 2, 15))).tolist() == expected


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
@pytest.mark.parametrize("width", [1, 6, 35])
def test_bmp_of_every_kind(mode, width):
    image = Image.fromarray(noise(9, width, 4 if mode == "RGBA" else 3)).convert(mode)
    assert np.array_equal(decode(saved(image, "BMP")), np.asarray(image.convert("RGBA")))


def bmp(width, height, bits, compression, table, data, header_size=40):
    header = struct.pack("<IiiHHI20x", header_size, width, height, 1, bits, compression) + table
    return struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + bytes(data)


GREYS = bytes(value for index in range(16) for value in (index, index, index, 0))


def test_bmp_masks_may_have_any_width_and_rows_start_at_the_top():
    masks = struct.pack("<3I", 0xF800, 0x7E0, 0x1F)
    file = bmp(1, -2, 16, 3, masks, struct.pack("<H2xH", 0xF800 | 32 << 5, 0x1F))
    assert decode(file).tolist() == [[[255, 130, 0, 255]], [[0, 0, 255, 255]]]
    masks = struct.pack("<4I", 0x3FF, 0x3FF << 10, 0x3FF << 20, 3 << 30)
    file = bmp(1, 1, 32, 3, masks, struct.pack("<I", 1023 | 341 << 10 | 1 << 30), header_size=56)
    assert decode(file).tolist() == [[[255, 85, 0, 85]]]


@pytest.mark.parametrize(
    ("bits", "compression", "runs", "bottom"),
    [
        (8, 1, [2, 5, 0, 3, 1, 2, 3, 0], [5, 5, 1, 2, 3]),
        (4, 2, [2, 0x56, 0, 3, 0x12, 0x30], [5, 6, 1, 2, 3]),
    ],
)
def test_bmp_in_runs_leaves_what_it_skips_transparent(bits, compression, runs, bottom):
    colour = 7 if bits == 8 else 0x77
    pixels = decode(bmp(5, 3, bits, compression, GREYS, [*runs, 0, 0, 0, 2, 3, 1, 9, colour, 0, 1]))
    assert pixels[..., 0].tolist() == [[0, 0, 0, 7, 7], [0] * 5, bottom]
    assert (pixels[..., 3] > 0).tolist() == (pixels[..., 0] > 0).tolist()


def test_bmp_with_the_oldest_header():
    file = struct.pack("<2s8xIIHHHH", b"BM", 32, 12, 2, 1, 1, 1) + bytes([1, 2, 3, 4, 5, 6, 0x80])
    assert decode(file).tolist() == [[[6, 5, 4, 255], [3, 2, 1, 255]]]


@pytest.mark.parametrize(
    "file",
    [tga(2, 1, 1, 32, 8, [1, 2, 3, 0]), bmp(1, 1, 32, 0, b"", [1, 2, 3, 0])],
    ids=["tga", "bmp"],
)
def test_a_fourth_channel_of_zeros_is_no_alpha(file):
    assert decode(file).tolist() == [[[3, 2, 1, 255]]]


@pytest.mark.parametrize(
    "file",
    [
        tga(2, 16384, 16384, 24, 0, bytes(99)),
        tga(10, 16384, 16384, 24, 0, b"\xff" * 99),
        bmp(16384, 16384, 24, 0, b"", bytes(99)),
        bmp(16384, 16384, 8, 1, GREYS, [0, 1]),
    ],
    ids=["tga", "tga in runs", "bmp", "bmp in runs"],
)
def test_a_small_tga_or_bmp_cannot_claim_a_huge_size(file):
    with pytest.raises(ValueError, match="too few"):
        decode(file)


@pytest.mark.parametrize("name", [".png", ".webp"])
@pytest.mark.parametrize("shape", [(7, 23), (7, 23, 2), (7, 23, 3), (7, 23, 4)])
def test_pillow_reads_what_is_written(name, shape):
    pixels = noise(*shape, low=1)
    expected = np.asarray(Image.fromarray(pixels).convert("RGBA"))
    assert np.array_equal(pillow_reads(encode(pixels, name)), expected)


def test_jpeg_lays_alpha_over_white():
    pixels = np.full((8, 8, 4), [255, 0, 100, 51], np.uint8)
    assert np.abs(pillow_reads(encode(pixels, ".jpg")) - [255, 204, 224, 255]).max() <= 2


def test_jpeg_of_many_output_buffers_stays_close():
    pixels = noise(300, 300, 3)
    assert np.abs(pillow_reads(encode(pixels, ".jpg"))[..., :3] - pixels.astype(int)).mean() < 8


@pytest.mark.parametrize("dtype", SAMPLE_TYPES)
@pytest.mark.parametrize("shape", [(5, 9), (5, 9, 3)])
def test_numpy_reads_what_is_written(dtype, shape):
    pixels = noise(*shape, high=2**32, dtype=dtype)
    loaded = np.load(io.BytesIO(encode(pixels, ".npy")))
    assert loaded.dtype == dtype
    assert np.array_equal(loaded, pixels)


def exr(channels, tile=None, origin=(-3, 5)):
    """An uncompressed file, as "OpenEXR File Layout" gives it. Channels are in name order."""
    planes = list(channels.values())
    height, width = planes[0].shape
    listed = b"".join(
        name.encode() + struct.pack("<xi4xii", plane.itemsize // 2, 1, 1)
        for name, plane in channels.items()
    )
    window = struct.pack("<4i", *origin, origin[0] + width - 1, origin[1] + height - 1)
    attributes = [
        ("channels", "chlist", listed + b"\0"),
        ("compression", "compression", b"\0"),
        ("dataWindow", "box2i", window),
        ("displayWindow", "box2i", window),
        ("lineOrder", "lineOrder", b"\0"),
        ("pixelAspectRatio", "float", struct.pack("<f", 1)),
        ("screenWindowCenter", "v2f", bytes(8)),
        ("screenWindowWidth", "float", struct.pack("<f", 1)),
        *([("tiles", "tiledesc", struct.pack("<IIB", tile, tile, 0))] if tile else []),
    ]
    header = struct.pack("<II", 20000630, 0x202 if tile else 2)
    for name, kind, value in attributes:
        header += f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value
    across, down = (tile, tile) if tile else (width, 1)
    chunks = []
    for y in range(0, height, down):
        for x in range(0, width, across):
            lines = range(y, min(y + down, height))
            data = b"".join(p[line, x : x + across].tobytes() for line in lines for p in planes)
            place = (x // tile, y // tile, 0, 0) if tile else (origin[1] + y,)
            chunks.append(struct.pack(f"<{len(place) + 1}i", *place, len(data)) + data)
    offsets = np.cumsum([len(header) + 1 + 8 * len(chunks), *map(len, chunks[:-1])], dtype="<u8")
    return header + b"\0" + offsets.tobytes() + b"".join(chunks)


@pytest.mark.parametrize("dtype", [np.float16, np.float32])
@pytest.mark.parametrize("tile", [None, 4, 16])
@pytest.mark.parametrize("names", ["ABGR", "BGR", "BGRZ", "Y", "AY"])
def test_exr_in_lines_or_tiles_of_halves_or_floats(dtype, tile, names):
    channels = dict(zip(names, noise(len(names), 7, 10, dtype=dtype) / dtype(8), strict=True))
    colour = [channels.get(name, channels.get("Y")) for name in "RGB"]
    expected = np.dstack([*colour, channels.get("A", np.ones((7, 10)))])
    assert np.array_equal(decode(exr(channels, tile)), expected)


@pytest.mark.parametrize(
    ("dtype", "channel"), [(np.uint32, b"id\0\0\0\0\0"), (np.float32, b"Z\0\2\0\0\0")]
)
def test_exr_holds_ids_and_depth_exactly(dtype, channel):
    pixels = noise(1, 3, high=2**32, dtype=dtype)
    file = encode(pixels, ".exr")
    assert channel in file
    assert file.endswith(pixels.tobytes())  # A chunk that would not shrink is stored as it is.
