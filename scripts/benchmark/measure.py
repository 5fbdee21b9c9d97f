"""Times commands, in alternating rounds so that a busy machine slows every case alike."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

GNU_TIME = "/usr/bin/time"
CELL_PNG = re.compile(r"-?\d+--?\d+_.+\.png")

Command = Sequence[str | Path]


class Failure(Exception):
    """Why something could not be timed, in one line."""


@dataclass
class Size:
    """Bytes of output."""
    total: int
    cells: int


@dataclass
class Sample:
    seconds: float
    peak_bytes: int
    stdout: str = ""
    size: Size | None = None


@dataclass
class Case:
    """A row of a table. `take` prepares, untimed, and then times the work once."""
    name: str
    take: Callable[[], Sample]
    repeat_under_seconds: float = float("inf")
    samples: list[Sample] = field(default_factory=list)
    failure: str = ""

    @property
    def seconds(self) -> float:
        return statistics.median(sample.seconds for sample in self.samples)

    @property
    def peak_bytes(self) -> float:
        return statistics.median(sample.peak_bytes for sample in self.samples)

    @property
    def size(self) -> Size | None:
        return self.samples[-1].size


def run(command: Command, statuses: Sequence[int] = (0,)) -> Sample:
    """`statuses` are those with which the command may exit."""
    # A child forked from Python would start with Python's peak memory; GNU time is a small parent.
    environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen"}
    with tempfile.NamedTemporaryFile("r") as usage:
        start = time.perf_counter()
        done = subprocess.run([GNU_TIME, "-f", "%M", "-o", usage.name, *command], env=environment,
                              capture_output=True, text=True, errors="replace")
        seconds = time.perf_counter() - start
        if done.returncode not in statuses:
            last_words = (done.stderr.strip() or done.stdout.strip()).rpartition("\n")[2]
            raise Failure(f"{Path(command[0]).name} exited with {done.returncode}: {last_words[:300]}")
        return Sample(seconds, int(usage.read().split()[-1]) * 1024, done.stdout)


def run_all(commands: Sequence[Command]) -> Sample:
    return in_sequence([run(command) for command in commands])


def in_sequence(samples: Sequence[Sample]) -> Sample:
    """The cost of one piece of work after another."""
    return Sample(sum(s.seconds for s in samples), max(s.peak_bytes for s in samples),
                  "".join(s.stdout for s in samples))


def folder_size(folder: Path, cell_name: re.Pattern[str] = CELL_PNG) -> Size:
    files = [(path.name, path.stat().st_size) for path in [folder, *folder.rglob("*")] if path.is_file()]
    return Size(total=sum(size for _, size in files),
                cells=sum(size for name, size in files if cell_name.fullmatch(name)))


def alternate(cases: Sequence[Case], rounds: int) -> None:
    """Fills in each case's samples, or its failure and no samples."""
    for _ in range(rounds):
        for case in cases:
            if case.failure or (case.samples and case.seconds > case.repeat_under_seconds):
                continue
            try:
                case.samples.append(case.take())
            except Failure as failure:
                case.failure = str(failure)
                case.samples.clear()
