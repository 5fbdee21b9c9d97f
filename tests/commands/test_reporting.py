"""What a script, a terminal, a log and GitHub get to see."""
import contextlib
import json
import os
import re
import subprocess

import pytest

from maps import properties, tile, write
from platforms import file_name, WINE_PROGRAM
from projects import contents, replace, write_game

GITHUB = {"GITHUB_ACTIONS": "true"}


@pytest.fixture(autouse=True)
def game(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    write_game(tmp_path, "town.tmx", "cave.tmx")


def test_json_counts_what_was_done(cellbake, tmp_path):
    def build(cell):
        summary = json.loads(cellbake("build", "town.tmx", "-o", "out", "--cell", cell, "--json").stdout)
        assert summary["ok"] and summary["errors"] == []
        return summary["maps"][0]

    first, files = build("32x32"), contents(tmp_path / "out")
    del files["manifest.json"]
    assert (first["input"], first["output"]) == ("town.tmx", "out")
    assert first["files"] == first["written"] == len(files)
    assert first["bytes"] == sum(map(len, files.values()))
    assert build("32x32")["written"] == 0
    assert build("64x64")["removed"] == len(files.keys() - contents(tmp_path / "out").keys()) > 0


def test_json_holds_notes_and_errors_and_nothing_else_is_printed(cellbake, tmp_path):
    write(tmp_path / "pubspec.yaml", "dependencies:\n  flame: any\n")
    line = replace(tmp_path / "cave.tmx", 'x="20"', 'x="NaN"')
    done = cellbake("build", ".", "-o", "out", "--bleed", 1, "--json", status=2, env=GITHUB)
    summary = json.loads(done.stdout)
    cave, town = summary["maps"]
    assert (summary["ok"], cave["ok"], town["ok"]) == (False, False, True)
    assert (cave["error"]["file"], cave["error"]["line"]) == ("cave.tmx", line)
    assert "bleed" in town["notes"][0]


@pytest.mark.parametrize("file, text", [("game.tiled-project", "{"), ("cellbake.toml", "colour = 1")])
def test_json_is_printed_when_no_map_is_reached(cellbake, tmp_path, file, text):
    write(tmp_path / "game.tiled-project", "{}")
    write(tmp_path / file, text)
    summary = json.loads(cellbake("build", "game.tiled-project", "-o", "out", "--json", status=2).stdout)
    assert not summary["ok"] and summary["errors"][0]["file"] == file


def on_a_terminal(command, cwd):
    import termios  # Windows has none.
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 2000))
    shown = b""
    with subprocess.Popen(command, cwd=cwd, stdout=theirs) as process, open(ours, "rb", 0) as screen:
        os.close(theirs)
        with contextlib.suppress(OSError):  # How Linux reports the end.
            while part := screen.read(4096):
                shown += part
    assert process.returncode == 0
    if WINE_PROGRAM:  # Its console hides the cursor while it draws, and clears a line by a code.
        shown = re.sub(rb"\x1b\[\?25[hl]", b"", shown).replace(b"\r\x1b[K", b"\r" + b" " * 80 + b"\r")
    return shown.decode()


@pytest.mark.parametrize("source", ["town.tmx", "."])
def test_a_terminal_gets_a_bar_that_is_wiped(program, tmp_path, source):
    shown = on_a_terminal([program, "build", source, "-o", "out"], tmp_path)
    assert re.search(r"(?m)(^|\r)\[#* *\] +\d+%", shown)
    for line in shown.split("\r\n"):
        visible = ""
        for stroke in line.split("\r"):
            visible = stroke + visible[len(stroke):]
        assert "%" not in visible


def test_json_on_a_terminal_has_no_bar(program, tmp_path):
    assert json.loads(on_a_terminal([program, "build", ".", "-o", "out", "--json"], tmp_path))["ok"]


def test_a_log_gets_plain_lines(program, tmp_path):
    log = subprocess.check_output([program, "build", ".", "-o", "out", "-j1"], cwd=tmp_path)
    assert re.fullmatch(rb"baked cave.tmx [ -~]+\nbaked town.tmx [ -~]+\n2 maps baked, 0 failed\n", log)


def annotations(done):
    return [line for line in done.stdout.splitlines() if line.lstrip().startswith("::")]


def test_an_error_is_annotated_only_on_github_and_from_the_workspace(cellbake, tmp_path):
    write(tmp_path / "maps/bad.tmx", "\n\n<map")
    words = ["build", "bad.tmx", "-o", "out"]
    assert annotations(cellbake(*words, cwd=tmp_path / "maps", status=2)) == []
    [line] = annotations(cellbake(*words, cwd=tmp_path / "maps", status=2, env=GITHUB))
    assert line.startswith("::error file=maps/bad.tmx,line=3::not valid XML")


