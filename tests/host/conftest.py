import os

import pytest

from bot.cli import main


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """An empty working directory, and none of the developer's own settings."""
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("ACES_UP_", "DISCORD")) or name in ("TOKEN", "BOT_TOKEN"):
            monkeypatch.delenv(name)
    return tmp_path


@pytest.fixture
def aces_up(capsys):
    """Runs the command, and returns its status, output and errors."""

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
