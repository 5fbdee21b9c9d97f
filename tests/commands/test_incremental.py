"""A rebuild writes only what changed, and always ends equal to a clean build."""
import json
import fnmatch
import os
import random
import re
import shutil

import pytest

from baked import load
from maps import animation, image_layer, layer, noise, strip, tile, tmx, write
from projects import (LONG_AGO, ROWS, WATER, age, contents, manifest, names, random_rows, replace,
                      write_game, write_map, write_sheet, written)


@pytest.fixture
def build(cellbake):
    def run(*options, out="out", status=0):
        cell = [] if "--cell" in options else ["--cell", "32x32"]
        return cellbake("build", "town.tmx", "-o", out, *cell, *options, status=status)

    return run


@pytest.fixture
def out(build, tmp_path):
    write_game(tmp_path)
    build()
    age(tmp_path)
    return tmp_path / "out"


@pytest.fixture
def rebuild(build, out, tmp_path):
    """Builds over `out`, compares with a clean build, and gives the names whose bytes changed."""

    def run(*options):
        before = contents(out)
        age(out)
        build(*options)
        shutil.rmtree(tmp_path / "clean", ignore_errors=True)
        build(*options, out="clean")
        after = contents(out)
        assert after == contents(tmp_path / "clean")
        changed = {name for name in after if after[name] != before.get(name)}
        assert written(out) - {"manifest.json"} == changed - {"manifest.json"}
        return changed

    return run


def test_no_change_writes_nothing_even_after_touch(build, out, tmp_path):
    for name in ["town.tmx", "tiles.tsx", "tiles.png", "door.tx"]:
        (tmp_path / name).touch()
    build("--jobs", "1")
    assert written(out) == set()
    assert out.stat().st_mtime == LONG_AGO


def test_a_moved_project_is_still_up_to_date(cellbake, out, tmp_path_factory):
    moved = shutil.copytree(out.parent, tmp_path_factory.mktemp("moved") / "game")
    cellbake("build", moved / "town.tmx", "-o", moved / "out", "--cell", "32x32")
    assert written(moved) == set()


def test_one_tile_changes_one_png_and_the_manifest(rebuild, tmp_path):
    replace(tmp_path / "town.tmx", "1,2,3,4", "1,2,9,4")
    assert rebuild() == {"1-0_down.png", "manifest.json"}


def test_the_folder_holds_only_what_the_manifest_lists(out):
    assert names(out) == sorted([*manifest(out)["files"], "manifest.json"])


@pytest.mark.parametrize("options", [
    "--cell 24x40", "--object-cell 16x16", "--bleed 2", "--compression best", "--src-prefix maps/",
    "--high-layer Ground", "--high-class none", "--skip-layer Ground", "--collision-layer Ground",
    "--min-edge 10"])
def test_changed_options_and_back(rebuild, out, options):
    first = contents(out)
    assert rebuild(*options.split())
    rebuild()
    assert contents(out) == first


@pytest.mark.parametrize("file, old, new, expected", [
    ("tiles.tsx", 'duration="250"', 'duration="300"', "1-1_down.anim"),
    ("tiles.tsx", 'tileid="0"', 'tileid="1"', "atlas-*"),
    ("tiles.tsx", 'width="12"', 'width="11"', "1-1.objXml"),
    ("tiles.tsx", '<tile id="14"', '<tile id="1"', "0-0_high.png"),
    ("tiles.tsx", "<image", '<tileoffset x="3" y="0"/><image', "0-0_down.png"),
    ("door.tx", "cellar", "garret", "0-0.objXml"),
    ("town.tmx", 'name="Ground"', 'name="Ground" opacity="0.5"', "0-0_down.png"),
    ("town.tmx", 'name="Ground"', 'name="Ground" tintcolor="#ff8080"', "atlas-*"),
    ("town.tmx", "1,2,3,4", f"{1 | 1 << 31},2,3,4", "0-0_down.png"),
])
def test_changed_source(rebuild, tmp_path, file, old, new, expected):
    replace(tmp_path / file, old, new)
    assert fnmatch.filter(rebuild(), expected)


