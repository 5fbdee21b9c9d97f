"""However Tiled saved a map, it bakes to the same cells."""
import base64
import gzip
import struct
import unicodedata
import xml.etree.ElementTree as ET
import zlib
from xml.parsers import expat

import pytest
import zstandard

from baked import bake_fixture, box, values  # noqa: F401
from maps import (D, H, V, animation, csv, encoded, flipped, group, image, image_layer, layer, noise, objects,
                  polygon, polyline, prop, properties, sheet, tag, thing, tile, tmx, write)

ART = noise(1, (48, 16))
GIDS = [1, 2 | H, 0, 3 | D | V, 3 | H | V | D, 2]
COMPRESSORS = {"": bytes, "gzip": gzip.compress, "zlib": zlib.compress, "zstd": zstandard.compress}
SHOWN = {"opacity": 1, "visible": True}
JSON_TILES = [
    {"id": 0, "animation": [{"tileid": 0, "duration": 100}, {"tileid": 1, "duration": 50}]},
    {"id": 1, "type": "high", "properties": [{"name": "hp", "type": "int", "value": 3}]},
    {"id": 2, "objectgroup": {"type": "objectgroup", "objects": [{"x": 1, "y": 2, "width": 9, "height": 5}]}}]
JSON_TILESET = {"name": "sheet", "image": "art.png", "tilewidth": 16, "tileheight": 16, "tiles": JSON_TILES,
                "transparentcolor": "#%02x%02x%02x" % ART.getpixel((20, 3))[:3],
                "tileoffset": {"x": 1, "y": 2}}


@pytest.fixture(autouse=True)
def art(bake):
    write("art.png", encoded(ART))


def packed(compression):
    return base64.b64encode(COMPRESSORS[compression](struct.pack("<6I", *GIDS))).decode()


def xml_tileset(source="art.png", firstgid=1):
    return sheet(source, tag("tileoffset", x=1, y=2), tile(0, animation((0, 100), (1, 50))),
                 tile(1, properties(hp=3), type="high"), tile(2, objects(thing(at=(1, 2), size=(9, 5)))),
                 trans=JSON_TILESET["transparentcolor"][1:], firstgid=firstgid)


def xml_map(encoding="csv", compression="", infinite=False, tileset=None):
    data = {"csv": csv([GIDS]), "base64": f"\n   {packed(compression)}\n",
            None: "".join(tag("tile", gid=gid or None) for gid in GIDS)}[encoding]
    data = tag("chunk", data, x=-2, y=1, width=3, height=2) if infinite else data
    tiles = tag("layer", tag("data", data, encoding=encoding, compression=compression or None), width=3,
                height=2)
    things = objects(
        thing(properties(on=True, speed=1.5, whole=2.0, say="a\n\"b\""), id=1, name="door", size=(9, 9)),
        thing(id=2, gid=2 | H, at=(20.5, 30), rotation=90), thing(tag("point"), id=3),
        thing(tag("ellipse"), id=4, size=(30, 20)), thing(tag("capsule"), id=5, size=(30, 20)),
        thing(polygon((0, 0), (9.25, 1), (3, 8)), id=6), thing(polyline((0, 0), (70, 5)), id=7),
        thing(tag("text", "hé", wrap=1, color="#ff0000"), id=8, size=(30, 9), visible=0))
    return tmx(tileset or xml_tileset(), image_layer("art.png", offsety=4, offsetx=0),
               group(tiles, offsetx=3, opacity=0.5, tintcolor="#ff8040"), things,
               size=(3, 2), infinite=int(infinite))


def json_map(encoding="csv", compression="", infinite=False, tileset=None):
    def dots(*points):
        return [{"x": x, "y": y} for x, y in points]

    data = {"data": GIDS if encoding == "csv" else packed(compression), "width": 3, "height": 2}
    data = {"chunks": [{**data, "x": -2, "y": 1}], "startx": -16, "starty": 0} if infinite else data
    typed = [("on", "bool", True), ("speed", "float", 1.5), ("whole", "float", 2),
             ("say", "string", 'a\n"b"')]
    things = [
        {"name": "door", "width": 9, "height": 9,
         "properties": [{"name": name, "type": kind, "value": value} for name, kind, value in typed]},
        {"gid": 2 | H, "x": 20.5, "y": 30, "rotation": 90}, {"point": True},
        {"ellipse": True, "width": 30, "height": 20}, {"capsule": True, "width": 30, "height": 20},
        {"polygon": dots((0, 0), (9.25, 1), (3, 8))}, {"polyline": dots((0, 0), (70, 5))},
        {"text": {"text": "hé", "wrap": True, "color": "#ff0000"}, "width": 30, "height": 9,
         "visible": False}]
    tiles = {"type": "tilelayer", "encoding": encoding, "compression": compression, **data, **SHOWN}
    return {"type": "map", "version": "1.10", "orientation": "orthogonal", "width": 3, "height": 2,
            "tilewidth": 16, "tileheight": 16, "infinite": infinite,
            "tilesets": [{"firstgid": 1, **(tileset or JSON_TILESET)}],
            "layers": [{"type": "imagelayer", "image": "art.png", "offsety": 4, "x": 99, **SHOWN},
                       {"type": "group", "layers": [tiles], "offsetx": 3, "tintcolor": "#ff8040",
                        "opacity": 0.5, "visible": True},
                       {"type": "objectgroup", "name": "things", **SHOWN,
                        "objects": [{"id": i + 1, "x": 0, "y": 0, **one} for i, one in enumerate(things)]}]}


