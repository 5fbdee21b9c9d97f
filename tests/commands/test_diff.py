"""`diff` says what a game would find changed, and nothing else."""
import json
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from baked import load
from maps import (BLUE, CLEAR, GREEN, RED, animation, group, image_layer, layer, noise, objects, polygon,
                  polyline, prop, properties, sheet, showcase, solid, strip, thing, tile, tmx, write)

PARTS = ("areas", "entities", "tiles", "places", "walls", "zones", "layers", "planes", "tiers", "liveLayers",
         "stock", "tilesets", "worldMaps", "map")
OTHER_CUT = ("--cell", "37x29", "--object-cell", "23x41", "--bleed", 2, "--src-prefix", "maps/")
GAINED, LOST = (60, 255, 90, 255), (255, 60, 60, 255)


@pytest.fixture(autouse=True)
def in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def changes(cellbake, program):
    """Bakes two maps into `old` and `new`, cut differently, and gives the parts that have entries."""

    def changes(old, new, *options, same_cut=False):
        cut = ("--cell", "24x20", "--object-cell", "32x32")
        cellbake("build", write("map.tmx", old), "-o", "old", *cut, *options)
        cellbake("build", write("map.tmx", new), "-o", "new", *(cut if same_cut else OTHER_CUT), *options)
        done = subprocess.run([program, "diff", "old", "new", "--json"], capture_output=True)
        report = json.loads(done.stdout)
        found = {part: report["maps"][0][part] for part in PARTS if report["maps"][0][part]}
        cellbake("diff", "old", "new", status=1 if found else 0)
        return found

    return changes


def colours(*children):
    return strip([solid(RED), solid(GREEN), solid(BLUE), solid(CLEAR)], *children)


def colour_count(path, colour):
    return sum(pixel == colour for pixel in load(path).getdata())


def edits(change):
    return {edit["field"]: (edit.get("old"), edit.get("new")) for edit in change["edits"]}


@pytest.mark.parametrize("name", ["new", "new.cellpack"])
@pytest.mark.parametrize("options", [(), OTHER_CUT, ("--cell", "24x20", "--compression", "best")])
def test_cuts_and_containers_are_no_change(cellbake, name, options):
    write("map.tmx", showcase())
    cellbake("build", "map.tmx", "-o", "old", "--cell", "24x20")
    cellbake("build", "map.tmx", "-o", name, *options)
    for sides in ("old", name), (name, "old"), (name, name):
        assert cellbake("diff", *sides, "--picture", "diff.png").stdout.startswith("No change")
    assert not Path("diff.png").exists()


def test_the_sample_is_the_same_in_other_cells(cellbake, sample):
    cellbake("build", sample, "-o", "old")
    cellbake("build", sample, "-o", "new.cellpack", "--cell", "200x333", "--object-cell", "77x131")
    cellbake("diff", "old", "new.cellpack")


@pytest.mark.parametrize("same_cut", [False, True])
def test_areas_are_the_bounds_of_the_pixels_that_changed(changes, same_cut):
    found = changes(tmx(colours(), layer([[1] * 8] * 2)),
                    tmx(colours(), layer([[2, 2, 1, 1, 1, 1, 1, 1], [1, 1, 1, 1, 1, 1, 1, 0]])),
                    same_cut=same_cut)
    assert found == {"areas": [{"plane": "down", "rect": [0, 0, 32, 16], "pixels": 512, "time": 0},
                               {"plane": "down", "rect": [112, 16, 16, 16], "pixels": 256, "time": 0}]}


def test_one_pixel_changed_in_two_packs_is_found(cellbake):
    picture = noise(1)
    for name in "old.cellpack", "new.cellpack":
        cellbake("build", write("map.tmx", tmx(strip([picture]), layer([[1] * 12] * 12))), "-o", name)
        picture.putpixel((3, 4), RED)
    report = json.loads(cellbake("diff", "old.cellpack", "new.cellpack", "--json", status=1).stdout)
    assert sum(area["pixels"] for area in report["maps"][0]["areas"]) == 144
    assert report["maps"][0]["newBytes"] == Path("new.cellpack").stat().st_size


