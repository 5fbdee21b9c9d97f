"""What `init` guesses to block, and the table of `inspect` that shows it."""
import json
import os
import subprocess
import tomllib
from pathlib import Path

import pytest

from baked import Baked, area, bake_fixture  # noqa: F401
from maps import group, layer, noise, objects, properties, strip, tag, thing, tile, tmx, write
from platforms import IS_WINDOWS
from projects import is_valid

SIDE = 12
POINT = tag("point")


def rows(gid):
    return [[gid(x, y) for x in range(SIDE)] for y in range(SIDE)]


def ring(gid=2):
    return rows(lambda x, y: gid if {x, y} & {0, SIDE - 1} else 0)


GROUND = layer(rows(lambda x, y: 1), name="grass")
SPECKS = rows(lambda x, y: 3 + (x + y) % 5 if x == 5 and 2 < y < 9 else 0)
START = objects(thing(POINT, name="spawn", at=(40, 40)), name="actors")


def box(*children, **attributes):
    return thing(*children, at=(100, 100), size=(20, 20), **attributes)


TRIGGERS = objects(box(properties(text="hi")), name="scripts") + objects(box(), name="light")


@pytest.fixture(autouse=True)
def in_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def level(*layers, tiles=(), name="a"):
    return write(f"{name}.tmx", tmx(strip([noise(i) for i in range(8)], *tiles), *layers))


def table(cellbake, *words):
    return {row["name"]: row for row in json.loads(cellbake("inspect", "--json", *words).stdout)["layers"]}


def walls(cellbake):
    """The layers that block in the real bake, which must be those that `inspect` names."""
    cellbake("build")
    baked = {piece.get("lyr") for folder in os.scandir("baked")
             for _, piece in Baked(Path(folder)).pieces()}
    assert baked == {name for name, row in table(cellbake).items() if "wall" in row["becomes"]}
    return baked


def config():
    text = Path("cellbake.toml").read_text("utf-8")
    assert is_valid(text)
    return tomllib.loads(text)


@pytest.mark.parametrize("wall, tiles", [
    *((layer(ring(), name=name), []) for name in ["collidable", "walls_blocking", "Colisões", "Коллизии"]),
    (layer(ring(), properties(collision=True), name="main"), []),
    (group(layer(ring(), name="main"), name="Collisions"), []),
    (layer(ring(), name="main"), [tile(1, properties(collides=True))]),
    (layer(ring(), name="main"), [tile(1, properties(blocked=""))]),
    (layer(ring(), name="main"), [tile(1, properties(walkable=False))]),
    (layer(ring(), name="main"), [tile(1, type="solid")]),
    (objects(box(), box(name="north"), name="Walls"), []),
    (objects(box(name="wall"), box(name="player"), name="main"), [])])
def test_what_a_map_says_blocks_and_nothing_else(cellbake, wall, tiles):
    level(GROUND, wall, layer(SPECKS, name="no collision"), START, TRIGGERS, tiles=tiles)
    assert "is ready" in cellbake("init").stdout
    [name] = walls(cellbake)
    assert f'name="{name}"' in wall


@pytest.mark.parametrize("things, blocking, is_ready", [
    (objects(box(id=1), box(id=2, name="exit"), box(id=3, name="exit wall"), name="Collision"),
     {1, 3}, False),
    (objects(thing(properties(bodyType="static"), id=1, gid=1), thing(id=2, gid=1)), {1}, True),
    (objects(box(id=1), box(id=2, name="MovingPlatform"), name="Collision"), {1}, False),
    (objects(box(id=1), box(properties(solid=False), id=2), name="Collision"), {1}, True),
    (objects(box(properties(solid=True), id=1), box(properties(solid=True), id=2, type="creature")),
     {1}, False),
    (objects(thing(id=1, gid=1), name="DesksOnCollide") + objects(thing(id=2, gid=1), name="Rugs"),
     {1}, False)])
def test_an_object_may_differ_from_its_layer(cellbake, things, blocking, is_ready):
    level(GROUND, things)
    assert ("is ready" in cellbake("init").stdout) == is_ready
    cellbake("build")
    assert {int(one.get("id")) for _, one in Baked(Path("baked/a")).objects()
            if one.get("nm") == "" or one.find("cs") is not None} == blocking


def test_solid_tiles_over_the_player_do_not_block(cellbake):
    level(GROUND, layer(ring(), name="World"), layer(rows(lambda x, y: 2 * (x == y == 5)), name="Above"),
          tiles=[tile(1, properties(collides=True))])
    assert "lies over the player" in cellbake("init").stdout
    assert walls(cellbake) == {"World"}


def test_a_layer_with_few_of_the_solid_tiles_is_a_doubt(cellbake):
    level(GROUND, layer(ring(), name="World"), layer(rows(lambda x, y: 2 * (x == y == 5)), name="bridge"),
          tiles=[tile(1, properties(collides=True))])
    printed = cellbake("init").stdout
    assert "may ignore this layer" in printed and "ready" not in printed


def test_the_ground_of_a_platform_game_blocks_whole(cellbake):
    level(layer(rows(lambda x, y: (y == 9) * (1 + x % 4)), name="Ground"), tiles=[tile(1, type="Platform")])
    cellbake("init")
    assert config()["collision-layer"] == ["Ground"]


def test_a_collision_layer_does_not_settle_the_tile_objects(cellbake):
    level(GROUND, objects(box(), name="Collision"), objects(thing(gid=1), name="Trees"))
    printed = cellbake("init").stdout
    assert '"Trees"' in printed and "ready" not in printed


def test_a_tile_may_differ_from_its_layer(cellbake):
    level(GROUND, layer(rows(lambda x, y: 2 if x < 3 else 3), name="obstacles"), tiles=[tile(2, type="void")])
    assert "is ready" in cellbake("init").stdout
    cellbake("build")
    assert [area(outline) for outline in Baked(Path("baked/a")).outlines()] == [3 * SIDE * 16 * 16]


