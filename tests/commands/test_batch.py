"""Many maps in one run, each to a subfolder."""
import json
import shutil

import pytest

from maps import write
from projects import (TILESET, contents, manifest, names, random_rows, replace, write_game, write_map,
                      write_sheet)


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
                       ".git/copy.tmx": "", "node_modules/copy.tmx": ""}.items():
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
