"""What `lint` finds without walking, and how it says so."""
import json
from pathlib import Path

import pytest
from PIL import Image

from linting import accepting, assert_clean, box, findings, kinds, level, names, point, tiles, wall
from maps import (GREEN, chunked, group, layer, objects, polygon, prop, properties, solid, strip, tag, thing,
                  tile, tmx, write)
from platforms import run_as_tiled_does
from projects import contents

HOLE = [wall((50, 300), (250, 300), id=1), wall((253, 300), (550, 300), id=2)]
SLIT = [box(100, 100, 100, 40, id=1), box(203, 100, 100, 40, id=2)]


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_each_finding_says_where(cellbake):
    broken = properties(prop("next", 99, type="object"), prop("script", "gone.lua", type="file"))
    level(*HOLE, box(100, 100, 100, 100, id=3), point("spawn", 150, 150, id=4),
          box(400, 100, 32, 32, broken, name="door", id=5), box(5000, -900, 32, 32, name="chest", id=6))
    assert [(one["kind"], one["file"], one["line"], one["object"], one["point"])
            for one in findings(cellbake, "level.tmx", "--reach", "spawn")] == [
        ("near-miss", "level.tmx", 2, 1, [251.5, 300]), ("buried", "level.tmx", 5, 4, [150, 150]),
        ("dangling", "level.tmx", 6, 5, [416, 116]), ("dangling", "level.tmx", 6, 5, [416, 116]),
        ("outside", "level.tmx", 7, 6, [5016, -884])]
    lines = cellbake("lint", "level.tmx", "--reach", "spawn", status=1).stdout.splitlines()
    assert lines[0] == "level.tmx:2: near-miss at 251.5,300: object 1 stops 3 px short of object 2"
    assert lines[-1] == "5 findings in 1 map"


def test_the_sample_is_clean(cellbake, sample):
    assert cellbake("lint", sample, "--start", "spawn").stdout == "no findings in 1 map\n"


def test_a_json_map_has_lines_too(cellbake):
    chest = {"id": 7, "name": "chest", "x": -90, "y": 5, "point": True}
    text = json.dumps({"type": "map", "orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 8,
                       "tileheight": 8, "layers": [{"type": "objectgroup", "objects": [chest]}]}, indent=1)
    [found] = findings(cellbake, write("level.tmj", text))
    assert '"id": 7' in text.splitlines()[found["line"]]


@pytest.mark.parametrize("things", [
    HOLE, SLIT, [HOLE[0], wall((253, 100), (253, 500))], [HOLE[0], box(253, 280, 40, 40)],
    [wall((100, 100), (300, 100), (300, 300), (100, 300), (100, 103))],
    [wall((0, 0), (250, 0)), wall((253, 0), (640, 0))],
    [box(100, 100, 100, 40, rotation=30), box(100 + 103 * 0.75 ** 0.5, 151.5, 100, 40, rotation=30)]],
    ids=["ends", "slit", "tee", "solid", "itself", "along the edge", "turned"])
def test_a_hole_of_3_px_is_one_near_miss(cellbake, things):
    [found] = findings(cellbake, level(*things))
    assert found["kind"] == "near-miss" and " 3" in found["message"].replace("2.999", "3")
    assert_clean(cellbake, "level.tmx", "--body", 1.45)


@pytest.mark.parametrize("things", [
    [HOLE[0], wall((250, 300), (550, 320))], [HOLE[0], wall((250, 100), (250, 500))],
    [HOLE[0], wall((247, 100), (247, 500))], [HOLE[0], wall((50, 296), (400, 304))],
    [HOLE[0], wall((249, 100), (249, 500)), box(260, 280, 9, 40)],
    [HOLE[0], box(245, 280, 8, 40)], [SLIT[0], box(200, 100, 100, 40)], [SLIT[0], box(190, 110, 100, 40)],
    [*SLIT, box(190, 90, 30, 60)], [*HOLE, wall((240, 300), (260, 300))],
    [wall((50, 300), (250, 300), (251, 301), (252, 300))],
    [wall((100, 0), (100, 200), (110, 200), (110, 0))],
    [box(100, 100, 24, 24), box(134, 100, 24, 24)], [SLIT[0], box(100, 143, 100, 40, tag("ellipse"))],
    [thing(polygon((0, 0), (99, 0), (99, 99), (52, 99), (52, 9), (49, 9), (49, 99), (0, 99)), at=(9, 9))],
    [box(100, 100, 400, 32), box(200, 134, 64, 28), box(300, 133, 32, 32)],
    [box(100, 100, 32, 100), box(134, 100, 32, 100)], [HOLE[0], wall((262, 300), (550, 300))]],
    ids=["joined", "touches", "crosses", "crosses flatly", "crosses one of two", "in a solid", "abut",
         "overlap", "patched slit", "patched hole", "fine end", "off the map", "props", "round", "notch",
         "furniture", "side by side", "doorway"])