def test_a_ladder_among_the_walls_is_a_doubt(cellbake):
    level(GROUND, layer(rows(lambda x, y: 2 if x < 3 else 3 * (x == 5)), name="collision"),
          tiles=[tile(2, properties(type="ladder"))])
    assert "ready" not in cellbake("init").stdout
    cellbake("build")
    assert [area(outline) for outline in Baked(Path("baked/a")).outlines()] == [3 * SIDE * 16 * 16]


@pytest.mark.parametrize("name, flag", [("pieces", "block"), ("Collision", "collides")])
def test_a_flag_that_may_not_be_all_is_taken_and_doubted(cellbake, name, flag):
    level(GROUND, layer(SPECKS, name=name), tiles=[tile(2, properties(**{flag: True}))])
    printed = cellbake("init").stdout
    assert "may not go by" in printed and "ready" not in printed
    assert config()["collision-property"] == [flag] and "collision-layer" not in config()


def test_a_layer_for_collision_that_few_maps_have_is_a_doubt(cellbake):
    for name in "abc":
        old = layer(SPECKS, name="hitboxes old") if name == "a" else ""
        level(GROUND, layer(ring(), name="hitboxes"), old, name=name)
    printed = cellbake("init").stdout
    assert "few maps have it" in printed and "ready" not in printed


@pytest.mark.parametrize("file, code, taken", [
    ("src/level.py", "for x, y, _ in tmx.get_layer_by_name('Kiwi').tiles():\n    Sprite(x, y, self.solids)\n"
                     "for x, y, _ in tmx.get_layer_by_name('Plum').tiles():\n    Sprite(x, y)\n", {"Kiwi"}),
    ("play.py", "LOW = 'Kiwi'\nself.wall_list = load(\n    name=LOW,\n)\nart = load('Plum')\n", {"Kiwi"}),
    ("Play.java", "addSolids(map.getLayers().get(1));\ndraw(map.getLayers().get(2));\n", {"Kiwi"}),
    ("Play.java", 'new Pipe(get("Kiwi"));\nnew Bell(get("Plum"));\nclass Fixed {\n  type = StaticBody;\n}\n'
                  'class Pipe extends Fixed {}\nclass Bell extends Fixed {\n  setSensor(true);\n}\n',
     {"Kiwi"}),
    ("Play.hx", 'var a = get("Kiwi");\nlevel.loadMap(a.tiles);\nFlxG.collide(hero, level);\n', {"Kiwi"}),
    ("play.py", "a = load('Kiwi')\nb = a.tiles()\naddSolids(b)\n", {"Kiwi"}),
    ("play.py", "a = load('Kiwi')\nb = a.width\naddSolids(b)\n", set()),
    ("play.lua", "function make(a)\n  a:setType('static')\nend\nmake(get('Kiwi'))\n", {"Kiwi"}),
    ("play.rb", "layer['objects'].each { |one| addSolids(one) }\n", set()),
    ("play.lua", "addSolids(map.layers['objects'])\n", {"objects"}),
    ("play.py", "addSolids(tmx.layer('Kiwi'))\ncollide_list.append('Plum')\n", {"Kiwi"}),
    ("play.lua", "addSolids(map.layers[3])\n", {"Plum"}),
    ("play.lua", "local i = 2\naddSolids(map.layers[i])\n", set()),
    ("play.lua", "--[[\naddSolids('Kiwi')\n]]\n", set()),
    ("play.py", "a = load('Kiwi')\nif check(hero, a):\n    physics_engine.stop()\n", set()),
    ("libs/loader/demo.lua", "addSolids('Kiwi')\n", set()),
    ("map.py", "if 'plum' in layer.name.lower():\n    obstacles.append(layer)\n", {"Plum", "Plum tops"}),
    ("Play.java", 'layer = get("Kiwi");\nlayer = get("Plum");\naddSolids(layer);\n', {"Plum"}),
    ("play.js", "const a = map.createLayer('Kiwi');\na.setSolid(1);\noverlap(hero, a);\n", set()),
    ("play.py", "for one in layer('Things'):\n    if one.name == 'crate':\n        solids.add(one)\n", set()),
    ("play.js", "// addSolids('Kiwi')\n", set()),
    ("play.py", "draw('Kiwi')  # It is not solid.\n", set()),
    ("node_modules/engine/demo.js", "addSolids('Kiwi')\n", set()),
    ("a.lua", 'luaversion = "5.1", tilewidth = 16,\nname = "Kiwi", collidable = false\n', set())])
def test_the_code_tells_which_layers_block(cellbake, file, code, taken):
    level(GROUND, *(layer(SPECKS, name=name) for name in ["Kiwi", "Plum", "Plum tops", "objects"]),
          objects(thing(gid=1, name="crate"), thing(gid=1, name="flag"), name="Things"))
    write(file, code)
    printed = cellbake("init").stdout
    assert "ready" not in printed and (f"is used for collision in {file}:" in printed) == bool(taken)
    assert set(config().get("collision-layer", [])) == taken


@pytest.mark.parametrize("code, taken", [
    ("load('Collision')", {"Collision", "Collision old"}),
    ("solids = load('Collision')", {"Collision"}),
    ("solids = [one for one in layers\n    if 'collision' in one.name.lower() and one.is_solid]",
     {"Collision", "Collision old"})])
def test_a_layer_that_the_code_passes_over_does_not_block(cellbake, code, taken):
    level(GROUND, objects(box(), name="Collision"), objects(box(), name="Collision old"))
    write("game.py", code)
    cellbake("init")
    assert walls(cellbake) == taken


