"""Streaks that forgive: freezes, outages, badges, and streaks from before either."""

import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

import pytest

from bot.engine.records import format_moves, replay
from bot.storage.directory import database_path
from tests.habits import finish_daily, gave_up, live, missed, played, streak_of
from tests.strategies import casual, seed_source
from tests.world import World, stock_pool


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("days", "expected"),
    [
        (played(6) + missed(1), (0, 6, 0)),
        (played(7), (7, 7, 1)),
        (played(7) + missed(2), (0, 7, 0)),
        (played(7) + gave_up(1) + played(1), (8, 8, 0)),
        (played(7) + missed(1) + played(1) + missed(1) + played(1), (1, 8, 0)),
        pytest.param(played(21), (21, 21, 2), marks=pytest.mark.sweep),
        pytest.param(played(14) + missed(2) + played(1), (15, 15, 0), marks=pytest.mark.sweep),
    ],
)
async def test_seven_days_earn_a_freeze_up_to_two_and_each_covers_a_day(world, ann, days, expected):
    await live(world, ann, days)
    assert await streak_of(ann) == expected
    listed = (await ann.slash("leaderboard", board="streaks")).text
    assert (f"Ann · **{expected[0]} day" in listed) if expected[0] else ("Ann ·" not in listed)
    assert await world.audit() == []


async def test_a_freeze_says_that_it_covered_a_day_and_says_it_once(world, ann):
    assert "1 freeze in hand" in (await live(world, ann, played(7) + missed(1))).text
    assert "A freeze covered a missed day" in await ann.stats()
    ending = await live(world, ann, played(1))
    assert "Streak: **8 days**" in ending.text
    assert "A freeze covered a missed day" in ending.text
    assert "🧊" not in (await live(world, ann, played(1))).text


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("outages", "kept"),
    [
        ([("02 00:30", "02 13:00")], True),
        ([("02 00:30", "02 12:00")], False),
        ([("02 01:00", "02 08:00"), ("02 10:00", "02 16:00")], True),
        ([("01 14:00", "02 11:00")], False),
    ],
)
async def test_a_day_that_the_bot_was_down_for_most_of_breaks_no_streak(world, ann, outages, kept):
    await finish_daily(ann)
    for down, up in outages:
        await world.wait(until=f"2026-01-{down}")
        await world.restart(at=f"2026-01-{up}")
    await world.wait(until="2026-01-03 12:00")
    await finish_daily(ann)
    assert await streak_of(ann) == ((2, 2, 0) if kept else (1, 1, 0))
    assert await world.audit() == []


async def test_a_long_outage_spends_no_freeze_even_on_a_game_that_it_cut_short(world, ann):
    await live(world, ann, played(7))
    await ann.make(await ann.slash("daily"), "d")
    await world.restart(at="2026-01-12 09:00")
    await world.wait()
    assert await streak_of(ann) == (7, 7, 1)
    ending = await finish_daily(ann)
    assert "Streak: **8 days**" in ending.text
    assert "covered" not in ending.text
    assert await world.audit() == []


async def test_an_outage_is_judged_by_each_servers_own_day(world, ann):
    far = world.person("Far", world.add_server(), manage_guild=True)
    await far.slash("server settings", hour=12)
    await world.wait(until="2026-01-01 13:00")
    for person in (ann, far):
        await finish_daily(person)
    await world.wait(until="2026-01-02 02:00")
    await world.restart(at="2026-01-02 22:00")  # 20 hours of Ann's day, and 10 of each of Far's
    await world.wait(until="2026-01-03 13:00")
    assert (await streak_of(ann), await streak_of(far)) == ((1, 1, 0), (0, 1, 0))


