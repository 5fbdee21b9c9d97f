"""The pygame renderer draws what `cellbake render` draws."""
import math
import runpy
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from PIL import Image

import cellbake
from baked import assert_same, load
from cellbake.pygame import Renderer
from maps import RED, layer, noise, objects, showcase, solid, strip, thing, tmx

EXAMPLE = Path(__file__).resolve().parents[2] / "lib/python/example.py"


def screenshot(renderer, size, centre, *more):
    screen = pygame.display.set_mode(size)
    renderer.draw(screen, centre, *more)
    return Image.frombytes("RGB", size, pygame.image.tostring(screen, "RGB")).convert("RGBA")


@pytest.fixture
def agrees(cellbake_command, tmp_path):
    def compare(path, view, time, background):
        cellbake_command("render", path, "-o", tmp_path / "render.png", "--rect=%d,%d,%d,%d" % view, "--time",
                         time)
        seen = screenshot(Renderer(cellbake.Map(path)), view[2:], cellbake.Box(*view).centre, (), time)
        assert_same(seen, Image.alpha_composite(solid(background, view[2:]), load(tmp_path / "render.png")),
                    3)

    return compare


def test_the_island(agrees, island):
    agrees(island, (900, 500, 800, 600), 750, "#215c8f")


def test_a_map_with_every_feature(agrees, pack):
    # Where the view's centre cancels the origin, parallax moves nothing, as in `render`.
    text = showcase().replace('parallaxoriginx="8"', 'parallaxoriginx="-60"').replace("#80102030", "#ffffff")
    agrees(pack(text, "--bleed", 2), (-40, -7, 200, 130), 120, "white")


@pytest.mark.parametrize("mode", ["add", "multiply", "screen", "overlay", "color-burn", "difference"])
def test_blend_modes(agrees, pack, mode):
    tiles = strip([noise(1), noise(2), solid((255, 0, 255, 200))])
    agrees(pack(tmx(tiles, layer([[1] * 4]), layer([[2, 3, 2, 2]], mode=mode, opacity=0.8))), (3, 2, 58, 12),
           0, "black")


def test_parallax_moves_a_layer_against_the_view(pack):
    renderer = Renderer(cellbake.Map(pack(tmx(strip([solid(RED)]), layer([[1]], parallaxx=0.5)))))
    assert screenshot(renderer, (100, 16), (60, 8)).convert("RGB").getbbox() == (20, 0, 36, 16)


@pytest.mark.parametrize("centre, bare", [((24, 20), 0), ((60, 50), 0), ((23, 20), 40), ((24, 19), 48),
                                          ((121, 50), 40), ((30, 140), 16 * 16)])
def test_the_last_frame_shows_nowhere(pack, centre, bare):
    ground = [[1] * 9] * 9 + [[1, 0] + [1] * 7]
    renderer = Renderer(cellbake.Map(pack(tmx(strip([solid(RED)]), layer(ground), size=(9, 10)))))
    screen = pygame.Surface((48, 40))
    screen.fill("white")
    renderer.draw(screen, centre)
    seen = Image.frombytes("RGB", screen.get_size(), pygame.image.tostring(screen, "RGB"))
    others = {colour: count for count, colour in seen.getcolors() if colour != RED[:3]}
    assert others == ({(0, 0, 0): bare} if bare else {})


@pytest.mark.parametrize("zoom", [0.61, 1.37, 2])
def test_no_zoom_opens_a_seam(pack, zoom):
    world = cellbake.Map(pack(tmx(strip([solid(RED)]), layer([[1] * 30] * 30), size=(30, 30))))
    assert screenshot(Renderer(world, zoom), (201, 155), (240.3, 240.7)).getcolors() == [(201 * 155, RED)]


