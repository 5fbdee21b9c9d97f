"""How one tile or image reaches the cell PNGs."""
import base64
import struct
import zlib

import pytest
from PIL import Image

from baked import assert_same, bake_fixture, load, painted  # noqa: F401
from maps import (BLUE, CLEAR, FLIPS, RED, TURN_120, D, H, animation, collection, encoded, flipped, group,
                  image, image_layer, layer, noise, scaled, sheet, solid, strip, tag, tile, tmx, write)

ART = noise(1)


@pytest.mark.parametrize("size", [(16, 16), (16, 32), (21, 6)])
@pytest.mark.parametrize("flags", FLIPS + [TURN_120], ids=hex)
def test_a_flip_keeps_the_bottom_left_corner_and_the_offset(bake, size, flags):
    art = noise(1, size)
    out = bake(tmx(strip([art], tag("tileoffset", x=3, y=-2)), layer([[0, 0], [0, 1 | flags]])))
    out.assert_shows((flipped(art, flags), 19, 30 - (size[0] if flags & D else size[1])))


def test_the_margin_counts_once_and_partial_tiles_are_dropped(bake):
    art = noise(1, (37, 50))
    out = bake(tmx(sheet(art, margin=3, spacing=2), layer([[2, 3, 4]])))
    out.assert_shows((art.crop((21, 3, 37, 19)), 0, 0), (art.crop((3, 21, 19, 37)), 16, 0),
                     (art.crop((21, 21, 37, 37)), 32, 0))


@pytest.mark.parametrize("use, is_cleared", [("sheet", True), ("layer", True), ("collection", False)])
def test_the_transparent_colour_clears_exact_opaque_matches(bake, use, is_cleared):
    art = ART.copy()
    for x, colour in enumerate([(255, 0, 255, 255), (255, 0, 255, 128), (254, 0, 255, 255)]):
        art.putpixel((x, 0), colour)
    parts = {"sheet": [sheet(art, trans="ff00ff"), layer([[1]])],
             "layer": [image_layer(art, trans="#FF00FF")],
             "collection": [collection(tile(0, image(art, trans="ff00ff"))), layer([[1]])]}
    out = bake(tmx(*parts[use]))
    if is_cleared:
        art.putpixel((0, 0), CLEAR)
    out.assert_shows((art, 0, 0))


@pytest.mark.parametrize("offset, lands", [(7, 7), (-21, -21), (2.4, 2), (2.5, 3), (-2.5, -2), (-2.6, -3)])
def test_a_layer_offset_rounds_to_the_nearest_pixel(bake, offset, lands):
    bake(tmx(strip([ART]), layer([[1]], offsetx=offset, offsety=offset))).assert_shows((ART, lands, lands))


def test_a_legacy_layer_position_counts_cells(bake):
    bake(tmx(strip([ART]), layer([[1]], x=2, y=1))).assert_shows((ART, 32, 16))


def test_big_tiles_hang_over_the_map_and_small_ones_are_not_centred(bake):
    big, small = noise(1, (40, 50)), noise(2, (5, 3))
    tiles = collection(tile(70, image(small)), tile(4, image(big)))
    bake(tmx(tiles, layer([[5, 71]]), size=(2, 1))).assert_shows((big, 0, -34), (small, 16, 13))


def test_a_gid_belongs_to_the_greatest_firstgid_whatever_the_file_order(bake):
    other = noise(2)
    out = bake(tmx(strip([other], firstgid=2), strip([ART, solid(RED)]), layer([[1, 2, H]])))
    out.assert_shows((ART, 0, 0), (other, 16, 0))


def test_an_empty_cell_has_no_file(bake):
    out = bake(tmx(strip([ART, solid((9, 9, 9, 0))]), layer([[1, 0, 2, 1]])), cell="16x16")
    assert out.names() == ["0-0_down.png", "3-0_down.png", "manifest.json"]


@pytest.mark.parametrize("opacity, alpha", [(0.5, 127), (0.1, 24), (1, 255)])
def test_opacity_is_quantised_as_in_tiled(bake, opacity, alpha):
    assert bake(tmx(strip([solid(RED)]), layer([[1]], opacity=opacity))).pixel(0, 0) == (255, 0, 0, alpha)


def test_opacity_applies_to_each_tile_and_not_to_the_flattened_layer(bake):
    out = bake(tmx(strip([solid(RED, (20, 16))]), layer([[1, 1]], opacity=0.5)))
    assert out.pixel(17, 0) == pytest.approx((255, 0, 0, 191), abs=1)


