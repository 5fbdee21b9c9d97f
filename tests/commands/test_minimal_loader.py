"""samples/minimal_loader.cpp draws what `render` draws."""
import random
import subprocess

import pytest

from baked import assert_same, bake_fixture, load  # noqa: F401
from maps import image_layer, layer, noise, objects, polyline, showcase, solid, strip, thing, tmx
from random_maps import Dice, random_map


@pytest.fixture
def run(program):
    return lambda *words: subprocess.run([program.with_stem("minimal_loader"), *map(str, words)],
                                         capture_output=True, encoding="utf-8", timeout=120)


@pytest.fixture
def agrees(run, cellbake):
    """Compares the pictures of a view, and gives the printed lines. `render` blends in whole numbers."""
    def compare(out, view, time=0):
        done = run(out.folder, *view, time, "minimal.png")
        assert done.returncode == 0, done.stderr
        cellbake("render", out.folder, "-o", "render.png", "--rect=%d,%d,%d,%d" % view, "--time", time)
        assert_same(load("minimal.png"), load("render.png"), 3)
        return done.stdout.splitlines()

    return compare


def test_it_stays_short(sample):
    assert len((sample.parents[1] / "minimal_loader.cpp").read_text().splitlines()) <= 250


def test_the_sample(bake, agrees, sample):
    lines = agrees(bake(sample, cell="352x288", object_cell="352x288"), (450, 540, 800, 440), 750)
    assert "entity spawn at 1184,800" in lines


@pytest.mark.parametrize("time", [0, 120, 5000])
def test_a_map_with_nearly_everything(bake, agrees, time):
    agrees(bake(showcase(), "--bleed", 2, "--src-prefix", "maps/"), (-41, -7, 200, 130), time)


@pytest.mark.parametrize("mode", "add multiply screen overlay darken lighten color-dodge color-burn "
                                 "hard-light soft-light difference exclusion".split())
def test_blend_modes(bake, agrees, mode):
    tiles = strip([noise(1), noise(2), solid((255, 0, 255, 200))])
    source = tmx(tiles, layer([[1, 1, 3, 0]]), layer([[2, 3, 2, 2]], mode=mode, opacity=0.8))
    agrees(bake(source), (0, 0, 64, 16))


def test_an_image_that_repeats_both_ways(bake, agrees):
    agrees(bake(tmx(image_layer(noise(1), repeatx=1, repeaty=1, offsetx=5, offsety=-3))), (-999, -70, 50, 50))


@pytest.mark.parametrize("seed", range(25))
def test_random_maps(bake, agrees, seed):
    text, options = random_map(Dice(f"minimal {seed}"))
    chance = random.Random(seed)
    view = chance.randint(-30, 30), chance.randint(-30, 20), 70, 60
    agrees(bake(text, *options[4:], cell=options[1], object_cell=options[3]), view, chance.randrange(400))


def test_it_reads_and_prints_only_the_cells_under_the_view(bake, run):
    out = bake(tmx(strip([noise(1)]), layer([[1] * 12]),
                   objects(thing(id=1, name="hall", at=(60, 2), size=(9, 9)), thing(id=2, size=(4, 4)),
                           thing(polyline((0, 9), (9, 9)), id=3), thing(id=4, name="far", at=(150, 0)))))
    for name in "2-0.objXml", "7-0_down.png":
        (out.folder / name).unlink()
    assert sorted(run(out.folder, 0, 0, 128, 64, 0, "seen.png").stdout.splitlines()) == [
        "entity hall at 60,2", "loop 0,0 4,0 4,4 0,4", "wall 0,9 9,9"]
    done = run(out.folder, 0, 0, 129, 64, 0, "seen.png")
    assert done.returncode == 2 and "cannot read 2-0.objXml" in done.stderr
