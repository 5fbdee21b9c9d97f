"""Reads and paints a baked folder, sharing no code with cellbake."""
import json
import math
import re
import xml.etree.ElementTree as ET
from collections import namedtuple
from itertools import count, product
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from maps import CLEAR, solid, write
from projects import contents

Outline = namedtuple("Outline", "points closed element")


@pytest.fixture(name="bake")
def bake_fixture(cellbake, tmp_path, monkeypatch):
    """Bakes a map, given as XML or by its file's name, into a new folder that must pass `verify`."""
    monkeypatch.chdir(tmp_path)
    numbers = count()

    def bake(source, *options, cell="24x20", object_cell="64x64"):
        source = write("map.tmx", source) if str(source).startswith("<") else source
        folder = tmp_path / f"out{next(numbers)}"
        done = cellbake("build", source, "-o", folder, "--cell", cell, "--object-cell", object_cell, *options)
        cellbake("verify", folder, "--source", source)
        return Baked(folder, done.stdout)

    return bake


def load(path):
    with Image.open(path) as picture:
        return picture.convert("RGBA")


def painted(box, sprites):
    """The part (left, top, right, bottom) of a world that holds these (picture, x, y)."""
    left, top, right, bottom = box
    canvas = solid(CLEAR, (right - left, bottom - top))
    for picture, x, y in sprites:
        if x < right and y < bottom and x + picture.width > left and y + picture.height > top:
            canvas.alpha_composite(picture, (max(x - left, 0), max(y - top, 0)),
                                   (max(left - x, 0), max(top - y, 0)))
    return canvas


def assert_same(found, wanted, tolerance=0, where=""):
    """Compares premultiplied colours, since a clear pixel has none."""
    assert found.size == wanted.size, f"{where}: the size is {found.size}, not {wanted.size}"
    ours, theirs = (Image.merge("RGBA", picture.convert("RGBa").split()) for picture in (found, wanted))
    difference = ImageChops.difference(ours, theirs)
    if max(most for _, most in difference.getextrema()) > tolerance:
        first = next(index for index, pixel in enumerate(difference.getdata()) if max(pixel) > tolerance)
        at = first % found.width, first // found.width
        pytest.fail(f"{where}: pixel {at} is {found.getpixel(at)}, not {wanted.getpixel(at)}")


def points(text):
    return [tuple(map(float, point.split(","))) for point in text.split()]


def box(entity):
    return tuple(float(entity.get(name)) for name in "xywh")


def values(element):
    """The properties of an element, as a type and a value by name."""
    def value(node):
        if node.get("t") == "list":
            return "list", [value(item) for item in node]
        return node.get("t"), values(node) if node.get("t") == "class" else node.get("v")

    return {node.get("n"): value(node) for node in element.findall("pr")}


def edges(outline):
    path = outline.points
    return list(zip(path, path[1:] + path[:outline.closed]))


def length(outline):
    return sum(math.dist(*edge) for edge in edges(outline))


