"""Inputs that tempt an algorithm into quadratic time, each timed at one size and at four times that."""

import math
import random
import shutil
import tempfile
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from .cases import Settings
from .measure import Case, Sample, alternate, run
from .report import print_header, print_row, ratio, wall

FACTOR = 4
TILE = 16
SHORT_SIDE = 16  # In tiles, of a map that grows one way.
SQUARE = f'<object width="{TILE}" height="{TILE}"/>'

Maps = dict[str, str]  # The TMX text, by path.


@dataclass
class Family:
    unit: str
    size: int  # The larger of the two.
    make: Callable[[int], Maps]


def tmx(body: str, width: int, height: int, first_tile: str = "", sheet: str = "../sheet.png",
        tile: int = TILE) -> str:
    return (f'<map version="1.10" orientation="orthogonal" width="{width}" height="{height}" '
            f'tilewidth="{tile}" tileheight="{tile}">'
            f'<tileset firstgid="1" name="sheet" tilewidth="{tile}" tileheight="{tile}">'
            f'<image source="{sheet}"/><tile id="0">{first_tile}</tile></tileset>{body}</map>')


def layer(width: int, height: int, has_tile: Callable[[int, int], bool] = lambda x, y: True) -> str:
    gids = ",".join("01"[has_tile(x, y)] for y in range(height) for x in range(width))
    return f'<layer width="{width}" height="{height}"><data encoding="csv">{gids}</data></layer>'


def polygon(points: Iterable[tuple[float, float]]) -> str:
    text = " ".join(f"{x:.3f},{y:.3f}" for x, y in points)
    return f'<object id="1"><polygon points="{text}"/></object>'


def solid_tiles(shape: str, has_tile: Callable[[int, int], bool], upright: bool = False) -> Family:
    def make(tiles: int) -> Maps:
        sides = (tiles // SHORT_SIDE, SHORT_SIDE)
        width, height = reversed(sides) if upright else sides
        collider = f"<objectgroup>{shape}</objectgroup>"
        return {"map.tmx": tmx(layer(width, height, has_tile), width, height, collider)}

    return Family("tiles", 160_000, make)


def one_shape(points: Sequence[tuple[float, float]]) -> Maps:
    width, height = (math.ceil(max(values) / TILE) for values in zip(*points))
    return {"map.tmx": tmx(f"<objectgroup>{polygon(points)}</objectgroup>", width, height)}


def coast(points: int) -> Maps:
    """A ragged shore, closed by two edges that cross."""
    ragged = random.Random(1)
    shore = [(3.0 * i, ragged.uniform(0, 40)) for i in range(points)]
    return one_shape([*shore, (3 * points, 300), (0, 200), (3 * points, 100), (0, 100)])


def comb(points: int) -> Maps:
    """Slanted teeth, so long that each one's bounding box holds hundreds of others."""
    teeth = [(2 * i + 800 * (i % 2), 800 * (i % 2) + 50) for i in range(points + 1)]
    return one_shape([*teeth, (2 * points, 0), (0, 0)])


def frames(count: int) -> Maps:
    animation = "".join(f'<frame tileid="{i % 13}" duration="20"/>' for i in range(count))
    return {"map.tmx": tmx(layer(24, 24), 24, 24, f"<animation>{animation}</animation>")}


def many_maps(count: int) -> Maps:
    return {f"room{i}.tmx": tmx(layer(3, 3), 3, 3) for i in range(count)}


def same_names(count: int) -> Maps:
    return {f"room{i}/room.tmx": tmx(layer(3, 3), 3, 3, sheet="../../sheet.png") for i in range(count)}


def alternates(x: int, y: int) -> bool:
    return (x + y) % 2 == 0


FAMILIES = {
    "checkerboard": solid_tiles(SQUARE, alternates),
    "tall-checkerboard": solid_tiles(SQUARE, alternates, upright=True),
    "holes": solid_tiles(SQUARE, lambda x, y: x % 2 == 0 or y % 2 == 0),
    "slopes": solid_tiles(polygon([(0, TILE), (TILE, 0), (TILE, TILE)]), alternates),
    "overlaps": solid_tiles(polygon([(-3, 8), (8, -3), (19, 8), (8, 19)]), lambda x, y: y % 4 < 2),
    "coast": Family("points", 40_000, coast),
    "comb": Family("points", 40_000, comb),
    "frames": Family("frames", 4000, frames),
    "many-maps": Family("maps", 4000, many_maps),
    "same-names": Family("maps", 2000, same_names),
}


def write(maps: Maps, folder: Path) -> Path:
    """Returns the folder to bake."""
    for name, text in maps.items():
        path = folder / "maps" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
    colours = Image.frombytes("RGB", (TILE, TILE), random.Random(1).randbytes(3 * TILE * TILE))
    colours.resize((4 * TILE, 4 * TILE), Image.Resampling.NEAREST).save(folder / "sheet.png")
    return folder / "maps"


def cases_for(name: str, size: int, scratch: Path, settings: Settings) -> tuple[Case, Case]:
    """A cold build, and `verify --source` of what it baked."""
    source, out = write(FAMILIES[name].make(size), scratch / str(size)), scratch / f"out{size}"

    def build() -> Sample:
        shutil.rmtree(out, ignore_errors=True)
        return run(settings.bake("build", source, out))

    def verify() -> Sample:
        return run([settings.cellbake, "verify", out, "--source", source])

    return Case(f"{name} {size}: build", build), Case(f"{name} {size}: verify", verify)


def print_growth(names: Sequence[str], settings: Settings) -> list[str]:
    """Prints a row for each family. Returns what failed."""
    print_header(["Input", "`build`", "Growth", "`verify --source`", "Growth"])
    failures = []
    for name in names:
        family = FAMILIES[name]
        with tempfile.TemporaryDirectory(prefix="cellbake-growth-") as scratch:
            small, large = (cases_for(name, size, Path(scratch), settings)
                            for size in (family.size // FACTOR, family.size))
            alternate([*small, *large], settings.runs)
        figures = [text for less, more in zip(small, large) for text in (wall(more), ratio(less, more))]
        print_row([f"`{name}`, {family.size:,} {family.unit}", *figures])
        failures += [f"{case.name}: {case.failure}" for case in (*small, *large) if case.failure]
    return failures
