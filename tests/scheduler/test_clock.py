"""A clock that is briefly 30 days ahead."""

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
        "Sat 31 Jan 2026",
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
