"""The container's start script and `make run`, with stand-ins for the commands that they call."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "deploy" / "docker-start"
needs_make = pytest.mark.skipif(not shutil.which("make"), reason="make is not on PATH")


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


@pytest.fixture
def make_run(home):
    """Runs `make run` with a stand-in for pip, which fails on the demo's extra."""
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, home)
    pip = 'case "$*" in "-m pip"*demo*) exit 1;; "-m pip"*) exit 0;; esac'
    scripts = {"pip": "", "python": f'{pip}\nexec "{sys.executable}" "$@"', "aces-up": "echo $1"}
    (home / ".venv" / "bin").mkdir(parents=True)
    for name, script in scripts.items():
        (home / ".venv" / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (home / ".venv" / "bin" / name).chmod(0o755)
    return lambda: subprocess.run(["make", "--silent", "run"], capture_output=True, text=True)


@needs_make
@pytest.mark.parametrize("settings", ["DISCORD_TOKEN=abc", "ACES_UP_BACKUPS=many"])
def test_with_a_token_or_a_bad_setting_make_run_installs_no_simulator(home, make_run, settings):
    (home / ".env").write_text(settings)
    done = make_run()
    assert (done.returncode, done.stdout, done.stderr) == (0, "run\n", "")


@needs_make
def test_a_demo_that_cannot_be_installed_names_a_python_that_works(make_run):
    done = make_run()
    assert (done.returncode, done.stdout) == (2, "")
    assert "make PYTHON=python3.14 demo" in done.stderr
