"""Where each orientation puts tiles and objects, on finite and infinite maps."""
import math
from collections import namedtuple

import pytest

from baked import bake_fixture, box, points  # noqa: F401
from maps import (BLUE, CLEAR, RED, TURN_120, D, H, V, chunked, flipped, layer, noise, objects, solid, strip,
                  tag, thing, tmx)

# For a map of 3x2 tiles: the bottom-left corners row by row, the draw order, the map's rectangle, and how
# far everything moves when the tiles move by (-4, -2).
Case = namedtuple("Case", "map anchors order bounds shift")
STAGGERED = {"orientation": "staggered", "grid": (16, 8)}
HEXAGONAL = {"orientation": "hexagonal", "hexsidelength": 8}
CASES = {
    "orthogonal": Case({"grid": (16, 8)}, "0,8 16,8 32,8 0,16 16,16 32,16", "012345", [0, 0, 48, 16],
                       (-64, -16)),
    "isometric": Case({"orientation": "isometric", "grid": (16, 8), "renderorder": "left-up"},
                      "8,8 16,12 24,16 0,12 8,16 16,20", "031425", [0, 0, 40, 20], (-16, -24)),
    "staggered y odd": Case({**STAGGERED, "renderorder": "left-up", "hexsidelength": 4},
                            "0,8 16,8 32,8 8,12 24,12 40,12", "012345", [0, 0, 56, 12], (-64, -8)),
    "staggered y even": Case({**STAGGERED, "staggerindex": "even"},
                             "8,8 24,8 40,8 0,12 16,12 32,12", "012345", [0, 0, 56, 12], (-64, -8)),
    "staggered x odd": Case({**STAGGERED, "staggeraxis": "x"},
                            "0,8 8,12 16,8 0,16 8,20 16,16", "021354", [0, 0, 32, 20], (-32, -16)),
    "staggered x even": Case({**STAGGERED, "staggeraxis": "x", "staggerindex": "even"},
                             "0,12 8,8 16,12 0,20 8,16 16,20", "102435", [0, 0, 32, 20], (-32, -16)),
    "hexagonal y": Case(HEXAGONAL, "0,16 16,16 32,16 8,28 24,28 40,28", "012345", [0, 0, 56, 28], (-64, -24)),
    "hexagonal x even": Case({**HEXAGONAL, "staggeraxis": "x", "staggerindex": "even"},
                             "0,24 12,16 24,24 0,40 12,32 24,40", "102435", [0, 0, 40, 40], (-48, -32)),
    "odd side y": Case({**HEXAGONAL, "hexsidelength": 7, "grid": (15, 16)},
                       "0,15 14,15 28,15 7,26 21,26 35,26", "012345", [0, 0, 49, 26], (-56, -22)),
    "odd side x": Case({**HEXAGONAL, "hexsidelength": 7, "grid": (17, 14), "staggeraxis": "x"},
                       "0,14 12,21 24,14 0,28 12,35 24,28", "021354", [0, 0, 41, 35], (-48, -28)),
    "oblique": Case({"orientation": "oblique", "grid": (16, 8), "skewx": 4, "skewy": 2},
                    "4,8 20,10 36,12 8,16 24,18 40,20", "012345", [0, 0, 56, 22], (-72, -24)),
    "oblique leftward": Case({"orientation": "oblique", "grid": (16, 8), "skewx": -4,
                              "renderorder": "left-up"},
                             "-4,8 12,8 28,8 -8,16 8,16 24,16", "543210", [-8, 0, 56, 16], (-56, -16)),
}
ART = [noise(seed, (22, 26)) for seed in range(6)]  # Larger than any grid, so that the order shows.
each_case = pytest.mark.parametrize("case", CASES.values(), ids=CASES)


def sprites(case, shift=(0, 0)):
    anchors = points(case.anchors)
    return [(ART[i], int(anchors[i][0]) + shift[0], int(anchors[i][1]) - 26 + shift[1])
            for i in map(int, case.order)]


@each_case
def test_finite(bake, case):
    out = bake(tmx(strip(ART), layer([[1, 2, 3], [4, 5, 6]]), size=(3, 2), **case.map))
    out.assert_shows(*sprites(case))
    assert out.manifest["mapBounds"] == case.bounds