def test_blocks_that_are_renumbered_or_swapped_are_compared_by_their_pixels(cellbake):
    tiles = strip([noise(seed) for seed in range(3)])
    for name, first_row in ("old", [2] * 12), ("new", [1, 3] + [2] * 10):
        rows = [first_row] + [[2, 3] * 6] * 11
        write("map.tmx", tmx(tiles, layer(rows)))
        cellbake("build", "map.tmx", "-o", name + ".cellpack", "--cell", "64x64")
        assert '"blocks"' in zipfile.ZipFile(name + ".cellpack").read("manifest.json").decode()
    report = json.loads(cellbake("diff", "old.cellpack", "new.cellpack", "--json", status=1).stdout)
    assert [area["rect"] for area in report["maps"][0]["areas"]] == [[0, 0, 32, 16]]


def test_a_hidden_tile_is_no_change_but_a_change_of_plane_is(changes):
    assert not changes(*(tmx(colours(), layer([[under]]), layer([[3]], name="top")) for under in (1, 2)))
    found = changes(*(tmx(colours(tile(0, type=kind)), layer([[1]])) for kind in (None, "high")))
    assert [area["plane"] for area in found["areas"]] == ["down", "high"]


def moving(*frames):
    return tmx(colours(tile(0, animation(*frames))), layer([[3, 3, 3], [3, 1, 3]]))


@pytest.mark.parametrize("same_cut", [False, True])
def test_animations_are_compared_by_what_they_show_at_all_times(changes, same_cut):
    plain = moving((0, 100), (1, 100))
    assert not changes(plain, moving((0, 40), (0, 60), (1, 100), (0, 100), (1, 100)), same_cut=same_cut)
    late = moving(*[(0, 100), (1, 100)] * 500, (0, 101), (1, 99))
    assert changes(plain, late, same_cut=same_cut) == {
        "areas": [{"plane": "down", "rect": [16, 16, 16, 16], "pixels": 256, "time": 100_100}]}


def test_a_repainted_frame_is_found_although_the_files_of_its_cell_are_equal(cellbake):
    write("map.tmx", tmx(sheet("sheet.png", tile(0, animation((0, 50), (1, 50)))), layer([[1, 3]])))
    picture = noise(1, (48, 16))
    for name in "old", "new":
        picture.save("sheet.png")
        cellbake("build", "map.tmx", "-o", name)
        picture.putpixel((20, 5), RED)
    assert Path("old/0-0_down.anim").read_bytes() == Path("new/0-0_down.anim").read_bytes()
    summary = cellbake("diff", "old", "new", status=1).stdout
    assert "- 1 pixel of `down` at 4,5, 1×1, in an animation, first at 50 ms" in summary


def test_a_repeating_image_counts_by_where_its_copies_lie(changes):
    def backdrop(seed, offset):
        return tmx(image_layer(noise(seed), repeatx=1, offsetx=offset))

    assert not changes(backdrop(1, 3), backdrop(1, 19))
    [plane] = changes(backdrop(1, 3), backdrop(1, 4))["planes"]
    assert edits(plane) == {"image": ("3,0 16x16", "4,0 16x16")}
    assert [area["plane"] for area in changes(backdrop(1, 3), backdrop(2, 3))["areas"]] == ["plane1"]


def test_a_new_plane_leaves_the_others_unchanged(changes):
    clouds = layer([[2]], name="clouds", parallaxx=0.5)
    sky = layer([[0, 3]], name="sky", parallaxx=0.2)
    found = changes(tmx(colours(), clouds), tmx(colours(), sky, clouds))
    assert found == {"areas": [{"plane": "plane1", "rect": [16, 0, 16, 16], "pixels": 256, "time": 0}],
                     "layers": [{"change": "added", "name": "sky"}],
                     "planes": [{"change": "added", "name": "plane1"}]}


