"""A month in two servers, against values worked out here from the moves that were made."""

import random
import re
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from math import floor
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import pytest

from bot.engine.records import replay
from bot.engine.reference import reference_scores
from tests.habits import choose_role, deny, finish_daily, holders, let_bot_manage_roles, streak_of
from tests.strategies import casual

# Both zones move their clocks in this stretch, three weeks apart. New York skips its 02:00.
BERLIN, NEW_YORK = "Europe/Berlin", "America/New_York"
DAYS = [date(2026, 3, 1) + timedelta(n) for n in range(33)]
OUTAGE = {date(2026, 3, 18), date(2026, 3, 19)}
FINISHES, GIVES_UP, LEAVES_OPEN, MISSES = "finishes", "gives up", "leaves open", "misses"
# The days on which each player does not finish, counted from 1 March. So 32 is 1 April.
HABITS = {
    "Steady": {MISSES: [18, 19]},
    "Frozen": {MISSES: [8, 18, 19, 22, 27, 28, 32], GIVES_UP: [21], LEAVES_OPEN: [29]},
    "Drifter": {
        MISSES: [2, *range(7, 17), 18, 19, 24, 30, 32],
        GIVES_UP: [4, 31],
        LEAVES_OPEN: [3, 28],
    },
}
MUTED = {date(2026, 3, 27), date(2026, 3, 28)}  # in Berlin, the bot may not post


def habit_on(day, name):
    number = DAYS.index(day) + 1
    return next((habit for habit, days in HABITS[name].items() if number in days), FINISHES)


def board_of(seen):
    medals = {"🥇": 1, "🥈": 2, "🥉": 3}
    return {
        name: (medals.get(place) or int(place.strip("*.")), Fraction(figure.replace(",", "")))
        for place, name, figure in re.findall(r"(\S+) (\w+) · \*\*([\d,.]+)", seen.text)
    }


def ranked(figures):
    return {n: (1 + sum(o > own for o in figures.values()), own) for n, own in figures.items()}


class Streak:
    def __init__(self):
        self.days = self.best = self.freezes = 0

    def play(self):
        self.days += 1
        self.best = max(self.best, self.days)
        if self.days % 7 == 0 and self.freezes < 2:
            self.freezes += 1

    def miss(self):
        if self.freezes:
            self.freezes -= 1
        else:
            self.days = 0


class Club:
    """A server, and what should be true of it."""

    def __init__(self, world, zone, hour, names, shared_user):
        self.world, self.zone, self.hour = world, zone, hour
        self.channel = world.add_server()
        self.server = self.channel.guild
        self.manager = world.person("Manager", self.channel, manage_guild=True, manage_roles=True)
        self.people = {
            name: world.person(name, self.channel, shared_user if name == "Frozen" else None)
            for name in names
        }
        self.roles = {
            purpose: self.server.create_role(purpose, mentionable=True)
            for purpose in ("ping", "champion", "streak")
        }
        self.scores, self.points = defaultdict(dict), defaultdict(dict)  # by name, then by day
        self.streaks = {name: Streak() for name in names}
        self.ignored = dict.fromkeys(names, 0)  # by those whose reminders are on
        self.pings = Counter()

    async def set_up(self):
        await self.manager.slash("server settings", timezone=self.zone, hour=self.hour)
        await self.manager.slash("server settings", channel=self.channel)
        for purpose, role in self.roles.items():
            await choose_role(self.manager, purpose, role)
        for person in self.people.values():
            await person.press(self.world.posts(self.channel)[0], "@remind")

    def close_of(self, day):
        return datetime.combine(
            day + timedelta(1), time(self.hour), ZoneInfo(self.zone)
        ).timestamp()

    async def play(self, day, chance):
        today, board = {}, None
        for name, person in self.people.items():
            habit, style = habit_on(day, name), chance.randrange(99)
            if habit == FINISHES:
                board = await finish_daily(person, lambda seed, style=style: casual(seed, style))
                today[name] = replay(board.seed, casual(board.seed, style)).score
                self.streaks[name].play()
            elif habit != MISSES:
                board = await person.slash("daily")
                await person.make(board, moves := casual(board.seed)[:4])
                today[name] = replay(board.seed, moves).score
                if habit == GIVES_UP:
                    await person.give_up(board)
            if habit != FINISHES:
                self.streaks[name].miss()
            if habit != MISSES:
                assert f" {day.day} {day:%b}" in board.text
            self.expect_reminder(name, day, habit)
        for name, score in today.items():
            others = [*reference_scores(board.seed), *(s for n, s in today.items() if n != name)]
            share = Fraction(sum((o < score) + (o <= score) for o in others), 2 * len(others))
            self.scores[name][day] = score
            self.points[name][day] = Fraction(floor(1000 * share + Fraction(1, 2)), 10)

    def expect_reminder(self, name, day, habit):
        if name not in self.ignored:
            return
        if habit != MISSES:
            self.ignored[name] = 0
        if habit in (FINISHES, GIVES_UP):
            return
        if self.ignored[name] == 7:
            del self.ignored[name]
        elif (self.zone, day in MUTED) != (BERLIN, True):
            self.ignored[name] += 1
            self.pings[self.people[name].id] += 1

    def season(self, first, last):
        days = {
            n: [p for d, p in own.items() if first <= d <= last] for n, own in self.points.items()
        }
        found = ranked({name: sum(sorted(own)[-20:]) for name, own in days.items() if own})
        return {name: (place, round(points)) for name, (place, points) in found.items()}

    def holding(self, purpose):
        found = holders(self.world, self.roles[purpose], self.server)
        return {name for name, person in self.people.items() if person.id in found}

    async def board(self, name):
        return board_of(await self.manager.slash("leaderboard", board=name))


