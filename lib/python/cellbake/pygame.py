"""Draws a map with pygame, and the game's sprites among the map's."""
from __future__ import annotations

import ctypes
import math
from typing import Iterable, Protocol, cast

import pygame
from pygame.surface import Surface

from . import _native
from .map import Map
from .things import Box, Changes, Frame, Point, Quad


class Sprite(Protocol):
    """Its `rect` is in the map's pixels. It is sorted by the bottom of that, or by a `sort_y` if it has one:
    -math.inf lays it on the ground, and math.inf puts it over the whole map."""

    @property
    def image(self) -> Surface: ...

    @property
    def rect(self) -> pygame.rect.Rect: ...


def _sort_y(sprite: Sprite) -> float:
    return getattr(sprite, "sort_y", sprite.rect.bottom)


def _pixels_of(surface: Surface) -> bytes:
    return cast(bytes, pygame.image.tostring(surface, "RGBA"))  # Its stub in pygame 2.1 says str.


def _blend(canvas: Surface, texture: Surface, quad: Quad, x: int, y: int) -> None:
    """pygame has few of Tiled's blend modes, and none that heeds alpha."""
    if part := canvas.get_rect().clip((x, y, quad.width, quad.height)):
        source = _pixels_of(texture.subsurface(part.move(quad.from_x - x, quad.from_y - y)))
        pixels = ctypes.create_string_buffer(_pixels_of(canvas.subsurface(part)), len(source))
        _native.blend(source, pixels, part.width * part.height, quad.blend, quad.fade)
        canvas.blit(pygame.image.frombuffer(pixels.raw, part.size, "RGBA"), part)


class Renderer:
    """Streams the map round what it draws."""

    def __init__(self, world: Map, zoom: float = 1) -> None:
        self.world, self.zoom = world, zoom
        self.view = Box(0, 0, 0, 0)
        """What was last drawn, in the map's pixels."""
        self.hidden: set[int] = set()
        """The ids of the tile objects that are left out."""
        self.shifts: dict[int, Point] = {}
        """How far a tile object is moved, by its id."""
        self.sort_ys: dict[int, float] = {}
        """The y by which a tile object is sorted in place of its foot, by its id."""
        self.textures: dict[int, Surface] = {}
        self._canvas = Surface((0, 0))
        argb = world.layout.map.background[1:].rjust(8, "f") if world.layout.map.background else "ff000000"
        self.background = [round(int(argb[at:at + 2], 16) * int(argb[:2], 16) / 255) for at in (2, 4, 6)]

    def draw(self, screen: Surface, centre: Iterable[float], sprites: Iterable[Sprite] = (),
             milliseconds: float | None = None) -> Changes:
        # The map is drawn at its own size and then scaled as a whole, so that no zoom opens a seam.
        size = tuple(math.ceil(side / self.zoom) for side in screen.get_size())
        x, y = (math.floor(middle - side / 2 + 0.5) for middle, side in zip(centre, size))
        last, self.view = self.view, Box(x, y, *size)
        has_jumped = last[2:] != size or math.dist(last[:2], (x, y)) > min(size) / 4
        changes = self.world.load(self.view) if has_jumped else self.world.update(self.view)
        if self.zoom != 1 and self._canvas.get_size() != size:
            self._canvas = Surface(size, 0, screen)
        canvas = screen if self.zoom == 1 else self._canvas
        frame = self.world.draw(self.view, pygame.time.get_ticks() if milliseconds is None else milliseconds)
        self._take_images(frame, canvas)
        self._paint(canvas, self.view, frame, sprites)
        if canvas is not screen:
            screen.blit(pygame.transform.scale(canvas, [round(side * self.zoom) for side in size]), (0, 0))
        return changes

    def to_map(self, on_screen: Iterable[float]) -> Point:
        """Where a point of the screen, such as the mouse, was on the map in the last frame."""
        x, y = on_screen
        return self.view.x + x / self.zoom, self.view.y + y / self.zoom

    def _take_images(self, frame: Frame, canvas: Surface) -> None:
        for number in frame.freed_images:
            del self.textures[number]
        for number, width, height, pixels in frame.new_images:
            texture = pygame.image.frombuffer(pixels, (width, height), "RGBA")
            if pixels[3::4] == b"\xff" * (width * height):
                self.textures[number] = texture.convert(canvas)  # Then it is copied, which is far quicker.
                continue
            self.textures[number] = texture = texture.convert_alpha()
            # Runs let SDL skip what is clear. They would slow a part of an atlas, and pygame's own blending.
            quad = next(quad for quad in frame.quads if quad.image == number)
            if quad.height * 2 > height and not quad.blend and not canvas.get_masks()[3]:
                texture.set_alpha(255, pygame.RLEACCEL)

    def _paint(self, canvas: Surface, view: Box, frame: Frame, sprites: Iterable[Sprite]) -> None:
        canvas.fill(self.background)
        # Halves round up, even those that have lost a last bit, so that neighbours round alike.
        left, top = view.x - 0.5001, view.y - 0.5001
        waiting = sorted(sprites, key=_sort_y)[::-1]

        def draw_next_sprite() -> None:
            sprite = waiting.pop()
            canvas.blit(sprite.image, (math.floor(sprite.rect.x - left), math.floor(sprite.rect.y - top)))

        for quad in self._arranged(frame.quads):
            while quad.side and waiting and _sort_y(waiting[-1]) < (quad.sort_y, math.inf)[quad.side - 1]:
                draw_next_sprite()
            x, y, texture = math.floor(quad.x - left), math.floor(quad.y - top), self.textures[quad.image]
            if quad.blend:
                _blend(canvas, texture, quad, x, y)
            else:
                canvas.blit(texture, (x, y), (quad.from_x, quad.from_y, quad.width, quad.height))
        while waiting:
            draw_next_sprite()

    def _arranged(self, quads: list[Quad]) -> list[Quad]:
        def arranged(quad: Quad) -> Quad:
            if quad.entity in self.shifts:
                x, y = self.shifts[quad.entity]
                quad = quad._replace(x=quad.x + x, y=quad.y + y, sort_y=quad.sort_y + y * (quad.side == 1))
            if quad.entity in self.sort_ys:
                quad = quad._replace(side=1, sort_y=self.sort_ys[quad.entity])
            return quad

        if not (self.hidden or self.shifts or self.sort_ys):
            return quads
        return sorted((arranged(quad) for quad in quads if quad.entity not in self.hidden),
                      key=lambda quad: (quad.side, quad.sort_y))
