"""What is particular to Windows. These run there, and under Wine."""
import contextlib
import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from maps import write
from platforms import IS_WINDOWS, WINE_PROGRAM, windows_command, windows_path
from projects import contents, manifest, names, random_rows, replace, write_game, write_map, write_sheet
from test_reporting import on_a_terminal

pytestmark = pytest.mark.skipif(not IS_WINDOWS, reason="needs the Windows program")
EXE = Path(WINE_PROGRAM or os.environ.get("CELLBAKE", "cellbake.exe"))


@pytest.fixture
def game(tmp_path):
    write_game(tmp_path / "моя игра", "my maps/город.tmx")
    return tmp_path / "моя игра"


@pytest.fixture
def expected(cellbake, game):
    """The bake by relative paths with forward slashes, as on any other platform."""
    cellbake("build", "my maps/город.tmx", "-o", "expected", cwd=game)
    return contents(game / "expected")


@pytest.fixture
def other_drive(tmp_path):
    """The folder that M: stands for."""
    folder = tmp_path / "drive"
    folder.mkdir()
    if WINE_PROGRAM:
        link = Path(os.environ["WINEPREFIX"], "dosdevices/m:")
        link.symlink_to(folder)
        yield folder
        link.unlink()
    else:
        subprocess.run(["subst", "M:", folder], check=True)
        yield folder
        subprocess.run(["subst", "M:", "/D"], check=True)


@pytest.mark.parametrize("spell", [
    lambda path: path, lambda path: path.replace("\\", "/"), lambda path: path[0].lower() + path[1:],
    lambda path: path[2:], lambda path: "\\\\?\\" + path, lambda path: path.replace("моя игра", "МОЯ ИГРА"),
], ids=["backslashes", "slashes", "small drive letter", "no drive", "verbatim", "other case"])
@pytest.mark.parametrize("spelled", ["input", "output", "both"])
def test_every_spelling_of_a_path_bakes_the_same(cellbake, game, expected, spell, spelled):
    source, out = windows_path(game / "my maps/город.tmx"), windows_path(game / "выход")
    cellbake("build", source if spelled == "output" else spell(source),
             "-o", out if spelled == "input" else spell(out), cwd=game)
    assert contents(game / "выход") == expected
    cellbake("verify", spell(out), "--source", spell(source), cwd=game)


def test_backslashes_in_a_project_and_a_map(cellbake, game):
    write(game / "cellbake.toml", "input = ['my maps\\*.tmx']\noutput = 'assets\\baked\\'\n")
    replace(game / "my maps/город.tmx", "../tiles.tsx", "..\\tiles.tsx")
    assert "my maps/город.tmx" in cellbake("build", cwd=game).stdout
    assert names(game / "assets/baked") == ["город"]
    cellbake("verify", cwd=game)


def test_the_output_or_the_art_on_another_drive(cellbake, game, other_drive):
    cellbake("build", "my maps\\город.tmx", "-o", "M:\\out", cwd=game)
    cellbake("verify", "M:\\out", "--source", "my maps\\город.tmx", cwd=game)
    shutil.move(game / "tiles.png", other_drive)
    replace(game / "tiles.tsx", "tiles.png", "M:/tiles.png")
    cellbake("build", "my maps", "-o", "out", cwd=game)
    write_sheet(other_drive / "tiles.png", seed=1)
    cellbake("verify", "out/город", "--source", "my maps/город.tmx", cwd=game, status=1)


def test_paths_of_more_than_260_characters(cellbake, game, expected):
    deep = Path(*["a folder with a long name"] * 12)
    shutil.copytree(game, game.parent / deep)
    cellbake("build", deep / "my maps/город.tmx", "-o", deep / "out")
    assert contents(game.parent / deep / "out") == expected


def test_a_pipe_gets_utf_8_and_plain_line_ends(program, game):
    done = subprocess.run([program, "build", "нет.tmx", "-o", "out"], cwd=game, capture_output=True)
    assert "нет.tmx".encode() in done.stderr and b"\r" not in done.stderr