@pytest.mark.parametrize("same_cut", [False, True])
def test_a_plane_that_splits_down_changes_only_what_it_draws(changes, same_cut):
    ground, top = layer([[1, 1, 1]]), layer([[0, 0, 2]], name="top")
    sides = tmx(colours(), ground, top), tmx(colours(), ground, layer([[3]], name="sky", parallaxx=0.2), top)
    for old, new in sides, sides[::-1]:
        assert [area["plane"] for area in changes(old, new, same_cut=same_cut)["areas"]] == ["plane1"]


@pytest.mark.parametrize("attributes, edit", [
    ({"parallaxx": 0.5001}, {"parallax": ("0.5,1", "0.5001,1")}),
    ({"parallaxx": 0.5, "mode": "multiply"}, {"blend": ("normal", "multiply")})])
def test_how_a_plane_is_drawn_counts(changes, attributes, edit):
    found = changes(tmx(colours(), layer([[1]], parallaxx=0.5)), tmx(colours(), layer([[1]], **attributes)))
    assert list(found) == ["planes"] and edits(found["planes"][0]) == edit


def test_entities_are_added_removed_moved_and_edited(changes):
    def stats(hp):
        return properties(prop("stats", None, properties(hp=hp), type="class", propertytype="Stats"))

    old = objects(thing(id=1, name="gone"), thing(id=2, gid=1, at=(20, 40)),
                  thing(stats(3), id=3, name="orc"),
                  thing(id=4, gid=1, at=(90, 90)), thing(properties(n=1), id=5, name="typed"),
                  thing(id=7, name="wide", size=(150, 150)))
    new = objects(thing(id=2, gid=1, at=(70.5, 40)), thing(stats(4), id=3, name="orc", type="foe"),
                  thing(id=4, gid=2, at=(90, 90)), thing(properties(n="1"), id=5, name="typed"),
                  thing(id=6, name="come", at=(5, 6), size=(7, 8)), thing(id=7, name="wide", size=(150, 150)))
    found = changes(tmx(colours(), old), tmx(colours(), new))
    gone, moved, orc, painted, typed, come = found.pop("entities")
    assert not found
    assert (gone["change"], gone["name"]) == ("removed", "gone")
    assert (come["change"], come["new"]) == ("added", [5, 6, 7, 8])
    assert (moved["change"], moved["old"], moved["new"]) == ("moved", [20, 24, 16, 16], [70.5, 24, 16, 16])
    assert "edits" not in moved
    assert edits(orc) == {"class": (None, "foe"), "property stats.hp": ("3", "4")}
    assert painted["edits"] == [{"field": "tile", "old": "sheet 0", "new": "sheet 1"}, {"field": "sprite"}]
    assert typed["edits"] == [
        {"field": "property n", "old": "1", "oldType": "int", "new": "1", "newType": "string"}]


def test_the_order_of_objects_counts_only_where_it_shows(changes):
    def swapped(one, other):
        return changes(tmx(colours(), objects(one, other)), tmx(colours(), objects(other, one)))

    red = thing(id=1, name="red", gid=1, at=(0, 16))
    assert not swapped(red, thing(id=2, name="green", gid=2, at=(16, 16)))
    assert swapped(red, thing(id=2, name="green", gid=2, at=(12, 16))) == {
        "areas": [{"plane": "sprites", "rect": [12, 0, 4, 16], "pixels": 64, "time": 0}]}
    first, _ = swapped(thing(id=1, name="spawn"), thing(id=2, name="spawn", at=(9, 9)))["entities"]
    assert edits(first) == {"first of its name": ("true", "false")}


