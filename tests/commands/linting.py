"""Builders and readers for the tests of `lint`. The maps are 640 px square, with tiles of 32 px."""
import json
import math

from maps import GREEN, objects, polyline, properties, solid, strip, tag, thing, tile, tmx, write


def wall(*points, **attributes):
    return thing(polyline(*points), **attributes)


def box(x, y, width, height, *children, **attributes):
    return thing(*children, at=(x, y), size=(width, height), **attributes)


def point(name, x, y, *children, **attributes):
    return thing(*children, tag("point"), name=name, at=(x, y), **attributes)


def door(name="door", at=(400, 100), **values):
    return box(*at, 32, 32, properties(**values), name=name)


def tiles(*shapes):
    return strip([solid(GREEN, (32, 32))] * len(shapes),
                 *(tile(number, objects(shape)) for number, shape in enumerate(shapes)))


def accepting(kinds):
    return properties(**{"lint-accept": kinds})


def level(*things, name="level.tmx", layers=(), **attributes):
    """Each thing stands on a line of its own: the first on line 2."""
    content = objects(*(f"\n{one}" for one in things))
    return write(name, tmx(content, *layers, **{"size": (20, 20), "grid": (32, 32), **attributes}))


def findings(cellbake, *words, kind=None, status=1):
    summary = json.loads(cellbake("lint", "--json", *words, status=status).stdout)
    assert summary["ok"] == (status == 0) == (summary["findings"] == [])
    return [one for one in summary["findings"] if kind in (None, one["kind"])]


def kinds(cellbake, *words):
    return sorted(one["kind"] for one in findings(cellbake, *words))


def names(cellbake, *words):
    return [one["name"] for one in findings(cellbake, *words)]


def assert_clean(cellbake, *words):
    findings(cellbake, *words, status=0)


def distance(place, start, end):
    span = (end[0] - start[0], end[1] - start[1])
    along = (place[0] - start[0]) * span[0] + (place[1] - start[1]) * span[1]
    share = min(1, max(0, along / (span[0] ** 2 + span[1] ** 2 or 1)))
    return math.dist(place, (start[0] + span[0] * share, start[1] + span[1] * share))