ENCODINGS = [("csv", "")] + [("base64", compression) for compression in COMPRESSORS]


@pytest.mark.parametrize("infinite", [False, True], ids=["finite", "infinite"])
@pytest.mark.parametrize("name, encoding, compression", [
    ("other.tmx", None, ""), *(("other.tmx", *pair) for pair in ENCODINGS[1:]),
    *(("other.tmj", *pair) for pair in ENCODINGS)])
def test_every_encoding(bake, name, encoding, compression, infinite):
    wanted = bake(xml_map(infinite=infinite)).cell_files()
    assert {file.split(".")[1] for file in wanted} == {"png", "anim", "objXml", "walls"}
    make = xml_map if name.endswith("tmx") else json_map
    assert bake(write(name, make(encoding, compression, infinite))).cell_files() == wanted


@pytest.mark.parametrize("tileset", ["sets/tiles.tsx", "sets/tiles.tsj", "sets/tiles.json"])
@pytest.mark.parametrize("name", ["maps.tmx", "maps.json"])
def test_external_tilesets_mix_freely_and_keep_their_own_folder(bake, name, tileset):
    write(tileset, xml_tileset("../art.png", None) if tileset.endswith("tsx")
          else {**JSON_TILESET, "image": "../art.png"})
    write(name, xml_map(tileset=tag("tileset", firstgid=1, source=tileset)) if name.endswith("tmx")
          else json_map(tileset={"source": tileset}))
    assert bake(name).cell_files() == bake(xml_map()).cell_files()


@pytest.mark.parametrize("template", ["kit/tree.tx", "kit/tree.tj"])
@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
def test_a_template_brings_its_own_tileset(bake, name, template):
    write("tiles.tsj", JSON_TILESET)
    write(template, tag("template", tag("tileset", firstgid=7, source="../tiles.tsj"),
                        tag("object", name="tree", gid=8, width=16, height=16)) if template.endswith("tx")
          else {"type": "template", "tileset": {"firstgid": 7, "source": "../tiles.tsj"},
                "object": {"name": "tree", "gid": 8, "width": 16, "height": 16}})
    things = {"type": "objectgroup", "objects": [{"id": 1, "template": template, "x": 5, "y": 20}], **SHOWN}
    write(name, tmx(objects(thing(id=1, template=template, at=(5, 20)))) if name.endswith("tmx")
          else {**json_map(), "tilesets": [], "layers": [things]})
    tree = bake(name).entities()[1]
    assert (tree.get("nm"), tree.get("cl"), box(tree)) == ("tree", "high", (6, 6, 16, 16))
    assert values(tree) == {"hp": ("int", "3")}


def test_json_from_before_tiled_1_2(bake):
    tiles = {str(one["id"]): {key: one[key] for key in one.keys() - {"id", "properties"}}
             for one in JSON_TILES}
    old = json_map(tileset={**JSON_TILESET, "tiles": tiles, "tileproperties": {"1": {"hp": 3}},
                            "tilepropertytypes": {"1": {"hp": "int"}}})
    door = old["layers"][2]["objects"][0]
    door["propertytypes"] = {one["name"]: one["type"] for one in door["properties"]}
    door["properties"] = {one["name"]: one["value"] for one in door["properties"]}
    del old["type"]
    assert bake(write("old.json", {**old, "version": 1})).cell_files() == bake(xml_map()).cell_files()


@pytest.mark.parametrize("key", SHOWN)
def test_a_json_layer_without_opacity_or_visible_is_not_drawn(bake, key):
    picture = {"type": "imagelayer", "image": "art.png", key: SHOWN[key]}
    assert bake(write("map.tmj", {**json_map(), "layers": [picture]})).names() == ["manifest.json"]