def test_maps_keep_their_only_walls_though_the_code_names_another_layer(cellbake):
    level(GROUND, objects(box(), name="Collision"))
    for name in "bc":
        level(GROUND, objects(box(), name="Collisions"), name=name)
    write("game.py", "solids = load('Collision')")
    printed = cellbake("init").stdout
    assert "the code names only others" in printed and "ready" not in printed
    assert walls(cellbake) == {"Collision", "Collisions"}


def test_an_empty_layer_for_collision_does_not_outrank_solid_tiles(cellbake):
    level(GROUND, layer(SPECKS, name="trees"), objects(name="collision"),
          tiles=[tile(2, objects(thing(size=(16, 16))))])
    write("game.py", "solids = load('collision')")
    cellbake("init")
    assert walls(cellbake) == {"trees"}


def test_a_layer_that_few_maps_have_does_not_outrank_solid_tiles(cellbake):
    shaped = [tile(2, objects(thing(size=(16, 16))))]
    level(GROUND, layer(ring(), name="water"), layer(SPECKS, name="bush"), tiles=shaped)
    for name in "bc":
        level(GROUND, layer(SPECKS, name="rocks"), tiles=shaped, name=name)
    write("game.py", "solids = load('water')")
    cellbake("init")
    assert {"bush", "rocks"} <= walls(cellbake)


def test_the_maps_of_an_art_pack_get_no_walls_by_name_where_the_code_names_its_own(cellbake):
    level(GROUND, objects(box(), name="collision"))
    for name in "bc":
        level(GROUND, layer(ring(), name="bricks"), name=name)
    write("game.py", "solids = load('collision')")
    cellbake("init")
    assert walls(cellbake) == {"collision"}


def test_a_layer_that_mixes_walls_with_things_in_one_map_does_so_in_all(cellbake):
    level(GROUND, objects(box(name="wall"), box(name="exit"), name="Obstacles"))
    level(GROUND, objects(box(name="wall"), box(name="zombie"), name="Obstacles"), name="b")
    cellbake("init")
    assert config()["solid"] == ["wall"] and "collision-layer" not in config()


def test_a_collision_layer_that_covers_the_map_has_a_free_tile(cellbake):
    level(GROUND, layer([[gid or 3 for gid in row] for row in ring()], name="Collision"))
    assert "ready" not in cellbake("init").stdout
    assert config()["solid-tile"] == ["Collision/sheet:1"] and config()["skip-layer"] == ["Collision"]
    assert walls(cellbake) == {"Collision"} and "collision-layer" not in config()


def test_a_layer_that_the_code_only_draws_does_not_block(cellbake):
    level(GROUND, layer(SPECKS, name="barrier"), objects(box(), name="Walls"))
    write("main.lua", "addSolids(map.layers['Walls'])\nmap:drawLayer(map.layers['barrier'])\n")
    cellbake("init")
    assert set(config()["collision-layer"]) == {"Walls"}


def test_a_name_alone_makes_no_walls_where_the_code_goes_by_marks(cellbake):
    level(GROUND, layer(ring(), name="main"), tiles=[tile(1, properties(solid=True))])
    level(GROUND, layer(SPECKS, name="second wall"), name="b")
    write("game.py", "if tile['solid']: stop()")
    assert '"second wall"' in cellbake("init").stdout
    assert walls(cellbake) == {"main"}


def test_spikes_that_collide_are_no_walls(cellbake):
    level(GROUND, *(layer(grid, properties(collision=True), name=name)
                    for grid, name in [(ring(), "main"), (SPECKS, "spikes")]))
    assert "ready" not in cellbake("init").stdout
    assert walls(cellbake) == {"main"}


@pytest.mark.parametrize("name", ["Paredes", "murs", "Стены", "墙壁"])
def test_walls_in_other_languages(cellbake, name):
    level(GROUND, layer(SPECKS, name=name), layer(SPECKS, name="flowers"))
    cellbake("init")
    assert walls(cellbake) == {name}


@pytest.mark.parametrize("code, walled, becomes", [
    ("", True, {"over"}), ("gravity = 9", True, {"under"}), ("", False, {"under", "wall"})])
def test_a_foreground_that_the_player_stands_on_is_not_over(cellbake, code, walled, becomes):
    level(GROUND, layer(rows(lambda x, y: 2 * (y == 4)), name="Foreground"), START,
          objects(box(), name="Collision") if walled else "")
    write("game.py", code)
    cellbake("init")
    assert set(table(cellbake)["Foreground"]["becomes"]) == becomes


def test_maps_may_call_their_starts_differently(cellbake):
    level(GROUND, START, objects(thing(POINT, name="hero")))
    level(GROUND, objects(thing(POINT, name="PlayerSpawnPoint")), name="b")
    level(GROUND, objects(thing(POINT, name="from town"), name="Spawn"), name="c")
    cellbake("init")
    assert set(config()["start"]) == {"spawn", "PlayerSpawnPoint", "from town"}


@pytest.mark.parametrize("name, layer_name, exits", [
    ("warp 1", "things", ["warp*"]), ("b", "things", ["b"]), ("x", "Portals", ["Portals"]),
    ("wolf", "things", None)])
def test_a_door_across_the_way_out_is_an_exit(cellbake, name, layer_name, exits):
    gap = rows(lambda x, y: ring()[y][x] * ((x, y) != (5, 0)))
    level(layer(gap, name="collision"), START,
          objects(thing(name=name, at=(80, 0), size=(16, 16)), name=layer_name))
    for other in "bc":
        level(layer(ring(), name="collision"), START, name=other)
    cellbake("init")
    assert config().get("exit") == exits and "lint-off" not in config()
    assert (f'; it passes "{name}"' in cellbake("lint", status=0 if exits else 1).stdout) == (not exits)


