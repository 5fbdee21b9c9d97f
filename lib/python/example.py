"""Walks round the sample island: python example.py island.cellpack"""
from __future__ import annotations

import sys

import pygame

import cellbake
from cellbake.pygame import Renderer

SPEED = 2  # In px a frame.


class Walker:
    def __init__(self, feet: cellbake.Point) -> None:
        self.image = pygame.Surface((10, 20))
        self.image.fill("crimson")
        self.feet = pygame.math.Vector2(feet)

    @property
    def rect(self) -> pygame.rect.Rect:
        return self.image.get_rect(midbottom=(round(self.feet.x), round(self.feet.y)))

    def walk(self, world: cellbake.Map, way: pygame.math.Vector2) -> None:
        body = (self.feet.x - 5, self.feet.y - 5, 10, 10)
        self.feet += pygame.math.Vector2(world.slide(body, (way.x * SPEED, way.y * SPEED),
                                                     is_round=True).moved)


def main(path: str) -> None:
    pygame.init()
    screen, clock = pygame.display.set_mode((960, 540)), pygame.time.Clock()
    world = cellbake.Map(path)
    renderer = Renderer(world, zoom=2)
    walker = Walker(world.entities("spawn")[0].box.centre)
    while all(event.type != pygame.QUIT for event in pygame.event.get()):
        renderer.draw(screen, walker.rect.center, [walker])
        pygame.display.flip()
        keys = pygame.key.get_pressed()
        walker.walk(world, pygame.math.Vector2(keys[pygame.K_RIGHT] - keys[pygame.K_LEFT],
                                               keys[pygame.K_DOWN] - keys[pygame.K_UP]))
        zones = world.zones_at(walker.feet.x, walker.feet.y)
        world.switch_layer("Roof", all(zone.name != "indoors" for zone in zones))
        clock.tick(60)


if __name__ == "__main__":
    main(sys.argv[1])
