"""Each kind of image file gives the pixels that Tiled gives, or is refused for the right reason."""
import random
import struct
import zlib
from itertools import product

import pytest
from PIL import Image

from baked import bake_fixture, load  # noqa: F401
from maps import BLUE, CLEAR, GREEN, RED, encoded, image_layer, noise, solid, tmx, write

BLACK = (0, 0, 0, 255)
PALETTE = [BLACK, RED, GREEN, BLUE]
ART = noise(1, (13, 11))


def picture(rows):
    result = solid(CLEAR, (len(rows[0]), len(rows)))
    result.putdata([colour for row in rows for colour in row])
    return result


@pytest.fixture
def shows(bake):
    return lambda data, wanted: bake(tmx(image_layer(write("art", data)))).assert_shows((wanted, 0, 0))


@pytest.fixture
def refusal(cellbake, bake):
    return lambda data: cellbake("build", write("map.tmx", tmx(image_layer(write("art", data)))), "-o", "out",
                                 status=2).stderr


def png_rows(rows, depth, step, first_filter):
    """Packs rows of samples, and uses each filter in turn."""
    def paeth(left, above, corner):
        return min(left, above, corner, key=lambda value: abs(left + above - corner - value))

    data, previous = b"", None
    for number, row in enumerate(rows, first_filter):
        bits = "".join(format(sample, f"0{depth}b") for pixel in row for sample in pixel)
        line = bytes(step) + bytes(int(bits[i:i + 8].ljust(8, "0"), 2) for i in range(0, len(bits), 8))
        previous = previous or bytes(len(line))
        data += bytes([number % 5])
        for value, left, above, corner in zip(line[step:], line, previous[step:], previous):
            guess = [0, left, above, (left + above) // 2, paeth(left, above, corner)][number % 5]
            data += bytes([(value - guess) % 256])
        previous = line
    return data


PNG_KINDS = [*product([0], [1, 2, 4, 8, 16]), *product([2, 4, 6], [8, 16]), *product([3], [1, 2, 4, 8])]
ADAM7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]


