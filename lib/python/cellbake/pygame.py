"""Draws a map with pygame, and the game's sprites among the map's."""
from __future__ import annotations

import ctypes
import math
from typing import Iterable, Protocol, cast

import pygame

from . import _native
from .map import Map
from .things import Box, Changes, Point, Quad


def _pixels_of(surface: pygame.surface.Surface) -> bytes:
    return cast(bytes, pygame.image.tostring(surface, "RGBA"))  # Its stub in pygame 2.1 says str.


class Sprite(Protocol):
    """Its `rect` is in the map's pixels, and its feet are at the bottom of that."""

    @property
    def image(self) -> pygame.surface.Surface: ...

    @property
    def rect(self) -> pygame.rect.Rect: ...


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
        self.textures: dict[int, pygame.surface.Surface] = {}
        self._canvas = pygame.Surface((0, 0))
        argb = world.layout.map.background[1:].rjust(8, "f") if world.layout.map.background else "ff000000"
        self._background = [round(int(argb[at:at + 2], 16) * int(argb[:2], 16) / 255) for at in (2, 4, 6)]

    def draw(self, screen: pygame.surface.Surface, centre: Iterable[float], sprites: Iterable[Sprite] = (),
             milliseconds: float | None = None) -> Changes:
        # The map is drawn at its own size and then scaled as a whole, so that no zoom opens a seam.
        size = tuple(math.ceil(side / self.zoom) for side in screen.get_size())
        x, y = (math.floor(middle - side / 2 + 0.5) for middle, side in zip(centre, size))
        last, self.view = self.view, Box(x, y, *size)
        has_jumped = last[2:] != size or math.dist(last[:2], (x, y)) > min(size) / 4
        changes = self.world.load(self.view) if has_jumped else self.world.update(self.view)
        if self.zoom != 1 and self._canvas.get_size() != size:
            self._canvas = pygame.Surface(size, 0, screen)
        canvas = screen if self.zoom == 1 else self._canvas
        self._draw_view(canvas, sprites, pygame.time.get_ticks() if milliseconds is None else milliseconds)
        if canvas is not screen:
            screen.blit(pygame.transform.scale(canvas, [round(side * self.zoom) for side in size]), (0, 0))
        return changes

    def to_map(self, on_screen: Iterable[float]) -> Point:
        """Where a point of the screen, such as the mouse, was on the map in the last frame."""
        x, y = on_screen
        return self.view.x + x / self.zoom, self.view.y + y / self.zoom

    def _draw_view(self, canvas: pygame.surface.Surface, sprites: Iterable[Sprite],
                   milliseconds: float) -> None:
        frame = self.world.draw(self.view, milliseconds)
        for number in frame.freed_images:
            del self.textures[number]
        for number, width, height, pixels in frame.new_images:
            texture = pygame.image.frombuffer(pixels, (width, height), "RGBA")
            is_opaque = pixels[3::4].count(255) == width * height  # Then it is copied, which is far quicker.
            self.textures[number] = texture.convert(canvas) if is_opaque else texture.convert_alpha()
        canvas.fill(self._background)
        waiting = sorted(sprites, key=lambda sprite: sprite.rect.bottom)[::-1]

        def draw_sprites_above(foot: float) -> None:
            while waiting and waiting[-1].rect.bottom < foot:
                sprite = waiting.pop()
                canvas.blit(sprite.image, (sprite.rect.x - self.view.x, sprite.rect.y - self.view.y))

        for quad in self._moved(frame.quads) if self.hidden or self.shifts else frame.quads:
            if quad.side and waiting:
                draw_sprites_above(quad.sort_y if quad.side == 1 else math.inf)
            self._draw_quad(canvas, quad)
        draw_sprites_above(math.inf)

    def _moved(self, quads: list[Quad]) -> list[Quad]:
        def moved(quad: Quad, x: float, y: float) -> Quad:
            return quad._replace(x=quad.x + x, y=quad.y + y, sort_y=quad.sort_y + y * (quad.side == 1))

        return sorted((moved(quad, *self.shifts[quad.entity]) if quad.entity in self.shifts else quad
                       for quad in quads if quad.entity not in self.hidden),
                      key=lambda quad: (quad.side, quad.sort_y))

    def _draw_quad(self, canvas: pygame.surface.Surface, quad: Quad) -> None:
        x, y = math.floor(quad.x - self.view.x + 0.5), math.floor(quad.y - self.view.y + 0.5)
        texture = self.textures[quad.image]
        if quad.blend == 0:
            canvas.blit(texture, (x, y), (quad.from_x, quad.from_y, quad.width, quad.height))
        elif part := canvas.get_rect().clip((x, y, quad.width, quad.height)):
            # pygame has few of Tiled's blend modes, and none that heeds alpha.
            source = _pixels_of(texture.subsurface(part.move(quad.from_x - x, quad.from_y - y)))
            pixels = ctypes.create_string_buffer(_pixels_of(canvas.subsurface(part)), len(source))
            _native.blend(source, pixels, part.width * part.height, quad.blend, quad.fade)
            canvas.blit(pygame.image.frombuffer(pixels.raw, part.size, "RGBA"), part)
