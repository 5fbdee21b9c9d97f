"""A map that serves as an image is drawn as Tiled draws it."""
import pytest

from baked import bake_fixture, painted  # noqa: F401
from maps import (BLUE, RED, animation, collection, group, image, image_layer, layer, noise, objects, solid,
                  strip, thing, tile, tmx, write)

A, B = noise(1), noise(2)


@pytest.fixture
def draws(bake):
    def check(inner, box, *sprites):
        """`box` is the part of the inner map that the image must hold."""
        tiles = collection(tile(0, image(write("inner.tmx", inner))))
        out = bake(tmx(tiles, layer([[0]] * 9 + [[1]])))
        out.assert_shows((painted(box, sprites), 0, 160 - (box[3] - box[1])))

    return check


@pytest.mark.parametrize("text, colour", [("#102030", (16, 32, 48, 255)), ("#80102030", (16, 32, 48, 128))])
def test_the_background_colour_fills_it(draws, text, colour):
    draws(tmx(strip([A]), layer([[0, 1]]), size=(2, 1), backgroundcolor=text), (0, 0, 32, 16),
          (solid(colour, (32, 16)), 0, 0), (A, 16, 0))


def test_an_animated_tile_shows_its_own_image(draws):
    draws(tmx(strip([A, B], tile(0, animation((1, 50), (0, 50)))), layer([[1, 0]]),
              objects(thing(gid=1, at=(16, 16))), size=(2, 1)), (0, 0, 32, 16), (A, 0, 0), (A, 16, 0))


def test_the_offsets_of_tile_layers_grow_it_even_when_they_are_hidden(draws):
    draws(tmx(strip([A]), group(layer([[1]], offsety=-2), offsetx=3, offsety=-3),
              layer([[0]], offsetx=-6.5, offsety=4, visible=0), size=(1, 1)), (-7, -5, 19, 20), (A, 3, -5))


def test_image_layers_grow_it_before_the_offsets_do(draws):
    draws(tmx(strip([A]), image_layer(B, offsetx=10, offsety=0),
              image_layer(A, offsetx=0, offsety=-9, visible=0), layer([[0]], offsetx=2), size=(1, 1)),
          (0, -9, 28, 16), (B, 10, 0))


def test_objects_and_large_tiles_are_cut_off(draws):
    tall = noise(3, (20, 30))
    draws(tmx(strip([tall]), layer([[1]]), objects(thing(gid=1, at=(9, 40)), offsetx=1), size=(1, 1)),
          (0, 0, 16, 16), (tall, 0, -14), (tall, 10, 10))


def test_a_repeating_image_fills_it_and_parallax_is_ignored(draws):
    draws(tmx(image_layer(A, repeatx=1, offsetx=37, offsety=4, parallaxx=0.5), size=(2, 1)), (0, 0, 32, 20),
          *((A, x, 4) for x in (-11, 5, 21)))


def test_add_is_clamped_before_it_is_faded(draws):
    glow = layer([[2]], mode="add", opacity=0.5)
    draws(tmx(strip([solid((201, 20, 0, 255)), solid((200, 200, 200, 255))]), layer([[1]]), glow,
              size=(1, 1)), (0, 0, 16, 16), (solid((228, 120, 100, 255)), 0, 0))


def test_it_may_be_json(bake):
    write("inner.json", {"type": "map", "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 16,
                         "tileheight": 16, "backgroundcolor": "#0000ff"})
    bake(tmx(image_layer(solid(RED)), image_layer("inner.json"))).assert_shows((solid(BLUE), 0, 0))


def test_a_hidden_layer_that_shows_the_map_itself_is_refused(bake, cellbake):
    write("inner.tmx", tmx(image_layer("inner.tmx", visible=0)))
    done = cellbake("build", write("map.tmx", tmx(image_layer("inner.tmx"))), "-o", "out", status=2)
    assert "includes itself" in done.stderr
