"""cellbake init, and the command that it gives to Tiled."""
import json
import os
import re
import shutil
import subprocess
import tomllib

import pytest

from maps import layer, objects, properties, thing, tile, write
from platforms import IS_WINDOWS, file_name, run_as_tiled_does
from projects import (ROWS, TILESET, age, contents, is_valid, manifest, names, replace, write_game, write_map,
                      written)

PUBSPEC = "dependencies:\n  flutter:\n    sdk: flutter\n"


@pytest.fixture
def game(tmp_path):
    write_game(tmp_path / "моя game", "maps/old town.tmx", "maps/cave.tmj")
    return tmp_path / "моя game"


def baked_options(cellbake, game):
    cellbake("init", cwd=game)
    cellbake("build", cwd=game)
    return manifest(game / "baked/old town")["options"]


def test_a_plain_game_keeps_the_defaults(cellbake, game):
    options = baked_options(cellbake, game)
    cellbake("build", "maps/cave.tmj", "-o", "plain", "--no-config", cwd=game)
    assert options == manifest(game / "plain")["options"]
    assert names(game / "baked") == ["cave", "old town"]


def test_rules_are_found(cellbake, game):
    layers = ["Over1", "Over2", 'Above "all"', "Clover"]
    more = "".join(layer(ROWS, name=name) for name in layers)
    more += layer([[min(gid, 1) for gid in row] for row in ROWS], name="Collision")
    write_map(game / "maps/old town.tmx", more=more, tileset="../tiles.tsx", template="../door.tx")
    tiles = tile(1, type="above") + tile(2, properties(collides=True))
    replace(game / "tiles.tsx", "</tileset>", tiles + "</tileset>")
    options = baked_options(cellbake, game)
    assert set(options["highLayer"]) == {"xx*", "Over*", 'Above "all"'}
    assert set(options["highClass"]) == {"high", "above"}
    assert options["collisionLayer"] == options["skipLayer"] == ["Collision"]
    assert options["collisionProperty"] == ["collides"]


def test_a_collision_layer_without_a_name_still_blocks(cellbake, game):
    replace(game / "maps/cave.tmj", '"name": "Things"', '"name": "", "class": "collision"')
    replace(game / "maps/cave.tmj", '"id": 2,', '"id": 2, "name": "wall",')
    baked_options(cellbake, game)
    assert 2 not in [entity["id"] for entity in manifest(game / "baked/cave")["entities"]]


def test_a_rule_that_is_set_is_not_suggested_again(cellbake, game):
    replace(game / "tiles.tsx", '<tile id="14" type="high"/>', '<tile id="14" type="above"/>')
    replace(game / "maps/cave.tmj", "14,15", "14,1")
    cellbake("init", cwd=game)
    assert "--high-class" not in cellbake("build", cwd=game).stdout


def test_images_named_from_the_asset_root_are_found(cellbake, game):
    (game / "art").mkdir()
    (game / "tiles.png").rename(game / "art/tiles.png")
    (game / "tiles.tsx").rename(game / "maps/tiles.tsx")
    replace(game / "maps/tiles.tsx", "tiles.png", "art/tiles.png")
    for name in ["old town.tmx", "cave.tmj"]:
        replace(game / "maps" / name, "../tiles.tsx", "tiles.tsx")
    assert baked_options(cellbake, game)["imageRoot"] == [".."]


@pytest.mark.parametrize("start", [".", "maps"])
def test_a_new_flutter_game_gets_packs_in_one_folder(cellbake, game, start):
    write(game / "pubspec.yaml", PUBSPEC)
    printed = cellbake("init", cwd=game / start).stdout
    assert re.findall("(?m)^    - (.*)", printed) == ["assets/maps/"] and "flame_cellbake" in printed
    assert "note" not in cellbake("build", "--bleed", 1, cwd=game / start).stdout
    assert names(game / "assets/maps") == ["cave.cellpack", "old town.cellpack"]


