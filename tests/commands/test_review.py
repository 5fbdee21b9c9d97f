"""What a reviewer of a pull request gets: annotations, pictures, and the example workflow."""
import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml

from baked import load
from maps import BLUE, GREEN, RED, layer, objects, solid, strip, thing, tmx, write

GITHUB = {"GITHUB_ACTIONS": "true"}
WORKFLOW = Path(__file__).resolve().parents[2] / "docs/examples/bake.yml"


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    write("cellbake.toml", 'input = ["*.tmx"]\noutput = "out"\ncell = "16x16"\n')
    write("inn.tmx", room(1))
    write("cave.v2.tmx", room(2, columns=4))


def room(gid, columns=3):
    return tmx(strip([solid(RED), solid(GREEN), solid(BLUE)]), layer([[gid] * columns]),
               objects(thing(id=1, size=(5, 5 + gid))), size=(columns, 1))


def annotated(done):
    return [line.split("::")[1].removeprefix("error file=") for line in done.stdout.splitlines()
            if line.startswith("::")]


def test_a_stale_bake_is_annotated_once_on_the_map_that_changed(cellbake):
    cellbake("build")
    write("inn.tmx", room(3))
    write("new.tmx", room(3))
    done = cellbake("verify", status=1, env=GITHUB)
    assert sorted(annotated(done)) == ["inn.tmx", "new.tmx"]
    assert done.stdout.count("fault: out/inn/") > 3
    findings = json.loads(cellbake("verify", "--json", status=1).stdout)["findings"]
    assert {finding["map"] for finding in findings} == {"inn.tmx", "new.tmx"}


def test_damage_is_not_blamed_on_the_map(cellbake):
    cellbake("build")
    Path("out/inn/1-0_down.png").unlink()
    assert set(annotated(cellbake("verify", status=1, env=GITHUB))) == {"out/inn/1-0_down.png"}


def test_in_a_world_the_map_that_changed_is_annotated(cellbake):
    write("all.world", {"type": "world", "maps": [{"fileName": "cave.v2.tmx", "x": 0, "y": 0},
                                                  {"fileName": "inn.tmx", "x": 64, "y": 0}]})
    cellbake("build", "all.world", "-o", "world", "--no-config")
    write("inn.tmx", room(3))
    done = cellbake("verify", "world", "--source", "all.world", "--no-config", status=1, env=GITHUB)
    assert annotated(done) == ["inn.tmx"]


@pytest.mark.parametrize("words", [[], ["out"]])
@pytest.mark.parametrize("picture, pattern", [("faults.png", "faults-{}.png"), ("faults", "faults/{}.png")])
def test_verify_draws_each_map_of_a_batch(cellbake, words, picture, pattern):
    cellbake("build")
    for _ in range(2):
        cellbake("verify", *words, "--picture", picture)
    assert [load(pattern.format(name)).width for name in ("inn", "cave.v2")] == [48, 64]


@pytest.mark.parametrize("base, expected", [("whole", "1 of 2 maps"), ("broken", "**Maps added** (1)")])
def test_the_workflow_puts_the_diff_in_the_summary(program, tmp_path, base, expected):
    def commit():
        subprocess.run("git init -q && git add *.* && "
                       "git -c user.name=t -c user.email=t@example.org commit -qm maps",
                       shell=True, check=True)

    if base == "broken":
        write("inn.tmx", "<map")
    commit()
    write("inn.tmx", room(3))
    commit()
    steps = yaml.safe_load(WORKFLOW.read_text())["jobs"]["review"]["steps"]
    [script] = [step["run"] for step in steps if "cellbake diff" in step.get("run", "")]
    temp = tmp_path / "temp"
    temp.mkdir()
    environment = {**os.environ, **GITHUB, "PATH": f"{program.parent}{os.pathsep}{os.environ['PATH']}",
                   "RUNNER_TEMP": str(temp), "GITHUB_STEP_SUMMARY": str(temp / "summary")}
    done = subprocess.run(["sh", "-ec", script], env=environment, capture_output=True, text=True)
    assert (done.returncode, annotated(done)) == (0, []), done.stderr
    assert expected in (temp / "summary").read_text()
    assert [path.name for path in (temp / "pictures").iterdir()] == ["diff-inn.png"]
