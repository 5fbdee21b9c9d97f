"""`lint --baseline`: the findings that a project lives with."""
import shutil
import subprocess
from pathlib import Path

import pytest

from linting import assert_clean, box, findings, kinds, level, names, point, wall
from maps import write

ROCK = box(100, 100, 200, 200, id=1)


@pytest.fixture(autouse=True)
def in_project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("cellbake.toml", 'reach = "*"\nbaseline = "lint/known.jsonl"')


def test_only_new_findings_are_reported(cellbake):
    level(ROCK, point("key", 150, 150, id=2), point("chest", 400, 400, id=3))
    assert "--update-baseline" in cellbake("lint", status=2).stderr
    cellbake("lint", "--update-baseline")
    assert cellbake("lint").stdout.endswith("no new findings in 1 map; the baseline holds 1\n")
    level(point("tree", 9, 9, id=4), point("gold key", 170, 150, id=2), ROCK, point("chest", 200, 200, id=3))
    assert names(cellbake) == ["chest"]
    assert kinds(cellbake, "--baseline", write("empty.jsonl", "")) == ["buried"] * 2
    level(ROCK)
    assert "1 finding no longer found" in cellbake("lint").stdout


def test_findings_without_ids_are_counted(cellbake):
    level(ROCK, point("bat", 150, 150), point("bat", 160, 150))
    cellbake("lint", "--update-baseline")
    level(ROCK, point("bat", 150, 170), point("bat", 160, 150))
    assert_clean(cellbake)
    level(ROCK, point("bat", 250, 250), point("bat", 150, 150), point("bat", 160, 150))
    assert [one["point"] for one in findings(cellbake)] == [[250, 250]]


def test_an_update_keeps_the_maps_that_it_did_not_lint(cellbake, tmp_path):
    for name in "a", "b", "c", 'd é':
        level(ROCK, point('"key"\n', 150, 150, id=2), name=f"maps/{name}.tmx")
    cellbake("lint", "--update-baseline")
    level(ROCK, name="maps/a.tmx")
    (tmp_path / "maps/c.tmx").unlink()
    cellbake("lint", "a.tmx", "--update-baseline", cwd=tmp_path / "maps")
    text = Path("lint/known.jsonl").read_text("utf-8")
    assert text.count("buried") == 2 and "c.tmx" not in text
    assert_clean(cellbake)
    write("maps/b.tmx", "<map")
    cellbake("lint", "--update-baseline", status=2)
    assert Path("lint/known.jsonl").read_text("utf-8") == text


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_updates_to_two_maps_merge(cellbake):
    for version, faulty in ("base", ""), ("ours", "a"), ("theirs", "b"):
        for name in "ab":
            level(ROCK, *[point("key", 150, 150, id=2)] * (name == faulty), name=f"{name}.tmx")
        cellbake("lint", "--baseline", version, "--update-baseline")
    subprocess.run(["git", "merge-file", "ours", "base", "theirs"], check=True)
    level(ROCK, point("key", 150, 150, id=2), name="a.tmx")
    assert_clean(cellbake, "--baseline", "ours")


@pytest.mark.parametrize("text, words", [
    ("<map/>", "1: this is no baseline"), ('{"cellbake-lint-baseline":2}', "1: this baseline is from"),
    ('{"cellbake-lint-baseline":1}\n<<<<<<< HEAD', "2: this line")])
def test_another_file_is_neither_read_nor_replaced(cellbake, text, words):
    level(wall((9, 9), (99, 9)))
    write("lint/known.jsonl", text)
    for flags in [], ["--update-baseline"]:
        assert "known.jsonl:" + words in cellbake("lint", *flags, status=2).stderr
    assert Path("lint/known.jsonl").read_text("utf-8") == text


@pytest.mark.parametrize("start, line_end", [(b"", b"\n"), (b"\xef\xbb\xbf", b"\r\n")])
def test_a_baseline_of_version_1_still_holds(cellbake, start, line_end):
    shutil.copytree(Path(__file__).parent / "frozen/lint-baseline-1", ".", dirs_exist_ok=True)
    file = Path("baseline.jsonl")
    file.write_bytes(start + line_end.join(file.read_bytes().splitlines()))
    assert cellbake("lint").stdout == "no new findings in 2 maps; the baseline holds 9\n"
    assert len(set(kinds(cellbake, "--baseline", write("empty.jsonl", "")))) == 9