@pytest.mark.parametrize("outer", [None, "name: workspace\n", PUBSPEC])
def test_the_flutter_game_is_the_one_round_the_maps(cellbake, game, outer):
    write(game / "pubspec.yaml", PUBSPEC)
    if outer:
        write(game.parent / "pubspec.yaml", outer)
    assert "game/pubspec.yaml" in cellbake("init", cwd=game.parent).stdout
    cellbake("build", cwd=game.parent)
    assert names(game / "assets/maps") == ["cave.cellpack", "old town.cellpack"]


@pytest.mark.parametrize("file, text, home, pack", [
    ("main.lua", "function love.draw() end", ".", "baked/cave.cellpack"),
    ("src/conf.lua", "\ufefffunction love.conf(t)\r\nend", "src", "baked/cave.cellpack"),
    ("data/setup.py", "import pygame as pg", ".", "data/baked/cave.cellpack")])
def test_a_game_for_pygame_or_love_gets_packs_that_it_can_open(cellbake, game, file, text, home, pack):
    write(game / file, text)
    assert f'("{pack}")' in cellbake("init", cwd=game).stdout
    cellbake("build", cwd=game)
    assert (game / home / pack).is_file()


@pytest.mark.parametrize("files, served, url", [
    ({"package.json": '{"dependencies": {"phaser": "^4", "vite": "^8"}}'}, "public", "baked/cave.cellpack"),
    ({"web/package.json": '{"dependencies": {"phaser": "^3"}}', "web/static/assets/hero.txt": ""},
     "web/static", "assets/baked/cave.cellpack"),
    ({"index.html": '<script src="lib/phaser.min.js">', "static/a.css": ""}, ".", "baked/cave.cellpack")])
def test_a_game_for_phaser_gets_packs_that_its_page_can_fetch(cellbake, game, files, served, url):
    for name, text in files.items():
        write(game / name, text)
    assert f'this.load.cellbake("cave", "{url}")' in cellbake("init", cwd=game).stdout
    cellbake("build", cwd=game)
    assert (game / served / url).is_file()


def test_a_script_alone_makes_no_engine(cellbake, game):
    write(game / "package.json", '{"keywords": ["phaser"], "dependencies": {"vite": "^8"}}')
    write(game / "main.lua", "print(1)")
    write(game / "tools/export.py", "import json")
    assert "cellpack" not in cellbake("init", cwd=game).stdout


def test_a_dart_server_is_no_flutter_game(cellbake, game):
    write(game / "pubspec.yaml", "dependencies:\n  shelf: any\n")
    assert "pubspec" not in cellbake("init", cwd=game).stdout


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_flutter_game_with_cell_files_keeps_their_form(cellbake, game, is_ours):
    cellbake("build", "maps/cave.tmj", "-o", "assets/cells/cave", "--cell", "48x32", cwd=game)
    if not is_ours:
        (game / "assets/cells/cave/manifest.json").unlink()
    write(game / "pubspec.yaml", PUBSPEC)
    cellbake("init", cwd=game)
    cellbake("build", cwd=game)
    folder = "cells" if is_ours else "cells-2"
    stored = manifest(game / "assets" / folder / "old town")
    assert (stored["cell"], stored["srcPrefix"]) == ([48, 32], f"{folder}/old town/")


@pytest.mark.parametrize("start", [".", "maps"])
def test_a_flutter_game_that_lists_cell_folders(cellbake, game, start):
    text = "flutter:\n  assets:\n    - assets/metaData/cave/\n    - 'assets/metaData/home/' # The town\n"
    pubspec = write(game / "pubspec.yaml", text)
    printed = cellbake("init", cwd=game / start).stdout
    assert re.findall("(?m)^    - (.*)", printed) == ['"assets/metaData/old town/"']
    assert "no map is baked to assets/metaData/home/, which" in printed and "`cell` is the default" in printed
    cellbake("build", cwd=game / start)
    [atlas] = re.findall('src="(.*?)"', (game / "assets/metaData/cave/0-0_down.anim").read_text())
    assert (game / "assets" / atlas).is_file()
    assert pubspec.read_text() == text


@pytest.mark.parametrize("text", [
    "{}", '{"commands":[]}', '\ufeff{\r\n\t"folders": ["maps"],\r\n\t"x": 1.50\r\n}\r\n',
    '{\n    "commands": [\n    ],\n    "folders": [\n        "."\n    ]\n}\n',
    '{"a": "commands", "b": {"commands": []}, "commands": [{"name": "\\"]\\u00e9\\\\"}], "z": ["}"]}'])
