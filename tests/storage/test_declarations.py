"""What every table and statement has to declare."""

import re
from pathlib import Path
from typing import get_args

from bot.kinds import KINDS, KindName
from bot.storage import backups
from bot.storage.player_data import IMPERSONAL_TABLES, PLAYER_TABLES
from bot.storage.sending.outbox import URGENCY, ItemKind
from cogs.scheduler.handlers import HANDLERS
from tests.world import sql

ROOT = Path(__file__).parents[2]


def test_every_table_says_how_a_player_is_exported_erased_and_audited(tmp_path):
    backups.upgrade(tmp_path)
    names = sql(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    columns = {
        table: {name for (name,) in sql(tmp_path, "SELECT name FROM pragma_table_info(?)", table)}
        for (table,) in names
        if not table.startswith("sqlite_")
    }
    for table in IMPERSONAL_TABLES:
        assert not columns.pop(table) & {"player_id", "game_id"}, table
    assert sorted(columns) == sorted(table.name for table in PLAYER_TABLES)
    for table in PLAYER_TABLES:
        assert table.audit, f"{table.name} is not audited"
        if table.withheld != "*":
            declared = {*table.exported.split(), *table.withheld.split()}
            assert columns[table.name] - {"player_id"} == declared, table.name


def test_every_insert_names_its_columns():
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "bot").rglob("*.py"))
    inserts = re.findall(r"INSERT (?:OR \w+ )?INTO \w+\s*(.)", source)
    assert len(inserts) > 10
    assert set(inserts) == {"("}


def test_every_kind_of_game_and_of_delivery_is_in_its_table():
    assert set(KINDS) == set(get_args(KindName))
    assert set(HANDLERS) == set(URGENCY) == set(get_args(ItemKind))


async def test_a_game_of_an_unknown_kind_is_a_fault_and_not_a_tournament(world, ann, errors):
    board = await ann.slash("play")
    world.sql("UPDATE games SET kind = 'relay'")
    assert "something went wrong" in (await ann.press_id(board, "quit:1:0")).text
    assert "relay" in errors()[0]
    assert world.sql("SELECT outcome FROM games") == [(None,)]
