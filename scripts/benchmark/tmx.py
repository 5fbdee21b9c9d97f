"""Writes a map as TMX and its tilesets as TSX. Generated names need no escaping."""

import base64
import gzip
import itertools
import zlib
from collections.abc import Callable, Iterator

import numpy as np
import zstandard

from .model import FRAME_MILLISECONDS, Grid, Map, Recipe, Shape, Tileset

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>'
CHUNK = 16
COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "gzip": lambda data: gzip.compress(data, 6, mtime=0),
    "zlib": zlib.compress,
    "zstd": zstandard.compress,
}


def shape_element(shape: Shape, number: int, shift: int = 0) -> str:
    head = f'<object id="{number}"'
    if shape.name:
        head += f' name="{shape.name}" type="{shape.type}"'
    head += f' x="{shape.x + shift:.10g}" y="{shape.y + shift:.10g}"'
    if shape.width:
        head += f' width="{shape.width:g}" height="{shape.height:g}"'
    body = "".join(f'<property name="{name}" type="int" value="{value}"/>'
                   for name, value in shape.properties.items())
    if body:
        body = f"<properties>{body}</properties>"
    if shape.points:
        points = " ".join(f"{x:.10g},{y:.10g}" for x, y in shape.points)
        body += f'<{shape.form} points="{points}"/>'
    elif shape.form:
        body += f"<{shape.form}/>"
    return f"{head}>{body}</object>" if body else f"{head}/>"


def tileset_lines(tileset: Tileset) -> Iterator[str]:
    height, width, _ = tileset.image.shape
    yield DECLARATION
    yield (f'<tileset version="1.8" name="{tileset.name}" tilewidth="{tileset.tile_width}" '
           f'tileheight="{tileset.tile_height}" tilecount="{tileset.count}" columns="{tileset.columns}">')
    yield f' <image source="{tileset.name}.png" width="{width}" height="{height}"/>'
    for number, tile in tileset.tiles.items():
        yield f' <tile id="{number}" type="{tile.type}">' if tile.type else f' <tile id="{number}">'
        if tile.properties:
            values = (f'<property name="{name}" value="{value}"/>' for name, value in tile.properties.items())
            yield f'  <properties>{"".join(values)}</properties>'
        if tile.collider:
            yield f'  <objectgroup draworder="index">{shape_element(tile.collider, 1)}</objectgroup>'
        if tile.frames:
            frames = (f'<frame tileid="{frame}" duration="{FRAME_MILLISECONDS}"/>' for frame in tile.frames)
            yield f'  <animation>{"".join(frames)}</animation>'
        yield " </tile>"
    yield "</tileset>"


def encode(gids: Grid, encoding: str) -> str:
    if encoding == "csv":
        return ",\n".join(",".join(map(str, row)) for row in gids.tolist())
    if encoding == "xml":
        return "\n".join(f'   <tile gid="{gid}"/>' if gid else "   <tile/>" for gid in gids.ravel().tolist())
    data = gids.astype("<u4").tobytes()
    return base64.b64encode(COMPRESSORS[encoding](data) if encoding in COMPRESSORS else data).decode()


def data_lines(gids: Grid, recipe: Recipe, origin: int) -> Iterator[str]:
    if recipe.encoding in COMPRESSORS:
        yield f'  <data encoding="base64" compression="{recipe.encoding}">'
    else:
        yield "  <data>" if recipe.encoding == "xml" else f'  <data encoding="{recipe.encoding}">'
    if recipe.infinite:
        padded = np.pad(gids, (0, -len(gids) % CHUNK))
        for y, x in itertools.product(range(0, len(padded), CHUNK), repeat=2):
            chunk = padded[y:y + CHUNK, x:x + CHUNK]
            if chunk.any():
                yield f'   <chunk x="{origin + x}" y="{origin + y}" width="{CHUNK}" height="{CHUNK}">'
                yield encode(chunk, recipe.encoding)
                yield "</chunk>"
    else:
        yield encode(gids, recipe.encoding)
    yield "</data>"


def map_lines(world: Map, recipe: Recipe) -> Iterator[str]:
    # An infinite map straddles the origin, so that chunks are negative too.
    origin = -CHUNK * max(1, world.size // (2 * CHUNK)) if recipe.infinite else 0
    size = f'width="{world.size}" height="{world.size}"'
    layer_ids, object_ids = itertools.count(1), itertools.count(1)
    yield DECLARATION
    yield (f'<map version="1.8" orientation="{world.orientation}" renderorder="right-down" {size} '
           f'tilewidth="{world.tile_width}" tileheight="{world.tile_height}" infinite="{recipe.infinite:d}">')
    for tileset in world.tilesets:
        yield f' <tileset firstgid="{tileset.first_gid}" source="art/{tileset.name}.tsx"/>'
    if world.backdrop is not None:
        height, width, _ = world.backdrop.shape
        yield f' <imagelayer id="{next(layer_ids)}" name="backdrop">'
        yield f'  <image source="art/backdrop.png" width="{width}" height="{height}"/>'
        yield " </imagelayer>"
    for layer in world.tile_layers:
        opacity = "" if layer.opacity == 1 else f' opacity="{layer.opacity}"'
        yield f' <layer id="{next(layer_ids)}" name="{layer.name}" {size}{opacity}>'
        yield from data_lines(layer.gids, recipe, origin)
        yield " </layer>"
    for name, shapes in world.object_layers.items():
        yield f' <objectgroup id="{next(layer_ids)}" name="{name}">'
        for shape in shapes:
            yield "  " + shape_element(shape, next(object_ids), origin * world.tile_height)
        yield " </objectgroup>"
    yield "</map>"
