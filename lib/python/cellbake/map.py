from __future__ import annotations

import os
import weakref
from contextlib import contextmanager
from typing import Any, Callable, Iterable, Iterator, cast

from . import _native as c
from .things import (CellbakeError, Changes, Contact, Entity, Frame, Layout, Part, Place, Point, Slide, Tile,
                     Wall, Zone)

Area = Iterable[float]
"""An x, y, width and height, such as a Box or a pygame.Rect."""


def _text(text: str | None) -> bytes | None:
    return None if text is None else text.encode()


class Map:
    """A baked folder or pack, for one thread at a time. A call that fails raises CellbakeError."""

    def __init__(self, source: str | os.PathLike[str] | bytes, reach: float = 1, margin: float = 0.5) -> None:
        """`source` is a path, or the bytes of a pack. `reach` and `margin` are in cells."""
        handle = (c.open_bytes(source, len(source), b"the pack", reach, margin) if isinstance(source, bytes)
                  else c.open_path(os.fsencode(source), reach, margin))
        self._open: int | None = handle
        self._free = weakref.finalize(self, c.library.cb_close, handle)
        self.layout: Layout = c.get_layout(handle)

    @property
    def _handle(self) -> int:
        if self._open is None:
            raise CellbakeError("the map is closed, or is asked from inside its own callback")
        return self._open

    def close(self) -> None:
        if self._open is not None:
            self._open = None
            self._free()

    def __enter__(self) -> Map:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _calling_back(self, kind: Any, callback: Callable[..., Any] | None,
                      refusal: Any) -> Iterator[tuple[int, Any]]:
        """Gives the handle and a C function. An exception cannot pass through C, so it waits."""
        failures: list[BaseException] = []

        def call(*pointers: Any) -> Any:
            try:
                if callback and not failures:
                    return type(refusal)(callback(*(one.contents.to_python() for one in pointers[:-1])))
            except BaseException as failure:
                failures.append(failure)
            return refusal

        handle, self._open = self._handle, None
        try:
            yield handle, kind(call) if callback else kind()
        finally:
            self._open = handle
        if failures:
            raise failures[0]

    # Streaming and drawing

    def update(self, view: Area) -> Changes:
        """Wakes all that the view shows and, over some calls, what is near it. The rest goes to sleep."""
        return cast(Changes, c.update(self._handle, c.Box(*view), False))

    def load(self, view: Area) -> Changes:
        """As `update`, but wakes all that is near at once."""
        return cast(Changes, c.update(self._handle, c.Box(*view), True))

    def switch_layer(self, name: str, on: bool) -> Changes:
        return cast(Changes, c.switch_layer(self._handle, _text(name), on))

    def is_layer_on(self, name: str) -> bool:
        return cast(bool, c.is_layer_on(self._handle, _text(name)))

    def draw(self, view: Area, milliseconds: float, scale: float = 1, viewport: int = 0) -> Frame:
        """For a renderer of your own. Each image is given only once, so a map can have only one."""
        frame: Frame = c.draw(self._handle, viewport, c.Box(*view), scale, milliseconds, False)
        if frame.new_images:
            c.library.cb_drop_pixels(self._handle)
        return frame

    # What is awake

    def has_objects_under(self, area: Area) -> bool:
        return cast(bool, c.has_objects_under(self._handle, c.Box(*area)))

    def zones_at(self, x: float, y: float, width: float = 0, height: float = 0) -> list[Zone]:
        return cast("list[Zone]", c.zones_at(self._handle, c.Box(x, y, width, height)))

    def walls_touching(self, area: Area) -> list[Wall]:
        return cast("list[Wall]", c.walls_touching(self._handle, c.Box(*area)))

    def cast_ray(self, start: Point, end: Point) -> Contact | None:
        return next(iter(c.cast_ray(self._handle, c.Point(*start), c.Point(*end))), None)

    def slide(self, body: Area, move: Iterable[float], *, is_round: bool = False,
              blocks: Callable[[Contact], bool] | None = None) -> Slide:
        """Moves a box, or the circle in it, along the walls for which `blocks` is true."""
        moved = c.Point(*move)
        with self._calling_back(c.WallFilter, blocks, True) as (handle, function):
            contacts = c.slide(handle, c.Box(*body), is_round, moved, function, None)
        return Slide(moved.to_python(), contacts)

    # The whole map

    def entities(self, name: str | None = None, *, class_name: str | None = None,
                 layer: str | None = None) -> list[Entity]:
        return cast("list[Entity]",
                    c.find_entities(self._handle, _text(name), _text(class_name), _text(layer)))

    def find_entity(self, name: str) -> Entity | None:
        return next(iter(self.entities(name)), None)

    def frame_at(self, tile: Tile, milliseconds: float) -> Part | None:
        return next(iter(c.frame_at(self._handle, _text(tile.tileset), tile.id, milliseconds)), None)

    def place_at(self, x: float, y: float) -> Place:
        return cast(Place, c.place_at(self._handle, c.Point(x, y)))

    def centre_of(self, column: int, row: int) -> Point:
        return cast(Point, c.centre_of(self._handle, c.Place(column, row)))

    def neighbours_of(self, column: int, row: int, diagonal: bool = False) -> list[Place]:
        return cast("list[Place]", c.neighbours_of(self._handle, c.Place(column, row), diagonal))

    def is_inside_wall(self, x: float, y: float) -> bool:
        return cast(bool, c.is_inside_wall(self._handle, c.Point(x, y)))

    def is_blocked(self, column: int, row: int) -> bool:
        return cast(bool, c.is_blocked(self._handle, c.Place(column, row)))

    def can_step(self, start: Place, end: Place) -> bool:
        return cast(bool, c.can_step(self._handle, c.Place(*start), c.Place(*end)))

    def find_path(self, start: Place, end: Place, diagonal: bool = False, *,
                  cost: Callable[[Place, Place], float] | None = None,
                  least_cost: float = 1) -> list[Place] | None:
        """With both ends, or None. `cost` multiplies a step's length, by no less than `least_cost`."""
        with self._calling_back(c.StepCost, cost, float("inf")) as (handle, function):
            path: list[Place] = c.find_path(handle, c.Place(*start), c.Place(*end), diagonal, function,
                                            least_cost, None)
        return path or None

    def tile_at(self, layer: str, column: int, row: int) -> Tile | None:
        return cast("Tile | None", c.tile_at(self._handle, _text(layer), c.Place(column, row)))

    def set_tile(self, layer: str, column: int, row: int, tile: Tile | None) -> None:
        which = (None, 0, 0) if tile is None else (_text(tile.tileset), tile.id, tile.flips)
        c.set_tile(self._handle, _text(layer), c.Place(column, row), *which)

    def save_changes(self) -> bytes:
        return cast(bytes, c.save_changes(self._handle))

    def restore_changes(self, saved: bytes) -> int:
        """Replaces all changes to live layers. Gives the count of those that no longer fit the map."""
        return cast(int, c.restore_changes(self._handle, saved, len(saved)))
