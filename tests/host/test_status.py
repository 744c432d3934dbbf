"""`aces-up status`, and what the host is told in the log."""

import asyncio
import json
import logging
import sqlite3
import time
from contextlib import closing

import pytest

from bot.config import Settings
from bot.host import health, status
from bot.host.logs import ErrorCounter
from bot.host.run import Supervisor
from bot.storage import backups, schema
from bot.storage.directory import claim, database_path, report_path
from bot.storage.errors import StorageError
from bot.ui import answers
from bot.ui.answers import RecentAnswers
from tests.world import World, sql, stock_pool

DAY = 86400
NOON = 20_454.5 * DAY  # of 1 January 2026
REPORT = health.HealthReport("9.9", NOON - 3600, NOON - 5, 3, None, None, {"Warning in bot": 2})


@pytest.fixture
def data(home):
    stock_pool(home / "data")
    return home / "data"


def add_games(directory, *players_and_endings):
    for player, ended_at in players_and_endings:
        sql(
            directory,
            f"""INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks, outcome,
            started_at, ended_at) VALUES (1, {player}, 'classic', '1', 0, '', '', 'over', 0,
            {ended_at})""",
        )


def test_with_no_bot_and_no_database_it_answers_and_creates_nothing(aces_up, home):
    code, out, _ = aces_up("status", "--json")
    found = json.loads(out)
    assert (code, found["running"], found["last_backup"]) == (0, False, None)
    assert [(day["players"], day["games"]) for day in found["days"]] == [(0, 0)] * 14
    assert found["version"] == aces_up("--version")[1].strip()
    assert "Database: none in data" in aces_up("status")[1]
    assert list(home.iterdir()) == []


def test_days_count_games_and_different_players_from_midnight_to_midnight(data):
    midnight = NOON - DAY / 2
    add_games(data, (1, midnight), (1, NOON), (2, NOON), (1, midnight - 0.5))
    add_games(data, (3, midnight - 13 * DAY), (4, midnight - 13 * DAY - 1), (5, midnight + DAY))
    days = status.collect(data, NOON)["days"]
    assert len(days) == 14
    assert [tuple(day.values()) for day in days if day["games"]] == [
        ("2025-12-19", 1, 1),
        ("2025-12-31", 1, 1),
        ("2026-01-01", 2, 3),
    ]


def test_the_backlog_is_what_is_due_or_has_failed_and_not_what_is_planned(data):
    sql(data, "INSERT INTO servers (id, removed_at) VALUES (0, NULL), (1, NULL), (2, 5)")
    sql(
        data,
        f"""INSERT INTO outbox (kind, server_id, channel_id, urgency, due_at, attempts,
        first_tried_at) VALUES ('day', 1, 1, 0, {NOON - 60}, 0, NULL),
        ('day', 1, 1, 0, {NOON + 60}, 3, {NOON - 600}),
        ('start', 1, 1, 0, {NOON + DAY}, 0, NULL)""",
    )
    found = status.collect(data, NOON)
    assert (found["servers"], found["outbox"]) == (1, {"waiting": 2, "oldest_seconds": 600})


def test_a_bot_is_running_only_while_it_holds_the_directory(data):
    health.write_report(data, REPORT)
    with claim(data):
        found = status.collect(data, NOON)
    assert (found["running"], found["version"], found["uptime_seconds"]) == (True, "9.9", 3600)
    found = status.collect(data, NOON)
    assert (found["running"], found["uptime_seconds"]) == (False, None)
    assert found["errors"] == REPORT.errors, "the last run's errors may say why it stopped"


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"version": "0"}', b"\xff\0"])
def test_a_damaged_report_is_left_out(aces_up, data, damage):
    report_path(data).write_bytes(damage)
    assert json.loads(aces_up("status", "--json")[1])["reported_at"] is None


async def test_it_shows_play_and_the_last_backup_but_no_name_or_id(aces_up, data, errors):
    async with World(data).running() as world:
        ann = world.person("Annabel")
        await ann.play_out(await ann.slash("play"))
    ((ended_at, player, server),) = sql(data, "SELECT ended_at, player_id, server_id FROM games")
    before = time.strftime("%Y-%m-%dT%H:%M", time.gmtime(time.time() - 60))
    await asyncio.to_thread(aces_up, "backup")
    found = status.collect(data, ended_at)
    assert (found["servers"], found["days"][-1]["games"]) == (1, 1)
    assert found["last_backup"] > before
    assert found["database_bytes"] >= database_path(data).stat().st_size
    assert not any(str(secret) in json.dumps(found) for secret in ("Annabel", player, server))