def test_what_is_no_near_miss(cellbake, things):
    assert_clean(cellbake, level(*things))


@pytest.mark.parametrize("things, words, is_buried", [
    ([box(100, 100, 100, 100)], [], True), ([box(100, 100, 100, 100, tag("ellipse"))], [], True),
    ([box(20, 20, 600, 600), point("bat", 250, 250)], [], True), ([box(100, 150, 100, 100)], [], False),
    ([wall((100, 100), (200, 100), (200, 200), (100, 200), (100, 100))], [], False),
    ([box(100, 100, 200, 200), point("spawn", 250, 250)], ["--start", "spawn"], False),
    ([box(20, 20, 600, 600), box(99, 99, 99, 99), point("spawn", 250, 250)], ["--start", "spawn"], True),
    ([box(100, 100, 200, 200, type="cell")], ["--room", "cell"], False),
    ([box(100, 100, 200, 200, properties(**{"lint-room": True}))], [], False)],
    ids=["box", "ellipse", "large", "standing on", "line", "start", "box in a room", "class", "property"])
def test_a_closed_shape_is_a_solid_unless_it_is_declared_or_holds_a_start(cellbake, things, words, is_buried):
    level(*things, point("key", 150, 150))
    found = findings(cellbake, "level.tmx", "--reach", "key", *words, status=int(is_buried))
    assert [(one["kind"], one["name"]) for one in found] == [("buried", "key")] * is_buried


def test_a_start_in_a_small_shape_is_buried(cellbake):
    level(box(100, 100, 40, 40), point("spawn", 120, 120))
    assert kinds(cellbake, "level.tmx", "--start", "spawn") == ["buried"]


def test_only_what_must_be_reached_is_buried_whatever_its_shape(cellbake):
    level(point("in", 16, 16), point("hole", 48, 48), box(32, 0, 32, 32, name="fills a tile"),
          thing(gid=2, name="npc", at=(64, 96), size=(32, 32)), box(20, 40, 20, 9, name="sticks out"),
          thing(gid=1, name="crate", at=(200, 200), size=(32, 32)),
          layers=[tiles(box(0, 0, 32, 32), ""), layer([[1, 1, 1], [1, 0, 1], [1, 1, 1]])])
    assert_clean(cellbake, "level.tmx")
    assert names(cellbake, "level.tmx", "--reach", "*") == ["in", "fills a tile", "npc"]


def test_reach_and_scenery_go_by_name_class_or_layer(cellbake):
    level(box(0, 0, 99, 99), point("key", 9, 9), point("a", 9, 9, type="coin"),
          layers=[group(objects(point("b", 9, 9), point("moth", 9, 9), name="lamps"), name="Night")])
    for glob, found in ("key", ["key"]), ("COIN", ["a"]), ("lamps", ["b", "moth"]), ("night", ["b", "moth"]):
        assert names(cellbake, "level.tmx", "--reach", glob) == found
    assert names(cellbake, "level.tmx", "--reach", "*", "--scenery", "lamps") == ["key", "a"]
    assert '"kye" matches no entity' in cellbake("lint", "level.tmx", "--reach", "kye").stdout


