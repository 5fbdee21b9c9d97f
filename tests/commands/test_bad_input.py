"""Bad input gets exit 2 with the file, line and cause, and changes nothing on disk."""
import base64
import gzip
import json
import struct
import zlib

import pytest
import zstandard
from PIL import Image

from maps import image_layer, write
from projects import age, contents, replace, write_game, write_map, written

BOTH = pytest.mark.parametrize("name", ["town.tmx", "town.tmj"])
SOURCES = pytest.mark.parametrize("name, file", [
    ("town.tmx", "town.tmx"), ("town.tmj", "town.tmj"), ("town.tmx", "tiles.tsx"), ("town.tmx", "door.tx")])
PACKERS = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@pytest.fixture
def refused(cellbake, tmp_path):
    write_game(tmp_path, "town.tmx", "town.tmj")
    cellbake("build", "town.tmx", "-o", "out", "--cell", "32x32")
    age(tmp_path / "out")
    good = contents(tmp_path / "out")

    def check(name, place, cause):
        for out in ["out", "new/folder"]:
            error = cellbake("build", name, "-o", out, status=2).stderr
            assert error.startswith(f"error: {place}:") and cause in error and error.count("\n") == 1, error
        assert contents(tmp_path / "out") == good and not written(tmp_path / "out")
        assert not (tmp_path / "new").exists()

    return check


def add_line(path, xml, json_text):
    """Adds a last layer on a line of its own, and gives that line."""
    more = "\n" + xml if path.suffix == ".tmx" else ",\n" + json_text
    return write_map(path, more=more).read_text().count("\n") - 1


def add_packed_layer(path, packed, method, side=4, copies=1):
    data = base64.b64encode(packed).decode()
    xml = (f'<layer name="Packed" width="{side}" height="{side}">'
           f'<data encoding="base64" compression="{method}">{data}</data></layer>')
    layer = {"type": "tilelayer", "name": "Packed", "width": side, "height": side, "encoding": "base64",
             "compression": method, "data": data}
    return add_line(path, xml * copies, ",".join([json.dumps(layer)] * copies))


def add_image_layer(path, image):
    return add_line(path, image_layer(image),
                    json.dumps({"type": "imagelayer", "image": image, "visible": True, "opacity": 1}))


def png(width, height, rows, depth=8, colour=6):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, depth, colour, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(rows, 1)) + chunk(b"IEND", b"")


@SOURCES
@pytest.mark.parametrize("share", [0.45, 0.6, 0.95])
def test_truncated(refused, tmp_path, name, file, share):
    text = (tmp_path / file).read_text()
    text = text[:int(len(text) * share)].rstrip()
    write(tmp_path / file, text)
    refused(name, f"{file}:{len(text.splitlines())}", "cut short")


@SOURCES
def test_empty(refused, tmp_path, name, file):
    write(tmp_path / file, "")
    refused(name, f"{file}:1", "empty")


@pytest.mark.parametrize("name, file, line", [
    ("town.tmx", "town.tmx", 7), ("town.tmx", "town.tmx", 10), ("town.tmj", "town.tmj", 7),
    ("town.tmj", "town.tmj", 12), ("town.tmx", "tiles.tsx", 5), ("town.tmx", "door.tx", 4)])
def test_merge_conflict(refused, tmp_path, name, file, line):
    lines = (tmp_path / file).read_text().splitlines(keepends=True)
    lines[line - 1] = f"<<<<<<< HEAD\n{lines[line - 1]}=======\n{lines[line - 1]}>>>>>>> theirs\n"
    write(tmp_path / file, "".join(lines))
    refused(name, f"{file}:{line}", "merge-conflict")


def test_a_trailing_comma_is_not_called_a_truncation(refused, tmp_path):
    text = (tmp_path / "town.tmj").read_text().rstrip("}\n") + ",}"
    write(tmp_path / "town.tmj", text)
    refused("town.tmj", f"town.tmj:{len(text.splitlines())}", "unexpected '}'")


