"""Every command, when its output, its disk or a name lets it down."""

import os
import subprocess
import sys
from functools import partial

import pytest

from bot.storage import backups
from bot.storage.directory import database_path
from tests.browser import ACES_UP
from tests.world import sql

resource = pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full")
LONG = "x" * 300


@pytest.fixture
def data(home):
    backups.upgrade(home / "data")
    backups.back_up(home / "data", home / "copy.db")
    (home / "records").write_text("1 2\n")
    return home / "data"


def run(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    done = subprocess.run([ACES_UP, *arguments], text=True, timeout=60, **options)
    return done.returncode, done.stderr


@pytest.mark.sweep
@pytest.mark.parametrize(
    "command",
    [
        "--help",
        "deal 1",
        "verify records",
        "solve 1",
        "health",
        "status",
        "backup",
        "restore copy.db",
        "audit",
        "check",
    ],
)
def test_output_that_cannot_be_written_gives_one_line(data, monkeypatch, command):
    monkeypatch.setenv("DISCORD_TOKEN", "unused")
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with open("/dev/full", "w") as full:  # noqa: PTH123
        status, err = run(*command.split(), stdout=full)
    assert (status, err.count("\n")) == (2, 1)
    assert "the output (No space left on device): free some space" in err


@pytest.mark.parametrize("command", ["deal 0", "verify missing"])
def test_an_error_that_cannot_be_written_keeps_its_status(command):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        assert run(*command.split(), stderr=full)[0] == 2


@pytest.mark.parametrize(
    ("stream", "file", "status"), [(0, "-", 2), (1, "records", 0), (2, "records", 0)]
)
def test_a_closed_stream_gives_no_trace(data, stream, file, status):
    found, err = run("verify", file, preexec_fn=partial(os.close, stream))
    assert (found, "Traceback" in err) == (status, False)


@pytest.mark.parametrize("command", ["verify records", "autoplay 1-2000000000", "health"])
def test_a_reader_that_leaves_ends_the_command_quietly_and_never_as_a_pass(home, command):
    (home / "records").write_text("1 2\n" * 50 + "1 1\n")
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as pipe:
        assert run(*command.split(), stdout=pipe) == (141, "")


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_an_overlong_file_name_gives_one_line(aces_up, data, command):
    status, _, err = aces_up(command, LONG)
    assert (status, err.count("\n")) == (2, 1)
    assert "use a shorter name" in err


@pytest.mark.parametrize("command", ["check", "backup", "restore copy.db", "audit", "status"])
def test_an_overlong_data_directory_gives_one_line(data, monkeypatch, command):
    monkeypatch.setenv("ACES_UP_DATA_DIR", LONG)
    status, err = run(*command.split())
    assert status == 2
    assert "Traceback" not in err
    assert "use a shorter name" in err


@pytest.mark.parametrize(
    ("command", "room"),
    [("backup", 1), ("restore copy.db", 0.5), ("restore copy.db", 1)],
    ids=["backing up", "staging the backup", "keeping the database"],
)
def test_a_full_disk_is_named_and_changes_nothing(home, data, command, room):
    sql(data, "CREATE TABLE bulk AS SELECT zeroblob(1000000)")
    before = database_path(data).read_bytes()
    most = int((home / "copy.db").stat().st_size * room)
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (most, most))
    status, err = run(*command.split(), preexec_fn=limit)
    assert (status, err.count("\n")) == (2, 1)
    assert "free some space" in err
    assert "damaged" not in err
    assert database_path(data).read_bytes() == before
    assert [*data.glob("backups/*"), *data.glob("*.partial*")] == []


def test_a_data_directory_that_the_locale_cannot_spell_gives_one_line(home):
    (home / ".env").write_text("ACES_UP_DATA_DIR=José", encoding="utf-8")
    status, err = run("backup", env={**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0"})
    assert (status, err.count("\n")) == (2, 1)
    assert "set PYTHONUTF8=1" in err