def test_accepting_a_finding_makes_no_other(cellbake):
    level(box(0, 0, 99, 99), point("spawn", 300, 300, accepting("escape")),
          point("key", 50, 50, accepting("buried")), thing(accepting("buried"), gid=1, at=(-99, 0)),
          layers=[tiles("")])
    assert_clean(cellbake, "level.tmx", "--start", "spawn", "--reach", "key")


@pytest.mark.parametrize("damage", [Path.unlink, lambda path: path.write_text("a pointer of Git LFS")])
def test_lint_needs_no_images(cellbake, tmp_path, damage):
    level(point("key", 48, 16), thing(gid=1, at=(99, 99)), layers=[tiles(box(0, 0, 32, 32)), layer([[1, 1]])])
    before = findings(cellbake, "level.tmx", "--reach", "key")
    [image] = tmp_path.glob("*.png")
    damage(image)
    assert findings(cellbake, "level.tmx", "--reach", "key", "--picture", "lint.png") == before


def test_a_map_that_was_not_walked_is_named_though_no_start_is_declared(cellbake):
    level(box(9, 9, 600, 600))
    assert "not walked, for lack of a start" in cellbake("lint", "level.tmx").stdout


def test_maps_without_walls_or_a_way_in_get_one_note_each(cellbake):
    for number in range(9):
        level(name=f"maps/{number}.tmx")
    level(box(9, 9, 600, 600), point("spawn", 99, 99), name="maps/room.tmx")
    bare, unwalked = json.loads(cellbake("lint", "maps", "--start", "spawn", "--json").stdout)["notes"]
    assert bare.startswith("no walls") and unwalked.startswith("not walked")
    assert all(note.endswith("maps/2.tmx and 6 more") for note in (bare, unwalked))


def test_outside_goes_by_the_ground(cellbake):
    level(box(-32, 0, 32, 32, name="at the edge"), box(-900, -900, 3000, 3000, name="all round"),
          point("off", 645, 10), box(-60, 0, 30, 9, tag("text", "scenery")))
    assert [one["name"] for one in findings(cellbake, "level.tmx")] == ["off"]
    level(point("on", 5, 5), point("off", -40, 320), orientation="isometric", grid=(64, 32))
    assert [one["name"] for one in findings(cellbake, "level.tmx")] == ["off"]
    level(point("on", -500, -500), point("off", 900, 0), infinite=1,
          layers=[tiles(""), chunked({(-16, -16): [[1]]})])
    assert [one["name"] for one in findings(cellbake, "level.tmx")] == ["off"]
    assert_clean(cellbake, level(point("anywhere", 9000, 9000), infinite=1))


def test_an_area_along_the_edge_is_there_to_be_entered(cellbake):
    level(box(0, -60, 640, 32, name="pit"), box(-40, 90, 32, 32, name="exit"),
          box(-80, 90, 32, 32, name="stray"), point("dot", -8, 90))
    assert [one["name"] for one in findings(cellbake, "level.tmx")] == ["stray", "dot"]
    assert findings(cellbake, "level.tmx", "--reach", "exit")[0]["name"] == "exit"


def test_a_world_is_one_ground(cellbake):
    level(point("over the border", 700, 100), wall((400, 300), (638, 300), id=1), name="a.tmx")
    level(point("off", 700, 100, id=1), wall((1, 300), (200, 300), id=2), name="b.tmx")
    write("all.world", {"maps": [{"fileName": "a.tmx", "x": 0, "y": 0},
                                 {"fileName": "b.tmx", "x": 640, "y": 0}]})
    found = findings(cellbake, "all.world")
    assert [(one["kind"], one["file"], one["object"], one["point"]) for one in found] == [
        ("near-miss", "a.tmx", 1, [639.5, 300]), ("outside", "b.tmx", 1, [1340, 100])]


def test_only_what_leads_to_nothing_dangles(cellbake):
    write("Scripts/Open.lua", "")
    fine = [prop("a", 0, type="object"), prop("b", 1, type="object"), prop("c", "", type="file"),
            prop("d", "../scripts/open.LUA", type="file"), prop("e", "../Scripts", type="file"),
            prop("f", "https://example.com/x", type="file")]
    assert_clean(cellbake, level(point("p", 9, 9, properties(*fine), id=1), name="maps/level.tmx"))
    nested = properties(prop("loot", None, properties(prop("icon", "no.png", type="file")), type="class"))
    level(box(9, 9, 9, 9, nested), layers=[properties(prop("boss", 7, type="object")), objects(nested)])
    assert kinds(cellbake, "level.tmx") == ["dangling"] * 3