@pytest.mark.parametrize("values, links, dangling", [
    (["a,2,3", "a, 2, 3"], ["to={map},{column},{row}"], 0),
    (["a.json"] * 2, ["to={map}.json"], 0),
    (["a,2,3"] * 20 + ["a"] * 2, ["to={map},{column},{row}"], 2),
    (["a,2,3"] * 20 + ["a"] * 3, ["to={map},{column},{row}", "to"], 0)])
def test_a_game_may_write_its_doors_loosely(cellbake, values, links, dangling):
    level(GROUND)
    level(GROUND, objects(*(box(properties(to=to), id=i + 1) for i, to in enumerate(values))), name="b")
    cellbake("init")
    assert config()["link"] == links
    assert cellbake("lint", status=min(dangling, 1)).stdout.count("dangling") == dangling


@pytest.mark.parametrize("copy, maps", [("dist/game/a", 1), ("dist/b", 2), ("old/a", 2)])
def test_the_copies_in_build_output_are_left_out(cellbake, copy, maps):
    for name in "maps/a", copy:
        write(f"{name}.tmx", tmx(objects(box(), name="Collision")))
    assert f"wrote cellbake.toml for {maps} map" in cellbake("init").stdout


@pytest.mark.parametrize("name, is_export", [("Collision", True), ("Walls", False)])
def test_a_json_map_with_the_name_and_layers_of_a_tmx_is_its_export(cellbake, name, is_export):
    write("a.tmx", tmx(objects(box(), name="Collision")))
    things = {"type": "objectgroup", "name": name, "objects": [dict(id=1, x=9, y=9, width=20, height=20)]}
    write("a.json", json.dumps(dict(type="map", orientation="orthogonal", width=4, height=4, tilewidth=16,
                                    tileheight=16, tilesets=[], layers=[things])))
    assert ("a.json: it is exported from a.tmx" in cellbake("init").stdout) == is_export


def test_no_shape_blocks_in_a_map_that_lacks_the_layer_of_walls(cellbake):
    level(GROUND, objects(box(), name="Collision"))
    level(GROUND, objects(box(), name="things"), TRIGGERS, name="b")
    printed = cellbake("init").stdout
    assert "nothing blocks in 1 of 2 maps: b.tmx" in printed and "ready" not in printed
    assert "light" not in walls(cellbake)


@pytest.mark.parametrize("layers, taken, evidence", [
    (layer(ring(), name="Terrain"), {"Terrain"}, "rings the map"),
    (layer(SPECKS, name="Walls"), {"Walls"}, "named like walls"),
    (layer(rows(lambda x, y: int(x == 7)), name="Layer 3", visible=0), {"Layer 3"}, "hidden"),
    (objects(box(), name="Object Layer 1"), {"Object Layer 1"}, "no name, class or property"),
    (layer(SPECKS, name="trees"), {"trees"}, "the only layer with gaps"),
    (layer(SPECKS, name="trees") + layer(SPECKS, name="flowers"), set(), '"trees"'),
    (objects(box(), name="Lava"), set(), "nothing blocks"),
    (objects(box(), name="Ground") + objects(box(), name="Pipes"), {"Ground"}, '"Pipes"'),
    (objects(thing(gid=1), name="Object Layer 1") + objects(thing(gid=1), name="Rocks"), set(), '"Rocks"'),
    (objects(box(), name="Collision") + objects(box(), name="Bounds"), {"Collision"}, '"Bounds"'),
    (layer(rows(lambda x, y: int(x == 2)), name="Walls"), set(), "nothing blocks")])
def test_what_only_looks_like_walls_is_named_and_the_project_is_not_ready(cellbake, layers, taken, evidence):
    level(GROUND, layers, START, TRIGGERS)
    printed = cellbake("init").stdout
    assert "ready" not in printed and "unsure what blocks" in printed and evidence in printed
    assert walls(cellbake) == taken


@pytest.mark.skipif(IS_WINDOWS, reason="needs a pseudo-terminal")
@pytest.mark.parametrize("typed, taken", [(b"\n", {"Walls"}), (b"9\n2\n", {"trees"}), (b"0\n", set())])
def test_a_terminal_is_asked(program, cellbake, typed, taken):
    level(GROUND, layer(ring(), name="Walls"), layer(SPECKS, name="trees"))
    ours, theirs = os.openpty()
    os.write(ours, typed)
    subprocess.run([program, "init"], stdin=theirs, stdout=theirs, check=True, timeout=120)
    os.close(theirs)
    os.close(ours)
    assert walls(cellbake) == taken


def test_markers_are_not_drawn_unless_they_are_the_only_picture(cellbake):
    level(layer(ring(), name="Colliders"))
    cellbake("init")
    assert "skip-layer" not in config()
    os.remove("cellbake.toml")
    level(GROUND, layer(ring(), name="Colliders"), name="b")
    assert "nothing is drawn" not in cellbake("init").stdout
    assert table(cellbake)["Colliders"]["becomes"] == {"under": 1, "wall": 2}


def test_art_on_a_collision_layer_is_drawn(cellbake):
    level(GROUND, layer(SPECKS, name="Collision"), layer(SPECKS, name="flowers"))
    cellbake("init")
    assert table(cellbake)["Collision"]["becomes"] == {"under": 1, "wall": 1}


def test_where_a_layer_stands_counts(cellbake):
    level(layer(SPECKS, name="top soil"), GROUND, layer(SPECKS, name="fringe"), layer(SPECKS, name="bushes"),
          layer(SPECKS, name="FG 1"))
    cellbake("init")
    assert {name: list(row["becomes"]) for name, row in table(cellbake).items()} == {
        "top soil": ["under"], "grass": ["under"], "fringe": ["under"], "bushes": ["under"], "FG 1": ["over"]}