def test_a_new_sorted_tile_leaves_the_rest_of_its_row_unchanged(changes):
    found = changes(*(tmx(colours(), layer([[first, 2, 3, 2]])) for first in (0, 1)),
                    "--sort-layer", "ground")
    assert found.pop("tiles") == [
        {"change": "added", "name": "sheet 0", "layer": "ground", "new": [0, 0, 16, 16]}]
    assert found == {"areas": [{"plane": "sprites", "rect": [0, 0, 16, 16], "pixels": 256, "time": 0}]}


def field(*rows):
    rock = tile(1, objects(thing(size=(16, 16))))
    return tmx(colours(rock), layer([[3] * 3], name="soil"), layer(rows, name="crops"), layer([[0, 0, 3]]))


def test_a_live_layer_is_compared_place_by_place(changes, cellbake):
    found = changes(field([1, 1, 0]), field([1, 2, 0]), "--live-layer", "crops")
    assert found.pop("places") == [
        {"change": "edited", "name": "place 1,0", "layer": "crops", "old": [16, 0, 16, 16],
         "new": [16, 0, 16, 16], "edits": [{"field": "tile", "old": "sheet 0", "new": "sheet 1"}]}]
    assert [area["rect"] for area in found.pop("areas")] == [[16, 0, 16, 16]]
    assert [(one["change"], one["new"]) for one in found.pop("walls")] == [("added", [16, 0, 16, 16])]
    assert not found
    assert "- edited `place 1,0` on `crops` at 16,0, 16×16: `tile` `sheet 0` → `sheet 1`" in cellbake(
        "diff", "old", "new", status=1).stdout


def test_many_changed_places_are_told_as_one(changes):
    found = changes(*(field(*[[gid] * 12] * 12) for gid in (1, 3)), "--live-layer", "crops")
    assert [(one["name"], one["new"]) for one in found["places"]] == [("144 places", [0, 0, 192, 192])]


def test_a_layer_that_becomes_live_keeps_its_pixels_and_walls(cellbake):
    cellbake("build", write("map.tmx", field([1, 2, 2], [0, 2, 0])), "-o", "old")
    cellbake("build", "map.tmx", "-o", "new", "--live-layer", "crops", *OTHER_CUT)
    [report] = json.loads(cellbake("diff", "old", "new", "--json", status=1).stdout)["maps"]
    assert report["liveLayers"] == [{"change": "added", "name": "crops"}]
    assert report["areas"] == report["walls"] == []


def wall(shape, **attributes):
    return tmx(objects(thing(shape, id=1, **attributes)))


SLANT = [(3, 5), (170.123, 61.7), (40.5, 180.001)]


@pytest.mark.parametrize("new", [
    polyline(SLANT[0], (170.124, 61.7), SLANT[2]),
    polyline(*SLANT[:2], (40.5, 180.002)),
    polyline(*SLANT[::-1]),
    polygon(*SLANT)])
def test_the_least_change_of_a_wall_is_told_from_a_cut(changes, new):
    assert not changes(wall(polyline(*SLANT)), wall(polyline(*SLANT)))
    [found] = changes(wall(polyline(*SLANT)), wall(new))["walls"]
    assert (found["change"], found["id"]) == ("edited", 1)


def test_a_wall_is_its_shape_and_what_it_means(changes):
    square = polygon((80, 0), (80, 80), (0, 80), (0, 0), (30, 0))
    assert not changes(wall("", size=(80, 80)), wall(square))
    [found] = changes(wall(square), wall(square + properties(grip=2), type="ice"))["walls"]
    assert edits(found) == {"class": (None, "ice"), "property grip": (None, "2")} and "lost" not in found


@pytest.mark.parametrize("part, option", [("walls", "--collision-layer"), ("zones", "--zone-layer")])
def test_an_outline_of_tiles_is_reported_only_where_it_changed(changes, part, option):
    def row(*holes):
        return tmx(colours(tile(0, type="mud")), layer([[1] * 12, [int(x not in holes) for x in range(12)]]))

    first, second = changes(row(), row(1, 9), option, "ground")[part]
    assert [round(value) for value in first["new"] + second["new"]] == [16, 16, 16, 16, 144, 16, 16, 16]


