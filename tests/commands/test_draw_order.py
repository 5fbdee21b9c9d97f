"""Tile objects and sorted tiles keep Tiled's picture, and actors go round or over them."""
import os
import random

import pytest

from baked import assert_same, bake_fixture, load, painted  # noqa: F401
from maps import (CLEAR, RED, collection, group, image, image_layer, layer, noise, objects, solid, strip, tag,
                  thing, tile, tmx, write)


FLOOR, RUG, CRATE, TREE = noise(1), noise(2, (48, 48)), noise(3), noise(4, (16, 32))
GLASS = solid((0, 90, 200, 120))
PICTURES = [FLOOR, RUG, CRATE, TREE, TREE, GLASS, CRATE]
TILES = dict(zip(["floor", "rug", "crate", "tree", "trunk", "glass", "lamp"], range(1, 8)))


def town(*layers, **attributes):
    """Only the trunk blocks, and only the lamp is high."""
    tiles = collection(*(tile(gid - 1, image(PICTURES[gid - 1]),
                              objects(thing(size=(4, 4))) * (name == "trunk"),
                              type="high" if name == "lamp" else None) for name, gid in TILES.items()))
    return tmx(tiles, *layers, size=(4, 4), **attributes)


def placed(number, name, x, y):
    return thing(id=number, gid=TILES[name], at=(x, y))


def feet(out):
    """For each tile object, the y above which it hides an actor; or else the side that it is always on."""
    def foot(sprite):
        side = out.manifest["tiers"][int(sprite.get("t"))]["side"] if sprite.get("t") else "actors"
        return float(sprite.get("y")) if side == "actors" else side

    return {number: foot(entity.find("sp")) for number, entity in out.entities().items()}


@pytest.fixture
def drawn(cellbake):
    def draw(out):
        cellbake("render", out.folder, "-o", f"{out.folder.name}.png", "--rect=-32,-48,144,144")
        return load(f"{out.folder.name}.png")

    return draw


def random_layers(chance):
    """Layers, and the (picture, x, y, is high, is a tile) that Tiled draws for them."""
    layers, sprites, numbers = [], [], iter(range(1, 99))
    for _ in range(chance.randint(2, 5)):
        name = chance.choice(["a", "b", "b", "xx"])
        if is_tiles := chance.random() < 0.5:
            rows = [[chance.choice([0, 0, 0, 1, 3, 4, 6, 7]) for _ in range(4)] for _ in range(4)]
            lift = chance.choice([0, 0, -8])
            layers.append(layer(rows, name=name, offsety=lift))
            own = [(gid, x * 16, y * 16 + 16 + lift) for y, row in enumerate(rows) for x,
                   gid in enumerate(row) if gid]
        else:
            own = [(chance.randint(1, 7), chance.randrange(48), chance.randrange(8, 64, 4)) for _ in range(4)]
            order = chance.choice(["index", "topdown"])
            layers.append(objects(*(thing(id=next(numbers), gid=gid, at=(x, y)) for gid, x, y in own),
                                  name=name,
                                  draworder=order, parallaxx=chance.choice([1, 1, 1, 0.5])))
            own.sort(key=lambda one: one[2] if order == "topdown" else 0)
        sprites += [(PICTURES[gid - 1], x, y - PICTURES[gid - 1].height, name, gid, is_tiles) for gid, x,
                    y in own]
    return layers, sprites


@pytest.mark.parametrize("seed", range(int(os.environ.get("CELLBAKE_SEEDS", 40))))
def test_any_stack_of_layers_gives_tileds_picture(bake, drawn, seed):
    layers, sprites = random_layers(random.Random(seed))
    sorts = seed % 2
    out = bake(town(*layers), *["--sort-layer", "b", "--high-class", ""] * sorts)
    sprites.sort(key=lambda one: one[3] == "xx" or one[4] == TILES["lamp"] and not sorts)
    assert_same(drawn(out), painted((-32, -48, 112, 96), [one[:3] for one in sprites]), 2)
    # A loader that knows only two planes still finds every tile in them.
    assert out.planes == ["down", "high"]
    out.assert_shows(*(one[:3] for one in sprites if one[5] and not (sorts and one[3] == "b")), tolerance=2)


