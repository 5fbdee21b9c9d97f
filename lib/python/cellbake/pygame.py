"""Draws a map with pygame, and the game's sprites among the map's."""
from __future__ import annotations

import ctypes
import itertools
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


def _box_round(x: float, y: float, screen: Surface, zoom: float) -> Box:
    """In whole pixels of the images, so that those cover it."""
    step = _native.library.cb_reduction(zoom)
    width, height = (math.ceil(side / zoom / step) * step for side in screen.get_size())
    return Box(math.floor(x - width / 2 + 0.5), math.floor(y - height / 2 + 0.5), width, height)


def _pixels_of(surface: Surface) -> bytes:
    return cast(bytes, pygame.image.tostring(surface, "RGBA"))  # Its stub in pygame 2.1 says str.


def _blend(canvas: Surface, texture: Surface, quad: Quad, x: int, y: int) -> None:
    """pygame has few of Tiled's blend modes, and none that heeds alpha."""
    if part := canvas.get_rect().clip((x, y, quad.width, quad.height)):
        source = _pixels_of(texture.subsurface(part.move(quad.from_x - x, quad.from_y - y)))
        pixels = ctypes.create_string_buffer(_pixels_of(canvas.subsurface(part)), len(source))
        _native.blend(source, pixels, part.width * part.height, quad.blend, quad.fade)
        canvas.blit(pygame.image.frombuffer(pixels.raw, part.size, "RGBA"), part)


def _covers(canvas: Surface, corners: list[Point], width: int, height: int) -> bool:
    """Whether rectangles of this size at these corners tile the canvas, in step with the first."""
    return bool(corners) and set(corners).issuperset(itertools.product(
        range(int(corners[0][0] % -width), canvas.get_width(), width),
        range(int(corners[0][1] % -height), canvas.get_height(), height)))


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
        self._opaque: set[int] = set()
        self._canvas = Surface((0, 0))
        argb = world.layout.map.background[1:].rjust(8, "f") if world.layout.map.background else "ff000000"
        self.background = [round(int(argb[at:at + 2], 16) * int(argb[:2], 16) / 255) for at in (2, 4, 6)]

    def draw(self, screen: Surface, centre: Iterable[float], sprites: Iterable[Sprite] = (),
             milliseconds: float | None = None) -> Changes:
        x, y = centre
        self.view = _box_round(x, y, screen, self.zoom)
        # Reduced pictures need nothing awake, so then only what is near the centre is.
        area = self.view if _native.library.cb_reduction(self.zoom) == 1 else _box_round(x, y, screen, 1)
        changes = self.world.update(area)
        time = pygame.time.get_ticks() if milliseconds is None else milliseconds
        self._show(screen, self.view, self.zoom, self.world.draw(self.view, time, self.zoom), sprites)
        return changes

    def draw_minimap(self, surface: Surface, centre: Iterable[float], zoom: float,
                     sprites: Iterable[Sprite] = ()) -> None:
        """As `draw`, but it wakes nothing."""
        x, y = centre
        view = _box_round(x, y, surface, zoom)
        self._show(surface, view, zoom, self.world.draw(view, 0, zoom, viewport=1), sprites)

    def to_map(self, on_screen: Iterable[float]) -> Point:
        """Where a point of the screen, such as the mouse, was on the map in the last frame."""
        x, y = on_screen
        return self.view.x + x / self.zoom, self.view.y + y / self.zoom

    def _show(self, screen: Surface, view: Box, zoom: float, frame: Frame, sprites: Iterable[Sprite]) -> None:
        # The images are drawn at their own size and then scaled as a whole, so that no zoom opens a seam.
        part = pygame.Rect(0, 0, *(math.ceil(side / frame.reduction) for side in view[2:]))
        scale = zoom * frame.reduction
        if scale != 1 and not self._canvas.get_rect().contains(part):
            self._canvas = Surface(part.union(self._canvas.get_rect()).size, 0, 32)
        canvas = screen if scale == 1 else self._canvas.subsurface(part)
        self._take_images(frame, canvas)
        self._paint(canvas, view, frame, sprites)
        if scale != 1:
            resize = pygame.transform.scale if frame.reduction == 1 else pygame.transform.smoothscale
            screen.blit(resize(canvas, [round(side * scale) for side in part.size]), (0, 0))

    def _take_images(self, frame: Frame, canvas: Surface) -> None:
        for number in frame.freed_images:
            del self.textures[number]
            self._opaque.discard(number)
        while frame.new_images:  # Each is freed before the next texture is made.
            number, width, height, pixels = frame.new_images.pop()
            if pixels[3] == 255 and pixels[3::4] == b"\xff" * (width * height):
                self._opaque.add(number)
                # With rows a multiple of 16 bytes long, SDL copies past the cache, which is slower.
                self.textures[number] = Surface((width | 1, height), 0, canvas)
                self.textures[number].blit(pygame.image.frombuffer(pixels, (width, height), "RGBX"), (0, 0))
                continue
            texture = pygame.image.frombuffer(pixels, (width, height), "RGBA").convert_alpha()
            self.textures[number] = texture
            # Runs let SDL skip what is clear. They would slow a part of an atlas, and pygame's own blending.
            quad = next(quad for quad in frame.quads if quad.image == number)
            if quad.height * 2 > height and not quad.blend and not canvas.get_masks()[3]:
                texture.set_alpha(255, pygame.RLEACCEL)

    def _paint(self, canvas: Surface, view: Box, frame: Frame, sprites: Iterable[Sprite]) -> None:
        waiting, step = sorted(sprites, key=_sort_y)[::-1], frame.reduction
        left, top = view.x - step / 2, view.y - step / 2
        quads = self._arranged(frame.quads)
        corners = [((quad.x - left) // step, (quad.y - top) // step) for quad in quads]
        width, height = map(int, self.world.layout.cell_size)
        opaque_cells = [corner for corner, quad in zip(corners, quads) if quad.width == width
                        and quad.height == height and quad.image in self._opaque and not quad.blend]
        if not _covers(canvas, opaque_cells, width, height):
            canvas.fill(self.background)

        def draw_next_sprite() -> None:
            image, rect = waiting[-1].image, waiting.pop().rect
            if step > 1:
                image = pygame.transform.scale(image, [math.ceil(side / step) for side in image.get_size()])
            canvas.blit(image, ((rect.x - left) // step, (rect.y - top) // step))

        blit, textures = canvas.blit, self.textures
        for corner, quad in zip(corners, quads):
            while waiting and quad.side and _sort_y(waiting[-1]) < (quad.sort_y, math.inf)[quad.side - 1]:
                draw_next_sprite()
            if quad.blend:
                _blend(canvas, textures[quad.image], quad, *map(int, corner))
            else:
                blit(textures[quad.image], corner, quad[5:9])  # from_x, from_y, width and height.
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
