"""`verify` finds each kind of damage, and says what and where it is."""
import json
import re
import shutil
from pathlib import Path

import pytest

from baked import bake_fixture, load  # noqa: F401
from maps import (BLUE, CLEAR, RED, animation, encoded, layer, noise, objects, polyline, properties,
                  sheet, solid, strip, thing, tile, tmx, write)

ART = noise(1, (64, 16))


@pytest.fixture(autouse=True)
def out(bake):
    tiles = sheet(write("art.png", encoded(ART)), tile(0, animation((0, 100), (1, 250))),
                  tile(3, objects(thing(at=(2, 2), size=(11, 11)))))
    things = objects(thing(polyline((10, 30), (190, 30)), id=1), thing(id=2, at=(140, 140), size=(20, 20)),
                     thing(properties(gold=5), id=3, name="chest", at=(50, 80), size=(30, 9)),
                     thing(id=4, gid=2, at=(10, 150)), thing(id=5, at=(100, 100), size=(50, 10)))
    return bake(tmx(tiles, layer([[1, 3, 3, 4, 3]]), things), cell="64x64").folder


@pytest.fixture
def findings(cellbake, out):
    def verify(*options):
        report = json.loads(cellbake("verify", out, "--json", *options, status=1).stdout)
        assert report["ok"] is False
        return report["findings"]

    return verify


def edit(path, pattern, replacement):
    text, count = re.subn(pattern, replacement, Path(path).read_text(), count=1, flags=re.DOTALL)
    assert count == 1, f"{path} has no {pattern}"
    write(path, text)


def kinds(findings):
    return {(finding["kind"], finding["file"]) for finding in findings}


def test_a_sound_folder_has_no_findings_whatever_else_lies_in_it(cellbake, out):
    write(out / "notes.txt", "mine")
    report = json.loads(cellbake("verify", out, "--source", "map.tmx", "--json").stdout)
    assert (report["ok"], report["findings"]) == (True, [])


@pytest.mark.parametrize("name", ["0-0_down.png", "0-0_down.anim", "atlas-*", "2-2.objXml"])
@pytest.mark.parametrize("kind", ["missing", "changed", "unreadable"])
def test_a_damaged_file(findings, out, name, kind):
    [name] = (path.name for path in out.glob(name))
    data = (out / name).read_bytes()
    (out / name).unlink()
    if kind != "missing":
        write(out / name, data[:-1] + b" " if kind == "changed" else data[:9])
    assert (kind, name) in kinds(findings())
    assert (kind, name) in kinds(findings("--source", "map.tmx", "--picture", "faults.png"))


@pytest.mark.parametrize("name", ["9-9_down.png", "-1-0_high.anim", "9-9.objXml", "atlas-8x8-0.png"])
def test_a_stray_file(findings, out, name):
    shutil.copy(out / "0-0_down.png", out / name)
    assert kinds(findings()) == {("stray", name)}


@pytest.mark.parametrize("text", [None, "", "{}", '{"generator":"cellbake","format":1,"finished":false}'])
def test_a_manifest_that_is_missing_broken_or_unfinished(findings, out, text):
    (out / "manifest.json").unlink()
    if text is not None:
        write(out / "manifest.json", text)
    assert kinds(findings()) == {("manifest", "manifest.json")}


@pytest.mark.parametrize("name, size", [("1-0_down.png", (64, 63)), ("atlas-*", (2049, 32))])
def test_an_image_of_the_wrong_size(findings, out, name, size):
    [name] = (path.name for path in out.glob(name))
    solid(RED, size).save(out / name)
    assert kinds(findings()) == {("changed", name), ("size", name)}


LINE, LOOP, CHEST = r'<o nm="" id="1"[^>]*/>', r'<o nm="" id="2"[^>]*/>', r'<o nm="chest".*?</o>'