@each_case
def test_infinite_with_the_order_running_across_chunks(bake, case):
    chunks = {(-2, -2): [[3], [6]], (-4, -2): [[1], [4]], (-3, -2): [[2], [5]]}
    out = bake(tmx(strip(ART), chunked(chunks), size=(3, 2), infinite=1, **case.map))
    out.assert_shows(*sprites(case, case.shift))


def test_the_extent_of_an_infinite_map_is_its_blocks_in_use(bake):
    layers = chunked({(-1, 3): [[1]], (64, 64): [[0]]}), chunked({(17, 3): [[1]]}, visible=0)
    assert bake(tmx(strip(ART), *layers, infinite=1)).manifest["mapBounds"] == [-256, 0, 768, 256]


def test_chunks_a_million_tiles_apart(bake):
    art = noise(1)
    out = bake(tmx(strip([art]), chunked({(-500000, -500000): [[1]], (500000, 500000): [[1]]}), infinite=1),
               "--collision-layer", "ground", cell="64x64")
    out.assert_shows((art, -8000000, -8000000), (art, 8000000, 8000000))
    assert out.names("*.png") == ["-125000--125000_down.png", "125000-125000_down.png"]
    assert [shape[0] for shape in out.shapes()] == [(-8000000, -8000000), (8000000, 8000000)]


@pytest.mark.parametrize("mirror", [0, H, V], ids=hex)
@pytest.mark.parametrize("turn, degrees", [(D, 60), (TURN_120, 120), (D | TURN_120, 180)])
def test_hexagonal_tiles_are_mirrored_and_then_turned(bake, mirror, turn, degrees):
    art = solid(CLEAR, (40, 32))
    art.paste(RED, (30, 13, 36, 19))
    art.paste(BLUE, (17, 3, 23, 9))
    out = bake(tmx(strip([art]), layer([[1 | mirror | turn]]), grid=(40, 32), **HEXAGONAL))
    rotation = complex(math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    for colour, spot in (RED, -13 if mirror == H else 13), (BLUE, 10j if mirror == V else -10j), (CLEAR, 0):
        at = 20 + 16j + spot * rotation
        assert out.pixel(math.floor(at.real), math.floor(at.imag)) == colour


def test_staggered_tiles_flip_like_orthogonal_ones(bake):
    out = bake(tmx(strip(ART), layer([[1 | D | H | TURN_120]]), **STAGGERED))
    out.assert_shows((flipped(ART[0], D | H), 0, -14))


@pytest.mark.parametrize("name, outline, point, sprite", [
    ("isometric", "16,8 24,4 40,12 32,16", (24, 4), (13, -22)),
    ("oblique", "16,1 32,3 36,11 20,9", (16, 1), (16, -25)),
    ("staggered y odd", "8,0 24,0 24,8 8,8", (8, 0), (8, -26)),
    ("hexagonal y", "8,0 24,0 24,8 8,8", (8, 0), (8, -26)),
])
def test_shapes_are_projected_whole_and_others_only_by_position(bake, name, outline, point, sprite):
    shift = 8 if name == "oblique" else 0
    things = objects(thing(id=1, at=(8, 0), size=(16, 8)), thing(tag("point"), id=2, at=(8, 0)),
                     thing(tag("text", "hi"), id=3, at=(8, 0), size=(30, 9)), thing(id=4, gid=1, at=(8, 0)),
                     offsetx=shift)
    out = bake(tmx(strip(ART), things, size=(3, 2), **CASES[name].map))
    assert out.shapes() == [points(outline)]
    assert [box(entity) for _, entity in sorted(out.entities().items())] == [
        (*point, 0, 0), (*point, 30, 9), (*sprite, 22, 26)]


def test_an_isometric_shape_is_turned_after_it_is_projected(bake):
    out = bake(tmx(objects(thing(id=1, at=(8, 0), size=(16, 8), rotation=90)), size=(3, 2),
                   **CASES["isometric"].map))
    assert out.shapes() == [[(12, 12), (20, -4), (24, 4), (16, 20)]]
