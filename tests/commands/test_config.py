"""cellbake.toml."""
import shutil

import pytest

from maps import write
from projects import contents, manifest, names, replace, write_game

PROJECT = 'input = ["maps"]\noutput = "baked"\n'


@pytest.fixture
def game(tmp_path):
    write_game(tmp_path / "game", "maps/town.tmx", "maps/deep/cave.tmx")
    write(tmp_path / "game/cellbake.toml", PROJECT + 'cell = "32x32"\nhigh-layer = ["Roofs"]\n')
    return tmp_path / "game"


@pytest.mark.parametrize("cwd, words", [
    ("game", []), ("game/maps/deep", []), (".", ["game/maps"]), (".", ["game"]),
    (".", ["--config", "game/cellbake.toml"])])
def test_paths_are_relative_to_the_file(cellbake, game, tmp_path, cwd, words):
    (game / "art").mkdir()
    (game / "tiles.png").rename(game / "art/tiles.png")
    write(game / "cellbake.toml", PROJECT + 'image-root = "art"\ndepfile = "deps/d"\nstamp = "deps/s"\n')
    cellbake("build", *words, cwd=tmp_path / cwd)
    assert names(game / "baked") == ["cave", "town"] and names(game / "deps") == ["d", "s"]


def test_every_option_does_what_it_does_on_the_command_line(cellbake, game):
    options = {"cell": "24x40", "object-cell": "48x48", "high-class": "a", "high-layer": "b", "bleed": 2,
               "high-property": "c", "skip-layer": "d", "bake-objects": "e", "collision-layer": "Things",
               "collision-property": "f", "min-edge": 1.5, "src-prefix": "m/", "compression": "fast",
               "jobs": 1}
    write(game / "cellbake.toml",
          PROJECT + "tmx = true\n" + "".join(f"{key} = {value!r}\n" for key, value in options.items()))
    cellbake("build", cwd=game)
    cellbake("build", "maps", "-o", "typed", "--no-config", "--tmx",
             *(f"--{key}={value}" for key, value in options.items()), cwd=game)
    assert contents(game / "baked") == contents(game / "typed")


def test_the_command_line_wins(cellbake, game, tmp_path):
    cellbake("build", "game/maps/town.tmx", "-o", "out", "--high-layer", "Sky")
    stored = manifest(tmp_path / "out")
    assert stored["options"]["highLayer"] == ["Sky"] and stored["cell"] == stored["objectCell"] == [32, 32]
    cellbake("build", "game/maps/town.tmx", "-o", "out", "--cell", "48x48")
    assert manifest(tmp_path / "out")["cell"] == [48, 48]
    cellbake("build", "game/maps/town.tmx", "-o", "out", "--no-config")
    assert manifest(tmp_path / "out")["cell"] == [352, 288]
    assert not (game / "baked").exists()


def test_the_nearest_file_is_taken(cellbake, game):
    write(game / "maps/deep/cellbake.toml", 'output = "../../near"\n')
    cellbake("build", "maps/deep/cave.tmx", cwd=game)
    assert manifest(game / "near/cave")["cell"] == [352, 288]


@pytest.mark.parametrize("line, cause", [
    ("high-layers = 'a'", 'unknown key "high-layers"'), ("high_layer = 'a'", 'unknown key "high_layer"'),
    ("config = 'other.toml'", "config"), ("help = true", "help"), ("cell = 32", "WxH"),
    ("bleed = 'wide'", "bleed"), ("bleed = 65", "bleed"), ("cell = '0x0'", "cell"),
    ("compression = 'zip'", "fast, default or best"), ("cell = 32x32", "not valid TOML"),
    ("output = 'again'", "not valid TOML"), ("[build]\nbleed = 1", "[section]"),
    ("<<<<<<< HEAD", "merge-conflict")])
def test_a_bad_entry_is_named_with_its_line(cellbake, game, line, cause):
    write(game / "cellbake.toml", f"{PROJECT}# A comment.\n{line}\n")
    error = cellbake("build", cwd=game, status=2).stderr
    assert error.startswith("error: cellbake.toml:4: ") and cause in error
    assert not (game / "baked").exists()


