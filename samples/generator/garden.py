"""The live layer: a field to dig and a rock to break. The player turns each tile into what it `becomes`."""
from random import Random

import layout
from art import DIRT, GRASS, LIME, SHADOW, STONE, TILE, WOOD, Canvas, Colour, Sprite
from tmx import FIRST_GARDEN_GID, Cells, Map


def plot(rng: Random, soil: Colour, specks: Colour) -> Canvas:
    c = Canvas(TILE, TILE)
    c.draw.rounded_rectangle((0, 0, TILE - 2, TILE - 2), 2, soil)
    for _ in range(9):
        c.box(rng.randint(1, TILE - 4), rng.randint(1, TILE - 4), 1, 2, specks)
    return c


def furrows(rng: Random, is_sown: bool) -> Canvas:
    c = plot(rng, DIRT[0], WOOD[2])
    for y in (5, 11):
        c.box(1, y, TILE - 3, 2, WOOD[1])
        for x in (3, 7, 11) if is_sown else ():
            c.box(x, y - 2, 1, 3, LIME[2])
            c.box(x - 1, y - 3, 3, 1, LIME[4])
    return c


def boulder(is_cracked: bool) -> Canvas:
    c = Canvas(TILE, TILE)
    c.oval(2, 9, 14, 7, SHADOW)
    c.draw.polygon([(1, 11), (2, 5), (6, 1), (11, 2), (14, 7), (13, 12), (7, 14)], STONE[2])
    c.draw.polygon([(3, 6), (6, 2), (10, 3), (11, 6), (6, 8)], STONE[4])
    c.draw.polygon([(8, 13), (11, 8), (14, 7), (13, 12)], STONE[1])
    c.outline(STONE[0])
    if is_cracked:
        c.draw.line([(8, 1), (7, 5), (9, 8), (6, 11), (7, 14)], STONE[0])
        c.draw.line([(9, 8), (13, 6)], STONE[0])
    return c


def rubble() -> Canvas:
    c = Canvas(TILE, TILE)
    for x, y, width in (2, 9, 3), (7, 5, 4), (10, 11, 3), (6, 12, 2):
        c.box(x, y, width, 2, STONE[3])
    c.outline(STONE[1])
    return c


def add_garden(tiled: Map, rng: Random) -> None:
    solid = (1, 4, 14, 11)
    tiled.garden = [
        Sprite("fallow", plot(rng, DIRT[1], GRASS[1]).image, becomes=1),
        Sprite("dug", furrows(rng, False).image, becomes=2),
        Sprite("sown", furrows(rng, True).image, becomes=0),
        Sprite("boulder", boulder(False).image, solid, becomes=4),
        Sprite("boulder-cracked", boulder(True).image, solid, becomes=5),
        Sprite("rubble", rubble().image, becomes=-1)]
    cells: Cells = {spot: FIRST_GARDEN_GID for spot in layout.PLOTS}
    tiled.tile_layer("Garden", cells | {layout.BOULDER: FIRST_GARDEN_GID + 3})
