"""The four stages, run one by one, leave the bytes of `build`."""
import os
from itertools import permutations

import pytest

from baked import bake_fixture  # noqa: F401
from maps import showcase
from projects import contents

STAGES = ["slice", "compose", "anim", "objxml"]
GRIDS = ["--cell", "24x20", "--object-cell", "64x64"]


@pytest.mark.parametrize("order", list(permutations(STAGES)), ids=" ".join)
def test_any_order(bake, cellbake, order):
    options = ["--bleed", 1, "--src-prefix", "metaData/"] if order[0] < order[1] else []
    wanted = contents(bake(showcase(), *options).folder)
    for jobs, stage in enumerate(order, 1):
        cellbake(stage, "map.tmx", "-o", "staged", *GRIDS, *options, "--jobs", jobs)
    assert contents("staged") == wanted


def test_the_bytes_do_not_depend_on_where_memory_lies(bake, cellbake):
    # Each process gets other addresses, and tiny images are the most sensitive to a compressor's state.
    wanted = contents(bake(showcase()).folder)
    for run in range(100):
        cellbake("build", "map.tmx", "-o", run, *GRIDS, "--jobs", 4)
        assert [name for name, data in contents(str(run)).items() if data != wanted[name]] == []


def test_each_stage_alone_writes_its_own_share(bake, cellbake):
    wanted, shares = bake(showcase()).cell_files(), {}
    for stage in STAGES:
        cellbake(stage, "map.tmx", "-o", stage, *GRIDS)
        cellbake("verify", stage)
        shares[stage] = contents(stage)
        del shares[stage]["manifest.json"]
    assert sorted(item for share in shares.values() for item in share.items()) == sorted(wanted.items())
    assert [{name.split(".")[1] for name in shares[stage]} for stage in STAGES] == [
        set(), {"png"}, {"anim", "png"}, {"objXml", "png", "walls"}]


@pytest.mark.parametrize("stage", STAGES)
def test_verify_says_that_stages_are_missing(bake, cellbake, stage):
    bake(showcase())
    cellbake(stage, "map.tmx", "-o", "part", *GRIDS)
    assert "has not been run" in cellbake("verify", "part").stdout


@pytest.mark.parametrize("jobs, place", [(1, "map"), (3, "output"), (16, "root")])
def test_the_sample_for_any_jobs_from_any_folder(cellbake, sample, tmp_path, jobs, place):
    cellbake("build", sample, "-o", "whole")
    staged = tmp_path / "staged"
    staged.mkdir()
    cwd = {"map": sample.parent, "output": staged, "root": tmp_path.anchor}[place]
    for stage in STAGES:
        cellbake(stage, os.path.relpath(sample, cwd), "-o", os.path.relpath(staged, cwd), "--jobs", jobs,
                 cwd=cwd)
    assert contents(staged) == contents(tmp_path / "whole")
    assert str(sample.parent) not in (staged / "manifest.json").read_text(encoding="utf-8")


def test_a_stage_with_other_options_says_what_it_removes(bake, cellbake):
    out = bake(showcase())
    said = cellbake("compose", "map.tmx", "-o", out.folder, "--cell", "40x40").stdout
    assert "`cellbake anim` again" in said and "`cellbake objxml` again" in said
