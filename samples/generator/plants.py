"""Trees, bushes, rocks and ground cover. The light comes from the upper left."""
import math
from random import Random

from art import (AMBER, BLOSSOM, GRASS, LIME, OAK, PINE, RED, SHADOW, STONE, STRAW, TILE, WHITE, WOOD,
                 Canvas, Colour, Sprite, faded, tone)

Tree = tuple[Sprite, Sprite]  # trunk, crown


def foliage(canvas: Canvas, rng: Random, cx: int, cy: int, radius: int, colours: list[Colour]) -> None:
    """Lobes of small leaves, each lit both as a ball and as part of the whole."""
    lobes = [(cx + math.cos(a) * radius * 0.56, cy + math.sin(a) * radius * 0.48)
             for a in (n * math.tau / 7 + rng.uniform(-0.25, 0.25) for n in range(7))]
    for lx, ly in sorted(lobes, key=lambda p: -p[1]) + [(cx - 1, cy - 2)]:
        r = radius * rng.uniform(0.42, 0.52)
        for dy in range(int(r), -int(r) - 1, -2):
            for dx in range(-int(r), int(r) + 1, 2):
                if math.hypot(dx, dy) < r:
                    x, y = round(lx + dx + rng.uniform(-0.8, 0.8)), round(ly + dy + rng.uniform(-0.8, 0.8))
                    light = (0.58 - 0.23 * (0.5 * dx + dy) / r - 0.24 * (0.7 * (x - cx) + y - cy) / radius
                             + rng.uniform(-0.07, 0.07))
                    canvas.oval(x - 2, y - 1, 4, 3, tone(colours[1:], light))
    canvas.outline(colours[0])


def trunk(name: str, x: int, y: int, radius: int) -> Sprite:
    c = Canvas(64, 64)
    c.oval(x - radius + 4, y - 9, radius * 2 + 3, 16, SHADOW)
    c.box(x - 3, y - 18, 6, 19, WOOD[0])
    c.box(x - 5, y - 1, 10, 2, WOOD[0])
    c.box(x - 2, y - 18, 4, 18, WOOD[1])
    c.box(x - 2, y - 7, 2, 7, WOOD[2])
    c.box(x - 4, y - 1, 2, 1, WOOD[2])
    return Sprite(f"{name}-trunk", c.image, (x - 4, y - 4, 8, 6), oval=True)


def broadleaf(name: str, rng: Random, colours: list[Colour]) -> Tree:
    # Each kind stands elsewhere in its tile, which hides the grid.
    x, y, radius = rng.randint(23, 31), rng.randint(50, 57), rng.randint(15, 19)
    c = Canvas(64, 64)
    foliage(c, rng, x, y - radius - 8, radius, colours)
    return trunk(name, x, y, radius), Sprite(f"{name}-crown", c.image, high=True)


def pine(name: str, rng: Random) -> Tree:
    x, y, tiers = rng.randint(19, 31), rng.randint(52, 57), rng.randint(4, 5)
    c = Canvas(64, 64)
    for tier in range(tiers):
        half, base = 15 - tier * 10 // (tiers - 1), y - 8 - tier * 7
        for dx in range(-half, half + 1):
            side = abs(dx) / half
            top, hem = base - round(14 * (1 - side)) - 2, base - round(3 * side * side) + rng.randint(0, 2)
            for py in range(top, hem + 1):
                light = 0.42 - 0.36 * dx / half + (py - base + 5) * 0.045 + tier * 0.04
                c.dot(x + dx, py, tone(PINE[1:], light + rng.uniform(-0.08, 0.08)))
            c.dot(x + dx, hem + 1, PINE[1])
    c.outline(PINE[0])
    return trunk(name, x, y, 13), Sprite(f"{name}-crown", c.image, high=True)


def palm(name: str, rng: Random, lean: int) -> Tree:
    stem, c = Canvas(64, 64), Canvas(64, 64)
    x, y = 24 + lean, 26
    for n in range(9):
        angle = n * math.tau / 9 + rng.uniform(-0.15, 0.15)
        for t in range(2, 17):
            dx, dy, w = math.cos(angle) * t, math.sin(angle) * t * 0.62, 2 + (3 < t < 13) + (t % 3 == 1)
            stem.box(round(x + 11 + dx * 0.9), round(54 + dy * 0.6), w, 2, SHADOW)
            px, py = round(x + dx), round(y + dy + t * t / 34 - t * 0.3)
            c.box(px - 1, py, 2, w, OAK[2 if dx > 0 else 3])
            c.box(px - 1, py - 1, 2, 1, LIME[3 if dx > 0 else 4])
    c.outline(OAK[1])
    for dx, dy in ((-3, 1), (1, 2)):
        c.oval(x + dx, y + dy, 4, 4, WOOD[1])
    for t in range(30):
        px = 22 + round(lean * (t / 30) ** 1.7)
        stem.box(px, 56 - t, 4, 1, WOOD[2 if t % 3 else 1])
        stem.box(px, 56 - t, 2, 1, WOOD[4 if t % 3 else 2])
    return (Sprite(f"{name}-trunk", stem.image, (21, 52, 6, 5), oval=True),
            Sprite(f"{name}-crown", c.image, high=True))


