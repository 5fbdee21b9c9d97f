"""The sprites that are placed as tile objects."""
import math

from art import BLUE, FIRE, PLASTER, RED, SEA, SHADOW, STONE, WHITE, WOOD, Canvas, Sprite, faded


def barrel() -> Sprite:
    c = Canvas(16, 16)
    c.oval(4, 10, 12, 6, SHADOW)
    c.draw.rounded_rectangle((2, 2, 11, 13), 2, WOOD[2])
    c.box(3, 4, 3, 9, WOOD[3])
    for y in (7, 11):
        c.box(2, y, 10, 1, STONE[1])
    c.oval(2, 1, 10, 5, WOOD[4])
    c.oval(4, 2, 6, 3, WOOD[2])
    c.outline(WOOD[0])
    return Sprite("barrel", c.image, (1, 7, 12, 8), oval=True)


def chest() -> Sprite:
    c = Canvas(18, 16)
    c.box(4, 9, 14, 7, SHADOW)
    c.box(2, 3, 13, 10, RED[1])
    c.box(2, 3, 13, 4, RED[3])
    c.box(2, 7, 13, 1, WOOD[0])
    for x, y, w, h in ((3, 3, 1, 10), (13, 3, 1, 10), (7, 6, 3, 4)):
        c.box(x, y, w, h, FIRE[2])
    c.outline(WOOD[0])
    return Sprite("chest", c.image, (1, 6, 15, 8))


def sign() -> Sprite:
    c = Canvas(16, 18)
    c.oval(6, 14, 10, 4, SHADOW)
    c.box(7, 8, 2, 8, WOOD[2])
    c.box(2, 2, 12, 7, WOOD[4])
    c.box(4, 4, 8, 1, WOOD[1])
    c.box(4, 6, 5, 1, WOOD[1])
    c.outline(WOOD[0])
    return Sprite("sign", c.image, (6, 13, 4, 4))


def lamp() -> Sprite:
    c = Canvas(16, 32)
    c.oval(0, 0, 16, 16, faded(FIRE[3], 70))
    c.oval(6, 27, 10, 4, SHADOW)
    c.box(7, 2, 2, 27, STONE[0])
    c.box(5, 27, 6, 3, STONE[0])
    c.box(5, 4, 6, 8, STONE[0])
    c.box(4, 4, 8, 1, STONE[0])
    c.box(6, 6, 4, 5, FIRE[2])
    c.box(7, 7, 2, 3, FIRE[3])
    return Sprite("lamp", c.image, (5, 26, 6, 4))


def well() -> Sprite:
    c = Canvas(32, 36)
    c.oval(6, 24, 26, 12, SHADOW)
    c.oval(3, 21, 22, 13, STONE[2])
    c.oval(3, 17, 22, 12, STONE[4])
    c.oval(6, 19, 16, 7, STONE[0])
    c.oval(8, 22, 12, 4, SEA[4])
    for x in (4, 22):
        c.box(x, 10, 2, 14, WOOD[2])
    c.draw.polygon([(1, 11), (4, 3), (23, 3), (26, 11)], RED[2])
    for y, inset in ((3, 4), (6, 3), (9, 2)):
        c.box(inset, y, 28 - 2 * inset, 1, RED[4 if y == 3 else 3])
    c.outline(STONE[0])
    c.box(13, 13, 1, 8, WOOD[1])
    return Sprite("well", c.image, (2, 18, 24, 17), oval=True)


def tent() -> Sprite:
    c = Canvas(44, 32)
    c.oval(8, 20, 36, 12, SHADOW)
    c.draw.polygon([(13, 6), (28, 3), (38, 24), (25, 28)], BLUE[3])
    c.draw.line([(21, 5), (32, 25)], PLASTER[1], 2)
    c.draw.polygon([(2, 28), (13, 6), (25, 28)], PLASTER[2])
    c.draw.polygon([(9, 28), (13, 13), (18, 28)], BLUE[0])
    c.outline(BLUE[0])
    return Sprite("tent", c.image, (2, 17, 36, 12))


def boat() -> Sprite:
    c = Canvas(52, 52)
    c.oval(2, 38, 49, 13, SHADOW)
    hull = [(3, 35), (12, 33), (34, 33), (48, 36), (36, 42), (12, 42), (3, 40)]
    c.draw.polygon([(x - (x > 40) * 3, y + 5) for x, y in hull], RED[2])
    c.draw.polygon(hull, WOOD[2], WOOD[4])
    for x in (12, 33):
        c.box(x, 34, 3, 8, WOOD[3])
    c.box(24, 2, 1, 37, WOOD[1])
    c.draw.polygon([(22, 4), (13, 14), (7, 29), (22, 29)], WHITE)
    c.draw.polygon([(22, 4), (19, 29), (22, 29)], PLASTER[1])
    c.draw.polygon([(26, 8), (36, 19), (41, 30), (26, 28)], PLASTER[2])
    c.outline(WOOD[0])
    c.box(25, 1, 6, 3, RED[3])
    return Sprite("boat", c.image, (3, 33, 45, 15), oval=True)


def campfire() -> Sprite:
    frames = []
    for n, (sway, height) in enumerate(((0, 13), (2, 15), (0, 12), (-2, 14))):
        c = Canvas(24, 24)
        c.oval(n % 2, 10, 24 - n % 2 * 2, 14, faded(FIRE[2], 70))
        c.oval(6, 14, 12, 7, WOOD[0])
        for k in range(9):
            x, y = round(10 + 7 * math.cos(k * math.tau / 9)), round(16 + 4 * math.sin(k * math.tau / 9))
            c.oval(x, y, 4, 4, STONE[1])
            c.box(x, y, 3, 2, STONE[3])
        for k, colour in enumerate(FIRE):
            c.draw.polygon([(9 + k, 18), (7 + k, 14 + k), (12 + sway, 17 - height + 3 * k),
                            (16 - k, 14 + k), (15 - k, 18)], colour)
        c.dot(11 - sway * 2, 3 - n, FIRE[2])
        frames.append(Sprite(f"campfire-{n}", c.image, (3, 12, 18, 11), oval=True))
    frames[0].frames = frames
    return frames[0]