@pytest.mark.parametrize("name, pattern, replacement, kind", [
    ("1-0.objXml", LINE, "", "gap"), ("1-0.objXml", 'p="64,30', 'p="64,30.001', "gap"),
    ("1-0.objXml", 'id="1"', 'id="9"', "gap"), ("1-0.objXml", LINE, r"\g<0>\g<0>", "doubled"),
    ("2-2.objXml", LOOP, r"\g<0>\g<0>", "doubled"),
    ("0-0.objXml", '<o nm="" lp="1"[^>]*/>', r"\g<0>\g<0>", "doubled"),
    ("0-0.objXml", 'p="10,30', 'p="10,70', "outside"),
    ("0-0.objXml", 'p="10,30', 'p="10,30 10.4,30', "short-edge"),
    ("1-0.objXml", 'gp="10,30"', 'gp="11,30"', "ghost"), ("1-0.objXml", ' gn="190,30"', "", "ghost"),
    ("2-2.objXml", 'gp="[^"]*"', 'gp="1,1"', "ghost"), ("0-0_down.anim", 'cl="0"', 'cl="9"', "frame"),
    ("0-0_down.anim", "atlas-16", "atlas-17", "frame"), ("0-2.objXml", 'rw="0"', 'rw="9"', "frame"),
    ("0-0_down.anim", 'x="0"', 'x="49"', "outside"), ("0-0_down.anim", 'dr="0.1"', 'dr="0"', "unreadable"),
    ("1-1.objXml", CHEST, "", "entity"), ("1-1.objXml", CHEST, r"\g<0>\g<0>", "entity"),
    ("1-1.objXml", ' dup="1"', "", "entity"), ("1-1.objXml", 'v="5"', 'v="6"', "entity"),
    ("0-2.objXml", 'id="4"', 'id="44"', "entity"), ("0-2.objXml", "<sp ", '<sp t="7" ', "tier"),
    ("0-2.objXml", '<tl s="sheet"', '<tl s="other"', "tile"),
    ("0-0_down.anim", "<an ", '<an t="7" y="0" z="0" ', "tier"),
])
def test_damage_shows_as_a_changed_file_and_as_what_it_is(findings, out, name, pattern, replacement, kind):
    edit(out / name, pattern, replacement)
    found = findings()
    assert ("changed", name) in kinds(found)
    assert kind in {finding["kind"] for finding in found}


def test_a_gap_names_the_cell_the_object_and_the_point(cellbake, findings, out):
    edit(out / "1-0.objXml", LINE, "")
    assert [(one["cell"], one["object"], one["point"]) for one in findings() if one["kind"] == "gap"] == [
        ([0, 0], 1, [64, 30]), ([2, 0], 1, [128, 30])]
    assert re.search(r"0-0\.objXml.* 1 .*gap.*64,30", cellbake("verify", out, status=1).stdout)


def test_all_findings_are_reported_in_one_order(findings, out):
    (out / "1-0_down.png").unlink()
    write(out / "7-7.objXml", "<p/>")
    edit(out / "0-0_down.anim", 'cl="0"', 'cl="9"')
    edit(out / "1-0.objXml", LINE, "")
    assert kinds(findings()) == {
        ("missing", "1-0_down.png"), ("stray", "7-7.objXml"), ("changed", "0-0_down.anim"),
        ("frame", "0-0_down.anim"), ("changed", "1-0.objXml"), ("gap", "0-0.objXml"), ("gap", "2-0.objXml")}
    assert findings("--jobs", 1) == findings("--jobs", 5)


@pytest.mark.parametrize("pattern, replacement, kind, name", [
    ("4,3</data>", "4,2</data>", "stale", "1-0_down.png"),
    ("4,3</data>", "4,0</data>", "stale", "1-0_down.png"),
    ('name="ground"', 'name="xx"', "stale", "0-0_high.png"),
    ('tileid="1"', 'tileid="2"', "stale", "0-0_down.anim"), ('"250"', '"251"', "stale", "0-0_down.anim"),
    ("190,30", "190,30.3", "invented", "2-0.objXml"), ('x="140"', 'x="140.3"', "invented", "2-2.objXml"),
    ("10,30 190,30", "190,30 10,30", "invented", "1-0.objXml"),
    ("190,30", "190,30 190,50", "lost", "2-0.objXml"),
    ('<object x="140".*?</object>', "", "invented", "2-2.objXml"),
    ('id="2"', 'id="2" type="ice"', "lost", "2-2.objXml"),
    ('<object x="2"', '<object x="2.3"', "invented", "0-0.objXml"),
    ('x="50"', 'x="50.3"', "stale", "0-1.objXml"), ('"chest"', '"urn"', "stale", "0-1.objXml"),
    ('value="5"', 'value="6"', "stale", "0-1.objXml"), ('gid="2"', 'gid="3"', "stale", "0-2.objXml"),
    ('<object x="10".*?</object>', "", "stale", "0-2.objXml"),
    ("</objectgroup></map>", thing(id=9) + r"\g<0>", "stale", "0-0.objXml"),
    ("<map ", '<map backgroundcolor="#123456" ', "stale", "manifest.json"),
])
def test_a_source_shows_what_is_out_of_date(cellbake, findings, out, pattern, replacement, kind, name):
    edit("map.tmx", pattern, replacement)
    cellbake("verify", out)
    assert (kind, name) in kinds(findings("--source", "map.tmx"))