@pytest.mark.parametrize("door, link", [
    (lambda to: dict(map=to), "map"), (lambda to: dict(dest=f"{to}.tmx", at="spawn"), "dest:at"),
    (lambda to: dict(to=to, start_x=40, start_y=56), "to:start_x,start_y"),
    (lambda to: dict(to=to, x=2, y=3), "to:x,y:tiles"),
    (lambda to: dict(act1=f"teleport {to}.tmx,2,3,0.3"), "act*=teleport {map},{column},{row}*"),
    (lambda to: dict(intermap=f"maps/{to}.txt,40,56"), "intermap=maps/{map}.txt,{x},{y}"),
    (lambda to: dict(music=to), None)])
def test_doors_are_found_by_the_maps_that_they_name(cellbake, door, link):
    for name, to in ("inn", "town"), ("town", "inn"):
        doors = objects(box(properties(**door(to)), type="door"))
        level(GROUND, layer(ring(), name="collision"), START, doors, name=name)
    cellbake("init")
    assert [config().get(key) for key in ["link", "start", "reach", "lint-off"]] == [
        link and [link], ["spawn"], ["door"], None]
    cellbake("lint")


def test_doors_may_lead_to_several_folders(cellbake):
    for name, to in ("maps/east/a", "east/b"), ("maps/east/b", "west/c"), ("maps/west/c", "east/a"):
        level(GROUND, objects(box(properties(to=f"maps/{to}.dat"), type="door")), name=name)
    cellbake("init")
    assert config()["link"] == ["to=maps/{map}.dat"]
    cellbake("lint")


@pytest.mark.parametrize("code, users, dangling", [
    ("", "ab", 2), ("if to == 'home': to = 'a'", "a", 0), ("", "abc", 0)])
def test_a_door_may_lead_to_what_the_code_or_many_maps_know(cellbake, code, users, dangling):
    for name in "abc":
        goals = [*"abc".replace(name, ""), *["home"] * (name in users)]
        level(GROUND, objects(*(box(properties(to=to), type="door") for to in goals)), name=name)
    write("game.py", code)
    cellbake("init")
    assert config()["link"] == ["to"] and config().get("not-map") == (None if dangling else ["home"])
    assert cellbake("lint", status=min(dangling, 1)).stdout.count("dangling") == dangling


def test_a_door_to_an_excluded_map_does_not_dangle(cellbake):
    for name, to in ("a", "b"), ("b", "a"), ("c", "broken"):
        level(GROUND, objects(box(properties(to=to), type="door")), name=name)
    write("broken.tmx", tmx()[:-4])
    cellbake("init")
    assert config()["not-map"] == ["broken"]
    cellbake("lint")


@pytest.mark.parametrize("buried, off", [("ab", None), ("abc", ["buried"])])
def test_starts_that_are_in_walls_by_habit_are_no_slips(cellbake, buried, off):
    for name in "abcd":
        start = objects(thing(POINT, name="spawn", at=(4, 4))) if name in buried else START
        level(layer(ring(), name="collision"), start, name=name)
    cellbake("init")
    assert config().get("lint-off") == off


@pytest.mark.parametrize("shut_in, reach", [(2, ["coin"]), (3, None)])
def test_reach_is_only_proposed_where_several_are_out_of_reach(cellbake, shut_in, reach):
    coins = [thing(POINT, id=i + 100, type="coin", at=(4, 4) if i < shut_in else (40, 40)) for i in range(30)]
    level(layer(ring(), name="collision"), START, objects(*coins))
    cellbake("init")
    assert config().get("reach") == reach


def test_tiles_named_like_the_shapes_of_the_walls_are_their_art(cellbake):
    level(GROUND, layer(ring(), name="walls"), objects(box(), name="walls"))
    assert "ready" not in cellbake("init").stdout
    layers = json.loads(cellbake("inspect", "--json").stdout)["layers"]
    assert [list(one["becomes"]) for one in layers if one["name"] == "walls"] == [["under"], ["wall"]]


@pytest.mark.parametrize("label", ["", "walls"])
def test_such_tiles_are_art_also_in_other_maps_that_have_walls(cellbake, label):
    level(GROUND, objects(box(type=label), name="walls"))
    for name in "bc":
        level(GROUND, layer(ring(), name="walls"), objects(box(type="collision")), name=name)
    cellbake("init")
    layers = json.loads(cellbake("inspect", "--json").stdout)["layers"]
    assert {one["kind"] == "tiles" for one in layers if "wall" in one["becomes"]} == {False}
    assert any(one["name"] == "walls" and "wall" in one["becomes"] for one in layers)
    assert "matches no" not in cellbake("build").stdout


def test_what_lies_off_the_map_is_scenery_unless_it_is_a_goal(cellbake):
    level(GROUND, objects(*(thing(POINT, name=name, at=(9, 300)) for name in ["pit1", "pit2", "key"])))
    cellbake("init")
    assert config()["scenery"] == ["pit*"]
    assert [one["name"] for one in json.loads(cellbake("lint", "--json", status=1).stdout)["findings"]] == [
        "key"]


@pytest.mark.parametrize("grid", [[[0] * SIDE, *ring()[1:]], [*ring()[:-1], [0] * SIDE]], ids=["sky", "pit"])
@pytest.mark.parametrize("code, off", [("", None), ("GRAVITY = 9", ["escape"])])
def test_a_sky_or_a_pit_is_no_leak_in_a_game_with_gravity(cellbake, code, off, grid):
    for name in "ab":
        level(layer(ring(), name="collision"), START, name=name)
    level(layer(grid, name="collision"), START, name="c")
    write("game.py", code)
    cellbake("init")
    assert config().get("lint-off") == off


