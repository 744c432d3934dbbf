"""The audit passes what was played, and catches a forgery of any figure that follows from it."""

import asyncio
import re
import shutil
import sqlite3

import pytest

from bot.services.results.audit import audit_directory
from tests.contests.steps import (
    DAY,
    duel_to,
    erase,
    score,
    stop_at,
)
from tests.puzzles.scenes import lose, solve, stock_library, todays
from tests.world import World, sql, stock_pool


def of(name):
    return f"player_id = (SELECT player_id FROM members WHERE name = '{name}')"


ANN, BOB, CY, DI = map(of, ("Ann", "Bob", "Cy", "Di"))
FAY, IVY = (f"member_id = (SELECT id FROM circle_members WHERE {of(it)})" for it in ("Fay", "Ivy"))
CUP, DUEL, NO_SHOW, DAILY = (f"contest_id = {number}" for number in (1, 2, 3, 4))


async def play_a_month(directory):
    """Di is hidden at the closes, and Ed, who came last in the season, has deleted their data.

    Bob solved the puzzle at his second try. Hal has been deleted from the circle of Fay and Gus.
    """
    stock_pool(directory)
    async with World(directory).running() as world:
        world.jump_to("2026-01-31 12:00")
        ann, bob, cy, di, ed = map(world.person, ("Ann", "Bob", "Cy", "Di", "Ed"))
        admin = world.person("Admin", manage_guild=True)
        cup = await admin.slash("tournament create", name="Cup", deals=1, length="1h")
        for person, cards in ((ann, 4), (bob, 2), (cy, 2)):
            await stop_at(person, await person.press(cup, "Play"), cards)
        await duel_to(ann, bob, 3, 1)
        await di.press(await cy.slash("duel"), "Accept")
        await ann.play_out(await ann.slash("daily"))
        for person, cards in ((bob, 3), (cy, 2), (di, 4), (ed, 1)):
            await score(person, cards)
        await admin.slash("server hide", player=di)
        stock_library(world)
        await solve(ann, await todays(ann))
        await solve(bob, await bob.press(await lose(bob, await todays(bob)), "Try again"))
        chat, other_chat = world.group_dm(), world.group_dm()
        fay, gus, hal = (world.person(name, chat) for name in ("Fay", "Gus", "Hal"))
        ivy = world.person("Ivy", other_chat)
        await ivy.press(await ivy.slash("leaderboard"), "Play")
        for person, cards in ((fay, 4), (gus, 2), (hal, 3)):
            await person.press(await score(person, cards), "Share")
        await world.wait(DAY)
        await score(ivy, 2)
        await world.wait(DAY)
        await erase(ed)
        await erase(hal)


@pytest.fixture(scope="module")
def month(tmp_path_factory):
    directory = tmp_path_factory.mktemp("month")
    asyncio.run(play_a_month(directory))
    return directory


async def test_an_honest_month_passes_after_a_hide_and_a_deletion(month):
    assert await audit_directory(month) == (14, [])


