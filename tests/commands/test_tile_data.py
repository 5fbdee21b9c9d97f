"""What the output says of tiles as tiles: identities, tilesets, the maps of a world, and live layers."""
import os

import pytest

from baked import assert_same, bake_fixture, load  # noqa: F401
from maps import D, H, group, layer, noise, objects, properties, strip, tag, thing, tile, tmx, write
from random_maps import Dice, random_map
from schemas import assert_valid

A, B = noise(1), noise(2)


def world(*maps, **more):
    entries = [{"fileName": name, "x": x, "y": y} for name, x, y in maps]
    return write("land.world", {"type": "world", "maps": entries, **more})


def test_tile_objects_and_sorted_tiles_tell_their_tile(bake):
    out = bake(tmx(strip([A, B]), strip([B], firstgid=3), layer([[2 | D]]),
                   objects(thing(id=1, gid=3 | H, at=(0, 16)))), "--sort-layer", "ground")
    assert {(one.tag, *one.find("tl").attrib.values()) for _, one in out.objects()} == {
        ("o", "sheet#2", "0", "8"), ("sp", "sheet", "1", "2")}


def test_a_tileset_keeps_its_class_and_properties(bake):
    [tileset] = bake(tmx(strip([A], properties(speed=2), class_="belts"))).manifest["tilesets"]
    assert tileset == {"name": "sheet", "class": "belts",
                       "properties": [{"name": "speed", "type": "int", "value": "2"}]}


def test_each_map_of_a_world_keeps_its_own_properties(bake):
    for name in "meadow", "swamp":
        write(f"{name}.tmx", tmx(properties(music=name), strip([A]), size=(2, 1), class_=name))
    out = bake(world(("meadow.tmx", 0, 0), ("swamp.tmx", 32, 5),
                     properties=[{"name": "music", "type": "string", "value": "all"}]))
    assert_valid(out)
    assert [(one["name"], one["class"], one["bounds"], one["properties"][0]["value"])
            for one in out.manifest["maps"]] == [
        ("meadow", "meadow", [0, 0, 32, 16], "meadow"), ("swamp", "swamp", [32, 5, 32, 16], "swamp")]
    assert (out.manifest["properties"][0]["value"], len(out.manifest["tilesets"])) == ("all", 1)


@pytest.mark.parametrize("separate", ["roof", "inn/roof", "town/*/ro?f"])
def test_a_separate_layer_is_named_by_its_path(bake, cellbake, separate):
    houses = group(layer([[1]], name="roof"), name="inn"), group(layer([[0, 1]], name="roof"), name="shop")
    out = bake(tmx(strip([A]), group(*houses, name="town")), "--separate-layer", separate)
    for name in "inn/roof", "town/inn/roof":
        cellbake("render", out.folder, "-o", "view.png", "--off", name)
        assert load("view.png").getbbox() == (16, 0, 32, 16)
    assert "nn/roof" in cellbake("render", out.folder, "-o", "view.png", "--off", "nn/roof", status=2).stderr


@pytest.fixture
def draws_the_same(bake, cellbake):
    def compare(source, live, *options, **cells):
        for name, more in ("plain.png", []), ("live.png", ["--live-layer", live]):
            out = bake(source, *options, *more, **cells)
            cellbake("render", out.folder, "-o", name, "--time", 35)
        assert_same(load("live.png"), load("plain.png"), 3)
        assert_valid(out)
        return out

    return compare


@pytest.mark.parametrize("seed", range(int(os.environ.get("CELLBAKE_SEEDS", 30))))
def test_a_live_layer_draws_as_it_would_have_in_the_planes(draws_the_same, seed):
    text, options = random_map(Dice(f"live {seed}"))
    draws_the_same(text, "*" if seed % 2 else "ground", *options[4:], cell=options[1], object_cell=options[3])


def test_the_maps_of_a_world_share_the_plane_and_the_stock_of_a_live_layer(draws_the_same):
    write("a.tmx", tmx(strip([A, B]), layer([[1, 1]]), layer([[2, 0]], name="crops"), size=(2, 1)))
    out = draws_the_same(world(("a.tmx", 0, 0), ("a.tmx", 32, 16)), "crops")
    assert out.manifest["live"] == [{"layer": 1, "stock": 0, "places": [0, 0, 2, 1], "down": 1},
                                    {"layer": 1, "stock": 0, "places": [2, 1, 2, 1], "down": 1}]


def test_a_map_off_its_worlds_grid_cannot_have_a_live_layer(bake, cellbake):
    write("a.tmx", tmx(strip([A]), layer([[1]], name="crops")))
    done = cellbake("build", world(("a.tmx", 0, 0), ("a.tmx", 200, 0)), "-o", "out", "--live-layer", "crops",
                    status=2)
    assert 'a.tmx:1: layer "crops" cannot be live' in done.stderr


@pytest.mark.parametrize("rows, wanted", [([[3]], ["sheet#2"]), ([[0]], ["sheet", "sheet", "sheet#2"])],
                         ids=["shown", "empty"])
def test_the_stock_has_the_tilesets_that_the_layer_shows_or_else_all(bake, rows, wanted):
    out = bake(tmx(strip([A, B]), strip([B], firstgid=3), layer(rows)), "--live-layer", "ground")
    assert [one.get("s") for one in out.elements("live-0.tiles")] == wanted


def test_a_hidden_layer_of_data_needs_no_image(bake):
    marks = tag("tileset", tag("image", source="gone.png"), tile(4, properties(danger=3)), firstgid=1,
                name="marks",
                tilewidth=16, tileheight=16)
    out = bake(tmx(marks, layer([[5]], visible=0)), "--live-layer", "ground")
    [mark] = out.elements("live-0.tiles")
    assert (mark.get("i"), mark.find("pr").get("v"), out.planes) == ("4", "3", ["down", "high"])


def test_a_rebuild_follows_an_edit_of_a_live_layer(bake, cellbake):
    out = bake(tmx(strip([A, B]), layer([[1, 1]])), "--live-layer", "ground")
    edited = bake(tmx(strip([A, B]), layer([[1, 2]])), "--live-layer", "ground")
    done = cellbake("build", "map.tmx", "-o", out.folder, "--cell", "24x20", "--object-cell", "64x64",
                    "--live-layer", "ground")
    assert "1 written" in done.stdout and out.cell_files() == edited.cell_files()
