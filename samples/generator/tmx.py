"""Collects tiles, layers and objects, and writes them in the form Tiled 1.8 reads."""
import xml.etree.ElementTree as ET
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

from art import TILE, ZOOM, Box, Colour, Point, Sprite
from layout import COLUMNS, ROWS

FLIP_H, FLIP_V = 0x80000000, 0x40000000
FIRST_GARDEN_GID, FIRST_TERRAIN_GID = 91, 101
SHEET_COLUMNS = 48
Cells = dict[tuple[int, int], int]
Properties = dict[str, str | int | float | bool]


def node(parent: ET.Element | None, tag: str, **attributes: object) -> ET.Element:
    element = ET.Element(tag, {k: str(v) for k, v in attributes.items() if v != ""})
    if parent is not None:
        parent.append(element)
    return element


def zoomed(box: Box) -> dict[str, int]:
    return {key: v * ZOOM for key, v in zip(("x", "y", "width", "height"), box)}


def add_properties(element: ET.Element, properties: Properties) -> None:
    parent = node(element, "properties")
    for key, value in sorted(properties.items()):
        node(parent, "property", name=key, type="" if isinstance(value, str) else type(value).__name__,
             value=str(value).lower() if isinstance(value, bool) else value)


def save_xml(root: ET.Element, path: Path, indent: bool = True) -> None:
    if indent:
        ET.indent(root, " ")
    else:
        root.text = "\n"
        for child in root:
            child.tail = "\n"
    text = ET.tostring(root, "unicode").replace(" />", "/>")
    path.write_bytes(f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode())


def save_png(image: Image.Image, path: Path) -> None:
    """Builds the palette itself, because Pillow's quantisers may change colours."""
    colours: list[Colour] = sorted(set(image.getdata()))
    index = {colour: n for n, colour in enumerate(colours)}
    out = Image.frombytes("P", image.size, bytes(index[p] for p in image.getdata()))
    out.putpalette([v for colour in colours for v in colour[:3]])
    out = out.resize((image.width * ZOOM, image.height * ZOOM), Image.NEAREST)
    out.save(path, optimize=True, transparency=bytes(colour[3] for colour in colours))


def save_collection(sprites: list[Sprite], name: str, folder: Path) -> None:
    (folder / "sprites").mkdir(exist_ok=True)
    root = node(None, "tileset", version="1.8", name=name,
                tilewidth=max(s.image.width for s in sprites) * ZOOM,
                tileheight=max(s.image.height for s in sprites) * ZOOM,
                tilecount=len(sprites), columns=0)
    for n, sprite in enumerate(sprites):
        source, image = f"sprites/{sprite.name}.png", sprite.image
        save_png(image, folder / source)
        tile = node(root, "tile", id=n, type="high" if sprite.high else "")
        if sprite.becomes is not None:
            add_properties(tile, {"becomes": sprite.becomes})
        node(tile, "image", width=image.width * ZOOM, height=image.height * ZOOM, source=source)
        if sprite.solid:
            shape = node(node(tile, "objectgroup", draworder="index"), "object", id=1,
                         **zoomed(sprite.solid))
            if sprite.oval:
                node(shape, "ellipse")
        if sprite.frames:
            animation = node(tile, "animation")
            for frame in sprite.frames:
                node(animation, "frame", tileid=sprites.index(frame), duration=120)
    save_xml(root, folder / f"{name}.tsx")