async def test_ten_days_in_a_month_earn_bronze_and_a_given_up_day_is_not_one(world, ann):
    await live(world, ann, played(4) + missed(1) + played(4) + gave_up(1) + played(1))
    stats = await ann.stats()
    assert "9 of 10 days to the 🥉 badge" in stats
    assert "Monthly badges" not in stats
    await live(world, ann, played(1))
    assert "10 of 20 days to the 🥈 badge" in await ann.stats()
    await world.wait(until="2026-02-01 12:00")
    await finish_daily(ann)
    stats = await ann.stats()
    assert "Monthly badges: 🥉 1\n" in stats
    assert "1 of 10 days to the 🥉 badge" in stats


@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE members SET freezes = 1",
        "UPDATE members SET streak = 2",
        "INSERT INTO excused_days SELECT server_id, min(day_number) + 1 FROM contests",
    ],
)
async def test_the_audit_catches_a_forged_streak(world, ann, forgery):
    await live(world, ann, played(1) + missed(1) + played(1))
    assert await world.audit() == []
    world.sql(forgery)
    (problem,) = await world.audit()
    assert f"player {ann.id}: the streak" in problem


def add_format_1_streak(db, player_id, days):
    """Dailies in server 5 up to 31 December 2025, and the streak as format 1 counted it."""
    streak = best = last = 0
    for ago, what in zip(range(len(days), 0, -1), days, strict=True):
        day = date(2026, 1, 1) - timedelta(ago)
        number, seed = day.toordinal(), seed_source(day)()
        start = datetime(day.year, day.month, day.day, tzinfo=UTC).timestamp()
        db.execute(
            """INSERT OR IGNORE INTO contests (id, server_id, kind, name, difficulty, deals, seeds,
            state, starts_at, ends_at, day_number)
            VALUES (?1, 5, 'daily', ?2, 'easy', 1, ?3, 'closed', ?4, ?4 + 86400, ?1)""",
            (number, str(day), seed, start),
        )
        if what == "played":
            moves = casual(seed)
            end = replay(seed, moves)
            outcome = "won" if end.is_won else "over"
            db.execute(
                """INSERT INTO games (server_id, player_id, kind, seed, private, moves, marks,
                outcome, score, started_at, ended_at, contest_id, deal)
                VALUES (5, ?1, 'daily', ?2, 1, ?3, '0', ?4, ?5, ?6, ?6, ?7, 1)""",
                (player_id, seed, format_moves(moves), outcome, end.score, start, number),
            )
            streak, last = streak * (last == number - 1) + 1, number
            best = max(best, streak)
    db.execute(
        """INSERT INTO members (server_id, player_id, name, streak, streak_day, best_streak)
        VALUES (5, ?, 'Old', ?, ?, ?)""",
        (player_id, streak, last, best),
    )


@pytest.mark.sweep
async def test_no_streak_from_format_1_changes_in_the_upgrade(tmp_path, errors):
    histories = {
        played(22): (22, 22, 2),
        played(7): (7, 7, 1),
        played(9) + missed(1) + played(3): (3, 9, 0),
        played(8) + missed(1): (0, 8, 0),
    }
    with closing(sqlite3.connect(database_path(tmp_path))) as db, db:
        db.executescript((Path(__file__).parents[1] / "cases/format-1.sql").read_text("utf-8"))
        db.executescript("DELETE FROM pool; INSERT INTO servers (id) VALUES (5)")
        for player_id, days in enumerate(histories, start=100):
            add_format_1_streak(db, player_id, days)
    stock_pool(tmp_path)
    async with World(tmp_path).running() as world:
        channel = world.env.create_guild(id=5).create_text_channel("cards")
        for player_id, (streak, best, freezes) in enumerate(histories.values(), start=100):
            person = world.person("Old", channel)
            for table in ("members", "games"):
                sql = f"UPDATE {table} SET player_id = ? WHERE player_id = ?"
                world.sql(sql, person.id, player_id)
            assert await streak_of(person) == (streak, best, freezes)
            assert [problem for problem in await world.audit() if "streak" in problem] == []
            await finish_daily(person)
            assert await streak_of(person) == (streak + 1, max(best, streak + 1), freezes)
