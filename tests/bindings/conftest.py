"""The bindings play what the built cellbake bakes. PYTHONPATH must hold build/python and tests/commands."""
import os
import subprocess
from pathlib import Path

import pytest

from maps import (H, RED, animation, group, layer, noise, objects, polyline, properties, solid, strip, thing,
                  tile, tmx, write)

ROOT = Path(__file__).resolve().parents[2]
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"


def run_cellbake(*words):
    subprocess.run([os.environ["CELLBAKE"], *map(str, words)], check=True, capture_output=True)


@pytest.fixture(name="cellbake_command")
def command_fixture():
    return run_cellbake


@pytest.fixture
def pack(tmp_path, monkeypatch):
    """Bakes a map's text, and gives the pack's path."""
    monkeypatch.chdir(tmp_path)

    def bake(text, *options):
        run_cellbake("build", write("map.tmx", text), "-o", "карта.cellpack", "--cell", "48x40", *options)
        return tmp_path / "карта.cellpack"

    return bake


@pytest.fixture
def farm(pack):
    """A fence of rocks with one gap, a gate in that gap, and a ledge."""
    tiles = strip([noise(1), noise(2), noise(3)],
                  tile(0, objects(thing(size=(16, 16))), properties(hard=2), type="rock"),
                  tile(2, animation((2, 100), (0, 100))))
    return pack(tmx(tiles, layer([[0, 0, 1], [0, 0, 1], [0, 0, 0], [0, 0, 1]], name="Crops"),
                    group(layer([[0] * 3, [0] * 3, [0, 0, 1]], name="gate"), name="yard", visible=0),
                    layer([[0] * 5 + [3]], name="vents"),
                    objects(thing(polyline((0, 0), (30, 0)), id=1, at=(60, 50), type="ledge"),
                            thing(id=2, name="guard", gid=2 | H, at=(0, 64))), size=(6, 4)),
                "--live-layer", "Crops", "--separate-layer", "yard")


@pytest.fixture
def wide(pack):
    """4096 by 2048 px, with a red half and a blue one. An entity stands in the middle, and one far off."""
    return pack(tmx(strip([solid(RED), solid((0, 0, 255, 255))]), layer([[1] * 128 + [2] * 128] * 128),
                    objects(thing(id=1, name="near", at=(2048, 1024)),
                            thing(id=2, name="far", at=(3000, 1024))),
                    size=(256, 128)))


@pytest.fixture(scope="session")
def island(tmp_path_factory):
    path = tmp_path_factory.mktemp("baked") / "island.cellpack"
    run_cellbake("build", ROOT / "samples/island/island.tmx", "-o", path)
    return path
