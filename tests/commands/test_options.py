"""No command accepts an option that it does not obey."""
import json
import re
import shutil

import pytest

from maps import write
from projects import contents, manifest, write_game

BAKES = ["build", "slice", "compose", "anim", "objxml"]
LINES = {**{name: f"{name} town.tmx -o new" for name in BAKES}, "lint": "lint town.tmx", "init": "init",
         "inspect": "inspect town.tmx",
         "verify": "verify out --source town.tmx", "diff": "diff out out", "render": "render out -o a.png"}
VALUES = {"": [], "WxH": ["24x24"], "PX": ["2"], "LEVEL": ["best"], "N": ["1"], "X,Y,W,H": ["0,0,9,9"],
          "S": ["2"], "MS": ["100"], "KIND": ["escape"], "PNG": ["b.png"], "SET:IDS": ["*:0"]}


@pytest.fixture(autouse=True)
def game(cellbake, tmp_path):
    write_game(tmp_path)
    cellbake("build", "town.tmx", "-o", "out")


def options_of(cellbake, command):
    """Each long option of the --help, with a value for it."""
    rows = re.findall(r"(?m)^  (?:-\w,)?(--[\w-]+) ?(\S*)", cellbake(command, "--help").stdout)
    return {name: VALUES.get(placeholder, ["x"]) for name, placeholder in rows if name != "--help"}


def test_what_only_another_command_lists_is_refused(cellbake, tmp_path):
    listed = {command: options_of(cellbake, command) for command in LINES}
    known = {name: value for options in listed.values() for name, value in options.items()}
    before = contents(tmp_path)
    for command, line in LINES.items():
        for name in known.keys() - listed[command].keys():
            assert name in cellbake(*line.split(), name, *known[name], status=2).stderr, command
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", BAKES)
def test_each_option_of_a_bake_changes_what_is_written(cellbake, tmp_path, command):
    def bake(*words):
        shutil.rmtree(tmp_path / "new", ignore_errors=True)
        cellbake(*LINES[command].split(), *words)
        return contents(tmp_path)

    plain = bake()
    shown_elsewhere = {"--output", "--jobs", "--watch", "--json", "--config", "--no-config", "--local-text"}
    for name, value in options_of(cellbake, command).items():
        if name not in shown_elsewhere:
            assert bake(name, *value) != plain, name
            (tmp_path / "x").unlink(missing_ok=True)


def test_lint_shares_with_a_bake_only_what_shapes_the_level(cellbake):
    lint, build = options_of(cellbake, "lint"), options_of(cellbake, "build")
    assert not lint.keys() & {"--output", "--cell", "--object-cell", "--bleed", "--src-prefix", "--pack",
                              "--tmx", "--compression", "--watch", "--depfile", "--stamp"}
    assert not build.keys() & {"--start", "--body", "--link", "--lint-off", "--picture"}


@pytest.mark.parametrize("line, cause", [
    ("lint town.tmx --rect 0,0,9,9", "--picture"), ("lint town.tmx --scale 2", "--picture"),
    ("verify out --rect 0,0,9,9", "--picture"), ("verify out --scale 2", "--picture"),
    ("verify out --config cellbake.toml", "--source"), ("verify out --no-config", "--source"),
    ("build town.tmx -o new --config cellbake.toml --no-config", "--config"),
    ("build town.tmx -o new --cell 8x8 --cell 9x9", "--cell"), ("--version --json", "--json")])
def test_an_option_that_would_do_nothing_here_is_refused(cellbake, tmp_path, line, cause):
    write(tmp_path / "cellbake.toml", "")
    assert cause in cellbake(*line.split(), status=2).stderr


def test_cellbake_toml_serves_every_command(cellbake, tmp_path):
    write(tmp_path / "cellbake.toml", 'o = "baked"\ntmx = true\nstamp = "made"\nbody = 3\n')
    cellbake("lint")
    assert not (tmp_path / "made").exists()
    cellbake("compose")
    assert (tmp_path / "made").exists()


def test_a_manifest_from_before_an_option_is_read(cellbake, tmp_path):
    stored = manifest(tmp_path / "out")
    write(tmp_path / "out/manifest.json", json.dumps({**stored, "options": {"fromALaterRelease": 1}}))
    cellbake("verify", "out", "--source", "town.tmx")
