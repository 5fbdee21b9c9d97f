"""Globs, `exclude` and [[map]] tables in cellbake.toml, and its schema."""
import json
import re

import pytest

from conftest import ROOT
from maps import write
from projects import SCHEMA, contents, is_valid, manifest, names, replace, write_game

TABLES = """input = "maps"
exclude = "**/*-old.tmx"
cell = "32x32"
src-prefix = "m/"
tmx = true
[[map]]
input = "maps/caves"
cell = "48x48"
bleed = 1
tmx = false
[[map]]
input = ["maps/caves/deep/pit.tmx"]
name = "The Pit"
bleed = 2
[[map]]
input = "Spare/SHED.tmx"
name = "hut"
"""


@pytest.fixture(autouse=True)
def game(tmp_path):
    write_game(tmp_path, "maps/town.tmx", "maps/town-old.tmx", "maps/caves/cave.tmj",
               "maps/caves/deep/pit.tmx", "spare/shed.tmx")


def configure(folder, text):
    write(folder / "cellbake.toml", f'output = "baked"\n{text}\n')


@pytest.mark.parametrize("inputs, excludes, expected", [
    (["maps/*.tmx"], [], "town town-old"), (["**/*.TMX"], ["**/*-old.*"], "pit shed town"),
    (["maps/**/c?ve.*"], [], "cave"), (["*/caves"], [], "cave pit"),
    (["maps/**"], ["MAPS/caves"], "town town-old"),
    (["."], ["maps/*.tmx", "**/deep/**"], "cave shed"),
    (["maps\\caves\\*.tmj", "spare/../spare/*"], [], "cave shed"),
    (["maps/town.tmx", "*/shed.tmx", "maps/caves"], ["**/deep"], "cave shed town"),
    (["**/**/pit.tmx", "maps/caves"], [], "cave pit")])
def test_globs(cellbake, tmp_path, inputs, excludes, expected):
    configure(tmp_path, f"input = {json.dumps(inputs)}\nexclude = {json.dumps(excludes)}")
    summary = json.loads(cellbake("build", "--json", cwd=tmp_path / "spare").stdout)
    assert names(tmp_path / "baked") == expected.split() and summary["notes"] == []
    assert bool(summary["leftOut"]) == bool(excludes)
    assert cellbake("verify").stdout.count("true to") == len(expected.split())


def test_a_wildcard_in_the_name_of_the_game_is_none(cellbake, tmp_path):
    for name in ["what?", "whats"]:
        write_game(tmp_path / name)
    configure(tmp_path / "what?", 'input = "*.tmx"')
    cellbake("build", cwd=tmp_path / "what?")
    assert names(tmp_path / "what?/baked") == ["town"]


def test_a_glob_can_ask_for_worlds(cellbake, tmp_path):
    write(tmp_path / "maps/land.world", '{"maps": [{"fileName": "town.tmx", "x": 0, "y": 0}]}')
    configure(tmp_path, 'input = "**/*.world"')
    cellbake("build", "maps/town.tmx")
    assert names(tmp_path / "baked") == ["land"]


def test_tables_give_options_and_names(cellbake, tmp_path):
    configure(tmp_path, TABLES)
    assert "note" not in cellbake("build", "--min-edge", 2).stdout
    stored = {folder.name: manifest(folder) for folder in (tmp_path / "baked").iterdir()}
    assert {name: (one["cell"][0], one["objectCell"][0], one["bleed"]) for name, one in stored.items()} == {
        "town": (32, 32, 0), "hut": (32, 32, 0), "cave": (48, 48, 1), "The Pit": (48, 48, 2)}
    assert stored["The Pit"]["srcPrefix"] == "m/The Pit/"
    assert {name for name, one in stored.items() if "cells.world" in one["files"]} == {"town", "hut"}
    cellbake("build", "--cell", "64x64")
    assert manifest(tmp_path / "baked/The Pit")["cell"] == [64, 64]


def test_every_way_to_bake_and_verify_follows_the_tables(cellbake, tmp_path):
    configure(tmp_path, TABLES.replace("tmx = true", ""))
    cellbake("build", "-o", "whole")
    cellbake("build", "maps/caves/deep/pit.tmx")
    assert names(tmp_path / "baked") == ["The Pit"]
    for words in [["tiles.tsx"], ["."]]:
        cellbake("build", *words)
        assert contents(tmp_path / "baked") == contents(tmp_path / "whole")
    cellbake("verify", "baked", "--source", "maps", "--source", "spare")
    cellbake("verify", "--config", "../cellbake.toml", cwd=tmp_path / "maps")
    cellbake("build", "maps/caves/deep/pit.tmx", "-o", "alone")
    assert manifest(tmp_path / "alone")["bleed"] == 2
    replace(tmp_path / "cellbake.toml", "bleed = 2", "bleed = 3")
    assert re.findall("fault: baked/(.*?)/", cellbake("verify", status=1).stdout) == ["The Pit"]