def test_translucent_tiles_blend_in_straight_alpha(bake):
    out = bake(tmx(strip([solid((255, 0, 0, 102)), solid((0, 0, 255, 153))]), layer([[1, 1]]), layer([[2]])))
    assert out.pixel(16, 0) == (255, 0, 0, 102)
    assert out.pixel(0, 0) == pytest.approx((54, 0, 201, 194), abs=1)


@pytest.mark.parametrize("colour, outer, inner, wanted", [
    ((200, 100, 50, 255), None, "#ff8000", (200, 50, 0, 255)),
    ((200, 100, 50, 255), None, "#80ffffff", (200, 100, 50, 128)),
    ((200, 100, 50, 255), "#80ff80ff", "#808080ff", (100, 25, 50, 64)),
    ((200, 100, 50, 255), None, "ff0000", (200, 100, 50, 255)),
    ((0, 0, 0, 128), None, "#ff0000", (127, 0, 0, 128)),
    ((0, 0, 0, 128), None, "#ffffff", (0, 0, 0, 128)),
])
def test_tint(bake, colour, outer, inner, wanted):
    layers = layer([[1]], tintcolor=inner), image_layer(solid(colour), tintcolor=inner, offsetx=16)
    out = bake(tmx(strip([solid(colour)]), group(*layers, tintcolor=outer)))
    assert out.pixel(0, 0) == out.pixel(16, 0) == pytest.approx(wanted, abs=1)


@pytest.mark.parametrize("order, drawn", [("right-down", [0, 1, 2, 3]), ("right-up", [2, 3, 0, 1]),
                                          ("left-down", [1, 0, 3, 2]), ("left-up", [3, 2, 1, 0])])
