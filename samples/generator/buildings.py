"""Cottages, the lighthouse and all the carpentry."""
from random import Random

import layout
from art import (AMBER, BLOSSOM, BLUE, DIRT, FIRE, LIME, OAK, PLASTER, RED, SHADOW, STONE, STRAW, TILE, WHITE,
                 WOOD, Canvas, Colour, Sprite, faded, tone)


def window(c: Canvas, x: int, y: int, shutter: Colour) -> None:
    c.box(x - 2, y, 13, 8, shutter)
    c.box(x, y, 9, 8, WOOD[0])
    for dx in (1, 5):
        c.box(x + dx, y + 1, 3, 3, FIRE[2])
        c.box(x + dx, y + 5, 3, 2, FIRE[3])
    c.box(x - 1, y + 9, 11, 2, WOOD[1])
    for dx in range(-1, 10):
        c.dot(x + dx, y + 8, (OAK[3], BLOSSOM[2], OAK[2])[dx % 3])


def door(c: Canvas, x: int, y: int) -> None:
    c.draw.rounded_rectangle((x, y, x + 11, y + 17), 3, WOOD[2], WOOD[0])
    for dx in (4, 7):
        c.box(x + dx, y + 1, 1, 16, WOOD[1])
    c.dot(x + 9, y + 9, FIRE[2])
    c.box(x - 1, y + 16, 14, 3, STONE[4])
    c.box(x - 1, y + 19, 14, 1, STONE[2])


def cottage_walls(name: str, rng: Random, shutter: Colour) -> Sprite:
    c = Canvas(88, 80)
    c.draw.polygon([(12, 76), (68, 38), (82, 48), (82, 72), (74, 79), (15, 79)], SHADOW)
    c.box(11, 40, 58, 36, PLASTER[2])
    c.box(11, 50, 58, 5, PLASTER[0])
    c.box(11, 55, 58, 2, PLASTER[1])
    for x in (11, 31, 47, 67):
        c.box(x, 50, 2, 22, WOOD[1])
    c.box(11, 71, 58, 5, STONE[1])
    for x in range(11, 66, 5):
        c.box(x + 1, 71, 4, 2, STONE[rng.randint(2, 3)])
        c.box(x, 74, 3, 1, STONE[2])
    window(c, 18, 58, shutter)
    window(c, 54, 58, shutter)
    door(c, 34, 59)
    return Sprite(name, c.image, (11, 42, 58, 34))


def cottage_roof(name: str, rng: Random, colours: list[Colour], dormer: bool) -> Sprite:
    c = Canvas(88, 80)
    for row in range(8):
        for line in range(4):
            y, inset = 20 + row * 4 + line, (31 - row * 4 - line) // 4
            shingles = Random(f"{name}{row}")
            shade = 2
            for x in range(80):
                seam = (x + row * 3) % 6 == 0
                if seam:
                    shade = 2 + (shingles.random() < 0.95 - row * 0.07 - x * 0.007)
                if 6 + inset <= x < 74 - inset:
                    c.dot(x, y, colours[shade - (line == 3 or (seam and line > 0))])
    c.box(13, 18, 54, 2, colours[4])
    c.box(6, 51, 68, 1, colours[1])
    c.outline(colours[0])
    if dormer:
        c.draw.polygon([(40, 32), (54, 44), (56, 51), (40, 51)], colours[1])
        c.draw.polygon([(28, 53), (39, 39), (40, 39), (51, 53)], PLASTER[2])
        for dy in range(7):
            c.draw.line([(26, 47 + dy), (39, 33 + dy)], colours[4 if 0 < dy < 6 else 0])
            c.draw.line([(40, 33 + dy), (53, 47 + dy)], colours[2 if 0 < dy < 6 else 0])
        c.oval(37, 45, 6, 6, WOOD[0])
        c.oval(38, 46, 4, 4, FIRE[2])
    x = rng.choice((19, 53))
    c.box(x + 3, 21, 7, 8, colours[1])
    c.box(x, 14, 7, 13, STONE[1])
    c.box(x, 14, 4, 12, STONE[3])
    c.box(x - 1, 12, 9, 3, STONE[4])
    c.box(x + 1, 13, 5, 1, STONE[0])
    for dx, y, size, alpha in ((2, 7, 4, 170), (5, 2, 6, 130), (11, 0, 6, 90)):
        c.oval(x + dx, y, size + 1, size, faded(WHITE, alpha))
    return Sprite(name, c.image)


