"""What is timed for one map or folder."""

import itertools
import json
import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from . import edit
from .measure import Case, Command, Failure, Sample, alternate, folder_size, run, run_all
from .peer import time_peer

COLD = "cold build"
ONE_JOB = "--jobs 1"
TWO_JOBS = "--jobs 2"
UNCHANGED = "nothing changed"
EDITED = "one tile edited"
VERIFY = "verify"
PACK = "--pack"
LINT = "lint"
DIFF = "diff of one edit"
STAGES = ("slice", "compose", "anim", "objxml")
SLOW_PEER_SECONDS = 20  # A slower peer is timed once: more rounds would take minutes and tell little.


@dataclass
class Settings:
    cellbake: Path
    extra: list[str]
    runs: int
    quick: bool
    peer: bool
    start: str

    def bake(self, verb: str, source: Path, out: Path, option: Sequence[str] = ()) -> Command:
        """`option` is a name and a value, and replaces the same option among the extra ones."""
        extra = without_option(self.extra, option[0]) if option else self.extra
        summary = ["--json"] if verb == "build" else []
        return [self.cellbake, verb, source, "-o", out, *summary, *extra, *option]


@dataclass
class Results:
    peer: Case
    cases: dict[str, Case]
    outputs: dict[Path, Path]  # Each map's baked folder.
    runs: int

    @property
    def lint(self) -> Case:
        return next(case for name, case in self.cases.items() if name.startswith(LINT))


def without_option(words: list[str], name: str) -> list[str]:
    return [word for before, word in zip(["", *words], words) if name not in (before, word.partition("=")[0])]


def built_maps(sample: Sample) -> list[dict[str, Any]]:
    """The entries that `build --json` printed."""
    try:
        return list(json.loads(sample.stdout)["maps"])
    except (ValueError, KeyError, TypeError) as error:
        raise Failure(f"build --json printed no list of maps: {sample.stdout[:80]!r}") from error


def cold_case(name: str, commands: Sequence[Command], out: Path) -> Case:
    def take() -> Sample:
        try:
            sample = run_all(commands)
            sample.size = folder_size(out)
            return sample
        finally:
            shutil.rmtree(out, ignore_errors=True)
            out.unlink(missing_ok=True)
    return Case(name, take)


def warm_case(name: str, commands: Sequence[Command]) -> Case:
    return Case(name, lambda: run_all(commands))


def diff_cases(source: Path, scratch: Path, settings: Settings) -> Iterator[Case]:
    changed = edit.with_one_tile_changed(source.read_bytes() if source.is_file() else b"")
    if changed is None:
        return
    copy = edit.mirror(source, scratch / "diff-source")
    copy.write_bytes(changed)

    def diff_case(name: str, extension: str = "", option: Sequence[str] = ()) -> Case:
        old, new = (scratch / f"{name} {side}{extension}" for side in ("old", "new"))
        run(settings.bake("build", source, old))
        run(settings.bake("build", copy, new, option))
        # Something may cover the edited tile, so either answer is right.
        return Case(name, lambda: run([settings.cellbake, "diff", old, new], statuses=(0, 1)))

    yield diff_case(DIFF)
    if not settings.quick:
        yield diff_case(f"{DIFF}, packs", ".cellpack")
        yield diff_case(f"{DIFF}, other cells", option=["--cell", "500x500"])


def edited_cases(name: str, source: Path, out: Path, settings: Settings) -> Iterator[Case]:
    original = source.read_bytes() if source.is_file() else b""
    changed = edit.with_one_tile_changed(original)
    if changed is None:
        return
    copy = edit.mirror(source, out.with_name(out.name + "-source"))
    build = settings.bake("build", copy, out)
    run(build)
    versions = itertools.cycle([changed, original])

    def take() -> Sample:
        copy.write_bytes(next(versions))
        return run(build)
    yield Case(name, take)


