"""build --watch."""
import contextlib
import json
import os
import shutil
import signal
import subprocess
import time

import pytest

from maps import write
from projects import (LONG_AGO, age, contents, manifest, replace, wait_until, write_game, write_map,
                      write_sheet)


class Watch:
    def __init__(self, folder):
        self.log = folder / "logs/watch.log"

    @contextlib.contextmanager
    def expect(self, text):
        """Waits for the text to be printed after the block has begun."""
        start = self.log.stat().st_size
        yield
        wait_until(lambda: text.encode() in self.log.read_bytes()[start:])


@pytest.fixture
def game(tmp_path):
    write_game(tmp_path / "game", "maps/town.tmx")
    write(tmp_path / "game/cellbake.toml", 'input = ["maps"]\noutput = "baked"\n')
    age(tmp_path / "game")
    return tmp_path / "game"


@pytest.fixture
def words():
    return []


@pytest.fixture
def watch(program, game, tmp_path, words):
    watch = Watch(tmp_path)
    with open(write(watch.log, ""), "ab") as log:
        process = subprocess.Popen([program, "build", "--watch", *words], cwd=game, stdout=log, stderr=log)
    try:
        wait_until(lambda: "maps/town.tmx" in watch.log.read_text())
        yield watch
    finally:
        process.terminate()
    assert process.wait(60) in (0, 1 if os.name == "nt" else -signal.SIGTERM), watch.log.read_text()


@pytest.fixture
def catches_up(cellbake, game, watch):
    def check():
        cellbake("build", "-o", game.parent / "clean", cwd=game)

        def is_equal():
            with contextlib.suppress(FileNotFoundError):
                return contents(game / "baked") == contents(game.parent / "clean")

        wait_until(is_equal)

    return check


def test_every_kind_of_source_is_watched(game, catches_up):
    for file, old, new in [("maps/town.tmx", "1,2", "2,1"), ("tiles.tsx", "250", "300"),
                           ("door.tx", "cellar", "garret")]:
        replace(game / file, old, new)
        catches_up()
    # As Tiled saves: to another name, and then over the file.
    write_sheet(game / "saving.png", seed=1)
    os.replace(game / "saving.png", game / "tiles.png")
    catches_up()


def test_a_burst_of_saves_ends_with_the_last(game, catches_up):
    for tile in range(1, 13):
        write_map(game / "maps/town.tmx", [[tile]], tileset="../tiles.tsx", template="../door.tx")
        time.sleep(0.02)
    catches_up()


def test_errors_are_outlived(game, watch, catches_up):
    with watch.expect("error: maps/town.tmx:6"):
        replace(game / "maps/town.tmx", "1,2,3", "1,99,3")
    with watch.expect("gone.png"):
        replace(game / "tiles.tsx", "tiles.png", "gone.png")
        replace(game / "maps/town.tmx", "1,99,3", "1,9,3")
    write_sheet(game / "gone.png", seed=1)
    catches_up()


def test_a_new_map_is_baked_and_the_others_are_left(game, watch, catches_up):
    with watch.expect("baked maps/new/cave.tmx"):
        write_map(game / "maps/new/cave.tmx", tileset="../../tiles.tsx", template="../../door.tx")
    catches_up()
    assert watch.log.read_text().count("baked maps/town.tmx") == 1


def test_a_changed_config_is_taken_up_even_after_a_bad_one(game, watch):
    with watch.expect("error: cellbake.toml:1"):
        replace(game / "cellbake.toml", "input", "cel = '32x32'\ninput")
    with watch.expect("baked maps/town.tmx"):
        replace(game / "cellbake.toml", "cel ", "cell ")
    assert manifest(game / "baked/town")["cell"] == [32, 32]


@pytest.mark.parametrize("file, good, bad", [
    ("other.tiled-project", '{"folders": ["../maps"]}', "{"),
    ("../cellbake.toml", 'input = "elsewhere/other.tiled-project"\noutput = "baked"\n', "[")])
def test_a_save_made_while_the_project_is_broken_is_not_lost(game, watch, catches_up, file, good, bad):
    """The map does not read this Tiled project, so its repair alone would bake nothing."""
    write(game / "elsewhere/other.tiled-project", '{"folders": ["../maps"]}')
    with watch.expect("baked maps/town.tmx"):
        replace(game / "cellbake.toml", '"maps"', '"elsewhere/other.tiled-project"')
    with watch.expect("error: "):
        write(game / "elsewhere" / file, bad)
    with watch.expect("error: "):
        replace(game / "door.tx", "door", "gate")
    write(game / "elsewhere" / file, good)
    catches_up()


@pytest.mark.parametrize("words", [["--json", "--stamp", "../stamp"]])
def test_no_run_is_good_while_a_map_is_broken(game, watch):
    stamp = game.parent / "stamp"
    with watch.expect('{"ok":false'):
        write(game / "maps/bad.tmx", "<map")
    os.utime(stamp, (LONG_AGO, LONG_AGO))
    with watch.expect("maps/town.tmx"):
        replace(game / "maps/town.tmx", "1,2", "2,1")
    last = json.loads([line for line in watch.log.read_text().splitlines() if "maps/town.tmx" in line][-1])
    assert not last["ok"] and stamp.stat().st_mtime == LONG_AGO
    with watch.expect('{"ok":true'):
        (game / "maps/bad.tmx").unlink()
    assert stamp.stat().st_mtime > LONG_AGO


