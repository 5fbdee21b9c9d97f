"""slice --tmx: each cell as a small Tiled map, and a world that joins them."""
import json
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from baked import load
from maps import chunked, layer, noise, strip, tmx, write
from platforms import limiting
from projects import TILESET, age, names, random_rows, replace, write_game, write_map, written

HEXAGONS = 'orientation="hexagonal" hexsidelength="8" staggeraxis="{}" staggerindex="{}"'


@pytest.fixture
def same_picture(cellbake, tmp_path):
    def check(source, cell):
        cellbake("slice", source, "-o", "parts", "--tmx", "--cell", cell)
        pictures = []
        for name, path in [("map", source), ("world", "parts/cells.world")]:
            cellbake("build", path, "-o", name, "--bake-objects", "*", "--high-class", "", "--high-layer", "")
            cellbake("render", name, "-o", f"{name}.png", "--rect=-80,-80,400,400", "--time", 120)
            pictures.append(load(tmp_path / f"{name}.png"))
        assert pictures[0].getbbox() and pictures[0].tobytes() == pictures[1].tobytes()
        assert len(list(tmp_path.glob("parts/*.tmx"))) > 1

    return check


def test_structure(cellbake, tmp_path):
    write_game(tmp_path)
    cellbake("slice", "town.tmx", "-o", "parts", "--tmx", "--cell", "48x32")
    world = json.loads((tmp_path / "parts/cells.world").read_bytes())
    keys = ["fileName", "x", "y", "width", "height"]
    assert [[entry[key] for key in keys] for entry in world["maps"]] == [
        ["0-0.tmx", 0, 0, 48, 32], ["1-0.tmx", 48, 0, 16, 32], ["0-1.tmx", 0, 32, 48, 32],
        ["1-1.tmx", 48, 32, 16, 32]]
    parts = [ElementTree.parse(tmp_path / "parts" / entry["fileName"]) for entry in world["maps"]]
    assert ["".join(part.findtext("layer/data").split()) for part in parts] == [
        "1,2,3,5,6,7", "4,8", "9,10,14,11,12,13", "15,16"]
    assert {part.find("tileset").get("source") for part in parts} == {"../tiles.tsx"}
    assert [(one.get("id"), one.get("template")) for part in parts for one in part.iter("object")] == [
        ("1", "../door.tx"), ("2", None)]
    cellbake("verify", "parts")


@pytest.mark.parametrize("orientation", [
    'orientation="orthogonal"', 'orientation="orthogonal" renderorder="left-up"', 'orientation="isometric"',
    'orientation="staggered" staggeraxis="y" staggerindex="odd"', HEXAGONS.format("x", "even"),
    HEXAGONS.format("y", "odd")])
@pytest.mark.parametrize("grid", [16, 12], ids=["fitting tiles", "oversized tiles"])
def test_the_world_draws_as_the_map(same_picture, tmp_path, orientation, grid):
    write_game(tmp_path)
    more = ('<group name="Up" offsetx="5" offsety="-3" opacity="0.5"><objectgroup name="Props">'
            '<object id="3" gid="2" x="70" y="60" width="40" height="30"/></objectgroup></group>'
            '<imagelayer name="Sign" offsetx="90" offsety="70"><image source="tiles.png"/></imagelayer>')
    path = write_map(tmp_path / "town.tmx", random_rows(grid, 10), more=more)
    replace(path, 'orientation="orthogonal"', orientation)
    replace(path, 'tilewidth="16" tileheight="16"', f'tilewidth="{grid}" tileheight="{grid}"')
    same_picture("town.tmx", "50x44")


def test_a_json_map(same_picture, tmp_path):
    write_game(tmp_path, "maps/town.tmj")
    same_picture("maps/town.tmj", "32x32")


def test_an_infinite_map_with_an_embedded_tileset(same_picture, tmp_path):
    write_game(tmp_path)
    tileset = TILESET.split("\n", 1)[1].replace("<tileset", '<tileset firstgid="1"')
    chunks = dict.fromkeys([(-3, -2), (5, 1)], [[1, 2], [15, 16]])
    write(tmp_path / "town.tmx", tmx(tileset, chunked(chunks), infinite=1))
    same_picture("town.tmx", "32x32")
    assert {"cells-1.tsx", "-2--1.tmx"} <= set(names(tmp_path / "parts"))


def test_the_small_maps_are_kept_up_like_any_output(cellbake, tmp_path):
    write_game(tmp_path)
    words = ["slice", "town.tmx", "-o", "parts", "--cell", "32x32"]
    cellbake(*words, "--tmx")
    age(tmp_path / "parts")
    replace(tmp_path / "town.tmx", "1,2,3,4", "1,2,9,4")
    cellbake(*words, "--tmx")
    assert written(tmp_path / "parts") == {"1-0.tmx", "manifest.json"}
    cellbake(*words)
    assert names(tmp_path / "parts") == ["manifest.json"]


def test_an_edited_part_is_never_replaced_or_removed(cellbake, tmp_path):
    source = "town.tmx"
    write_game(tmp_path)
    cellbake("slice", source, "-o", "parts", "--tmx", "--cell", "32x32")
    part = tmp_path / "parts/0-0.tmx"
    edited = part.read_text() + "<!-- an hour of work -->\n"
    part.write_text(edited)
    assert "0-0.tmx" in cellbake("slice", source, "-o", "parts", "--tmx", "--cell", "32x32", status=2).stderr
    cellbake("build", source, "-o", "parts")
    assert (part.read_text(), list(tmp_path.glob("parts/*.tmx"))) == (edited, [part])


def test_a_stopped_run_still_tells_its_own_parts_from_edited_ones(cellbake, program, tmp_path):
    write_game(tmp_path)
    split = ["slice", "town.tmx", "-o", "parts", "--tmx", "--cell", "32x32"]
    cellbake(*split)
    write(tmp_path / "parts/0-0.tmx", "edited")
    stopped = subprocess.run([program, "build", "town.tmx", "-o", "parts"], cwd=tmp_path, capture_output=True,
                             preexec_fn=limiting("RLIMIT_FSIZE", 2000))
    assert stopped.returncode == 2 and '"finished":false' in (tmp_path / "parts/manifest.json").read_text()
    assert "0-0.tmx" in cellbake(*split, status=2).stderr
    cellbake("build", "town.tmx", "-o", "parts")
    assert [part.read_text() for part in tmp_path.glob("parts/*.tmx")] == ["edited"]


@pytest.mark.parametrize("kept", ["a renamed part", "an edited world"])
def test_what_a_kept_file_needs_is_kept(cellbake, tmp_path, monkeypatch, kept):
    monkeypatch.chdir(tmp_path)
    write("cave.tmx", tmx(strip([noise(1)]), layer([[1, 1, 1]]), size=(3, 1)))
    cellbake("slice", "cave.tmx", "-o", "parts", "--tmx", "--cell", "32x32")
    if kept == "a renamed part":
        path = (tmp_path / "parts/1-0.tmx").rename(tmp_path / "parts/lair.tmx")
    else:
        path = tmp_path / "parts/cells.world"
        path.write_text(path.read_text() + "\n")
    cellbake("build", "cave.tmx", "-o", "parts")
    cellbake("build", path, "-o", "again")
    assert (tmp_path / "parts/0-0.tmx").exists() == (kept == "an edited world")