class Map:
    def __init__(self) -> None:
        self.tiles: list[Image.Image] = []
        self.known: dict[bytes, int] = {}
        self.animations: dict[int, range] = {}
        self.sprites: list[Sprite] = []
        self.garden: list[Sprite] = []
        self.meanings: dict[int, tuple[str, Properties]] = {}
        self.layers: list[ET.Element] = []
        self.layer_count = 0
        self.objects = 0

    def tile(self, frames: list[Image.Image]) -> int:
        key = b"".join(frame.tobytes() for frame in frames)
        if not any(key):
            return 0
        if key not in self.known:
            first = self.known[key] = len(self.tiles)
            self.tiles += frames
            if len(frames) > 1:
                self.animations[first] = range(first, len(self.tiles))
        return FIRST_TERRAIN_GID + self.known[key]

    def cut(self, frames: list[Image.Image]) -> Cells:
        return {(x, y): self.tile([f.crop((x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE))
                                   for f in frames]) for y in range(ROWS) for x in range(COLUMNS)}

    def gid(self, sprite: Sprite) -> int:
        if sprite not in self.sprites:
            self.sprites += sprite.frames or [sprite]
        assert len(self.sprites) < FIRST_GARDEN_GID
        return 1 + self.sprites.index(sprite)

    def describe(self, gid: int, kind: str, properties: Properties) -> None:
        """Gives a terrain tile a class and properties."""
        self.meanings[gid - FIRST_TERRAIN_GID] = kind, properties

    def _layer(self, tag: str, name: str, visible: bool, **attributes: object) -> ET.Element:
        self.layer_count += 1
        self.layers.append(node(None, tag, id=self.layer_count, name=name, **attributes,
                                visible="" if visible else 0))
        return self.layers[-1]

    @contextmanager
    def group(self, name: str, visible: bool = True) -> Iterator[None]:
        group = self._layer("group", name, visible)
        outer, self.layers = self.layers, []
        yield
        group.extend(self.layers)
        self.layers = outer

    def tile_layer(self, name: str, cells: Cells, visible: bool = True) -> None:
        layer = self._layer("layer", name, visible, width=COLUMNS, height=ROWS)
        rows = (",".join(str(cells.get((x, y), 0)) for x in range(COLUMNS)) for y in range(ROWS))
        node(layer, "data", encoding="csv").text = "\n" + ",\n".join(rows) + "\n"

    def object_layer(self, name: str, colour: str = "") -> None:
        self._layer("objectgroup", name, True, color=colour)

    def add(self, box: Box, name: str = "", kind: str = "", shape: str = "", gid: int = 0,
            properties: Properties | None = None) -> ET.Element:
        """Adds an object to the newest layer."""
        self.objects += 1
        place = {key: v for key, v in zoomed(box).items() if v or key in ("x", "y")}
        element = node(self.layers[-1], "object", id=self.objects, name=name, type=kind, gid=gid or "",
                       **place)
        if properties:
            add_properties(element, properties)
        if shape:
            node(element, shape)
        return element

    def add_line(self, shape: str, points: Sequence[Point], kind: str) -> None:
        x, y = points[0]
        text = " ".join(f"{(px - x) * ZOOM:g},{(py - y) * ZOOM:g}" for px, py in points)
        node(self.add((int(x), int(y), 0, 0), kind=kind), shape, points=text)

    def _save_terrain(self, folder: Path) -> None:
        rows = -(-len(self.tiles) // SHEET_COLUMNS)
        sheet = Image.new("RGBA", (SHEET_COLUMNS * TILE, rows * TILE))
        for n, tile in enumerate(self.tiles):
            sheet.paste(tile, (n % SHEET_COLUMNS * TILE, n // SHEET_COLUMNS * TILE))
        save_png(sheet, folder / "terrain.png")
        root = node(None, "tileset", version="1.8", name="terrain", tilewidth=TILE * ZOOM,
                    tileheight=TILE * ZOOM, tilecount=rows * SHEET_COLUMNS, columns=SHEET_COLUMNS)
        node(root, "image", source="terrain.png", width=sheet.width * ZOOM, height=sheet.height * ZOOM)
        for n, (kind, properties) in sorted(self.meanings.items()):
            add_properties(node(root, "tile", id=n, type=kind), properties)
        for first, frames in self.animations.items():
            animation = node(node(root, "tile", id=first), "animation")
            for frame in frames:
                node(animation, "frame", tileid=frame, duration=300)
        save_xml(root, folder / "terrain.tsx", indent=False)

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        self._save_terrain(folder)
        save_collection(self.sprites, "sprites", folder)
        save_collection(self.garden, "garden", folder)
        root = node(None, "map", version="1.8", orientation="orthogonal", renderorder="right-down",
                    width=COLUMNS, height=ROWS, tilewidth=TILE * ZOOM, tileheight=TILE * ZOOM, infinite=0,
                    backgroundcolor="#215c8f", nextlayerid=self.layer_count + 1,
                    nextobjectid=self.objects + 1)
        node(root, "tileset", firstgid=1, source="sprites.tsx")
        node(root, "tileset", firstgid=FIRST_GARDEN_GID, source="garden.tsx")
        node(root, "tileset", firstgid=FIRST_TERRAIN_GID, source="terrain.tsx")
        root.extend(self.layers)
        save_xml(root, folder / "island.tmx")
