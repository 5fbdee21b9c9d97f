"""What an author says about tiles, layers and shapes can be had from the output."""
import json
import random
import re
from collections import defaultdict

import pytest

from baked import Outline, area, assert_same, bake_fixture, load, points, values  # noqa: F401
from maps import (
    BLUE,
    GREEN,
    H,
    RED,
    group,
    image_layer,
    layer,
    noise,
    objects,
    polygon,
    polyline,
    prop,
    properties,
    solid,
    strip,
    tag,
    thing,
    tile,
    tmx,
    write,
)
from schemas import assert_valid

FULL = objects(thing(size=(16, 16)))
COLOURS = [solid(RED), solid(GREEN), solid(BLUE), noise(1)]


def walls(out):
    """The layer, class, properties and extent along x of each outline."""
    return sorted(
        (
            one.element.get("lyr") or "",
            one.element.get("cl") or "",
            {name: value for name, (_, value) in values(one.element).items()},
            min(one.points)[0],
            max(one.points)[0],
        )
        for one in out.outlines()
    )


def tagged(out, name):
    return [element for _, element in out.objects() if element.tag == name]


def zone_areas(out):
    areas = defaultdict(float)
    for ring in tagged(out, "z"):
        label = ring.get("lyr"), ring.get("cl"), *(f"{name}={v}" for name, (_, v) in values(ring).items())
        areas[label] += area(Outline(points(ring.get("p")), True, ring))
    return {label: round(size, 1) for label, size in areas.items()}


def test_a_wall_has_the_class_of_its_shape_else_its_tile_else_its_layer_else_its_group(bake):
    tiles = strip(
        COLOURS,
        tile(0, FULL),
        tile(1, FULL, type="tile"),
        tile(2, objects(thing(size=(16, 16), type="shape")), type="tile"),
    )
    out = bake(
        tmx(
            tiles,
            group(
                layer([[1, 2, 3]], name="a", class_="layer"), layer([[0, 0, 0, 1]], name="b"), class_="group"
            ),
        )
    )
    assert walls(out) == [
        ("a", "layer", {}, 0, 16),
        ("a", "shape", {}, 32, 48),
        ("a", "tile", {}, 16, 32),
        ("b", "group", {}, 48, 64),
    ]


def test_a_wall_has_the_properties_of_its_layer_and_groups(bake):
    inner = objects(properties(depth=2), thing(properties(own=1), id=1, size=(9, 9)), name="o")
    out = bake(tmx(group(properties(depth=1, sensor=True), inner)))
    assert walls(out) == [("o", "", {"depth": "2", "own": "1", "sensor": "true"}, 0, 9)]


def test_an_outline_names_its_layer_unless_it_is_merged_from_several(bake):
    out = bake(
        tmx(
            strip(COLOURS, tile(0, FULL)), layer([[1, 0, 1]], name="a"), layer([[0, 0, 0, 1, 0, 1]], name="b")
        )
    )
    assert walls(out) == [("", "", {}, 32, 64), ("a", "", {}, 0, 16), ("b", "", {}, 80, 96)]


def test_what_only_the_high_rule_uses_does_not_count(bake):
    tiles = strip(COLOURS, tile(0, FULL), tile(1, FULL, type="high"), tile(2, properties(over=True), FULL))
    out = bake(
        tmx(tiles, layer([[1, 2, 3]]), layer([[0, 0, 0, 1]], properties(over=True), class_="high")),
        "--high-property",
        "over",
    )
    assert walls(out) == [("ground", "", {}, 0, 64)] and not tagged(out, "z")


def test_a_tiles_properties_split_a_floor_only_when_they_are_named(bake):
    tiles = strip(COLOURS, tile(0, properties(surface="ice"), FULL), tile(1, properties(surface="mud"), FULL))
    source = tmx(tiles, layer([[1, 2]]))
    out = bake(source)
    assert walls(out) == [("ground", "", {}, 0, 32)]
    assert zone_areas(out) == {("ground", "", "surface=ice"): 256, ("ground", "", "surface=mud"): 256}
    assert [
        one.element.get("surface") for one in bake(source, "--collision-property", "surface").outlines()
    ] == ["ice", "mud"]