async def test_a_shared_board_is_one_game_and_its_players_are_those_who_moved(data, errors):
    async with World(data).running() as world:
        ann, bob, cy, dee = map(world.person, ("Ann", "Bob", "Cy", "Dee"))
        await ann.play_out(await ann.slash("play"))
        board = await bob.slash("play", deal="1", together=True)
        await cy.press(board, "Discard all")
        await bob.press(board, "Deal")
        await dee.press(board, "Give up")
        await bob.press(board, "@t-yes")
    ((ended_at,),) = sql(data, "SELECT ended_at FROM games WHERE kind = 'together'")
    today = status.collect(data, ended_at)["days"][-1]
    assert (today["games"], today["players"]) == (2, 3)


def test_an_older_database_is_read_as_it_is_and_its_upgrade_is_logged(home, caplog):
    schema.migrate(database_path(home), 0, schema.migrations()[:1])
    add_games(home, (1, NOON))
    assert status.collect(home, NOON)["days"][-1]["games"] == 1
    assert sql(home, "PRAGMA user_version") == [(1,)]
    caplog.set_level(logging.INFO, "bot")
    for _ in range(2):
        backups.upgrade(home)
    starting, backed_up, done = caplog.messages
    assert starting == f"Upgrading the database from format 1 to {len(schema.migrations())}"
    assert "before-format-2" in backed_up
    assert done.startswith("Upgraded")


def test_an_sqlite_without_json_functions_is_refused(home, monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def execute(self, statement):
            return super().execute(statement.replace("json_", "missing_"))

    monkeypatch.setattr(sqlite3, "connect", WithoutJson)
    with pytest.raises(StorageError, match="without its JSON functions"):
        backups.upgrade(home)


def test_each_day_is_summed_up_once_even_across_a_restart(data, caplog):
    add_games(data, (1, NOON), (1, NOON))
    caplog.set_level(logging.INFO, "bot")
    for hours in (0, 11, 13, 14):
        restarted = Supervisor(Settings(data_dir=data))
        restarted._publish(REPORT._replace(written_at=NOON + hours * 3600))
    (summary,) = caplog.messages
    assert summary.startswith("Summary of 2026-01-01. Players: 1. Games ended: 2.")


def test_errors_are_counted_by_kind_for_a_day_without_their_text():
    counter, error = ErrorCounter(), KeyError("Annabel")
    for record in (
        {"exc_info": (KeyError, error, None)},
        {"msg": "%s", "args": (error,)},
        {"msg": "Annabel"},
        {"created": time.time() - 26 * 3600},
    ):
        counter.handle(logging.makeLogRecord({"name": "bot.x", "levelname": "WARNING", **record}))
    assert counter.counts() == {"KeyError in bot.x": 2, "Warning in bot.x": 1}


def test_answers_are_failing_when_half_of_the_last_ten_did_and_not_once_idle(monkeypatch):
    recent = RecentAnswers()
    for _ in range(5):
        assert recent.problem() is None
        recent.record(0.1)
        recent.record_failure("Because.")
    assert recent.problem() == "5 of the last 10 answers failed. Because."
    monkeypatch.setattr(answers, "FAILING_SECONDS", 0)
    assert recent.problem() is None


@pytest.mark.sweep
async def test_refusals_are_no_failures_but_a_locked_database_is(data):
    async with World(data).running() as world:
        ann, recent = world.person("Ann"), world.env.bot.admission.answers
        for _ in range(5):
            await ann.slash("play", deal="no such deal")
        assert (recent.problem(), recent.reply_times().replies) == (None, 5)
        with closing(sqlite3.connect(database_path(data))) as other_program:
            other_program.execute("BEGIN IMMEDIATE")
            for _ in range(5):
                await ann.slash("play")
        assert "5 of the last 10 answers failed. The database is locked" in recent.problem()


def test_reply_times_are_those_of_the_last_thousand():
    recent = RecentAnswers()
    for ms in (9000, *range(1000)):
        recent.record(ms / 1000)
    assert recent.reply_times() == (1000, 500, 990, 999)
