"""Each field of each thing is edited in turn, and both `diff` and `verify --source` must find it.

The seed chooses the other fields' values and how the bakes are cut. CELLBAKE_SEEDS=N tries N/40 seeds.
"""
import json
import os
import random

import pytest

from maps import (H, RED, animation, group, image_layer, layer, noise, objects, polygon, polyline,
                  prop, properties, solid, strip, tag, thing, tile, tmx, write)

SEEDS = range(max(1, int(os.environ.get("CELLBAKE_SEEDS", 40)) // 40))
OPTIONS = ("--zone-layer", "regions*", "--sort-layer", "trees*", "--separate-layer", "gate*",
           "--live-layer", "*live*")


class Fields:
    """Gives one of two values for each field: by the seed, or the other one for the field that is edited."""

    def __init__(self, seed, edited=None):
        self.seed, self.edited, self.names = seed, edited, []

    def __call__(self, name, *values):
        """`name` starts with the section of `diff --json` that must have the change."""
        self.names.append(name)
        return values[random.Random(f"{self.seed} {name}").randrange(2) ^ (name == self.edited)]

    def of(self, owner):
        return lambda name, *values: self(f"{owner} {name}", *values)


def every_property(field):
    member = prop(field("member's name", "hp", "mp"), field("member's value", 3, 4), type="int")
    return properties(
        prop(field("property's name", "a", "b"), field("property's value", 1, 2),
             type=field("property's type", "int", "string")),
        prop("stats", None, properties(member), type="class", propertytype=field("class name", "Orc", "Elf")),
        prop("loot", None, tag("item", value=field("item", "key", "gem")), type="list"))


def one_property(field):
    return properties(value=field("property", 1, 2))


def entities(fields):
    box, line, text, sprite = (fields.of(f"entities {name}") for name in ("box", "line", "text", "sprite"))
    return objects(
        thing(every_property(box), box("shape", "", tag("ellipse")), id=1, name=box("name", "orc", "elf"),
              type=box("class", "foe", "pal"), at=(box("x", 20, 20.001), box("y", 30, 31)),
              size=(box("width", 50, 51), box("height", 9, 10)), visible=box("visibility", 1, 0)),
        thing(line("closing", polyline, polygon)((0, 0), (line("point", 20, 21), 9), (40, 30)),
              id=line("id", 2, 92), name="path"),
        thing(tag("text", text("content", "hi", "ho"), bold=text("style", 1, None)), id=3, size=(20, 20),
              rotation=text("rotation", 0, 180), at=(90, 90)),
        thing(id=4, gid=2 | sprite("flip", 0, H), at=(100, 40)),
        thing(id=5, gid=sprite("tile", 1, 8), at=(130, 40)), thing(id=6, gid=3, at=(160, 40)),
        name=fields("entities layer", "things", "props"))


def shapes(field, number, name):
    """A layer with one shape, which is a wall or a zone."""
    corners = [(0, 0), (field("corner", 70, 70.5), 9), (40, 60)]
    return objects(thing(polygon(*corners), every_property(field), id=field("id", number, number + 80),
                         type=field("class", "ice", "mud"), at=(number, 100), name=name),
                   name=field("layer", *(f"{'regions' if name else 'fences'}{end}" for end in "12")))


def collision_shape(field, **attributes):
    return objects(thing(one_property(field), size=(field("size", 8, 9), 8), type=field("class", "a", "b"),
                         **attributes))


def tileset(fields):
    ground, lamp = fields.of("zones tile"), fields.of("zones point")
    points = (thing(tag("point"), at=(3, 3), name="wick"),
              thing(tag("point"), at=(lamp("place", 9, 10), 9), name=lamp("name", "fire", "smoke")))
    frames = (fields("areas frame", 0, 1), 100), (6, fields("areas frame's time", 100, 110))
    return strip([noise(seed) for seed in range(8)],
                 tile(2, collision_shape(fields.of("entities collider"))),
                 tile(3, collision_shape(fields.of("walls tile"))),
                 tile(4, one_property(ground), type=ground("class", "sand", "snow")),
                 tile(5, objects(*points)), tile(6, animation(*frames)))


def planes(field):
    return (layer([[1]], name="clouds", parallaxx=field("parallax", 0.5, 0.25)),
            layer([[1]], name="shade", mode=field("blend mode", "multiply", "screen")),
            layer([[1]], name="glow", mode="add", opacity=field("fade", 0.5, 0.75)),
            image_layer(noise(9), repeatx=1, repeaty=field("repeat", 0, 1), offsetx=field("offset", 3, 4)))


def switched(fields):
    """Two separate groups, and things that are in one or the other."""
    things = {"entities": objects(thing(id=30, name="guard")), "walls": objects(thing(id=31, size=(9, 9))),
              "zones": objects(thing(id=32, size=(9, 9)), name="regions"),
              "areas": layer([[0, 0, 0, 0, 0, 1]], name="trees")}
    places = {section: fields(f"{section} switch", "gate1", "gate2") for section in things}
    return (group(*(things[section] for section in things if places[section] == name), name=name)
            for name in ("gate1", "gate2"))


def every_thing(fields):
    own, plain, trees = fields.of("map"), fields.of("layers"), fields.of("areas sorted tile")
    pair = objects(name="first"), objects(name="second")
    return tmx(
        every_property(own), tileset(fields), layer([[fields("areas tile", 1, 2), 4, 0, 5, 6, 7]]),
        *planes(fields.of("planes")), entities(fields), shapes(fields.of("walls object"), 10, None),
        shapes(fields.of("zones object"), 11, fields("zones object name", "bog", "fen")),
        layer([[0] * trees("place", 2, 3) + [trees("tile", 1, 2)]], name=trees("layer", "trees1", "trees2")),
        plain("kind", objects, group)(every_property(plain), name=plain("name", "notes", "memos"),
                                      class_=plain("class", "a", "b"), visible=plain("visibility", 1, 0)),
        *pair[::plain("order", 1, -1)], group(name="gate3", visible=plain("state at the start", 1, 0)),
        *switched(fields),
        size=(own("width", 12, 13), own("height", 12, 13)), class_=own("class", "cave", "town"),
        backgroundcolor=own("background", "#102030", "#102031"),
        parallaxoriginx=fields("planes origin", 8, 9))


def sprites(fields):
    """A rug under a table of tiles, a lamp among the actors under a shelf, and clouds."""
    rug, lamp, clouds = fields.of("entities rug"), fields.of("entities lamp"), fields.of("tiers clouds")
    pair = thing(id=1, name="red", gid=1, at=(0, 16)), thing(id=2, name="blue", gid=2, at=(8, 16))
    under, over = [], []
    for name, row in ("table", [0, 2]), ("shelf", [0, 0, 0, 0, 2]):
        fields(f"areas {name} over a sprite", over, under).append(layer([row], name=name))
    return tmx(
        strip([noise(1), noise(2), noise(3)], tile(2, objects(thing(size=(9, 9))))),
        layer([[1]]), *under,
        objects(*pair[::fields("areas order in a tier", 1, -1)], name="rugs", draworder="index"),
        objects(thing(id=3, gid=1, at=(0, 90)), name="mats", class_=rug("side", None, "high")),
        objects(thing(id=4, gid=3, at=(60, 16)), thing(id=5, gid=lamp("sorting", 3, 1), at=(60, 90)),
                thing(tag("text", "hi"), id=6, size=(20, 9), opacity=fields("entities opacity", 1, 0.5))),
        *over, objects(thing(id=7, gid=1, at=(150, 90)), name="props"),
        objects(thing(id=8, gid=1, at=(0, 150)), name="clouds", class_="high",
                mode=clouds("mode", "add", "screen"), parallaxx=clouds("parallax", 0.5, 0.25)))


def twins(*children, **attributes):
    """A tileset whose tiles all look alike, flipped or not."""
    return strip([solid(RED)] * 6, *children, **attributes)


def identities(fields):
    sprite, tree, frame = fields.of("entities twin"), fields.of("tiles twin"), fields.of("tilesets frame")
    frames = animation((3, frame("time", 100, 110)), (frame("tile", 3, 2), 100))
    return tmx(
        twins(every_property(fields.of("tilesets")), tile(4, frames), tile(5, frames),
              tile(3, one_property(frame), collision_shape(fields.of("tilesets collider")),
                   type=frame("class", "hot", "cold")), class_=fields("tilesets class", "a", "b")
              ).replace('name="sheet"', fields("entities tileset", 'name="farm"', 'name="town"')),
        layer([[fields("zones animated tile", 5, 6), 5, 6]]),
        layer([[0], [tree("id", 1, 2) | tree("flip", 0, H)]], name="trees"),
        objects(thing(id=1, gid=sprite("id", 1, 2) | sprite("flip", 0, H), at=(50, 50))))


def live_layers(fields):
    place, entry, spare = fields.of("places"), fields.of("liveLayers"), fields.of("stock")
    unused = tile(4, collision_shape(fields.of("stock collider"), name=spare("zone", "step", "ledge")),
                  every_property(spare), type=spare("class", "rock", "high"))
    art = strip([solid(RED)] * 2 + [noise(1), noise(2), solid(RED), noise(spare("pixels", 3, 4))], unused,
                tile(2, objects(thing(size=(16, fields("walls live tile", 8, 9))))),
                tile(3, type=fields("zones live tile", "mud", "ice")))
    row = [place("tile", 1, 2) | place("flip", 0, H), place("presence", 1, 0), 3, 4,
           fields("areas live", 3, 4)]
    return tmx(art, layer([row], name="live"), layer([[1]], name=entry("liveness", "live crops", "crops")),
               layer([[0, 0, 1]], name="trees, live", offsety=entry("foot", 40, 41)),
               layer([[place("many tiles", 1, 2)] * 12] * 12, name="live data", visible=0),
               objects(thing(id=1, gid=1, at=(0, place("foot of a cover", 90, 91))), name="trees"),
               layer([[0]] * 5 + [[1]], name="live shelf"),
               renderorder=entry("render order", "right-down", "left-up"))


def world(fields):
    second = fields.of("worldMaps")
    own = tmx(every_property(second), size=(second("width", 4, 5), 4), class_=second("class", "cave", "town"),
              backgroundcolor=second("background", "#102030", "#102031"))
    return {"maps": [{"fileName": write("first.tmx", tmx()), "x": 0, "y": 0},
                     {"fileName": write(second("name", "east.tmx", "west.tmx"), own),
                      "x": second("place", 16, 32), "y": 0}]}


def staggered_grid(fields):
    grid = fields.of("map grid")
    return tmx(orientation=grid("orientation", "hexagonal", "staggered"), staggeraxis=grid("axis", "x", "y"),
               staggerindex=grid("index", "odd", "even"), grid=(grid("width", 16, 18), grid("height", 8, 10)))


def hexagonal_grid(fields):
    return tmx(orientation="hexagonal", hexsidelength=fields("map side", 4, 6))


def oblique_grid(fields):
    return tmx(orientation="oblique", skewx=fields("map skew x", 4, -4), skewy=fields("map skew y", 2, -2))


def random_cut(seed):
    choose = random.Random(seed).choice
    return "--cell", choose(["40x24", "352x288"]), "--object-cell", choose(["16x16", "31x57", "352x288"])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("make", [every_thing, sprites, identities, live_layers, world, staggered_grid,
                                  hexagonal_grid, oblique_grid])
def test_each_edited_field_is_found(cellbake, tmp_path, monkeypatch, make, seed):
    def bake(fields, name, cut):
        cellbake("build", write(source, make(fields)), "-o", name, *OPTIONS, *cut)

    monkeypatch.chdir(tmp_path)
    source = "all.world" if make is world else "map.tmx"
    unedited = Fields(seed)
    bake(unedited, "old", random_cut(seed))
    cellbake("verify", "old", "--source", source)
    for way in range(4):
        bake(Fields(seed), "new.cellpack", random_cut(f"{seed} {way}"))
        cellbake("diff", "old", "new.cellpack")

    for name in unedited.names:
        print("edited:", name)
        bake(Fields(seed, name), "new.cellpack", random_cut(f"{seed} {name}"))
        report = json.loads(cellbake("diff", "old", "new.cellpack", "--json", status=1).stdout)
        assert report["maps"][0][name.split()[0]], name
        findings = json.loads(cellbake("verify", "old", "--source", source, "--json", status=1).stdout)
        assert {one["kind"] for one in findings["findings"]} <= {"stale", "lost", "invented"}, name