def test_collision_class(bake):
    source = tmx(
        objects(
            *(
                thing(id=i + 1, at=(20 * i, 0), size=(9, 9), type=name)
                for i, name in enumerate(["tree", "enemy", "enemy", None])
            )
        )
    )
    out = bake(source)
    assert len(out.outlines()) == 4 and '2 "enemy", 1 "tree"' in out.notes
    assert "became walls" not in bake(source, "--collision-class", "*").notes
    out = bake(source, "--collision-class", "TR*")
    assert [wall[1] for wall in walls(out)] == ["", "tree"] and "became walls" not in out.notes
    assert [entity.get("nm") for entity in out.entities().values()] == ["enemy", "enemy"]


def test_a_shape_has_the_class_of_its_layer_for_the_collision_class_too(bake):
    source = tmx(objects(thing(id=1, size=(9, 9)), class_="enemy"))
    assert '1 "enemy"' in bake(source).notes
    assert not bake(source, "--collision-class", "wall").pieces()
    assert bake(source, "--collision-class", "wall", "--collision-layer", "things").pieces()


def test_the_names_of_shapes_and_the_points_of_tiles_are_kept(bake):
    shapes = objects(thing(size=(16, 8), name="foot"), thing(tag("point"), at=(4, 12), name="light"))
    things = objects(thing(id=1, gid=1, at=(32, 48)), thing(id=2, name="door", at=(0, 99), size=(9, 9)))
    out = bake(tmx(strip(COLOURS, tile(0, shapes)), layer([[1 | H]]), things), "--collision-layer", "things")
    assert {(ring.get("id"), ring.get("nm"), ring.get("p").split()[0]) for ring in tagged(out, "z")} == {
        (None, "foot", "0,0"), (None, "light", "11.5,11.5"), ("1", "light", "35.5,43.5")}
    assert walls(out) == [("ground", "", {}, 0, 16), ("things", "", {"name": "door"}, 0, 9)]
    assert [values(shape) for shape in out.entities()[1].iter("cs")] == [{"name": ("string", "foot")}]


def test_a_map_without_walls_says_so(bake):
    source = tmx(strip(COLOURS), layer([[1]]))
    assert "no walls" in bake(source).notes
    assert "no walls" not in bake(source, "--collision-layer", "ground").notes


def test_a_reference_to_nothing_is_noted(bake):
    out = bake(tmx("\n", objects(thing(properties(prop("to", 9, type="object")), id=1, name="door"))))
    assert 'map.tmx:2: property "to" refers to object 9' in out.notes


def test_neighbours_merge_and_holes_run_the_other_way(bake):
    out = bake(
        tmx(
            strip(COLOURS, tile(0, type="lava"), tile(1, type="lava")),
            layer([[1, 2, 1], [2, 3, 1], [1, 1, 2]]),
        )
    )
    assert [ring.get("p") for ring in tagged(out, "z")] == ["0,0 48,0 48,48 0,48", "16,16 16,32 32,32 32,16"]


@pytest.mark.parametrize(
    "grid, ground",
    [
        ({}, 256),
        ({"orientation": "isometric"}, 128),
        ({"orientation": "staggered"}, 128),
        ({"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x"}, 192),
        ({"orientation": "oblique", "skewx": 5}, 256),
    ],
    ids=str,
)
def test_zones_keep_their_area_through_any_cut(bake, grid, ground):
    chance = random.Random(1)
    rows = [[chance.randint(0, 2) for _ in range(9)] for _ in range(9)]
    out = bake(
        tmx(strip(COLOURS, tile(0, type="a"), tile(1, type="b")), layer(rows, offsetx=0.5), **grid),
        object_cell="23x11",
    )
    assert zone_areas(out) == {
        ("ground", name): ground * sum(rows, []).count(gid) for gid, name in ((1, "a"), (2, "b"))
    }


