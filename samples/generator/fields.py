"""Map-sized grids of numbers: noise, masks, distances and their outlines."""
import math
from array import array
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from art import Point
from layout import HEIGHT, WIDTH


def noise(rng: Random, size: int, squash: float = 1) -> list[float]:
    """Smooth values from about -1 to 1, with features `size` pixels wide."""
    w, h = WIDTH // size, int(HEIGHT * squash) // size
    grid = Image.frombytes("F", (w, h), array("f", (rng.uniform(-1, 1) for _ in range(w * h))).tobytes())
    return list(grid.resize((WIDTH, HEIGHT), Image.BICUBIC).getdata())


def blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    mask = Image.new("L", (WIDTH, HEIGHT))
    return mask, ImageDraw.Draw(mask)


def blur(mask: Image.Image, radius: float) -> bytes:
    return bytes(mask.filter(ImageFilter.GaussianBlur(radius)).tobytes())


def as_mask(cells: list[bool]) -> Image.Image:
    return Image.frombytes("L", (WIDTH, HEIGHT), bytes(255 * c for c in cells))


def spline(points: list[Point], closed: bool = False) -> list[Point]:
    p = points[-1:] + points + points[:2] if closed else points[:1] + points + points[-1:]

    def mix(a: float, b: float, c: float, d: float, t: float) -> float:
        return b + t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))) / 2

    return [(mix(a[0], b[0], c[0], d[0], t / 40), mix(a[1], b[1], c[1], d[1], t / 40))
            for a, b, c, d in zip(p, p[1:], p[2:], p[3:]) for t in range(40)]


def distance(to: list[bool]) -> list[float]:
    """Chamfer distance to the nearest true pixel."""
    d = [0.0 if c else 999.0 for c in to]
    for s, order in ((1, range(WIDTH + 1, len(d))), (-1, range(len(d) - WIDTH - 2, -1, -1))):
        row = s * WIDTH
        for i in order:
            if d[i]:
                d[i] = min(d[i], d[i - s] + 1, d[i - row] + 1, d[i - row - 1] + 1.4, d[i - row + 1] + 1.4)
    return d


def simplify(line: list[Point], tolerance: float) -> list[Point]:
    (ax, ay), (bx, by) = line[0], line[-1]
    length = math.hypot(bx - ax, by - ay)
    errors = [abs((x - ax) * (by - ay) - (y - ay) * (bx - ax)) / length if length
              else math.hypot(x - ax, y - ay) for x, y in line]
    worst = errors.index(max(errors))
    if errors[worst] <= tolerance:
        return [line[0], line[-1]]
    return simplify(line[:worst + 1], tolerance)[:-1] + simplify(line[worst:], tolerance)


def outlines(inside: list[bool]) -> list[list[Point]]:
    """Traces the pixel edges, so the collision lines cannot drift from the picture."""
    edges: dict[Point, list[Point]] = {}
    for i in (i for i, c in enumerate(inside) if c):
        y, x = divmod(i, WIDTH)
        corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1), (x, y)]
        for side, step in enumerate((-WIDTH, 1, WIDTH, -1)):
            if not inside[i + step]:
                edges.setdefault(corners[side], []).append(corners[side + 1])
    loops = []
    for start in sorted(edges):
        loop = [start]
        while edges[loop[-1]]:
            loop.append(edges[loop[-1]].pop())
        if len(loop) > 20:
            loops.append(simplify(loop, 1.2)[:-1])
    return loops