def test_open_maps_and_things_out_of_reach_are_not_held_against_the_game(cellbake):
    for name in "ab":
        level(GROUND, layer(rows(lambda x, y: int(x in (6, 7))), name="collision"), START,
              objects(thing(POINT, at=(112, 40), type="coin")), name=name)
    cellbake("init")
    assert config()["lint-off"] == ["escape"] and "reach" not in config()
    cellbake("lint")


def test_init_and_inspect_need_no_art(cellbake):
    level(GROUND, layer(ring(), name="collision"))
    for image in Path().glob("*.png"):
        image.unlink()
    printed = cellbake("init").stdout
    assert "will need the images of 1 map" in printed and "ready" not in printed
    assert table(cellbake)["collision"]["becomes"] == {"wall": 1} and "exclude" not in config()


def test_the_table(cellbake):
    level(GROUND, group(layer(SPECKS, name="tops"), name="Roofs"), layer(SPECKS, name="draft", visible=0),
          objects(box(), box(name="sign")), objects(box(), name="water"))
    level(GROUND, name="b")
    words = [".", "--high-layer", "roof*", "--zone-layer", "water"]
    assert [" ".join(line.split()) for line in cellbake("inspect", *words).stdout.splitlines()] == [
        "layer maps holds becomes decided by", "grass 2 288 tiles under",
        'tops 1 6 tiles over high-layer "roof*"',
        "draft 1 6 tiles nothing hidden in Tiled",
        "things 1 1 named shape, 1 unnamed shape wall, entities unnamed shapes block",
        'water 1 1 unnamed shape zone zone-layer "water"', "note: nothing blocks in 1 of 2 maps: b.tmx"]
    assert table(cellbake, *words)["tops"] == {
        "name": "tops", "kind": "tiles", "maps": 1, "holds": {"tile": 6}, "becomes": {"over": 1},
        "decidedBy": ['high-layer "roof*"']}
    assert cellbake("init").stdout.count(cellbake("inspect").stdout) == 1


def test_solid_and_entity_layer(bake):
    things = objects(box(id=1), box(id=2, name="Wall"), box(id=3, name="gate", type="wall"),
                     box(properties(kind="rock"), id=4, name="x"), box(id=5, name="sign"),
                     thing(id=6, gid=1, name="wall", at=(32, 32)))
    out = bake(level(things), "--solid", "wall", "--solid", "kind=r*", "--entity-layer", "*")
    assert {piece.get("id") for _, piece in out.pieces()} == {"2", "3", "4"}
    assert set(out.entities()) == {1, 5, 6} and out.entities()[6].find("cs") is not None


def test_a_layer_is_found_by_its_path(cellbake):
    level(group(layer(SPECKS, name="roof"), name="inn"))
    words = ["a.tmx", "--live-layer", "inn/roof", "--live-layer", "barn/roof"]
    roof = table(cellbake, *words)["roof"]
    assert "live" in roof["becomes"] and roof["decidedBy"] == ['live-layer "inn/roof"']
    printed = cellbake("build", *words, "-o", "out").stdout
    assert '"barn/roof" matches no' in printed and '"inn/roof"' not in printed


@pytest.mark.parametrize("folder, files, evidence", [
    ("libs/loader/tests", [], "among the libraries"),
    ("loader/examples/maps", ["loader/LICENSE.md"], "licence"),
    ("loader/maps", ["main.lua", "loader/main.lua"], "another program"), ("maps/tests", ["LICENSE"], None),
    ("lib/maps", [], None), ("maps/demo", ["maps/LICENSE"], None)])
def test_the_maps_of_a_copied_library_are_left_out(cellbake, folder, files, evidence):
    for name in "maps/a", f"{folder}/b":
        write(f"{name}.tmx", tmx(objects(box(), name="Collision")))
    for file in files:
        write(file, "")
    printed = cellbake("init").stdout
    assert f"wrote cellbake.toml for {'1 map' if evidence else '2 maps'}\n" in printed
    assert (evidence or "") in printed and ("exclude" in config()) == bool(evidence)


def test_a_library_alone_keeps_its_maps(cellbake):
    write("libs/loader/tests/a.tmx", tmx(objects(box(), name="Collision")))
    assert "is ready" in cellbake("init").stdout


@pytest.mark.parametrize("count, off", [(2, None), (3, ["near-miss"])])
def test_outlines_left_open_again_and_again_are_no_slip(cellbake, count, off):
    outline = tag("polyline", points="0,0 40,0 40,40 0,40 0,2")
    level(GROUND, objects(*(thing(outline, at=(10 + 60 * i, 50)) for i in range(count)), name="Collision"))
    cellbake("init")
    assert config().get("lint-off") == off
    assert cellbake("lint", status=0 if off else 1).stdout.count("near-miss at") == (0 if off else count)


@pytest.mark.parametrize("plain, blocking", [(1, 2), (3, 5)])
def test_a_few_named_walls_do_not_outweigh_the_plain_shapes_beside_them(cellbake, plain, blocking):
    level(GROUND, objects(*(box(id=i + 1, name="collision") for i in range(2)),
                          *(box(id=i + 3) for i in range(plain))))
    cellbake("init")
    cellbake("build")
    assert len({piece.get("id") for _, piece in Baked(Path("baked/a")).pieces()}) == blocking


@pytest.mark.parametrize("arguments, taken", [
    ("one.x, one.y", {"Platforms"}), ("one.x, one.y, one.width, one.height", {"Platforms", "Boundaries"}),
    ("one", {"Platforms", "Boundaries"})])
def test_shapes_whose_size_the_code_ignores_are_no_walls(cellbake, arguments, taken):
    level(GROUND, objects(box(), name="Platforms"), objects(box(), name="Boundaries"))
    write("game.py", "for one in layer('Platforms'):\n    add(one.x, one.y, one.width, one.height)\n"
                     f"for one in layer('Boundaries'):\n    add({arguments})\n")
    assert "ready" not in cellbake("init").stdout
    assert walls(cellbake) == taken