def test_render_order(bake, order, drawn):
    art = [noise(seed, (24, 24)) for seed in range(4)]
    out = bake(tmx(strip(art), layer([[1, 2], [3, 4]]), renderorder=order))
    out.assert_shows(*((art[i], i % 2 * 16, i // 2 * 16 - 8) for i in drawn))


@pytest.mark.parametrize("attributes, corner", [({"offsetx": -5, "offsety": 9}, (-5, 9)),
                                                ({"x": 4, "y": 6, "offsety": 30}, (4, 6)),
                                                ({"x": 4, "y": 6, "offsetx": 0}, (0, 0))])
def test_an_image_layer_lies_unprojected_at_its_offset(bake, attributes, corner):
    art = noise(1, (70, 45))
    bake(tmx(image_layer(art, **attributes), size=(1, 1), orientation="isometric")).assert_shows((art,
                                                                                                  *corner))


def test_a_sub_rectangle_cuts_a_collection_tile_but_not_a_sheet_tile(bake):
    part = {"x": 3, "y": 5, "width": 9, "height": 4}
    out = bake(tmx(collection(tile(0, image(ART), **part)), sheet(ART, tile(0, **part), firstgid=2),
                   layer([[1, 1 | D, 2]])))
    cut = ART.crop((3, 5, 12, 9))
    out.assert_shows((cut, 0, 12), (flipped(cut, D), 16, 7), (ART, 32, 0))


@pytest.mark.parametrize("fill, flags, size, corner", [
    ("stretch", 0, (16, 16), (2, 4)), ("stretch", H, (16, 16), (2, 4)),
    ("preserve-aspect-fit", 0, (16, 8), (2, 6)), ("preserve-aspect-fit", D, (16, 8), (6, 2)),
])
def test_tiles_drawn_at_grid_size_scale_their_offset_too(bake, fill, flags, size, corner):
    art = noise(1, (8, 4))
    tiles = strip([art], tag("tileoffset", x=1, y=1), tilerendersize="grid", fillmode=fill)
    bake(tmx(tiles, layer([[1 | flags]]))).assert_shows((flipped(scaled(art, size), flags), *corner))


def png(picture, depth=8, interlaced=False):
    """Pillow writes neither 16-bit colour nor interlacing."""
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    rows = [[value for x in range(left, picture.width, across) for value in picture.getpixel((x, y))]
            for left, top, across, down in (adam7 if interlaced else [(0, 0, 1, 1)])
            for y in range(top, picture.height, down)]
    data = b"".join(b"\0" + b"".join(bytes([value]) * (depth // 8) for value in row) for row in rows)
    header = struct.pack(">IIBBBBB", *picture.size, depth, 6, 0, 0, interlaced)
    gamma = b"gAMA" + struct.pack(">I", 100000)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        map(chunk, [b"IHDR" + header, gamma, b"IDAT" + zlib.compress(data), b"IEND"]))


@pytest.mark.parametrize("depth, interlaced", [(8, False), (16, False), (8, True), (16, True)])
def test_deep_and_interlaced_png_with_gamma_ignored(bake, depth, interlaced):
    bake(tmx(sheet(write("art.png", png(ART, depth, interlaced))), layer([[1]]))).assert_shows((ART, 0, 0))


@pytest.mark.parametrize("kind, mode, options", [
    ("png", "1", {}), ("png", "L", {}), ("png", "LA", {}), ("png", "RGB", {}), ("png", "P", {"bits": 2}),
    ("png", "P", {"bits": 4, "transparency": 1}), ("png", "P", {"transparency": bytes([0, 99])}),
    ("png", "L", {"transparency": ART.convert("L").getpixel((0, 0))}),
    ("png", "RGB", {"transparency": ART.getpixel((0, 0))[:3]}),
    ("gif", "P", {"transparency": 1}), ("bmp", "RGB", {}), ("jpeg", "RGB", {"subsampling": 0}),
    ("jpeg", "L", {"progressive": True}),
])
def test_image_formats(bake, kind, mode, options):
    art = ART.crop((0, 0, 13, 11))
    art = art.convert("RGB").quantize(4) if mode == "P" else art.convert(mode)
    name = write(f"art.{kind}", encoded(art, kind, **options))
    bake(tmx(image_layer(name))).assert_shows((load(name), 0, 0), tolerance=3 if kind == "jpeg" else 0)


def test_inline_images(bake):
    inline = tag("image", tag("data", f"\n {base64.b64encode(encoded(ART)).decode()}\n", encoding="base64"),
                 format="png")
    out = bake(tmx(tag("tileset", inline, firstgid=1, tilewidth=8, tileheight=16),
                   collection(tile(0, inline), firstgid=9), layer([[2, 9]])))
    out.assert_shows((ART.crop((8, 0, 16, 16)), 0, 0), (ART, 16, 0))


def test_a_map_serves_as_an_image(bake):
    write("inner.tmx", tmx(strip([ART, solid(BLUE)]), layer([[2, 0]]), layer([[0, 1 | H]], name="xx"),
                           size=(2, 1)))
    out = bake(tmx(sheet("inner.tmx"), layer([[2, 1]])))
    out.assert_shows((flipped(ART, H), 0, 0), (solid(BLUE), 16, 0), plane="down")


@pytest.mark.parametrize("compression", ["fast", "default", "best"])
def test_every_count_of_colours_is_lossless(bake, compression):
    pictures = []
    for colours in 1, 2, 3, 4, 5, 16, 17, 255, 256, 257, 1023:
        for alpha in 255, 77:
            pictures.append(Image.new("RGBA", (33, 31)))
            pictures[-1].putdata([(i % colours % 256, i % colours // 256, 7, alpha) for i in range(33 * 31)])
    out = bake(tmx(strip(pictures), layer([range(1, len(pictures) + 1)]), grid=(33, 31)),
               "--compression", compression, cell="33x31")
    for column, picture in enumerate(pictures):
        assert load(out.folder / f"{column}-0_down.png").tobytes() == picture.tobytes()


def test_a_cell_holds_more_colours_than_any_of_its_tiles(bake):
    art = [noise(seed, (8, 8)) for seed in range(9)]
    out = bake(tmx(strip(art), layer([range(1, 10)]), grid=(8, 8)), cell="50x9")
    out.assert_shows(*((picture, 8 * i, 0) for i, picture in enumerate(art)))


@pytest.mark.parametrize("bleed", [1, 3])
def test_bleed_is_a_rim_of_the_true_neighbours(bake, bleed):
    art = noise(1, (72, 60))
    out = bake(tmx(image_layer(art)), "--bleed", bleed)
    assert len(out.cells("*.png")) == 9
    for cell in out.cells("*.png"):
        left, top, right, bottom = out.cell_box(*cell)
        assert_same(load(out.folder / ("%d-%d_down.png" % cell)),
                    painted((left - bleed, top - bleed, right + bleed, bottom + bleed), [(art, 0, 0)]))


def test_bleed_leaves_animations_in_place(bake):
    out = bake(tmx(strip([ART, noise(2)], tile(0, animation((0, 100), (1, 100)))), layer([[1, 1, 2]])),
               "--bleed", 2)
    out.assert_shows((ART, 0, 0), (ART, 16, 0), (noise(2), 32, 0))
    out.assert_shows(*((noise(2), x, 0) for x in (0, 16, 32)), time=150)
