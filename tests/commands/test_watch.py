"""build --watch."""
import contextlib
import os
import signal
import subprocess
import time

import pytest

from maps import write
from projects import age, contents, manifest, replace, wait_until, write_game, write_map, write_sheet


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
def watch(program, game, tmp_path):
    watch = Watch(tmp_path)
    with open(write(watch.log, ""), "ab") as log:
        process = subprocess.Popen([program, "build", "--watch"], cwd=game, stdout=log, stderr=log)
    try:
        wait_until(lambda: "baked maps/town.tmx" in watch.log.read_text())
        yield watch
    finally:
        process.terminate()
    assert process.wait(60) in (0, -signal.SIGTERM), watch.log.read_text()


@pytest.fixture
def catches_up(cellbake, game, watch):
    def check():
        cellbake("build", "-o", "clean", cwd=game)

        def is_equal():
            with contextlib.suppress(FileNotFoundError):
                return contents(game / "baked") == contents(game / "clean")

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


def test_a_save_made_while_the_project_is_broken_is_not_lost(game, watch, catches_up):
    """The save comes while no plan can be made, so it is first baked after the repair."""
    write(game / "game.tiled-project", '{"folders": ["maps"]}')
    with watch.expect("baked maps/town.tmx"):
        replace(game / "cellbake.toml", '"maps"', '"game.tiled-project"')
    with watch.expect("error: game.tiled-project"):
        write(game / "game.tiled-project", "{")
    with watch.expect("error: game.tiled-project"):
        replace(game / "door.tx", "door", "gate")
    write(game / "game.tiled-project", '{"folders": ["maps"]}')
    catches_up()
