"""Runs the outside checks on real maps, and judges again those that their pixel check cannot.

That check has Tiled 1.8 export the map first, and the export drops `repeatx` and `repeaty`. A map with a
repeating layer is therefore compared with Tiled's picture of the file itself.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from PIL import Image

CELL = "200x136"


def passes_against_the_file_itself(checks: Path, cellbake: str, map_file: Path) -> bool:
    sys.path.insert(0, str(checks))
    pixels: dict[str, Any] = {}
    exec((checks / "pixels").read_text().replace("sys.exit(main())", ""), pixels)
    tools = pixels["source_map"]
    with tempfile.TemporaryDirectory() as scratch:
        out, picture = Path(scratch, "out"), Path(scratch, "tiled.png")
        subprocess.run([cellbake, "build", map_file, "-o", out, "--cell", CELL],
                       check=True, capture_output=True)
        tiled = tools.load(map_file, scratch)
        hidden = [word for layer, _, _ in tools.leaves(tiled["layers"]) if layer["type"] == "objectgroup"
                  for word in ("--hide-layer", layer["name"])]
        tools.run_tiled("tmxrasterizer", "--no-smoothing", "--advance-animations", 1, *hidden,
                        map_file, picture)
        origin = pixels["picture_origin"](tiled)
        pixels["reference"] = lambda *_: (Image.open(picture).convert("RGBA"), origin)
        sys.argv = ["pixels", str(map_file), str(out)]
        return not pixels["main"]() and not subprocess.run([checks / "outlines", map_file, out]).returncode


def main() -> int:
    checks, cellbake, *places = sys.argv[1:]
    done = subprocess.run([Path(checks, "corpus"), cellbake, *places], stdout=subprocess.PIPE, text=True)
    print(done.stdout, end="", flush=True)
    *faults, summary = done.stdout.splitlines()
    if not re.fullmatch(r"[1-9]\d* of \d+ maps pass", summary):
        return 1
    for fault in faults:
        name, step, _ = fault.split(": ", 2)
        repeats = step == "pixels" and re.search(r'repeat[xy](="1"|": ?true)', Path(name).read_text())
        print(f"{name}, against the file itself:" if repeats else f"{name} fails", flush=True)
        if not repeats or not passes_against_the_file_itself(Path(checks), cellbake, Path(name)):
            return 1
    print(f"{summary}, and so do the {len(faults)} with repeating layers")
    return 0


sys.exit(main())
