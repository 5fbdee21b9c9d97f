"""Gathers the drawn tiles into tilesets, with their classes, animations and collision shapes."""

from dataclasses import replace

import numpy as np

from .art import CORNER_PATTERNS, TREE_COLUMNS, TREE_ROWS, Artist
from .model import Pixels, Random, Recipe, Shape, Tile, Tileset

SHEET_COLUMNS = 16
TERRAINS = ("grass", "meadow", "path", "rock", "sand")
FRAMES = 4
TREE_TILES = TREE_COLUMNS * TREE_ROWS


def water_variants(recipe: Recipe) -> int:
    return max(1, recipe.variants // 4)


def prop_variants(recipe: Recipe) -> int:
    return 2 * recipe.variants


def sheet(name: str, stack: Pixels, tiles: dict[int, Tile] | None = None) -> Tileset:
    count, height, width, _ = stack.shape
    columns = min(count, SHEET_COLUMNS)
    padded = np.pad(stack, [(0, -count % columns), (0, 0), (0, 0), (0, 0)])
    image = padded.reshape(-1, columns, height, width, 4).swapaxes(1, 2).reshape(-1, columns * width, 4)
    return Tileset(name, image, width, height, tiles or {})


def animations(count: int) -> dict[int, Tile]:
    return {tile: Tile(frames=[tile + frame * count for frame in range(FRAMES)]) for tile in range(count)}


def terrain_colliders(recipe: Recipe) -> dict[int, Tile]:
    """Boxes for full tiles, which merge into walls, and slopes for the rest."""
    side = recipe.tile
    box = Shape(0, 0, side, side)
    slope = Shape(0, 0, form="polygon", points=[(0, side), (side, 0), (side, side)])
    return {tile: Tile(collider=box if tile % CORNER_PATTERNS in (0, 15) else slope)
            for tile in range(recipe.variants * CORNER_PATTERNS)}


def cut_trees(stack: Pixels, side: int) -> Pixels:
    return stack.reshape(-1, TREE_ROWS, side, TREE_COLUMNS, side, 4).swapaxes(2, 3).reshape(-1, side, side, 4)


def tree_tilesets(artist: Artist) -> list[Tileset]:
    recipe, side = artist.recipe, artist.recipe.tile
    shadows, trunks, crowns = artist.tree_parts(recipe.variants)
    if recipe.whole_trees:
        bases = np.where(trunks[..., 3:] > 0, trunks, shadows)
        high = {tile: Tile(type="high") for tile in range(len(crowns))}
        return [sheet("trunks", bases), sheet("crowns", crowns, high)]
    count = len(crowns) * TREE_TILES
    foot = Tile(collider=Shape(side / 4, side / 4, side / 2, side / 2))
    return [sheet("shadows", cut_trees(shadows, side)),
            sheet("trunks", cut_trees(trunks, side),
                  {tile: foot for tile in range(TREE_TILES - 2, count, TREE_TILES)}),
            sheet("crowns", cut_trees(crowns, side), {tile: Tile(type="high") for tile in range(count)})]


def prop_tilesets(artist: Artist) -> list[Tileset]:
    recipe, side = artist.recipe, artist.recipe.tile
    count = prop_variants(recipe)
    shape = (count, side, recipe.tile_width)
    round_collider = Tile(collider=Shape(side / 8, side / 4, side * 3 / 4, side * 5 / 8, "ellipse"))
    colliders = {tile: round_collider for tile in range(count)}
    reeds = artist.specks("leaves", count)
    swaying = np.concatenate([np.roll(reeds, shift, axis=2) for shift in (0, 1, 0, -1)])
    return [sheet("flowers", artist.specks("petals", count)),
            sheet("reeds", swaying, animations(count)),
            sheet("stones", artist.blobs("rock", shape, 0.56, (0.36, 0.3)), colliders),
            sheet("bushes", artist.blobs("leaves", shape, 0.5, (0.43, 0.41)),
                  colliders if recipe.dense_colliders else None)]


def add_properties(tileset: Tileset) -> None:
    """Neighbours mostly differ in their cost, so that few of their zones merge."""
    for number in range(tileset.count):
        plain = tileset.tiles.get(number, Tile())
        tileset.tiles[number] = replace(plain, properties={"surface": tileset.name, "cost": str(number % 5)})


def make_tilesets(random: Random, recipe: Recipe) -> dict[str, Tileset]:
    artist = Artist(random, recipe)
    solid = ("rock", "meadow", "path") if recipe.dense_colliders else ()
    tilesets = [sheet(name, artist.terrain(name, recipe.variants),
                      terrain_colliders(recipe) if name in solid else None) for name in TERRAINS]
    waters = water_variants(recipe)
    tilesets.append(sheet("water", artist.water(waters, FRAMES), animations(waters * CORNER_PATTERNS)))
    tilesets += prop_tilesets(artist) + tree_tilesets(artist)
    if recipe.tile_properties:
        for tileset in tilesets:
            add_properties(tileset)
    for before, tileset in zip(tilesets, tilesets[1:]):
        tileset.first_gid = before.first_gid + before.count
    return {tileset.name: tileset for tileset in tilesets}
