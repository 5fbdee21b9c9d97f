"""`lint --link`: where doors lead, and whether there is a way back."""
import pytest

from linting import assert_clean, box, door, findings, kinds, level, names, point, wall
from maps import prop, properties, write

ROCK = box(64, 64, 32, 32)
FENCE = wall((9, 9), (630, 9), (630, 630), (9, 630), (9, 9))


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("values, lacks", [
    (dict(map="cave", to="mouth"), None), (dict(map="Cave.tmx"), None), (dict(map="deep/cave", to="3"), None),
    (dict(map="town", to="door"), None), (dict(map="", to=""), None), (dict(map="mine"), '"mine"'),
    (dict(map="cave", to="tail"), '"tail"'), (dict(map="draft.tmx"), '"draft.tmx"'),
    (dict(map="other/cave"), '"other/cave"')])
def test_a_door_leads_into_the_project(cellbake, values, lacks):
    level(door(**values), name="maps/town.tmx")
    level(point("mouth", 9, 9, id=3), name="maps/deep/cave.tmx")
    level(name="maps/draft.tmx")
    write("cellbake.toml", 'input = "maps"\nexclude = "**/draft.tmx"\nlink = "map:to"\n'
          'lint-off = "escape"')
    for inputs in [], ["maps/town.tmx"]:
        found = findings(cellbake, *inputs, status=int(bool(lacks)))
        assert [lacks in one["message"] for one in found] == [True] * bool(lacks)
    assert_clean(cellbake, "--link", "")


def test_without_a_project_a_door_leads_to_the_maps_beside_it(cellbake):
    level(point("mouth", 9, 9), name="cave.tmx")
    level(door(map="cave", to="mouth"), door("bad", map="cave.tmx", to="tail"),
          box(9, 9, 9, 9, properties(prop("map", "gone.tmx", type="file")), name="gone"))
    assert names(cellbake, "level.tmx", "--link", "map:to", "--lint-off", "escape") == ["bad", "gone"]


@pytest.mark.parametrize("form, unit, values", [
    ("map:x,y", 32, lambda x, y: dict(map="cave", x=x, y=y)),
    ("map:x,y:tiles", 1, lambda x, y: dict(map="cave", x=int(x), y=int(y))),
    ("act*=teleport {map},{column},{row}*", 1,
     lambda x, y: dict(act1="say hello", act2=f"teleport cave.tmx,{int(x)},{int(y)},0.3")),
    ("* entry=maps/{map}.txt,{x},{y}", 32, lambda x, y: {"map entry": f"maps/cave.txt, {x}, {y}"}),
    ("map:to", 32, lambda x, y: dict(map="cave", to="mouth"))])
@pytest.mark.parametrize("place, fault", [((5.5, 5.5), None), ((2.5, 2.5), "solid"), ((5.5, 25.5), "off")])
def test_a_door_lands_on_the_map_and_in_no_wall(cellbake, form, unit, values, place, fault):
    level(FENCE, door(**values(*(unit * one for one in place))))
    level(FENCE, ROCK, point("mouth", *(32 * one for one in place)), name="cave.tmx")
    found = findings(cellbake, "level.tmx", "--link", form, status=int(bool(fault)))
    assert [(one["kind"], one["file"], one["line"], fault in one["message"]) for one in found] == [
        ("landing", "level.tmx", 3, True)] * bool(fault)


def test_a_landing_in_tiles_follows_the_orientation(cellbake):
    level(FENCE, door(map="cave", x=19, y=0), door("off", map="cave", x=20, y=0))
    level(name="cave.tmx", orientation="isometric", grid=(64, 32))
    assert names(cellbake, "level.tmx", "--link", "map:x,y:tiles") == ["off"]


def test_a_door_may_lead_to_a_map_of_a_world(cellbake):
    level(FENCE, door(map="east", x=200, y=200), door("bad", map="east", x=80, y=80), name="inn.tmx")
    level(FENCE, name="west.tmx")
    level(FENCE, ROCK, name="east.tmx")
    write("all.world", {"maps": [{"fileName": "west.tmx", "x": 0, "y": 0},
                                 {"fileName": "east.tmx", "x": 640, "y": 0}]})
    write("cellbake.toml", 'input = ["inn.tmx", "all.world"]\nlink = "map:x,y"')
    assert names(cellbake) == ["bad"]


@pytest.mark.parametrize("thing, form", [
    (door(intermap="{},3,3"), "intermap"), (box(400, 100, 32, 32, name="{}", type="exit"), "exit/@name"),
    (box(400, 100, 32, 32, properties(prop("way", None, properties(map="{}"), type="class")), name="a"),
     "map")])
def test_other_ways_to_name_a_map(cellbake, thing, form):
    level(FENCE, name="cave.tmx")
    assert_clean(cellbake, level(FENCE, point("sign", 50, 50), thing.format("cave.tmx")), "--link", form)
    assert kinds(cellbake, level(FENCE, thing.format("mine.tmx")), "--link", form) == ["dangling"]


@pytest.mark.parametrize("value, form", [("teleport cave.tmx,3", "go=teleport {map},{x},{y}"),
                                         ("cave.txt,3,3", "go=maps/{map}.txt,{x},{y}")])
def test_a_door_that_does_not_fit_its_pattern_dangles(cellbake, value, form):
    level(FENCE, name="cave.tmx")
    [found] = findings(cellbake, level(FENCE, door(go=value)), "--link", form)
    assert found["kind"] == "dangling" and "not of the form" in found["message"]


def test_a_way_back_is_looked_for_only_when_asked(cellbake):
    write("cellbake.toml", 'link = "map:x,y"')
    level(FENCE, door(map="cave", x=400, y=150))
    level(FENCE, name="cave.tmx")
    assert_clean(cellbake)
    assert kinds(cellbake, "--way-back", "map") == ["one-way"]
    level(FENCE, door(map="level", x=99, y=500), name="cave.tmx")
    assert_clean(cellbake, "--way-back", "map")
    assert [one["file"] for one in findings(cellbake, "level.tmx", "--way-back", "door")] == ["level.tmx"]
    level(FENCE, door(map="level", x=400, y=150), name="cave.tmx")
    assert_clean(cellbake, "--way-back", "door")


@pytest.mark.parametrize("words", [["--link", "map:to", "--start", "door"], ["--link", "map:to"],
                                   ["--link", "map"]])
@pytest.mark.parametrize("bottom", [320, 624])
def test_a_body_that_arrives_in_a_doorway_steps_inside(cellbake, words, bottom):
    def room(name, other, *things, gap=0):
        level(wall((400, bottom), (9, bottom), (9, 200 + gap)),
              wall((9, 200), (9, 9), (630, 9), (630, bottom), (432, bottom)),
              door(at=(400, bottom - 16), map=other, to="door"), *things, name=f"maps/{name}.tmx")

    room("a", "b")
    room("b", "a", point("safe", 50, 50), wall((9, 99), (99, 99), (99, 9)))
    assert names(cellbake, "maps", *words, "--reach", "safe") == ["safe"]
    room("b", "a", gap=40)
    assert [(one["kind"], one["file"]) for one in findings(cellbake, "maps", *words)] == [
        ("escape", "maps/b.tmx")]