FORGERIES = {
    "streak": (f"UPDATE members SET streak = 9 WHERE {ANN}", "the streak"),
    "best streak": (f"UPDATE members SET best_streak = 9 WHERE {BOB}", "the streak"),
    "streak kept alive": (
        f"UPDATE members SET streak_day = streak_day + 5 WHERE {ANN}",
        "the streak",
    ),
    "medal added": (f"UPDATE members SET gold = 1 WHERE {DI}", "the medals"),
    "medal removed": (f"UPDATE members SET silver = 0 WHERE {BOB}", "the medals"),
    "duel record": (f"UPDATE members SET duels_lost = 0 WHERE {BOB}", "the duel record"),
    "duel result": (
        f"""UPDATE entries SET result = 'won' WHERE {DUEL} AND {BOB};
        UPDATE members SET duels_lost = 0, duels_won = 1 WHERE {BOB}""",
        "the duel's result",
    ),
    "win in a duel that nobody played": (
        f"""UPDATE entries SET result = 'won' WHERE {NO_SHOW} AND {CY};
        UPDATE members SET duels_won = 1 WHERE {CY}""",
        "duel",
    ),
    "duel won in a tournament": (
        f"""UPDATE entries SET result = 'won' WHERE {CUP} AND {CY};
        UPDATE members SET duels_won = 1 WHERE {CY}""",
        "duel",
    ),
    "score count": (f"UPDATE score_counts SET games = games + 1 WHERE {ANN}", "counts of scores"),
    "score count removed": (f"DELETE FROM score_counts WHERE {CY}", "counts of scores"),
    "place with its medal": (
        f"""UPDATE entries SET place = 1 WHERE {CUP} AND {BOB};
        UPDATE members SET gold = 1, silver = 0 WHERE {BOB}""",
        "the place",
    ),
    "place behind a deletion": (
        f"UPDATE entries SET place = 3 WHERE {DAILY} AND {BOB}",
        "the place",
    ),
    "analysis": ("UPDATE accounts SET luck = luck + 1, lost = lost + 1", "its analysis"),
    "game's accuracy": ("UPDATE accounts SET accuracy = 100", "its analysis"),
    "entry's accuracy": (f"UPDATE entries SET accuracy = 99.9 WHERE {BOB}", "entry's accuracy"),
    "points": (
        f"""UPDATE entries SET points = 1000 WHERE {DAILY} AND {ANN};
        UPDATE season_points SET points = 1000 WHERE {ANN}""",
        "the points",
    ),
    "points with the field removed": (
        f"""UPDATE entries SET points = 1000 WHERE {DAILY} AND {ANN};
        UPDATE season_points SET points = 1000 WHERE {ANN}; UPDATE contests SET field = NULL""",
        "contest 4",
    ),
    "points without a place": (
        f"""UPDATE entries SET points = 1000 WHERE {DAILY} AND {DI};
        INSERT INTO season_points (server_id, month, player_id, points, days)
        SELECT server_id, '2026-01', player_id, 1000, 1 FROM members WHERE {DI}""",
        "points",
    ),
    "padded field": (
        """UPDATE contests SET field = json_set(field, '$."0"', 9) WHERE id = 4""",
        "the field",
    ),
    "thinned field": (
        """UPDATE contests SET field = json_remove(field, '$."3"') WHERE id = 4""",
        "the field",
    ),
    "circle points raised": (f"UPDATE circle_days SET points = points + 90 WHERE {FAY}", "circle"),
    "circle points cleared": (f"UPDATE circle_days SET points = NULL WHERE {FAY}", "circle"),
    "lone circle points raised": (
        f"UPDATE circle_days SET points = points + 1 WHERE {IVY}",
        "circle",
    ),
    "circle day deleted": (f"DELETE FROM circle_days WHERE {IVY}", "is missing"),
    "second try": (f"UPDATE puzzles SET helped = 0 WHERE {BOB}", "counts as a first try"),
    "season sum": (f"UPDATE season_points SET points = points + 1 WHERE {ANN}", "season's points"),
    "season days": (f"UPDATE season_points SET days = 5 WHERE {ANN}", "season's points"),
    "season place": (f"UPDATE season_points SET place = 1 WHERE {CY}", "follow from the points"),
    "season lost": (f"UPDATE season_points SET place = 2 WHERE {ANN}", "follow from the points"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
async def test_a_forged_figure_is_reported(month, tmp_path, forgery):
    statements, report = FORGERIES[forgery]
    copy = shutil.copytree(month, tmp_path / "copy")
    for statement in statements.split(";"):
        assert sql(copy, f"{statement} RETURNING 1")
    assert report in "\n".join((await audit_directory(copy)).problems)


async def audit_with(month, copy, table, column, junk):
    """What the audit says with that value in one row, or None if the database refuses it."""
    shutil.copytree(month, copy, dirs_exist_ok=True)
    key = ", ".join(
        name for (name,) in sql(copy, "SELECT name FROM pragma_table_info(?) WHERE pk", table)
    )
    row = f"SELECT {key} FROM {table} ORDER BY {column} IS NULL, {column} DESC LIMIT 1"
    try:
        changed = sql(
            copy, f"UPDATE {table} SET {column} = ? WHERE ({key}) = ({row}) RETURNING 1", junk
        )
    except sqlite3.IntegrityError:
        return None
    return (await audit_directory(copy)).problems if changed else None


@pytest.mark.parametrize("junk", ["junk", '{"x": 1}', '{"1": "x"}', "[1", "1  2", b"\xff"])
@pytest.mark.parametrize(
    "place",
    ["contests.pars", "contests.field", "accounts.mistakes", "games.variant", "games.score"],
)
async def test_a_damaged_value_is_named_with_its_row(month, tmp_path, place, junk):
    table, column = place.split(".")
    (problem,) = await audit_with(month, tmp_path, table, column, junk)
    assert re.match(rf"{table}, \w+ \d+: `{column}` is damaged", problem)


@pytest.mark.sweep
@pytest.mark.parametrize("junk", ["junk", 10**15, 0.5, None])
async def test_no_value_in_any_column_gives_a_trace(month, tmp_path, junk):
    columns = """SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c
        WHERE t.type = 'table' AND t.name != 'sqlite_sequence'"""
    traces = []
    for table, column in sql(month, columns):
        try:
            await audit_with(month, tmp_path, table, column, junk)
        except Exception as error:
            traces.append(f"{table}.{column}: {error!r}")
    assert traces == []


@pytest.mark.parametrize(
    ("tampering", "report"),
    [
        (
            "UPDATE games SET score = 40",
            "game 1: stored as gave_up 40, but replays as unfinished 3",
        ),
        ("UPDATE games SET moves = moves || ' 1-1'", "replays as illegal"),
        ("UPDATE tallies SET total = 99 WHERE board = 'daily'", "board daily"),
        ("UPDATE entries SET score = 48", "the entry is not the sum"),
        ("UPDATE contests SET seeds = 'x'", "not the one that its contest dealt"),
    ],
)
async def test_the_audit_finds_a_tampered_row(world, ann, tampering, report):
    await score(ann, 3)
    assert await audit_directory(world.settings.data_dir) == (1, [])
    world.sql(tampering)
    assert report in (await audit_directory(world.settings.data_dir)).problems[0]