@pytest.mark.parametrize("code, taken", [
    ("at('World')", {"World"}), ("at('World'), at('trim')", {"World", "trim"}), ("", {"World", "trim"})])
def test_a_few_solid_tiles_on_a_layer_that_the_code_never_names_do_not_block(cellbake, code, taken):
    level(GROUND, layer(ring(), name="World"), layer(rows(lambda x, y: 2 * (x == y == 5)), name="trim"),
          tiles=[tile(1, properties(collides=True))])
    write("game.py", code)
    assert "ready" not in cellbake("init").stdout
    assert walls(cellbake) == taken


STRIPES = rows(lambda x, y: x + 1 if x < 8 and y < x + 1 else 0)  # Tile N is there N + 1 times.


def blocked_squares(folder="baked/a"):
    return sum(area(outline) for outline in Baked(Path(folder)).outlines()) / (16 * 16)


@pytest.mark.parametrize("value, squares", [
    ("cave:2", 3), ("cave:0, 2-3", 8), ("c*:6-", 15), ("main/cave:1", 2), ("other/cave:1", 0), ("town:1", 0)])
@pytest.mark.parametrize("firstgid", [1, 50])
def test_solid_tile_goes_by_the_id_in_the_tileset(cellbake, value, squares, firstgid):
    grid = [[gid and gid + firstgid - 1 for gid in row] for row in STRIPES]
    tileset = strip([noise(i) for i in range(8)], firstgid=firstgid).replace('"sheet"', '"cave"')
    write("a.tmx", tmx(tileset, layer(grid, name="main")))
    printed = cellbake("build", "a.tmx", "-o", "out", "--solid-tile", value).stdout
    assert blocked_squares("out") == squares and ("matches no tileset" in printed) == (squares == 0)
    cellbake("verify", "out")
    row = table(cellbake, "a.tmx", "--solid-tile", value)["main"]
    assert row["decidedBy"] == [f'solid-tile "{value}"'] * ("wall" in row["becomes"])


def striped_game(file, code):
    """Two layers that are alike but for their place. Tiles 2 and 4 are marked, and 5 has a shape."""
    lower = rows(lambda x, y: STRIPES[y - 9][x] if y == 9 else 0)
    level(layer(STRIPES, name="Kiwi"), layer(lower, name="Plum"),
          tiles=[tile(2, properties(hard=True)), tile(4, properties(stuff="rock"))])
    write(file, code)


MAKE = "const map = this.make.tilemap({key: 'a'});\n"
KIWI = "this.kiwi = map.createLayer('Kiwi', art);\n"
PLUM = "const plum = map.createLayer(\n  'Plum',\n  art\n);\n"
MEET = "this.physics.add.collider(this.player, this.kiwi);\n"


@pytest.mark.parametrize("code, squares", [
    (KIWI + "this.kiwi.setCollision([1, 3]);\n", 1 + 3),
    (KIWI + "const HARD = [\n  2,\n  4 // Not 5.\n];\nthis.kiwi.setCollision(HARD);\n", 2 + 4),
    (KIWI + "this.kiwi.setCollisionBetween(2, 4);\nthis.kiwi.setCollision(3, false);\n", 2 + 4),
    (KIWI + "this.kiwi.setCollisionBetween(7, art.total);\n", 7 + 8),
    (KIWI + "this.kiwi.setCollisionByExclusion([-1, 8]);\n", 36 - 8),
    (KIWI + PLUM + "this.kiwi.setCollisionByExclusion(-1);\nplum.setCollisionByExclusion(-1, false);\n", 36),
    (KIWI + "this.kiwi.setCollisionByProperty({\n  hard: true\n});\n", 3),
    (KIWI + "this.kiwi.setCollisionByProperty({stuff: ['rock', 'ice']});\n", 5),
    ("this.kiwi = map.createLayer(0, art)\n  .setCollision(6);\n", 6),
    (PLUM + KIWI + "map.setCollision(3);\n", 3),
    ("this.kiwi = map.createLayer('Kiwi');\nmap.createLayer('Plum');\nmap.setCollision(3);\n", 3),
    (KIWI + PLUM + "map.setCollision(3, true, 'Kiwi');\n", 3),
    (KIWI + PLUM + "map.setCollision(3, true, true, this.kiwi);\n/*\nplum.setCollision(3);\n*/\n", 3)])
def test_phaser_tells_which_tiles_block(cellbake, code, squares):
    striped_game("play.js", MAKE + code + MEET)
    printed = cellbake("init").stdout
    assert "is ready" in printed and "by the code in play.js:" in printed
    assert walls(cellbake) == {"Kiwi"} and blocked_squares() == squares


@pytest.mark.parametrize("code, taken, evidence", [
    (MEET + "this.physics.add.collider(this.bats, plum);\n", {"Kiwi"}, "maybe not with the player"),
    (MEET + "this.physics.add.collider(this.player, plum, this.ouch);\n", {"Kiwi", "Plum"}, "maybe to hurt"),
    ("", {"Kiwi", "Plum"}, "maybe not with the player"),
    ("const both = [this.kiwi, plum];\nthis.physics.add.collider(hero, both);\n", {"Kiwi", "Plum"}, "ready"),
    (MEET + "plum.setCollision(pick(level));\n", {"Kiwi"}, "are computed in play.js:")])
def test_phaser_tiles_block_only_where_the_player_meets_them(cellbake, code, taken, evidence):
    striped_game("play.js", MAKE + KIWI + PLUM + "this.kiwi.setCollision(3);\nplum.setCollision(3);\n" + code)
    printed = cellbake("init").stdout
    assert evidence in printed and ("ready" in printed) == (evidence == "ready")
    assert walls(cellbake) == taken


