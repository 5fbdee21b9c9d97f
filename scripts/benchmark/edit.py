"""Changes one tile in a scratch copy of a map. The user's files are only read."""

import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

CSV_LAYER = re.compile(rb'<layer\b([^>]*)>(?:(?!</layer>).)*?<data encoding="csv">(.*?)</data>', re.DOTALL)
PLACED_TILE = re.compile(rb'(?<![\w"-])[1-9]\d*')  # Not a number in a chunk's attribute.


def with_one_tile_changed(text: bytes) -> bytes | None:
    """Puts the ground's commonest tile in the top layer, where it shows. None without CSV tiles."""
    layers = [layer for layer in CSV_LAYER.finditer(text)
              if b'visible="0"' not in layer[1] and PLACED_TILE.search(layer[2])]
    if not layers:
        return None
    commonest: bytes = Counter(PLACED_TILE.findall(layers[0][2])).most_common(1)[0][0]
    placed = list(PLACED_TILE.finditer(text, *layers[-1].span(2)))
    old = placed[len(placed) // 2]
    return text[:old.start()] + (b"0" if old[0] == commonest else commonest) + text[old.end():]


def mirror(source: Path, root: Path) -> Path:
    """Copies a map under `root` amid links to its neighbours at every level, so `../` paths still work."""
    source = source.parent.resolve() / source.name
    real, copy = Path(source.anchor), root
    for part in source.parts[1:]:
        copy.mkdir()
        with suppress(PermissionError):
            for neighbour in real.iterdir():
                if neighbour.name != part:
                    (copy / neighbour.name).symlink_to(neighbour)
        real, copy = real / part, copy / part
    copy.write_bytes(source.read_bytes())
    return copy
