"""--depfile and --stamp, under the real Make and Ninja."""
import os
import re
import shlex
import subprocess

import pytest

from conftest import ROOT
from maps import write
from projects import LONG_AGO, age, contents, names, replace, write_game, write_map

AWKWARD = ["plain", "my art", "no#1", "co$t", "карты", "art (old) [2]"]


class Project:
    def __init__(self, tool, program, folder):
        self.tool, self.program, self.folder = tool, program, folder

    def describe(self, target, *words):
        command = shlex.join([str(self.program), "build", *words, "--depfile", "deps.d"]).replace("$", "$$")
        target = target.replace("$", "$$")
        if self.tool == "make":
            target = target.replace(" ", "\\ ").replace("#", "\\#")
            write(self.folder / "Makefile", f"{target}:\n\t@{command}\n-include deps.d\n")
        else:
            target = target.replace(" ", "$ ")
            write(self.folder / "build.ninja",
                  f"rule bake\n  command = {command}\n  depfile = deps.d\nbuild {target}: bake\n")

    def bakes(self):
        done = subprocess.run([self.tool], cwd=self.folder, capture_output=True, text=True, timeout=120)
        assert done.returncode == 0, done.stdout + done.stderr
        return "baked " in done.stdout

    def settle(self):
        """Makes everything equally old, also in Ninja's log, so that no test has to wait for the clock."""
        if self.tool == "ninja":
            log = self.folder / ".ninja_log"
            write(log, re.sub(r"(?m)^(\d+\t\d+\t)\d+", rf"\g<1>{LONG_AGO * 10**9}", log.read_text("utf-8")))
        age(self.folder)


@pytest.fixture(params=["make", "ninja"])
def project(request, program, tmp_path, monkeypatch):
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    return Project(request.param, program, tmp_path)


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("has_stamp", [False, True])
def test_bakes_when_a_source_changes_and_only_then(project, tmp_path, name, has_stamp):
    write_game(tmp_path / name)
    write(tmp_path / name / "cellbake.toml", "bleed = 1\n")
    write(tmp_path / name / "game.tiled-project", "{}")
    out = f"out {name}"
    target = f"{out}.stamp" if has_stamp else f"{out}/manifest.json"
    project.describe(target, f"{name}/town.tmx", "-o", out, *(["--stamp", target] if has_stamp else []))
    assert project.bakes() and not project.bakes()
    for source in names(tmp_path / name):
        project.settle()
        assert not project.bakes()
        os.utime(tmp_path / name / source, (LONG_AGO + 9, LONG_AGO + 9))
        assert project.bakes() and not project.bakes(), source


def test_a_pack_is_its_own_target(project, tmp_path):
    write_game(tmp_path)
    project.describe("town.cellpack", "town.tmx", "--pack", "-o", "town.cellpack")
    assert project.bakes() and not project.bakes()
    project.settle()
    os.utime(tmp_path / "door.tx", (LONG_AGO + 9, LONG_AGO + 9))
    assert project.bakes() and not project.bakes()


def test_a_source_that_is_gone_does_not_stop_the_build(project, tmp_path):
    write_game(tmp_path)
    project.describe("stamp", "town.tmx", "-o", "out", "--stamp", "stamp")
    assert project.bakes()
    project.settle()
    (tmp_path / "door.tx").rename(tmp_path / "gate.tx")
    replace(tmp_path / "town.tmx", "door.tx", "gate.tx")
    assert project.bakes() and not project.bakes()


def test_a_new_map_in_the_folder_is_baked(project, tmp_path):
    write_game(tmp_path / "maps")
    project.describe("stamp", "maps", "-o", "out", "--stamp", "stamp")
    assert project.bakes() and not project.bakes()
    project.settle()
    write_map(tmp_path / "maps/cave.tmx")
    assert project.bakes() and not project.bakes()
    assert names(tmp_path / "out") == ["cave", "town"]


def test_a_project_that_holds_its_own_stamp_comes_to_rest(project, tmp_path):
    write_game(tmp_path)
    project.describe("stamp", ".", "-o", "out", "--stamp", "stamp")
    assert project.bakes()
    project.bakes()  # The tool's own new files may have changed the folder.
    assert not project.bakes()