def test_annotations_are_escaped(cellbake, tmp_path):
    path = (tmp_path / "town.tmx").rename(tmp_path / "a,b:c%0A.tmx")
    replace(path, 'name="Ground"', 'name="5%&#13;&#10;::warning::x ##[group]" opacity="x"')
    done = cellbake("build", path, "-o", "out", status=2, env=GITHUB)
    [line] = annotations(done)
    assert line.startswith('::error file=a%2Cb%3Ac%250A.tmx,line=4::layer "5%25%0D%0A::warning::x')
    assert done.stderr.count("\n") == 1 and "##[" not in done.stdout + done.stderr


def test_findings_and_usage_errors_are_annotated(cellbake, tmp_path):
    cellbake("build", "town.tmx", "-o", "out")
    (tmp_path / "out/0-0_down.png").unlink()
    assert annotations(cellbake("verify", "out", status=1, env=GITHUB))[0].startswith(
        "::error file=out/0-0_down.png::")
    assert annotations(cellbake("build", status=2, env=GITHUB))[0].startswith("::error::no input")


@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
@pytest.mark.parametrize("line", [
    "verify out --json", "verify out", "build . -o all --json", "build town.tmx -o out --watch", "--version",
    "build --help", "render out -o a.png", "init"])
def test_output_that_is_lost_is_an_error(program, cellbake, tmp_path, line, redirection):
    cellbake("build", "town.tmx", "-o", "out")
    done = subprocess.run(["sh", "-c", f'exec "$0" {line} {redirection}', program], cwd=tmp_path,
                          capture_output=True, text=True, timeout=120)
    assert done.returncode == 2 and "standard output" in done.stderr


def test_a_reader_that_leaves_does_not_stop_a_batch(program, cellbake, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([program, "build", ".", "-o", "out", "-j1"], cwd=tmp_path, stdout=writing)
    os.close(writing)
    assert done.returncode == 2
    cellbake("verify", "out", "--source", ".")


@pytest.mark.parametrize("control", [b"\x1b", b"\x7f", b"\x9b", "\x9b".encode(), "\u202e".encode()],
                         ids=["escape", "delete", "CSI byte", "CSI", "right to left"])
@pytest.mark.parametrize("words", [[], ["--json"]])
def test_a_name_cannot_steer_the_terminal(program, tmp_path, control, words):
    name = file_name(b"a" + control + b"2J")
    (tmp_path / "town.tmx").rename(tmp_path / f"{name}.tmx")
    write(tmp_path / f"{name}-bad.tmx", "<map")
    done = subprocess.run([program, "build", ".", "-o", "out", *words], cwd=tmp_path, capture_output=True)
    assert b"2J.tmx" in done.stdout and b"2J-bad.tmx" in done.stderr
    assert control not in done.stdout + done.stderr


@pytest.mark.parametrize("option, right, wrong", [
    ("high-layer", "gr*", "Roofs"), ("high-class", "HIGH*", "Ground"), ("high-property", "tall", "short"),
    ("skip-layer", "Things", "Thing"), ("bake-objects", "Things", "Ground"),
    ("collision-layer", "Ground", "W*"),
    ("collision-property", "tall", "short"), ("image-root", ".", "art"), ("zone-layer", "Things", "Z"),
    ("separate-layer", "Ground", "Roof"), ("sort-layer", "Things", "Trees"),
    ("collision-class", "*", "wal")])
def test_an_option_that_matches_nothing_is_noted(cellbake, tmp_path, option, right, wrong):
    replace(tmp_path / "tiles.tsx", "</tileset>", tile(1, properties(tall=True, short=False)) + "</tileset>")
    write(tmp_path / "cellbake.toml", 'output = "out"\nskip-layer = "Elsewhere"\n')
    words = ["build", "town.tmx", f"--{option}", right, f"--{option}", wrong]
    [note] = json.loads(cellbake(*words, "--json").stdout)["notes"]
    assert note.startswith(f'--{option} "{wrong}" matches no ') and note in cellbake(*words).stdout


def test_only_a_flame_game_hears_about_flame(cellbake, tmp_path):
    write(tmp_path / "pubspec.yaml", "dependencies:\n  flutter:\n    sdk: flutter\n  # flame: any\n")
    write(tmp_path / "app/pubspec.yaml", "dependencies:\r  bonfire: any\r\n")
    assert "Flame" not in cellbake("build", "town.tmx", "-o", "out", "--bleed", 1).stdout
    assert "Flame" in cellbake("build", "town.tmx", "-o", "app/assets/town", "--bleed", 1).stdout


@pytest.mark.parametrize("command, key", [("build", "maps"), ("slice", "maps"), ("diff", "maps"),
                                          ("lint", "findings"), ("verify", "findings")])
def test_bad_usage_is_reported_as_json_too(cellbake, command, key):
    summary = json.loads(cellbake(command, "--json", "--jobs", "none", status=2).stdout)
    assert not summary["ok"] and summary[key] == []
    assert "--jobs" in summary["errors"][0]["message"]
