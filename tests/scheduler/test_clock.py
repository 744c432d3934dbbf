"""A clock that is ahead for a while, and then put right."""

import pytest

from tests.contests.steps import (
    DAY,
    HOUR,
    housekeeping,
    lines,
    score,
    stop_at,
    tables_holding,
    titles,
    turn_on,
)
from tests.habits import finish_daily, live, move_clock, streak_of

YEAR = 365 * DAY


async def leap_and_return(world):
    await world.wait(30 * DAY)
    await housekeeping(world)
    await world.wait(-30 * DAY)
    await world.wait()


async def test_posts_go_on_the_next_day(world, ann):
    await turn_on(world)
    await leap_and_return(world)
    for _ in range(2):
        await world.wait(DAY)
    assert [title.removeprefix("Daily · ") for title in titles(world.posts())] == [
        "Thu 1 Jan 2026",
        "Fri 2 Jan 2026",
        "Sat 3 Jan 2026",
    ]
    assert "Sat 3 Jan" in (await ann.press(world.posts()[-1], "Play")).text


async def test_the_league_goes_on(world, ann):
    await turn_on(world, league=True)
    await leap_and_return(world)
    await world.wait(until="2026-01-05 00:00")
    (running,) = await ann.suggestions("tournament end", "name", "")
    assert running.startswith("League, week 2 of 2026")
    assert (
        "Deal" in (await ann.press(await ann.slash("tournament show", name=running), "Play")).labels
    )


async def test_a_post_that_failed_meanwhile_is_not_put_off_for_a_month(world, ann, admin):
    cup = await admin.slash("tournament create", name="Cup", deals=1)
    await stop_at(ann, await ann.press(cup, "Play"), 2)
    world.env.inject_error("POST", "/channels/*/messages", status=502, times=None)
    await world.wait(30 * DAY)
    world.env.backend.faults.clear()
    await world.wait(-30 * DAY)
    assert world.posts() == []
    await world.wait(120)
    assert titles(world.posts()) == ["🏆 Cup: results"]


async def test_a_server_that_has_just_left_is_not_erased(world, ann):
    await score(ann, 2)
    await world.wait()
    world.env.backend.remove_guild(world.channel.guild.id)
    await world.wait(HOUR)
    await leap_and_return(world)
    await housekeeping(world, 7)
    assert "games" in tables_holding(world, ann.id)


async def test_the_season_goes_on(world, ann, bob, admin):
    world.jump_to("2026-01-10 12:00")
    for person, cards in ((ann, 3), (bob, 2), (admin, 1)):
        await score(person, cards)
    await leap_and_return(world)
    for _ in range(2):
        await world.wait(DAY)
        await score(bob, 2)
        await score(admin, 1)
    await world.wait(DAY)
    assert lines(await ann.slash("leaderboard", board="season"))[0].startswith("🥇 Bob")
    assert "No winners yet" in (await ann.slash("leaderboard", board="fame")).text
    assert await world.audit() == []


@pytest.mark.parametrize("seen_by_scheduler", [True, False])
async def test_an_hour_chosen_while_ahead_stops_no_daily(world, ann, seen_by_scheduler):
    admin = await turn_on(world)
    await live(world, ann, "p")
    await move_clock(admin, timezone="Paris", hour=0)  # which skips the 3rd, and shifts the numbers
    await live(world, ann, "p-")
    await world.wait(12 * HOUR)
    await finish_daily(ann)
    world.jump_to(world.now() + YEAR)
    if seen_by_scheduler:
        await world.wait()
    await move_clock(admin, hour=6)
    await world.wait(-YEAR)
    await world.wait(DAY)
    assert titles(world.posts())[-1] == "Daily · Mon 5 Jan 2026"
    assert "Streak: **4 days**" in (await finish_daily(ann)).text
    assert "06:00" in (await admin.slash("server settings")).text
    assert await world.audit() == []


async def test_starting_while_ahead_excuses_no_day_to_come(world, ann):
    await live(world, ann, "pp")
    await world.restart(at=world.now() + 30 * DAY)
    await world.wait()
    await world.restart(at=world.now() - 30 * DAY)
    await world.wait()
    await live(world, ann, "p--")
    assert await streak_of(ann) == (0, 3, 0)


@pytest.mark.parametrize("days_ahead", [0, 2])
async def test_a_daily_played_while_ahead_becomes_practice(world, ann, bob, days_ahead):
    await live(world, ann, "ppp")
    await world.wait(30 * DAY)
    early = await finish_daily(ann)
    unfinished = await bob.make(await bob.slash("daily"), "d")
    await world.wait(days_ahead * DAY)
    await world.wait(-30 * DAY)
    assert await streak_of(ann) == (3, 3, 0)
    assert await world.audit() == []
    assert "Practice" in (await ann.slash("verify", game=early.game_id)).text
    assert "over already" in (await bob.press(unfinished, "Deal")).text
    assert world.sql("SELECT games FROM tallies WHERE board = 'daily'") == [(3,)]
    assert world.sql("SELECT month FROM seasons") == [("2026-01",)]
    assert world.sql("SELECT id FROM games WHERE ended_at > ?", world.now()) == []
    assert "Streak: **4 days**" in (await finish_daily(ann)).text
    await world.wait(until="2026-02-03 12:00")
    assert (await ann.slash("daily")).seed != early.seed


async def test_the_real_days_daily_reopens_with_the_games_that_were_cut_off(world, ann, bob, admin):
    await turn_on(world)
    done = await finish_daily(ann)
    board = await bob.make(await bob.slash("daily"), "d d")
    await world.wait(YEAR)
    await world.wait(-YEAR)
    assert await world.audit() == []
    assert (await ann.slash("daily")).game_id == done.game_id
    resumed = await bob.make(await bob.slash("daily"), "d")
    assert (resumed.game_id, resumed.moves) == (board.game_id, "d d d")
    await bob.give_up(resumed)
    await admin.give_up(await admin.press(world.posts()[0], "Play"))
    await world.wait(DAY)
    assert world.sql("SELECT count(place), count(points) FROM entries") == [(3, 3)]
    assert await world.audit() == []


async def test_a_day_that_a_lasting_lead_jumped_over_breaks_no_streak(world, ann):
    await live(world, ann, "pp")
    await world.wait(2 * DAY)
    await live(world, ann, "ppp")
    await world.wait(-2 * DAY)
    assert await streak_of(ann) == (4, 4, 0)
    assert await world.audit() == []


async def test_a_duel_begun_while_ahead_can_be_played_and_runs_out(world, ann, bob):
    await world.wait()
    await world.wait(YEAR)
    duel = await ann.slash("duel", opponent=bob)
    await bob.press(duel, "Accept")
    await world.wait(-YEAR)
    assert "Deal" in (await ann.press(duel, "Play")).labels
    await world.wait(8 * DAY)
    assert world.sql("SELECT state FROM contests") == [("closed",)]


async def test_a_clock_that_is_wrongly_behind_costs_no_result(world, ann):
    await live(world, ann, "pppp")
    before = world.sql("SELECT id, kind, outcome FROM games")
    for behind in (3.5 * DAY, YEAR, YEAR):
        await world.wait(-behind)
        await world.wait(behind)
        assert world.sql("SELECT id, kind, outcome FROM games") == before
    assert await streak_of(ann) == (4, 4, 0)
    assert await world.audit() == []