def area(outline):
    """Positive for a loop that runs clockwise on screen."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(outline)) / 2


def corners(outline):
    """Without the points that cuts added. A loop starts at its least point."""
    path = outline.points

    def is_corner(index):
        before, point, after = path[index - 1], path[index], path[(index + 1) % len(path)]
        return math.dist(before, point) + math.dist(point, after) - math.dist(before, after) > 1e-4

    ends = () if outline.closed else (0, len(path) - 1)
    kept = [point for index, point in enumerate(path) if index in ends or is_corner(index)]
    first = kept.index(min(kept)) if outline.closed else 0
    return kept[first:] + kept[:first]


class Baked:
    def __init__(self, folder, notes=""):
        self.folder, self.notes = Path(folder), notes
        self.manifest = json.loads((self.folder / "manifest.json").read_text(encoding="utf-8"))
        self.planes = [plane["name"] for plane in self.manifest["planes"]]

    def names(self, pattern="*"):
        return sorted(path.name for path in self.folder.glob(pattern))

    def cell_files(self):
        return {name: data for name, data in contents(self.folder).items() if name != "manifest.json"}

    def cells(self, pattern):
        matches = (re.match(r"(-?\d+)-(-?\d+)[_.]", name) for name in self.names(pattern))
        return {(int(match[1]), int(match[2])) for match in matches if match}

    def elements(self, name):
        return list(ET.parse(self.folder / name).getroot()) if (self.folder / name).exists() else []

    def sprites(self, animations, time=0):
        """The (picture, x, y) that these `an` elements show."""
        bleed = self.manifest["bleed"]
        for animation in animations:
            frames = animation.findall("fr")
            durations = [round(float(frame.get("dr")) * 1000) for frame in frames]
            left = time if animation.get("loop") == "0" else time % sum(durations)
            index = 0
            while index + 1 < len(frames) and left >= durations[index]:
                left, index = left - durations[index], index + 1
            width, height = int(animation.get("w")), int(animation.get("h"))
            x = int(frames[index].get("cl")) * (width + 2 * bleed) + bleed
            y = int(frames[index].get("rw")) * (height + 2 * bleed) + bleed
            atlas = load(self.folder / animation.get("src").removeprefix(self.manifest["srcPrefix"]))
            for place in animation.findall("ps"):
                yield atlas.crop((x, y, x + width, y + height)), int(place.get("x")), int(place.get("y"))

    def cell_box(self, column, row):
        width, height = self.manifest["cell"]
        return column * width, row * height, (column + 1) * width, (row + 1) * height

    def cell_picture(self, column, row, time=0, plane=None):
        """What the cell's own files draw, in one plane or in all."""
        cell, bleed, sprites = self.cell_box(column, row), self.manifest["bleed"], []
        for name in [plane] if plane else self.planes:
            if (path := self.folder / f"{column}-{row}_{name}.png").exists():
                picture = load(path)
                assert picture.size == tuple(side + 2 * bleed for side in self.manifest["cell"]), path
                sprites.append((picture, cell[0] - bleed, cell[1] - bleed))
            for picture, x, y in self.sprites(self.elements(f"{column}-{row}_{name}.anim"), time):
                assert cell[0] <= x <= cell[2] - picture.width and cell[1] <= y <= cell[3] - picture.height
                sprites.append((picture, x, y))
        return painted(cell, sprites)

    def pixel(self, x, y, **which):
        width, height = self.manifest["cell"]
        return self.cell_picture(x // width, y // height, **which).getpixel((x % width, y % height))

    def assert_shows(self, *sprites, time=0, plane=None, tolerance=0):
        """The world holds these (picture, x, y), drawn in this order, and nothing else."""
        width, height = self.manifest["cell"]
        cells = self.cells("*_*")
        for picture, x, y in sprites:
            cells.update(product(range(x // width, (x + picture.width - 1) // width + 1),
                                 range(y // height, (y + picture.height - 1) // height + 1)))
        for cell in sorted(cells):
            assert_same(self.cell_picture(*cell, time, plane), painted(self.cell_box(*cell), sprites),
                        tolerance, f"cell {cell} at {time} ms")

    def objects(self):
        return [(cell, element) for cell in sorted(self.cells("*.objXml"))
                for element in self.elements("%d-%d.objXml" % cell)]

    def entities(self):
        """By id, without the further copies."""
        firsts = [element for _, element in self.objects()
                  if element.tag in ("o", "ro") and element.get("nm") and not element.get("dup")]
        by_id = {int(element.get("id")): element for element in firsts}
        assert len(by_id) == len(firsts), "an id is used twice"
        return by_id

    def pieces(self):
        return [(cell, element) for cell, element in self.objects() if element.get("nm") == ""]

    def outlines(self):
        """Joins the pieces by the text of their ends and ghosts. Fails on a gap or a short edge."""
        def owner(piece):
            return piece.get("id"), piece.get("lyr"), piece.get("cl"), str(values(piece))

        def start(piece):
            return owner(piece), piece.get("gp"), *piece.get("p").split()[:2]

        def end(piece):
            return owner(piece), *piece.get("p").split()[-2:], piece.get("gn")

        left = sorted((piece for _, piece in self.pieces()), key=lambda piece: "gp" in piece.attrib)
        outlines = []
        while left:
            first = last = left.pop(0)
            path = points(first.get("p"))
            while first.get("lp") == "0" and last.get("gn") and end(last) != start(first):
                following = [piece for piece in left if start(piece) == end(last)]
                assert following, f"nothing continues {last.attrib}"
                left.remove(last := following[0])
                path += points(last.get("p"))[1:]
            closed = "gp" in first.attrib
            assert closed == ("gn" in last.attrib), f"nothing leads to {first.attrib}"
            outlines.append(Outline(path[:-1] if closed and first.get("lp") == "0" else path, closed, first))
            shortest = min(math.dist(*edge) for edge in edges(outlines[-1]))
            assert shortest > self.manifest["options"]["minEdge"], f"a short edge in {path}"
        return outlines

    def shapes(self):
        return sorted(corners(outline) for outline in self.outlines())
