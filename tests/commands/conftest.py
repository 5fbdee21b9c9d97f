"""These tests run the built programs as a user would, and read the output with code of their own."""
import os
import subprocess
from pathlib import Path

import pytest

from platforms import reason_to_skip

ROOT = Path(__file__).resolve().parents[2]


def pytest_collection_modifyitems(items):
    """CELLBAKE_SAMPLE=N runs every Nth test, and all on bad input. It is for builds that run slowly."""
    step = int(os.environ.get("CELLBAKE_SAMPLE", 1))
    items[:] = [item for i, item in enumerate(items) if i % step == 0 or item.path.stem == "test_bad_input"]


def pytest_runtest_setup(item):
    if reason := reason_to_skip(f"{item.path.name}::{item.name}"):
        pytest.skip(reason)


@pytest.fixture(scope="session")
def program():
    return Path(os.environ.get("CELLBAKE", ROOT / "build/bin/cellbake")).resolve()


@pytest.fixture(scope="session")
def sample():
    return ROOT / "samples/island/island.tmx"


@pytest.fixture(autouse=True)
def outside_github(monkeypatch):
    monkeypatch.delenv("GITHUB_ACTIONS", raising=False)


@pytest.fixture
def cellbake(program, tmp_path):
    """Runs cellbake in the test's folder and checks its exit status. Only errors may go to stderr."""

    def run(*words, status=0, cwd=tmp_path, env=None):
        done = subprocess.run([program, *map(str, words)], cwd=cwd, env={**os.environ, **(env or {})},
                              capture_output=True, encoding="utf-8", errors="replace", timeout=120)
        assert done.returncode == status, done.stdout + done.stderr
        assert bool(done.stderr) == (status == 2), done.stderr
        return done

    return run
