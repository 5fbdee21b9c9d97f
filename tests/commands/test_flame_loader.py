"""The old Flame loader plays the baked sample: no manifest, and only the attributes that it knows."""
import xml.etree.ElementTree as ET
from collections import Counter
from functools import lru_cache
from itertools import accumulate, product

import pytest

from baked import assert_same, load, painted, points
from maps import flipped

WIDTH, HEIGHT = 352, 288
CELLS = list(product(range(6), range(5)))


@pytest.fixture
def assets(cellbake, sample, tmp_path):
    (tmp_path / "pubspec.yaml").write_text("dependencies:\n  flame: any\n")
    done = cellbake("build", sample, "-o", "assets/metaData", "--src-prefix", "metaData/", "--no-config")
    assert "Flame" not in done.stdout
    return tmp_path / "assets"


def elements(assets, name, tag):
    path = assets / "metaData" / name
    return list(ET.parse(path).iter(tag)) if path.exists() else []


def sprites_of(assets, stem, seconds, open_image):
    column, row = map(int, stem.split("_")[0].split("-"))
    if (path := assets / "metaData" / f"{stem}.png").exists():
        yield open_image(path), column * WIDTH, row * HEIGHT
    for animation in elements(assets, f"{stem}.anim", "an"):
        width, height = int(animation.get("w")), int(animation.get("h"))
        frames = list(animation.iter("fr"))
        ends = list(accumulate(float(frame.get("dr")) for frame in frames))
        frame = next(frame for frame, end in zip(frames, ends) if seconds % ends[-1] < end)
        x, y = int(frame.get("cl")) * width, int(frame.get("rw")) * height
        picture = open_image(assets / animation.get("src")).crop((x, y, x + width, y + height))
        for place in animation.iter("ps"):
            yield picture, int(place.get("x")), int(place.get("y"))


def source_planes(sample, milliseconds):
    """The sample's tile layers as (picture, x, y) for each plane, straight from its TMX and TSX files."""
    root, tiles, planes = ET.parse(sample).getroot(), {}, {"down": [], "high": []}
    for reference in root.iter("tileset"):
        tileset = ET.parse(sample.parent / reference.get("source")).getroot()
        first = int(reference.get("firstgid"))
        art = {int(tile.get("id")): load(sample.parent / tile.find("image").get("source"))
               for tile in tileset.findall("tile[image]")}
        for whole in (load(sample.parent / image.get("source")) for image in tileset.findall("image")):
            corners = product(range(0, whole.height, 32), range(0, whole.width, 32))
            art = {i: whole.crop((x, y, x + 32, y + 32)) for i, (y, x) in enumerate(corners)}
        tiles.update({first + number: (picture, False) for number, picture in art.items()})
        for tile in tileset.findall("tile"):
            shown = [int(frame.get("tileid")) for frame in tile.iter("frame")
                     for _ in range(int(frame.get("duration")))] or [int(tile.get("id"))]
            picture = art[shown[milliseconds % len(shown)]]
            tiles[first + int(tile.get("id"))] = picture, tile.get("type") == "high"
    for layer in (one for one in root.iter("layer") if one.get("visible") != "0"):
        for index, gid in enumerate(map(int, layer.find("data").text.split(","))):
            if gid:
                picture, is_high = tiles[gid & 0xFFFFFFF]
                row, column = divmod(index, int(layer.get("width")))
                picture = flipped(picture, gid)
                planes["high" if is_high or layer.get("name").startswith("xx") else "down"].append(
                    (picture, column * 32, row * 32 + 32 - picture.height))
    return planes


@pytest.mark.parametrize("milliseconds", [0, 750])
def test_each_cell_draws_what_the_map_shows(assets, sample, milliseconds):
    open_image = lru_cache(None)(load)
    for plane, wanted in source_planes(sample, milliseconds).items():
        for column, row in CELLS:
            stem = f"{column}-{row}_{plane}"
            cell = column * WIDTH, row * HEIGHT, (column + 1) * WIDTH, (row + 1) * HEIGHT
            assert_same(painted(cell, sprites_of(assets, stem, milliseconds / 1000, open_image)),
                        painted(cell, wanted), 2, stem)


def test_entities_have_their_boxes_and_properties_as_attributes(assets, sample):
    found = [one for cell in CELLS for one in elements(assets, "%d-%d.objXml" % cell, "o") if one.get("nm")]
    named = ET.parse(sample).findall("objectgroup[@name='entities']/object")
    assert len(named) == 3
    for source in named:
        wanted = {"nm": source.get("name"), "cl": source.get("type", ""),
                  "x": source.get("x"), "y": source.get("y"),
                  "w": source.get("width", "0"), "h": source.get("height", "0"),
                  **{one.get("name"): one.get("value") for one in source.iter("property")}}
        assert wanted in [{key: one.get(key) for key in wanted} for one in found]


def test_the_shore_closes_from_points_alone(assets, sample):
    drawn = set()
    for source in ET.parse(sample).iterfind("objectgroup[@name='collision']/object[polyline]"):
        path = points(source.find("polyline").get("points"))
        drawn |= {(float(source.get("x")) + x, float(source.get("y")) + y) for x, y in (path[0], path[-1])}
    balance = Counter()
    for cell in CELLS:
        for piece in elements(assets, "%d-%d.objXml" % cell, "o"):
            if not piece.get("nm") and piece.get("lp") == "0":
                path = points(piece.get("p"))
                balance[path[0]] += 1
                balance[path[-1]] -= 1
    loose = {point for point, count in balance.items() if count}
    assert len(balance) > len(drawn) and loose <= drawn
