"""Seasons: points for the share of each day's field that a score beats."""

import pytest

from bot.services.contests import closing, lifecycle, seasons
from bot.services.context import Player
from bot.services.daily import news
from bot.services.results import leaderboards, personal_data
from bot.services.results.audit import audit_directory
from bot.services.scheduler import due_work
from tests.contests.steps import (
    DAY,
    erase,
    full_score,
    leave_open,
    lines,
    points_for,
    score,
    turn_on,
)
from tests.strategies import best


async def season_board(person):
    shown = lines(await person.slash("leaderboard", board="season"))
    return [line.removesuffix(" ◂ you") for line in shown if " · " in line]


async def test_points_come_at_the_close_and_ties_count_half(world, ann, bob):
    cy = world.person("Cy")
    seed = (await ann.play_out(await ann.slash("daily"))).seed
    await score(bob, 3)
    await score(cy, 3)
    assert await season_board(ann) == []
    await world.wait(DAY)
    top = points_for(full_score(seed), [3, 3], seed) / 10
    assert await season_board(ann) == [
        f"🥇 Ann · **{top:.0f}** in 1 day",
        "🥈 Bob · **7** in 1 day",
        "🥈 Cy · **7** in 1 day",
    ]
    assert (
        f"Season points: **{top:.0f}** of 100"
        in (await ann.press_id(await ann.slash("privacy"), "mine:1")).text
    )


@pytest.mark.sweep
async def test_a_lone_players_points_tell_a_good_day_from_a_bad_one(world, ann):
    days = []
    for _ in range(3):
        board = await ann.slash("daily")
        await ann.make(board, best(board.seed))
        ((cards,),) = world.sql("SELECT score FROM games WHERE id = ?", board.game_id)
        days.append(points_for(cards, [], board.seed))
        await world.wait(DAY)
    await score(ann, 1)
    await world.wait(DAY)
    assert max(days) >= 800
    assert world.sql("SELECT points FROM entries ORDER BY contest_id") == [(n,) for n in (*days, 0)]
    assert await season_board(ann) == [f"🥇 Ann · **{sum(days) / 10:.0f}** in 4 days"]


async def test_only_the_best_twenty_days_count(ctx):
    ctx.now.time, days = 1_798_804_800.0, []  # noon on 1 January 2027
    for day in range(24):
        scores = [2, *([1] * (day % 3 + 1)), *([3] * (day % 2))]
        game = await leave_open(ctx, 77, scores)
        days.append(points_for(2, scores[1:], game.seed))
        ctx.now.time += DAY
        await due_work.close_contests(ctx)
    player, found = Player(1, 77, "P1"), await leaderboards.available(ctx, 77)
    own = (await leaderboards.leaderboard(ctx, player, found, "season", 0, "2027-01")).own
    assert sum(sorted(days)[4:]) not in (sum(days[:20]), sum(days[4:]), sum(days))
    assert (own.score, own.games) == (sum(sorted(days)[4:]), 24)
    assert (await audit_directory(ctx.settings.data_dir)).problems == []


async def test_hiding_or_deleting_a_player_after_the_close_changes_nobodys_points(
    world, ann, bob, admin
):
    cy = world.person("Cy")
    for person, cards in ((ann, 5), (bob, 3), (cy, 1)):
        await score(person, cards)
    await world.wait(DAY)
    await admin.slash("server hide", player=bob)
    await erase(cy)
    await world.restart()
    await world.wait()
    assert await season_board(ann) == ["🥇 Ann · **29** in 1 day"]
    await admin.slash("server unhide", player=bob)
    assert (await season_board(ann))[1:] == ["🥈 Bob · **14** in 1 day"]
    assert await world.audit() == []


async def test_a_large_field_gets_its_points_in_steps_and_the_post_waits_for_them(ctx):
    scores = [number % 5 for number in range(seasons.ENTRIES_PER_STEP + 30)]
    game = await leave_open(ctx, 77, scores)
    ctx.now.time += DAY
    assert await closing.close(ctx, game.contest_id, 100)
    today = await lifecycle.current(ctx, 77, (await leave_open(ctx, 77, [0])).contest_id)
    assert not await news.is_ready(ctx, today)
    await personal_data.erase(ctx, len(scores))
    await seasons.catch_up(ctx)
    assert await news.is_ready(ctx, today)
    assert await ctx.db.reader.column("SELECT points FROM season_points ORDER BY player_id") == [
        points_for(own, scores[:n] + scores[n + 1 :], game.seed)
        for n, own in enumerate(scores[:-1])
    ]
    assert (await audit_directory(ctx.settings.data_dir)).problems == []


async def test_the_months_champion_enters_the_hall_of_fame_and_is_never_replaced(
    world, ann, bob, admin
):
    async def fame():
        return lines(await bob.slash("leaderboard", board="fame"))

    world.jump_to("2026-01-30 12:00")
    for _ in range(2):
        assert "No winners yet" in (await fame())[0]
        for person, cards in ((ann, 3), (bob, 2), (admin, 1)):
            await score(person, cards)
        await world.wait(DAY)
    await world.wait()
    assert await fame() == ["Season · January 2026", "🥇 Ann · **57**"]
    assert (await season_board(bob))[0] == "🥇 Ann · **57** in 2 days"
    assert "no longer listed" not in (await bob.slash("leaderboard", board="season")).text
    await erase(ann)
    assert await fame() == ["Season · January 2026", "Its winner is no longer listed."]
    table = (await bob.slash("leaderboard", board="season")).text
    assert "🥈 Bob" in table
    assert "Someone who placed is no longer listed." in table
    assert await world.audit() == []


async def test_a_player_hidden_when_the_month_ends_comes_back_without_its_gold(world, ann, bob):
    world.jump_to("2026-01-30 12:00")
    admin = await turn_on(world)
    for person, cards in ((ann, 3), (bob, 2), (admin, 1)):
        await score(person, cards)
    await world.wait(DAY)
    await admin.slash("server hide", player=ann)
    await world.wait(DAY)
    await admin.slash("server unhide", player=ann)
    final = next(post.text for post in world.posts() if "January 2026 · final" in post.text)
    assert "🥇 Bob" in final
    assert final.count("🥇") == 1
