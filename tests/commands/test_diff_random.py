"""`diff` is right both ways on random maps. CELLBAKE_SEEDS=N tries more of them."""
import json
import os
import random
import subprocess
from functools import cache, reduce

import pytest
from PIL import ImageChops

import baked
from baked import Baked, Outline, area, corners, painted, points, values
from maps import write
from random_maps import Dice, random_map

SEEDS = range(int(os.environ.get("CELLBAKE_SEEDS", 40)))
# Frames last a multiple of 10 ms, and animations up to 180 ms, so this holds two rounds of each.
TIMES = range(0, 400, 10)
ROUNDING = 2  # Pillow blends translucent pixels a little otherwise than cellbake.
WORLD = (-96, -96, 192, 192)
MEANINGS = [[], [], ["--zone-layer", "things"], ["--zone-layer", "ground"], ["--sort-layer", "ground"],
            ["--separate-layer", "ground", "--separate-layer", "things"]]


@pytest.fixture
def bake(cellbake, tmp_path, monkeypatch):
    """Bakes a random map. With a `storage` seed, it is cut and stored in another way."""
    monkeypatch.chdir(tmp_path)

    def bake(dice, name, storage=None, more=()):
        text, options = random_map(dice)
        options = [*options, *random.Random(f"meaning {dice.seed}").choice(MEANINGS), *more]
        if storage is not None:
            choose = random.Random(storage).choice
            options[:6] = ["--cell", choose(["16x16", "19x33", "40x12", "352x288"]),
                           "--object-cell", choose(["8x8", "9x23", "16x16", "31x17", "352x288"]),
                           "--bleed", choose([0, 1, 3]), "--src-prefix", choose(["", "maps/"]),
                           "--compression", choose(["fast", "default"])]
            name += choose(["", ".cellpack"])
        cellbake("build", write("map.tmx", text), "-o", name, *options)
        return name

    return bake


@pytest.fixture
def diff(program):
    def diff(*sides):
        done = subprocess.run([program, "diff", *sides, "--json", "--picture", "diff.png"],
                              capture_output=True)
        report = json.loads(done.stdout)
        assert (done.returncode, report["errors"]) == (0 if report["ok"] else 1, [])
        return report["maps"][0]

    return diff


def changed_pixels(old, new, plane):
    """By how much each differs at most. Both folders have the same cells."""
    found = {}
    for cell in old.cells(f"*_{plane}.*") | new.cells(f"*_{plane}.*"):
        left, top, right, _ = old.cell_box(*cell)
        moves = any((out.folder / f"{cell[0]}-{cell[1]}_{plane}.anim").exists() for out in (old, new))
        steps = (ImageChops.difference(*(out.cell_picture(*cell, time, plane) for out in (old, new)))
                 for time in (TIMES if moves else [0]))
        for i, channels in enumerate(reduce(ImageChops.lighter, steps).getdata()):
            if any(channels):
                found[left + i % (right - left), top + i // (right - left)] = max(channels)
    return found


def meaning(element):
    return (*map(element.get, ("nm", "cl", "lyr")), str(values(element)), element.find("sw") is None,
            str([tile.attrib for tile in element.iter("tl")]))


def entity_facts(out):
    def sprite(element):
        animations = list(element.iter("an"))
        return [painted(WORLD, out.sprites(animations, time)).tobytes() for time in TIMES if animations]

    return {number: (element.attrib, meaning(element), [one.attrib for one in element.iter("cs")],
                     [one.get("y") for one in element.iter("sp")], sprite(element))
            for number, element in out.entities().items()}


def wall_facts(out):
    return {(one.element.get("id"), meaning(one.element), one.closed, *corners(one))
            for one in out.outlines()}


def zone_rings(out):
    return {(ring.get("id"), meaning(ring), ring.get("p")) for _, ring in out.objects() if ring.tag == "z"}


def zone_owners(out):
    rings = [ring for _, ring in out.objects() if ring.tag == "z"]
    sizes = {ring.get("id"): area(Outline(points(ring.get("p")), True, ring))
             for ring in rings if ring.get("id")}
    return {number for number, size in sizes.items() if size > 1}


@pytest.mark.parametrize("seed", SEEDS)
def test_a_map_is_the_same_however_it_is_cut_and_stored(bake, cellbake, seed):
    names = [bake(Dice(f"same {seed}"), f"out{way}", f"{seed} {way}") for way in range(3)]
    for way in range(3):
        cellbake("diff", names[way - 1], names[way])


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_so_is_a_map_of_live_layers_and_each_way_verifies(bake, cellbake, seed):
    live = ["--live-layer", "*"]
    names = [bake(Dice(f"live {seed}"), f"out{way}", f"{seed} {way}", live) for way in (0, 1)]
    cellbake("diff", *names)
    cellbake("verify", names[0], "--source", "map.tmx")


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_is_reported_where_it_shows_and_only_there(bake, diff, monkeypatch, seed):
    monkeypatch.setattr(baked, "load", cache(baked.load))
    dice = Dice(seed)
    old, text = Baked(bake(dice, "old")), random_map(Dice(seed))[0]
    keys = random.Random(seed).sample(dice.thrown, len(dice.thrown))
    edit = next(key for key in keys if random_map(Dice(seed, edited=key))[0] != text)
    new = Baked(bake(Dice(seed, edited=edit), "new"))
    report = diff("old", bake(Dice(seed, edited=edit), "recut", seed))

    alike = diff("old", "new")
    for part in "areas", "entities", "layers", "planes", "map":
        assert report[part] == alike[part]

    one, other = entity_facts(old), entity_facts(new)
    assert {entity["id"] for entity in report["entities"]} == {
        number for number in one.keys() | other.keys() if one.get(number) != other.get(number)}
    walls = {wall[0] for wall in wall_facts(old) ^ wall_facts(new)}
    assert {str(wall["id"]) if "id" in wall else None for wall in report["walls"]} == walls
    # Between different object grids, a zone may move by a hair unseen.
    assert len(alike["zones"]) > 0 or not report["zones"]
    zones = {str(zone["id"]) if "id" in zone else None for zone in alike["zones"]}
    assert zone_owners(old) ^ zone_owners(new) <= zones <= {z[0] for z in zone_rings(old) ^ zone_rings(new)}

    if old.manifest["planes"] != new.manifest["planes"]:
        assert report["planes"] or report["areas"]
        return
    for plane in old.manifest["planes"]:
        if plane["blend"] != "normal" or "image" in plane:
            continue  # The painter of these tests knows neither.
        areas = [one for one in report["areas"] if one["plane"] == plane["name"]]
        left = changed_pixels(old, new, plane["name"])
        for one in areas:
            x, y, width, height = one["rect"]
            inside = [left.pop((i, j)) for i, j in list(left) if x <= i < x + width and y <= j < y + height]
            assert sum(step > ROUNDING for step in inside) <= one["pixels"] <= len(inside)
        assert all(step <= ROUNDING for step in left.values())