@pytest.mark.parametrize("old, new", [
    ("<map ", '<?xml version="1.0"?>\n<!DOCTYPE map SYSTEM "map.dtd">\n<!-- hi -->\n<map '),
    ("<map ", "\ufeff<map "), ("><layer", ">\r\n\t<layer"),
    ("<tileset ", '<tileset columns="1" tilecount="1" '),
    ("<image ", '<image width="16" height="999" '), ("<group ", '<novelty a="1"/><group mood="odd" '),
    (",2</data>", ",\r\n 2\r\n</data>"), ('type="high"', 'class="high"'), ('source="art', 'source="./art'),
], ids=["doctype", "bom", "crlf", "stale columns", "stale size", "unknown", "spaces", "class", "dot"])
def test_untidy_files(bake, old, new):
    assert old in xml_map()
    assert bake(write("untidy.tmx", xml_map().replace(old, new))).cell_files() == bake(xml_map()).cell_files()


def test_names_need_not_be_ascii_or_unique(bake):
    name = write("карты и ещё/é ü.png", encoded(ART))
    out = bake(write("地図 1.tmx", tmx(sheet(name), layer([[1]]), layer([[0, 1 | H]]))))
    out.assert_shows((ART.crop((0, 0, 16, 16)), 0, 0), (flipped(ART.crop((0, 0, 16, 16)), H), 16, 0))


def test_what_is_missing_but_not_needed_is_only_a_note(bake):
    out = bake(tmx(sheet("art.png", tile(2, animation((2, 50), (99, 50)))), sheet("gone.png", firstgid=10),
                   tag("tileset", firstgid=20, source="gone.tsx"), layer([[1]]),
                   tag("imagelayer", image("hidden.png"), visible=0)))
    out.assert_shows((ART.crop((0, 0, 16, 16)), 0, 0))
    assert all(word in out.notes for word in ("gone.png", "gone.tsx", "hidden.png", "frame"))


def test_an_image_root_serves_paths_from_the_asset_folder(bake):
    write("assets/images/sky.png", encoded(ART))
    name = write("assets/tiles/map.tmx", tmx(image_layer("images/sky.png")))
    bake(name, "--image-root", "assets").assert_shows((ART, 0, 0))


@pytest.mark.parametrize("path", ["Q:/art/sky.png", "/Users/artist/sky.png", "file:///Q:/art/sky.png"])
def test_an_image_on_another_computer_gets_advice_that_fits(cellbake, path):
    name = write("map.tmx", tmx(image_layer(path)))
    said = cellbake("build", name, "-o", "out", status=2).stderr
    assert f'"{path}" is missing; copy it into the project' in said and "--image-root" not in said


def test_a_property_is_an_attribute_when_its_name_is_letters_that_expat_takes(bake):
    def parses(name):
        try:
            return expat.ParserCreate().Parse(f'<a {name}=""/>'.encode(), True)
        except expat.ExpatError:
            return False

    characters = [chr(code) for code in (*range(0x80, 0xD800), *range(0xE000, 0xFFFE), 0x10400, 0x20000)]
    groups = [[before + character for character in characters] for before in ("", "_")]
    out = bake(tmx(objects(*(thing(properties(*(prop(name, "") for name in names)), id=number, name="e")
                             for number, names in enumerate(groups, 1)))))
    for names, entity in zip(groups, out.entities().values()):
        assert {name for name in entity.attrib if not name.isascii()} == {
            name for name in names if unicodedata.category(name[-1]).startswith("L") and parses(name)
            and not "\u2000" <= name[-1] <= "\u3040"}


def test_small_maps_state_the_types_that_json_leaves_to_a_class(bake):
    members = [{"name": "sound", "type": "file", "value": ""}, {"name": "speed", "type": "float", "value": 0},
               {"name": "mood", "type": "string", "propertyType": "Mood", "value": "calm"}]
    write("game.tiled-project", {"propertyTypes": [
        {"type": "class", "name": "Kit", "useAs": ["property"], "members": members}]})
    kit = {"type": "class", "propertytype": "Kit", "value": {"sound": "a.ogg", "speed": 2, "mood": "wild"}}
    owner = {"properties": [{"name": "kit", **kit}, {"name": "kits", "type": "list", "value": [kit]}]}
    shapes = {"type": "objectgroup", "objects": [{"id": 1, "name": "e", **owner}], **SHOWN, **owner}
    tileset = {**JSON_TILESET, "tiles": [{"id": 0, "objectgroup": shapes, **owner}]}
    out = bake(write("map.tmj", {**json_map(tileset=tileset), "layers": [shapes], **owner}), "--tmx")
    written = [node.attrib for name in ("0-0.tmx", "cells-1.tsx") for node in
               ET.parse(out.folder / name).iter("property") if not node.get("name").startswith("kit")]
    assert written == 12 * [{"name": "mood", "type": "string", "value": "wild", "propertytype": "Mood"},
                            {"name": "sound", "type": "file", "value": "../a.ogg"},
                            {"name": "speed", "type": "float", "value": "2"}]
