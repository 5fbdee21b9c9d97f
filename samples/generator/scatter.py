"""Decides where trees, rocks and flowers grow."""
import math
from collections.abc import Iterator
from random import Random

import layout
import plants
from art import AMBER, BLOSSOM, LIME, OAK, TILE, WHITE, Sprite
from buildings import fence_lines
from fields import blank, distance, noise
from layout import COLUMNS, ROWS, WIDTH
from terrain import Terrain
from tmx import FLIP_H, FLIP_V, Cells, Map


class Scatter:
    def __init__(self, rng: Random, terrain: Terrain, tiled: Map) -> None:
        self.rng, self.terrain, self.map = rng, terrain, tiled
        self.room = self._room()
        self.taken: list[tuple[int, int]] = []
        self.standing: Cells = {}
        self.crowns: Cells = {}

    def _room(self) -> list[float]:
        """Distance to the nearest thing that people made."""
        mask, draw = blank()
        for x, y in layout.COTTAGES + [layout.LIGHTHOUSE]:
            draw.rectangle((x * TILE + 8, y * TILE - 34, x * TILE + 72, y * TILE + 24), 255)
        for x, y, w, h in [layout.FIELD, layout.BRIDGE] + layout.PIER:
            draw.rectangle((x, y, x + w, y + h), 255)
        for x, y in layout.SUNFLOWERS:
            draw.rectangle((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE), 255)
        for line in fence_lines():
            draw.line(line, 255)
        for _, x, y in layout.PROPS:
            draw.rectangle((x, y - 16, x + 16, y + 4), 255)
        return distance([bool(m) or p > 0 for m, p in zip(mask.tobytes(), self.terrain.path)])

    def _spots(self) -> Iterator[tuple[int, int]]:
        spots = [(x, y) for y in range(2, ROWS - 1) for x in range(1, COLUMNS - 3)]
        self.rng.shuffle(spots)
        return (spot for spot in spots if spot not in self.standing)

    def _place(self, x: int, y: int, sprite: Sprite, gap: float) -> bool:
        if any(math.dist((x, y), other) < gap for other in self.taken):
            return False
        self.taken.append((x, y))
        self.standing[x, y] = self.map.gid(sprite)
        return True

    def trees(self) -> None:
        rng, t = self.rng, self.terrain
        pines = [plants.pine(f"pine-{n}", rng) for n in range(4)]
        greens = [plants.broadleaf(f"oak-{n}", rng, c) for n, c in enumerate((OAK, OAK, OAK, LIME, LIME))]
        cherries = [plants.broadleaf(f"cherry-{n}", rng, BLOSSOM) for n in range(2)]
        maple = plants.broadleaf("maple", rng, AMBER)
        palms = [plants.palm(f"palm-{n}", rng, lean) for n, lean in enumerate((6, -5))]

        def plant(x: int, y: int, tree: plants.Tree, gap: float) -> None:
            if self._place(x, y, tree[0], gap):
                self.crowns[x, y] = self.map.gid(tree[1])

        for n, (x, y) in enumerate(layout.CHERRIES):
            plant(x, y, cherries[n % 2], 0)
        for x, y in layout.MAPLES:
            plant(x, y, maple, 0)
        for x, y in layout.PINES:
            plant(x, y, pines[0], 0)
        for n, (x, y) in enumerate(layout.PALMS):
            plant(x, y, palms[n % 2], 0)
        for x, y in self._spots():
            px, py = x * TILE + 26, y * TILE + 6
            i = py * WIDTH + px
            if not t.grass[i] or t.inland[i] < 15 or min(self.room[i], self.room[i - 24 * WIDTH]) < 17:
                continue
            if any(math.dist((px, py - 24), (x0 + w / 2, y0 + h / 2)) < 58
                   for x0, y0, w, h in (layout.BRIDGE, layout.POND)):
                continue  # No crown may hide these.
            wood = min(math.hypot((px - wx) / w, (py - wy) / h) for wx, wy, w, h in layout.WOODS)
            if wood < 1 or rng.random() < 0.1:
                north = py + 70 * t.broad[i] + rng.uniform(-40, 40) < 185
                tree = rng.choice(pines if north else greens * 2 + [maple])
                plant(x, y, tree, 1.4 if wood < 0.6 else 2 if wood < 1 else 3)

    def rocks_and_bushes(self) -> None:
        rng, t = self.rng, self.terrain
        rocks = [plants.rock(f"rock-{n}", rng, r) for n, r in enumerate((5, 7, 10))]
        reef = [plants.rock(f"reef-{n}", rng, r, awash=True) for n, r in enumerate((4, 7, 11))]
        bushes = [plants.bush(f"bush-{n}", rng, c) for n, c in enumerate((None, BLOSSOM[3], WHITE))]
        for x, y in self._spots():
            i = (y * TILE + 8) * WIDTH + x * TILE + 11
            hidden = any((x - dx, y + dy) in self.crowns for dx in (0, 1, 2) for dy in (0, 1))
            if self.room[i] < 13 or hidden:
                continue
            rocky = t.broad[i] > 0.25 or math.dist((x, y), layout.LIGHTHOUSE) < 7
            if 9 < t.shelf[i] < 30 and rocky and rng.random() < 0.24:
                self._place(x, y, rng.choice(reef), 1)
            elif t.inland[i] > 9 and rng.random() < (0.3 if rocky and t.inland[i] < 22 else 0.025):
                self._place(x, y, rng.choice(rocks), 1)
            elif t.grass[i] and t.inland[i] > 12 and rng.random() < (0.2 if self.room[i] < 22 else 0.07):
                self._place(x, y, rng.choice(bushes), 1.4)

    def cover(self) -> Cells:
        rng, t = self.rng, self.terrain
        flowers = ("white", "gold", "red", "pink")
        tiles = {kind: [self.map.tile([plants.cover(rng, kind).image]) for _ in range(4)]
                 for kind in flowers + ("tuft", "reed", "lily", "shell")}
        meadow = noise(rng, 56)
        cells = {}
        for x, y in self._spots():
            i = (y * TILE + 8) * WIDTH + x * TILE + 8
            chance, flips = rng.random(), [0, FLIP_H]
            if self.room[i] < 6:
                continue
            if not t.shelf[i] and t.offshore[i] > 7 and (y < 15 or x > 31) and chance < 0.5:
                kind = "lily"
            elif t.grass[i] and t.inland[i] < 9 and 10 < y < 34 and 19 < x < 39 and chance < 0.7:
                kind = "reed"
            elif t.grass[i] and t.inland[i] > 10 and chance < 0.75:
                bloom = meadow[i] > 0.1 or chance < 0.08
                kind = flowers[int(t.broad[i] * 2.5 + 4 + rng.random() * 0.6) % 4] if bloom else "tuft"
            elif not t.grass[i] and t.inland[i] > 8 and chance < 0.22:
                kind, flips = "shell", flips + [FLIP_V]
            else:
                continue
            cells[x, y] = rng.choice(tiles[kind]) | rng.choice(flips)
        return cells
