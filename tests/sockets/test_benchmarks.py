"""The parts of `make bench` that lean on the bot's insides, and so can fall behind them."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the rig needs Linux")


@pytest.mark.sweep
@pytest.mark.parametrize("part", ["migration", "tour", "history", "rush", "large-server"])
def test_the_part_runs_to_its_end(part):
    command = [sys.executable, "-m", "benchmarks", "--quick", "--shared-cores", "--only", part]
    ran = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=False
    )
    assert "broke off" not in ran.stdout, ran.stderr
    assert "the host took" in ran.stdout, ran.stderr