def test_tiled_gets_the_code_page_of_the_system(program, game):
    asked = ["reg", "query", r"HKLM\SYSTEM\CurrentControlSet\Control\Nls\CodePage", "/v", "ACP"]
    page = subprocess.check_output(windows_command(*asked)).split()[-1].decode()
    done = subprocess.run([program, "build", "--local-text", "§°.tmx", "-o", "out"], cwd=game,
                          capture_output=True)
    assert "error: §°.tmx" in done.stderr.decode(f"cp{page}")


def test_the_tiled_command_names_a_program_on_the_path_without_its_folder(cellbake, game):
    folder = windows_path(EXE.parent)
    cellbake("init", cwd=game, env={"WINEPATH": folder} if WINE_PROGRAM else {"PATH": folder})
    [project] = game.glob("*.tiled-project")
    assert json.loads(project.read_bytes())["commands"][0]["command"] == "cellbake"


def test_one_lock_holds_for_every_spelling_of_a_folder(program, cellbake, game):
    spellings = ["выход", "ВЫХОД\\", "..\\МОЯ ИГРА\\выход", "\\\\?\\" + windows_path(game / "выход")]
    write_map(game / "wide.tmx", random_rows(1, 24))
    for _ in range(3):
        (game / "выход").mkdir()
        builds = [subprocess.Popen([program, "build", "wide.tmx", "-o", out, "--cell", f"{32 + 8 * i}x32"],
                                   cwd=game, stdout=subprocess.DEVNULL) for i, out in enumerate(spellings)]
        assert [build.wait(120) for build in builds] == [0] * len(builds)
        cellbake("verify", "выход", cwd=game)
        assert names(game / "выход") == sorted([*manifest(game / "выход")["files"], "manifest.json"])
        shutil.rmtree(game / "выход")


@pytest.mark.skipif(not WINE_PROGRAM, reason="Wine turns a pseudo-terminal into a console")
def test_a_console_shows_cyrillic_and_a_bar(program, game):
    shown = on_a_terminal([program, "build", "my maps/город.tmx", "-o", "выход"], game)
    assert "город.tmx" in shown and "выход" in shown and "%" in shown


@contextlib.contextmanager
def running(words, cwd):
    """From its first line of output."""
    with subprocess.Popen(windows_command(*words), cwd=cwd, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          env={**os.environ, "SDL_VIDEODRIVER": "dummy"}) as process:
        try:
            assert process.stdout.readline()
            yield process
        finally:
            process.kill()


def test_a_pack_is_replaced_while_it_is_played(cellbake, game):
    # A quick release has no player, so there a program on its library stands in.
    player = os.environ.get("CELLBAKE_HOLDER") or EXE.with_name("cellbake-play.exe")
    build = ["build", "my maps/город.tmx", "--pack", "-o"]
    cellbake(*build, "town.cellpack", cwd=game)
    with running([player, "town.cellpack", "--size", "64x64", "--frames", "1000000"], game):
        write_sheet(game / "tiles.png", seed=1)
        cellbake(*build, "town.cellpack", cwd=game)
    cellbake(*build, "clean.cellpack", cwd=game)
    assert (game / "town.cellpack").read_bytes() == (game / "clean.cellpack").read_bytes()


def test_a_pack_that_a_program_will_not_release_stays_whole(cellbake, game):
    build = ["build", "my maps/город.tmx", "--pack", "-o", "out/town.cellpack"]
    cellbake(*build, cwd=game)
    before = contents(game / "out")
    write_sheet(game / "tiles.png", seed=1)
    # cmd opens the file as the C library does, without allowing deletion.
    line = [windows_path(EXE), *build, "<", "out\\town.cellpack"]
    done = subprocess.run(windows_command("cmd", "/c", *line), cwd=game, capture_output=True)
    assert done.returncode == 2 and b"another program has it open" in done.stderr
    assert contents(game / "out") == before
