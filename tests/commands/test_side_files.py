"""--depfile, --stamp, --picture and render -o never cost the user a file."""
import os
import shutil

import pytest
from PIL import Image, PngImagePlugin

from maps import write
from projects import age, contents, write_game, written

DEPFILE, STAMP = (["build", "town.tmx", "-o", "out", option] for option in ["--depfile", "--stamp"])
PICTURE = ["verify", "out", "--source", "town.tmx", "--picture"]
RENDER = ["render", "out", "-o"]


@pytest.fixture(autouse=True)
def game(cellbake, tmp_path):
    write_game(tmp_path, "town.tmx", "cave.tmx")
    for name, text in {"cellbake.toml": "", "Makefile": "all: game\n\tcc game.c\n",
                       "main.d": "void main() {}", "pubspec.yaml": "name: game\n"}.items():
        write(tmp_path / name, text)
    cellbake("build", "town.tmx", "-o", "out")
    age(tmp_path)
    (tmp_path / "sheet.png").symlink_to("tiles.png")
    (tmp_path / "cell.png").symlink_to("out/0-0_down.png")


@pytest.mark.parametrize("words, path", [
    *((words, path) for words in [DEPFILE, STAMP, PICTURE, RENDER]
      for path in ["town.tmx", "out/../door.tx", "out/0-0_down.png", "out/7-7.objXml", "cell.png", "out"]),
    *((words, path) for words in [DEPFILE, PICTURE, RENDER]
      for path in ["cave.tmx", "Makefile", "main.d", "pubspec.yaml", "out/manifest.json"]),
    *((words, path) for words in [DEPFILE, STAMP, PICTURE, RENDER] for path in ["tiles.png", "sheet.png"]),
    (DEPFILE, "cellbake.toml"), (STAMP, "cellbake.toml"), (PICTURE, "cellbake.toml")])
def test_a_slip_is_refused(cellbake, tmp_path, words, path):
    before = contents(tmp_path)
    assert "choose another name" in cellbake(*words, path, status=2).stderr
    assert contents(tmp_path) == before and written(tmp_path) == set()


@pytest.mark.parametrize("words, start", [(DEPFILE, b"out/"), (PICTURE, b"\x89PNG"), (RENDER, b"\x89PNG")])
def test_an_empty_file_and_an_earlier_result_are_replaced(cellbake, tmp_path, words, start):
    result = write(tmp_path / "results/mine", "")
    for _ in range(2):
        cellbake(*words, result)
        assert result.read_bytes().startswith(start)
    assert os.listdir(result.parent) == ["mine"]


def test_another_name_of_the_same_picture_keeps_its_content(cellbake, tmp_path):
    cellbake(*RENDER, "first.png")
    before = (tmp_path / "first.png").read_bytes()
    os.link(tmp_path / "first.png", tmp_path / "copy.png")
    cellbake(*RENDER, "copy.png", "--scale", 2)
    assert (tmp_path / "first.png").read_bytes() == before != (tmp_path / "copy.png").read_bytes()


@pytest.mark.parametrize("line, picture", [
    ("render out -o art.png", "art.png"), ("verify out --picture art.png", "art.png"),
    ("lint town.tmx --picture art.png", "art.png"), ("diff out other --picture art.png", "art.png"),
    ("lint . --picture art", "art/cave.png"), ("lint . --picture art.png", "art-town.png"),
    ("verify all --picture art", "art/town.png"), ("diff all none --picture art", "art/cave.png")])
@pytest.mark.parametrize("art", ["drawn", "baked", "painted on"])
def test_only_a_picture_as_we_drew_it_is_replaced(cellbake, tmp_path, line, picture, art):
    cellbake("build", ".", "-o", "all")
    cellbake("build", "town.tmx", "-o", "other", "--skip-layer", "Ground")
    (tmp_path / "none").mkdir()
    for _ in range(2):
        cellbake(*line.split(), status=int(line.startswith("diff")))
    mine = tmp_path / picture
    if art == "painted on":
        with Image.open(mine) as ours:
            kept, image = PngImagePlugin.PngInfo(), ours.convert("RGBA")
            kept.add_text("Software", ours.text["Software"])
        image.putpixel((0, 0), (1, 2, 3, 255))
        image.save(mine, pnginfo=kept)
    else:
        shutil.copy(tmp_path / ("tiles.png" if art == "drawn" else "out/0-0_down.png"), mine)
    before = mine.read_bytes()
    assert f"{picture}: exists and is not a picture as" in cellbake(*line.split(), status=2).stderr
    assert mine.read_bytes() == before
