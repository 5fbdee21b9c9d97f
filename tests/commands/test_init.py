"""cellbake init, and the command that it gives to Tiled."""
import json
import re
import shlex
import subprocess

import pytest

from maps import layer, properties, tile, write
from projects import ROWS, age, contents, manifest, names, replace, write_game, write_map, written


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
    layers = ["Over1", "Over2", 'Above "all"', "Collision", "Clover"]
    more = "".join(layer(ROWS, name=name) for name in layers)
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
def test_flutter(cellbake, game, start):
    pubspec = write(game / "pubspec.yaml", "name: game\n")
    printed = cellbake("init", cwd=game / start).stdout
    assert re.findall("(?m)^    - (.*)", printed) == ["assets/metaData/cave/", '"assets/metaData/old town/"']
    cellbake("build", cwd=game / start)
    [atlas] = re.findall('src="(.*?)"', (game / "assets/metaData/cave/0-0_down.anim").read_text())
    assert (game / "assets" / atlas).is_file()
    assert pubspec.read_text() == "name: game\n"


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
    assert new["commands"].pop()["name"] == "Bake cells"
    assert new == {"commands": [], **old}
    assert b"\r" not in before or after.count(b"\n") == after.count(b"\r\n")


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


def test_a_broken_map_is_passed_over(cellbake, game):
    write(game / "maps/bad.tmx", "<map")
    assert "passed over a map: maps/bad.tmx:1" in cellbake("init", cwd=game).stdout


def test_a_folder_without_maps_is_refused(cellbake, tmp_path):
    assert "holds no Tiled map" in cellbake("init", status=2).stderr
    assert names(tmp_path) == []


@pytest.mark.parametrize("project", [None, "game.tiled-project", "maps/game.tiled-project"])
@pytest.mark.parametrize("file, expected", [
    ("maps/old town.tmx", ["old town"]), ("tiles.tsx", ["cave", "old town"])])
def test_the_command_as_tiled_runs_it(cellbake, game, project, file, expected):
    """Tiled quotes the program and each variable, and splits the line itself, without a shell."""
    if project:
        write(game / project, '{"folders": ["."]}')
    cellbake("init", cwd=game)
    [path] = game.rglob("*.tiled-project")
    [command] = json.loads(path.read_bytes())["commands"]
    assert command["enabled"] and command["showOutput"] and command["saveBeforeExecute"]
    line = f'"{command["command"]}" ' + command["arguments"].replace("%mapfile", f'"{game / file}"')
    done = subprocess.run(shlex.split(line), capture_output=True, text=True,
                          cwd=command["workingDirectory"].replace("%projectpath", str(path.parent)))
    assert (done.returncode, done.stderr) == (0, "")
    assert names(game / "baked") == expected


def test_the_project_keeps_its_mode_its_link_and_its_neighbours(cellbake, game):
    real = write(game / "kept/real", "{}")
    real.chmod(0o640)
    (game / "game.tiled-project").symlink_to(real)
    mine = [write(game / name, "mine") for name in ["game.tiled-project.tmp", "kept/real.tmp"]]
    cellbake("init", cwd=game)
    assert "Bake cells" in real.read_text() and real.stat().st_mode & 0o777 == 0o640
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert names(game / "kept") == ["real", "real.tmp"]
