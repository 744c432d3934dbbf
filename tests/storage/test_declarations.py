"""What every table and statement has to declare."""

import re
from pathlib import Path
from typing import get_args

import pytest

from bot.kinds import KINDS, KindName
from bot.storage import backups, player_data
from bot.storage.player_data import PLAYER_TABLES, Sealed
from cogs import live
from tests.habits import erase, exported
from tests.world import sql

ROOT = Path(__file__).parents[2]
IMPERSONAL_TABLES = (
    "servers",
    "shared_boards",
    "pool",
    "messages",
    "outbox",
    "seasons",
    "bulletins",
    "uptime",
    "outages",
    "excused_days",
    "puzzle_library",
    "daily_puzzles",
    "nameless_results",
)
# By title in the export: the columns left out of it, which are bookkeeping or other people's.
WITHHELD = {
    "duels": "*",
    "reminders": "item_id",
    "puzzles": "library_id turn stuck",
    "roles": "checked_on",
    "games": "marks turn",
    "entries": "disqualified_by",
    "disqualifications_made": "*",
    "hides_made": "*",
    "members": "hidden_by",
    "preferences": "id",
}


def test_every_table_says_how_a_player_is_exported_erased_and_audited(tmp_path):
    backups.upgrade(tmp_path)
    names = sql(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    columns = {
        table: {name for (name,) in sql(tmp_path, "SELECT name FROM pragma_table_xinfo(?)", table)}
        for (table,) in names
        if not table.startswith("sqlite_")
    }
    for table in IMPERSONAL_TABLES:
        assert not columns.pop(table) & {"player_id", "game_id"}, table
    assert set(columns) == {table.name for table in PLAYER_TABLES}
    for table in PLAYER_TABLES:
        assert table.audit, f"{table.name} is not audited"
        assert set(table.sealed.columns.split()) <= set(table.exported.split()), table.name
        if WITHHELD.get(table.title) != "*":
            declared = {*table.exported.split(), *WITHHELD.get(table.title, "").split()}
            assert columns[table.name] - {"player_id"} == declared, table.name


def declare(monkeypatch, name, column, **changes):
    """As if that column had been declared as exported. Returns the table's title in the export."""
    (old,) = [
        table for table in PLAYER_TABLES if table.name == name and WITHHELD.get(table.title) != "*"
    ]
    new = old._replace(exported=f"{old.exported} {column}", **changes)
    tables = [new if table is old else table for table in PLAYER_TABLES]
    monkeypatch.setattr(player_data, "PLAYER_TABLES", tables)
    return old.title


@pytest.mark.parametrize("name", ["games", "players", "members", "entries"])
async def test_an_added_column_is_exported_and_erased(world, ann, monkeypatch, name):
    await ann.slash("preferences", auto_discard=True)
    await ann.slash("daily")
    world.sql("UPDATE members SET hidden = 1")  # whose row outlives the deletion
    world.sql(f"ALTER TABLE {name} ADD COLUMN motto TEXT")
    world.sql(f"UPDATE {name} SET motto = 'Aces high'")
    title = declare(monkeypatch, name, "motto")
    part = (await exported(ann))[title]
    assert (part if name == "players" else part[0])["motto"] == "Aces high"
    await erase(ann)
    assert world.sql(f"SELECT * FROM {name} WHERE motto IS NOT NULL") == []


async def test_a_sealed_column_is_null_only_while_its_row_is_secret(world, ann, monkeypatch):
    board = await ann.slash("daily")
    world.sql("ALTER TABLE entries ADD COLUMN answer TEXT DEFAULT 'Deal'")
    declare(monkeypatch, "entries", "answer", sealed=Sealed("answer", "NOT finished"))
    assert [row["answer"] for row in (await exported(ann))["entries"]] == [None]
    await ann.give_up(board)
    assert [row["answer"] for row in (await exported(ann))["entries"]] == ["Deal"]


async def test_games_and_preferences_are_exported_in_the_released_format(world, ann):
    daily = await ann.give_up(await ann.slash("daily"))
    await ann.give_up(await ann.make(await ann.slash("play", deal="1"), "2"))
    await ann.slash("play", private=True)
    data = await exported(ann)
    defaults = {"auto_discard": False, "plain_board": False, "language": None}
    assert {name: data["preferences"][name] for name in defaults} == defaults
    sealed, practice, unfinished = data["games"]
    released = {
        "id": 2,
        "server_id": world.channel.guild.id,
        "kind": "practice",
        "variant": "classic",
        "difficulty": None,
        "contest_id": None,
        "deal": None,
        "outcome": "gave_up",
        "score": 1,
        "record": "1 2",
    }
    assert {name: practice[name] for name in released} == released
    assert (practice["private"], unfinished["private"]) == (False, True)
    assert type(practice["private"]) is type(data["preferences"]["auto_discard"]) is bool
    for name in ("started", "ended"):
        assert re.fullmatch(r"2026-01-01T00:00:\d\d\+00:00", practice[name])
    assert not {"seed", "moves", "started_at", "ended_at"} & set(practice)
    assert (sealed["record"], sealed["contest_id"], sealed["deal"]) == (None, 1, 1)
    assert [unfinished[name] for name in ("record", "score", "ended")] == [None] * 3
    await world.wait(86400)
    assert (await exported(ann))["games"][0]["record"].startswith(daily.seed)


def test_every_insert_names_its_columns():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "bot").rglob("*.py"))
    inserts = re.findall(r"INSERT (?:OR \w+ )?INTO \w+\s*(.)", source)
    assert len(inserts) > 10
    assert set(inserts) == {"("}


def test_every_kind_of_game_is_in_its_table():
    assert set(KINDS) == set(get_args(KindName))


async def test_every_kind_of_message_that_a_release_stored_is_still_drawn(world):
    released = "day resting finale announcement podium start accepted decided reminder"
    assert {*released.split(), "scorecard", "circle", "together"} <= set(live.KINDS)


async def test_a_game_of_an_unknown_kind_is_a_fault_and_not_a_tournament(world, ann, errors):
    board = await ann.slash("play")
    world.sql("UPDATE games SET kind = 'relay'")
    assert "something went wrong" in (await ann.press_id(board, "quit:1:0")).text
    assert "relay" in errors()[0]
    assert world.sql("SELECT outcome FROM games") == [(None,)]
