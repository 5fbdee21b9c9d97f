"""The peer: Tiled draws the whole map as one picture, and libvips cuts it into PNGs."""

import json
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from .measure import Failure, Sample, folder_size, in_sequence, run_all

LONGEST_SIDE = 32767  # Qt's painter silently draws nothing beyond this.
BYTES_PER_PIXEL = 9  # Measured: the picture, and the copy made while saving it.
CELL_PNG = re.compile(r".+\.png")


def json_object_layers(group: dict[str, Any]) -> Iterator[str]:
    for layer in group.get("layers", []):
        if layer.get("type") == "objectgroup":
            yield layer.get("name", "")
        yield from json_object_layers(layer)


def read_map(source: Path) -> tuple[dict[str, Any], list[str]]:
    """A map's own attributes, and the names of its object layers."""
    try:
        text = source.read_bytes()
        if text.lstrip().startswith(b"{"):
            document = json.loads(text)
            return document, list(json_object_layers(document))
        root = ElementTree.fromstring(text)
    except (OSError, ValueError, ElementTree.ParseError) as error:
        raise Failure(f"cannot read {source.name}: {error}") from error
    layers = root.findall("objectgroup") + root.findall(".//group/objectgroup")
    return root.attrib, [layer.get("name", "") for layer in layers]


def require_picture_fits(attributes: dict[str, Any]) -> None:
    if int(attributes.get("infinite", 0)):
        return
    width = int(attributes.get("width", 0)) * int(attributes.get("tilewidth", 0))
    height = int(attributes.get("height", 0)) * int(attributes.get("tileheight", 0))
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    if max(width, height) > LONGEST_SIDE or width * height * BYTES_PER_PIXEL > memory:
        raise Failure(f"cannot hold a picture of {width}x{height} px")


def time_map(source: Path, out: Path) -> Sample:
    attributes, object_layers = read_map(source)
    require_picture_fits(attributes)
    hide = [word for name in object_layers for word in ("--hide-layer", name)]
    picture = out.with_suffix(".ppm")
    try:
        return run_all([
            ["tmxrasterizer", "--no-smoothing", *hide, source, picture],
            ["vips", "dzsave", picture, out, "--depth", "one", "--tile-size", "320", "--overlap", "0",
             "--suffix", ".png[compression=1]"]])
    finally:
        # Gone at once, or the kernel would write it to disk while the next case is timed.
        picture.unlink(missing_ok=True)


def time_peer(maps: Sequence[Path], scratch: Path) -> Sample:
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        sample = in_sequence([time_map(source, Path(folder, f"map{i}")) for i, source in enumerate(maps)])
        sample.size = folder_size(Path(folder), CELL_PNG)
    return sample
