"""The Dart package gives the answers of the C++ loader, on the Dart VM, as JavaScript and as WebAssembly.

scripts/test-dart builds the programs that these tests run, and names their folder in DART_BUILD.
"""
import itertools
import json
import os
import random
import struct
import subprocess
import zipfile
import zlib
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from every_feature import FARM_OPTIONS, FARMS, MAPS
from maps import image_layer, noise, tmx, veiled_layers, write

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["DART_BUILD"])
CELLBAKE = Path(os.environ["CELLBAKE"])
RUNNERS = {
    "vm": ["dartaotruntime", BUILD / "main.aot"],
    "js": ["node", BUILD / "main.js"],
    "wasm": ["node", ROOT / "tests/dart/run_wasm.mjs", BUILD / "main.wasm"],
}
UNORDERED = {"walls", "zones", "entities", "wallsInBox", "zonesAtPoint", "zonesInBox", "corners"}
EVERY_ANSWER = (UNORDERED - {"corners"}) | {"down", "sprites", "high", "hit", "slides"}


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words):
    done = subprocess.run(list(map(str, words)), capture_output=True, encoding="utf-8", timeout=300)
    assert done.returncode == 0, done.stdout[-2000:] + done.stderr
    return done.stdout.rstrip("\n").split("\n")


def bake(source, *options):
    """Writes map.cellpack, and gives its manifest."""
    run(CELLBAKE, "build", source, "--pack", "-o", "map.cellpack", *options)
    with zipfile.ZipFile("map.cellpack") as pack:
        return json.loads(pack.read("manifest.json"))


def kinds_of_png(manifest):
    """The bit depth, colour type, interlacing and first filter of each PNG in map.cellpack."""
    with zipfile.ZipFile("map.cellpack") as pack:
        for name, (bundle, offset, size) in manifest["files"].items():
            if name.endswith(".png"):
                png = pack.read(f"{bundle}.bin")[offset:][:size]
                rows = zlib.decompressobj().decompress(png.partition(b"IDAT")[2])
                yield png[24], png[25], png[28], rows[0]


def reference(pack):
    return [json.loads(line) for line in run(CELLBAKE.with_name("print_loader"), pack, "script.json")]


def dart(runner, *packs):
    return [json.loads(line) for line in run(*RUNNERS[runner], "print", "script.json", *packs)]


def typed(property_):
    """What the Dart package should make of a property's text."""
    kind, text = property_["type"], property_["text"]
    if kind == "list":
        return [typed(item) for item in property_["members"]]
    if kind == "color":
        return int(text[1:].rjust(8, "f"), 16) if text else None
    parsers = {
        "int": int,
        "object": int,
        "float": float,
        "bool": "true".__eq__,
        "class": lambda _: property_["members"],
    }
    return parsers.get(kind, str)(text)


def normal(value, key=None):
    """The same for two answers that differ only in rounding, or in an order that means nothing."""
    if isinstance(value, dict) and "members" in value:
        return normal(
            {**{name: value[name] for name in ("name", "type", "customType")}, "value": typed(value)}
        )
    if key == "hit" and value and abs(value[2]) < 1e-9:
        return "at the start"  # On a corner, either edge may give the normal.
    if isinstance(value, dict):
        return {name: normal(item, name) for name, item in sorted(value.items())}
    if isinstance(value, list):
        items = [normal(item) for item in value]
        return sorted(items, key=json.dumps) if key in UNORDERED else items
    return round(value, 6) + 0.0 if type(value) in (int, float) else value


def edits(manifest, dice):
    """Changes all over the live layers, of which some are refused, and the bytes that save them."""
    left, top, columns, rows = manifest["grid"]["places"]
    steps = []
    for live in manifest.get("live", []) * 60:
        name = manifest["layers"][live["layer"]]["name"]
        where = [name, left + dice.randrange(columns + 1), top + dice.randrange(rows)]
        tileset = dice.choice(manifest["tilesets"])["name"]
        tile = [tileset, dice.choice([0, 0, 1, 2, 3, 4]), 2 * dice.randrange(8)]
        steps += [["set", *where, dice.choice([None, tile, tile])], ["tile", *where]]
    return steps + [["save"]]


