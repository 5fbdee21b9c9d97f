"""Bakes the tests' packs into the folder given. PYTHONPATH must hold tests/commands and tests/dart."""
import os
import shutil
import subprocess
import sys
from pathlib import Path

from every_feature import FARM_OPTIONS, FARMS, MAPS
from maps import (RED, H, animation, group, layer, noise, objects, polygon, polyline, properties, solid,
                  strip, thing, tile, tmx, write)

ROOT = Path(__file__).resolve().parents[3]
ROCK = tile(0, objects(thing(size=(16, 16))), properties(hard=2), type="rock")


def bake(name, source, *options):
    subprocess.run([os.environ["CELLBAKE"], "build", source, "-o", f"{name}.cellpack", *options],
                   check=True, stdout=subprocess.DEVNULL)


def bake_text(name, text, *options):
    bake(name, write(f"{name}.tmx", text), "--cell", "48x40", *options)


def blend_modes():
    modes = "add multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light"
    modes += " difference exclusion"
    layers = (layer([[2, 3]], mode=mode, opacity=0.8, offsety=16 * row)
              for row, mode in enumerate(modes.split()))
    return tmx(strip([noise(1), noise(2), solid((255, 0, 255, 200))]), layer([[1, 1]] * 12), *layers)


def yard():
    """A fence of rocks with one gap, a gate in that gap, and a ledge."""
    return tmx(strip([noise(1), noise(2), noise(3)], ROCK, tile(2, animation((2, 100), (0, 100)))),
               layer([[0, 0, 1], [0, 0, 1], [0, 0, 0], [0, 0, 1]], name="Crops"),
               group(layer([[0] * 3, [0] * 3, [0, 0, 1]], name="gate"), name="yard", visible=0),
               layer([[0] * 5 + [3]], name="vents"),
               objects(thing(polyline((0, 0), (30, 0)), id=1, at=(60, 50), type="ledge"),
                       thing(id=2, name="guard", gid=2 | H, at=(0, 64))), size=(6, 4))


def corridor():
    """A floor at y = 96 across many cells, with a wall at x = 960, and then a ramp."""
    rows = [[0] * 60 + [1] + [0] * 139] * 6 + [[1] * 200]
    return tmx(strip([solid(RED)], ROCK), layer(rows, name="floor"),
               objects(thing(id=7, name="crate", gid=1, at=(32, 32)),
                       thing(polyline((0, 0), (48, 0)), at=(100, 48), type="ledge"),
                       thing(polygon((0, 0), (64, -32), (200, -32), (200, 0)), at=(1100, 96))), size=(200, 7))


def main():
    shutil.rmtree(sys.argv[1], ignore_errors=True)
    os.makedirs(sys.argv[1])
    os.chdir(sys.argv[1])
    bake("island", ROOT / "samples/island/island.tmx")
    for number, (make, options) in enumerate(MAPS.values()):
        bake(f"crowded{number}", make(), *options)
    bake("farm", FARMS["orthogonal"](), *FARM_OPTIONS)
    bake_text("blends", blend_modes())
    bake_text("yard", yard(), "--live-layer", "Crops", "--separate-layer", "yard")
    bake_text("corridor", corridor(), "--object-cell", "48x40")
    bake_text("parallax", tmx(strip([solid(RED)]), layer([[1]], parallaxx=0.5)))


main()