@pytest.mark.parametrize("zoom", [0.061, 0.125, 0.33])
def test_a_far_view_and_a_minimap_draw_reduced_pictures_and_wake_little(wide, zoom):
    renderer = Renderer(cellbake.Map(wide), zoom)
    screen, minimap = pygame.display.set_mode((201, 101)), pygame.Surface((64, 32))
    giant = SimpleNamespace(image=pygame.Surface((160, 160)), rect=pygame.Rect(1968, 944, 160, 160))
    giant.image.fill("green")
    assert [one.name for one in renderer.draw(screen, (2048, 1024), [giant]).woken_entities] == ["near"]
    renderer.draw_minimap(minimap, (2048, 1024), 1 / 64)
    assert sum(one.get_width() * one.get_height() for one in renderer.textures.values()) < 1e6

    def count(surface, colour):
        return pygame.mask.from_threshold(surface, pygame.Color(colour), (6, 6, 6, 255)).count()

    assert count(screen.subsurface(0, 0, 70, 101), "red") == 70 * 101
    assert count(screen.subsurface(131, 0, 70, 101), "blue") == 70 * 101
    assert math.sqrt(count(screen, "green")) == pytest.approx(160 * zoom, abs=2)
    assert count(minimap, "red") == count(minimap, "blue") == 32 * 32


def test_sprites_go_round_a_tile_object_that_can_be_moved_or_hidden(pack):
    renderer = Renderer(cellbake.Map(pack(tmx(strip([solid(RED)]), objects(thing(id=7, gid=1, at=(0, 16)))))))

    def colour(feet, at=(8, 12)):
        actor = SimpleNamespace(image=pygame.Surface((16, 16)), rect=pygame.Rect(0, feet - 16, 16, 16))
        actor.image.fill("white")
        return screenshot(renderer, (32, 32), (16, 16), [actor]).getpixel(at)[:3]

    white = (255, 255, 255)
    assert (colour(15), colour(16)) == (RED[:3], white)
    renderer.shifts[7] = (0, 6)
    assert (colour(16), colour(16, (8, 20))) == (RED[:3], RED[:3])
    assert colour(23) == white
    renderer.sort_ys[7] = math.inf
    assert colour(23) == RED[:3]
    renderer.hidden.add(7)
    assert colour(15) == white


def test_a_sprite_may_lie_on_the_ground_or_fly_over_all(pack):
    text = tmx(strip([solid(RED)]), layer([[1, 1, 1]]), objects(thing(gid=1, at=(16, 16))),
               layer([[0, 0, 1]], name="roof"))
    renderer = Renderer(cellbake.Map(pack(text, "--high-layer", "roof")))

    def shows(sort_y):
        sheet = SimpleNamespace(image=pygame.Surface((48, 16)), rect=pygame.Rect(0, 0, 48, 16), sort_y=sort_y)
        seen = screenshot(renderer, (48, 16), (24, 8), [sheet])
        return [seen.getpixel((x, 8)) != RED for x in (8, 24, 40)]

    assert [shows(-math.inf), shows(99), shows(math.inf)] == [[1, 0, 0], [1, 1, 0], [1, 1, 1]]


def test_textures_are_freed_as_cells_sleep(pack):
    renderer = Renderer(cellbake.Map(pack(tmx(strip([noise(1)]), layer([[1] * 300]), size=(300, 1)))))
    for x in range(0, 4800, 100):
        screenshot(renderer, (100, 16), (x, 8))
        assert 0 < len(renderer.textures) <= 8


def test_the_example_plays_and_its_walker_stops_at_a_wall(island):
    example = runpy.run_path(str(EXAMPLE))
    world = cellbake.Map(island)
    walker = example["Walker"](world.find_entity("spawn").box.centre)
    world.load(world.layout.map.bounds)
    for _ in range(2000):
        walker.walk(world, pygame.Vector2(0, 1))
    feet = walker.feet
    assert 830 < feet.y < world.layout.map.bounds.height and world.walls_touching((feet.x - 6, feet.y - 6, 12,
                                                                                   12))
    pygame.init()
    pygame.time.set_timer(pygame.QUIT, 200, 1)
    example["main"](str(island))
    assert pygame.display.get_surface().get_at((480, 270)) == pygame.Color("crimson")