@pytest.mark.parametrize("name, old, new, cause", [
    ("town.tmx", "5,6,7,8", "5,6,17,8", "tile 2,1: unknown tile id 17"),
    ("town.tmj", "5,6,7,8", "5,6,17,8", "tile 2,1: unknown tile id 17"),
    ("town.tmx", "5,6,7,8", "5,6,4294967296,8", "not a tile number"),
    ("town.tmj", "5,6,7,8", "5,6,4294967296,8", "not a tile number"),
    ("town.tmx", "5,6,7,8", "5,NaN,7,8", "not a tile number"),
    ("town.tmx", 'x="20"', 'gid="99" x="20"', "unknown tile id 99"),
    ("town.tmj", '"x": 20', '"gid": 99, "x": 20', "unknown tile id 99"),
    ("town.tmx", 'width="4"', 'width="0"', 'width is "0"'),
    ("town.tmj", '"width": 4', '"width": 0', 'width is "0"'),
    ("town.tmx", 'tileheight="16"', 'tileheight="0"', 'tileheight is "0"'),
    ("town.tmx", 'x="20"', 'x="NaN"', 'x is "NaN"'),
    ("town.tmj", '"x": 20', '"x": NaN', "not valid JSON"),
    ("town.tmj", '"x": 20', '"x": "NaN"', 'x is "NaN"'),
    ("town.tmx", 'name="Ground"', 'name="Ground" opacity="inf"', 'opacity is "inf"'),
    ("town.tmx", 'height="9"/>', '><polygon points="0,0 nan,1 2,2"/></object>', "points"),
    ("town.tmx", 'x="20"', 'x="1000000001"', "limit"),
    ("town.tmj", '"x": 20', '"x": -1e300', "limit"),
    ("town.tmx", 'width="4" height="4"', 'width="8193" height="8192"', "limit"),
    ("town.tmj", '"width": 4, "height": 4', '"width": 8193, "height": 8192', "limit"),
    ("town.tmx", "orthogonal", "round", 'unknown orientation "round"'),
    ("town.tmx", "tiles.tsx", "town.tmx", "includes itself"),
    ("town.tmj", "tiles.tsx", "town.tmj", "includes itself"),
    ("town.tmx", "tiles.tsx", "gone.tsx", '"gone.tsx" is missing'),
    ("town.tmj", "tiles.tsx", "gone.tsx", '"gone.tsx" is missing'),
    ("town.tmx", "door.tx", "gone.tx", '"gone.tx" is missing'),
    ("town.tmj", "door.tx", "gone.tx", '"gone.tx" is missing'),
])
def test_bad_value(refused, tmp_path, name, old, new, cause):
    line = replace(tmp_path / name, old, new)
    # A JSON value is placed at the brace of its object.
    refused(name, f"{name}:{1 if name == 'town.tmj' and line == 2 else line}", cause)


@pytest.mark.parametrize("file, old, new, cause", [
    ("tiles.tsx", 'tilewidth="16"', 'tilewidth="0"', 'tilewidth is "0"'),
    ("tiles.tsx", "tiles.png", "gone.png", "gone.png"),
    ("tiles.tsx", "<tileset ", '<tileset source="tiles.tsx" ', "includes itself"),
    ("tiles.tsx", "tiles.png", "town.tmx", "includes itself"),
    ("door.tx", "<object ", '<object template="door.tx" ', "includes itself"),
    ("door.tx", 'value="cellar"', 'type="float" value="NaN"', "not a valid float"),
])
def test_bad_value_in_a_shared_file(refused, tmp_path, file, old, new, cause):
    refused("town.tmx", f"{file}:{replace(tmp_path / file, old, new)}", cause)


@BOTH
@pytest.mark.parametrize("row, count", [("5,6,7", 15), ("5,6,7,8,9", 17)])
def test_layer_of_the_wrong_length(refused, tmp_path, name, row, count):
    replace(tmp_path / name, "5,6,7,8", row)
    refused(name, f"{name}:5", f'layer "Ground": has {count} tiles')


@BOTH
@pytest.mark.parametrize("method", PACKERS)
def test_packed_layer_that_is_short_torn_or_a_bomb(refused, tmp_path, name, method):
    pack = PACKERS[method]
    for packed, cause in [(pack(bytes(60)), "has 15 tiles"), (pack(bytes(64))[:-5], "damaged"),
                          (pack(bytes(4 << 20)), "more than 4x4 tiles")]:
        refused(name, f"{name}:{add_packed_layer(tmp_path / name, packed, method)}", cause)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "TGA"])
