"""Objects that are not outlines: their boxes, properties and sprites."""
import pytest

from baked import assert_same, bake_fixture, box, load, painted, points, values  # noqa: F401
from maps import (RED, D, H, V, animation, flipped, group, layer, noise, objects, polygon, polyline, prop,
                  properties, scaled, sheet, solid, strip, tag, thing, tile, tmx, write)

A, B = noise(1, (16, 8)), noise(2, (16, 8))


@pytest.fixture
def entity(bake):
    """Bakes a map with one object."""
    def make(*children, tiles="", **attributes):
        [found] = bake(tmx(tiles, objects(thing(*children, id=7, **attributes)))).entities().values()
        return found

    return make


@pytest.mark.parametrize("shape, kind, bounds, path", [
    ("", "rectangle", (10, 20, 30, 12), None), (tag("ellipse"), "ellipse", (10, 20, 30, 12), None),
    (tag("capsule"), "capsule", (10, 20, 30, 12), None), (tag("point"), "point", (10, 20, 0, 0), None),
    (tag("text", "hi"), "text", (10, 20, 30, 12), None),
    (polygon((0, 0), (-5, 9), (4, -2)), "polygon", (5, 18, 9, 11), "10,20 5,29 14,18"),
    (polyline((1, 1), (8.125, 1)), "polyline", (11, 21, 7.125, 0), "11,21 18.125,21"),
])
def test_every_kind(entity, shape, kind, bounds, path):
    found = entity(shape, name="it", type="npc", at=(10, 20), size=(30, 12))
    assert [found.get(name) for name in ("nm", "cl", "id", "shp", "lyr", "p")] == [
        "it", "npc", "7", kind, "things", path]
    assert box(found) == bounds


@pytest.mark.parametrize("shape, attributes, name", [
    (tag("point"), {"type": "spawn"}, "spawn"), (tag("point"), {"class_": "a", "type": "b"}, "a"),
    (tag("point"), {}, "point"), (tag("text", "hi"), {"size": (9, 9)}, "text"), ("", {}, "rectangle"),
    (tag("ellipse"), {}, "ellipse"), ("", {"gid": 1}, "tile"), ("", {"gid": 2}, "tree"),
])
def test_the_name_falls_back_on_the_class_and_then_the_kind(entity, shape, attributes, name):
    assert entity(shape, tiles=strip([A, B], tile(1, type="tree")), **attributes).get("nm") == name


@pytest.mark.parametrize("rotation, bounds, path", [
    (90, (30, 50, 20, 40), "50,50 50,90 30,90 30,50"), (-180, (10, 30, 40, 20), "50,50 10,50 10,30 50,30"),
    (30, (40, 50, 44.641, 37.321), "50,50 84.641,70 74.641,87.321 40,67.321"),
])
def test_a_turned_entity_has_upright_bounds_and_its_corners(entity, rotation, bounds, path):
    found = entity(name="it", at=(50, 50), size=(40, 20), rotation=rotation)
    assert (box(found), found.get("p"), float(found.get("rot"))) == (bounds, path, rotation)


@pytest.mark.parametrize("alignment, corner", [
    (None, (50, 34)), ("topleft", (50, 50)), ("top", (34, 50)), ("topright", (18, 50)), ("left", (50, 42)),
    ("center", (34, 42)), ("right", (18, 42)), ("bottomleft", (50, 34)), ("bottom", (34, 34)),
    ("bottomright", (18, 34))])
def test_tile_object_alignment(bake, alignment, corner):
    out = bake(tmx(strip([A], objectalignment=alignment),
                   objects(thing(id=1, gid=1, at=(50, 50), size=(32, 16)))))
    [(picture, *place)] = out.sprites(out.entities()[1].iter("an"))
    assert (box(out.entities()[1]), tuple(place)) == ((*corner, 32, 16), corner)
    assert_same(picture, scaled(A, (32, 16)))
    assert out.names("*_*") == []


TILE_OBJECTS = pytest.mark.parametrize("attributes, picture, corner", [
    ({"gid": 1 | H}, flipped(A, H), (51, 44)), ({"gid": 1 | D}, flipped(A, D), (51, 36)),
    ({"gid": 1 | V, "size": (32, 24)}, scaled(flipped(A, V), (32, 24)), (52, 32)),
    ({"gid": 1, "rotation": 90}, flipped(A, D | H), (48, 51)),
], ids=["mirrored", "transposed", "scaled", "turned"])