def test_the_tiled_project_only_gains_the_command(cellbake, game, text):
    project = write(game / "game.tiled-project", text)
    cellbake("init", cwd=game)
    before, after = text.encode(), project.read_bytes()
    assert any(after.startswith(before[:i]) and after.endswith(before[i:]) for i in range(len(before)))
    old, new = json.loads(before), json.loads(after)
    assert [new["commands"].pop()["name"] for _ in range(2)] == ["Lint map", "Bake cells"]
    assert new == {"commands": [], **old}
    assert b"\r" not in before or after.count(b"\n") == after.count(b"\r\n")


def test_exported_copies_are_excluded_and_the_project_of_the_sources_is_used(cellbake, game):
    shutil.copytree(game / "maps", game / "assets")
    assert "assets-cave for assets/cave.tmj" in cellbake("init", cwd=game).stdout
    for made in "cellbake.toml", f"{game.name}.tiled-project":
        (game / made).unlink()
    project = write(game / "maps/levels.tiled-project", "{}")
    replace(game / "maps/old town.tmx", "</map>",
            '<editorsettings><export target="../assets/old town.tmx"/></editorsettings></map>')
    replace(game / "maps/cave.tmj", '"orientation"',
            '"editorsettings": {"export": {"target": "../assets/cave.tmj"}}, "orientation"')
    assert "assets/cave.tmj: it is exported from maps/cave.tmj" in cellbake("init", cwd=game).stdout
    cellbake("build", cwd=game)
    assert names(game / "baked") == ["cave", "old town"]
    assert list(game.rglob("*.tiled-project")) == [project] and "Bake cells" in project.read_text()


def export_old_town(game, target):
    replace(game / "maps/old town.tmx", "</map>",
            f'<editorsettings><export target="{target}"/></editorsettings></map>')


def test_an_export_stands_in_for_a_source_that_cannot_be_baked(cellbake, game):
    shutil.copy(game / "maps/cave.tmj", game / "maps/old town.tmj")
    export_old_town(game, "old town.tmj")
    replace(game / "maps/old town.tmx", "</map>",
            '<imagelayer id="99" name="sky"><image source="lost.png"/></imagelayer></map>')
    said = cellbake("init", cwd=game).stdout
    assert "excluded maps/old town.tmx" in said and "exported" not in said
    cellbake("build", cwd=game)
    assert names(game / "baked") == ["cave", "old town"]


def test_the_export_target_that_a_saved_copy_inherits_excludes_nothing(cellbake, game):
    export_old_town(game, "cave.tmj")
    assert "excluded" not in cellbake("init", cwd=game).stdout
    cellbake("build", cwd=game)
    assert names(game / "baked") == ["cave", "old town"]


def test_a_config_that_is_kept_is_checked_and_one_above_is_named(cellbake, game):
    write(game / "cellbake.toml", "cell = [")
    assert "cellbake.toml:1" in cellbake("init", cwd=game, status=2).stderr
    assert "cellbake.toml no longer applies" in cellbake("init", cwd=game / "maps").stdout


def test_a_second_run_changes_nothing(cellbake, game):
    cellbake("init", game)
    replace(game / "cellbake.toml", "352x288", "64x64")
    age(game)
    assert cellbake("init", game).stdout.count("kept") == 2
    assert written(game) == set()


@pytest.mark.parametrize("text", ['{"folders": [', '{"commands": 1}', "[]"])
def test_a_broken_project_is_refused_and_nothing_is_written(cellbake, game, text):
    write(game / "game.tiled-project", text)
    before = contents(game)
    assert cellbake("init", cwd=game, status=2).stderr.startswith("error: game.tiled-project")
    assert contents(game) == before


