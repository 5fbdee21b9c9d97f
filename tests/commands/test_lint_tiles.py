"""The kind `odd-tile`: where the collision disagrees with the art."""
import pytest

from linting import assert_clean, box, findings, level, point, tiles
from maps import layer, properties, write

GRASS, WALL, CROWN, BRIDGE, MARK = 1, 2, 3, 4, 5
SIDE = range(20)
RING = {(x, y) for x in SIDE for y in SIDE if {x, y} & {0, 19}}
HEDGE = {(x, 5) for x in range(3, 15)}
WOOD = {(x, y) for x in range(3, 15) for y in (14, 15)}


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("cellbake.toml", 'collision-layer = "collision"\nhigh-layer = "over"')


def garden(*things, name="level.tmx", walls=RING | HEDGE, solid=RING | HEDGE, ground=None, over=WOOD):
    def rows(gids):
        return [[gids.get((x, y), 0) for x in SIDE] for y in SIDE]

    art = {(x, y): GRASS for x in SIDE for y in SIDE} | dict.fromkeys(walls, WALL) | (ground or {})
    level(*things, name=name,
          layers=[tiles(*[""] * 5), layer(rows(art)), layer(rows(dict.fromkeys(over, CROWN)), name="over"),
                  layer(rows(dict.fromkeys(solid, MARK)), name="collision")])


@pytest.mark.parametrize("fault, place, words", [
    (dict(solid=RING | HEDGE - {(7, 5)}), [240, 176], "blocks in 87 of its 88 places"),
    (dict(solid=RING | HEDGE - {(7, 5), (8, 5)}), [240, 176], "and 1 beside it"),
    (dict(solid=RING | HEDGE | {(9, 9)}), [304, 304], "free to walk on in 311 of its 312 places"),
    (dict(over=WOOD - {(3, 14)}, ground={(3, 14): CROWN}), [112, 464], "over the player in 23 of its 24"),
    (dict(ground={(9, 9): 0}), [304, 304], "a tile in 311 of the 312")],
    ids=["open wall", "two squares", "unseen wall", "under", "hole"])
def test_a_rare_use_is_odd(cellbake, fault, place, words):
    garden()
    assert_clean(cellbake)
    garden(**fault)
    [found] = findings(cellbake)
    assert (found["kind"], found["layer"], found["point"]) == ("odd-tile", "ground", place)
    assert words in found["message"]


def test_what_is_not_odd(cellbake):
    gap = RING | HEDGE - {(7, 5)}
    garden(box(224, 160, 32, 32, name="gate"), solid=gap)
    assert_clean(cellbake)
    garden(solid=gap, ground={(7, 5): BRIDGE})
    assert_clean(cellbake)
    garden(solid=RING)  # So many are no slip.
    assert_clean(cellbake)
    garden(solid=RING | HEDGE | {(3, 14)})  # The trunk of a tree.
    assert_clean(cellbake)
    thicket = {(x, y) for x in (8, 9, 10) for y in (8, 9, 10)}
    garden(point("spawn", 50, 50), walls=RING | thicket, solid=RING | thicket - {(9, 9)})  # Out of reach.
    assert_clean(cellbake)
    assert_clean(cellbake, "--start", "spawn")


def test_a_cut_corner_is_meant_but_not_beside_a_door(cellbake):
    house = {(x, y) for x in range(4, 10) for y in (8, 9, 10)}
    garden(walls=RING | house, solid=RING | house - {(9, 10)})
    assert_clean(cellbake)
    garden(box(320, 320, 32, 32, name="door"), walls=RING | house, solid=RING | house - {(9, 10)})
    assert len(findings(cellbake)) == 1


def test_a_tile_that_is_left_under_others_over_the_player_is_odd(cellbake):
    garden(ground={(3, 14): CROWN})
    [found] = findings(cellbake)
    assert "lies under here" in found["message"]


@pytest.mark.parametrize("values, count", [({}, 1), ({"sprite": "table"}, 0)])
def test_a_solid_with_properties_may_be_drawn_by_the_game(cellbake, values, count):
    garden(box(288, 288, 32, 32, properties(**values)))
    assert len(findings(cellbake, status=count)) == count


def test_a_scarce_tile_on_the_ground_may_be_meant_to_block(cellbake):
    def rows(gid, places):
        return [[gid * ((x, y) in places) for x in SIDE] for y in SIDE]

    level(layers=[tiles(*[""] * 5), layer([[GRASS for x in SIDE] for y in SIDE]),
                  layer(rows(BRIDGE, WOOD | {(9, 9)})), layer(rows(MARK, RING | {(9, 9)}), name="collision")])
    assert_clean(cellbake)


def test_what_one_map_of_several_has_over_the_player_is_no_habit(cellbake):
    garden(over=WOOD - {(3, 14)}, ground={(3, 14): CROWN})
    garden(name="park.tmx", over=set())
    assert_clean(cellbake)
    garden(name="park.tmx")
    assert len(findings(cellbake)) == 1


def test_a_layer_that_is_declared_not_solid_may_have_any_tile(cellbake):
    def rows(places):
        return [[WALL * ((x, y) in places) for x in SIDE] for y in SIDE]

    level(layers=[tiles("", box(0, 0, 32, 32)), layer([[GRASS for x in SIDE] for y in SIDE]),
                  layer(rows(RING | HEDGE - {(7, 5)}), name="walls"), layer(rows({(7, 5)}), name="arch")])
    assert_clean(cellbake, "--not-solid", "arch/*")


def test_what_is_put_in_three_times_is_meant_but_not_what_is_left_out(cellbake):
    garden(solid=RING | HEDGE | {(5, 9), (9, 9)})
    assert len(findings(cellbake)) == 2
    garden(solid=RING | HEDGE | {(5, 9), (9, 9), (13, 9)})
    assert_clean(cellbake)
    garden(solid=RING | HEDGE - {(5, 5), (9, 5), (13, 5)})
    assert len(findings(cellbake)) == 3


def test_one_map_learns_from_the_whole_project(cellbake):
    garden(walls={(9, 9)}, solid={(0, 0)})
    assert_clean(cellbake, "level.tmx")
    garden(name="park.tmx")
    [found] = findings(cellbake, "level.tmx")
    assert "blocks in 88 of its 89" in found["message"]


@pytest.mark.parametrize("columns, count", [((4, 7, 10, 13), 1), ((4, 7, 10), 0)])
def test_a_rare_tile_on_a_wall_needs_only_three_places(cellbake, columns, count):
    def rows(gid, places):
        return layer([[gid * ((x, y) in places) for x in SIDE] for y in SIDE], name=names[gid])

    names = {WALL: "walls", BRIDGE: "trim", MARK: "collision"}
    level(layers=[tiles(*[""] * 5), layer([[GRASS for x in SIDE] for y in SIDE]), rows(WALL, RING | HEDGE),
                  rows(BRIDGE, {(x, 5) for x in columns}), rows(MARK, RING | HEDGE - {(7, 5)})])
    printed = cellbake("lint", status=count).stdout
    assert printed.count("blocks in 3 of its 4 places") == count