@TILE_OBJECTS
def test_a_tile_object_carries_its_sprite(bake, attributes, picture, corner):
    out = bake(tmx(strip([A], tag("tileoffset", x=1, y=2)), objects(thing(id=1, at=(50, 50), **attributes))))
    assert_same(painted((0, 0, 99, 99), out.sprites(out.entities()[1].iter("an"))),
                painted((0, 0, 99, 99), [(picture, *corner)]))
    if not attributes["gid"] & D:  # As in Tiled, transposing turns the picture but not the object's box.
        assert box(out.entities()[1]) == (*corner, *picture.size)


@TILE_OBJECTS
def test_a_baked_tile_object_is_painted_and_has_no_sprite(bake, attributes, picture, corner):
    things = group(objects(thing(id=1, at=(50, 50), **attributes)), name="Decor")
    out = bake(tmx(strip([A], tag("tileoffset", x=1, y=2)), things), "--bake-objects", "dec*")
    out.assert_shows((picture, *corner), plane="down")
    assert out.entities()[1].find("sp") is None


@pytest.mark.parametrize("order, drawn", [("topdown", [1, 0]), ("index", [0, 1])])
def test_baked_objects_follow_the_draw_order(bake, order, drawn):
    things = objects(thing(gid=1, at=(0, 12)), thing(gid=2, at=(4, 10)), thing(gid=2, at=(0, 13), visible=0),
                     draworder=order)
    sprites = [(A, 0, 4), (B, 4, 2)]
    bake(tmx(strip([A, B]), things), "--bake-objects", "*").assert_shows(*(sprites[i] for i in drawn))


def test_a_baked_object_has_its_own_opacity_fill_mode_and_plane(bake):
    tiles = strip([solid(RED, (16, 8))], tile(0, type="high"), fillmode="preserve-aspect-fit")
    out = bake(tmx(tiles, objects(thing(gid=1, at=(0, 32), size=(32, 32), opacity=0.5), opacity=0.5)),
               "--bake-objects", "*")
    out.assert_shows((solid((255, 0, 0, 63), (32, 16)), 0, 8), plane="high")


def test_render_draws_tile_objects_by_y_in_their_layers_place(bake, cellbake):
    tiles = strip([A, B, solid(RED, (16, 8))], tile(0, animation((2, 100), (0, 100))))
    things = objects(thing(gid=1, at=(2, 12)), thing(gid=2, at=(4, 10)), thing(gid=3, at=(0, 14), visible=0))
    out = bake(tmx(tiles, layer([[2]], name="xx", offsetx=12), things, layer([[3]])))
    cellbake("render", out.folder, "-o", "view.png", "--time", 150, "--rect", "0,0,32,16")
    assert_same(load("view.png"),
                painted((0, 0, 32, 16), [(B, 4, 2), (A, 2, 4), (solid(RED, (16, 8)), 0, 8), (B, 12, 8)]))


def test_a_tile_object_carries_its_collision_shapes_uncut(bake):
    source = tmx(strip([A], tile(0, objects(thing(at=(0, 2), size=(4, 6), type="trunk")))),
                 objects(thing(id=1, gid=1 | H, at=(36, 70), size=(32, 16))))
    wanted = [(60, 58), (68, 58), (68, 70), (60, 70)]
    out = bake(source)
    [shape] = out.entities()[1].findall("cs")
    assert (shape.get("cl"), shape.get("lp"), out.pieces()) == ("trunk", "1", [])
    assert points(shape.get("p")) in [wanted[i:] + wanted[:i] for i in range(4)]
    assert bake(source, "--bake-objects", "*").shapes() == [wanted]


@pytest.mark.parametrize("at, size, cells", [
    ((60, 60), (10, 70), {(c, r) for c in (0, 1) for r in (0, 1, 2)}), ((64, 0), (64, 64), {(1, 0)}),
    ((64, 128), (0, 0), {(1, 2)}), ((-90, 500), (9, 9), {(0, 2)})],
                         ids=["across", "flush", "point", "outside"])
def test_an_entity_is_whole_in_each_cell_that_it_overlaps(bake, at, size, cells):
    out = bake(tmx(objects(thing(id=3, name="zone", type="area", at=at, size=size))))
    assert {cell: box(copy) for cell, copy in out.objects()} == dict.fromkeys(cells, (*at, *size))
    [home] = [cell for cell, copy in out.objects() if copy.get("dup") != "1"]
    assert out.manifest["entities"] == [
        {"id": 3, "name": "zone", "class": "area", "box": [*at, *size], "cell": list(home)}]


