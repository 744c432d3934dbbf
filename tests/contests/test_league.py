"""The weekly league."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from tests.contests.steps import (
    HOUR,
    turn_on,
)


def announcements(world):
    return [post for post in world.posts() if post.text.startswith("League")]


async def test_the_league_creates_itself_each_week_until_it_is_switched_off(world, ann, admin):
    def league_posts():
        titles = [[embed["title"] for embed in post.stored.embeds] for post in world.posts()]
        return [each for each in titles if "League" in "".join(each)]

    await admin.slash("server settings", channel=world.channel, league=True)
    await admin.slash("server settings", league=False)
    await admin.slash("server settings", league=True)
    (news,) = announcements(world)
    await ann.play_out(await ann.press(news, "Play"))
    await world.wait(60)
    assert "1/5 played" in news.text
    await world.wait(until="2026-01-05 00:00")
    await world.restart(at="2026-01-21 12:00")
    await admin.slash("server settings", league=False)
    await world.wait(until="2026-02-10 00:00")
    assert league_posts() == [
        ["League, week 1 of 2026"],
        ["🏆 League, week 1 of 2026: results", "League, week 2 of 2026"],
        ["League, week 4 of 2026"],
    ]
    assert "week 1 of 2026" in (await ann.slash("leaderboard", board="fame")).text


async def test_the_league_follows_the_setting_for_posts(world, admin):
    await admin.slash("server settings", league=True)
    settings = await admin.slash("server settings", channel=world.channel)
    assert len(announcements(world)) == 1
    await admin.press(await admin.pick(settings, "posts"), "Turn posts off")
    assert (await admin.slash("tournament show", name="league")).private
    posted = len(world.posts())
    await world.wait(until="2026-01-06 00:00")
    assert len(world.posts()) == posted
    assert "week 2" in (await admin.slash("tournament list")).text


async def test_a_league_with_no_channel_says_where_to_find_it(ann, admin):
    assert "`/tournament list`" in (await admin.slash("server settings", league=True)).text
    shown = await ann.pick(await ann.slash("tournament list"), 1)
    assert "League, week 1 of 2026 · game 1 of 5" in (await ann.press(shown, "Play")).text


async def test_a_cancelled_league_waits_for_monday_unless_it_is_started_again(world, ann):
    admin = await turn_on(world, league=True)
    await admin.press(await admin.slash("tournament cancel", name="league"), "Cancel the")
    await world.wait(HOUR)
    settings = await admin.pick(await admin.slash("server settings"), "league")
    assert "This week's was stopped" in settings.text
    await admin.press(settings, "Start one now")
    old, fresh = announcements(world)
    assert "Cancelled" in old.text
    assert "Deal" in (await ann.press(fresh, "Play")).labels
    assert "stopped" not in (await admin.slash("server settings")).text


@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo"])
async def test_after_a_change_of_zone_leagues_still_run_from_monday_to_monday(world, zone):
    admin = await turn_on(world, league=True)
    leagues = "SELECT name, ends_at FROM contests WHERE kind = 'league' ORDER BY id"
    ((_, promised),) = world.sql(leagues)
    await admin.slash("server settings", timezone=zone)
    for _ in range(2):
        await world.wait(until=world.sql(leagues)[-1][1])
    mondays = [datetime(2026, 1, day, tzinfo=ZoneInfo(zone)).timestamp() for day in (5, 12, 19)]
    assert world.sql(leagues) == [
        ("2026-W01", max(promised, mondays[0])),
        ("2026-W02", mondays[1]),
        ("2026-W03", mondays[2]),
    ]