def tour(manifest, views):
    """Steps and jumps over the map and past its edges, with switches and questions on the way."""
    dice = random.Random(1)
    left, top, width, height = manifest["bounds"]
    cell = manifest["cell"][0]
    switches = [layer["name"] for layer in manifest["layers"] if "on" in layer]
    script = [["map"], ["entities"]]
    for number in range(views):
        if number % 3 == 0:
            x, y = dice.uniform(left - cell, left + width), dice.uniform(top - cell, top + height)
        x, y = x + dice.uniform(-cell, cell), y + dice.uniform(-cell, cell)
        if switches and number > 0:
            script.append(["switch", dice.choice(switches), dice.random() < 0.6])
        if number > 0:
            script += edits(manifest, dice)
        script.append(["view", x, y, cell * 1.6, cell * 1.2, dice.randrange(5000)])
        for _ in range(25):
            # Half of the questions start on the grid of the tiles, where edges are.
            start = [at + dice.uniform(0, cell) for at in (x, y)]
            start = [at // 16 * 16 for at in start] if dice.random() < 0.5 else start
            script.append(["probe", *start, *(at + dice.uniform(-cell, cell) / 2 for at in start)])
            reach = dice.choice([40, width / 2])
            script.append(["walk", *start, *(at + dice.uniform(-reach, reach) for at in start)])
    return script


def assert_same_answers(manifest, views, first=()):
    """Gives the kinds of answer that were not empty at least once."""
    script = [*first, *tour(manifest, views)]
    Path("script.json").write_text(json.dumps(script))
    expected = normal(reference("map.cellpack"))
    assert len(expected) == len(script)
    for runner in RUNNERS:
        for step, theirs, ours in zip(script, expected, normal(dart(runner, "map.cellpack")), strict=True):
            assert ours == theirs, (runner, step)
    return {
        kind for answer in expected if isinstance(answer, dict) for kind, value in answer.items() if value
    }


def test_the_island():
    island = ROOT / "samples/island"
    manifest = bake(island / "island.tmx", "--config", island / "cellbake.toml")
    assert assert_same_answers(manifest, views=9) >= EVERY_ANSWER


@pytest.mark.parametrize("name", MAPS)
def test_maps_with_every_feature(name):
    make, options = MAPS[name]
    manifest = bake(make(), *options)
    assert "0-0_down.blocks" in manifest["files"] or name == "isometric"
    assert any(entry.get("parallax") for entry in manifest["entities"])
    assert EVERY_ANSWER - assert_same_answers(manifest, views=18) == set()


@pytest.mark.parametrize("name", FARMS)
def test_grids_paths_and_live_layers(name):
    manifest = bake(FARMS[name](), *FARM_OPTIONS)
    Path("script.json").write_text(json.dumps(edits(manifest, random.Random(2))))
    saved = reference("map.cellpack")[-1]
    answered = assert_same_answers(manifest, views=12, first=[["restore", saved]])
    assert {"down", "sprites", "slides", "zonesAtPoint", "tile", "inWall", "dearPath"} - answered == set()


def test_a_world():
    FARMS["orthogonal"]()
    maps = [{"fileName": "map.tmx", "x": x, "y": x // 2, "width": 640, "height": 640} for x in (0, 640)]
    Path("all.world").write_text(json.dumps({"type": "world", "maps": maps}))
    assert assert_same_answers(bake("all.world", *FARM_OPTIONS), views=15) >= {"maps", "tile", "path"}


def test_a_painted_map_whose_cells_stay_whole():
    manifest = bake(
        write("map.tmx", tmx(image_layer(noise(1, (192, 192))))), "--cell", "70x50", "--bleed", "1"
    )
    assert "0-0_down.png" in manifest["files"]
    assert "down" in assert_same_answers(manifest, views=6)


def test_coats_are_blended_to_the_same_pixels():
    source = write("map.tmx", veiled_layers([0, 99, 255], range(256), [0, 0, 1, 254, 255]))
    manifest = bake(source, "--cell", "70x50", "--bleed", "1")
    assert sum(manifest["blocks"]["pages"]) == 3 * 5
    assert "down" in assert_same_answers(manifest, views=3)


@pytest.mark.parametrize("name, runner", zip([*MAPS, *FARMS], itertools.cycle(RUNNERS)))
def test_a_reduced_picture_is_the_average_of_the_full_one(name, runner):
    make, options = MAPS[name] if name in MAPS else (FARMS[name], FARM_OPTIONS)
    manifest, dice = bake(make(), *options), random.Random(4)
    switches = [layer["name"] for layer in manifest["layers"] if "on" in layer]
    left, top, width, height = manifest["bounds"]
    script = []
    for reduction in (64, 2):
        view = ["reduced", left + width // 3 - 150, top + height // 3 - 150, 384, 320, reduction]
        changes = [["switch", layer, dice.random() < 0.5] for layer in switches]
        script += [view, *changes, *edits(manifest, dice), view]
    Path("script.json").write_text(json.dumps(script))
    answers = [answer for step, answer in zip(script, dart(runner, "map.cellpack")) if step[0] == "reduced"]
    assert [max(answer["errors"]) <= 2 for answer in answers] == [True] * 4


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_reduced_island_looks_like_the_one_that_render_draws(runner):
    island = ROOT / "samples/island"
    bake(island / "island.tmx", "--config", island / "cellbake.toml")
    run(CELLBAKE, "render", "map.cellpack", "-o", "small.png", "--rect", "512,512,640,480", "--scale", 0.125)
    Path("script.json").write_text(json.dumps([["reduced", 512, 512, 640, 480, 8]]))
    [answer] = dart(runner, "map.cellpack")
    ours = Image.frombytes("RGBA", (80, 60), struct.pack("<4800I", *answer["pixels"]))
    difference = ImageChops.difference(ours, Image.open("small.png").convert("RGBA"))
    assert max(answer["errors"]) <= 2 and max(ImageStat.Stat(difference).mean) < 1


def scattered(colours):
    return lambda x, y, dice: (dice.randrange(colours), 9, 9, 200)


def smooth(alpha):
    return lambda x, y, dice: (x + y + dice.randrange(3), 2 * y + dice.randrange(3), 250 - x, alpha(x))


def repeating(alpha):
    """The rows come again further up than deflate can see, but within its reach in an interlaced PNG."""
    return lambda x, y, dice: (*random.Random(1000 * x + y % 36).randbytes(3), alpha(x))


@pytest.mark.parametrize(
    "kind, size, colour",
    [
        ((1, 3, 0, 0), (37, 29), scattered(2)),
        ((2, 3, 0, 0), (37, 29), scattered(4)),
        ((4, 3, 0, 0), (37, 29), scattered(16)),
        ((8, 3, 0, 0), (37, 29), scattered(200)),
        ((8, 2, 0, 4), (77, 61), smooth(lambda x: 255)),
        ((8, 6, 0, 4), (77, 61), smooth(lambda x: 255 - x)),
        ((8, 2, 1, 0), (331, 109), repeating(lambda x: 255)),
        ((8, 6, 1, 0), (331, 109), repeating(lambda x: 1 + x % 255)),
    ],
)
def test_each_kind_of_png_that_cellbake_writes(kind, size, colour):
    picture, dice = Image.new("RGBA", size), random.Random(3)
    picture.putdata([colour(x, y, dice) for y in range(size[1]) for x in range(size[0])])
    manifest = bake(write("map.tmx", tmx(image_layer(picture, repeatx=1, repeaty=1))))
    assert set(kinds_of_png(manifest)) == {kind}
    assert "down" in assert_same_answers(manifest, views=1)


@pytest.mark.parametrize("runner", RUNNERS)
def test_a_damaged_pack_is_refused_or_reads_as_the_whole_one(runner):
    make, options = MAPS["orthogonal"]
    manifest = bake(make(), *options)
    Path("script.json").write_text(json.dumps([["view", *manifest["bounds"], 0]]))
    whole, dice = Path("map.cellpack").read_bytes(), random.Random(2)
    [expected] = normal(reference("map.cellpack"))
    # The end of a pack holds its list of entries, which no checksum covers.
    places = [0, 1, 30, *dice.sample(range(len(whole)), 20), *range(len(whole) - 200, len(whole), 5)]
    damaged = {f"cut-{at}.cellpack": whole[:at] for at in places}
    damaged |= {f"flip-{at}.cellpack": whole[:at] + bytes([whole[at] ^ 16]) + whole[at:][1:] for at in places}
    for name, content in damaged.items():
        Path(name).write_bytes(content)
    for name, answer in zip(damaged, dart(runner, *damaged), strict=True):
        if "error" in answer:
            assert f"{name}: " in answer["error"] and "cellbake build" in answer["error"]
        else:
            assert name.startswith("flip") and normal(answer) == expected, name
        if name.startswith("cut"):
            assert "error" in reference(name)[0], name


@pytest.mark.parametrize("runner", RUNNERS)
def test_what_the_cpp_loader_cannot_be_asked(runner):
    assert run(*RUNNERS[runner], "test")[-1].endswith(" passed")