GROUND = layer([[1] * 4] * 4)
RUGS = objects(placed(1, "rug", 0, 48), name="rugs")
THINGS = objects(placed(2, "tree", 48, 40), placed(3, "trunk", 48, 64), placed(4, "lamp", 0, 64))
CRATES = layer([[0, 3]], name="crates")


@pytest.mark.parametrize("layers, options, wanted", [
    ([RUGS, THINGS], [], {1: "down", 2: 40, 3: 64, 4: "high"}),
    ([RUGS, THINGS, CRATES], [], {1: "down", 2: "down", 3: 64, 4: "high"}),
    ([RUGS, THINGS, layer([[3]], name="xx"), layer([[3]], visible=0), layer([[6]], mode="multiply"),
      objects(thing(name="spawn", id=9, gid=3, visible=0)), objects(placed(8, "crate", 99, 0), opacity=0)],
     [],
     {1: "down", 2: 40, 3: 64, 4: "high", 8: "down", 9: "down"}),
    ([RUGS, THINGS, CRATES], ["--sort-layer", "things"], {1: "down", 2: 40, 3: 64, 4: 64}),
    ([RUGS, THINGS], ["--unsorted-layer", "things"], {1: "down", 2: "down", 3: "down", 4: "high"}),
    ([group(RUGS, THINGS)], ["--sort-layer", "group", "--unsorted-layer", "rugs"],
     {1: "down", 2: 40, 3: 64, 4: 64}),
], ids=["topmost", "under tiles", "what is not topmost", "sorted", "unsorted", "the innermost wins"])
def test_which_objects_actors_are_sorted_with(bake, layers, options, wanted):
    assert feet(bake(town(GROUND, *layers), *options)) == wanted


def test_what_lies_on_a_sorted_object_takes_its_foot(bake):
    out = bake(town(GROUND, objects(placed(1, "trunk", 16, 32)), objects(placed(2, "crate", 20, 20)),
                    layer([[0, 6, 0, 6]])), cell="64x64")
    assert feet(out) == {1: 32, 2: 32}
    [cover] = out.elements("0-0_down.anim")
    assert (cover.get("y"), cover.get("t"), [place.attrib for place in cover.iter("ps")]) == (
        "32", None, [{"x": "16", "y": "0"}])


def test_boxes_that_overlap_without_a_pixel_move_nothing(bake):
    left, right = solid(CLEAR), solid(CLEAR)
    left.paste(RED, (0, 0, 8, 16))
    right.paste(RED, (8, 0, 16, 16))
    assert not bake(tmx(strip([left, right]), objects(thing(gid=1, at=(0, 16))),
                        layer([[2]]))).names("*.anim")


# Made inside the test, since an image layer saves its picture in the current folder.
@pytest.mark.parametrize("foreground", [lambda: layer([[3]], name="mist", parallaxx=2),
                                        lambda: image_layer(GLASS, name="mist", repeatx=1)],
                         ids=["slides", "repeats"])
def test_nothing_is_sorted_past_a_foreground_unless_that_is_high(bake, foreground):
    source = town(GROUND, objects(placed(1, "trunk", 0, 32)), foreground())
    out = bake(source)
    assert feet(out) == {1: "down"} and '--high-layer "mist"' in out.notes
    assert feet(bake(source, "--high-layer", "mist")) == {1: 32}