def test_a_zone_is_the_area_that_it_fills(changes):
    assert not changes(*[wall(polygon(*SLANT))] * 2, "--zone-layer", "things")
    for shift, same_cut in (0.1, False), (0.001, True):
        found = changes(wall(polygon(*SLANT)), wall(polygon(*SLANT), at=(shift, 0)), "--zone-layer", "things",
                        same_cut=same_cut)
        assert [(zone["change"], zone["id"]) for zone in found["zones"]] == [("edited", 1)]
    tiles = colours(tile(0, type="mud"))
    assert not changes(*(tmx(tiles, layer([[1, 1]]), layer([[0, overlap]])) for overlap in (0, 1)),
                       "--zone-layer", "ground")


def test_a_switch_is_known_by_its_layer_not_by_its_number(changes):
    gate = group(layer([[1]]), objects(thing(id=1, size=(9, 9)), thing(id=2, name="guard")), name="gate")
    found = changes(tmx(colours(), gate), tmx(colours(), objects(name="notes"), gate),
                    "--separate-layer", "gate")
    assert found == {"layers": [{"change": "added", "name": "notes"}]}


def test_layers_and_the_map_have_values_of_their_own(changes):
    found = changes(tmx(properties(music="a"), objects(name="a"), objects(name="b")),
                    tmx(objects(properties(z=1), name="b"), objects(name="a", visible=0), size=(13, 12),
                        backgroundcolor="#102030"))
    assert [edits(one) for one in found["layers"]] == [{"order": ("1", "2"), "visible": ("true", "false")},
                                                       {"order": ("2", "1"), "property z": (None, "1")}]
    assert edits({"edits": found["map"]}) == {
        "background": (None, "#102030"), "property music": ("a", None),
        "bounds": ("0,0 192x192", "0,0 208x192"), "rectangle": ("0,0 192x192", "0,0 208x192"),
        "places": ("0,0 12x12", "0,0 13x12")}


@pytest.mark.parametrize("text", [
    "<img src=x> [a](http://a.example) @all #1", "`", "``a` **b** | c\\", " `x` ", " a ",
    "a\n\n# b\n::error::c"])
def test_the_maps_own_text_stays_text(changes, cellbake, text):
    changes(tmx(objects(thing(id=1, name="a"))),
            tmx(objects(thing(properties(prop(text, text)), id=1, name=text, type=text), name=text)))
    summary = cellbake("diff", "old", "new", status=1).stdout
    assert not any(line.lstrip().startswith("::") for line in summary.splitlines())
    tokens = [child for token in MarkdownIt().parse(summary) for child in token.children or [token]]
    assert not [token for token in tokens if token.type.startswith(("html", "link", "image", "fence"))]
    assert text.replace("\n", "\\x0a") in [token.content for token in tokens if token.type == "code_inline"]
    assert not set("<[@#|\\`*") & set("".join(token.content for token in tokens if token.type == "text"))


def test_the_summary_stays_short_and_shows_where_long_texts_part(changes, cellbake):
    def signs(ending):
        text = properties(text="é" * 500 + ending)
        return tmx(objects(*(thing(text, id=i + 1, name="sign") for i in range(99))))

    assert len(changes(signs("north"), signs("south"))["entities"]) == 99
    summary = cellbake("diff", "old", "new", status=1).stdout
    assert "énorth` → `…é" in summary and "and 89 more" in summary and len(summary) < 3000


def test_the_picture_has_the_old_on_the_left_and_the_new_on_the_right(changes, cellbake):
    def side(gid, x):
        return tmx(colours(), layer([[gid]], name="roof", visible=0),
                   objects(thing(id=1, at=(x, 600), size=(20, 20))), size=(50, 50))

    changes(side(1, 600), side(3, 640), "--separate-layer", "roof")
    done = cellbake("diff", "old", "new", "--picture", "pictures/diff.png", status=1)
    assert "`pictures/diff.png`" in done.stdout
    picture = load("pictures/diff.png")
    half, above_legend = picture.width // 2, picture.height - 32
    left, right = (set(picture.crop((x, 0, x + half, above_legend)).getdata()) for x in (0, half))
    marks = {RED, BLUE, LOST, GAINED}
    assert (left & marks, right & marks) == ({RED, LOST}, {BLUE, GAINED})


