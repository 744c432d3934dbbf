"""A month in two servers, against standings worked out here from the moves that were made."""

import random
import re
from collections import defaultdict
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.engine.records import replay
from bot.services.results.audit import audit_directory
from tests.strategies import casual

# Both zones move their clocks in this stretch, three weeks apart. New York skips its 02:00.
CALENDARS = {"Europe/Berlin": 0, "America/New_York": 2}
FIRST, LAST = date(2026, 3, 2), date(2026, 4, 2)
OUTAGE = {date(2026, 3, 18), date(2026, 3, 19)}


def board_of(seen):
    medals = {"🥇": 1, "🥈": 2, "🥉": 3}
    return {
        name: (medals.get(place) or int(place.strip("*.")), int(figure.replace(",", "")))
        for place, name, figure in re.findall(r"(\S+) (\w+) · \*\*([\d,]+)", seen.text)
    }


def ranked(figures):
    return {n: (1 + sum(o > own for o in figures.values()), own) for n, own in figures.items()}


@pytest.mark.sweep
async def test_a_month_with_clock_changes_restarts_and_an_outage(world):
    chance = random.Random(2026)
    world.jump_to("2026-03-02 12:00")
    shared_user = world.env.create_user("both", global_name="Both")
    servers = {}
    for zone, hour in CALENDARS.items():
        channel = world.add_server()
        people = [world.person(f"{zone[0]}{n}", channel, manage_guild=True) for n in range(3)]
        people.append(world.person("Both", channel, shared_user))
        await people[0].slash("server settings", channel=channel, timezone=zone, hour=hour)
        servers[zone] = people
    scores = defaultdict(dict)  # by zone and name, then by date
    completed = defaultdict(set)

    days = [FIRST + timedelta(n) for n in range((LAST - FIRST).days + 1)]
    for day in (day for day in days if day not in OUTAGE):
        # Late in Berlin's day and early evening in New York, whatever the clocks have done.
        moment = datetime(day.year, day.month, day.day, 23, 30, tzinfo=ZoneInfo("Europe/Berlin"))
        if day - timedelta(1) in OUTAGE or day.day % 6 == 0:
            await world.restart(at=moment.timestamp())
        await world.wait(until=moment.timestamp())
        for zone, people in servers.items():
            for person in people:
                habit = (
                    "ends"
                    if person is people[0]
                    else chance.choice(["ends", "quits", "leaves", ""])
                )
                if not habit:
                    continue
                board = await person.slash("daily")
                assert f" {day.day} {day:%b}" in board.text
                moves = casual(board.seed, style=chance.randrange(2))
                moves = moves if habit == "ends" else moves[: chance.randrange(12)]
                await person.make(board, moves)
                if habit == "quits" or (habit == "leaves" and day == LAST):
                    await person.give_up(board)
                scores[zone, person.name][day] = replay(board.seed, moves).score
                completed[zone, person.name] |= {day} if habit == "ends" else set()

    for zone, people in servers.items():

        def points(since, zone=zone, people=people):
            played = {
                p.name: [s for d, s in scores[zone, p.name].items() if d >= since] for p in people
            }
            return ranked({name: sum(found) for name, found in played.items() if found})

        periods = {
            "today": LAST,
            "week": date(2026, 3, 30),
            "month": date(2026, 4, 1),
            "all": FIRST,
        }
        for board, since in periods.items():
            assert board_of(await people[1].slash("leaderboard", board=board)) == points(since)
        streaks = board_of(await people[1].slash("leaderboard", board="streaks"))
        for person in people:
            run = next(
                n for n in range(99) if LAST - timedelta(n) not in completed[zone, person.name]
            )
            assert not run or streaks[person.name][1] == run
        assert streaks[people[0].name] == (1, 14), "since the outage, across Berlin's clock change"
        assert "best 16" in (await people[0].slash("stats")).text, "across New York's"

        posts = world.posts(people[0].channel)
        assert len(posts) == len(days) - len(OUTAGE)
        assert sum("March 2026" in post.text for post in posts) == 1
        assert sum("points · week" in post.text for post in posts) == 4
        for (closes,) in world.sql(
            "SELECT ends_at FROM contests WHERE server_id = ?", people[0].channel.guild.id
        ):
            local = datetime.fromtimestamp(closes, UTC).astimezone(ZoneInfo(zone))
            skipped = (zone, local.date()) == ("America/New_York", date(2026, 3, 8))
            assert local.hour == CALENDARS[zone] + skipped
    assert (await audit_directory(world.settings.data_dir)).problems == []
