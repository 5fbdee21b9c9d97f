"""`verify` is right both ways on random maps. CELLBAKE_SEEDS=N tries more of them."""
import os
import random
import re
import subprocess
import xml.etree.ElementTree as ET
from collections import Counter
from functools import cache

import pytest

import baked
from baked import bake_fixture, painted, points  # noqa: F401
from random_maps import Dice, random_map

SEEDS = range(int(os.environ.get("CELLBAKE_SEEDS", 120)))
# Frames last a multiple of 10 ms, and animations up to 180 ms, so this holds two rounds of each.
TIMES = range(0, 400, 10)


def bake_random(bake, dice):
    text, options = random_map(dice)
    return bake(text, *options[4:], cell=options[1], object_cell=options[3])


def blocks(out):
    """Each edge, with its owner and the points before and after it."""
    found = Counter()
    for _, piece in out.pieces():
        path = points(piece.get("p"))
        ghosts = [points(piece.get(name, "")) or [None] for name in ("gp", "gn")]
        path = [path[-1], *path, *path[:2]] if piece.get("lp") == "1" else [*ghosts[0], *path, *ghosts[1]]
        owner = piece.get("id"), piece.get("cl"), piece.get("lyr"), *(sw.get("l") for sw in piece.iter("sw"))
        found.update((*owner, *path[i:i + 4]) for i in range(len(path) - 3))
    return found


def lists(out):
    zones_and_tiles = [element for _, element in out.objects() if element.tag not in ("o", "ro")]
    listed = [re.sub(r"<an .*</an>\s*", "", ET.tostring(element, "unicode").strip(), flags=re.DOTALL)
              for element in [*out.entities().values(), *zones_and_tiles]]
    keys = "planes", "tiers", "bounds", "layers", "grid", "tilesets"
    return sorted(listed), [out.manifest.get(key) for key in keys]


def draws_alike(one, other):
    def sprites(out, time):
        found = {(sprite.get("y"), sprite.get("z")): sprite
                 for _, element in out.objects() for sprite in element.iter("sp")}
        return {key: painted((-64, -64, 160, 160), out.sprites(sprite.iter("an"), time)).tobytes()
                for key, sprite in found.items()}

    def cells(out, time):
        return [out.cell_picture(*cell, time, plane).tobytes() for plane, cell in filled]

    filled = [(plane, cell) for plane in one.planes
              for cell in one.cells(f"*_{plane}.*") | other.cells(f"*_{plane}.*")]
    return all(draw(one, time) == draw(other, time) for draw in (cells, sprites) for time in TIMES)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_fresh_bake_verifies(bake, seed):
    bake_random(bake, Dice(f"fresh {seed}"))  # The fixture runs `verify --source`, and checks its status.


@pytest.mark.parametrize("seed", SEEDS)
def test_an_edit_is_found_when_a_clean_bake_would_differ(bake, program, monkeypatch, seed):
    monkeypatch.setattr(baked, "load", cache(baked.load))
    dice = Dice(seed)
    old, text = bake_random(bake, dice), random_map(Dice(seed))[0]
    edits = (Dice(seed, edited=key) for key in random.Random(seed).sample(dice.thrown, len(dice.thrown)))
    edit = next(one for one in edits if random_map(one)[0] != text)
    new = bake_random(bake, Dice(seed, edited=edit.edited))

    done = subprocess.run([program, "verify", old.folder, "--source", "map.tmx"], capture_output=True)
    if done.returncode == 0:
        assert blocks(old) == blocks(new)
        assert lists(old) == lists(new)
        assert old.cell_files() == new.cell_files() or draws_alike(old, new)
    else:
        assert done.returncode == 1
        assert (old.cell_files(), lists(old)) != (new.cell_files(), lists(new))