@pytest.mark.parametrize("size, interlaced", [((13, 11), False), ((13, 11), True), ((3, 1), True)])
@pytest.mark.parametrize("kind, depth", PNG_KINDS)
def test_every_kind_of_png(shows, kind, depth, size, interlaced):
    dice, channels, most = random.Random(depth), {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[kind], 2**depth - 1
    rows = [[tuple(dice.randint(0, most) for _ in range(channels)) for _ in range(size[0])]
            for _ in range(size[1])]
    palette, key = dice.randbytes(3 * (min(most, 255) + 1)), rows[0][1]
    passes = ([row[x::across] for row in rows[y::down] if row[x:]]
              for x, y, across, down in (ADAM7 if interlaced else [(0, 0, 1, 1)]))
    data = b"".join(png_rows(part, depth, max(1, channels * depth // 8), i) for i, part in enumerate(passes))
    chunks = [b"IHDR" + struct.pack(">2I5B", *size, depth, kind, 0, 0, interlaced),
              *([b"PLTE" + palette, b"tRNS\x00"] if kind == 3 else []),
              *([b"tRNS" + struct.pack(f">{channels}H", *key)] if kind in (0, 2) else []),
              b"IDAT" + zlib.compress(data), b"IEND"]

    def colour(pixel):
        if kind == 3:
            return *palette[3 * pixel[0]:3 * pixel[0] + 3], 255 if pixel[0] else 0
        values = [round(sample * 255 / most) for sample in pixel]
        alpha = values.pop() if channels % 2 == 0 else 0 if pixel == key else 255
        return *(values * 3)[:3], alpha

    shows(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks),
        picture([[colour(pixel) for pixel in row] for row in rows]))


def bmp(size, depth, data, method=0, header=40, masks=()):
    info = (struct.pack("<I4H", 12, *size, 1, depth) if header == 12 else
            struct.pack("<I2i2H6I", header, *size, 1, depth, method, 0, 0, 0, 4 if depth <= 8 else 0, 0))
    info = (info + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0")
    if depth <= 8:
        colours = PALETTE * 4 if header == 12 else PALETTE
        info += b"".join(bytes([*colour[2::-1], 0][:3 if header == 12 else 4]) for colour in colours)
    return b"BM" + struct.pack("<3I", 0, 0, 14 + len(info)) + info + bytes(data)


BGRA = [0xFF0000, 0xFF00, 0xFF, 0xFF000000]
RUNS = [[BLACK, BLACK, BLACK, BLACK, BLACK], [BLACK, BLACK, BLACK, BLUE, BLUE], [RED, RED, GREEN, BLUE, RED]]


@pytest.mark.parametrize("data, rows", {
    "spare byte": (bmp((1, 1), 32, [1, 2, 3, 4]), [[(3, 2, 1, 255)]]),
    "no alpha mask": (bmp((1, 1), 32, [1, 2, 3, 4], 3, masks=BGRA[:3]), [[(3, 2, 1, 255)]]),
    "alpha mask": (bmp((2, 1), 32, [1, 2, 3, 4, 9, 9, 9, 0], 3, 124, BGRA), [[(3, 2, 1, 4), CLEAR]]),
    "alpha in the header": (bmp((1, 1), 32, [1, 2, 3, 99], 0, 108, BGRA), [[(3, 2, 1, 99)]]),
    "555": (bmp((1, 1), 16, [0x1F, 0xC0, 0, 0]), [[(132, 0, 255, 255)]]),
    "565": (bmp((1, 1), 16, [0x00, 0xFC, 0, 0], 3, masks=[0xF800, 0x7E0, 0x1F]), [[(255, 130, 0, 255)]]),
    "top down": (bmp((1, -2), 8, [1, 0, 0, 0, 2, 0, 0, 0]), [[RED], [GREEN]]),
    "OS/2": (bmp((3, 1), 4, [0x12, 0x30, 0, 0], header=12), [[RED, GREEN, BLUE]]),
    "RLE8": (bmp((5, 3), 8, [2, 1, 0, 3, 2, 3, 1, 0, 0, 0, 0, 2, 3, 0, 9, 3, 0, 1], 1), RUNS),
    "RLE4": (bmp((5, 3), 4, [0, 5, 0x11, 0x23, 0x10, 0, 0, 0, 3, 0, 2, 0x33, 0, 1], 2), RUNS),
    "RLE4 alternates": (bmp((3, 1), 4, [3, 0x12, 0, 1], 2), [[RED, GREEN, RED]]),
}.values())
def test_kinds_of_bmp(shows, data, rows):
    shows(data, picture(rows))


@pytest.mark.parametrize("interlace", [False, True])
@pytest.mark.parametrize("options, border", [({}, GREEN), ({"transparency": 1}, CLEAR)])
def test_the_border_round_a_small_gif_frame(shows, options, border, interlace):
    frame = Image.frombytes("P", (16, 17), bytes(random.Random(1).choices(range(4), k=16 * 17)))
    frame.putpalette([value for colour in PALETTE for value in colour[:3]])
    data = encoded(frame, "gif", background=2, optimize=False, interlace=interlace, **options)
    wanted = solid(border, (18, 30))
    wanted.paste(load(write("frame.gif", data)), (4, 3))  # The frame's right edge is cut off.
    place = struct.pack("<4H", 0, 0, 16, 17)
    data = data[:6] + struct.pack("<2H", 18, 30) + data[10:].replace(place, struct.pack("<4H", 4, 3, 16, 17))
    shows(data, wanted)


@pytest.mark.parametrize("kind, mode, options", [
    ("webp", "RGBA", {"lossless": True}), ("webp", "RGBA", {}), ("webp", "RGB", {}),
    ("webp", "RGBA", {"lossless": True, "save_all": True, "append_images": [noise(2, ART.size)]}),
    ("jpeg", "RGB", {"subsampling": 2}), ("jpeg", "RGB", {"subsampling": 1, "progressive": True}),
    ("bmp", "1", {}), ("bmp", "P", {}), ("tga", "RGBA", {}), ("tga", "P", {"rle": True}), ("tga", "L", {})])
def test_other_formats_are_exact(shows, kind, mode, options):
    art = ART.copy()
    if mode == "RGBA":
        art.putalpha(noise(3, ART.size).convert("L"))
    data = encoded(art.convert("RGB").quantize(9) if mode == "P" else art.convert(mode), kind, **options)
    shows(data, load(write("wanted", data)))


def test_a_cmyk_jpeg(shows):
    shows(encoded(Image.new("CMYK", (8, 8), (255, 0, 0, 55)), "jpeg", quality=100),
          solid((0, 200, 200, 255), (8, 8)))


@pytest.mark.parametrize("kind, options, trailer", [
    ("webp", {"lossless": True}, 0), ("webp", {}, 0), ("jpeg", {}, 2), ("jpeg", {"progressive": True}, 2),
    ("gif", {}, 2), ("bmp", {}, 1), ("tga", {}, 26), ("tga", {"rle": True}, 26)])
def test_a_file_cut_short_is_damaged(refusal, kind, options, trailer):
    data = encoded(ART.convert("RGB"), kind, **options)
    for length in 20, len(data) // 2, len(data) - trailer - 1:
        assert "damaged" in refusal(data[:length]), length


def test_runs_that_end_early_are_damaged(refusal):
    assert "damaged" in refusal(bmp((5, 3), 8, [5, 1, 0, 0, 5, 2], 1))


@pytest.mark.parametrize("data", [
    encoded(ART, "tiff"), encoded(noise(1), "ico"), b'<svg xmlns="http://www.w3.org/2000/svg"/>',
    b"\0\0\0\x1cftypavif" + bytes(30), bmp((13, 11), 0, encoded(ART), 5)],
    ids=["tiff", "ico", "svg", "avif", "png in bmp"])
def test_what_we_cannot_read_is_unsupported(refusal, data):
    error = refusal(data)
    assert "unsupported" in error and "damaged" not in error