def test_a_file_of_a_placed_tile_dangles_once(cellbake):
    write("step.ogg", "")
    sounds = (tile(number, properties(prop("sound", name, type="file")))
              for number, name in enumerate(["step.ogg", "splash.ogg", "unused.ogg"]))
    tiles = strip([solid(GREEN)] * 3, *sounds)
    write("level.tmx", tmx(tiles, layer([[1, 2], [2, 0x80000002]]), layer([[2, 0], [0, 0]], name="top"),
                           size=(2, 2)))
    [found] = findings(cellbake, "level.tmx")
    assert (found["kind"], found["layer"]) == ("dangling", "ground")
    assert "column 1, row 0" in found["message"] and "splash.ogg" in found["message"]


def test_a_heap_of_walls_is_refused(cellbake):
    def lattice(bars):
        places = [i / 4 for i in range(bars)]
        return level(*(box(at, -1, 0.125, 600) for at in places), *(box(-1, at, 600, 0.125) for at in places),
                     point("spawn", 620, 620, accepting("escape")))

    words = ["--lint-off", "near-miss", "--start", "spawn", "--body", 0.25]
    assert_clean(cellbake, lattice(100), *words)
    refusal = cellbake("lint", lattice(2000), *words, status=2).stderr
    assert "level.tmx" in refusal and "limit of 2480030000 steps" in refusal


def test_a_finding_is_accepted_on_its_object_its_layer_or_its_map(cellbake):
    def chest(*children):
        return point("chest", -99, 0, *children)

    assert_clean(cellbake, level(chest(accepting("buried, Outside")), chest(accepting(True))))
    assert_clean(cellbake, level(layers=[group(accepting("outside"), objects(chest()))]))
    assert_clean(cellbake, level(chest(), layers=[accepting("outside")]))
    assert_clean(cellbake, level(SLIT[0], box(203, 100, 100, 40, accepting("near-miss"))))
    assert kinds(cellbake, level(chest(accepting("buried")), chest(accepting(False)))) == ["outside"] * 2
    assert "level.tmx:2: " in cellbake("lint", level(chest(accepting("outsde"))), status=2).stderr


def test_no_property_of_lint_is_baked(cellbake, tmp_path):
    def bake(name, *extra):
        shapes = strip([solid(GREEN, (32, 32))], tile(0, *extra, objects(box(0, 0, 9, 9, *extra))))
        level(box(9, 9, 9, 9, *extra), point("chest", 99, 99, *extra), thing(*extra, gid=1, at=(200, 200)),
              layers=[*extra, shapes, group(*extra, layer([[1]], *extra)),
                      objects(*extra, box(300, 9, 9, 9, *extra), name="zones")])
        cellbake("build", "level.tmx", "-o", name, "--zone-layer", "zones")
        return contents(tmp_path / name)

    assert bake("marked", properties(**{"Lint-Accept": "buried", "lint-room": True})) == bake("plain")


def test_the_picture_leaves_out_a_layer_whose_group_is_off(cellbake):
    level(layers=[tiles(""), group(layer([[1]], name="roof"), name="inn", visible=0)])
    cellbake("lint", "level.tmx", "--separate-layer", "inn", "--separate-layer", "roof", "--picture", "a.png")
    picture = Image.open("a.png")
    assert picture.getpixel((9, 9)) == picture.getpixel((99, 99))


def test_a_project_turns_kinds_off_and_build_takes_its_keys(cellbake):
    for name in "a.tmx", "b.tmx":
        level(*HOLE, point("spawn", 9, 9), name=name)
    write("cellbake.toml", 'output = "out"\nstart = "spawn"\nbody = 4.5\nlink = ["map:to"]\nteleport = "to"\n'
          'lint-off = ["escape"]\n[[map]]\ninput = "b.tmx"\nlint-off = "near-miss"\n')
    assert [(one["file"], one["kind"]) for one in findings(cellbake)] == [("a.tmx", "near-miss"),
                                                                          ("b.tmx", "escape")]
    cellbake("build")
    cellbake("verify")
    write("cellbake.toml", '\nlint-off = "escapes"')
    assert "cellbake.toml:2: " in cellbake("lint", status=2).stderr


