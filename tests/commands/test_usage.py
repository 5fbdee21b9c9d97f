"""Help, the version, and mistakes on the command line."""
import re
import shlex
import subprocess

import pytest

from linting import box, level, point
from maps import layer, noise, strip, tmx, write
from platforms import limiting
from projects import names, write_game

COMMANDS = ["build", "slice", "compose", "anim", "objxml", "lint", "verify", "diff", "render", "inspect",
            "init"]


def test_version(cellbake):
    assert re.fullmatch(r"cellbake \d+\.\d+\.\d+\S*\n", cellbake("--version").stdout)


def run_in_100_mib(program, *words):
    if b"__asan_init" in program.read_bytes() or b"__tsan_init" in program.read_bytes():
        pytest.skip("a sanitizer reserves terabytes")
    return subprocess.check_output([program, *words], preexec_fn=limiting("RLIMIT_AS", 100 << 20))


def test_it_starts_in_little_memory(program):
    assert run_in_100_mib(program, "--version")


def test_it_renders_many_planes_in_little_memory(program, cellbake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    layers = [layer([[1]], name=f"floor {i}") for i in range(500)]
    write("tower.tmx", tmx(strip([noise(1)]), *layers, size=(1, 1)))
    cellbake("build", "tower.tmx", "--separate-layer", "*", "-o", "out")
    assert b"16x16" in run_in_100_mib(program, "render", "out", "-j1", "-o", "tower.png")


def test_help_lists_the_commands(cellbake):
    assert re.findall(r"^  (\w+)  +[A-Z]", cellbake("--help").stdout, re.M) == COMMANDS


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_run(cellbake, tmp_path, command):
    write_game(tmp_path, "town.tmx", "maps/cave.tmx")
    if command == "diff":
        cellbake("build", "town.tmx", "-o", "old/town")
        cellbake("build", "town.tmx", "-o", "new/town.cellpack")
    if command in ("verify", "render"):
        write(tmp_path / "cellbake.toml", 'input = "town.tmx"\noutput = "baked"\n')
        cellbake("build")
        cellbake("build", "town.tmx", "-o", "out")
    if command in ("lint", "inspect"):
        level(box(20, 20, 600, 600), point("spawn", 99, 99), name=tmp_path / "town.tmx")
        write(tmp_path / "cellbake.toml", 'input = "town.tmx"')
    examples = re.findall(r"^  cellbake (.*?)(?:  +\(.*)?$", cellbake(command, "--help").stdout, re.M)
    assert examples
    for example in examples:
        if "--watch" not in example:
            assert cellbake(*shlex.split(example)).stdout


@pytest.mark.parametrize("line, cause", [
    ("", "no command"), ("bake", 'unknown command "bake"'), ("build", "no input"), ("verify", "no folder"),
    ("build town.tmx", "no output folder"), ("build town.tmx -o", "--output"), ("render out", "--output"),
    ("build town.tmx -o tiles.png", "tiles.png"), ("build town.tmx -o tiles.png/out", "tiles.png"),
    ("init gone", "no such folder"), ("render out -o a.png --scale 0", "--scale"),
    ("render out -o a.png --rect 0,0,0,5", "--rect"), ("render out -o a.png --time nan", "--time"),
    *((f"build town.tmx -o out {option} {value}", option) for option, value in [
        ("--colour", ""), ("--cell", "32"), ("--cell", "0x32"), ("--cell", "1.5x2"), ("--cell", "16385x1"),
        ("--object-cell", "8x-8"), ("--bleed", "65"), ("--bleed", "-1"), ("--min-edge", "nan"),
        ("--jobs", "0"), ("--compression", "zip")]),
    ("build town.tmx -o out --config gone.toml", "gone.toml"),
])
def test_a_mistake_is_named_and_nothing_is_written(cellbake, tmp_path, line, cause):
    write_game(tmp_path)
    before = names(tmp_path)
    done = cellbake(*line.split(), status=2)
    assert done.stderr.startswith("error: ") and cause in done.stderr and done.stdout == ""
    assert names(tmp_path) == before


def test_a_repeated_option_does_not_swallow_the_input(cellbake, tmp_path):
    write_game(tmp_path)
    done = cellbake("build", "--skip-layer", "Typo", "--skip-layer", "Ground", "town.tmx", "-o", "out")
    assert '--skip-layer "Typo" matches no layer' in done.stdout
    assert "0-0.objXml" in names(tmp_path / "out") and not list(tmp_path.glob("out/*.png"))
