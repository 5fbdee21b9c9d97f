"""The .anim files and their atlases."""
import random

import pytest

from baked import bake_fixture, load  # noqa: F401
from maps import (BLUE, CLEAR, FLIPS, RED, D, H, animation, collection, flipped, image, layer, noise,
                  properties, scaled, solid, strip, tile, tmx)

A, B, C = noise(1), noise(2), noise(3)
WATER = tile(0, animation((0, 100), (1, 250)))


def test_one_element_lists_every_place_and_the_atlas_only_frames_in_use(bake):
    out = bake(tmx(strip([A, B, C], WATER, tile(2, animation((2, 10), (1, 10)))), layer([[1, 0, 1]])),
               cell="64x64")
    [atlas] = out.names("atlas-16x16-*.png")
    assert out.names() == ["0-0_down.anim", atlas, "manifest.json"]
    [element] = out.elements("0-0_down.anim")
    assert element.attrib == {"src": atlas, "w": "16", "h": "16"}
    assert [frame.get("dr") for frame in element.iter("fr")] == ["0.1", "0.25"]
    assert [place.attrib for place in element.iter("ps")] == [{"x": "0", "y": "0"}, {"x": "32", "y": "0"}]
    assert sorted(load(out.folder / atlas).size) == [16, 32]


@pytest.mark.parametrize("flags", [0, H, D | H], ids=hex)
def test_a_sprite_is_cut_at_cell_edges_with_its_flips_in_every_frame(bake, flags):
    art = [noise(1, (50, 50)), noise(2, (50, 50))]
    out = bake(tmx(strip(art, WATER), layer([[1 | flags]], offsetx=-7, name="xx")))
    for time, frame in (0, 0), (101, 1), (349, 1), (351, 0):
        out.assert_shows((flipped(art[frame], flags), -7, -34), time=time, plane="high")


def test_frames_show_in_place_of_the_tile_and_do_not_nest(bake):
    out = bake(tmx(strip([A, B, C], tile(0, animation((1, 100), (2, 100))),
                         tile(1, animation((2, 5), (0, 5)))),
                   layer([[1]])))
    out.assert_shows((B, 0, 0))
    out.assert_shows((C, 0, 0), time=150)


def test_a_bridge_stays_over_the_water_and_its_bed_under_it(bake):
    ripples = [solid((0, 0, 255, 100)), solid((0, 255, 255, 100))]
    bridge = solid(CLEAR)
    bridge.paste(RED, (0, 4, 16, 12))
    out = bake(tmx(strip([*ripples, A, bridge], WATER), layer([[3, 3]]), layer([[1]]), layer([[4, 4]])),
               cell="64x64")
    for time, ripple in zip((0, 150), ripples):
        out.assert_shows((A, 0, 0), (A, 16, 0), (ripple, 0, 0), (bridge, 0, 0), (bridge, 16, 0), time=time)
    assert [(len(element.findall("fr")), len(element.findall("ps")))
            for element in out.elements("0-0_down.anim")] == [(2, 1), (1, 1)]
    still = load(out.folder / "0-0_down.png")
    assert (still.getpixel((0, 5)), still.getpixel((16, 5))) == (A.getpixel((0, 5)), RED)


@pytest.mark.parametrize("seed", range(4))
def test_any_pile_of_still_and_animated_tiles_keeps_its_order(bake, seed):
    choose = random.Random(seed).choice
    art = [noise(i, (22, 22)) for i in range(4)]
    for i, picture in enumerate(art):
        picture.paste(CLEAR, (i * 4, 0, i * 4 + 9, 15))
    grids = [[[choose([0, 1, 2, 3, 4, 4]) | choose(FLIPS) for _ in range(4)] for _ in range(3)]
             for _ in range(3)]
    out = bake(tmx(strip(art, WATER, tile(1, animation((1, 200), (2, 200)))), *map(layer, grids)),
               cell="40x30")
    for time, shown in (0, [0, 1, 2, 3]), (150, [1, 1, 2, 3]), (375, [0, 2, 2, 3]):
        out.assert_shows(*((flipped(art[shown[(gid & 7) - 1]], gid), x * 16, y * 16 - 6)
                           for rows in grids for y, row in enumerate(rows) for x, gid in enumerate(row)
                           if gid & 7), time=time)


@pytest.mark.parametrize("duration", [0, -5])
def test_a_frame_without_duration_is_held_for_good(bake, duration):
    out = bake(tmx(strip([A, B, C], tile(0, animation((0, 100), (1, duration), (2, 100)))), layer([[1]])))
    [element] = out.elements("0-0_down.anim")
    assert element.get("loop") == "0" and all(float(frame.get("dr")) > 0 for frame in element.iter("fr"))
    for time, picture in (50, A), (101, B), (1150, B), (99999, B):
        out.assert_shows((picture, 0, 0), time=time)


@pytest.mark.parametrize("frames", [[(1, 100)], [(1, 0), (0, 100)]], ids=["one frame", "stops at once"])
def test_an_animation_that_never_changes_is_a_still_tile(bake, frames):
    out = bake(tmx(strip([A, B], tile(0, animation(*frames))), layer([[1]])))
    out.assert_shows((B, 0, 0), time=150)
    assert out.names("*.anim") == []


@pytest.mark.parametrize("fill, size, corner", [("stretch", (16, 16), (0, 0)),
                                                ("preserve-aspect-fit", (16, 8), (0, 4))])
def test_a_frame_of_another_size_is_scaled_into_the_box(bake, fill, size, corner):
    small = noise(2, (8, 4))
    tiles = collection(tile(0, image(A), animation((0, 100), (5, 100))), tile(5, image(small)), fillmode=fill)
    bake(tmx(tiles, layer([[1]]))).assert_shows((scaled(small, size), *corner), time=150)


def test_tint_and_opacity_are_in_the_frames(bake):
    out = bake(tmx(strip([solid(RED), solid((255, 255, 255, 255))], WATER),
                   layer([[1]], tintcolor="#00ff00", opacity=0.5)))
    assert (out.pixel(0, 0), out.pixel(0, 0, time=150)) == ((0, 0, 0, 127), (0, 255, 0, 127))


def test_legacy_properties_animate_a_tile(bake):
    old = properties(**{"animation-frame0": "1", "animation-delay0": "10",
                        "animation-frame1": "2", "animation-delay1": "5"})
    out = bake(tmx(strip([A, B, C], tile(0, old)), layer([[1]])))
    for time, picture in (99, B), (101, C), (151, B):
        out.assert_shows((picture, 0, 0), time=time)


@pytest.mark.parametrize("size, frames", [((2100, 4), 2), ((1030, 1030), 2), ((700, 700), 5)], ids=str)
def test_no_atlas_is_larger_than_2048_px(bake, size, frames):
    art = [solid((40 * i, 0, 0, 255), size) for i in range(frames)]
    for picture in art:
        picture.paste(BLUE, (size[0] - 9, 1, size[0] - 2, 3))
    tiles = collection(tile(0, image(art[0]), animation(*((i, 100) for i in range(frames)))),
                       *(tile(i, image(art[i])) for i in range(1, frames)))
    out = bake(tmx(tiles, layer([[1]]), grid=size, size=(1, 1)), "--compression", "fast", cell="%dx%d" % size)
    assert max(max(load(out.folder / name).size) for name in out.names("atlas*")) <= 2048
    out.assert_shows((art[-1], 0, 0), time=frames * 100 - 50)