def pack_cases(source: Path, scratch: Path, settings: Settings) -> Iterator[Case]:
    packing = replace(settings, extra=[*settings.extra, PACK])
    ending = ".cellpack" if source.is_file() else "-packs"  # A batch goes into a folder.
    cold, kept = scratch / f"cold{ending}", scratch / f"baked{ending}"
    yield cold_case(PACK, [packing.bake("build", source, cold)], cold)
    if settings.quick:
        return
    for option in ("--compression fast", "--compression best"):
        yield cold_case(f"{PACK} {option}", [packing.bake("build", source, cold, option.split())], cold)
    run(packing.bake("build", source, kept))
    yield warm_case(f"{PACK}, {UNCHANGED}", [packing.bake("build", source, kept)])
    yield from edited_cases(f"{PACK}, {EDITED}", source, scratch / "edited.cellpack", packing)
    yield warm_case(f"{PACK}, {VERIFY}", [[settings.cellbake, "verify", kept]])


def lint_case(source: Path, settings: Settings) -> Case:
    """It walks too, if the map has the start."""
    plain: Command = [settings.cellbake, "lint", source, "--json", *settings.extra]
    walking = [*plain, "--start", settings.start]
    errors = json.loads(run(walking, statuses=(0, 1, 2)).stdout or "{}").get("errors", [])
    has_start = not any("no entity has" in error["message"] for error in errors)
    return Case(f"{LINT} --start" if has_start else LINT,
                lambda: run(walking if has_start else plain, statuses=(0, 1)))


def list_cases(source: Path, outputs: dict[Path, Path], scratch: Path, settings: Settings) -> Iterator[Case]:
    """Commands that take one map run over a folder's maps one after another."""
    cellbake, cold = settings.cellbake, scratch / "cold"
    yield cold_case(COLD, [settings.bake("build", source, cold)], cold)
    if not settings.quick:
        for option in ("--compression fast", "--compression best", ONE_JOB, TWO_JOBS):
            yield cold_case(option, [settings.bake("build", source, cold, option.split())], cold)
    yield warm_case(UNCHANGED, [settings.bake("build", source, scratch / "baked")])
    if not settings.quick:
        yield from edited_cases(EDITED, source, scratch / "edited", settings)
        for stage in STAGES:
            commands = [settings.bake(stage, path, cold / str(i)) for i, path in enumerate(outputs)]
            yield cold_case(f"{stage} alone", commands, cold)
    yield from diff_cases(source, scratch, settings)
    yield lint_case(source, settings)
    yield warm_case(VERIFY, [[cellbake, "verify", out] for out in outputs.values()])
    if not settings.quick:
        yield warm_case("verify --source",
                        [[cellbake, "verify", out, "--source", path] for path, out in outputs.items()])
        yield warm_case("render --scale 0.125",
                        [[cellbake, "render", out, "-o", scratch / "render.png", "--scale", "0.125"]
                         for out in outputs.values()])


def benchmark(source: Path, scratch: Path, settings: Settings) -> Results:
    # This untimed build warms the file cache, and tells which maps a folder holds.
    first = run(settings.bake("build", source, scratch / "baked"))
    outputs = {Path(entry["input"]): Path(entry["output"]) for entry in built_maps(first)}
    if not outputs:
        raise Failure("no maps were built")
    peer = Case("peer", lambda: time_peer(list(outputs), scratch), repeat_under_seconds=SLOW_PEER_SECONDS,
                failure="" if settings.peer else "not run")
    cases = [*list_cases(source, outputs, scratch, settings), *pack_cases(source, scratch, settings)]
    alternate([peer, *cases], settings.runs)
    return Results(peer, {case.name: case for case in cases}, outputs, settings.runs)


def time_loader(results: Results, scratch: Path, settings: Settings) -> str:
    """The loader benchmark's own report, if it was built."""
    program = settings.cellbake.with_name("cellbake-loader-bench")
    packs = [path for path in scratch.glob("baked.cellpack") if path.is_file()]
    baked = [*results.outputs.values(), *packs]
    return run_all([[program, out] for out in baked]).stdout if program.exists() else ""
