"""`lint --start`: what a round body can get to."""
import itertools
import math
import random
import shutil

import pytest
from PIL import Image

from linting import accepting, assert_clean, box, distance, findings, kinds, level, names, point, wall
from maps import GREEN, layer, objects, polygon, prop, properties, solid, strip, thing, tile, write

WALK = ["level.tmx", "--start", "spawn", "--body", 5, "--lint-off", "near-miss", "--reach", "*"]
ROOM, SPAWN, CHEST = box(20, 20, 600, 600), point("spawn", 100, 320), point("chest", 500, 320)
DIVIDER = wall((320, 20), (320, 620))


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def leaky(width):
    """A room with a hole in its east wall, at y 200."""
    return wall((620, 200 - width / 2), (620, 20), (20, 20), (20, 620), (620, 620), (620, 200 + width / 2))


@pytest.mark.parametrize("degrees", [0, 7, 45, 90, 113])
@pytest.mark.parametrize("shape", ["lines", "boxes", "tips"])
def test_a_body_of_10_px_passes_what_is_a_little_wider(cellbake, shape, degrees):
    def half(gap, turn):
        outline = {"lines": None, "boxes": [(gap / 2, -9), (500, -9), (500, 9), (gap / 2, 9)],
                   "tips": [(gap / 2, 0), (500, -9), (500, 9)]}[shape]
        place = dict(at=(320.3, 319.6), rotation=turn)
        return thing(polygon(*outline), **place) if outline else wall((gap / 2, 0), (500, 0), **place)

    across = [200 * f(math.radians(degrees + 80)) for f in (math.cos, math.sin)]
    for gap in 9.5, 9.95, 10.12, 10.6:
        level(ROOM, half(gap, degrees), half(gap, degrees + 180), point("spawn", *(320 - a for a in across)),
              point("chest", *(320 + a for a in across)))
        assert len(findings(cellbake, *WALK, kind="unreachable", status=int(gap < 10))) == (gap < 10)


def test_a_body_fits_a_corridor_of_its_own_width(cellbake):
    rows = [[1, 1, 1, 1], [0, 0, 1, 1], [1, 0, 0, 0], [1, 1, 1, 1]]
    level(point("spawn", 16, 48), point("chest", 112, 80), size=(4, 4),
          layers=[strip([solid(GREEN, (32, 32))]), layer(rows)])
    words = ["level.tmx", "--start", "spawn", "--collision-layer", "ground", "--lint-off", "escape",
             "--reach", "chest", "--body"]
    assert_clean(cellbake, *words, 16)
    assert kinds(cellbake, *words, 16.1) == ["unreachable"]


def test_an_entity_is_reached_by_touching_it(cellbake):
    level(ROOM, DIVIDER, SPAWN, point("in the corner", 20, 20), box(320, 100, 30, 30, name="in the wall"),
          box(0, 0, 640, 640, name="all round"), point("just behind", 322, 320),
          box(322, 50, 9, 9, name="too"))
    assert [one["name"] for one in findings(cellbake, *WALK)] == ["just behind", "too"]


def test_only_what_is_declared_has_to_be_reached(cellbake):
    level(ROOM, DIVIDER, SPAWN, CHEST, point("music", 500, 99), *[point("bird", 400, 99)] * 12)
    assert_clean(cellbake, "level.tmx", "--start", "spawn")
    assert names(cellbake, *WALK, "--scenery", "bird") == ["chest", "music"]
    assert len(findings(cellbake, *WALK)) == 14


def test_a_zone_can_be_out_of_reach(cellbake):
    level(ROOM, DIVIDER, SPAWN, layers=[objects(box(400, 99, 32, 32, name="finish"), name="goals")])
    assert names(cellbake, *WALK, "--zone-layer", "goals") == ["finish"]