def lighthouse() -> tuple[Sprite, Sprite]:
    c = Canvas(72, 112)
    c.oval(20, 96, 48, 15, SHADOW)
    for y in range(34, 105):
        half = 10 + (y - 34) // 12
        colours = STONE[1:] if y > 97 else RED[1:] if (y - 34) // 13 % 2 else PLASTER
        for dx in range(-half, half):
            u = (dx + 0.5) / half
            c.dot(32 + dx, y + 4 * (1 - u * u) ** 0.5, tone(colours, 0.95 - abs(u + 0.4) * 0.65))
    c.oval(17, 30, 30, 11, STONE[1])
    c.oval(17, 29, 30, 9, STONE[3])
    c.box(24, 19, 16, 14, FIRE[2])
    c.oval(27, 21, 10, 10, FIRE[3])
    for x in (24, 29, 34, 39):
        c.box(x, 19, 1, 14, STONE[1])
    c.draw.polygon([(21, 19), (31, 8), (32, 8), (42, 19)], RED[2])
    c.draw.polygon([(21, 19), (31, 8), (29, 19)], RED[4])
    c.box(31, 5, 2, 3, FIRE[2])
    c.outline(STONE[0])
    c.draw.arc((17, 24, 46, 34), 0, 180, STONE[0])
    for y in (53, 78):
        c.box(30, y, 4, 6, BLUE[0])
    door(c, 26, 92)
    top = c.image.copy()
    top.paste((0, 0, 0, 0), (0, 88, 72, 112))
    c.image.paste((0, 0, 0, 0), (0, 0, 72, 88))
    return Sprite("lighthouse-foot", c.image, (16, 88, 32, 22), oval=True), Sprite("lighthouse-top", top)


def post(c: Canvas, x: int, y: int) -> None:
    c.box(x - 2, y - 9, 4, 10, WOOD[1])
    c.box(x - 2, y - 9, 2, 9, WOOD[3])
    c.box(x - 2, y - 10, 4, 2, WOOD[4])


def decks(rng: Random) -> Canvas:
    c = Canvas(layout.WIDTH, layout.HEIGHT)
    for x, y, w, h in [layout.BRIDGE] + layout.PIER:
        c.box(x + 3, y + 4, w, h + 4, SHADOW)
    x, y, w, h = layout.SPAN
    c.box(x, y + h + 2, w, 9, SHADOW)
    for side in (x - 5, x + w):
        c.box(side, y + h, 5, 10, STONE[1])
        c.box(side, y + h, 3, 9, STONE[3])
    for x, y, w, h in [layout.BRIDGE] + layout.PIER:
        c.box(x, y, w, h + 2, WOOD[1])
        for n in range(0, max(w, h), 4):
            px, py, pw, ph = (x + n, y, 3, h) if w > h else (x, y + n, w, 3)
            c.box(px, py, pw, ph, WOOD[rng.choice((3, 3, 4))])
            c.dot(px + 1, py + 1, WOOD[2])
            c.dot(px + pw - 2, py + ph - 2, WOOD[2])
    x, y, w, h = layout.BRIDGE
    for rail in (y, y + h + 1):
        for n in range(w):
            rise = round(12 * n * (w - n) / w ** 2)
            c.box(x + n, rail - 6 - rise, 1, 3, WOOD[0])
            c.box(x + n, rail - 7 - rise, 1, 2, WOOD[4])
        for n in range(2, w, 15):
            post(c, x + n, rail)
    (x, y, w, h), (hx, hy, hw, hh) = layout.PIER
    for py in range(y + 24, hy + 1, 21):
        post(c, x - 1, py)
        post(c, x + w + 1, py)
    for px in range(hx, hx + hw + 1, 22):
        post(c, px + 1, hy + hh + 6)
    return c


def fences(rng: Random) -> Canvas:
    c = Canvas(layout.WIDTH, layout.HEIGHT)
    left, top, w, h = layout.FIELD
    c.draw.rounded_rectangle((left, top, left + w, top + h), 3, DIRT[0])
    for row, y in enumerate(range(top + 8, top + h, 10)):
        c.box(left + 2, y, w - 3, 2, WOOD[1])
        for x in range(left + 3, left + w - 5, 8):
            if x < left + w // 2 - 4:
                for dx in range(0, 8, 2):
                    tall = rng.randint(7, 10)
                    c.box(x + dx, y - tall, 2, tall, STRAW[1 + dx // 2 % 2])
                    c.box(x + dx, y - tall, 1, 4, STRAW[4])
            elif x > left + w // 2:
                leaf = AMBER if row % 3 == 2 else LIME
                c.oval(x, y - 5, 7, 6, leaf[1])
                c.oval(x, y - 5, 6, 5, leaf[3])
                c.box(x + 2, y - 4, 2, 2, leaf[4])
    posts = set()
    for line in fence_lines():
        for (ax, ay), (bx, by) in zip(line, line[1:]):
            x, y, w, h = min(ax, bx), min(ay, by), abs(bx - ax), abs(by - ay)
            c.box(x + 2, y + 1, w + 2, h + 2, SHADOW)
            for rise in (4, 8):
                c.box(x - 1, y - rise, w + 2, h + 2, WOOD[1])
                c.box(x - 1, y - rise, w + 1, h + 1, WOOD[4])
            posts |= {(py, px) for px in range(x, x + w + 1, TILE) for py in range(y, y + h + 1, TILE)}
    for y, x in sorted(posts):
        post(c, x, y)
    return c


def fence_lines() -> list[list[tuple[int, int]]]:
    return [[(x * TILE + 8, y * TILE + 11) for x, y in line] for line in layout.FENCES]
