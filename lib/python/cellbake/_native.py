"""cellbake.h, for ctypes. Each struct knows how to become a thing of things.py."""
from __future__ import annotations

import ctypes
import functools
import struct
import sys
from ctypes import POINTER, c_bool, c_char_p, c_double, c_int32, c_size_t, c_uint8, c_void_p
from pathlib import Path
from typing import Any, Callable

from . import things


def _reader_of(kind: Any) -> Callable[[Any], Any] | None:
    """None where ctypes gives Python's own value."""
    return bytes.decode if kind is c_char_p else getattr(kind, "to_python", None)


def record(make: Callable[..., Any], *types: Any) -> Any:
    """A struct whose fields are the arguments of `make`, in order."""
    names = [f"field{index}" for index in range(len(types))]
    fields = list(zip(names, map(_reader_of, types)))

    def to_python(self: Any) -> Any:
        return make(*[read(getattr(self, name)) if read else getattr(self, name) for name, read in fields])

    return type("Record", (ctypes.Structure,), {"_fields_": list(zip(names, types)), "to_python": to_python})


def array(item: Any) -> Any:
    read = _reader_of(item) or int
    kind = record(list, POINTER(item), c_size_t)
    kind.to_python = lambda self: list(map(read, self.field0[:self.field1])) if self.field1 else []
    return kind


def flat_array(layout: str, make: Callable[[tuple[Any, ...]], Any] = tuple) -> Any:
    """An array of structs that hold only numbers, which `struct` reads many times faster than ctypes."""
    item = struct.Struct(layout)

    def read(items: int, count: int) -> list[Any]:
        return list(map(make, item.iter_unpack(ctypes.string_at(items, count * item.size)))) if count else []

    return record(read, c_void_p, c_size_t)


def _property(name: str, kind: str, _: str, text: str, members: list[tuple[str, Any]]) -> tuple[str, Any]:
    readers: dict[str, Callable[[str], Any]] = {
        "int": int, "object": int, "float": float, "bool": lambda text: text == "true",
        "class": lambda _: dict(members), "list": lambda _: [value for _, value in members]}
    return name, readers.get(kind, str)(text)


def _pairs(items: int, count: int) -> list[tuple[str, Any]]:
    return [one.to_python() for one in (Property * count).from_address(items)] if count else []


TEXT = c_char_p
Point = record(lambda *pair: pair, c_double, c_double)
Place = record(lambda *pair: pair, c_int32, c_int32)
Box = record(things.Box, *[c_double] * 4)
Points, Places, Ids = flat_array("2d"), flat_array("2i"), array(c_int32)
Bytes = record(ctypes.string_at, POINTER(c_uint8), c_size_t)
Property = record(_property, *[TEXT] * 4, record(_pairs, c_void_p, c_size_t))
Properties = record(lambda *list_: dict(_pairs(*list_)), c_void_p, c_size_t)
Tile = record(lambda *fields: things.Tile(*fields) if fields[1] >= 0 else None, TEXT, c_int32, c_int32, TEXT,
              Properties)
Wall = record(things.Wall, c_int32, c_int32, TEXT, TEXT, Properties, Points, Point, Point, c_bool)
Walls = array(Wall)
Zones = array(record(things.Zone, c_int32, *[TEXT] * 3, Properties, Tile, array(Points)))
Entities = array(record(things.Entity, c_int32, *[TEXT] * 5, Properties, Properties, Box, c_double, Points,
                        Walls, Tile, c_bool))
Part = record(things.Part, TEXT, TEXT, Properties, Box, TEXT, Walls, c_bool, c_bool)
Parts = array(Part)
Layout = record(things.Layout, Part, Parts, Parts, Parts, Box, Point, Point)
Changes = record(things.Changes, array(record(things.Cell, c_int32, Walls)), Entities, Ids, Ids)
Frame = record(things.Frame, flat_array("4d8i", functools.partial(tuple.__new__, things.Quad)),
               array(record(things.Image, *[c_int32] * 3, Bytes)), Ids, c_int32)
Contact = record(things.Contact, Wall, Point, Point, c_bool)
Contacts = array(Contact)
Flag, Count = record(bool, c_bool), record(int, c_size_t)
WallFilter = ctypes.CFUNCTYPE(c_bool, POINTER(Contact), c_void_p)
StepCost = ctypes.CFUNCTYPE(c_double, POINTER(Place), POINTER(Place), c_void_p)

_FILE = {"win32": "cellbake-loader.dll", "darwin": "libcellbake-loader.dylib"}.get(sys.platform,
                                                                                   "libcellbake-loader.so")
library = ctypes.CDLL(str(Path(__file__).with_name(_FILE)))
library.cb_error.restype = c_char_p
library.cb_reduction.argtypes = [c_double]
library.cb_close.argtypes, library.cb_close.restype = [c_void_p], None
library.cb_drop_pixels.argtypes, library.cb_drop_pixels.restype = [c_void_p], None


def _checked(result: Any, *_: Any) -> Any:
    if not result:
        raise things.CellbakeError(library.cb_error().decode(errors="replace"))
    return result


def function(name: str, *types: Any, gives: Any = c_bool) -> Callable[..., Any]:
    """A call that raises CellbakeError when it fails."""
    found = library["cb_" + name]
    found.argtypes, found.restype, found.errcheck = types, gives, _checked
    return found


def query(name: str, *types: Any) -> Callable[..., Any]:
    """A call on a map whose last parameter is its answer."""
    call = function(name, c_void_p,
                    *(POINTER(one) if issubclass(one, ctypes.Structure) else one for one in types))

    def ask(*arguments: Any) -> Any:
        call(*arguments, answer := types[-1]())
        return answer.to_python()

    return ask


open_path = function("open", TEXT, c_double, c_double, gives=c_void_p)
open_bytes = function("open_bytes", c_char_p, c_size_t, TEXT, c_double, c_double, gives=c_void_p)
get_layout = query("get_layout", Layout)
find_entities = query("find_entities", TEXT, TEXT, TEXT, Entities)
frame_at = query("frame_at", TEXT, c_int32, c_double, Parts)
update = query("update", Box, c_bool, Changes)
switch_layer = query("switch_layer", TEXT, c_bool, Changes)
is_layer_on = query("is_layer_on", TEXT, Flag)
has_objects_under = query("has_objects_under", Box, Flag)
draw = query("draw", c_int32, Box, c_double, c_double, c_bool, Frame)
blend = function("blend", c_char_p, c_char_p, c_size_t, c_int32, c_double)
zones_at = query("zones_at", Box, Zones)
walls_touching = query("walls_touching", Box, Walls)
cast_ray = query("cast_ray", Point, Point, Contacts)
slide = query("slide", Box, c_bool, Point, WallFilter, c_void_p, Contacts)
place_at = query("place_at", Point, Place)
centre_of = query("centre_of", Place, Point)
neighbours_of = query("neighbours_of", Place, c_bool, Places)
is_inside_wall = query("is_inside_wall", Point, Flag)
is_blocked = query("is_blocked", Place, Flag)
can_step = query("can_step", Place, Place, Flag)
find_path = query("find_path", Place, Place, c_bool, StepCost, c_double, c_void_p, Places)
tile_at = query("tile_at", TEXT, Place, Tile)
set_tile = function("set_tile", c_void_p, TEXT, POINTER(Place), TEXT, c_int32, c_int32)
save_changes = query("save_changes", Bytes)
restore_changes = query("restore_changes", c_char_p, c_size_t, Count)
