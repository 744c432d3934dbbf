"""The rating: the mean of a player's last 30 dailies' points."""

from statistics import fmean

import pytest

from tests.contests.steps import DAY, lines, score


async def give_points(world, person, *tenths):
    """A daily for each figure, which is written in: real ones would nearly all be 0 or 100."""
    for points in tenths:
        await score(person, 0)
        await world.wait(DAY)
        world.sql(
            """UPDATE entries SET points = ?1 WHERE player_id = ?2
            AND contest_id = (SELECT max(contest_id) FROM entries)""",
            *(points, person.id),
        )


async def rated(person):
    shown = lines(await person.slash("leaderboard", board="rating"))
    return [line for line in shown if " · **" in line]


async def test_it_is_listed_from_the_tenth_daily_until_30_days_after_the_latest(world, ann, bob):
    await give_points(world, ann, *[500] * 9)
    assert await rated(bob) == []
    assert "Rating" not in (await ann.slash("stats")).text
    assert "Play 10 dailies" in (await ann.slash("leaderboard", board="rating")).text
    await give_points(world, ann, 760)
    assert world.sql("SELECT best_streak FROM members WHERE name = 'Ann'") == [(0,)], "all given up"
    assert await rated(bob) == ["🥇 Ann · **53**"]
    assert "Rating: **53** of 100" in (await ann.slash("stats")).text
    assert "⭐ rating 53" in (await ann.press(await score(ann, 0), "Share")).text
    world.sql("UPDATE members SET hidden = 1")  # so that this one gets no points
    await world.wait(29 * DAY)
    world.sql("UPDATE members SET hidden = 0")
    assert await rated(bob) == ["🥇 Ann · **53**"]
    await world.wait(DAY)
    await score(ann, 0)  # which has not closed
    assert await rated(bob) == []


@pytest.mark.sweep
async def test_only_the_last_30_in_this_server_count_and_a_hidden_player_is_not_listed(
    world, ann, bob, admin
):
    await give_points(world, ann, 1000, *range(0, 900, 30))
    await give_points(world, world.person("Ann", world.add_server(), ann.actor.user), 1000)
    assert await rated(bob) == [f"🥇 Ann · **{round(fmean(range(0, 900, 30)) / 10 + 0.01)}**"]
    await admin.slash("server hide", player=ann)
    assert await rated(bob) == []


async def test_points_are_explained_behind_a_button_on_both_boards(ann):
    for board in ("season", "rating"):
        page = await ann.slash("leaderboard", board=board)
        assert "computer" not in page.text
        told = await ann.press(page, "How points work")
        assert told.private
        assert "best 20 days" in told.text
        assert "last 30 dailies" in told.text


async def test_a_bare_leaderboard_opens_on_one_that_has_somebody(world, ann):
    assert (await ann.slash("leaderboard")).text.startswith("Today's daily")
    await score(ann, 2)
    assert (await ann.slash("leaderboard")).text.startswith("Today's daily\n🥇 Ann")
    await world.wait(DAY)
    assert (await ann.slash("leaderboard")).text.startswith("Season · January 2026\n")