def test_an_object_layer_keeps_its_parallax_and_blend_mode(bake, drawn):
    out = bake(town(layer([[0, 0, 1]]), objects(placed(1, "crate", 0, 16), name="hills", parallaxx=0.25),
                    layer([[1]] * 3), objects(placed(2, "crate", 32, 16), name="shade", mode="multiply"),
                    parallaxoriginx=5), cell="64x64")
    hills, cover, shade = out.manifest["tiers"]
    assert (hills["parallax"], hills["parallaxOrigin"], shade["blend"]) == ([0.25, 1], [5, 0], "multiply")
    assert [entry.get("parallax") for entry in out.manifest["entities"]] == [True, None]
    # The hills may slide under any tile of the layer after them.
    assert len([place for one in out.elements("0-0_down.anim") for place in one.iter("ps")]) == 3
    wanted = [a * b / 255 for a, b in zip(FLOOR.getpixel((3, 3)), CRATE.getpixel((3, 3)))]
    assert drawn(out).getpixel((67, 51)) == pytest.approx(wanted, abs=1)


def test_text_has_the_place_and_the_opacity_of_its_layer(bake):
    sign = objects(thing(tag("text", "Inn"), id=1, size=(20, 9)), name="xx", opacity=0.5, parallaxy=2)
    out = bake(town(GROUND, RUGS.replace('id="1"', 'id="2"'), sign))
    text = out.entities()[1].find("tx")
    assert (text.get("op"), out.manifest["tiers"][int(text.get("t"))]["side"]) == ("0.5", "high")
    assert out.manifest["entities"][1]["parallax"] and out.entities()[2].find("sp").get("t") is None


def tile_feet(out):
    return {(int(one.find("an/ps").get("x")) // 16, int(one.find("an/ps").get("y")) // 16, one.get("lyr")):
            float(one.get("y")) for _, one in out.objects() if one.tag == "sp"}


def test_stacked_blocks_are_sorted_by_their_place_on_the_ground(bake):
    out = bake(tmx(strip([noise(1, (32, 32))]), layer([[1, 0, 0]], name="h0", offsety=4),
                   layer([[1, 0, 1]], name="h1", offsety=-12), size=(3, 1), grid=(32, 16),
                   orientation="isometric"), "--sort-layer", "h?")
    assert sorted(tile_feet(out).values()) == [12, 12, 28]


def sprout():
    picture = solid(CLEAR)
    picture.paste(RED, (4, 4, 12, 16))
    return picture


@pytest.mark.parametrize("rows, wanted", [
    (["###", "###", "###"], ["333", "333", "333"]),
    (["###", "###", " # "], ["333", "333", " 3 "]),
    (["###", "#  ", "#  "], ["311", "3  ", "3  "]),
    (["# #", "B B", "# B"], ["2 2", "2 2", "3 3"]),
    (["s# ", "ss ", "s  "], ["11 ", "22 ", "3  "]),
], ids=["a block", "a crown on a trunk", "the corner of a wall", "what blocks stands", "what does not join"])
def test_tiles_of_one_thing_share_its_foot(bake, rows, wanted):
    tiles = strip([FLOOR, CRATE, sprout()], tile(1, objects(thing(size=(16, 16)))))
    out = bake(tmx(tiles, layer([[" #Bs".index(letter) for letter in row] for row in rows])), "--sort-layer",
               "*")
    assert tile_feet(out) == {(x, y, "ground"): 16 * int(digit)
                              for y, row in enumerate(wanted) for x, digit in enumerate(row) if digit != " "}


def test_a_crown_stands_on_a_trunk_of_another_layer(bake):
    out = bake(tmx(strip([FLOOR]), layer([[0], [1]], name="trunks"), layer([[1]], name="crowns")),
               "--sort-layer", "*")
    assert tile_feet(out) == {(0, 0, "crowns"): 32, (0, 1, "trunks"): 32}


def test_the_ground_of_a_worlds_next_map_does_not_cover_what_hangs_over_it(bake):
    write("a.tmx", town(GROUND, objects(placed(1, "tree", 56, 40))))
    write("b.tmx", town(GROUND))
    maps = [{"fileName": "a.tmx", "x": 0, "y": 0}, {"fileName": "b.tmx", "x": 64, "y": 0}]
    assert not bake(write("all.world", {"type": "world", "maps": maps})).names("*.anim")