def test_phaser_outranks_the_names_and_shapes_of_a_map(cellbake):
    level(layer(STRIPES, name="Kiwi"), layer(ring(), name="Collision"), TRIGGERS, objects(box()),
          tiles=[tile(1, objects(thing(size=(16, 16))))])
    write("index.html", "<script>\nnew Phaser.Game();\n" + KIWI
          + "this.kiwi.setCollisionFromCollisionGroup();\n" + MEET + "</script>\n")
    assert "is ready" in cellbake("init").stdout
    assert walls(cellbake) == {"Kiwi"} and blocked_squares() == 2


def test_the_gids_of_the_code_become_ids_in_each_tileset(cellbake):
    second = strip([noise(i) for i in range(8)], firstgid=9).replace('"sheet"', '"cave"')
    level(second, layer([[1, 7, 9, 16]], name="Kiwi"))
    write("play.js", KIWI + "this.kiwi.setCollisionBetween(6, 11);\n" + MEET)
    cellbake("init")
    assert config()["solid-tile"] == ["Kiwi/sheet:5-", "Kiwi/cave:0-2"]


@pytest.mark.parametrize("file, code, squares", [
    ("play.py", "WALL_IDS = [7, 8]\n", 15), ("play.py", "solid_tiles = list(range(7, 9))\n", 15),
    ("Play.java", "static final int[] FREE_TILES = {1, 2, 3, 4, 5, 6};\n", 15),
    ("play.py", "if gid in (7, 8):\n    walls.append(at)\n", 15),
    ("play.lua", "if tile.gid == 7 or tile.gid == 8 then\n  addSolid(x, y)\nend\n", 15),
    ("play.py", "for x, y, gid in layer('Kiwi'):\n    if gid == 1:\n        Coin()\n    elif gid == 2:\n"
                "        Lava()\n    else:\n        Wall()\n", 33)])
def test_a_game_of_its_own_may_list_its_tiles(cellbake, file, code, squares):
    level(layer(rows(lambda x, y: STRIPES[y][x] or (0 if squares == 33 else 1)), name="Kiwi"))
    write(file, code)
    printed = cellbake("init").stdout
    assert f"may be picked by id in {file}:" in printed and "ready" not in printed
    assert walls(cellbake) == {"Kiwi"} and blocked_squares() == squares


@pytest.mark.parametrize("code", [
    "WALL_TILE_SIZE = 3\n", "block_id = 3\n", "PLATFORM_ID_MAC = 3\n", "if gid != 0:\n    walls.append(at)\n",
    "if gid == 3:\n    tile.solid = False\n", "if item_id == 3:\n    walls.append(at)\n"])
def test_other_numbers_are_no_tiles(cellbake, code):
    level(layer(STRIPES, name="Kiwi"))
    write("play.py", code)
    assert "by id" not in cellbake("init").stdout and "solid-tile" not in config()


@pytest.mark.parametrize("code, caution", [
    ("load('Collision')", None), ("load('a', map.layers.Collision)", None),
    ("load('grass')", 'the code never names "Collision"'),
    ("load('Collision')\nSOLID_TILES = [3]", "may pick tiles by id in play.py:2")])
def test_ready_needs_the_code_to_agree(cellbake, code, caution):
    level(GROUND, layer(SPECKS, name="Collision"))
    write("play.py", code)
    printed = cellbake("init").stdout
    assert (caution or "is ready") in printed and ("is ready" in printed) == (caution is None)
    assert walls(cellbake) == {"Collision"}


@pytest.mark.parametrize("code, taken", [("", {"Walls", "Old walls"}), ("at('Walls')", {"Walls"})])
def test_a_likely_layer_that_the_code_names_outranks_the_others(cellbake, code, taken):
    level(GROUND, layer(ring(), name="Walls"), layer(SPECKS, name="Old walls"))
    write("play.py", code)
    cellbake("init")
    assert walls(cellbake) == taken


@pytest.mark.parametrize("name", ["Collision", "Kiwi"])
def test_the_first_lint_reports_a_fault_however_sure_init_is_of_the_walls(cellbake, name):
    level(GROUND, objects(thing(at=(30, 30), size=(24, 24)), name=name), START)
    cellbake("init")
    assert "buried" in cellbake("lint", status=1).stdout


@pytest.mark.parametrize("file", ["play.js", "play.py", "play.lua"])
def test_broken_code_does_no_harm(cellbake, file):
    whole = (KIWI + "a = b\nb = a\nA = A\nmap.setCollisionBetween(a, range(A, 99999999999999999999));\n"
             "x.setCollisionByProperty({a: [1,, 'b']}, , );\nif not gid in new int[] {1}: walls\n"
             "collider(,).collide([map.layers[A]], '\n} else {\n")
    level(GROUND, layer(ring(), name="Kiwi"))
    for end in range(0, len(whole), 3):
        write(f"{end}/{file}", whole[:end])
        write(f"{end}/tail_{file}", whole[end:])
    assert "wrote cellbake.toml" in cellbake("init").stdout


def test_lint_knows_solid_tiles(cellbake):
    level(layer(rows(lambda x, y: 2 if x == y == 2 else 1)), START)
    words = ["lint", "a.tmx", "--start", "spawn", "--lint-off", "escape", "--solid-tile"]
    assert "buried" in cellbake(*words, "*:1", status=1).stdout
    cellbake(*words, "*:2")


@pytest.mark.parametrize("value", ["3", "cave:", "cave:x", "cave:5-3", "cave:-3", "cave:1-2-3", "cave:1,"])
def test_a_malformed_solid_tile_is_refused(cellbake, value):
    assert "such as cave:3" in cellbake("inspect", level(GROUND), "--solid-tile", value, status=2).stderr
