"""The container's start script, with stand-ins for the commands that it calls."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "deploy" / "docker-start"


@pytest.mark.skipif(sys.platform == "win32", reason="it is a POSIX shell script")
def test_restarts_back_off_up_to_five_minutes_and_a_long_run_resets_them(home):
    for name in ("sleep", "aces-up"):
        (home / name).write_text(f'#!/bin/sh\necho {name} "$@"\n')
        (home / name).chmod(0o755)
    environment = {"PATH": f"{home}:{os.environ['PATH']}", "ACES_UP_DATA_DIR": str(home)}

    def start(command="run"):
        done = subprocess.run(["sh", SCRIPT, command], env=environment, capture_output=True)
        *slept, program, argument = done.stdout.decode().split()
        assert (program, argument) == ("aces-up", command)
        return int(slept[1]) if slept else 0

    assert [start() for _ in range(11)] == [0, 1, 3, 7, 15, 31, 63, 127, 255, 300, 300]
    assert start("audit") == 0
    (home / "last-start").write_text("1000 300\n")
    assert [start(), start()] == [0, 1]
