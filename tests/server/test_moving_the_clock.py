"""A new zone or hour: only the final values count, and every date has a daily."""

import pytest

from bot.services import calendar
from bot.storage import backups, schema
from bot.storage.directory import database_path
from bot.storage.servers import Server
from tests.contests.steps import DAY, HOUR, titles, turn_on
from tests.habits import finish_daily
from tests.puzzles.scenes import stock_library
from tests.world import sql

SETTINGS = "server settings"
SATURDAY = 1767225600 + 2 * DAY


async def on_friday_afternoon(world, **settings):
    world.jump_to("2026-01-02 15:00")
    return await turn_on(world, **settings)


def clock(world):
    return world.sql("SELECT zone, hour FROM servers WHERE id")[0]


def closes(world):
    return dict(world.sql("SELECT kind, ends_at FROM contests WHERE state = 'open'"))


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("change", "ends"),
    [
        ({"timezone": "Paris"}, [0, 23, 47, 71]),
        ({"timezone": "Sydney", "hour": 8}, [0, 21, 45, 69]),
        ({"timezone": "Kiritimati"}, [0, 12, 34, 58]),
        ({"timezone": "Honolulu", "hour": 23}, [33, 57, 81, 105]),
    ],
)
async def test_every_date_has_a_daily_and_the_days_shorten_to_meet_the_hour(
    world, ann, change, ends
):
    admin = await on_friday_afternoon(world)
    await admin.slash(SETTINGS, **change)
    for hours in ends:
        assert closes(world) == {"daily": SATURDAY + hours * HOUR}
        await finish_daily(ann)
        await world.wait(until=SATURDAY + hours * HOUR)
    assert [title.split()[3] for title in titles(world.posts())] == ["2", "3", "4", "5", "6"]
    assert world.sql("SELECT streak FROM members WHERE player_id = ?", ann.id) == [(4,)]
    assert await world.audit() == []


async def test_the_old_values_bring_back_the_old_day_and_the_old_league(world):
    admin = await on_friday_afternoon(world, league=True)
    before = closes(world)
    for zone, hour in (("Tokyo", 3), ("Auckland", 0), ("Paris", 0), ("Honolulu", 23)):
        await admin.slash(SETTINGS, timezone=zone, hour=hour)
    assert closes(world) != before
    await admin.slash(SETTINGS, timezone="UTC", hour=0)
    assert closes(world) == before
    await world.wait(until=SATURDAY)
    assert titles(world.posts())[-1] == "Daily · Sat 3 Jan 2026"


async def test_going_back_after_the_old_closing_time_closes_nothing_at_once(world):
    admin = await on_friday_afternoon(world)
    await admin.slash(SETTINGS, hour=18)
    await world.wait(until=SATURDAY + 10 * HOUR)
    await admin.slash(SETTINGS, hour=0)
    assert closes(world) == {"daily": SATURDAY + 18 * HOUR}
    await world.wait(until=SATURDAY + 18 * HOUR)
    assert titles(world.posts())[-1] == "Daily · Sat 3 Jan 2026"
    assert closes(world) == {"daily": SATURDAY + 30 * HOUR}


async def test_a_later_hour_does_not_forget_that_days_play(world, ann):
    admin = await on_friday_afternoon(world)
    await world.wait(2 * DAY)
    await world.wait(DAY)
    await finish_daily(ann)
    await admin.slash(SETTINGS, hour=20)
    await world.wait(until=closes(world)["daily"])
    assert world.sql("SELECT idle_days FROM servers") == [(0,)]


@pytest.mark.parametrize("what", ["puzzle", "older game"])
async def test_a_server_that_plays_anything_does_not_rest(world, ann, what):
    stock_library(world)
    board = await (ann.slash("puzzle") if what == "puzzle" else ann.slash("play", deal="1"))
    await world.wait()
    await on_friday_afternoon(world)
    for _ in range(5):
        await (ann.slash("puzzle") if what == "puzzle" else ann.press(board, "Deal"))
        await world.wait(DAY)
    assert [post.text for post in world.posts() if "Nobody has played" in post.text] == []
    for _ in range(3):
        await ann.slash("stats")
        await world.wait(DAY)
    assert "Nobody has played for 3 days" in world.posts()[-1].text


def test_a_date_that_format_15_skipped_shifts_no_days_number(tmp_path):
    path = database_path(tmp_path)
    schema.migrate(path, 0, schema.migrations()[:15])
    sunday_in_paris = SATURDAY + 23 * HOUR
    sql(
        tmp_path,
        """INSERT INTO servers (id, zone, anchor_date, anchor_number, anchor_starts_at,
        anchor_ends_at) VALUES (1, 'Europe/Paris', '2026-01-02', 100, ?, ?)""",
        *(SATURDAY - DAY, sunday_in_paris),
    )
    backups.upgrade(tmp_path)
    server = Server(*sql(tmp_path, f"SELECT {', '.join(Server._fields)} FROM servers")[0])
    days = [calendar.day_at(server, sunday_in_paris + n * DAY) for n in (-1, 0, 30)]
    assert [(str(it.date), it.number) for it in days] == [
        ("2026-01-02", 100),
        ("2026-01-04", 101),
        ("2026-02-03", 131),
    ]
