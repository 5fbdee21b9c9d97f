"""A small file cannot ask for any amount of work: the limits hold for the sum."""
import base64
import random
import zlib

import pytest
from PIL import Image

from baked import bake_fixture, load  # noqa: F401
from maps import (animation, encoded, image_layer, layer, noise, objects, solid, strip, tag, thing, tile, tmx,
                  write)
from projects import contents


@pytest.fixture
def refusal(bake, cellbake):
    folder = bake(tmx(strip([noise(1)]), layer([[1]]))).folder
    before = contents(folder)

    def refusal(*children, options=(), **attributes):
        write("map.tmx", tmx(*children, **attributes))
        done = cellbake("build", "map.tmx", "-o", folder, *options, status=2)
        assert done.stderr.startswith("error: map.tmx") and contents(folder) == before
        return done.stderr

    return refusal


def sprites(*sizes):
    return strip([noise(1)]), objects(*(thing(gid=1, size=size) for size in sizes))


def test_one_huge_sprite(refusal):
    assert "limit of 67108864 px" in refusal(*sprites((8193, 8192)))


def test_many_large_sprites(refusal):
    assert "limit of 268435456 px in resized" in refusal(*sprites(*((4000 + i, 4000) for i in range(17))))


def test_one_large_sprite_drawn_many_times(refusal):
    assert "px to draw" in refusal(*sprites(*[(4096, 4096)] * 1025), options=["--bake-objects", "*"])


def test_a_pack_counts_only_what_it_paints(refusal, cellbake):
    art = noise(1, (1024, 1024))
    vast = strip([art]), layer([[1] * 129] * 128)
    shape = {"size": (129, 128), "grid": (1024, 1024)}
    assert "--pack" in refusal(*vast, **shape)
    cellbake("build", "map.tmx", "-o", "vast.cellpack", "--cell", "1024x1024")
    cellbake("render", "vast.cellpack", "-o", "corner.png", "--rect", f"{128 * 1024},{127 * 1024},1024,1024")
    assert load("corner.png").tobytes() == art.tobytes()


def test_a_pack_of_large_sprites_that_never_lie_alike(bake, cellbake):
    veils = (thing(gid=1, size=(2048, 2048), at=(i, 2048 + i % 7)) for i in range(4400))
    write("map.tmx", tmx(strip([solid((9, 9, 9, 9))]), objects(*veils), size=(26, 9), grid=(255, 255)))
    done = cellbake("build", "map.tmx", "-o", "map.cellpack", "--bake-objects", "*", status=2)
    assert "px to draw in blocks that differ" in done.stderr


def test_one_large_image_in_many_tints(refusal):
    write("sky.png", encoded(Image.new("1", (4096, 4096))))
    assert "px in tiles and images" in refusal(
        *(image_layer("sky.png", tintcolor=f"#{i:06x}") for i in range(33)))


def test_a_corner_of_many_large_images(refusal):
    data = encoded(Image.new("1", (8192, 8192)))
    sheets = (tag("tileset", tag("image", source=write(f"{i}.png", data + bytes(i))), firstgid=i,
                  tilewidth=16, tileheight=16) for i in range(1, 18))
    assert "px in its images" in refusal(*sheets, layer([list(range(1, 18))]))


def test_a_map_that_serves_as_an_image_counts_too(refusal):
    write("inner.tmx", tmx(*sprites((4096, 4096)), size=(1, 1)))
    tiles, things = sprites(*((4000, 4000 + i) for i in range(16)))
    assert "px in resized" in refusal(image_layer("inner.tmx"), tiles, things)


def test_a_long_animation_on_many_objects(refusal):
    tiles = strip([noise(1)], tile(0, animation(*[(0, 10)] * 4000)))
    assert "limit of 4000000 frames" in refusal(tiles, objects(thing(gid=1) * 1001))


@pytest.mark.parametrize("side, layers", [(4097, 1), (1024, 17)])
def test_placed_tiles(refusal, side, layers):
    data = base64.b64encode(zlib.compress(b"\1\0\0\0" * side * side, 1)).decode()
    full = tag("layer", tag("data", data, encoding="base64", compression="zlib"), width=side, height=side)
    assert "limit of 16777216 placed tiles" in refusal(strip([noise(1)]), full * layers, size=(side, side))


def test_class_defaults_of_many_objects(refusal):
    members = [{"name": f"m{i}", "type": "int", "value": 0} for i in range(2000)]
    write("game.tiled-project", {"propertyTypes": [
        {"type": "class", "name": "Big", "useAs": ["object"], "members": members}]})
    assert "limit of 2000000 property values" in refusal(objects(thing(type="Big") * 1000))


@pytest.mark.parametrize("shape", [{"size": (23, 19)}, {"size": (16, 16), "rotation": 30}])
def test_entities_share_a_sprite_at_any_fraction_of_a_pixel(bake, shape):
    dice = random.Random(1)
    places = [(dice.uniform(30, 150), dice.uniform(30, 150)) for _ in range(40)]

    def baked(places):
        out = bake(tmx(strip([noise(1)]), objects(*(thing(gid=1, at=place, **shape) for place in places))))
        return ([load(out.folder / name) for name in out.names("*.png")],
                [entity.find("sp/an/ps").attrib for _, entity in sorted(out.entities().items())])

    assert baked(places) == baked([(round(x), round(y)) for x, y in places])
