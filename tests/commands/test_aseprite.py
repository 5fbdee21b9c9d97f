"""An Aseprite file gives the pixels that Tiled's plugin gives: those of its first frame."""
import random
import struct
import zlib

import pytest
from PIL import Image

from baked import bake_fixture  # noqa: F401
from maps import (BLUE, CLEAR, GREEN, RED, D, H, V, flipped, image_layer, layer, noise, sheet, solid, tmx,
                  write)

VISIBLE, BACKGROUND, REFERENCE = 1, 8, 64
IMAGE, GROUP, TILEMAP = range(3)
ART = noise(1, (13, 11))


def chunk(kind, body):
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(name):
    return struct.pack("<H", len(name.encode())) + name.encode()


def sprite(size, *chunks, depth=32, clear=0, colours=0, has_opacity=True, later=()):
    """`later` has the chunks of each further frame."""
    frames = b"".join(struct.pack("<IHHH2xI", 16 + sum(map(len, some)), 0xF1FA, len(some), 100, len(some))
                      + b"".join(some) for some in (chunks, *later))
    header = struct.pack("<I5HI10xB3xH", 128 + len(frames), 0xA5E0, 1 + len(later), *size, depth, has_opacity,
                         clear, colours)
    return header.ljust(128, b"\0") + frames


def sprite_layer(flags=VISIBLE, kind=IMAGE, level=0, mode=0, opacity=255):
    fields = struct.pack("<3H4xHB3x", flags, kind, level, mode, opacity)
    return chunk(0x2004, fields + text("Ébène") + bytes(4 if kind == TILEMAP else 0))