def test_a_zone_layer_does_not_block(bake):
    tiles = strip(COLOURS, tile(0, FULL), tile(1, objects(thing(size=(4, 4), type="plate"))))
    shapes = objects(
        properties(music="cave"),
        thing(polygon((0, 0), (100, 0), (0, 100)), id=1, name="pit"),
        thing(polyline((0, 0), (9, 9)), id=2),
        thing(id=3, gid=1, at=(0, 16)),
        name="areas",
    )
    out = bake(
        tmx(tiles, group(layer([[1, 2, 3]], name="doors", visible=0), shapes, class_="sensors")),
        "--zone-layer",
        "sensors",
        "--collision-layer",
        "doors",
    )
    assert zone_areas(out) == {
        ("doors", "sensors"): 768,
        ("doors", "plate"): 16,
        ("areas", "sensors", "music=cave"): 5256,
    }
    assert {(ring.get("id"), ring.get("nm")) for ring in tagged(out, "z")} == {
        (None, None),
        ("1", "pit"),
        ("3", None),
    }
    assert not out.pieces() and sorted(out.entities()) == [2, 3] and out.entities()[3].find("cs") is None


def house():
    tiles = strip(COLOURS, tile(1, FULL), tile(2, type="open"))
    return tmx(
        tiles,
        layer([[1, 1, 1]]),
        layer([[2, 0, 2]], name="walls"),
        group(layer([[0, 2]], name="leaf"), layer([[0, 0, 0, 4]]), name="door"),
        layer([[0, 3]], properties(sound="creak"), name="doorOpen", visible=0),
        layer([[4]], name="rug"),
    )


def test_separate_layers(bake, cellbake):
    out = bake(house(), "--separate-layer", "door*")
    assert_valid(out)
    assert [(plane["name"], plane.get("layer"), plane.get("switch")) for plane in out.manifest["planes"]] == [
        ("down", None, None),
        ("plane1", "door", 2),
        ("plane2", "doorOpen", 5),
        ("down2", None, None),
        ("high", None, None),
    ]
    assert [
        (one["name"], one["visible"], one.get("parent"), one.get("on")) for one in out.manifest["layers"]
    ] == [
        ("ground", True, None, None),
        ("walls", True, None, None),
        ("door", True, None, True),
        ("leaf", True, 2, None),
        ("ground", True, 2, None),
        ("doorOpen", False, None, False),
        ("rug", True, None, None),
    ]
    assert walls(out) == [("leaf", "", {}, 16, 32), ("walls", "", {}, 0, 16), ("walls", "", {}, 32, 48)]
    assert {
        element.tag: element.find("sw").get("l")
        for _, element in out.objects()
        if element.find("sw") is not None
    } == {"o": "2", "z": "5"}
    for words, colour in ([], GREEN), (["--off", "door"], RED), (["--on", "doorOpen"], BLUE):
        cellbake("render", out.folder, "-o", "seen.png", *words)
        assert load("seen.png").getpixel((24, 8)) == colour
    assert (
        "--separate-layer" in cellbake("render", out.folder, "-o", "seen.png", "--on", "rug", status=2).stderr
    )


def test_a_hidden_image_layer_can_be_switched_on(bake, cellbake):
    out = bake(tmx(image_layer(solid(RED), name="fog", repeatx=1, visible=0)), "--separate-layer", "fog")
    for words, alpha in ([], 0), (["--on", "fog"], 255):
        cellbake("render", out.folder, "-o", "seen.png", *words)
        assert load("seen.png").getpixel((99, 8))[3] == alpha


def test_a_layer_that_the_maps_of_a_world_share_is_one_layer(bake):
    write("a.tmx", tmx(strip(COLOURS, tile(0, FULL)), layer([[1]], name="gate"), size=(1, 1)))
    write("w.world", {"maps": [{"fileName": "a.tmx", "x": x, "y": 0} for x in (0, 16)]})
    out = bake("w.world", "--separate-layer", "gate")
    assert len(out.manifest["layers"]) == 1 and walls(out) == [("gate", "", {}, 0, 32)]


def test_the_maps_of_a_world_share_the_planes_of_their_separate_layers(bake):
    layers = (layer([[gid]], name=name) for gid, name in enumerate(["floor", "door", "rug", "door2"], 1))
    write("a.tmx", tmx(strip(COLOURS), *layers, size=(1, 1)))
    write("w.world", {"maps": [{"fileName": "a.tmx", "x": x, "y": 0} for x in (0, 16, 32)]})
    out = bake("w.world", "--separate-layer", "door*")
    assert out.planes == ["down", "plane1", "down2", "plane2", "high"]
    out.assert_shows(*((COLOURS[1], x, 0) for x in (0, 16, 32)), plane="plane1")