@pytest.mark.parametrize("shape", [thing(polyline((0, 0), (0, 128)), id=1, at=(64, 0)),
                                   thing(id=1, at=(64, 64), size=(64, 64))], ids=["wall", "room"])
def test_an_outline_that_moved_off_a_border_is_out_of_date(bake, cellbake, shape):
    folder = bake(tmx(objects(shape))).folder
    edit("map.tmx", 'x="64"', 'x="64.3"')
    assert "out of date" in cellbake("verify", folder, "--source", "map.tmx", status=1).stdout


@pytest.mark.parametrize("pixel, name, point",
                         [((35, 7), "0-0_down.png", [19, 7]), ((20, 2), "0-0_down.anim", [4, 2])])
def test_one_changed_pixel_of_art_is_found(findings, pixel, name, point):
    art = ART.copy()
    art.putpixel(pixel, RED)
    art.save("art.png")
    assert (name, point) in [(one["file"], one.get("point")) for one in findings("--source", "map.tmx")]


def test_an_edit_that_changes_no_output_is_not_a_fault(cellbake, out):
    edit("map.tmx", "<map ", '<!-- saved again -->\n<map nextobjectid="99" ')
    assert "true to" in cellbake("verify", out, "--source", "map.tmx").stdout


def test_the_picture_rings_each_finding(cellbake, out):
    def red_pixels(status):
        cellbake("verify", out, "--picture", "faults.png", status=status)
        picture = load("faults.png")
        assert picture.size == (192, 192)
        return [complex(i % 192, i // 192) for i, colour in enumerate(picture.getdata()) if colour == RED]

    assert red_pixels(0) == []
    edit(out / "2-0.objXml", 'gp="64,30"', 'gp="64,31"')
    ring = red_pixels(1)
    near = [point for point in ring if abs(point - (128 + 30j)) < 15]
    assert {(point.real > 128, point.imag > 30) for point in near} == {(a, b) for a in (0, 1) for b in (0, 1)}
    assert 128 + 30j not in ring and all(point.imag < 64 for point in ring)


@pytest.mark.parametrize("before, after", [("polygon", "polyline"), ("polyline", "polygon")])
def test_a_loop_and_a_line_that_returns_to_its_start_differ(bake, cellbake, before, after):
    def drawn(shape):
        return tmx(objects(thing(f'<{shape} points="5,5 90,5 90,40 5,5"/>', id=1)))

    out = bake(drawn(before))
    write("map.tmx", drawn(after))
    assert "ends here" in cellbake("verify", out.folder, "--source", "map.tmx", status=1).stdout


def animated(*frames, as_object=False):
    art = strip([solid(RED), solid(BLUE), solid(CLEAR)], tile(0, animation(*frames)))
    return tmx(art, objects(thing(id=1, gid=1, at=(0, 16))) if as_object else layer([[1]]))


@pytest.mark.parametrize("as_object", [False, True], ids=["tile", "object"])
@pytest.mark.parametrize("before, after, time", [
    ([(0, 700), (1, 40)], [(0, 700), (1, 40), (0, 300)], 1440),
    ([(0, 30), (1, 30), (0, 20)], [(0, 30), (1, 30), (0, 0)], 110),
    ([(0, 9), (2, 1)], [(0, 9), (2, 1)] * 50 + [(0, 0)], 509),
], ids=["period", "stop", "late stop"])
def test_animations_that_part_after_their_first_round(bake, cellbake, before, after, time, as_object):
    folder = bake(animated(*before, as_object=as_object)).folder
    write("map.tmx", animated(*after, as_object=as_object))
    assert f"at {time} ms" in cellbake("verify", folder, "--source", "map.tmx", status=1).stdout


@pytest.mark.parametrize("before, after", [
    ([(0, 70), (1, 40)], [(0, 70), (1, 40)] * 3), ([(0, 70), (1, 40)], [(0, 30), (0, 40), (1, 40)]),
    ([(0, 70), (1, 0)], [(0, 70), (1, 500), (1, 0), (2, 9)]), ([(1, 70), (1, 40)], [(1, 0)])])
def test_animations_that_show_the_same_are_not_a_fault(bake, cellbake, before, after):
    folder = bake(animated(*before)).folder
    write("map.tmx", animated(*after))
    assert "true to" in cellbake("verify", folder, "--source", "map.tmx").stdout


def test_a_wall_that_moved_by_a_thousandth_of_a_pixel_is_out_of_date(findings):
    edit("map.tmx", 'x="140"', 'x="140.001"')
    assert kinds(findings("--source", "map.tmx")) == {("lost", "2-2.objXml"), ("invented", "2-2.objXml")}


def test_the_walls_of_the_walk_grid_are_listed_and_are_the_maps(bake, findings, out):
    own, source = (out / "all.walls").read_bytes(), Path("map.tmx").read_text()
    other = (bake(tmx(objects(thing(id=1, size=(9, 9))))).folder / "all.walls").read_bytes()
    assert other != own
    write("map.tmx", source)
    write(out / "all.walls", other)
    assert kinds(findings("--source", "map.tmx")) == {("changed", "all.walls"), ("stale", "all.walls")}
    write(out / "all.walls", b"\x07")
    assert kinds(findings()) == {("changed", "all.walls"), ("unreadable", "all.walls")}
    (out / "all.walls").unlink()
    edit(out / "manifest.json", r',\s*"all.walls":{[^}]*}', "")
    assert kinds(findings()) == {("missing", "all.walls")}


@pytest.mark.parametrize("name, pattern, replacement, finding", [
    ("live-0.tiles", "<t .*</t>", "", ("tile", "0-0_live0.places")),
    ("live-0.tiles", 's="sheet"', 's="other"', ("tile", "live-0.tiles")),
    ("live-0.tiles", 'rw="0"', 'rw="99"', ("frame", "live-0.tiles")),
    ("live-0.tiles", "</p>", "", ("unreadable", "live-0.tiles")),
    ("manifest.json", '"stock":0', '"stock":1', ("missing", "live-1.tiles")),
    ("manifest.json", "_live0", "_live1", ("stray", "0-0_live1.places"))])
def test_damage_to_a_live_layer(bake, cellbake, name, pattern, replacement, finding):
    folder = bake(tmx(sheet("art.png"), layer([[1, 2]])), "--live-layer", "ground").folder
    edit(folder / name, pattern, replacement)
    for source in (), ("--source", "map.tmx"):
        report = json.loads(cellbake("verify", folder, "--json", *source, status=1).stdout)
        assert finding in kinds(report["findings"])


def test_a_line_of_tiles_may_lie_on_a_wall_of_tiles(bake):
    art = sheet("art.png", tile(0, objects(thing(size=(16, 16)))),
                tile(1, objects(thing(polyline((0, 0), (16, 0))))))
    out = bake(tmx(art, layer([[0] * 12, [1] * 12]), layer([[0] * 12, [0] * 4 + [2] * 4 + [0] * 4])))
    assert out.shapes() == [[(0, 16), (192, 16), (192, 32), (0, 32)], [(64, 16), (128, 16)]]


def test_lines_of_tiles_that_welding_makes_equal_are_written_once(bake):
    hooks = (thing(polyline((2, 8), (2 + bend, 8.2), (14, 8))) for bend in (0.1, 0.2, 0.3))
    out = bake(tmx(sheet("art.png", tile(0, objects(*hooks))), layer([[1]])))
    assert out.shapes() == [[(2, 8), (14, 8)]]
