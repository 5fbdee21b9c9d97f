"""Maps that hold all that a pack can, each as a function that writes it and the options to bake it with."""
import random

from maps import (
    animation,
    chunked,
    collection,
    group,
    image,
    image_layer,
    layer,
    noise,
    objects,
    polygon,
    polyline,
    prop,
    properties,
    solid,
    strip,
    tag,
    thing,
    tile,
    tmx,
    write,
)

SIDE = 16
OPTIONS = ["--separate-layer", "switch*", "--sort-layer", "trees", "--zone-layer", "doors"]
OPTIONS += ["--unsorted-layer", "rugs"]


def tilesets():
    pictures = [noise(1), noise(2), noise(3), noise(4), solid((9, 9, 200, 90)), noise(5), noise(6)]
    return [
        strip(
            pictures,
            tile(1, properties(speed=0.5), type="sand"),
            tile(2, animation((2, 100), (3, 250))),
            tile(3, animation((3, 900), (0, 0))),
            tile(5, objects(thing(properties(grip=0.5), size=(16, 8), type="ice"))),
            tile(6, objects(thing(polyline((0, 16), (16, 0)))), type="high"),
        ),
        collection(tile(0, image(noise(7, (20, 44)))), firstgid=8),
    ]


def things(dice):
    every_type = properties(
        prop("stats", None, properties(hp=3), type="class", propertytype="Stats"),
        prop("loot", None, tag("item", value="key"), tag("item", value=2, type="int"), type="list"),
        prop("next", 1, type="object"),
        prop("tint", "#80ff0010", type="color"),
        prop("unset", "", type="color"),
        prop("sound", "bell.ogg", type="file"),
        prop("köln & 東京 🙂", "<'\n\t\"/>"),
        x=-1,
        speed=1.5,
        shy=True,
    )
    kinds = [
        lambda **at: thing(every_type, name="door", size=(70, 30), rotation=10, **at),
        lambda **at: thing(gid=6, **at),
        lambda **at: thing(gid=3, size=(30, 40), **at),
        lambda **at: thing(gid=1, visible=0, **at),
        lambda **at: thing(tag("text", "a > b", bold=1), size=(20, 10), **at),
        lambda **at: thing(tag("point"), name="spawn", **at),
        lambda **at: thing(tag("ellipse"), every_type, size=(90, 70), type="pond", **at),
        lambda **at: thing(polyline((-9, 5), (150, 99)), **at),
        lambda **at: thing(polygon((0, 0), (9.125, 1), (3, 8)), **at),
    ]
    return [
        kind(at=(round(dice.uniform(-20, 240), 2), dice.randrange(240))) for kind in kinds * 2
    ], every_type


def crowded(orientation="orthogonal", infinite=False):
    dice = random.Random(orientation)

    def tiles(gids, name, **attributes):
        rows = [[dice.choice(gids) for _ in range(SIDE)] for _ in range(SIDE)]
        if not infinite:
            return layer(rows, name=name, **attributes)
        return chunked({(-8, -8): rows, (8, -8): [row[:4] for row in rows]}, name=name, **attributes)

    (loose, every_type), (switched, _), (doors, _) = things(dice), things(dice), things(dice)
    layers = [
        image_layer(noise(8, (40, 30)), repeatx=1, repeaty=1, parallaxx=0.5, offsetx=3),
        image_layer(noise(9, (40, 30)), repeatx=1, parallaxy=0.25, offsety=60),
        tiles([1, 1, 2], "ground"),
        tiles([0] * 9 + [3, 4, 6, 7], "detail"),
        tiles([0, 0, 0, 3, 5], "shade", mode="multiply"),
        tiles([0] * 9 + [1, 3], "clouds", parallaxx=1.3, parallaxy=0.7),
        group(
            tiles([0] * 5 + [2, 6], "switch-inner", visible=0),
            objects(*switched),
            tiles([0] * 30 + [8], "trees"),
            name="switch-outer",
            class_="floor",
        ),
        objects(*things(dice)[0], parallaxx=0.5, parallaxy=0.8, name="far"),
        objects(*things(dice)[0], mode="add", opacity=0.5, draworder="index", name="glow"),
        objects(*things(dice)[0], name="rugs"),
        tiles([0] * 3 + [1, 3], "over the rugs"),
        tiles([0] * 20 + [3, 8], "trees"),
        objects(*loose, thing(properties(prop("self", 900, type="object")), id=900, size=(30, 9))),
        objects(*doors, name="doors"),
    ]
    return write(
        "map.tmx",
        tmx(
            every_type,
            *tilesets(),
            *layers,
            size=(SIDE, SIDE),
            orientation=orientation,
            infinite=int(infinite),
            parallaxoriginx=8,
            class_="level"
        ),
    )


def farm(orientation="orthogonal", infinite=False, **attributes):
    """Few enough walls for long paths, over several chunks of the walk grid."""
    dice = random.Random(orientation)

    def tiles(gids, name, **attributes):
        rows = [[dice.choice(gids) for _ in range(40)] for _ in range(40)]
        if infinite:
            return chunked({(-20, -20): rows}, name=name, **attributes)
        return layer(rows, name=name, **attributes)

    rock = tile(1, objects(thing(size=(16, 16))), properties(hard=3), type="rock")
    slope = tile(3, objects(thing(polygon((0, 16), (16, 16), (16, 4)))), type="slope")
    fence = tile(4, objects(thing(polyline((0, 3), (16, 3)))))
    pictures = [noise(seed) for seed in range(5)]
    return write(
        "map.tmx",
        tmx(
            strip(pictures, rock, tile(2, animation((2, 100), (3, 250))), slope, fence),
            collection(tile(0, image(noise(7, (20, 44)))), firstgid=6),
            tiles([1] * 20 + [2, 5], "ground"),
            objects(*[thing(gid=6, at=(dice.randrange(300), dice.randrange(300))) for _ in range(9)]),
            group(tiles([0] * 12 + [2, 3, 4, 5, 6, 4 | 1 << 31], "live crops"), name="switch-field"),
            tiles([0] * 30 + [6], "live trees"),
            size=(40, 40),
            orientation=orientation,
            infinite=int(infinite),
            **attributes
        ),
    )


FARMS = {
    "orthogonal": lambda: farm(renderorder="left-up"),
    "infinite": lambda: farm(infinite=True),
    "isometric": lambda: farm("isometric"),
    "staggered": lambda: farm("staggered", staggeraxis="y", staggerindex="odd"),
    "hexagonal": lambda: farm("hexagonal", True, staggeraxis="x", staggerindex="even", hexsidelength=8),
}
FARM_OPTIONS = ["--live-layer", "live*", "--separate-layer", "switch*", "--sort-layer", "*trees"]
FARM_OPTIONS += ["--cell", "96x64"]

MAPS = {
    "orthogonal": (crowded, [*OPTIONS, "--cell", "96x64"]),
    "negative cells that cut blocks, with bleed": (
        lambda: crowded(infinite=True),
        [*OPTIONS, "--cell", "70x50", "--object-cell", "48x112", "--bleed", "2", "--src-prefix", "maps/"],
    ),
    "isometric": (lambda: crowded("isometric"), [*OPTIONS, "--cell", "80x80", "--bleed", "1"]),
}