@pytest.mark.parametrize("gap", [9.5, 10.6])
def test_a_map_of_many_strips_is_walked_as_a_whole(cellbake, gap):
    """So many posts make lint work in strips, whose sides cut the slanted wall and some of the posts."""
    dice = random.Random(1)
    posts = [box(60 + 40 * x + dice.uniform(0, 9), 60 + 40 * y, 9, 9) for x in range(60) for y in range(20)]
    level(box(20, 20, 2500, 1200), wall((20, 900), (2400, 1000)), wall((2400 + gap, 1000), (2520, 1000)),
          point("spawn", 35, 35), point("far", 2500, 35), point("behind", 35, 1100), *posts, size=(80, 40))
    lost = findings(cellbake, *WALK, status=int(gap < 10))
    assert [one["name"] for one in lost] == ["behind"] * (gap < 10)


@pytest.mark.parametrize("gap", [23.9, 24.12])
def test_a_way_through_a_thicket_keeps_its_exact_width(cellbake, gap):
    """Most of these posts lie so deep among the others that lint does not grow them one by one."""
    posts = [box(x, y, 4, 4) for x in range(120, 520, 10) for y in range(0, 640, 10) if not 290 < y < 350]
    level(*posts, box(120, 292, 400, 16), box(120, 308 + gap, 400, 16), SPAWN, point("chest", 600, 320),
          point("lost", 307, 107), point("on the way", 300, 320))
    lost = names(cellbake, *WALK[:3], "--body", 12, "--reach", "*", "--lint-off", "escape")
    assert lost == (["chest", "lost", "on the way"] if gap < 24 else ["lost"])


def test_an_escape_has_its_path_and_its_narrowest_place(cellbake):
    assert_clean(cellbake, level(leaky(9.5), SPAWN), *WALK[1:])
    level(leaky(10.6), SPAWN, wall((320, 20), (320, 500)), wall((320, 540), (320, 620)))
    [escape] = findings(cellbake, *WALK)
    assert [escape[key] for key in ("kind", "line", "point", "width")] == ["escape", 3, [620, 200], 10.6]
    path = escape["path"]
    assert path[0] == [100, 320] and path[-1][0] > 640
    shortest = math.dist((100, 320), (320, 505)) + math.dist((320, 505), (620, 200)) + 21
    assert sum(itertools.starmap(math.dist, itertools.pairwise(path))) < shortest + 15


def test_an_escape_from_the_sample_takes_the_bridge(cellbake, sample):
    shutil.copytree(sample.parent, "island")
    shore = '<polygon points="0,0 2,-46 '
    write("island/island.tmx", sample.read_text("utf-8").replace(shore, '<polyline points="0,24 2,-46 '))
    [escape] = findings(cellbake, "island/island.tmx", "--start", "spawn")
    assert all(740 < y < 820 for _, y in escape["path"])


@pytest.mark.parametrize("closed", [0, 2])
def test_init_takes_a_way_out_for_a_slip_only_among_closed_maps(cellbake, closed):
    for number, walls in enumerate([leaky(30)] + [leaky(0)] * closed):
        level(SPAWN, name=f"maps/{number}.tmx", layers=[objects(walls, name="collision")])
    cellbake("init")
    assert len(findings(cellbake, kind="escape", status=int(closed > 0))) == (closed > 0)


def test_a_wall_that_ends_at_the_edge_has_no_way_round(cellbake):
    level(wall((320, 0), (320, 640)), SPAWN, CHEST)
    assert kinds(cellbake, *WALK) == ["escape", "unreachable"]


def test_an_isometric_map_ends_at_its_diamond(cellbake):
    [escape] = findings(cellbake, level(point("spawn", 100, 320), orientation="isometric", grid=(64, 32)),
                        *WALK[1:])
    x, y = escape["path"][-1]
    assert 1 < abs(x - 640) / 640 + abs(y - 320) / 320 < 1.01 and "width" not in escape


@pytest.mark.parametrize("way, words", [
    (properties(prop("exit", 9, type="object")), ["--teleport", "exit"]),
    (properties(tar="400, 400"), ["--teleport", "ta?"]), (properties(target="pad"), ["--teleport", "target"]),
    (properties(dest_x=12, dest_y=12), ["--teleport", "dest_x,dest_y"]),
    (properties(on_touch="hop(400, 400)"), ["--link", "on_*=hop({x},{y})"]),
    (properties(room="level.tmx", entry="pad"), ["--link", "room:entry"])])