@pytest.mark.sweep
async def test_a_month_with_clock_changes_an_outage_a_deleted_role_and_a_lost_permission(world):
    chance = random.Random(2026)
    world.jump_to("2026-03-01 11:00")
    user = world.env.create_user("both", global_name="Frozen")
    clubs = berlin, new_york = (
        Club(world, BERLIN, 0, list(HABITS), user),
        Club(world, NEW_YORK, 2, ["Steady", "Frozen"], user),
    )
    for club in clubs:
        await club.set_up()

    for day in (day for day in DAYS if day not in OUTAGE):
        noon = f"{day} 12:00"
        if day - timedelta(1) in OUTAGE:
            await world.restart(at=f"{day} 08:00")
        elif day.day % 9 == 0:
            await world.restart()
        await world.wait(until=noon)
        for club in clubs:
            is_silent = club is berlin and day == max(MUTED)
            if day != DAYS[0] and not is_silent and (club is berlin or day <= date(2026, 3, 10)):
                club.pings[club.roles["ping"].id] += 1
            alive = {name for name, streak in club.streaks.items() if streak.days >= 14}
            assert club.holding("streak") == alive, (club.zone, day)
            await club.play(day, chance)

        if day == date(2026, 3, 10):
            world.env.backend.delete_role(new_york.server.id, new_york.roles["ping"].id)
        if day == min(MUTED):
            await deny(world, berlin.channel, send_messages=True)
        if day == date(2026, 3, 31):
            await let_bot_manage_roles(world, new_york.server, False)
        if day == date(2026, 4, 1):
            assert new_york.holding("champion") == set()
            assert "Manage Roles" in (await new_york.manager.slash("server settings")).text
            await let_bot_manage_roles(world, new_york.server, True)
        if day == DAYS[-1]:
            break
        await world.wait(until=berlin.close_of(day) - 3600)
        if day == date(2026, 3, 31):
            assert await berlin.board("season") == berlin.season(DAYS[0], day - timedelta(1))
        await world.wait(until=new_york.close_of(day) - 3 * 3600)
        if day == max(MUTED):
            assert "Send Messages" in (await berlin.manager.slash("server settings")).text
            await deny(world, berlin.channel)
            await berlin.manager.slash("server settings", channel=berlin.channel)
        if day + timedelta(1) in OUTAGE:
            # By then Berlin's next day has begun, and has had its post.
            berlin.pings[berlin.roles["ping"].id] += 1

    for club in clubs:
        march = club.season(DAYS[0], date(2026, 3, 31))
        club.pings.update(club.people[name].id for name in march if march[name][0] == 1)
    assert Counter(world.pings()) == berlin.pings + new_york.pings
    for club in clubs:
        today = {name: own[DAYS[-1]] for name, own in club.scores.items() if DAYS[-1] in own}
        assert await club.board("today") == ranked(today)
        assert await club.board("season") == club.season(DAYS[-2], DAYS[-2])
        march = club.season(DAYS[0], date(2026, 3, 31))
        assert club.holding("champion") == {name for name in march if march[name][0] == 1}
        final = [post for post in world.posts(club.channel) if "March 2026 · final" in post.text]
        assert len(final) == 1
        shown = final[0].stored.embeds[0]["description"]
        assert board_of(SimpleNamespace(text=shown)) == march

        for name, person in club.people.items():
            streak = club.streaks[name]
            assert await streak_of(person) == (streak.days, streak.best, streak.freezes)
            played = sum(habit_on(day, name) == FINISHES for day in DAYS[:31])
            badge = "🥇" if played >= 28 else "🥈" if played >= 20 else "🥉"
            assert f"Monthly badges: {badge} 1\n" in await person.stats()
        closes = world.sql("SELECT name, ends_at FROM contests WHERE server_id = ?", club.server.id)
        assert all(at == club.close_of(date.fromisoformat(name)) for name, at in closes)
    assert await world.audit() == []
