"""Random maps for the property tests of `verify`."""
import random
from itertools import count

from maps import (BLUE, CLEAR, FLIPS, RED, animation, group, image_layer, layer, noise, objects, polygon,
                  polyline, properties, solid, strip, tag, thing, tile, tmx)

TILES = 6


class Dice:
    """Each throw has its own seed, so that one can be thrown anew while the others stay: that is an edit."""

    def __init__(self, seed, path=(), edited=None, thrown=None):
        self.seed, self.path, self.edited = seed, path, edited
        self.thrown = [] if thrown is None else thrown
        self.numbers = count()

    def part(self, *name):
        return Dice(self.seed, self.path + name, self.edited, self.thrown)

    def parts(self, name, *counts):
        return [self.part(name, index) for index in range(self.pick(*counts))]

    def pick(self, *choices):
        key = (*self.path, next(self.numbers))
        self.thrown.append(key)
        source = random.Random(repr((self.seed, key)))
        choice = source.choice(choices)
        if key == self.edited:
            return source.choice([other for other in choices if other != choice] or choices)
        return choice

    def coordinate(self, reach):
        """Mostly on a coarse grid, so that edges coincide, or within a weld of it."""
        return self.pick(*range(0, reach + 1, 8)) + self.pick(0, 0, 0, 0, 0, 0.001, 0.05, 0.3, -0.3, 0.6, 3.7)

    def point(self, reach):
        return self.coordinate(reach), self.coordinate(reach)


def shape(dice, reach, **attributes):
    path = [one.point(reach) for one in dice.parts("point", 2, 3, 4, 6)]
    kind = dice.pick("", "", tag("ellipse"), polygon(*path), polygon(*path, path[0]), polyline(*path),
                     polyline(*path, path[0]))
    return thing(kind, at=dice.point(reach // 2), size=dice.point(reach), rotation=dice.pick(0, 0, 0, 90, 33),
                 type=dice.pick(None, None, None, "ice"), **attributes)


def tileset(dice):
    size = dice.pick((16, 16), (16, 16), (8, 8), (16, 24))
    patch = solid(CLEAR, size)
    patch.paste(BLUE, (2, 2, 7, 6))
    art = [noise(1, size), solid(RED, size), solid((0, 200, 90, 120), size), patch, solid(CLEAR, size)]
    pictures, tiles = [], []
    for number in range(TILES):
        own = dice.part("tile", number)
        pictures.append(art[own.pick(*range(len(art)))])
        frames = [(one.pick(*range(TILES)), one.pick(10, 10, 20, 20, 30, 60, 0))
                  for one in own.parts("frame", 0, 0, 0, 2, 3)]
        shapes = [shape(one, 16) for one in own.parts("shape", 0, 1, 1, 2)]
        tiles.append(tile(number, animation(*frames), objects(own.pick("", "", thing(size=size)), *shapes),
                          own.pick("", "", "", properties(depth=1), properties(depth=2)),
                          type=own.pick(None, None, None, "high", "lava")))
    return strip(pictures, tag("tileoffset", x=dice.pick(0, 0, -3), y=dice.pick(0, 0, 5)), *tiles)


def gid(dice):
    return dice.pick(*range(1, TILES + 1)) | dice.pick(0, 0, 0, 0, *FLIPS)


def tile_layer(dice):
    rows = [[dice.pick(0, gid(dice)) for _ in range(4)] for _ in range(3)]
    made = layer(rows, offsetx=dice.pick(0, 0, 0.3, 8), offsety=dice.pick(0, 0, -5),
                 visible=dice.pick(1, 1, 1, 0), opacity=dice.pick(1, 1, 0.5),
                 mode=dice.pick(None, None, None, "multiply", "add"),
                 name=dice.pick("ground", "ground", "door", "trees", "areas"))
    return dice.pick(made, made, made, group(made, name="doors", visible=dice.pick(1, 0)))


def any_object(dice, number):
    sprite = thing(id=number, gid=gid(dice), at=dice.point(64), size=dice.pick((None, None), (20, 30)),
                   rotation=dice.pick(0, 0, 90, 20))
    named = thing(properties(gold=dice.pick(1, 2)), id=number, name=dice.pick("chest", "urn"),
                  at=dice.point(64), size=dice.point(32))
    outline = shape(dice.part("shape"), 64, id=number)
    return dice.pick(outline, outline, sprite, named)


def random_map(dice):
    """The map's text, and options to bake it with."""
    text = tmx(tileset(dice.part("tileset")),
               dice.pick("", "", "", image_layer(noise(2), repeatx=dice.pick(0, 1), offsetx=dice.pick(0, 7))),
               *(tile_layer(one) for one in dice.parts("layer", 1, 2, 3)),
               objects(*(any_object(one, i + 1) for i, one in enumerate(dice.parts("object", 0, 2, 4))),
                       name=dice.pick("things", "things", "door", "areas")),
               size=(4, 3), grid=dice.pick((16, 16), (16, 16), (16, 8)), hexsidelength=6,
               orientation=dice.pick("orthogonal", "orthogonal", "isometric", "staggered", "hexagonal"),
               staggeraxis=dice.pick("x", "y"), staggerindex=dice.pick("odd", "even"),
               renderorder=dice.pick("right-down", "left-up"))
    choose = random.Random(dice.seed).choice
    return text, ["--cell", choose(["16x16", "24x20", "48x40"]),
                  "--object-cell", choose(["8x8", "16x16", "48x40"]),
                  "--bleed", choose([0, 0, 1]), "--min-edge", choose([0.5, 0.5, 0, 2]),
                  *choose([[], [], ["--bake-objects", "*"], ["--collision-layer", "ground"]]),
                  *choose([[], ["--separate-layer", "door*"]]), *choose([[], ["--sort-layer", "trees"]]),
                  *choose([[], ["--zone-layer", "areas"]])]
