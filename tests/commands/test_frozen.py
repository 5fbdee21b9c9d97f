"""What users stored with a release opens whole in every later one."""
import shutil
from pathlib import Path

import pytest

from baked import assert_same, load

RELEASES = sorted(path for path in (Path(__file__).parent / "frozen").iterdir() if "lint" not in path.name)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_stored_project_verifies_draws_and_rebuilds(cellbake, tmp_path, release):
    shutil.copytree(release, tmp_path, dirs_exist_ok=True)
    if (tmp_path / "baked/manifest.json").exists():  # The upgrade step for a project of one file.
        cellbake("verify", "baked")
        with open(tmp_path / "cellbake.toml", "a") as config:
            config.write('[[map]]\ninput = "map.tmx"\nname = "."\n')
    for state in "as stored", "rebuilt":
        # A folder of 0.1 has no layers or zones, and so is out of date.
        if (release.name, state) != ("format-1", "as stored"):
            assert "true to map.tmx" in cellbake("verify").stdout
        cellbake("render", next(tmp_path.glob("baked/*.cellpack"), "baked"), "-o", "now.png", "--time", 150)
        assert_same(load(tmp_path / "now.png"), load(release / "picture.png"))
        cellbake("build")


def test_a_bake_from_before_tiers_is_stale_once_its_order_is_not_tileds(cellbake, tmp_path):
    shutil.copytree(Path(__file__).parent / "frozen/sprites-1", tmp_path, dirs_exist_ok=True)
    source = tmp_path / "map.tmx"
    source.write_text(source.read_text().replace('"topdown"', '"index"'))
    assert "what lies over a sprite at 8,14" in cellbake("verify", status=1).stdout
