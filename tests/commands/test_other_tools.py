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


def wall_map(**values):
    wall = {"id": 1, "x": 1, "y": 2, "width": 8, "height": 4, **values}
    return json_map({"type": "objectgroup", "objects": [wall]})


def test_a_null_that_no_reader_needs_is_no_fault(bake):
    wall = {"id": None, "gid": None, "name": None, "ellipse": None, "x": 1, "y": "2", "width": 8, "height": 4}
    out = bake(json_map({"type": "objectgroup", "objects": [wall], "width": None, "x": None}))
    assert out.shapes() == [[(1, 2), (9, 2), (9, 6), (1, 6)]]


@pytest.mark.parametrize("yes, no", [(1, 0), ("true", "false"), ("1", "0"), (0.5, "False")])
def test_a_flag_may_be_a_number_or_a_word(bake, yes, no):
    [entity] = bake(wall_map(name="pond", ellipse=yes, point=no, visible=no)).entities().values()
    assert (entity.get("shp"), entity.get("hid")) == ("ellipse", "1")


def typed(kind, value):
    return {"properties": [{"name": "hp", "type": kind, "value": value}]}


NOT_NUMBERS = [None, True, "", "far", [3], {"a": 3}]
WRONG_VALUES = [
    *(("object", {"x": value}, "x is") for value in NOT_NUMBERS),
    *(("object", {key: None}, f'{key} is "null"') for key in ("y", "width", "height", "rotation", "opacity")),
    *(("object", {"visible": value}, "must be true or false") for value in (None, "no", [])),
    ("object", {"polygon": [{"x": 0, "y": True}]}, "pairs of numbers"), ("object", {"gid": [1]}, "gid"),
    ("object", {"name": ["a"]}, '"name" is [...], but must be a string'),
    ("object", {"properties": 3}, "an array"), ("object", {"text": {"text": {}}}, "a string"),
    *(("object", typed(*pair), '"hp" is') for pair in
      [("int", None), ("float", None), ("int", [1]), ("string", {}), ("class", 3), ("list", {})]),
    *(("layer", {key: None}, f'{key} is "null"') for key in ("x", "offsetx", "parallaxy", "opacity")),
    ("layer", {"data": [None]}, "not a tile number"), ("layer", {"data": [True]}, "not a tile number"),
    ("layer", {"data": {"0": 1}}, "an array"), ("layer", {"tintcolor": [255, 0, 0]}, "a string"),
    ("tileset", {"margin": None}, "margin is"), ("tileset", {"tileoffset": {"x": None}}, "x is"),
    ("tileset", {"tiles": 4}, "an array"),
    ("tileset", {"tiles": [{"id": 0, "animation": [{"tileid": 0, "duration": None}]}]}, "duration is")]


@pytest.mark.parametrize("owner, values, message", WRONG_VALUES)
def test_a_value_of_the_wrong_type_is_refused(bake, cellbake, owner, values, message):
    tiles = {"type": "tilelayer", "width": 1, "height": 1, "data": [1]}
    name = (wall_map(**values) if owner == "object"
            else json_map({**tiles, **values}) if owner == "layer" else json_map(tiles, **values))
    error = cellbake("build", name, "-o", "out", status=2).stderr
    assert "map.tmj:1: " in error and message in error


def test_a_map_of_a_world_needs_its_place(bake, cellbake):
    world = write("all.world", {"maps": [{"fileName": wall_map(), "x": None, "y": 0}]})
    assert 'x is "null"' in cellbake("build", world, "-o", "out", status=2).stderr


@pytest.mark.parametrize("ending", [
    '"x":NaN}]}', '"x" 1}]}', '"x":1e999}]}', '"x":"a - b: \\q"}]}', '"x":1}]}}'])
def test_bad_json_is_blamed_on_one_line(bake, cellbake, ending):
    write("map.tmj", '{"layers":[{"data":[0,\n0,\n0],\n' + ending)
    error = cellbake("build", "map.tmj", "-o", "out", status=2).stderr
    assert "map.tmj:4: not valid JSON: " in error and "line" not in error and "column" not in error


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