@pytest.mark.parametrize("name", [b"bad", "плохая #1 [*]".encode(), b"caf\xe9", b'line\nbreak "x"'])
@pytest.mark.parametrize("fault", ["not valid XML", "is missing", "damaged"])
def test_a_map_that_cannot_be_baked_is_excluded_with_the_reason(cellbake, game, name, fault):
    """A damaged image shows only when it is decoded."""
    write(game / "other/tiles.tsx", TILESET.replace("tiles.png", "own.png"))
    if fault == "damaged":
        (game / "other/own.png").write_bytes((game / "tiles.png").read_bytes()[:-900] + bytes(900))
    bad = write_map(game / f"other/{file_name(name)}.tmx", template="../door.tx",
                    more=layer(ROWS, name="Roof"))
    if fault == "not valid XML":
        write(bad, "<map")
    assert "excluded other/" in cellbake("init", cwd=game).stdout
    text = (game / "cellbake.toml").read_text("utf-8")
    assert re.search(f'(?m)^    "other/.*tmx",  # .*{fault}', text)
    assert "high-layer" not in tomllib.loads(text) and is_valid(text)
    assert "note" not in cellbake("build", cwd=game).stdout
    assert names(game / "baked") == ["cave", "old town"]


def test_nothing_is_set_up_when_no_map_can_be_baked(cellbake, game):
    (game / "tiles.tsx").unlink()
    before = contents(game)
    assert "tiles.tsx" in cellbake("init", cwd=game, status=2).stderr
    assert contents(game) == before


@pytest.mark.parametrize("obstacle", [
    "baked", "baked/cave", "baked/cave/0-0.objXml", "baked/cave/manifest.json"])
def test_an_output_that_a_build_would_refuse_is_avoided(cellbake, game, obstacle):
    mine = write(game / obstacle, "mine")
    assert "the output is baked-2" in cellbake("init", cwd=game).stdout
    cellbake("build", cwd=game)
    assert mine.read_text() == "mine"


def test_what_a_search_leaves_out_is_named_once(cellbake, game):
    for name in ["maps/a.tmx", "maps/rules/a.tmx", "maps/rules/more/b.tmx"]:
        rules = write_map(game / name, more=layer(ROWS, name="output_Ground"))
        replace(rules, '"Ground"', '"input_Ground"')
        replace(rules, "Things", "rule_options")
    write(game / "maps/all.world", "{}")
    printed = cellbake("init", cwd=game).stdout
    assert "3 maps of automapping rules" in printed
    assert re.search("all.world.* move it from `exclude`", printed)
    assert "note" not in cellbake("build", cwd=game).stdout
    replace(game / "cellbake.toml", 'input = ["maps"]', 'input = ["maps", "maps/all.world"]')
    assert "`exclude` has it too" in cellbake("build", cwd=game).stdout


def guessed(cellbake, game, more):
    write_map(game / "maps/old town.tmx", more=more, tileset="../tiles.tsx", template="../door.tx")
    printed = cellbake("init", cwd=game).stdout
    assert "matches no" not in cellbake("build", cwd=game).stdout
    text = (game / "cellbake.toml").read_text("utf-8")
    assert is_valid(text)
    return tomllib.loads(text), printed


@pytest.mark.parametrize("layers, option, values, count", [
    ("over-player a-over-player overPlayer2 ground-over Overlay", "high-layer",
     ["*over?player*", "overPlayer*", "xx*"], 2),
    ("Over1 Over2 Overlay", "high-layer", ["Over1", "Over2", "xx*"], 1),
    ("Roofs inn_roof waterproof", "high-layer", ["inn_roof", "Roofs", "xx*"], 1),
    ("a-collisions b-collisions-2 collisions-c", "collision-layer", ["*collisions*"], 3),
    ("Collision Collisions treecollision", "collision-layer", ["*collision*"], 3),
    ("a-collision b-collision no-collision", "collision-layer", ["a-collision", "b-collision"], 1),
    ("change-points inn-change-points", "zone-layer", ["*change?points*"], 2),
    ("Fringe", "sort-layer", ["Fringe"], 1)])
def test_few_globs_cover_the_names_and_no_others(cellbake, game, layers, option, values, count):
    options, printed = guessed(cellbake, game, "".join(layer(ROWS, name=name) for name in layers.split()))
    assert options[option] == values
    assert re.search(f'{option} +"{re.escape(values[0])}" +{count} layer', printed)


