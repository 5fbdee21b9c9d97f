"""Lays out a landscape in 14 tile layers: one full, the others sparse."""

from dataclasses import dataclass

import numpy as np

from . import shapes
from .art import CORNER_PATTERNS, TREE_COLUMNS, TREE_ROWS, Artist
from .model import Grid, Map, Mask, Random, Recipe, TileLayer, Tileset
from .noise import noise
from .tilesets import TREE_TILES, prop_variants, water_variants

TREE_SPACING = 4

# The tiles that each part of a tree takes up, as (row, column).
TREE_PARTS = {"shadows": [(3, 0), (3, 1), (3, 2)], "trunks": [(2, 1), (3, 1)],
              "crowns": [(row, column) for row in range(3) for column in range(3)]}


def corner_patterns(corners: Mask) -> Grid:
    bits = corners.astype(np.int64)
    return np.asarray(bits[:-1, :-1] + 2 * bits[:-1, 1:] + 4 * bits[1:, :-1] + 8 * bits[1:, 1:])


@dataclass
class Planter:
    random: Random
    recipe: Recipe
    tilesets: dict[str, Tileset]

    def pick(self, choices: int) -> Grid:
        return self.random.integers(0, choices, (self.recipe.size, self.recipe.size))

    def layer(self, name: str, where: Mask, tiles: Grid) -> TileLayer:
        return TileLayer(name, np.where(where, self.tilesets[name].first_gid + tiles, 0))

    def terrain(self, name: str, corners: Mask) -> TileLayer:
        variants = water_variants(self.recipe) if name == "water" else self.recipe.variants
        patterns = corner_patterns(corners)
        tiles = np.where(patterns == 15, 15 * self.pick(2), patterns) + CORNER_PATTERNS * self.pick(variants)
        return self.layer(name, patterns > 0, tiles)

    def scatter(self, name: str, where: Mask, share: float) -> TileLayer:
        chosen = where & (self.random.random(where.shape) < share)
        return self.layer(name, chosen, self.pick(prop_variants(self.recipe)))

    def tree_sites(self, forest: Mask, shift: int) -> tuple[Grid, Grid]:
        """Top-left tiles on a jittered lattice, so that the crowns of one call never share a tile."""
        starts = np.arange(shift, self.recipe.size - TREE_ROWS, TREE_SPACING)
        rows, columns = (axis.ravel() + self.random.integers(0, 2, axis.size)
                         for axis in np.meshgrid(starts, starts))
        grows = forest[rows + TREE_ROWS - 1, columns + 1]
        return rows[grows], columns[grows]

    def trees(self, forest: Mask) -> list[TileLayer]:
        layers = {name: TileLayer(name, np.zeros(forest.shape, np.int64))
                  for name in ("shadows", "trunks", "crowns", "near crowns")}
        for shift, crown_layer in ((0, "crowns"), (TREE_SPACING // 2, "near crowns")):
            rows, columns = self.tree_sites(forest, shift)
            species = self.random.integers(0, self.recipe.variants, rows.size)
            for part in (name for name in TREE_PARTS if name in self.tilesets):
                gids = layers[crown_layer if part == "crowns" else part].gids
                first = self.tilesets[part].first_gid
                if self.recipe.whole_trees:
                    gids[rows + TREE_ROWS - 1, columns] = first + species
                    continue
                for row, column in TREE_PARTS[part]:
                    tile = species * TREE_TILES + row * TREE_COLUMNS + column
                    gids[rows + row, columns + column] = first + tile
        return list(layers.values())


def make_map(random: Random, recipe: Recipe, tilesets: dict[str, Tileset]) -> Map:
    size, unit = recipe.size, recipe.tile
    height, moisture, trail, growth = (noise(random, size + 1, size + 1, min(wavelength, size / 2), 4)
                                       for wavelength in (44, 18, 36, 26))
    height = (height - height.mean()) / height.std()  # So that the smallest map has a coast too.
    water, rock = height < -1.1, height > 1.4
    land = corner_patterns(height < -0.9) == 0
    planter = Planter(random, recipe, tilesets)
    clutter = 0.15 if recipe.dense_colliders else 0.015
    layers = [
        planter.terrain("grass", np.ones_like(water)),
        planter.terrain("meadow", (moisture > 0.7) & ~water),
        planter.terrain("path", (abs(trail) < 0.1) & ~water),
        planter.terrain("rock", rock),
        planter.terrain("sand", (height < -0.85) & (height > -1.4)),
        planter.terrain("water", water),
        planter.scatter("flowers", land, 0.06),
        planter.scatter("reeds", ~land & (corner_patterns(water) == 0), 0.15),
        planter.scatter("stones", land, clutter),
        planter.scatter("bushes", land, clutter),
        *planter.trees(land & (corner_patterns(rock) == 0) & (growth[1:, 1:] > 0.3))]
    if recipe.translucent:
        for index, layer in enumerate(layers[1:]):
            layer.opacity = (0.8, 1, 0.55)[index % 3]

    objects = {"coast": shapes.coastlines(random, water, unit),
               "entities": shapes.entities(random, size, unit)}
    if recipe.outlines_per_tile:
        objects["obstacles"] = shapes.outlines(random, round(recipe.outlines_per_tile * size**2), size, unit)

    world = Map(size, recipe.tile_width, unit, "isometric" if recipe.isometric else "orthogonal",
                list(tilesets.values()), layers, objects)
    if recipe.backdrop:
        world.backdrop = Artist(random, recipe).painting(size * unit)
        world.tile_layers = []
        world.tilesets = []
    return world
