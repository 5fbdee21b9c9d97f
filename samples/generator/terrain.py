"""Paints the land, the sea bed and the frames of the water as whole pictures."""
import math
from random import Random

from PIL import Image

import layout
from art import DIRT, GRASS, SAND, SEA, STONE, TILE, WHITE, Canvas, Colour, faded
from fields import as_mask, blank, blur, distance, noise, spline
from layout import HEIGHT, WIDTH

FRAMES = 4


class Terrain:
    def __init__(self, rng: Random) -> None:
        self.broad, self.medium, self.fine = noise(rng, 72, 1.3), noise(rng, 24, 1.3), noise(rng, 6, 1.5)
        self.rough = [m * 0.8 + f * 0.2 for m, f in zip(self.medium, self.fine)]
        island, fresh = self._island(), self._fresh_water()
        self.land = [a and not b for a, b in zip(island, fresh)]
        self.offshore = distance(self.land)
        self.inland = distance([not c for c in self.land])
        self.shelf = distance(island)
        self.path = self._paths()
        beach = distance([not c for c in island])
        # The south is the lee side, so its beaches are wider.
        self.grass = [
            self.inland[i] > 2.5 + self.fine[i]
            and beach[i] > 9 + 42 * (i / len(beach)) ** 2 + 7 * self.broad[i] + 5 * self.rough[i]
            for i in range(len(beach))]

    def _island(self) -> list[bool]:
        mask, draw = blank()
        draw.polygon(spline(layout.SHORE, closed=True), 255)
        for x, y, w, h in layout.ISLETS:
            draw.ellipse((x, y, x + w, y + h), 255)
        return [v + 52 * m > 128 for v, m in zip(blur(mask, 11), self.medium)]

    def _fresh_water(self) -> list[bool]:
        mask, draw = blank()
        draw.polygon(spline(layout.LAKE, closed=True), 255)
        for x, y in spline(layout.RIVER):
            r = 14 + max(0, y - 520) / 8
            draw.ellipse((x - r, y - r, x + r, y + r), 255)
        wet = as_mask([v + 45 * m > 128 for v, m in zip(blur(mask, 5), self.medium)])
        pond, draw = blank()
        x, y, w, h = layout.POND
        draw.ellipse((x, y, x + w - 1, y + h - 1), 255)
        return [bool(a or b) for a, b in zip(wet.tobytes(), pond.tobytes())]

    def _paths(self) -> list[float]:
        """Above 0 on a path, a little below 0 on its verge."""
        mask, draw = blank()
        for line in layout.PATHS:
            for x, y in spline(line):
                draw.ellipse((x - 7, y - 7, x + 7, y + 7), 255)
        x, y, w, h = layout.SQUARE
        draw.ellipse((x, y, x + w, y + h), 255)
        x, y = layout.CAMP
        draw.ellipse((x - 32, y - 22, x + 32, y + 20), 255)
        return [v - 125 + 34 * f for v, f in zip(blur(mask, 3), self.fine)]

    def is_sand(self, x: int, y: int) -> bool:
        """Whether most of a tile is beach."""
        pixels = [(y * TILE + dy) * WIDTH + x * TILE + dx for dy in range(TILE) for dx in range(TILE)]
        grass = sum(self.grass[i] for i in pixels)
        sand = sum(self.land[i] for i in pixels) - grass
        return sand > max(grass, len(pixels) // 4)

    def _sea_bed(self, i: int, checker: int) -> Colour:
        if self.land[i - 3 * WIDTH] and self.grass[i - 7 * WIDTH]:
            return SEA[4]
        depth = self.offshore[i] * (1 + 0.3 * self.broad[i] + 0.16 * self.rough[i])
        if not self.shelf[i]:  # Fresh water deepens faster, less so towards the mouth.
            depth *= 1 + min(0.7, max(0, 0.82 - i / len(self.land)) * 4)
        depth *= 1 + 0.035 * checker
        return SEA[sum(depth < limit for limit in (4, 12, 22, 34, 49, 68, 92))]

    def _soil(self, i: int, checker: int, grain: float) -> Colour:
        if not self.grass[i]:
            if any(self.grass[i - k * WIDTH] and self.path[i - k * WIDTH] < 0 for k in (1, 2)):
                return DIRT[0 if self.grass[i - WIDTH] else 1]
            dry = self.inland[i] + 2 * self.rough[i] + 0.5 * checker
            level = sum(dry > limit for limit in (1.8, 5.5, 15 + 7 * self.medium[i]))
            return SAND[level - (grain > 0.97 and level > 1)]
        if self.path[i] > 0:
            if self.path[i - WIDTH] <= 0:
                return DIRT[1]
            return DIRT[1 if grain > 0.985 else 3 if self.path[i] + 70 * grain > 125 else 2]
        if not self.grass[i + WIDTH] or self.path[i + WIDTH] > 0:
            return GRASS[1]
        if not self.grass[i - WIDTH] or not self.grass[i - 1]:
            return GRASS[4]
        sun = self.broad[i] + 0.3 * self.rough[i] + 0.03 * checker + (i / len(self.land) - 0.45) * 1.2
        return GRASS[1 + sum(sun > limit for limit in (-0.65, -0.1, 0.55))]

    def ground(self, rng: Random) -> Image.Image:
        # The grain repeats with the grid, so plain tiles are shared.
        grain = [[rng.random() for _ in range(TILE)] for _ in range(TILE)]
        pixels = []
        for i, land in enumerate(self.land):
            y, x = divmod(i, WIDTH)
            checker = (x + y) % 2 * 2 - 1
            pixels.append(self._soil(i, checker, grain[y % TILE][x % TILE]) if land
                          else self._sea_bed(i, checker))
        canvas = Canvas(WIDTH, HEIGHT)
        canvas.image.frombytes(bytes(v for pixel in pixels for v in pixel))
        cobble(canvas, rng)
        return canvas.image

    def water(self, rng: Random) -> list[Image.Image]:
        frames = [Canvas(WIDTH, HEIGHT) for _ in range(FRAMES)]
        for i, d in enumerate(self.offshore):
            if 0 < d < 10:
                y, x = divmod(i, WIDTH)
                for canvas, swell in zip(frames, (0.6, 1.0, 0.5, 0.0)):
                    sea = self.shelf[i] > 0
                    if d < (1.6 + 1.5 * swell + self.fine[i] if sea else 0.7 + swell + self.fine[i]):
                        canvas.dot(x, y, faded(WHITE, 235 if sea else 130))
                    elif sea and abs(d - 7.5 + 2 * swell - self.medium[i]) < 0.7 and self.fine[i] > -0.3:
                        canvas.dot(x, y, faded(WHITE, 130))
        for y in range(0, HEIGHT, TILE):
            for x in range(0, WIDTH, TILE):
                i = (y + 8) * WIDTH + x + 8
                if self.offshore[i] > 8 and (not self.shelf[i] or rng.random() < 0.42):
                    ripple(frames, x, y, rng.randrange(12))
        return [canvas.image for canvas in frames]


def ripple(frames: list[Canvas], x: int, y: int, kind: int) -> None:
    x, y = x + 4 + kind * 5 % 7, y + 3 + kind * 7 % 11
    for n, canvas in enumerate(frames):
        reach, alpha = ((1, 45), (3, 45), (4, 90), (2, 45))[(n + kind) % FRAMES]
        for dx in range(-reach, reach + 1):
            canvas.dot(x + dx, y - (abs(dx) < 2 < reach), faded(WHITE, alpha))


def cobble(canvas: Canvas, rng: Random) -> None:
    left, top, w, h = layout.SQUARE
    for row, y in enumerate(range(top, top + h, 5)):
        for x in range(left + row % 2 * 3, left + w, 7):
            if math.hypot((x + 3 - left) / w - 0.5, (y + 2 - top) / h - 0.5) < rng.uniform(0.34, 0.47):
                canvas.box(x, y + 1, 6, 4, DIRT[1])
                canvas.box(x, y, 6, 4, rng.choice((STONE[4], STONE[4], STONE[3], SAND[1])))
                canvas.dot(x, y, DIRT[3])
