"""What a map gives. docs/loader.md says what each means."""
from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Dict, NamedTuple, Tuple

Point = Tuple[float, float]
Place = Tuple[int, int]
"""A column and a row."""
Properties = Dict[str, Any]
"""Each value is a str, int, float, bool, list or dict, by its type in Tiled."""


class CellbakeError(Exception):
    """A file is missing or damaged, or a call asks for what the map does not have."""


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True)
class Tile:
    """Two are equal if they show the same. In `flips`, 8 mirrors x, 4 mirrors y and 2 swaps them."""
    tileset: str
    id: int
    flips: int = 0
    class_name: str = field(default="", compare=False)
    properties: Properties = field(default_factory=dict, compare=False)


class Wall(NamedTuple):
    id: int
    entity: int
    class_name: str
    layer: str
    properties: Properties
    points: list[Point]
    before: Point
    after: Point
    closed: bool


class Zone(NamedTuple):
    id: int
    name: str
    class_name: str
    layer: str
    properties: Properties
    tile: Tile | None
    rings: list[list[Point]]


class Entity(NamedTuple):
    id: int
    name: str
    class_name: str
    layer: str
    shape: str
    text: str
    properties: Properties
    text_style: Properties
    box: Box
    rotation: float
    points: list[Point]
    colliders: list[Wall]
    tile: Tile | None
    hidden: bool


class Part(NamedTuple):
    """The map itself, a map of a world, a layer, a tileset or an animation's frame."""
    name: str
    class_name: str
    properties: Properties
    bounds: Box
    background: str
    colliders: list[Wall]
    is_separate: bool
    is_live: bool


class Layout(NamedTuple):
    map: Part
    maps: list[Part]
    layers: list[Part]
    tilesets: list[Part]
    places: Box
    tile_size: Point
    cell_size: Point


class Cell(NamedTuple):
    id: int
    walls: list[Wall]


class Changes(NamedTuple):
    """What slept is given by its id."""
    woken_cells: list[Cell]
    woken_entities: list[Entity]
    slept_cells: list[int]
    slept_entities: list[int]


class Contact(NamedTuple):
    wall: Wall
    point: Point
    normal: Point
    is_front: bool


class Slide(NamedTuple):
    moved: Point
    contacts: list[Contact]


class Image(NamedTuple):
    id: int
    width: int
    height: int
    pixels: bytes
    """RGBA with straight alpha."""


class Quad(NamedTuple):
    """`side` is 0 under the actors and 2 over them; with 1, it hides those whose feet are above `sort_y`."""
    x: float
    y: float
    sort_y: float
    fade: float
    image: int
    from_x: int
    from_y: int
    width: int
    height: int
    blend: int
    entity: int
    side: int


class Frame(NamedTuple):
    quads: list[Quad]
    new_images: list[Image]
    freed_images: list[int]
    reduction: int