def test_hidden_layers_count_and_offsets_apply(bake):
    out = bake(tmx(group(objects(thing(id=1, at=(1, 2)), offsetx=0.5, visible=0), offsetx=10, offsety=20)))
    assert (box(out.entities()[1]), out.entities()[1].get("hid")) == ((11.5, 22, 0, 0), "1")


def test_missing_and_repeated_ids_become_unique(bake):
    out = bake(tmx(objects(thing(name="a"), thing(name="b", id=1), thing(name="c", id=1),
                           thing(name="d", id=2))))
    names = {number: found.get("nm") for number, found in out.entities().items()}
    assert (sorted(names.values()), names[1], names[2]) == (["a", "b", "c", "d"], "b", "d")


@pytest.mark.parametrize("text", ['<a b="c">&amp;\'', " two\n\tlines\r\n ", "Бишкек 🏔", "]]> -->", " "])
def test_text_survives_everywhere(entity, text):
    content = "".join(f"&#{ord(letter)};" for letter in text)
    found = entity(properties(prop("long", None, content), say=text), tag("text", content, halign="right"),
                   name=text, type=text, size=(9, 9))
    assert [found.get(name) for name in ("nm", "cl", "say", "long")] == [text] * 4
    assert values(found) == {"say": ("string", text), "long": ("string", text)}
    assert found.find("tx").attrib == {"v": text, "t": "0", "halign": "right"}


def test_only_free_and_legal_names_become_attributes(entity):
    barred = "nm cl id x y w h dup p lp gp gn shp lyr rot hid 2nd a:b xmlns a&b a×b -a".split() + ["a b"]
    free = ["tar", "a-b.c_1", "X", "o", "имя", "größe"]
    found = entity(properties(**dict.fromkeys(barred + free, "mine")), name="it")
    assert sorted(name for name, value in found.attrib.items() if value == "mine") == sorted(free)
    assert values(found) == dict.fromkeys(barred + free, ("string", "mine"))


def test_scalar_types(entity):
    found = entity(properties(prop("tint", "#80FF0000", type="color"), prop("unset", "", type="color"),
                              prop("old", 1, type="bool"), prop("self", 7, type="object"),
                              prop("url", "https://example.org/a/../b", type="file"), n=-4, f=0.1234567,
                              b=False))
    assert values(found) == {
        "tint": ("color", "#80ff0000"), "unset": ("color", ""), "old": ("bool", "true"),
        "self": ("object", "7"),
        "url": ("file", "https://example.org/a/../b"), "n": ("int", "-4"), "f": ("float", "0.1234567"),
        "b": ("bool", "false")}


@pytest.mark.parametrize("own, children, wanted", [
    ({}, "", ("chest", "box", "ellipse", 20, 10, "180", "1")),
    ({"name": "", "size": (5, None)}, "", ("chest", "box", "ellipse", 20, 10, "180", "1")),
    ({"name": "urn", "type": "pot", "size": (5, 6), "rotation": 0, "visible": 1}, tag("capsule"),
     ("urn", "pot", "capsule", 5, 6, None, None)),
], ids=["plain", "too little", "everything"])
def test_an_instance_overrides_its_template(entity, own, children, wanted):
    chest = thing(tag("ellipse"), name="chest", type="box", at=(99, 99), size=(20, 10),
                  rotation=180, visible=0)
    write("chest.tx", tag("template", chest))
    found = entity(children, template="chest.tx", at=(30, 30), **own)
    assert (*map(found.get, ("nm", "cl", "shp")), *box(found)[2:], found.get("rot"),
            found.get("hid")) == wanted


def member(name, kind, value, custom=None):
    return {"name": name, "type": kind, "value": value, **({"propertyType": custom} if custom else {})}


def write_project(*types, name="game.tiled-project"):
    write(name, {"folders": ["."], "propertyTypes": [{"type": "class", **one} for one in types]})


def test_class_tile_template_and_object_override_in_turn_each_with_its_own_folder(bake):
    def files(names, value):
        return properties(*(prop(name, value, type="file") for name in names))

    write_project({"name": "npc", "useAs": ["object"],
                   "members": [member(n, "file", "class") for n in "abcd"]})
    write("art/art.tsx", sheet("../tile.png", tile(0, files("bcd", "tile"), type="npc"),
                               size=A.size, firstgid=None))
    A.save("tile.png")
    write("kit/npc.tx", tag("template", tag("tileset", firstgid=1, source="../art/art.tsx"),
                            thing(files("cd", "template"), gid=1)))
    things = objects(properties(e=1), thing(files("d", "object"), id=1, template="../kit/npc.tx"))
    found = bake(write("maps/map.tmx", tmx(properties(f=1), things))).entities()[1]
    assert values(found) == {"a": ("file", "../class"), "b": ("file", "../art/tile"),
                             "c": ("file", "../kit/template"), "d": ("file", "object")}