def test_changed_image_of_the_same_size_and_time(rebuild, tmp_path):
    sheet = tmp_path / "tiles.png"
    before = sheet.stat()
    write_sheet(sheet, seed=1)
    os.utime(sheet, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert sheet.stat().st_size == before.st_size
    assert {"0-0_down.png", "1-1_high.png", next(tmp_path.glob("out/atlas-*")).name} <= rebuild()


def change_fingerprints(out):
    path = out / "manifest.json"
    write(path, re.sub(r'("(?:from|[a-z]+From)": ?")\w+', r"\g<1>" + "1" * 16, path.read_text()))


def test_other_fingerprints_alone_rewrite_only_the_manifest(rebuild, out):
    change_fingerprints(out)
    assert rebuild() == {"manifest.json"}


def test_files_of_another_version_are_made_again(build, rebuild, out, tmp_path):
    """Another version leaves other bytes, truly hashed, under other fingerprints."""
    write_sheet(tmp_path / "tiles.png", seed=1)
    build()
    write_sheet(tmp_path / "tiles.png")
    change_fingerprints(out)
    assert {"0-0_down.png", next(out.glob("atlas-*")).name} <= rebuild()


@pytest.mark.parametrize("name", ["0-0_down.png", "1-1_down.anim", "atlas-*", "0-0.objXml"])
@pytest.mark.parametrize("harm", ["edit", "delete"])
def test_harmed_output_is_repaired(rebuild, out, name, harm):
    [name] = (path.name for path in out.glob(name))
    data = bytearray((out / name).read_bytes())
    (out / name).unlink()
    if harm == "edit":
        data[len(data) // 2] ^= 1
        (out / name).write_bytes(data)
    assert rebuild() == {name}


@pytest.mark.parametrize("old, new", [
    ('"files"', '"fil'), ('"files"', '\n<<<<<<< HEAD\n"files"'), ("door", "gate"), ("\n", "\r\n")])
def test_harmed_manifest_is_repaired(rebuild, out, old, new):
    replace(out / "manifest.json", old, new)
    assert rebuild() == {"manifest.json"}


@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_a_linked_output_is_replaced_and_not_written_through(rebuild, out, tmp_path, link):
    diary = write(tmp_path / "diary.txt", "mine")
    for name in ["0-0_down.png", "9-9_down.png", "manifest.json.tmp"]:
        (out / name).unlink(missing_ok=True)
        link(diary, out / name)
    assert rebuild() == {"0-0_down.png"}
    assert diary.read_text() == "mine"


@pytest.mark.parametrize("seed", range(3))
def test_random_edits(rebuild, tmp_path, seed):
    chance = random.Random(seed)
    rows, options = random_rows(seed, 8), []
    for step in range(15):
        for _ in range(chance.randint(1, 4)):
            chance.choice(rows)[chance.randrange(8)] = chance.choice([0, WATER, chance.randint(1, WATER)])
        cover = image_layer("tiles.png", offsetx=step // 4 * 9 - 9)
        write_map(tmp_path / "town.tmx", rows[:chance.choice([8, 8, 5])], more=cover * (step % 8 > 2))
        if chance.random() < 0.2:
            write_sheet(tmp_path / "tiles.png", step)
        if chance.random() < 0.2:
            options = chance.choice([[], ["--bleed", "1"], ["--cell", "40x24"]])
        if chance.random() < 0.3:
            chance.choice(sorted((tmp_path / "out").glob("*.png"))).unlink()
        rebuild(*options)


def test_stale_files_go_and_foreign_files_stay(build, out, tmp_path):
    foreign = ["notes.txt", ".gitkeep", "0-0_down.png.import", "0-0_mine.png", "00-0_down.png", "atlas.png",
               "old/0-0_down.png"]
    for name in foreign:
        write(out / name, "mine")
    age(out)
    write_map(tmp_path / "town.tmx", [row[:2] for row in ROWS[:2]])
    build()
    assert set(contents(out)) == {*foreign, "manifest.json", "0-0_down.png", "0-0.objXml", "all.walls"}
    assert not written(out) & set(foreign)


@pytest.mark.parametrize("name", ["manifest.json", "0-0_down.png", "3-4_high.anim", "-1-2.objXml"])
def test_a_folder_of_someone_else_is_refused(build, tmp_path, name):
    write_game(tmp_path)
    write(tmp_path / "theirs" / name, '{"name": "web app"}')
    error = build(out="theirs", status=2).stderr
    assert name in error and "choose another folder" in error
    assert contents(tmp_path / "theirs") == {name: b'{"name": "web app"}'}


def test_a_newer_format_is_not_overwritten(build, out):
    write(out / "manifest.json", json.dumps({**manifest(out), "format": 2}))
    age(out)
    assert "upgrade" in build(status=2).stderr
    assert written(out) == set()


def test_a_map_named_like_a_cell_survives_in_the_output_folder(cellbake, tmp_path):
    """Maps of a world are often named by column and row, as the output of --tmx is."""
    write_game(tmp_path)
    cellbake("build", "town.tmx", "-o", ".")
    mine = write_map(tmp_path / "1-1.tmx")
    cellbake("build", "town.tmx", "-o", ".")
    assert mine.exists()


def test_saving_a_sheet_again_with_the_same_pixels_changes_only_the_manifest(rebuild, tmp_path):
    sheet = tmp_path / "tiles.png"
    for level in range(4):
        load(sheet).save(sheet, compress_level=level)
        assert rebuild() <= {"manifest.json"}


def test_a_new_animated_tile_rewrites_only_its_own_files(rebuild, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tiles = strip([noise(n) for n in range(6)],
                  *(tile(n, animation((n, 100), (n + 1, 100))) for n in (0, 2, 4)))
    write("town.tmx", tmx(tiles, layer([[0, 0, 3, 0, 5, 0, 3]])))
    rebuild()
    write("town.tmx", tmx(tiles, layer([[1, 0, 3, 0, 5, 0, 3]])))
    animations, atlas, listing = sorted(rebuild())
    assert (animations, listing) == ("0-0_down.anim", "manifest.json") and atlas.startswith("atlas-")


def test_a_checkout_with_crlf_verifies_and_draws(cellbake, out, tmp_path):
    cellbake("render", out, "-o", "before.png")
    texts = [path for path in out.iterdir() if path.suffix != ".png"]
    assert {path.suffix for path in texts} == {".json", ".anim", ".objXml", ".walls"}
    for path in texts:
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    cellbake("verify", out, "--source", "town.tmx")
    cellbake("render", out, "-o", "after.png")
    assert load(tmp_path / "after.png") == load(tmp_path / "before.png")