def cel_chunk(index, kind, content, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", index, *at, opacity, kind, z) + content)


def cel(index, picture, raw=False, **place):
    pixels = picture.tobytes() if raw else zlib.compress(picture.tobytes(), 0)
    return cel_chunk(index, 0 if raw else 2, struct.pack("<HH", *picture.size) + pixels, **place)


def palette(colours, first=0):
    entries = b"".join(struct.pack("<H4B", i % 2, *colour) + (text("named") if i % 2 else b"")
                       for i, colour in enumerate(colours))
    count = first + len(colours)
    return chunk(0x2019, struct.pack("<3I8x", count, first, count - 1) + entries)


def old_palette(colours, kind=4):
    return chunk(kind, struct.pack("<HBB", 1, 0, len(colours)) + b"".join(bytes(one[:3]) for one in colours))


def tileset(tiles, zero_is_empty=True):
    pixels = zlib.compress(b"".join(one.tobytes() for one in tiles), 0)
    fields = struct.pack("<3IHHh14x", 0, 6 if zero_is_empty else 2, len(tiles), *tiles[0].size, 1)
    return chunk(0x2023, fields + text("") + struct.pack("<I", len(pixels)) + pixels)


def tilemap(index, rows, **place):
    tiles = b"".join(struct.pack("<I", one) for row in rows for one in row)
    fields = struct.pack("<3H4I10x", len(rows[0]), len(rows), 32, 0x1FFFFFFF, H, V, D)
    return cel_chunk(index, 3, fields + zlib.compress(tiles, 0), **place)


def row(*colours, mode="RGBA"):
    picture = Image.new(mode, (len(colours), 1))
    picture.putdata(colours)
    return picture


@pytest.fixture
def shows(bake):
    return lambda data, *wanted: bake(tmx(image_layer(write("art.aseprite", data)))).assert_shows(*wanted)


@pytest.fixture
def refusal(cellbake, bake):
    def refusal(data):
        write("map.tmx", tmx(image_layer(write("art.ase", data))))
        return cellbake("build", "map.tmx", "-o", "out", status=2).stderr

    return refusal


@pytest.mark.parametrize("raw", [False, True])
@pytest.mark.parametrize("mode, depth", [("RGBA", 32), ("LA", 16), ("P", 8)])
def test_each_colour_depth(shows, mode, depth, raw):
    art = ART.convert("RGB").quantize(40) if mode == "P" else ART.convert(mode)
    colours = [(*art.getpalette()[i:i + 3], 255) for i in range(0, 120, 3)] if mode == "P" else [RED]
    data = sprite(art.size, palette(colours), sprite_layer(), cel(0, art, raw), depth=depth, clear=99)
    shows(data, (art.convert("RGBA"), 0, 0))


def test_a_tileset_is_cut_from_it(bake):
    art = noise(2, (32, 16))
    out = bake(tmx(sheet(write("tiles.ase", sprite(art.size, sprite_layer(), cel(0, art)))), layer([[2]])))
    out.assert_shows((art.crop((16, 0, 32, 16)), 0, 0))


def test_only_the_first_frame_counts(shows):
    link = cel_chunk(1, 1, struct.pack("<H", 0))
    data = sprite(ART.size, sprite_layer(), sprite_layer(), cel(0, ART), link, chunk(0x2018, bytes(10)),
                  later=[[cel(0, solid(RED)), cel(1, solid(BLUE))]])
    shows(data, (ART, 0, 0))


def test_a_cel_is_clipped_to_the_canvas(shows):
    shows(sprite((8, 20), sprite_layer(), cel(0, ART, at=(-3, 4))), (ART.crop((3, 0, 11, 11)), 0, 4))


def test_hidden_layers_and_groups_and_reference_layers_are_left_out(shows):
    layers = [sprite_layer(0), sprite_layer(VISIBLE | REFERENCE),
              sprite_layer(0, GROUP), sprite_layer(kind=GROUP, level=1), sprite_layer(level=2),
              sprite_layer(level=1), sprite_layer(kind=GROUP, opacity=0), sprite_layer(level=1),
              sprite_layer()]
    cels = (cel(index, row(RED), at=(index, 0)) for index in (0, 1, 4, 5, 7, 8))
    shows(sprite((9, 1), *layers, *cels), (row(RED, RED), 7, 0))


@pytest.mark.parametrize("z_indices, top", [
    ((0, 0, 0), BLUE), ((2, 0, 0), RED), ((1, 0, 0), BLUE), ((0, 0, -1), GREEN), ((0, 1, 0), GREEN)])
def test_a_cel_moves_among_the_layers_by_its_z_index(shows, z_indices, top):
    cels = (cel(i, row(colour), z=z_indices[i]) for i, colour in enumerate((RED, GREEN, BLUE)))
    shows(sprite((1, 1), *[sprite_layer()] * 3, *cels), (row(top), 0, 0))


@pytest.mark.parametrize("flags, has_opacity, alpha", [
    (VISIBLE, True, 64), (VISIBLE, False, 128), (VISIBLE | BACKGROUND, True, 128)])
def test_the_opacities_of_a_layer_and_its_cel_multiply(shows, flags, has_opacity, alpha):
    data = sprite((1, 1), sprite_layer(flags, opacity=128), cel(0, row(RED), opacity=128),
                  has_opacity=has_opacity)
    shows(data, (row((255, 0, 0, alpha)), 0, 0))


@pytest.mark.parametrize("flags, second", [(VISIBLE, CLEAR), (VISIBLE | BACKGROUND, GREEN)])
def test_the_transparent_index_shows_only_in_a_background(shows, flags, second):
    data = sprite((4, 1), palette([RED, GREEN, BLUE]), sprite_layer(flags), cel(0, row(0, 1, 2, mode="P")),
                  depth=8, clear=1)
    shows(data, (row(RED, second, BLUE, second), 0, 0))


@pytest.mark.parametrize("chunks, wanted", [
    ([old_palette([RED, GREEN, BLUE])], (GREEN, BLUE)),
    ([old_palette([CLEAR, (63, 0, 32), (1, 2, 3)], kind=11)], ((255, 0, 130, 255), (4, 8, 12, 255))),
    ([palette([RED, (9, 8, 7, 100), BLUE]), old_palette([RED] * 3)], ((9, 8, 7, 100), BLUE)),
    ([old_palette([RED] * 3), palette([GREEN], first=2)], (RED, GREEN)),
    ([palette([RED, GREEN])], (GREEN, CLEAR)),
], ids=["old", "six bits", "new before old", "in part", "too short"])
def test_each_kind_of_palette(shows, chunks, wanted):
    shows(sprite((2, 1), *chunks, sprite_layer(), cel(0, row(1, 2, mode="P")), depth=8), (row(*wanted), 0, 0))


# Of 200,100,50 over 60,120,240, by the W3C's formulas.
BLENDED = {"normal": (200, 100, 50), "multiply": (47, 47, 47), "screen": (213, 173, 243),
           "overlay": (94, 94, 231), "darken": (60, 100, 50), "lighten": (200, 120, 240),
           "dodge": (255, 197, 255), "burn": (6, 0, 178), "hard light": (171, 94, 94),
           "soft light": (96, 106, 231), "difference": (140, 20, 190), "exclusion": (166, 126, 196),
           "hue": (205, 85, 25), "saturation": (69, 119, 219), "color": (190, 90, 40),
           "luminosity": (69, 129, 249), "addition": (255, 220, 255), "subtract": (0, 20, 190),
           "divide": (77, 255, 255)}


def test_each_blend_mode(shows):
    count = len(BLENDED)
    layers = (sprite_layer(mode=mode) for mode in range(count))
    cels = (cel(1 + mode, solid((200, 100, 50, 255), (1, 2)), at=(mode, 0)) for mode in range(count))
    data = sprite((count, 2), sprite_layer(), *layers, cel(0, solid((60, 120, 240, 255), (count, 1))), *cels)
    shows(data, (row(*((*colour, 255) for colour in BLENDED.values())), 0, 0),
          (solid((200, 100, 50, 255), (count, 1)), 0, 1))


def test_a_blend_mode_has_part_of_its_effect_over_a_translucent_layer(shows):
    data = sprite((1, 1), sprite_layer(), sprite_layer(mode=1), cel(0, row((0, 0, 0, 128))),
                  cel(1, row((200, 200, 200, 255))))
    shows(data, (row((50, 50, 50, 255)), 0, 0))


@pytest.mark.parametrize("zero_is_empty", [True, False])
def test_a_tilemap_layer_with_each_flip(shows, zero_is_empty):
    flips = [0, H, V, H | V, D, D | H, D | V, D | H | V]
    first, second = noise(1, (4, 4)), noise(2, (4, 4))
    rows = [[1 | flags for flags in flips], [0, 2, 0xFFFFFFFF] + [7] * 5]
    data = sprite((33, 9), tileset([solid(RED, (4, 4)), first, second], zero_is_empty),
                  sprite_layer(kind=TILEMAP), tilemap(0, rows, at=(1, 1)))
    shows(data, *((flipped(first, flags), 1 + 4 * i, 1) for i, flags in enumerate(flips)), (second, 5, 5),
          (solid(CLEAR if zero_is_empty else RED, (4, 4)), 1, 5))


def test_a_file_whose_length_reads_as_another_signature(shows):
    plain = sprite(ART.size, sprite_layer(), cel(0, ART))
    padding = chunk(0x2020, bytes(struct.unpack("<H", b"BM")[0] - len(plain) - 6))
    shows(sprite(ART.size, sprite_layer(), cel(0, ART), padding), (ART, 0, 0))


def test_a_file_that_is_cut_short_is_refused(refusal):
    data = sprite(ART.size, sprite_layer(), cel(0, ART))
    for length in [8, 100, 140, len(data) - 1, *random.Random(1).sample(range(6, len(data)), 6)]:
        assert "art.ase: the Aseprite file is damaged" in refusal(data[:length])


@pytest.mark.parametrize("data, message", [
    (sprite((65535, 65535)), "past the limit"),
    (sprite((8, 8), depth=24), "damaged"),
    (sprite((8, 8), cel(0, ART)), "damaged"),
    (sprite((8, 8), sprite_layer(), cel_chunk(0, 2, struct.pack("<HH", 65535, 65535) + zlib.compress(b"a"))),
     "damaged"),
    (sprite((8, 8), sprite_layer(), cel_chunk(0, 2, struct.pack("<HH", 20000, 20000) + bytes(400_000)),
            depth=8), "its layers hold more than the limit"),
    (sprite((8, 8), sprite_layer(), cel_chunk(0, 9, bytes(8))), "unsupported"),
], ids=["canvas", "depth", "no layer", "too few pixels", "cel", "kind of cel"])
def test_what_cannot_be_drawn_is_refused(refusal, data, message):
    assert message in refusal(data)
