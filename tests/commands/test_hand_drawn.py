"""Collision shapes that miss their tile's edges by a fraction of a pixel."""
import pytest

from baked import bake_fixture  # noqa: F401
from maps import RED, H, layer, objects, polygon, polyline, solid, strip, thing, tile, tmx


@pytest.fixture
def row_of(bake):
    """The outlines of three tiles in a row, the second of them mirrored."""
    return lambda shape: bake(tmx(strip([solid(RED)], tile(0, objects(shape))), layer([[1, 1 | H, 1]])),
                              "--min-edge", 0.1).shapes()


@pytest.mark.parametrize("shape", [
    thing(at=(0.27, 0.09), size=(15.36, 15.55)), thing(at=(0, 0), size=(15.5, 16)),
    thing(at=(0.73, -0.4), size=(14.36, 17.2)), thing(at=(0.4, 0.4), size=(15.2, 15.2)),
    thing(polygon((0.6, 0.3), (15.1, -0.2), (16.4, 15.3), (0.1, 16.7)))])
def test_slits_are_closed(row_of, shape):
    assert row_of(shape) == [[(0, 0), (48, 0), (48, 16), (0, 16)]]


def test_lines_are_joined(row_of):
    assert row_of(thing(polyline((0.7, 0.2), (15.6, 0.4)))) == [[(0, 0), (48, 0)]]


@pytest.mark.parametrize("margin", [0.5, 1, 2.3])
def test_a_margin_is_kept(row_of, margin):
    shapes = row_of(thing(at=(margin, 0), size=(16 - 2 * margin, 16)))
    assert [shape[0] for shape in shapes] == [(x + margin, 0) for x in (0, 16, 32)]


def test_a_gap_of_one_pixel_on_one_side_is_kept(row_of):
    assert [shape[:2] for shape in row_of(thing(size=(15, 16)))] == [[(0, 0), (15, 0)], [(17, 0), (47, 0)]]


def test_a_thin_ledge_keeps_its_thickness(row_of):
    assert row_of(thing(at=(0, 0.1), size=(16, 0.7))) == [[(0, 0), (48, 0), (48, 0.8), (0, 0.8)]]