def test_the_picture_shows_an_animation_when_it_differs(changes, cellbake):
    changes(moving((0, 100), (0, 100)), moving((0, 100), (1, 100)))
    cellbake("diff", "old", "new", "--picture", "diff.png", status=1)
    assert colour_count("diff.png", GREEN) == colour_count("diff.png", RED) > 0


def test_the_picture_stays_small_when_changes_are_many_and_far_apart(changes, cellbake):
    things = (thing(id=i + 1, name="coin", at=(i * i * 5000, i * 700)) for i in range(200))
    changes(tmx(objects()), tmx(objects(*things)))
    cellbake("diff", "old", "new", "--picture", "diff.png", status=1)
    assert load("diff.png").height < 14_000


@pytest.fixture
def batches(cellbake):
    for side, maps in ("old", {"inn": 1, "same": 1, "gone": 1}), ("new", {"inn": 2, "same": 1, "cave": 3}):
        for name, gid in maps.items():
            out = f"{side}/{name}" + (".cellpack" if side == "new" else "")
            cellbake("build", write("map.tmx", tmx(colours(), layer([[gid]]))), "-o", out)


def test_the_maps_of_batches_are_paired_by_name(cellbake, batches):
    report = json.loads(cellbake("diff", "old", "new", "--json", "--picture", "review.png", status=1).stdout)
    assert [(one["name"], one["change"], one["picture"]) for one in report["maps"]] == [
        ("cave", "added", "review-cave.png"), ("gone", "removed", "review-gone.png"),
        ("inn", "edited", "review-inn.png"), ("same", "none", None)]
    assert colour_count("review-cave.png", BLUE) > 0
    summary = cellbake("diff", "old", "new", "--picture", "review", status=1).stdout
    assert summary.startswith("3 of 4 maps changed") and "### `inn`" in summary and "same" not in summary
    assert sorted(path.name for path in Path("review").iterdir()) == ["cave.png", "gone.png", "inn.png"]
    assert "in 3 maps" in cellbake("diff", "new", "new").stdout
    Path("empty").mkdir()
    assert "**Maps added** (3)" in cellbake("diff", "empty", "new", status=1).stdout


def test_a_batch_of_one_map_stands_for_that_map(cellbake, batches):
    cellbake("build", "map.tmx", "-o", "one/town")
    cellbake("diff", "one", "new/cave.cellpack")
    cellbake("diff", "old/inn", "one", status=1)


def test_a_damaged_map_is_an_error_and_the_others_are_compared(cellbake, batches):
    shutil.copytree("old", "copy")
    write("copy/same/0-0_down.png", b"damaged")
    shutil.rmtree("copy/gone")
    done = cellbake("diff", "old", "copy", status=2)
    assert "copy/same/0-0_down.png: the file has changed" in done.stderr
    assert "`gone`" in done.stdout and "1 more could not be compared" in done.stdout


@pytest.mark.parametrize("sides, message", [
    (("old", "nowhere"), "nowhere: there is no such folder"),
    (("old/inn", "new"), "new: this is a batch"),
    (("old/inn", "map.tmx"), "map.tmx"),
    (("old", "sources"), "nothing is baked here"),
    (("old",), "new is required"),
    (("old/inn", "new/inn.cellpack", "--picture", "map.tmx"), "is not a picture as cellbake drew it")])
def test_what_cannot_be_compared_is_an_error(cellbake, batches, sides, message):
    write("sources/map.tmx", tmx())
    assert message in cellbake("diff", *sides, status=2).stderr
