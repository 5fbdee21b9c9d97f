"""The objects of a world. `unit` is the side of a tile in object coordinates."""

import numpy as np

from .model import Field, Mask, Point, Random, Shape

Node = tuple[int, int]


def border_loops(inside: Mask) -> list[list[Node]]:
    """The loops round each true region, through the midpoints between samples, in half samples."""
    padded = np.pad(inside, 1)
    corners = [padded[:-1, :-1], padded[:-1, 1:], padded[1:, 1:], padded[1:, :-1]]
    sides = [(1, 0), (2, 1), (1, 2), (0, 1)]  # Side i runs clockwise from corner i.
    mixed = np.any(corners, axis=0) & ~np.all(corners, axis=0)
    following: dict[Node, Node] = {}
    for row, column in np.argwhere(mixed).tolist():
        bits = [corner[row, column] for corner in corners]
        nodes = [(2 * column + x - 2, 2 * row + y - 2) for x, y in sides]
        for side in range(4):
            if bits[side] and not bits[(side + 1) % 4]:
                entry = next(side - back for back in (1, 2, 3) if not bits[side - back])
                following[nodes[side]] = nodes[entry]
    loops = []
    while following:
        node, loop = next(iter(following)), []
        while node in following:
            loop.append(node)
            node = following.pop(node)
        loops.append(loop)
    return loops


def rounded(points: Field) -> list[Point]:
    return [(x, y) for x, y in np.round(points.astype(np.float64), 2).tolist()]


def coastlines(random: Random, water: Mask, unit: int) -> list[Shape]:
    shapes = []
    for loop in border_loops(water):
        # Jittered, as if drawn by hand.
        points = np.array(loop) * unit / 2 + random.uniform(-unit / 12, unit / 12, (len(loop), 2))
        x, y = rounded(points[:1])[0]
        shapes.append(Shape(x, y, form="polygon", points=rounded(points - points[0])))
    return shapes


def entities(random: Random, size: int, unit: int) -> list[Shape]:
    sorts = [("chest", "", 1), ("villager", "point", 0), ("trigger", "", 4), ("light", "ellipse", 3)]
    shapes = []
    for index, (x, y) in enumerate(random.integers(0, size * unit, (2 + size * size // 150, 2)).tolist()):
        name, form, tiles = sorts[index % len(sorts)]
        shapes.append(Shape(x, y, tiles * unit, tiles * unit, form, name=f"{name}{index}", type=name,
                            properties={"level": index % 20}))
    return shapes


def outlines(random: Random, count: int, size: int, unit: int) -> list[Shape]:
    """Small unnamed shapes of every form."""
    forms = ["polygon", "", "polygon", "polyline", "polygon", "", "polygon", "ellipse"]
    boxes = np.round(random.uniform([0, 0, 0.3, 0.3], [size, size, 1.5, 1.5], (count, 4)) * unit, 2).tolist()
    angles = np.linspace(0, 2 * np.pi, 7, endpoint=False)
    stars = random.uniform(0.3, 0.9, (count, 7, 1)) * unit * np.stack([np.cos(angles), np.sin(angles)], -1)
    shapes = []
    for index, (x, y, width, height) in enumerate(boxes):
        form = forms[index % len(forms)]
        shapes.append(Shape(x, y, form=form, points=rounded(stars[index])) if form.startswith("poly")
                      else Shape(x, y, width, height, form))
    return shapes
