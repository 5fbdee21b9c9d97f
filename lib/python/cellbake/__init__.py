"""Plays maps that cellbake has baked. `cellbake.pygame` draws them."""
from .map import Map
from .things import (Box, Cell, CellbakeError, Changes, Contact, Entity, Frame, Image, Layout, Part, Place,
                     Point, Properties, Quad, Slide, Tile, Wall, Zone)

__all__ = ["Box", "Cell", "CellbakeError", "Changes", "Contact", "Entity", "Frame", "Image", "Layout", "Map",
           "Part", "Place", "Point", "Properties", "Quad", "Slide", "Tile", "Wall", "Zone"]
