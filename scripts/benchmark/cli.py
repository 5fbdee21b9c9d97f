"""Generates seeded worlds, and times cellbake beside tmxrasterizer followed by vips dzsave."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from . import area, growth, kinds, live, report
from .cases import Settings, benchmark, time_loader
from .measure import GNU_TIME, Failure

DEFAULT_CELLBAKE = Path(__file__).resolve().parents[2] / "build/bin/cellbake"


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="scripts/bench", description=__doc__,
        epilog="Options after -- go to cellbake's build and stages. SIZE is a map's side in tiles. "
               f"Kinds: {', '.join(kinds.KINDS)}.")
    add = parser.add_argument
    add("maps", nargs="*", type=Path, metavar="MAP", help="a map, or a folder to bake as one batch")
    add("--cellbake", type=Path, default=DEFAULT_CELLBAKE, metavar="PATH", help="default: build/bin/cellbake")
    add("--runs", type=int, default=3, metavar="N", help="rounds to take the median of (default: 3)")
    add("--quick", action="store_true", help="only the peer, cold, nothing changed, verify and diff")
    add("--start", default="villager", metavar="NAME", help="where lint walks from (default: villager)")
    add("--no-peer", action="store_true", help="time cellbake alone")
    add("--generate", type=kinds.parse, metavar="KIND[:SIZE]", help="write a world and print its path")
    add("--suite", nargs="*", type=kinds.parse, metavar="KIND[:SIZE]",
        help="the quick table over generated worlds (default: every kind)")
    add("--growth", nargs="*", choices=growth.FAMILIES, metavar="INPUT",
        help=f"how the time grows when an input is {growth.FACTOR} times as large "
             f"(default: {', '.join(growth.FAMILIES)})")
    add("--area", action="store_true", help="how the time of lint and diff grows with nine times the area")
    add("--live", action="store_true", help="the loader on a live layer of 4096x4096 tiles")
    add("--into", type=Path, metavar="DIR", help="where generated worlds are kept")
    add("--seed", type=int, default=1, metavar="N", help="default: 1")
    return parser


def parse_arguments(argv: list[str]) -> argparse.Namespace:
    split = argv.index("--") if "--" in argv else len(argv)
    parser = make_parser()
    args = parser.parse_args(argv[:split])
    args.extra = argv[split + 1:]
    modes = [args.maps, args.generate, args.suite is not None, args.growth is not None, args.area, args.live]
    if sum(map(bool, modes)) != 1:
        parser.error("give one of MAP, --generate, --suite, --growth, --area and --live")
    if args.runs < 1 or args.seed < 0:
        parser.error("--runs starts at 1 and --seed at 0")
    if args.generate:
        if not args.into:
            parser.error("--generate needs --into")
        return args
    for path in args.maps:
        if not path.exists():
            parser.error(f"{path} does not exist")
    if not args.cellbake.is_file() or not os.access(args.cellbake, os.X_OK):
        parser.error(f"{args.cellbake} is not a program: run scripts/build, or give --cellbake")
    if not shutil.which(GNU_TIME):
        parser.error(f"{GNU_TIME} is missing: install GNU time")
    return args


def time_input(name: str, source: Path, settings: Settings) -> list[str]:
    """Prints one input's figures. Returns what failed in cellbake; a failed peer is only remarked on."""
    with tempfile.TemporaryDirectory(prefix="cellbake-bench-") as scratch:
        try:
            results = benchmark(source.absolute(), Path(scratch), settings)
            if settings.quick:
                report.print_quick_line(name, results)
            else:
                report.print_full(name, results)
                print(time_loader(results, Path(scratch), settings), end="")
        except Failure as failure:
            if settings.quick:
                report.print_failed_line(name)
            return [f"{name}: {failure}"]
    return [f"{name}: {case.name}: {case.failure}" for case in results.cases.values() if case.failure]


def main(argv: list[str]) -> int:
    args = parse_arguments(argv)
    if args.generate:
        print(kinds.generate(args.generate, args.into, args.seed))
        return 0

    settings = Settings(cellbake=args.cellbake.absolute(), extra=args.extra, runs=args.runs,
                        quick=args.quick or args.suite is not None, peer=not args.no_peer, start=args.start)
    if settings.quick:
        report.print_quick_header()
    failures = []
    if args.growth is not None:
        failures += growth.print_growth(args.growth or list(growth.FAMILIES), settings)
    if args.area:
        failures += area.print_area(args.seed, settings)
    if args.live:
        live.print_live(args.seed, settings)
    for path in args.maps:
        failures += time_input(str(path), path, settings)
    if args.suite is not None:
        with tempfile.TemporaryDirectory(prefix="cellbake-worlds-") as scratch:
            for request in args.suite or map(kinds.parse, kinds.KINDS):
                source = kinds.generate(request, args.into or Path(scratch), args.seed)
                failures += time_input(request.name, source, settings)
    for failure in failures:
        print(failure, file=sys.stderr)
    return 1 if failures else 0
