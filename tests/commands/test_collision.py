"""Outlines from shapes and tiles, with 16 px tiles and 64 px cells."""
import cmath
import math
import random

import pytest

from baked import area, bake_fixture, corners, edges, length, points, values  # noqa: F401
from maps import (CLEAR, FLIPS, RED, D, H, collection, flipped, group, image, layer, noise, objects, polygon,
                  polyline, properties, solid, strip, tag, thing, tile, tmx, write)

ART = noise(1)
SOLID = thing(size=(16, 16))


@pytest.fixture
def shape(bake):
    """Bakes a map with one unnamed shape."""
    return lambda *children, options=(), **attributes: bake(
        tmx(objects(thing(*children, id=1, **attributes))), *options)


@pytest.fixture
def tiles(bake):
    """Bakes these rows of tiles, where tile n has the nth collision shape."""
    return lambda rows, *shapes: bake(tmx(
        strip([ART] * len(shapes), *(tile(i, objects(one)) for i, one in enumerate(shapes))), layer(rows)))


def rectangle(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


@pytest.mark.parametrize("step", [1, -1], ids=["forward", "back"])
def test_a_line_is_cut_at_each_border(shape, step):
    path = "10,10 64,28.9 128,51.3 164.286,64 190,73".split()[::step]
    padded = [None, *path, None]
    out = shape(polyline(*[(10, 10), (190, 73)][::step]))
    assert {cell: tuple(map(piece.get, ("lp", "gp", "p", "gn"))) for cell, piece in out.pieces()} == {
        cell: ("0", padded[i], f"{path[i]} {path[i + 1]}", padded[i + 3])
        for i, cell in enumerate([(0, 0), (1, 0), (2, 0), (2, 1)][::step])}


def test_a_square_over_a_corner_gains_no_edge_along_a_border(shape):
    out = shape(at=(32, 32), size=(64, 64))
    assert {cell: (piece.get("lp"), piece.get("p")) for cell, piece in out.pieces()} == {
        (0, 0): ("0", "32,64 32,32 64,32"), (1, 0): ("0", "64,32 96,32 96,64"),
        (1, 1): ("0", "96,64 96,96 64,96"), (0, 1): ("0", "64,96 32,96 32,64")}
    assert [length(outline) for outline in out.outlines()] == [256]


@pytest.mark.parametrize("line", ["64,0 64,128", "64,128 64,0", "0,64 192,64", "-20,-20 20,20", "0,0 128,128",
                                  "128,0 0,128", "10,10 64,64 10,100", "30,9 64,9 64,90 99,90",
                                  "192,0 192,192"])
def test_a_line_on_a_border_or_through_a_corner_is_there_once(shape, line):
    assert shape(polyline(*points(line))).shapes() == [points(line)]


def test_a_whole_loop_is_clockwise_and_does_not_repeat_its_first_point(shape):
    out = shape(polygon((10, 10), (10, 30), (30, 30), (10, 10)))
    [(_, piece)] = out.pieces()
    path = piece.get("p").split()
    assert (piece.get("lp"), len(path), piece.get("gp"), piece.get("gn")) == ("1", 3, path[-1], path[0])
    assert out.shapes() == [[(10, 10), (30, 30), (10, 30)]]


@pytest.mark.parametrize("min_edge", [0.5, 0.001, 4])
@pytest.mark.parametrize("path",
                         ["10,10 64.01,30 10,50", "10,10 64.01,12 100,50 63.7,64.2", "9,62 65,63 66,99"])
def test_a_vertex_by_a_border_leaves_no_short_edge(shape, path, min_edge):
    [outline] = shape(polygon(*points(path)), options=["--min-edge", min_edge]).outlines()
    assert outline.closed
    assert all(min(math.dist(drawn, point) for point in outline.points) <= min_edge for drawn in points(path))


@pytest.mark.parametrize("seed", range(3))
def test_lines_that_hug_borders_join_back_into_their_source(bake, seed):
    choose = random.Random(seed).choice
    hair = [0, 0, 0.01, -0.01, 0.3, -0.3, 20]
    lines = [[(x + choose(hair), choose([-64, 0, 64]) + choose(hair)) for x in range(-128, 129, 64)]
             for _ in range(40)]
    out = bake(tmx(objects(*(thing(polyline(*line), id=i + 1) for i, line in enumerate(lines))), infinite=1))
    joined = {int(outline.element.get("id")): outline for outline in out.outlines()}
    assert len(joined) == len(out.outlines()) == 40
    for number, line in enumerate(lines, 1):
        assert all(min(math.dist(drawn, point) for point in joined[number].points) <= 1 for drawn in line)
        assert length(joined[number]) == pytest.approx(sum(map(math.dist, line, line[1:])), abs=2)
    for (column, row), piece in out.pieces():
        assert all(abs(x - column * 64 - 32) <= 32.5 and abs(y - row * 64 - 32) <= 32.5
                   for x, y in points(piece.get("p")))


def test_a_turned_rectangle(shape):
    assert shape(at=(50, 50), size=(40, 20), rotation=30).shapes() == [
        [(40, 67.321), (50, 50), (84.641, 70), (74.641, 87.321)]]


@pytest.mark.parametrize("kind, size, ends, radius", [
    ("ellipse", (100, 100), (70 + 70j, 70 + 70j), 50), ("capsule", (100, 40), (40 + 40j, 100 + 40j), 20),
    ("capsule", (40, 100), (40 + 40j, 40 + 100j), 20), ("capsule", (30, 30), (35 + 35j, 35 + 35j), 15)])
def test_curves_are_within_a_quarter_of_a_pixel(shape, kind, size, ends, radius):
    [outline] = shape(tag(kind), at=(20, 20), size=size, options=["--min-edge", 0.01]).outlines()
    for a, b in edges(outline):
        for point in complex(*a), (complex(*a) + complex(*b)) / 2:
            spine = complex(min(max(point.real, ends[0].real), ends[1].real),
                            min(max(point.imag, ends[0].imag), ends[1].imag))
            assert abs(point - spine) == pytest.approx(radius, abs=0.252)
    assert area(outline) == pytest.approx(math.pi * radius ** 2 + 2 * radius * abs(ends[1] - ends[0]),
                                          rel=0.03)


def test_a_self_crossing_polygon_becomes_simple_clockwise_loops(shape):
    assert shape(polygon((10, 10), (90, 50), (90, 10), (10, 50))).shapes() == [
        [(10, 10), (50, 30), (10, 50)], [(50, 30), (90, 10), (90, 50)]]


@pytest.mark.parametrize("children, size", [
    ("", (80, 0)), (tag("ellipse"), (80, 0)), (tag("capsule"), (80, 0)),
    (polygon((0, 0), (80, 0)), (0, 0)), (polygon((0, 0), (80, 0), (30, 0)), (0, 0))])
def test_a_shape_without_area_becomes_an_open_line(shape, children, size):
    [outline] = shape(children, at=(10, 10), size=size).outlines()
    assert (outline.closed, sorted(corners(outline))) == (False, [(10, 10), (90, 10)])


@pytest.mark.parametrize("rotation", [0, 30, 275])
def test_a_spike_of_a_self_crossing_polygon_is_kept(shape, rotation):
    out = shape(polygon((0, 0), (80, 40), (80, -30), (80, 0), (0, 40)), at=(50, 90), rotation=rotation)
    tip = 50 + 90j + (80 - 30j) * cmath.rect(1, math.radians(rotation))
    assert min(abs(complex(*point) - tip) for outline in out.outlines() for point in outline.points) < 0.5


@pytest.mark.parametrize("width", [0.01, 0.3])
def test_a_thin_ellipse_keeps_its_length(shape, width):
    out = shape(tag("ellipse"), at=(96, 128), size=(width, 160), rotation=309)
    reach = [math.dist(point, (96, 128)) for outline in out.outlines() for point in outline.points]
    assert (min(reach), max(reach)) == pytest.approx((0, 160), abs=0.75)


def test_a_loop_that_is_exactly_a_cell_stays_whole(shape):
    assert [(cell, piece.get("lp")) for cell, piece in shape(at=(64, 64), size=(64, 64)).pieces()] == [
        ((1, 1), "1")]


def test_every_piece_of_an_object_carries_its_id_class_and_properties(shape):
    out = shape(properties(grip=0.5, p="mine"), at=(32, 32), size=(64, 9), type="ice")
    assert [(piece.get("id"), piece.get("cl"), piece.get("grip"), values(piece))
            for _, piece in out.pieces()] == [
        ("1", "ice", "0.5", {"grip": ("float", "0.5"), "p": ("string", "mine")})] * 2


def test_a_wall_outside_the_map_belongs_to_the_outermost_cells(shape):
    out = shape(at=(-70, -5), size=(400, 300))
    assert out.manifest["objectGrid"] == {"columns": [0, 2], "rows": [0, 2]}
    assert out.cells("*.objXml") == {(column, row) for column in range(3) for row in range(3)} - {(1, 1)}
    assert out.shapes() == [rectangle(-70, -5, 330, 295)]


def test_the_object_grid_is_apart_from_the_picture_grid(bake):
    out = bake(tmx(strip([ART]), layer([[0, 0, 1]]), objects(thing(polyline((0, 5), (150, 5))))),
               cell="16x16", object_cell="100x7")
    assert out.names() == ["0-0.objXml", "1-0.objXml", "2-0_down.png", "all.walls", "manifest.json"]
    assert [piece.get("p") for _, piece in out.pieces()] == ["0,5 100,5", "100,5 150,5"]
    assert out.manifest["objectGrid"] == {"columns": [0, 1], "rows": [0, 27]}


def test_a_named_collision_layer_replaces_the_rule_of_names(bake):
    walls = objects(thing(id=1, name="wall", size=(9, 9)), thing(tag("point"), id=2), visible=0)
    out = bake(tmx(group(walls, name="Walls"), objects(thing(id=3, size=(20, 20)))), "--collision-layer",
               "walls")
    assert (out.shapes(), sorted(out.entities())) == ([rectangle(0, 0, 9, 9)], [2, 3])


def test_a_row_of_solid_tiles_is_one_outline(tiles):
    [outline] = tiles([[1] * 8], SOLID).outlines()
    assert (length(outline), corners(outline), outline.element.get("id")) == (
        288, rectangle(0, 0, 128, 16), None)
    assert len(outline.points) == 6  # The corners and two cuts.


def test_a_ring_keeps_its_hole_wound_the_other_way(tiles):
    out = tiles([[1] * 5] + [[1, 0, 0, 0, 1]] * 3 + [[1] * 5], SOLID)
    assert sorted((length(loop), area(loop)) for loop in out.outlines()) == [(192, -48 * 48), (320, 80 * 80)]


@pytest.mark.parametrize("rows, corners", [([[1, 0], [0, 1]], [(0, 0), (16, 16)]),
                                           ([[0, 1], [1, 0]], [(0, 16), (16, 0)])])
def test_tiles_that_touch_at_a_corner_are_two_loops(tiles, rows, corners):
    assert tiles(rows, SOLID).shapes() == [rectangle(x, y, x + 16, y + 16) for x, y in corners]


@pytest.mark.parametrize("other",
                         [thing(size=(16, 16), type="ice"), thing(properties(grip=1), size=(16, 16))],
                         ids=["class", "property"])
def test_shapes_of_another_kind_stay_apart(tiles, other):
    assert tiles([[1, 1, 2, 2]], SOLID, other).shapes() == [rectangle(0, 0, 32, 16), rectangle(32, 0, 64, 16)]


def test_open_lines_of_tiles_are_joined(tiles):
    out = tiles([[1, 1 | H, 1, 1, 1, 2]], thing(polyline((0, 4), (16, 4))), thing(polyline((0, 4), (16, 12))))
    assert out.shapes() == [[(0, 4), (80, 4), (96, 12)]]


@pytest.mark.parametrize("height", [16, 32])
@pytest.mark.parametrize("flags", FLIPS, ids=hex)
def test_a_collider_covers_the_drawn_pixels_in_every_flip(bake, flags, height):
    art = solid(CLEAR, (16, height))
    art.paste(RED, (0, 0, 4, height))
    art.paste(RED, (0, height - 6, 11, height))
    ell = polygon((0, 0), (4, 0), (4, height - 6), (11, height - 6), (11, height), (0, height))
    out = bake(tmx(strip([art], tag("tileoffset", x=3, y=5), tile(0, objects(thing(ell)))),
                   layer([[1 | flags]], offsetx=55, offsety=50)))
    drawn = flipped(art, flags)
    out.assert_shows((drawn, 58, 71 - drawn.height))
    [outline] = out.outlines()
    for y in range(drawn.height):
        for x in range(drawn.width):
            crossed = sum((a[1] > 71.5 - drawn.height + y) != (b[1] > 71.5 - drawn.height + y)
                          and a[0] > 58.5 + x
                          for a, b in edges(outline))
            assert crossed % 2 == (drawn.getpixel((x, y)) == RED)
    assert area(outline) == 4 * height + 42


def test_a_collider_may_be_a_template_instance(tiles):
    write("wedge.tx", tag("template", thing(polygon((0, 0), (9, 0), (0, 7)))))
    assert tiles([[1]], thing(template="wedge.tx", at=(2, 3))).shapes() == [[(2, 3), (11, 3), (2, 10)]]


@pytest.mark.parametrize("fill, wanted", [("stretch", (2, 4, 6, 12)), ("preserve-aspect-fit", (2, 6, 6, 10))])
def test_a_collider_follows_the_sub_rectangle_and_the_scale(bake, fill, wanted):
    part = tile(0, image(ART), objects(thing(at=(1, 1), size=(2, 2))), x=5, y=5, width=8, height=4)
    out = bake(tmx(collection(part, tilerendersize="grid", fillmode=fill), layer([[1]])))
    assert out.shapes() == [rectangle(*wanted)]


def test_a_collider_on_an_isometric_tileset_grid_is_projected(bake):
    grid = tag("grid", orientation="isometric", width=16, height=8)
    out = bake(tmx(strip([ART], grid, tile(0, objects(thing(size=(8, 8))))), layer([[1]])))
    assert out.shapes() == [[(0, 12), (8, 8), (16, 12), (8, 16)]]


def test_a_collider_turns_with_a_hexagonal_tile(bake):
    out = bake(tmx(strip([ART], tile(0, objects(thing(polyline((8, 8), (14, 8)))))), layer([[1 | D]]),
                   orientation="hexagonal", hexsidelength=8))
    assert out.shapes() == [[(8, 8), (11, 13.196)]]


@pytest.mark.parametrize("attributes, wanted", [
    ({}, "0,0 16,0 16,32 0,32"),
    ({"orientation": "isometric", "grid": (16, 8)}, "0,8 16,0 24,4 8,12"),
    ({"orientation": "isometric", "grid": (15, 7)}, "0,7 15,0 22.5,3.5 7.5,10.5"),
    ({"orientation": "staggered", "grid": (16, 8)}, "0,4 8,0 24,8 16,12"),
    ({"orientation": "hexagonal", "hexsidelength": 8}, "0,4 8,0 16,4 16,12 24,16 24,24 16,28 8,24 8,16 0,12"),
    ({"orientation": "hexagonal", "hexsidelength": 8, "staggeraxis": "x"},
     "0,8 4,0 12,0 16,8 12,16 16,24 12,32 4,32 0,24 4,16"),
    ({"orientation": "oblique", "skewx": 4, "skewy": 2}, "0,0 16,2 24,34 8,32"),
], ids=str)
def test_a_marker_layer_blocks_the_ground_of_its_cells(bake, attributes, wanted):
    out = bake(tmx(strip([noise(1, (5, 40))]), layer([[1], [1 | D]], name="Block"), size=(1, 2),
                   **attributes),
               "--collision-layer", "block", "--skip-layer", "block")
    assert (out.shapes(), out.names("*.png")) == ([points(wanted)], [])


def test_a_true_property_makes_a_tile_block_and_layers_merge(bake):
    source = tmx(strip([ART] * 3, tile(0, properties(solid=True)), tile(1, properties(solid=False))),
                 layer([[1, 0, 2, 3]]), layer([[1, 1]]))
    assert bake(source, "--collision-property", "Solid").shapes() == [rectangle(0, 0, 32, 16)]
    assert bake(source).shapes() == []


def test_a_line_drawn_round_a_solid_is_not_written_twice(bake):
    shapes = objects(thing(size=(16, 16)), thing(polyline((0, 0), (16, 0), (16, 16), (0, 16), (0, 0))))
    out = bake(tmx(strip([solid(RED)], tile(0, shapes)), layer([[1]])))
    assert out.shapes() == [[(0, 0), (16, 0), (16, 16), (0, 16)]]


def test_a_small_twist_in_a_long_outline_becomes_a_loop(bake):
    coast = polygon((0, 0), (3000, 0), (3000, 3000), (3004, 3004), (3004, 3000), (3000, 3004), (0, 3004))
    out = bake(tmx(objects(thing(coast, id=1))))
    assert [(3002, 3002), (3004, 3000), (3004, 3004)] in [sorted(shape) for shape in out.shapes()]


def test_a_baked_tile_object_follows_the_rules_of_its_tile(bake):
    art = strip([solid(RED)], tile(0, properties(solid=True), type="high"))
    out = bake(tmx(art, objects(thing(id=1, gid=1, at=(8, 24), type="crate"))),
               "--bake-objects", "*", "--collision-property", "solid")
    out.assert_shows((solid(RED), 8, 8), plane="high")
    assert out.shapes() == [[(8, 8), (24, 8), (24, 24), (8, 24)]]
