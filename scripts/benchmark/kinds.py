"""The kinds of world, and writing one to disk."""

import argparse
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from PIL import Image

from . import tmj, tmx
from .model import Map, Recipe
from .tilesets import make_tilesets
from .world import make_map

KINDS = {
    "tiny": Recipe(size=8, variants=2),
    "medium": Recipe(size=297),
    "nine": Recipe(size=891),
    "huge-tiles": Recipe(size=120, tile=256, variants=2),
    **{name: Recipe(encoding=name) for name in ("xml", "base64", "gzip", "zlib", "zstd", "json")},
    "isometric": Recipe(size=100, isometric=True, whole_trees=True),
    "infinite": Recipe(infinite=True),
    "oversized": Recipe(whole_trees=True),
    "translucent": Recipe(translucent=True),
    "painted": Recipe(size=100, painted=True),
    "painted-image": Recipe(size=100, backdrop=True),
    "outlines": Recipe(outlines_per_tile=100_000 / 150**2),
    "colliders": Recipe(dense_colliders=True),
    "properties": Recipe(tile_properties=True),
    "folder": Recipe(size=30, maps=40),
}


@dataclass
class Request:
    name: str
    recipe: Recipe


def parse(text: str) -> Request:
    """Reads KIND[:SIZE]."""
    kind, colon, size = text.partition(":")
    if kind not in KINDS:
        raise argparse.ArgumentTypeError(f"no kind '{kind}'; choose from {', '.join(KINDS)}")
    if not colon:
        return Request(kind, KINDS[kind])
    if not size.isdecimal() or int(size) < 1:
        raise argparse.ArgumentTypeError(f"the size in '{text}' must be a number of tiles, from 1")
    return Request(f"{kind}-{size}", replace(KINDS[kind], size=int(size)))


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)


def write_art(world: Map, recipe: Recipe, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for tileset in world.tilesets:
        Image.fromarray(tileset.image).save(folder / f"{tileset.name}.png")
        if recipe.encoding != "json":
            write_lines(folder / f"{tileset.name}.tsx", tmx.tileset_lines(tileset))
    if world.backdrop is not None:
        Image.fromarray(world.backdrop[..., :3]).save(folder / "backdrop.png", compress_level=3)


def write_map(world: Map, recipe: Recipe, stem: Path) -> Path:
    as_json = recipe.encoding == "json"
    path = stem.with_suffix(".tmj" if as_json else ".tmx")
    write_lines(path, [tmj.map_text(world)] if as_json else tmx.map_lines(world, recipe))
    return path


def generate(request: Request, into: Path, seed: int) -> Path:
    """Writes a world in a folder of its own. Returns the map, or the folder if it holds several."""
    recipe, folder = request.recipe, into / request.name
    random = np.random.default_rng(seed)
    tilesets = make_tilesets(random, recipe)
    worlds = [make_map(random, recipe, tilesets) for _ in range(recipe.maps)]
    write_art(worlds[0], recipe, folder / "art")
    if len(worlds) == 1:
        return write_map(worlds[0], recipe, folder / request.name)
    for number, world in enumerate(worlds):
        write_map(world, recipe, folder / f"map{number:02}")
    return folder
