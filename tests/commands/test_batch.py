"""Many maps in one run, each to a subfolder."""
import json
import shutil

import pytest

from maps import layer, write
from projects import (ROWS, TILESET, contents, manifest, names, random_rows, replace, write_game,
                      write_map, write_sheet)


@pytest.fixture
def out(tmp_path):
    write_game(tmp_path, "maps/town.tmx", "maps/deep/cave.tmj", "maps/old.json", "other/field.tmx")
    write(tmp_path / "game.tiled-project", '{"folders": ["maps"]}')
    return tmp_path / "out"


@pytest.mark.parametrize("inputs, expected", [
    (["maps/town.tmx", "other/field.tmx", "./maps/town.tmx"], ["field", "town"]),
    (["maps"], ["cave", "old", "town"]),
    (["other"], ["field"]),
    (["maps", "maps/deep", "other/field.tmx"], ["cave", "field", "old", "town"]),
    (["game.tiled-project"], ["cave", "old", "town"]),
])
def test_a_subfolder_for_each_map(cellbake, out, inputs, expected):
    cellbake("build", *inputs, "-o", out)
    assert names(out) == expected


def test_a_batch_bakes_as_single_runs_do(cellbake, tmp_path):
    """Sheets of one name in two folders must not be mixed up where decoded images are shared."""
    for i, folder in enumerate(["a", "b"]):
        write_game(tmp_path / "in" / folder, f"{folder}1.tmx")
        write_sheet(tmp_path / "in" / folder / "tiles.png", i)
        write_map(tmp_path / "in" / folder / f"{folder}2.tmj", random_rows(i, 9))
    cellbake("build", "in", "-o", "out", "--src-prefix", "meta/", "-j4")
    for path in tmp_path.glob("in/*/*.tm?"):
        cellbake("build", path, "-o", f"single/{path.stem}", "--src-prefix", f"meta/{path.stem}/")
    assert contents(tmp_path / "out") == contents(tmp_path / "single")
    assert manifest(tmp_path / "out/b2")["srcPrefix"] == "meta/b2/"


def test_what_is_not_a_map_is_left_out(cellbake, out, tmp_path):
    for name in ["rules.tmx", "rules2.tmj"]:
        rules = write_map(tmp_path / "maps" / name)
        replace(rules, "Ground", "input_Ground")
        replace(rules, "Things", "output_Things")
    for name, text in {"package.json": '{"name": "game"}', "list.json": "[1]", "torn.json": '{"a": ',
                       "set.json": '{"type": "tileset", "tilecount": 1}', "._town.tmx": "\0\5",
                       "sprite.json": '{"frames": [], "meta": {"layers": [{"name": "body"}]}}',
                       ".git/copy.tmx": "", "node_modules/copy.tmx": "",
                       "bower_components/copy.tmx": ""}.items():
        write(tmp_path / "maps" / name, text)
    replace(tmp_path / "maps/town.tmx", "Things", "input_zones")
    cellbake("build", "maps", "-o", out)
    assert names(out) == ["cave", "old", "town"]


def test_output_inside_the_input_is_not_baked_again(cellbake, tmp_path):
    write_game(tmp_path)
    for _ in range(2):
        cellbake("build", ".", "-o", "out", "--tmx")
    assert names(tmp_path / "out") == ["town"]


def test_maps_of_one_name_never_collide(cellbake, tmp_path):
    maps = ["a/town.tmx", "b/town.tmx", "b/town.tmj", "c/Town.tmx", "a-town.tmx", "a/b/town.tmx",
            "a-b/town.tmx"]
    write_game(tmp_path / "in", *maps)
    for name in maps:
        replace(tmp_path / "in" / name, "1,2,3,4", f"{maps.index(name) + 1},2,3,4")
    summary = json.loads(cellbake("build", "in", "-o", "out", "--json").stdout)
    assert len({entry["output"].lower() for entry in summary["maps"]}) == len(maps)
    assert cellbake("verify", "out", "--source", "in").stdout.count("verified") == len(maps)


@pytest.mark.parametrize("name, keep", [("town.tmx", 200), ("old.json", 300), ("deep/cave.tmj", 0)])
def test_a_broken_map_does_not_stop_the_rest(cellbake, out, tmp_path, name, keep):
    broken = tmp_path / "maps" / name
    write(broken, broken.read_text()[:keep])
    done = cellbake("build", "maps", "-o", out, status=2)
    assert done.stderr.startswith(f"error: maps/{name}:")
    assert f"failed maps/{name}" in done.stdout and done.stdout.endswith("2 maps baked, 1 failed\n")
    assert set(names(out)) == {"cave", "old", "town"} - {broken.stem}


