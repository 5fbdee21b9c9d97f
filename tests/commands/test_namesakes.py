"""A game never gets another map, or an old one, under a name that it has been loading."""
import random
import re

import pytest

from maps import write
from projects import contents, names, replace, write_game


@pytest.fixture(params=["", ".cellpack"])
def form(request, tmp_path):
    is_pack = "true" if request.param else "false"
    write(tmp_path / "cellbake.toml", f'input = "maps"\noutput = "out"\npack = {is_pack}\n')
    return request.param


def add(folder, *maps):
    """Each map has tiles of its own."""
    for name in maps:
        write_game(folder, f"maps/{name}")
        tiles = random.Random(name).choices(range(1, 14), k=4)
        replace(folder / "maps" / name, "1,2,3,4", ",".join(map(str, tiles)))


def pin(folder, **maps):
    with open(folder / "cellbake.toml", "a") as config:
        config.writelines(f'[[map]]\ninput = "maps/{file}"\nname = "{name}"\n' for name, file in maps.items())


@pytest.mark.parametrize("before, comes, goes", [
    ("town/inn.tmx", "inn.tmx", ""), ("town/inn.tmx", "Inn.tmj", ""), ("town/inn.tmx", "port/inn.tmx", ""),
    ("town/inn.tmx", "town/inn.tmj", ""), ("town/inn.tmx inn.tmx", "", "inn.tmx"),
    ("town/inn.tmx port/inn.tmx", "", "port/inn.tmx"),
    ("town/inn.tmx a/inn.tmx b/inn.tmx", "town-inn.tmx", ""),
    ("town/inn.tmx a/inn.tmx b/inn.tmx town-inn.tmx", "", "town-inn.tmx")])
@pytest.mark.parametrize("words", [[], ["maps/town/inn.tmx"]], ids=["all", "one"])
def test_a_map_keeps_its_name_or_is_refused(cellbake, tmp_path, form, before, comes, goes, words):
    add(tmp_path, "cave.tmx", *before.split())
    [name] = re.findall(r"baked maps/town/inn.tmx to out/([\w-]+)", cellbake("build").stdout)
    stored = contents(tmp_path / "out")
    add(tmp_path, *comes.split())
    if goes:
        (tmp_path / "maps" / goes).unlink()
    replace(tmp_path / "maps/town/inn.tmx", "5,6,7,8", "8,7,6,5")
    for _ in range(2):
        # Where letter case does not count, the message may spell the output as the newcomer does.
        assert f"out/{name}{form}" in cellbake("build", *words, status=2).stderr.lower()
    assert stored.items() <= contents(tmp_path / "out").items()
    pin(tmp_path, **{name: "town/inn.tmx"}, **({"new": comes} if comes else {}))
    assert f"baked maps/town/inn.tmx to out/{name}{form}:" in cellbake("build", *words).stdout


@pytest.mark.parametrize("is_copy", [False, True])
def test_the_newcomer_alone_cannot_take_the_name(cellbake, tmp_path, form, is_copy):
    add(tmp_path, "town/inn.tmx")
    cellbake("build")
    stored = contents(tmp_path / "out")
    add(tmp_path, "inn.tmx")
    if is_copy:
        text = (tmp_path / "maps/town/inn.tmx").read_text()
        write(tmp_path / "maps/inn.tmx", text.replace("../../", "../"))
    assert "maps/town/inn.tmx" in cellbake("build", "maps/inn.tmx", status=2).stderr
    assert contents(tmp_path / "out") == stored


def test_a_namesake_that_changes_no_name_is_baked(cellbake, tmp_path, form):
    add(tmp_path, "inn.tmx")
    cellbake("build")
    add(tmp_path, "town/inn.tmx")
    cellbake("build")
    assert names(tmp_path / "out") == [f"inn{form}", f"town-inn{form}"]


def test_a_clean_build_says_who_has_the_short_name_and_later_ones_go_on(cellbake, tmp_path, form):
    add(tmp_path, "inn.tmx", "town/inn.tmx")
    assert '"inn" now means maps/inn.tmx' in cellbake("build", "maps/inn.tmx").stdout
    replace(tmp_path / "maps/inn.tmx", "5,6,7,8", "8,7,6,5")
    assert "note" not in cellbake("build", "maps/inn.tmx").stdout
    cellbake("verify")


def test_baking_one_map_names_the_output_that_it_has_left(cellbake, tmp_path, form):
    add(tmp_path, "inn.tmx", "cave.tmx")
    cellbake("build")
    pin(tmp_path, tavern="inn.tmx")
    assert f"no map bakes to out/inn{form} any more" in cellbake("build", "maps/inn.tmx").stdout


@pytest.mark.parametrize("old", ["out/town.cellpack", "out/packs/TOWN.cellpack", "out/town", "out/old/town"])
def test_verify_holds_every_bake_of_the_source_against_it(cellbake, tmp_path, old):
    write_game(tmp_path)
    cellbake("build", "town.tmx", "-o", old)
    cellbake("build", "town.tmx", "-o", "out/other.cellpack")
    replace(tmp_path / "town.tmx", "1,2,3,4", "4,3,2,1")
    cellbake("build", "town.tmx", "-o", "out")
    report = cellbake("verify", "out", "--source", "town.tmx", status=1).stdout
    assert f"fault: {old}" in report and f"verified {old}" not in report
    assert "out/other.cellpack may be out of date" in report
