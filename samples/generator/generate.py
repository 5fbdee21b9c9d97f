"""Writes samples/island. The seed is fixed, so every run gives the same bytes."""
from dataclasses import replace
from pathlib import Path
from random import Random

import buildings
import layout
import plants
import props
import switches
from art import BLUE, OAK, RED, STRAW, TILE, Sprite
from fields import outlines
from garden import add_garden
from scatter import Scatter
from terrain import Terrain
from tmx import FLIP_H, Cells, Map, Properties


def seeded(part: str) -> Random:
    """A stream for each part, so that editing one leaves the others as they were."""
    return Random(f"island-{part}")


def houses(tiled: Map) -> tuple[Cells, Cells]:
    rng = seeded("houses")
    fronts = [buildings.cottage_walls(f"walls-{n}", rng, c) for n, c in enumerate((OAK[2], BLUE[2]))]
    # The house that can be entered has its walls in the collision layer.
    open_front = replace(fronts[0], name="walls-open", solid=None)
    walls, roofs = {}, {}
    for n, (spot, colours) in enumerate(zip(layout.COTTAGES, (RED, BLUE, RED, BLUE, STRAW))):
        walls[spot] = tiled.gid(open_front if spot == layout.OPEN_HOUSE else fronts[n % 2])
        roofs[spot] = tiled.gid(buildings.cottage_roof(f"roof-{n}", rng, colours, dormer=n < 2 or n == 4))
    walls[layout.LIGHTHOUSE], roofs[layout.LIGHTHOUSE] = map(tiled.gid, buildings.lighthouse())
    return walls, roofs


def ground(tiled: Map, terrain: Terrain) -> Cells:
    cells = tiled.cut([terrain.ground(seeded("ground"))])
    decked = {(column, row) for x, y, w, h in [layout.BRIDGE] + layout.PIER
              for column in range(x // TILE, (x + w - 1) // TILE + 1)
              for row in range(y // TILE, (y + h - 1) // TILE + 1)}
    for spot, gid in cells.items():
        if spot not in decked and terrain.is_sand(*spot):
            tiled.describe(gid, "sand", {"speed": 0.5})
    return cells


def sunflowers(tiled: Map) -> Cells:
    rng = seeded("sunflowers")
    kinds = [plants.sunflower(f"sunflower-{n}", rng) for n in range(3)]
    return {spot: tiled.gid(rng.choice(kinds)) for spot in layout.SUNFLOWERS}


def add_props(tiled: Map) -> None:
    def put(sprite: Sprite, x: int, y: int, name: str, properties: Properties, flags: int = 0) -> None:
        tiled.add((x, y, sprite.image.width, sprite.image.height), name, sprite.name.split("-")[0],
                  gid=tiled.gid(sprite) | flags, properties=properties)

    tiled.object_layer("props")
    sprites = {make.__name__: make()
               for make in (props.well, props.campfire, props.tent, props.boat, props.barrel, props.lamp)}
    for kind, x, y in layout.PROPS:
        put(sprites[kind], x, y, "", {}, FLIP_H if kind == "boat" and y > 600 else 0)
    chest, sign = props.chest(), props.sign()
    put(chest, 492, 214, "lake_chest", {"gold": 25, "locked": False})
    put(chest, 936, 188, "keeper_chest", {"gold": 120, "locked": True, "item": "brass key"})
    put(chest, switches.HOUSE_X + 50, switches.HOUSE_Y + 52, "house_chest", {"gold": 10, "locked": False})
    put(sign, 762, 494, "pier_sign", {"text": 'Café "Möwe" & ferry → 2 coins', "read": False})
    put(sign, 346, 424, "farm_sign", {"text": "Don't feed the gulls", "read": False})


def add_collision(tiled: Map, terrain: Terrain) -> None:
    tiled.object_layer("collision", "#ff3050")
    walkable = list(terrain.land)
    # The pond is left out of the traced shores because it has an ellipse of its own.
    for x, y, w, h in [layout.BRIDGE, layout.POND] + layout.PIER:
        for row in range(y, y + h):
            walkable[row * layout.WIDTH + x:row * layout.WIDTH + x + w] = [True] * w
    for shore in outlines(walkable):
        tiled.add_line("polygon", shore, "shore")
    for fence in buildings.fence_lines():
        tiled.add_line("polyline", fence, "fence")
    tiled.add(layout.POND, kind="shore", shape="ellipse")
    tiled.add_line("polygon", switches.house_walls(), "wall")
    for ramp in switches.ramps():
        switches.add_rails(tiled, ramp)


def add_entities(tiled: Map) -> None:
    tiled.object_layer("entities", "#ffd040")
    tiled.add((*layout.SPAWN, 0, 0), "spawn", shape="point")
    tiled.add((768, 586, 20, 20), "telep", properties={"tar": "1824,400"})
    tiled.add((512, 176, 368, 320), "village", "area", properties={"music": "harbour", "safe": True})


def main() -> None:
    tiled, terrain = Map(), Terrain(seeded("terrain"))
    scatter = Scatter(seeded("scatter"), terrain, tiled)
    scatter.trees()
    scatter.rocks_and_bushes()
    walls, roofs = houses(tiled)
    house, decks = layout.OPEN_HOUSE, buildings.decks(seeded("decks"))
    front, roof = {house: walls.pop(house)}, {house: roofs.pop(house)}
    walls[house] = tiled.gid(switches.room(seeded("room")))
    tiled.tile_layer("Ground", ground(tiled, terrain))
    tiled.tile_layer("Water", tiled.cut(terrain.water(seeded("water"))))
    tiled.tile_layer("Bridges", tiled.cut([decks.image]))
    tiled.tile_layer("Flowers", scatter.cover() | dict.fromkeys([*layout.PLOTS, layout.BOULDER], 0))
    add_garden(tiled, seeded("garden"))
    tiled.tile_layer("Fences", tiled.cut([buildings.fences(seeded("fences")).image]))
    tiled.tile_layer("Scenery", scatter.standing | walls)
    tiled.tile_layer("Sunflowers", sunflowers(tiled))
    switches.add_gate(tiled)
    add_props(tiled)
    tiled.tile_layer("Crowns", scatter.crowns)
    tiled.tile_layer("xxRoofs", roofs)
    switches.add_roof(tiled, front, roof)
    switches.add_bridge(tiled, decks)
    add_collision(tiled, terrain)
    switches.add_triggers(tiled)
    add_entities(tiled)
    tiled.save(Path(__file__).resolve().parent.parent / "island")


if __name__ == "__main__":
    main()