def test_saved_by_notepad_with_awkward_strings(cellbake, game):
    globs = ["#1", "a, b", "[x]", 'say "hi"', "Крыши", "-5", "true", "a=b;c"]
    lines = ["\ufeffoutput = 'out #1' # Here.", "input = ['.\\maps']", "skip-layer = ['[a,b]']",
             "high-layer = [", *(f"  '{glob}', # Why." for glob in globs), "]", "high-class = []"]
    write(game / "cellbake.toml", "\r\n".join(lines))
    cellbake("build", cwd=game)
    options = manifest(game / "out #1/town")["options"]
    assert sorted(options["highLayer"]) == sorted(globs)
    assert options["skipLayer"] == ["[a,b]"] and options["highClass"] == []


def test_one_map_of_the_project_goes_to_its_own_subfolder(cellbake, game):
    write_game(game, "maps/deep/town.tmx")
    cellbake("build", "game/maps/deep/town.tmx")
    assert names(game / "baked") == ["deep-town"]
    alone = contents(game / "baked/deep-town")
    cellbake("build", cwd=game)
    assert names(game / "baked") == ["cave", "deep-town", "town"]
    assert contents(game / "baked/deep-town") == alone


def test_a_map_outside_the_project_is_refused(cellbake, game):
    write_game(game, "draft.tmx")
    assert "not among the maps" in cellbake("build", "draft.tmx", cwd=game, status=2).stderr
    assert not (game / "baked").exists()


def test_without_input_the_tiled_project_says_where_the_maps_are(cellbake, game):
    write(game / "cellbake.toml", 'output = "baked"\n')
    write(game / "game.tiled-project", '{"folders": ["maps/deep"]}')
    cellbake("build", cwd=game)
    assert names(game / "baked") == ["cave"]


def test_bare_verify_checks_the_project_against_its_maps_and_options(cellbake, game):
    assert "has not been baked" in cellbake("verify", cwd=game, status=1).stdout
    for file, old, new in [("maps/town.tmx", "1,2,3,4", "4,3,2,1"), ("cellbake.toml", "32x32", "48x48")]:
        cellbake("build", cwd=game)
        assert cellbake("verify", cwd=game / "maps").stdout.count("true to") == 2
        replace(game / file, old, new)
        assert "fault: baked/town/" in cellbake("verify", cwd=game, status=1).stdout


@pytest.mark.parametrize("one", ['["maps/town.tmx"]', '"maps/town.tmx"'])
def test_a_list_of_files_keeps_its_layout_and_reports_what_is_left_over(cellbake, game, one):
    write(game / "cellbake.toml", 'output = "baked"\ninput = ["maps/town.tmx", "maps/deep/cave.tmx"]\n')
    cellbake("build", cwd=game)
    before = contents(game / "baked")
    write(game / "cellbake.toml", f'output = "baked"\ninput = {one}\n')
    assert "no map bakes to baked/cave" in cellbake("build", cwd=game).stdout
    assert contents(game / "baked") == before
    report = cellbake("verify", cwd=game, status=1).stdout
    assert "fault: baked/cave" in report and "cellbake build" not in report
    cellbake("build", "-o", "clean", cwd=game)
    assert names(game / "clean") == ["town"]


def test_the_upgrade_step_for_a_project_of_one_file(cellbake, game):
    cellbake("build", "maps/town.tmx", "-o", "baked", "--no-config", cwd=game)
    stored, text = contents(game / "baked"), 'output = "baked"\ninput = ["maps/town.tmx"]\n'
    write(game / "cellbake.toml", text)
    assert 'name = "."' in cellbake("build", cwd=game).stdout
    shutil.rmtree(game / "baked/town")
    write(game / "cellbake.toml", text + '[[map]]\ninput = "maps/town.tmx"\nname = "."\n')
    assert "note" not in cellbake("build", "-o", "clean", cwd=game).stdout
    assert contents(game / "baked") == contents(game / "clean") == stored