def test_an_excluded_map_is_baked_only_to_an_output_of_its_own(cellbake, tmp_path):
    configure(tmp_path, TABLES)
    assert "take it out of `exclude`" in cellbake("build", "maps/town-old.tmx", status=2).stderr
    cellbake("build", "maps/town-old.tmx", "-o", "own")
    cellbake("build", "maps", "-o", "all")
    assert names(tmp_path / "all") == ["The Pit", "cave", "town"]


def test_a_pattern_that_matches_nothing_is_noted(cellbake, tmp_path):
    configure(tmp_path, 'input = ["maps", "spare/*.tmj"]\nexclude = "*-old.tmx"\n[[map]]\ninput = "**/inn*"')
    notes = json.loads(cellbake("build", "--json").stdout)["notes"]
    assert [note.split('"')[1] for note in notes] == ["spare/*.tmj", "**/inn*", "*-old.tmx"]


@pytest.mark.parametrize("text, line, cause", [
    ('[[map]]\nname = "a"', 2, "needs an `input`"), ('[map]\ninput = "maps"', 2, "two brackets"),
    ('name = "a"', 2, "belongs in a [[map]]"), ('[[map]]\ninput = "maps"\noutput = "x"', 4, "move it above"),
    ('[[map]]\ninput = "none/*"\ncel = "8x8"', 4, 'unknown key "cel"'),
    ('[[map]]\ninput = "maps"\nbleed = 99', 4, "bleed"),
    *((f'[[map]]\ninput = "spare"\nname = {name}', 4, "one folder")
      for name in ['"../up"', '".."', '""', "7"])])
def test_a_mistake_is_named_with_its_line_and_by_the_schema(cellbake, tmp_path, text, line, cause):
    configure(tmp_path, text)
    error = cellbake("build", status=2).stderr
    assert error.startswith(f"error: cellbake.toml:{line}: ") and cause in error
    assert not is_valid(text) and not (tmp_path / "baked").exists()


@pytest.mark.parametrize("table", ['input = "maps/caves"\nname = "one"', 'input = "spare"\nname = "TOWN"'])
def test_two_maps_never_share_a_name(cellbake, tmp_path, table):
    configure(tmp_path, f"[[map]]\n{table}")
    assert re.match("error: cellbake.toml:2: .* would both be named", cellbake("build", status=2).stderr)


def test_the_schema_is_the_one_that_the_program_prints(cellbake):
    """After adding an option, run `cellbake --schema > schemas/cellbake.schema.json`."""
    assert json.loads(cellbake("--schema").stdout) == SCHEMA


def test_the_schema_takes_what_the_program_and_the_docs_do(cellbake):
    options = set(re.findall(r"(?m)^  (?:-\w,)?--([\w-]+)", cellbake("build", "--help").stdout))
    keys = SCHEMA["properties"].keys() | SCHEMA["$defs"]["mapOptions"]["properties"].keys()
    assert options - keys == {"help", "config", "no-config", "local-text"}
    examples = [text for page in (ROOT / "docs").glob("*.md")
                for text in re.findall(r"(?s)```toml\n(.*?)```", page.read_text("utf-8"))]
    assert examples and all(map(is_valid, [*examples, TABLES]))


@pytest.mark.parametrize("pattern", ["MAPS/Caves", "MAPS/Caves/**/*.tm?"])
def test_a_folder_is_found_in_any_letter_case(cellbake, tmp_path, pattern):
    configure(tmp_path, f'input = "{pattern}"')
    assert "note" not in cellbake("build").stdout
    assert names(tmp_path / "baked") == ["cave", "pit"]


@pytest.mark.parametrize("line", [r'input = "maps\town.tmx"', r'input = "maps\caves"', r'stamp = "a\baked"'])
def test_a_windows_path_needs_single_quotes(cellbake, tmp_path, line):
    configure(tmp_path, line)
    assert re.search("cellbake.toml:2: .*single quotes", cellbake("build", status=2).stderr)
    configure(tmp_path, line.replace('"', "'"))
    cellbake("build")