def test_torn_image(refused, tmp_path, kind):
    sheet = tmp_path / "tiles.png"
    Image.open(sheet).convert("RGB").save(sheet, kind)
    sheet.write_bytes(sheet.read_bytes()[:sheet.stat().st_size * 2 // 3])
    refused("town.tmx", "tiles.png", "damaged")


def test_image_with_a_flipped_bit(refused, tmp_path):
    data = bytearray((tmp_path / "tiles.png").read_bytes())
    data[5000] ^= 1
    (tmp_path / "tiles.png").write_bytes(data)
    refused("town.tmx", "tiles.png", "damaged")


def test_git_lfs_pointer(refused, tmp_path):
    write(tmp_path / "tiles.png", "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n")
    refused("town.tmx", "tiles.png", "git lfs pull")


@pytest.mark.parametrize("width, height, cause", [
    (65537, 16, "limit"), (16385, 16384, "limit"), (0, 64, "damaged"), (16384, 16384, "damaged")])
def test_image_that_claims_a_bad_size(refused, tmp_path, width, height, cause):
    (tmp_path / "tiles.png").write_bytes(png(width, height, bytes(100)))
    refused("town.tmx", "tiles.png", cause)


@pytest.mark.parametrize("depth, colour", [(8, 6), (16, 6), (8, 0)], ids=["rgba", "16 bits", "grey"])
def test_image_bomb(refused, tmp_path, depth, colour):
    (tmp_path / "tiles.png").write_bytes(png(64, 64, bytes(16 << 20), depth, colour))
    refused("town.tmx", "tiles.png", "damaged")


@BOTH
def test_map_that_is_its_own_image(refused, tmp_path, name):
    refused(name, f"{name}:{add_image_layer(tmp_path / name, name)}", "includes itself")


def test_world_that_includes_itself(refused, tmp_path):
    write(tmp_path / "all.world", '{"maps": [\n{"fileName": "town.tmx"},\n{"fileName": "all.world"}]}')
    refused("all.world", "all.world:3", "includes itself")


@BOTH
@pytest.mark.parametrize("depth", [101, 50_000])
def test_groups_nested_past_the_limit(refused, tmp_path, name, depth):
    line = add_line(tmp_path / name, "<group>" * depth + "</group>" * depth,
                    '{"type": "group", "layers": [' * depth + "]}" * depth)
    refused(name, f"{name}:{line}", "limit of 100 levels")


@BOTH
def test_groups_nested_to_the_limit_bake(cellbake, tmp_path, name):
    write_game(tmp_path, name)
    add_line(tmp_path / name, "<group>" * 100 + "</group>" * 100,
             '{"type": "group", "layers": [' * 100 + "]}" * 100)
    assert "baked" in cellbake("build", name, "-o", "out").stdout


def test_properties_nested_past_the_limit(refused, tmp_path):
    nest = '<property name="a" type="class"><properties>' * 101 + "</properties></property>" * 101
    line = replace(tmp_path / "door.tx", '<property name="to" value="cellar"/>', nest)
    refused("town.tmx", f"door.tx:{line}", "limit of 100 levels")


def test_templates_chained_past_the_limit(refused, tmp_path):
    for i in range(110):
        write(tmp_path / f"{i}.tx", f'<template><object template="{i + 1}.tx"/></template>')
    replace(tmp_path / "town.tmx", "door.tx", "0.tx")
    refused("town.tmx", "99.tx:1", "limit of 100 levels")


def test_maps_as_images_chained_past_the_limit(refused, tmp_path):
    for i in range(110):
        add_image_layer(tmp_path / f"{i}.tmx", f"{i + 1}.tmx")
    refused("0.tmx", "100.tmx", "limit of 100 levels")


def test_classes_that_multiply(refused, tmp_path):
    classes = [{"type": "class", "name": f"C{level}", "useAs": ["object", "property"], "members": [
        {"name": f"m{i}", "type": "class", "propertyType": f"C{level + 1}", "value": {}} for i in range(10)]}
        for level in range(12)]
    write(tmp_path / "game.tiled-project", json.dumps({"propertyTypes": classes}))
    replace(tmp_path / "town.tmx", 'x="20"', 'type="C0" x="20"')
    refused("town.tmx", "game.tiled-project:1", "limit of 100000 values")


@BOTH
def test_too_many_tiles_in_all_layers(refused, tmp_path, name):
    line = add_packed_layer(tmp_path / name, zlib.compress(b""), "zlib", side=8192, copies=4)
    refused(name, f"{name}:{line}", "limit of 268435456 tiles")


def test_an_entity_in_too_many_cells(refused, tmp_path):
    replace(tmp_path / "town.tmx", 'tilewidth="16" tileheight="16"', 'tilewidth="500000" tileheight="500000"')
    replace(tmp_path / "town.tmx", 'width="30" height="9"', 'name="zone" width="2000000" height="2000000"')
    refused("town.tmx", "town.tmx", "object 2: it takes the map past the limit of 1000000 cuts")


def test_file_past_the_limit(refused, tmp_path):
    with open(tmp_path / "town.tmx", "ab") as sparse:
        sparse.truncate((1 << 30) + 1)
    refused("town.tmx", "town.tmx", "limit of 1024 MiB")
    (tmp_path / "town.tmx").unlink()


def test_not_a_map(refused, tmp_path):
    refused("gone.tmx", "gone.tmx", "no such file")
    write(tmp_path / "town.tmx", "<html/>")
    refused("town.tmx", "town.tmx:1", "expected a Tiled map")
