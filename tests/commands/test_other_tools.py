"""Files that Tiled opens, though it would not write them so: other tools' exports, and edits by hand."""
import struct
import zlib

import pytest

from baked import bake_fixture  # noqa: F401
from maps import (RED, H, flipped, layer, noise, objects, prop, properties, sheet, solid, strip, tag, thing,
                  tmx, write)

A = noise(1)


def json_map(*layers, **tileset):
    A.save("a.png")
    tilesets = [{"firstgid": 1, "tilewidth": 16, "tileheight": 16, "image": "a.png", **tileset}]
    return write("map.tmj", {"width": 1, "height": 1, "tilewidth": 16, "tileheight": 16, "tilesets": tilesets,
                             "layers": [{"opacity": 1, "visible": True, **one} for one in layers]})


def png(size, depth, colour_type, rows):
    def chunk(kind, body):
        return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))

    header = struct.pack(">IIBBBBB", *size, depth, colour_type, 0, 0, 0)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    return write("odd.png", b"\x89PNG\r\n\x1a\n" + chunks)


def test_null_is_a_key_that_is_not_there(bake):
    wall = {"id": 1, "x": 1, "y": 2, "width": 8, "height": 4, "polygon": None, "polyline": None, "text": None}
    out = bake(json_map({"type": "objectgroup", "objects": [wall]}, tileoffset=None, grid=None))
    assert out.shapes() == [[(1, 2), (9, 2), (9, 6), (1, 6)]]


def test_a_flipped_gid_may_be_negative(bake):
    out = bake(json_map({"type": "tilelayer", "width": 1, "height": 1, "data": [-2147483647]}))
    out.assert_shows((flipped(A, H), 0, 0))


@pytest.mark.parametrize("extra", [
    tag("layer", width=1, height=1), tag("layer", tag("data"), width=1, height=1),
    tag("tileset", firstgid=9, source=":/automap-tiles.tsx") + layer([[9]], visible=0),
], ids=["no data", "empty data", "hidden automapping tile"])
def test_what_draws_nothing(bake, extra):
    bake(tmx(strip([A]), layer([[1]]), extra)).assert_shows((A, 0, 0))


def test_words_that_tiled_does_not_know_mean_the_default(bake):
    out = bake(tmx(strip([A]), layer([[1]], visible="false"), renderorder="sideways", staggeraxis="none"))
    out.assert_shows((A, 0, 0))


def test_colours_of_three_digits(bake):
    art = solid((255, 255, 255, 255))
    art.putpixel((0, 0), (255, 0, 255, 255))
    out = bake(tmx(sheet(art, trans="f0f"), layer([[1]], tintcolor="#f00")))
    assert (out.pixel(0, 0)[3], out.pixel(1, 0)) == (0, RED)


def test_a_named_colour_is_refused(cellbake, tmp_path):
    write(tmp_path / "map.tmx", tmx(layer([[0]], tintcolor="red")))
    assert "#RRGGBB" in cellbake("build", "map.tmx", "-o", "out", status=2).stderr


def test_values_that_do_not_fit_their_type_stay_as_text(bake):
    odd = properties(prop("a", "1.5", type="int"), prop("b", "2.5", type="double"))
    out = bake(tmx(objects(thing(odd, id=-1, name="chest"))))
    kept = [(one.get("t"), one.get("v")) for one in out.entities()[1]]
    assert kept == [("string", "1.5"), ("string", "2.5")]
    assert "kept as a string" in out.notes


def test_a_file_url(bake, tmp_path):
    A.save("a.png")
    bake(tmx(sheet(f"file://{tmp_path}/a.png"), layer([[1]]))).assert_shows((A, 0, 0))


def test_a_png_with_a_row_too_many(bake):
    source = png((16, 16), 8, 6, (b"\0" + bytes(RED) * 16) * 17)
    bake(tmx(sheet(source), layer([[1]]))).assert_shows((solid(RED), 0, 0))


def test_sixteen_bits_are_rounded(bake):
    source = png((16, 16), 16, 2, (b"\0" + struct.pack(">3H", 0x00FF, 0xFF00, 0x8080) * 16) * 16)
    assert bake(tmx(sheet(source), layer([[1]]))).pixel(0, 0) == (1, 254, 128, 255)