def test_only_the_nearest_project_and_a_class_meant_for_objects_give_defaults(bake):
    write_project({"name": "a", "useAs": ["object"], "members": [member("far", "int", 1)]})
    write_project({"name": "a", "useAs": ["object", "map"], "members": [member("near", "int", 1)]},
                  {"name": "b", "useAs": ["layer"], "members": [member("near", "int", 1)]},
                  name="sub/sub.tiled-project")
    out = bake(write("sub/deep/map.tmx",
                     tmx(objects(thing(id=1, type="a"), thing(id=2, type="b")), class_="a")))
    assert [values(out.entities()[i]) for i in (1, 2)] == [{"near": ("int", "1")}, {}]
    assert out.manifest["properties"] == [{"name": "near", "type": "int", "value": "1"}]


@pytest.mark.parametrize("name", ["map.tmx", "map.tmj"])
def test_classes_enums_and_lists(bake, name):
    write_project(
        {"name": "npc", "useAs": ["object"], "members": [
            member("stats", "class", {"hp": 5, "speed": 9}, "Stats"),
            member("mood", "string", "calm", "Mood")]},
        {"name": "Stats", "members": [member("hp", "int", 1), member("speed", "float", 2.5),
                                      member("skin", "color", ""), member("again", "class", {}, "Stats")]},
        {"name": "Mood", "type": "enum", "storageType": "string", "values": ["calm", "angry"]})
    stats = prop("stats", None, properties(prop("skin", "#ff102030", type="color"), hp=7),
                 type="class", propertytype="Stats")
    loot = prop("loot", None, tag("item", value="key"),
                tag("item", tag("item", type="int", value=2), type="list"), type="list")
    write("map.tmx", tmx(objects(thing(properties(stats, loot), id=1, type="npc"))))
    own = [{**member("stats", "class", {"hp": 7, "skin": "#ff102030"}), "propertytype": "Stats"},
           member("loot", "list", [{"type": "string", "value": "key"},
                                   {"type": "list", "value": [{"type": "int", "value": 2}]}])]
    write("map.tmj", {"orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 9, "tileheight": 9,
                      "layers": [{"type": "objectgroup",
                                  "objects": [{"id": 1, "type": "npc", "properties": own}]}]})
    found = bake(name).entities()[1]
    # A class value replaces the inherited one whole, so `speed` is that of Stats, not of npc.
    assert values(found) == {
        "stats": ("class", {"hp": ("int", "7"), "speed": ("float", "2.5"), "skin": ("color", "#ff102030")}),
        "mood": ("string", "calm"), "loot": ("list", [("string", "key"), ("list", [("int", "2")])])}
    assert [found.get(key) for key in ("mood", "stats", "loot")] == ["calm", None, None]
    assert found.find("pr[@n='mood']").get("pt") == "Mood"


def test_copies_at_a_whole_scale_share_one_frame(bake):
    copies = [thing(id=1 + i, gid=1, at=(i * 3.07, 40 + i / 9), size=(32, 32)) for i in range(20)]
    out = bake(tmx(strip([noise(1)]), objects(*copies)))
    assert [load(out.folder / name).size for name in out.names("sprites-*")] == [(32, 32)]


@pytest.mark.parametrize("shape, options, blocks", [
    (polyline((0, 0), (40, 0)), [], False), ("", [], True),
    (polyline((0, 0), (40, 0)), ["--collision-layer", "others"], True),
    ("", ["--zone-layer", "others"], False),
], ids=["a track", "a gate", "a line that is declared a wall", "a zone"])
@pytest.mark.parametrize("owner", ["object", "member", "layer", "map"])
def test_what_is_referred_to_is_an_entity(bake, shape, options, blocks, owner):
    reference = prop("track", 2, type="object")
    own = {owner: properties(reference),
           "member": properties(prop("way", None, properties(reference), type="class"))}
    lift = thing(own[owner] if owner in ("object", "member") else "", id=1, name="lift")
    out = bake(tmx(own.get("map", ""), objects(own.get("layer", ""), lift),
                   objects(thing(shape, id=2, at=(8, 8), size=(9, 9)), name="others")), *options)
    assert [entry["id"] for entry in out.manifest["entities"]] == sorted(out.entities()) == [1, 2]
    assert bool(out.pieces()) == blocks
    assert out.entities()[2].tag == ("ro" if blocks or options else "o")