def test_shapes_that_are_no_walls_are_kept_from_blocking(cellbake, game):
    def shapes(name, *classes):
        return objects(*(thing(at=(40, 40), size=(9, 9), type=one) for one in classes), name=name)

    more = shapes("encounter_zones", "") + shapes("nodes", "enemy", "enemy", "wall", "movingPlatform")
    options, printed = guessed(cellbake, game, more + objects(thing(name="PlayerStart", at=(9, 9))))
    assert (options["zone-layer"], options["collision-class"]) == (["encounter_zones"], ["wall"])
    assert "2 enemy, 1 movingPlatform" in printed and re.search('start +"PlayerStart" +1 object', printed)


def test_a_folder_without_maps_is_refused(cellbake, tmp_path):
    assert "holds no Tiled map" in cellbake("init", status=2).stderr
    assert names(tmp_path) == []


@pytest.mark.parametrize("project", [None, "game.tiled-project", "maps/game.tiled-project"])
@pytest.mark.parametrize("file, expected", [
    ("maps/old town.tmx", ["old town"]), ("tiles.tsx", ["cave", "old town"])])
def test_the_command_as_tiled_runs_it(cellbake, game, project, file, expected):
    if project:
        write(game / project, '{"folders": ["."]}')
    cellbake("init", cwd=game)
    [path] = game.rglob("*.tiled-project")
    [command, _] = json.loads(path.read_bytes())["commands"]
    assert command["enabled"] and command["showOutput"] and command["saveBeforeExecute"]
    done = run_as_tiled_does(command, path, game / file)
    assert (done.returncode, done.stderr) == (0, b"")
    assert names(game / "baked") == expected


@pytest.mark.skipif(IS_WINDOWS, reason="there the desktop has the PATH of the shell")
def test_a_program_that_only_the_shell_finds_is_named_by_its_path(program, game, tmp_path):
    (tmp_path / "my bin").mkdir()
    (tmp_path / "my bin/cellbake").symlink_to(program)
    desktop = {**os.environ, "PATH": "/usr/bin:/bin"}
    subprocess.run(["cellbake", "init"], cwd=game, check=True, capture_output=True,
                   env={**desktop, "PATH": f"{tmp_path}/none:{tmp_path}/my bin:/usr/bin"})
    [project] = game.glob("*.tiled-project")
    [command, _] = json.loads(project.read_bytes())["commands"]
    assert command["command"] == str(tmp_path / "my bin/cellbake")
    assert run_as_tiled_does(command, project, game / "maps/cave.tmj", desktop).returncode == 0


@pytest.mark.parametrize("theirs, ours", [
    ([], ["F6", "F7"]), ([{"shortcut": "F6"}], ["F7", "F8"]), ([{"shortcut": "Ctrl+F6"}, 7], ["F6", "F7"]),
    ([{"Shortcut": "f7, A"}, {"shortcut": "F8"}], ["F6", "F9"])])
def test_the_key_of_another_command_is_left_to_it(cellbake, game, theirs, ours):
    project = write(game / "game.tiled-project", json.dumps({"commands": theirs}))
    assert f'"Bake cells" ({ours[0]}) and "Lint map" ({ours[1]})' in cellbake("init", cwd=game).stdout
    assert [command["shortcut"] for command in json.loads(project.read_bytes())["commands"][-2:]] == ours


def test_a_command_from_another_machine_is_named(cellbake, game):
    write(game / "game.tiled-project", '{"commands": [{"name": "Bake cells", "command": "/gone/cellbake"}]}')
    assert '"Bake cells" runs /gone/cellbake, which' in cellbake("init", cwd=game).stdout


def test_the_project_keeps_its_mode_its_link_and_its_neighbours(cellbake, game):
    real = write(game / "kept/real", "{}")
    real.chmod(0o640)
    (game / "game.tiled-project").symlink_to(real)
    mine = [write(game / name, "mine") for name in ["game.tiled-project.tmp", "kept/real.tmp"]]
    cellbake("init", cwd=game)
    assert "Bake cells" in real.read_text() and real.stat().st_mode & 0o777 == 0o640
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert names(game / "kept") == ["real", "real.tmp"]