def bush(name: str, rng: Random, berry: Colour | None) -> Sprite:
    c = Canvas(24, 22)
    c.oval(4, 13, 20, 9, SHADOW)
    foliage(c, rng, 11, 11, 7, OAK)
    if berry:
        for _ in range(8):
            c.box(rng.randint(5, 15), rng.randint(6, 14), 2, 1, berry)
    return Sprite(name, c.image, (4, 12, 14, 7), oval=True)


def rock(name: str, rng: Random, r: int, awash: bool = False) -> Sprite:
    c = Canvas(2 * r + 10, 2 * r + 8)
    cx, cy = r + 4, r + 3
    rim = [(cx + math.cos(a) * r * rng.uniform(0.85, 1.05), cy + min(0.6, math.sin(a) * 0.9) * r)
           for a in (n * math.tau / 8 + rng.uniform(-0.25, 0.25) for n in range(8))]
    cap = [((x - cx) * 0.55 + cx - r * 0.15, (y - cy) * 0.5 + cy - r * 0.35) for x, y in rim]
    c.oval(0 if awash else 5, cy - 1, 2 * r + (9 if awash else 4), r + 4,
           faded(WHITE, 130) if awash else SHADOW)
    for n, shade in enumerate((1, 2, 2, 3, 3, 3, 2, 1)):
        c.draw.polygon([rim[n], rim[(n + 1) % 8], cap[(n + 1) % 8], cap[n]], STONE[shade])
    c.draw.polygon(cap, STONE[4])
    c.outline(STONE[0])
    if not awash:
        for _ in range(r // 2):
            c.box(cx + rng.randint(-r + 2, 1), cy + rng.randint(0, r // 2), 2, 1, GRASS[1])
    return Sprite(name, c.image, (cx - r, cy - r // 2, 2 * r, r + r // 4 + 1), oval=True)


def cover(rng: Random, kind: str) -> Canvas:
    """One grid tile of small things that do not block."""
    c = Canvas(TILE, TILE)
    petals = {"white": WHITE, "pink": BLOSSOM[3], "gold": AMBER[4], "red": RED[3]}
    for _ in range(rng.randint(3, 5) if kind in petals or kind == "reed" else rng.randint(1, 2)):
        x, y = rng.randint(2, 12), rng.randint(4, 13)
        if kind in petals:
            c.box(x, y, 1, 3, GRASS[0])
            c.box(x - 1, y - 1, 3, 1, petals[kind])
            c.box(x, y - 2, 1, 3, petals[kind])
            c.dot(x, y - 1, AMBER[2 if kind == "gold" else 5])
        elif kind == "tuft":
            for dx, h in ((-2, 2), (0, 3), (2, 2)):
                c.box(x + dx, y - h, 1, h, faded(OAK[1], 110))
                c.dot(x + dx, y - h - 1, faded(GRASS[5], 150))
        elif kind == "reed":
            y = max(y, 9)
            c.box(x, y - 6, 1, 8, OAK[1])
            c.box(x + 2, y - 2, 1, 4, OAK[2])
            c.box(x, y - 8, 1, 3, WOOD[1])
        elif kind == "lily":
            c.oval(x - 2, y - 2, 6, 5, OAK[2])
            c.oval(x - 2, y - 2, 6, 4, OAK[4])
            c.box(x, y - 2, 2, 2, rng.choice((BLOSSOM[4], OAK[3])))
        else:
            c.box(x, y + 1, 3, 1, SHADOW)
            c.box(x - 1, y - 1, 3, 2, rng.choice((STONE[3], WHITE, BLOSSOM[3], STRAW[2])))
    return c


def sunflower(name: str, rng: Random) -> Sprite:
    c = Canvas(16, 32)
    x, y = rng.randint(6, 9), rng.randint(7, 12)
    c.oval(x - 2, 29, 8, 3, SHADOW)
    c.box(x, y, 1, 31 - y, OAK[3])
    c.oval(x - 4, y + 8, 4, 3, OAK[4])
    c.oval(x + 1, y + 12, 4, 3, OAK[3])
    c.oval(x - 4, y - 4, 9, 9, STRAW[3])
    c.oval(x - 4, y - 4, 8, 8, AMBER[4])
    c.oval(x - 2, y - 2, 5, 5, WOOD[1])
    c.dot(x - 1, y - 1, WOOD[3])
    c.outline(OAK[0])
    return Sprite(name, c.image)