def forest(rows):
    return tmx(
        strip([noise(1, (24, 40)), noise(2, (24, 40))], tile(0, FULL)), layer(rows, name="trees", offsety=3)
    )


def test_sorted_tiles_leave_the_planes_and_stay_out_of_the_index(bake, cellbake):
    source = forest([[0] * 5, [0] * 5, [0, 0, 0, 1, 2], [0, 0, 0, 2, 0]])
    out, flat = bake(source, "--sort-layer", "trees"), bake(source)
    keys = [(sprite.get("y"), sprite.get("z")) for sprite in tagged(out, "sp")]
    assert set(keys) == {("51", "0"), ("51", "1"), ("67", "0")}
    assert not out.names("*_down.png") and not out.manifest["entities"] and walls(out) == walls(flat)
    for name, baked in ("sorted.png", out), ("flat.png", flat):
        cellbake("render", baked.folder, "-o", name)
    assert_same(load("sorted.png"), load("flat.png"))


@pytest.mark.parametrize("grid, foot", [({}, "16"), ({"orientation": "isometric"}, "8"),
                                        ({"orientation": "staggered"}, "8"),
                                        ({"orientation": "hexagonal", "hexsidelength": 8}, "8")], ids=str)
def test_who_stands_at_a_slanted_front_side_is_in_front_of_a_sorted_tile(bake, grid, foot):
    out = bake(tmx(strip([noise(1, (16, 40))]), layer([[1]]), size=(1, 1), **grid), "--sort-layer", "*")
    assert {sprite.get("y") for sprite in tagged(out, "sp")} == {foot}


def everything():
    return house().replace("</map>", layer([[0, 0, 0, 4, 4]], name="trees", offsetx=8) + "</map>")


OPTIONS = "--separate-layer", "door*", "--sort-layer", "trees"


def kinds(cellbake, *words):
    return {
        finding["kind"]
        for finding in json.loads(cellbake("verify", *words, "--json", status=1).stdout)["findings"]
    }


@pytest.mark.parametrize(
    "old, new",
    [
        ('type="open"', 'type="ajar"'),
        ('"creak"', '"squeak"'),
        ('visible="0"', 'visible="1"'),
        (">0,3<", ">3,0<"),
        ("0,0,0,4,4", "0,0,0,4,0"),
        ("0,0,0,4,4", "0,0,4,4,4"),
        ("0,0,0,4,4", "0,0,0,4,1"),
        ('name="walls"', 'name="walls" class="stone"'),
        ('name="trees"', 'name="trees" offsety="0.25"'),
    ],
)
def test_a_change_of_meaning_is_seen_by_verify_and_by_a_rebuild(bake, cellbake, old, new):
    out = bake(everything(), *OPTIONS)
    assert old in everything()
    clean = bake(everything().replace(old, new), *OPTIONS)
    assert "stale" in kinds(cellbake, out.folder, "--source", "map.tmx")
    cellbake("build", "map.tmx", "-o", out.folder, "--cell", "24x20", "--object-cell", "64x64", *OPTIONS)
    assert out.cell_files() == clean.cell_files()


@pytest.mark.parametrize(
    "old, new, kind",
    [
        (r'(<z [^>]*p=")[^"]*', r"\g<1>16,0 99,0 16,16", "outside"),
        (r'(<z [^>]*p=")[^"]*', r"\g<1>16,0 16,16 32,0", "zone"),
        ('<sw l="5"', '<sw l="1"', "switch"),
        (r"(?s)<sp .*</sp>", "", "sprite"),
    ],
)
def test_damage_is_found_without_the_source(bake, cellbake, old, new, kind):
    out = bake(everything(), *OPTIONS)
    assert_valid(out)
    path = out.folder / "0-0.objXml"
    write(path, re.sub(old, new, path.read_text()))
    assert kinds(cellbake, out.folder) == {"changed", kind}


def test_a_zone_in_too_many_cells_is_refused(cellbake, tmp_path):
    write(tmp_path / "map.tmx", tmx(objects(thing(tag("ellipse"), size=(99999, 99999))), size=(7000, 7000)))
    error = cellbake(
        "build", "map.tmx", "-o", "out", "--zone-layer", "*", "--object-cell", "16x16", status=2
    ).stderr
    assert "limit" in error and not (tmp_path / "out").exists()