def test_a_teleport_is_a_way(cellbake, way, words):
    pad = point("pad", 400, 400, id=9)
    assert_clean(cellbake, level(ROOM, DIVIDER, SPAWN, CHEST, pad, box(50, 50, 32, 32, way, name="t")),
                 *WALK[1:], *words)
    level(ROOM, DIVIDER, SPAWN, CHEST, pad, box(500, 50, 32, 32, way, name="t"))
    assert kinds(cellbake, *WALK, *words) == ["unreachable"] * 3


@pytest.mark.parametrize("way, words", [
    (properties(target="chest"), []), (properties(target="chest"), ["--link", "map:target"]),
    (properties(prop("opens", 9, type="object")), [])])
def test_what_is_no_teleport(cellbake, way, words):
    level(ROOM, DIVIDER, SPAWN, point("chest", 500, 320, id=9), box(50, 50, 32, 32, way, name="t"))
    assert kinds(cellbake, *WALK, *words) == ["unreachable"]


def test_a_teleport_in_a_world_lands_in_its_own_map(cellbake):
    level(ROOM, DIVIDER, SPAWN, CHEST, box(50, 50, 32, 32, properties(tar="400,400"), name="t"))
    write("all.world", {"maps": [{"fileName": "level.tmx", "x": 6400, "y": 0}]})
    assert_clean(cellbake, "all.world", *WALK[1:], "--teleport", "tar")


def test_an_escape_may_go_through_a_teleport(cellbake):
    level(leaky(30), DIVIDER, SPAWN, box(50, 50, 32, 32, properties(tar="400,400"), name="t"))
    [escape] = findings(cellbake, *WALK, "--teleport", "tar")
    [jump] = escape["teleports"]
    assert escape["path"][jump - 1][0] < 100 and escape["path"][jump] == [400, 400]


@pytest.mark.parametrize("start", [[], [SPAWN]])
def test_a_map_is_walked_from_the_targets_of_doors(cellbake, start):
    level(leaky(30), DIVIDER, point("balcony", 400, 400), point("safe", 50, 50), *start)
    level(ROOM, SPAWN, point("stairs", 99, 99, properties(map="level", to="balcony")), name="tower.tmx")
    write("cellbake.toml", 'start = "spawn"\nlink = "map:to"\nreach = "*"')
    assert [(one["kind"], one["name"]) for one in findings(cellbake)] == [
        ("escape", "balcony"), *[("unreachable", "safe")] * (not start)]
    assert "not walked" not in cellbake("lint", status=1).stdout


def test_a_door_from_another_map_is_a_way_in(cellbake):
    level(ROOM, DIVIDER, SPAWN, CHEST, point("balcony", 400, 400))
    level(wall((9, 9), (99, 9), (99, 99), (9, 99), (9, 9)),
          point("stairs", 50, 50, properties(map="level", to="balcony")), name="tower.tmx")
    write("cellbake.toml", 'start = "spawn"\nlink = "map:to"\nreach = "*"')
    assert_clean(cellbake, "level.tmx")
    assert kinds(cellbake, "--link", "map") == ["unreachable"] * 2


@pytest.mark.parametrize("meaning", [accepting("escape"), properties(map="cave")])
@pytest.mark.parametrize("spawn", [SPAWN, point("spawn", 612, 200)])
def test_a_way_out_that_is_meant_does_not_hide_another(cellbake, meaning, spawn):
    level(name="cave.tmx")
    write("cellbake.toml", 'link = "map"')
    gate = box(610, 180, 30, 40, meaning, name="gate")
    assert_clean(cellbake, level(leaky(30), spawn, gate), *WALK[1:])
    level(wall((620, 185), (620, 20), (20, 20), (20, 500)),
          wall((20, 520), (20, 620), (620, 620), (620, 215)), spawn, gate)
    assert [one["point"] for one in findings(cellbake, *WALK)] == [[20, 510]]