@pytest.mark.parametrize("placeholder", ["", "{}"])
def test_a_json_file_that_becomes_a_map(game, watch, catches_up, placeholder):
    with watch.expect("baked maps/inn.tmx"):  # By then the placeholder has been seen.
        write(game / "maps/cave.json", placeholder)
        shutil.copy(game / "maps/town.tmx", game / "maps/inn.tmx")
    write_map(game / "maps/cave.json", tileset="../tiles.tsx", template="../door.tx")
    catches_up()


@pytest.mark.parametrize("name", ["Art/tiles.png", "art/TILES.png"])
def test_an_image_that_comes_back_in_another_letter_case(game, watch, catches_up, name):
    with watch.expect("art/tiles.png"):
        replace(game / "tiles.tsx", "tiles.png", "art/tiles.png")
    (game / name).parent.mkdir()
    write_sheet(game / name, seed=1)
    catches_up()


@pytest.mark.parametrize("lost", ["baked", "baked/town", "baked/town/0-0_down.png"])
def test_output_that_is_deleted_comes_back(game, catches_up, lost):
    for _ in range(2):
        (game / lost).rename(game.parent / "lost")
        catches_up()
        (shutil.rmtree if (game.parent / "lost").is_dir() else os.remove)(game.parent / "lost")


@pytest.mark.parametrize("place", ["maps", ".", ".."])
def test_a_tiled_project_that_appears(game, watch, catches_up, place):
    types = [{"type": "class", "name": "Door", "useAs": ["object"],
              "members": [{"name": "hp", "type": "int", "value": 5}]}]
    with watch.expect("baked maps/town.tmx"):
        spare = write(game.parent / "logs/spare", json.dumps({"propertyTypes": types}))
        replace(game / "door.tx", 'name="door"', 'name="door" type="Door"')
    spare.rename(game / place / "game.tiled-project")
    catches_up()
    assert 'hp="5"' in (game / "baked/town/0-0.objXml").read_text()


@pytest.mark.parametrize("words", [["maps/town.tmx"]])
def test_a_nearer_config_that_appears(game, watch):
    with watch.expect("to near/town"):
        write(game / "maps/cellbake.toml", 'output = "../near"\n')


def test_a_file_that_is_replaced_by_one_as_old_and_as_large(game, watch, catches_up):
    with watch.expect("baked maps/town.tmx"):
        replace(game / "door.tx", "cellar", "garret")
    write_sheet(game / "tiles.png", seed=1)
    os.utime(game / "tiles.png", (LONG_AGO, LONG_AGO))
    catches_up()


def test_what_does_not_concern_the_maps_prints_nothing(game, watch):
    for name in ["notes.txt", "maps/save.json", "../other.txt"]:
        write(game / name, "{}")
    with watch.expect("baked maps/inn.tmx"):
        shutil.copy(game / "maps/town.tmx", game.parent / "logs/inn.tmx")
        os.utime(game.parent / "logs/inn.tmx", (LONG_AGO, LONG_AGO))
        (game.parent / "logs/inn.tmx").rename(game / "maps/inn.tmx")
    assert [line.split()[1] for line in watch.log.read_text().splitlines()[1:]] == [
        "maps/town.tmx", "maps/inn.tmx"]


def test_globs_and_tables_are_followed(game, watch, catches_up):
    with watch.expect("to baked/home"):
        write(game / "cellbake.toml", 'input = "**/t*.tmx"\nexclude = "**/test*"\noutput = "baked"\n'
                                      '[[map]]\ninput = "maps/town.tmx"\nname = "home"\nbleed = 1\n')
    shutil.rmtree(game / "baked/town")
    for name in ["test", "cave", "tower"]:
        write_map(game / f"new/{name}.tmx", tileset="../tiles.tsx", template="../door.tx")
    catches_up()


@pytest.mark.parametrize("words", [["--pack"]])
def test_packs_follow_saves_and_come_back(cellbake, game, watch):
    with watch.expect("baked maps/town.tmx"):
        replace(game / "door.tx", "cellar", "garret")
    with watch.expect("baked maps/town.tmx"):
        (game / "baked/town.cellpack").unlink()
    cellbake("verify", "baked", "--source", "maps", cwd=game)


def test_a_pack_beside_its_world_does_not_outdate_itself(game, watch):
    write(game / "maps/land.world", r'{"patterns": [{"regexp": "p(\\d)-(\\d).tmx", "multiplierX": 64}]}')
    shutil.copy(game / "maps/town.tmx", game / "maps/p0-0.tmx")
    with watch.expect("baked maps/land.world"):
        write(game / "cellbake.toml", 'input = ["maps/*.world", "maps/t*"]\noutput = "maps"\npack = true\n')
    for old, new in [("1,2", "2,1"), ("2,1", "1,1"), ("1,1", "1,2")]:
        with watch.expect("baked maps/town.tmx"):
            replace(game / "maps/town.tmx", old, new)
    assert watch.log.read_text().count("baked maps/land.world") <= 2  # The config's save may be seen twice.
    with watch.expect("baked maps/land.world"):
        shutil.copy(game / "maps/town.tmx", game / "maps/p1-0.tmx")