@pytest.mark.parametrize("mark", ["build.ninja", "made/.ninja_lock", "made/.ninja_log"])
def test_the_folder_of_ninja_is_never_a_source(cellbake, tmp_path, mark):
    """From 1.12 on, Ninja makes and removes a lock file there in every run."""
    write_game(tmp_path)
    folder = os.path.dirname(mark) or "."
    write(tmp_path / mark, "")
    printed = cellbake("build", ".", "-o", "out", "--stamp", "stamp", "--depfile", "deps.d").stdout
    sources = re.findall(r"(?m)^(.*):$", (tmp_path / "deps.d").read_text())
    assert "town.tmx" in sources and folder not in sources and f"cannot list {folder}," in printed


def test_a_failed_build_touches_no_stamp(cellbake, tmp_path):
    write_game(tmp_path, "town.tmx", "cave.tmx")
    write(tmp_path / "cave.tmx", "<map")
    cellbake("build", ".", "-o", "out", "--stamp", "made/stamp", "--depfile", "made/deps.d", status=2)
    assert contents(tmp_path / "made") == {}


def test_a_stamp_keeps_its_content(cellbake, tmp_path):
    write_game(tmp_path)
    write(tmp_path / "keep.txt", "mine")
    age(tmp_path)
    cellbake("build", "town.tmx", "-o", "out", "--stamp", "keep.txt")
    assert (tmp_path / "keep.txt").read_text() == "mine"
    assert (tmp_path / "keep.txt").stat().st_mtime > (tmp_path / "town.tmx").stat().st_mtime


@pytest.mark.parametrize("name", ["maps/game.tiled-project", "game/game.tiled-project", "game/cellbake.toml",
                                  "maps/tiles.png", "maps/cave.json"])
def test_a_file_that_appears_is_noticed(project, tmp_path, name):
    """Each is moved into place, which leaves it as old as the last bake."""
    maps = tmp_path / "game/maps"
    write_game(maps)
    write(maps / "cave.json", "")
    (maps / "tiles.png").rename(tmp_path / "tiles.png")
    arrival = maps.parent / name.removeprefix("game/")
    write(tmp_path / "spare", "{}" if name.endswith("project") else "")
    source = "game/maps" if name.endswith("json") else "game/maps/town.tmx"
    project.describe("made/stamp", source, "-o", "made/out", "--stamp", "made/stamp", "--image-root", ".")
    assert project.bakes()
    project.settle()
    assert not project.bakes()
    if name.endswith("json"):
        write_map(arrival)
    else:
        (tmp_path / ("tiles.png" if name.endswith("png") else "spare")).rename(arrival)
    assert project.bakes() and not project.bakes()


@pytest.mark.parametrize("generator", ["Ninja", "Unix Makefiles"])
def test_cmake_bakes_a_map_of_its_source_folder_only_on_a_change(program, tmp_path, generator, monkeypatch):
    monkeypatch.delenv("MAKEFLAGS", raising=False)
    write_game(tmp_path, "my maps/town.tmx")
    write(tmp_path / "CMakeLists.txt", f"""cmake_minimum_required(VERSION 3.20)
        project(game NONE)
        add_executable(cellbake::cellbake IMPORTED)
        set_target_properties(cellbake::cellbake PROPERTIES IMPORTED_LOCATION "{program}")
        include("{ROOT}/scripts/cmake/cellbake_bake.cmake")
        cellbake_bake(maps INPUT "my maps/town.tmx" OUTPUT baked)""")
    subprocess.run(["cmake", "-B", "build", "-G", generator], cwd=tmp_path, check=True, capture_output=True)

    def bakes():
        return b"baked my maps" in subprocess.check_output(["cmake", "--build", "build"], cwd=tmp_path)

    assert bakes() and not bakes()
    later = (tmp_path / "build/maps.stamp").stat().st_mtime + 9
    os.utime(tmp_path / "tiles.png", (later, later))
    assert bakes()