def test_a_separate_layer_may_be_open(cellbake):
    level(ROOM, SPAWN, CHEST, layers=[objects(DIVIDER, box(490, 310, 20, 20), name="Gate")])
    assert kinds(cellbake, *WALK) == ["buried"]
    assert_clean(cellbake, *WALK, "--separate-layer", "Gate")


def test_tile_objects_block_but_the_start_is_not_in_its_own_way(cellbake):
    crate = strip([solid(GREEN, (32, 32))], tile(0, objects(box(0, 0, 32, 32))))
    level(ROOM, CHEST, thing(gid=1, name="spawn", at=(100, 320)), thing(gid=1, at=(300, 620), size=(32, 600)),
          thing(gid=1, name="crate", at=(200, 100)), layers=[crate])
    assert [one["name"] for one in findings(cellbake, *WALK)] == ["chest"]


def test_a_start_without_room_is_the_one_finding(cellbake):
    assert_clean(cellbake, level(ROOM, CHEST, point("spawn", 21, 21)), *WALK[1:])
    level(ROOM, CHEST, SPAWN, wall((97, 100), (97, 500)), wall((103, 100), (103, 500)))
    assert kinds(cellbake, *WALK) == ["buried"]


def test_the_picture_shades_what_is_reached_and_draws_the_escape(cellbake):
    level(leaky(30), wall((20, 400), (620, 400)), point("spawn", 100, 200))
    cellbake("lint", *WALK, "--picture", "leak.png", status=1)
    pixel = Image.open("leak.png").convert("RGB").getpixel
    assert pixel((300, 200)) == pixel((620, 212)) == (255, 0, 0)
    assert pixel((300, 100)) == pixel((300, 390)) and pixel((300, 398)) == pixel((300, 500))
    assert pixel((300, 100))[1] > pixel((300, 500))[1] + 40


def flood(clearance, start, least, side):
    """The whole pixels that hang together with `start` and are at least so far from every wall."""
    seen, due = {start}, [start]
    while due:
        x, y = due.pop()
        for step in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if step not in seen and 0 <= min(step) and max(step) <= side and clearance.get(step, 99) >= least:
                seen.add(step)
                due.append(step)
    return seen


@pytest.mark.parametrize("seed", range(12))
def test_random_walls_agree_with_a_fine_grid(cellbake, seed):
    """What a larger body reaches on the grid must be reached, and what a smaller one does not must not."""
    dice, side, radius = random.Random(seed), 96, 3
    pitch = dice.choice([0.001, 8])  # On a pitch, walls meet and overlap exactly.
    lines = [[tuple(round(dice.uniform(0, side) / pitch) * pitch for _ in "xy")
              for _ in range(dice.randint(2, 4))] for _ in range(5)]
    edges = [edge for line in lines for edge in itertools.pairwise(line)]
    clearance = {place: min(distance(place, *edge) for edge in edges)
                 for place in itertools.product(range(side + 1), repeat=2)}
    start, *places = dice.sample([place for place in clearance if clearance[place] > radius + 2], 60)
    surely, perhaps = (flood(clearance, start, radius + margin, side) for margin in (0.6, -1.5))
    # With one entity off the map there is always a finding.
    level(point("spawn", *start), point("off", -99, 0), *(point(str(place), *place) for place in places),
          *(wall(*line) for line in lines), size=(3, 3))
    found = findings(cellbake, "level.tmx", "--start", "spawn", "--body", radius, "--reach", "*")
    lost = {tuple(one["point"]) for one in found if one["kind"] == "unreachable"}
    assert set(places) - perhaps <= lost <= set(places) - surely

    paths = [one["path"] for one in found if one["kind"] == "escape"]
    is_surely_out, is_perhaps_out = (any(0 in p or side in p for p in area) for area in (surely, perhaps))
    assert is_surely_out <= len(paths) <= is_perhaps_out
    for step in itertools.pairwise(paths[0] if paths else []):
        for share in range(21):
            place = [a + (b - a) * share / 20 for a, b in zip(*step)]
            assert min(distance(place, *edge) for edge in edges) > radius - 0.02
