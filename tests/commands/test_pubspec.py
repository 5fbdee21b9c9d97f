"""What `init` reads in a pubspec.yaml, and what it tells the user to add there."""
import re
import tomllib

import pytest
import yaml

from maps import write
from projects import write_game

FLAME = "name: game\ndependencies:\n  flame: ^1.0.0\n"


@pytest.fixture
def init(cellbake, tmp_path):
    """Gives what was printed, and the output folder."""
    write_game(tmp_path, "maps/town.tmx")

    def run(pubspec, encoding="utf-8"):
        (tmp_path / "pubspec.yaml").write_bytes(pubspec.encode(encoding))
        (tmp_path / "cellbake.toml").unlink(missing_ok=True)
        printed = cellbake("init").stdout
        return printed, tomllib.loads((tmp_path / "cellbake.toml").read_text("utf-8"))["output"]

    return run


@pytest.mark.parametrize("text, output", [
    ("flutter:\n  assets:\n    # - assets/metaData/\n", "assets/maps"),
    ("description: once had assets/metaData/\n", "assets/maps"),
    ("other:\n  assets:\n    - assets/metaData/\n", "assets/maps"),
    ("flutter:\n  assets:\n    - packages/old/assets/metaData/\n", "assets/maps"),
    ("flutter: {assets: [./assets/metaData/town/]}\n", "assets/metaData"),
    ("flutter:\n  assets:\n  - path: assets/metaData/\n    flavors: [free]\n", "assets/metaData")])
def test_only_a_listed_folder_selects_the_old_layout(init, text, output):
    assert init(FLAME + text)[1] == output


@pytest.mark.parametrize("assets", [
    "[a.png, assets/maps/]", "\n  - ./assets/maps/", '\n    - path: "assets/maps/"\n      flavors: [a]',
    "\n    - assets/maps/town.cellpack", "*listed"])
@pytest.mark.parametrize("encoding, end", [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r")])
def test_nothing_is_advised_that_is_there(init, assets, encoding, end):
    text = f"{FLAME}  flame_cellbake: any\nshared: &listed [assets/maps/]\nflutter:\n  assets: {assets}\n"
    assert "pubspec" not in init(text.replace("\n", end), encoding)[0]


@pytest.mark.parametrize("text", [
    "", "flutter:\n", "flutter:\n    generate: true\n", "flutter:\n  assets:\n",
    "flutter:\n  assets:\n  - a.png\n",
    "flutter:\n    assets:\n        - a.png\n    generate: true\n", "flutter:\n  assets: [a.png]\n",
    "flutter: {generate: true}\n", "flutter:\n  # assets:\n  #   - assets/maps/\n  generate: true\n"])
def test_following_the_advice_gives_a_file_that_pub_reads(init, text):
    printed, _ = init(FLAME + text)
    assert "add the package flame_cellbake" in printed
    advice = re.search(r"(?ms)^add to pubspec.yaml, (.*?):\n((?:(?: |flutter:)[^\n]*\n)+)", printed)
    place, added = advice.groups()
    lines = (FLAME + text).splitlines(keepends=True)
    line = len(lines) if place == "at the end" else int(place.split()[-1])
    if "brackets" in place:
        lines[line - 1] = re.sub(r"[\[{]", lambda found: f"{found[0]}{added.strip()} ", lines[line - 1])
    else:
        lines.insert(line, added)
    mended = "".join(lines)
    assert len(re.findall(r"(?m)^[^#]*?\bassets:", re.sub("#.*", "", mended))) == 1
    assert yaml.safe_load(mended)["flutter"]["assets"] == ["assets/maps/", *re.findall("a.png", text)]
    assert "add to pubspec" not in init(mended)[0]


def test_a_broken_file_stops_init_and_no_build(cellbake, tmp_path):
    write_game(tmp_path)
    write(tmp_path / "pubspec.yaml", FLAME + "flutter:\n\tassets:\n")
    assert cellbake("init", status=2).stderr.startswith("error: pubspec.yaml:5: not valid YAML")
    cellbake("build", "town.tmx", "-o", "out")