@pytest.mark.parametrize("words", [
    ["--body", "0"], ["--body", "wide"], ["--body", "1e9"], ["--link", ":a"], ["--link", "a:b:c"],
    ["--link", "a={x}"], ["--link", "a={mpa}"], ["--update-baseline"], ["--start", "nobody"],
    ["--picture", "level.tmx"]])
def test_bad_usage(cellbake, words):
    cellbake("lint", level(), *words, status=2)


def test_a_broken_map_does_not_hide_the_findings_of_others(cellbake):
    level(*HOLE, name="maps/b.tmx")
    write("maps/a.tmx", tmx()[:-4])
    summary = json.loads(cellbake("lint", "maps", "--json", status=2).stdout)
    assert [one["file"] for one in summary["errors"] + summary["findings"]] == ["maps/a.tmx", "maps/b.tmx"]


def test_github_gets_one_annotation_on_the_line_of_the_map(cellbake, tmp_path):
    level(point("a\n::error::100%", -99, 0), name="maps/a,b.tmx")
    github = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(tmp_path)}
    lines = cellbake("lint", "a,b.tmx", cwd=tmp_path / "maps", env=github, status=1).stdout.splitlines()
    assert [line for line in lines if line.startswith("::")] == [
        '::error file=maps/a%2Cb.tmx,line=2::outside at -99,0: "a%0A::error::100%25" lies off the map']


def test_each_map_of_a_batch_gets_a_picture(cellbake):
    level(*HOLE, name="maps/holed.tmx")
    level(name="maps/whole.tmx")
    cellbake("lint", "maps", "--picture", "lint.png", status=1)
    rings = [Image.open(f"lint-{name}.png").convert("RGB").getpixel((251, 312))
             for name in ("holed", "whole")]
    assert rings[0] == (255, 0, 0) != rings[1]


def test_what_lies_far_off_the_map_has_its_whole_ring_in_the_picture(cellbake):
    cellbake("lint", level(point("chest", 9000, -9000)), "--picture", "lint.png", status=1)
    pixel = Image.open("lint.png").convert("RGB").getpixel
    assert pixel((613, 14)) == pixel((638, 14)) == pixel((626, 1)) == (255, 0, 0)


def test_a_flood_of_findings_is_counted(cellbake):
    summary = json.loads(cellbake("lint", level(*[point("p", -99, 0)] * 1003), "--json", status=1).stdout)
    assert [one["line"] for one in summary["findings"]] == list(range(2, 1002))
    assert "3 more" in summary["notes"][0]


def test_the_command_that_init_adds_to_tiled(cellbake, tmp_path):
    level(*HOLE)
    cellbake("init")
    [project] = tmp_path.glob("*.tiled-project")
    commands = json.loads(project.read_bytes())["commands"]
    write(project, {"folders": ["."], "commands": commands[:1]})
    cellbake("init")
    assert json.loads(project.read_bytes())["commands"] == commands
    done = run_as_tiled_does(commands[1], project, tmp_path / "level.tmx")
    assert b"near-miss" in done.stdout and not done.stderr


def test_a_stray_click_off_the_map_is_no_entity_that_is_missed(cellbake):
    level(box(900, 900, 0, 0, id=1), box(900, 900, 0, 0, id=2, name="key"), point("", 900, 900, id=3))
    assert [one["object"] for one in findings(cellbake, "level.tmx")] == [2, 3]


def test_a_stray_click_on_the_layer_of_the_start_counts_only_if_it_is_the_start(cellbake):
    words = ["level.tmx", "--start", "things", "--lint-off", "escape"]
    level(box(900, 900, 0, 0))
    assert kinds(cellbake, *words) == ["outside"]
    level(box(900, 900, 0, 0), box(90, 90, 0, 0))
    assert_clean(cellbake, *words)