def test_maps_that_fail_at_once_keep_their_own_errors_and_leave_no_folder(cellbake, tmp_path):
    """Repeated, since the threads race to make and to remove the folder that they share."""
    for name in "abcdef":
        write(tmp_path / f"{name}.tmx", "<map")
    for _ in range(30):
        assert cellbake("build", ".", "-o", "new/out", "-j4", status=2).stderr.count("not valid XML") == 6
        assert not (tmp_path / "new").exists()


def test_a_folder_without_maps_is_an_error(cellbake, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "empty: holds no Tiled map" in cellbake("build", "empty", "-o", "out", status=2).stderr


def test_verify_checks_every_folder(cellbake, out):
    cellbake("build", "maps", "-o", out)
    assert cellbake("verify", out).stdout.count("verified") == 3
    (out / "old/0-0_down.png").unlink()
    report = cellbake("verify", out, status=1).stdout
    assert "out/old/0-0_down.png" in report and report.count("verified") == 2


def test_verify_does_not_pass_over_a_folder_that_lost_its_manifest(cellbake, out):
    cellbake("build", "maps", "-o", out)
    (out / "old/manifest.json").unlink()
    assert "out/old" in cellbake("verify", out, status=1).stdout


def test_verify_finds_stale_unbaked_and_orphaned_folders(cellbake, out, tmp_path):
    cellbake("build", "maps", "-o", out)
    replace(tmp_path / "maps/town.tmx", "1,2,3,4", "4,3,2,1")
    shutil.move(tmp_path / "maps/old.json", tmp_path / "maps/new.json")
    report = cellbake("verify", out, "--source", "maps", status=1).stdout
    assert {line.split("/")[1] for line in report.splitlines() if line.startswith("fault")} == {
        "town", "old", "new"}
    assert "no map bakes to out/old" in cellbake("build", "maps", "-o", out).stdout


@pytest.mark.parametrize("shared, expected", [
    ("tiles.tsx", ["cave", "old"]), ("own.tsx", ["town"]), ("door.tx", ["cave", "old", "town"])])
def test_a_shared_file_means_the_maps_that_use_it(cellbake, out, tmp_path, shared, expected):
    write(tmp_path / "own.tsx", TILESET)
    replace(tmp_path / "maps/town.tmx", "tiles.tsx", "own.tsx")
    cellbake("build", shared, "-o", out)
    assert names(out) == expected


def test_a_tileset_that_no_map_uses(cellbake, out, tmp_path):
    write(tmp_path / "spare.tsx", TILESET)
    assert "no map uses spare.tsx" in cellbake("build", "spare.tsx", "-o", out).stdout
    assert not out.exists()


def left_out(done):
    return {entry["input"]: entry["reason"] for entry in json.loads(done.stdout)["leftOut"]}


def test_whatever_might_be_a_map_is_named_when_it_is_left_out(cellbake, out, tmp_path):
    text = (tmp_path / "maps/town.tmx").read_text()
    reasons = {".drafts": "hidden", ".town.tmx": "hidden", "node_modules": "packages", "bin": "build folder",
               "export.xml": "list it", "all.world": "list it", "new.json": "empty"}
    for name, content in {".drafts/a/b.tmx": text, ".town.tmx": text, "node_modules/b.tmx": text,
                          "bin/CMakeCache.txt": "", "bin/b.tmx": text, "export.xml": text, "all.world": "{}",
                          "new.json": "", ".idea/notes.xml": "<a/>", "package.json": "{}"}.items():
        write(tmp_path / "maps" / name, content)
    write(tmp_path / "game.tiled-project", '{"folders": ["maps", "gone"]}')
    reasons = {"gone": "no such folder", **{f"maps/{name}": reason for name, reason in reasons.items()}}
    for words in [["build", "game.tiled-project", "-o", out],
                  ["verify", out, "--source", "game.tiled-project"]]:
        found, printed = left_out(cellbake(*words, "--json")), cellbake(*words).stdout
        assert found.keys() == reasons.keys()
        for name, reason in reasons.items():
            assert reason in found[name] and f"left out {name}: {found[name]}" in printed
    listed = cellbake("build", "maps", "maps/export.xml", "-o", out, "--json")
    assert "maps/export.xml" not in left_out(listed)
    assert "export" in names(out)


@pytest.mark.parametrize("more, rule_list, is_rules", [
    ([], None, False), (["Floor", "output_Belts"], None, False), (["output_Belts"], None, True),
    ([], "# Mine\r\n[town*]\r\nmore.txt\r\n", True), ([], "other.tmx\n", False)])
def test_a_level_is_told_from_a_rule_map(cellbake, out, tmp_path, more, rule_list, is_rules):
    mill = write_map(tmp_path / "maps/mill.tmx", more="".join(layer(ROWS, name=name) for name in more),
                     tileset="../tiles.tsx", template="../door.tx")
    replace(mill, "Ground", "Input_Belts")
    replace(mill, "Things", "Output_Zones")
    if rule_list:
        write(tmp_path / "maps/deep/rules.txt", rule_list)
        write(tmp_path / "maps/deep/more.txt", "..\\Mill.tmx")
    found = left_out(cellbake("build", "maps", "-o", out, "--json"))
    assert ("maps/mill.tmx" in found, "mill" in names(out)) == (is_rules, not is_rules)


@pytest.mark.parametrize("encode", [
    lambda text: text.encode("utf-16"), lambda _: b'{ "compressionlevel":-1,'])
def test_a_damaged_json_map_fails_and_is_not_passed_over(cellbake, out, tmp_path, encode):
    path = tmp_path / "maps/old.json"
    path.write_bytes(encode(path.read_text()))
    assert "failed maps/old.json" in cellbake("build", "maps", "-o", out, status=2).stdout


@pytest.mark.parametrize("name", ["inn", "1-1"])
def test_a_map_in_its_own_baked_folder_is_neither_dropped_nor_to_be_deleted(cellbake, tmp_path, name):
    write_game(tmp_path, "maps/cave.tmx", f"maps/{name}/{name}.tmx", f"maps/{name}/up/attic.tmx")
    for _ in range(2):
        assert cellbake("build", "maps", "-o", "maps").stdout.endswith("3 maps baked, 0 failed\n")
    cellbake("verify", "maps", "--source", "maps")
    (tmp_path / f"maps/{name}/{name}.tmx").rename(tmp_path / f"maps/{name}/tavern.tmx")
    for printed in [cellbake("build", "maps", "-o", "maps").stdout,
                    cellbake("verify", "maps", "--source", "maps", status=1).stdout]:
        assert "keep the folder's other files" in printed and "delete" not in printed


@pytest.mark.parametrize("source", [[], ["--source", "maps/town.tmx"]])
@pytest.mark.parametrize("below", [".", "far/down"])
def test_verify_checks_the_folders_inside_a_baked_one(cellbake, out, source, below):
    cellbake("build", "maps/town.tmx", "-o", out)
    cellbake("build", "maps", "-o", out / below)
    assert cellbake("verify", out, *source).stdout.count("verified") == 4
    (out / below / "old/0-0_down.png").unlink()
    assert "old/0-0_down.png" in cellbake("verify", out, *source, status=1).stdout


def test_a_single_bake_left_at_the_top_of_a_batch_is_reported(cellbake, out):
    cellbake("build", "maps/town.tmx", "-o", out)
    assert "no map bakes to out any more" in cellbake("build", "maps", "-o", out).stdout
    assert "delete" not in cellbake("verify", out, "--source", "maps", status=1).stdout


@pytest.mark.parametrize("text", [None, "", "\0\0\0", '{"generator": "cellbake"'])
@pytest.mark.parametrize("holds_more", [False, True])
def test_the_advice_for_a_lost_manifest_works(cellbake, out, text, holds_more):
    build = ["build", "maps/town.tmx", "-o", out]
    cellbake(*build)
    baked = list(out.iterdir())
    (out / "manifest.json").unlink()
    if text is not None:
        write(out / "manifest.json", text)
    if holds_more:
        write(out / "notes.txt", "mine")
    advice = cellbake("verify", out, status=1).stdout
    if "first delete the folder" in advice:
        shutil.rmtree(out)
    elif "first" in advice:
        for path in baked:
            if f" {path.suffix}" in advice or f"move {path.name}" in advice:
                path.unlink()
    cellbake(*build)
    cellbake("verify", out)
    assert (out / "notes.txt").exists() == holds_more


def test_a_glob_on_the_command_line_needs_no_shell(cellbake, out):
    cellbake("build", "**/*.tm?", "-o", out)
    assert names(out) == ["cave", "field", "town"]


def test_render_offers_the_maps_of_a_batch(cellbake, out):
    cellbake("build", "maps", "-o", out)
    assert "out/cave, out/old, out/town" in cellbake("render", out, "-o", "a.png", status=2).stderr
    cellbake("build", "other", "-o", "one")
    cellbake("render", "one", "-o", "a.png")
