"""Draws stacks of tiles, shaped (count, height, width, RGBA), with five shades to a material."""

from dataclasses import dataclass

import numpy as np

from .model import Field, Mask, Pixels, Random, Recipe
from .noise import noise, noise_stack

SHADES = 5
CORNER_PATTERNS = 16
SHADOW = (16, 20, 40, 88)
TREE_COLUMNS, TREE_ROWS = 3, 4  # The last row holds the trunk.

# The darkest and the lightest shade.
RAMPS = {
    "grass": ((58, 104, 48), (128, 172, 78)),
    "meadow": ((88, 122, 46), (178, 192, 92)),
    "path": ((98, 70, 48), (180, 144, 98)),
    "rock": ((66, 66, 82), (172, 170, 168)),
    "sand": ((170, 140, 90), (238, 220, 162)),
    "water": ((28, 70, 132), (104, 176, 214)),
    "leaves": ((16, 52, 44), (96, 158, 66)),
    "autumn": ((86, 44, 30), (228, 158, 56)),
    "bark": ((46, 30, 26), (128, 92, 58)),
    "petals": ((150, 48, 96), (252, 226, 214)),
}


@dataclass
class Artist:
    random: Random
    recipe: Recipe

    def shade(self, material: str, light: Field, covered: Mask) -> Pixels:
        """Colours `light`, which runs from about -2 to 2."""
        dark, bright = np.array(RAMPS[material], np.float32)
        level = np.clip(light / 4 + 0.5, 0, 1)[..., None]
        if self.recipe.painted:
            hues = [noise_stack(self.random, light.shape, 14, 2) for _ in range(3)]
            colour = dark + (bright - dark) * level + 5 * np.stack(hues, -1)
        else:
            colour = dark + (bright - dark) * (np.rint(level * (SHADES - 1)) / (SHADES - 1))
        pixels = np.full((*light.shape, 4), 255, np.uint8)
        pixels[..., :3] = np.clip(colour, 0, 255)
        pixels[~covered] = 0
        return pixels

    def texture(self, shape: tuple[int, ...]) -> Field:
        """Soft patches with scattered flecks, as a pixel artist leaves most of a tile flat."""
        patches = noise_stack(self.random, shape, self.recipe.tile / 4, 2)
        flecks = noise_stack(self.random, shape, 2)
        return np.asarray(0.35 * patches + np.where(abs(flecks) > 1.5, 0.6 * flecks, 0), np.float32)

    def terrain_depth(self, variants: int) -> Field:
        """How far inside the material each pixel is, for tile `variant * 16 + corners`.

        Corner bits run top-left, top-right, bottom-left, bottom-right. Pattern 0 is one more full tile.
        """
        width, height = self.recipe.tile_width, self.recipe.tile
        u, v = np.meshgrid((np.arange(width) + 0.5) / width, (np.arange(height) + 0.5) / height)
        if self.recipe.isometric:
            u, v = v + u - 0.5, v - u + 0.5
        weights = np.stack([(1 - u) * (1 - v), u * (1 - v), (1 - u) * v, u * v])
        patterns = np.array([15, *range(1, CORNER_PATTERNS)] * variants)
        depth = np.tensordot(patterns[:, None] >> np.arange(4) & 1, weights, 1) - 0.5
        fade = np.sin(np.pi * u) * np.sin(np.pi * v)  # So that neighbouring tiles meet.
        depth += 0.09 * fade * noise_stack(self.random, depth.shape, height / 5)
        return np.where((weights >= 0).all(axis=0), depth, -1).astype(np.float32)

    def terrain(self, material: str, variants: int) -> Pixels:
        depth = self.terrain_depth(variants)
        pixels = self.shade(material, self.texture(depth.shape) - (depth < 0.07), depth > 0)
        if self.recipe.translucent:
            pixels[..., 3] = pixels[..., 3] * np.clip(np.ceil(depth * 16) / 8, 0, 1)
        return pixels

    def water(self, variants: int, frames: int) -> Pixels:
        """All the tiles of frame 0, then those of frame 1, and so on."""
        depth = self.terrain_depth(variants)
        first, second = self.texture(depth.shape), self.texture(depth.shape)
        foam = np.float32(2) * (depth < 0.1)
        phases = np.linspace(0, 2 * np.pi, frames, endpoint=False)
        pixels = np.concatenate([self.shade("water", first * np.cos(t) + second * np.sin(t) + foam, depth > 0)
                                 for t in phases])
        if self.recipe.translucent:
            pixels[..., 3] = pixels[..., 3] * 0.7
        return pixels

    def blobs(self, material: str, shape: tuple[int, int, int], centre_y: float,
              radii: tuple[float, float]) -> Pixels:
        """Ragged ellipses lit from the top left. Lengths are fractions of the tile."""
        _, height, width = shape
        x, y = np.meshgrid((np.linspace(0, 1, width, dtype=np.float32) - 0.5) / radii[0],
                           (np.linspace(0, 1, height, dtype=np.float32) - centre_y) / radii[1])
        lumps = noise_stack(self.random, shape, self.recipe.tile / 4, 2)
        reach = np.hypot(x, y) + 0.08 * lumps
        light = 0.5 * lumps + self.texture(shape) - 0.7 * (x + y) - 2 * (reach > 0.9)
        return self.shade(material, light, reach < 1)

    def specks(self, material: str, count: int) -> Pixels:
        shape = (count, self.recipe.tile, self.recipe.tile_width)
        spots = noise_stack(self.random, shape, self.recipe.tile / 9)
        return self.shade(material, 4 * (spots - 2), spots > 1.7)

    def tree_parts(self, count: int) -> tuple[Pixels, Pixels, Pixels]:
        """Shadows, trunks and crowns, each on a canvas the size of the whole tree."""
        shape = (count, TREE_ROWS * self.recipe.tile, TREE_COLUMNS * self.recipe.tile)
        shadows = self.blobs("bark", shape, 0.89, (0.4, 0.09))
        shadows[shadows[..., 3] > 0] = SHADOW
        crowns = self.blobs("leaves", shape, 0.42, (0.43, 0.33))
        crowns[::4] = self.blobs("autumn", shape, 0.42, (0.43, 0.33))[::4]
        return shadows, self.blobs("bark", shape, 0.76, (0.08, 0.17)), crowns

    def painting(self, side: int) -> Pixels:
        """One landscape in smooth colours, `side` px square."""
        height = noise(self.random, side, side, 600, 6)
        stops = [RAMPS["water"][0], RAMPS["water"][1], RAMPS["sand"][1], RAMPS["grass"][1],
                 RAMPS["leaves"][0], RAMPS["rock"][1]]
        pixels = np.full((side, side, 4), 255, np.uint8)
        for channel, values in enumerate(zip(*stops)):
            colour = np.interp(height, [-2, -0.9, -0.7, -0.2, 1.2, 2.2], values)
            pixels[..., channel] = np.clip(colour + 4 * noise(self.random, side, side, 9), 0, 255)
        return pixels
