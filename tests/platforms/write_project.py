"""Writes a project of maps on which platforms could differ: write_project.py FOLDER"""
import json
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "commands"))
from maps import image_layer, noise, showcase, tmx, write  # noqa: E402
from random_maps import Dice, random_map  # noqa: E402

os.makedirs(sys.argv[1])
os.chdir(sys.argv[1])
write("карта 1.tmx", showcase())
for ending in ["bmp", "gif", "jpg", "tga", "webp"]:
    noise(1, (30, 30)).convert("RGB").resize((150, 150)).save(f"painted.{ending}")
    write(f"{ending}.tmx", tmx(image_layer(f"painted.{ending}")))

settings = 'input = ["*.tmx"]\n'
for seed in range(100):
    text, words = random_map(Dice(f"platforms {seed}"))
    write(f"random{seed}.tmx", text)
    settings += f'\n[[map]]\ninput = "random{seed}.tmx"\n'
    settings += "".join(f"{name[2:]} = {json.dumps(value)}\n" for name, value in zip(words[::2], words[1::2]))
write("cellbake.toml", settings)
