"""Times the loader on a live layer of 4096² tiles."""

import base64
import tempfile
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

from .cases import Settings
from .growth import tmx
from .measure import run

SIDE = 4096
# So small that a view has 10,000 distinct places to set.
TILE = 8


def write_mine(folder: Path, seed: int) -> Path:
    """Three places in ten are rock, at random, which gives more wall than any drawn map has."""
    random = np.random.default_rng(seed)
    Image.fromarray(random.integers(0, 256, (TILE, 4 * TILE, 3), np.uint8)).save(folder / "sheet.png")
    gids = random.choice(np.array([1, 2, 3, 4], "<u4"), (SIDE, SIDE), p=[0.3, 0.4, 0.2, 0.1])
    data = base64.b64encode(zlib.compress(gids.tobytes(), 1)).decode()
    layer = (f'<layer name="mine" width="{SIDE}" height="{SIDE}">'
             f'<data encoding="base64" compression="zlib">{data}</data></layer>')
    path = folder / "mine.tmx"
    rock = f'<objectgroup><object width="{TILE}" height="{TILE}"/></objectgroup>'
    path.write_text(tmx(layer, SIDE, SIDE, rock, "sheet.png", TILE), "utf-8")
    return path


def print_live(seed: int, settings: Settings) -> None:
    program = settings.cellbake.with_name("cellbake-loader-bench")
    with tempfile.TemporaryDirectory(prefix="cellbake-live-") as scratch:
        pack = Path(scratch, "mine.cellpack")
        run(settings.bake("build", write_mine(Path(scratch), seed), pack, ["--live-layer", "mine"]))
        timed = run([program, pack, "--live"])
    print(f"{timed.stdout}\nWith every tile read, the process peaks at {timed.peak_bytes / 2**20:.0f} MiB.")
