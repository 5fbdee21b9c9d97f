"""A generated map, whatever file format it will be written in."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]
Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint8]  # Straight RGBA in the last axis.
Grid = NDArray[np.int64]
Random = np.random.Generator
Point = tuple[float, float]

FRAME_MILLISECONDS = 120


@dataclass
class Shape:
    """A rectangle, unless `form` says ellipse, point, polygon or polyline."""
    x: float
    y: float
    width: float = 0
    height: float = 0
    form: str = ""
    points: list[Point] = field(default_factory=list)
    name: str = ""
    type: str = ""
    properties: dict[str, int] = field(default_factory=dict)


@dataclass
class Tile:
    type: str = ""
    frames: list[int] = field(default_factory=list)
    collider: Shape | None = None
    properties: dict[str, str] = field(default_factory=dict)


@dataclass
class Tileset:
    name: str
    image: Pixels
    tile_width: int
    tile_height: int
    tiles: dict[int, Tile]
    first_gid: int = 1

    @property
    def columns(self) -> int:
        return int(self.image.shape[1]) // self.tile_width

    @property
    def count(self) -> int:
        return self.columns * (int(self.image.shape[0]) // self.tile_height)


@dataclass
class TileLayer:
    name: str
    gids: Grid
    opacity: float = 1


@dataclass
class Map:
    """Drawn in this order: the backdrop, the tile layers, the object layers."""
    size: int
    tile_width: int
    tile_height: int
    orientation: str
    tilesets: list[Tileset]
    tile_layers: list[TileLayer]
    object_layers: dict[str, list[Shape]]
    backdrop: Pixels | None = None


@dataclass(frozen=True)
class Recipe:
    """What sets one kind of world apart."""
    size: int = 150  # Tiles a side.
    tile: int = 32  # Height in px; an isometric tile is twice as wide.
    variants: int = 16  # Drawings of each piece of terrain.
    encoding: str = "csv"  # Or xml, base64, gzip, zlib, zstd, json.
    isometric: bool = False
    infinite: bool = False
    whole_trees: bool = False  # One oversized tile for a tree, not a block of tiles.
    translucent: bool = False
    painted: bool = False
    backdrop: bool = False
    dense_colliders: bool = False
    tile_properties: bool = False  # On every tile; only the XML formats write them.
    outlines_per_tile: float = 0
    maps: int = 1

    @property
    def tile_width(self) -> int:
        return self.tile * 2 if self.isometric else self.tile
