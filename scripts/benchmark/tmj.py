"""Writes a finite map of tiles and objects as Tiled's JSON, with its tilesets embedded."""

import itertools
import json
from typing import Any

from .model import FRAME_MILLISECONDS, Map, Shape, Tile, Tileset

Json = dict[str, Any]
LAYER_DEFAULTS = {"x": 0, "y": 0, "opacity": 1, "visible": True}


def shape_json(shape: Shape, number: int) -> Json:
    result: Json = {"id": number, "name": shape.name, "type": shape.type, "x": shape.x, "y": shape.y,
                    "width": shape.width, "height": shape.height, "rotation": 0, "visible": True}
    if shape.form:
        result[shape.form] = [{"x": x, "y": y} for x, y in shape.points] or True
    if shape.properties:
        result["properties"] = [{"name": name, "type": "int", "value": value}
                                for name, value in shape.properties.items()]
    return result


def object_layer_json(name: str, objects: list[Json]) -> Json:
    return {**LAYER_DEFAULTS, "type": "objectgroup", "name": name, "draworder": "topdown", "objects": objects}


def tile_json(number: int, tile: Tile) -> Json:
    result: Json = {"id": number}
    if tile.type:
        result["type"] = tile.type
    if tile.frames:
        result["animation"] = [{"tileid": frame, "duration": FRAME_MILLISECONDS} for frame in tile.frames]
    if tile.collider:
        result["objectgroup"] = object_layer_json("", [shape_json(tile.collider, 1)])
    return result


def tileset_json(tileset: Tileset) -> Json:
    height, width, _ = tileset.image.shape
    return {"firstgid": tileset.first_gid, "name": tileset.name, "image": f"art/{tileset.name}.png",
            "imagewidth": width, "imageheight": height, "margin": 0, "spacing": 0,
            "tilewidth": tileset.tile_width, "tileheight": tileset.tile_height,
            "tilecount": tileset.count, "columns": tileset.columns,
            "tiles": [tile_json(number, tile) for number, tile in tileset.tiles.items()]}


def map_text(world: Map) -> str:
    size = {"width": world.size, "height": world.size}
    object_ids = itertools.count(1)
    layers = [{**LAYER_DEFAULTS, **size, "type": "tilelayer", "name": layer.name, "opacity": layer.opacity,
               "data": layer.gids.ravel().tolist()} for layer in world.tile_layers]
    layers += [object_layer_json(name, [shape_json(shape, next(object_ids)) for shape in shapes])
               for name, shapes in world.object_layers.items()]
    return json.dumps({
        "type": "map", "version": "1.8", "orientation": world.orientation, "renderorder": "right-down",
        **size, "tilewidth": world.tile_width, "tileheight": world.tile_height, "infinite": False,
        "tilesets": [tileset_json(tileset) for tileset in world.tilesets],
        "layers": [{"id": number, **layer} for number, layer in enumerate(layers, 1)]})
