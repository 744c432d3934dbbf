"""A large contest ends in short steps, between which everyone else is served."""

import pytest

from bot.sentences import Refusal
from bot.services.contests import closing, lifecycle
from bot.services.context import Player
from bot.services.results.audit import audit_directory
from bot.services.scheduler import due_work
from bot.services.tournaments import tournaments
from tests.contests.steps import (
    DAY,
    fields,
    leave_open,
    turn_on,
)

ENTRANTS = 8 * closing.GAMES_PER_STEP
OPEN_GAMES = "SELECT count(*) FROM games WHERE outcome IS NULL"


@pytest.mark.parametrize(
    ("cancel", "state", "golds"), [(True, "cancelled", 0), (False, "closed", ENTRANTS)]
)
async def test_a_stop_holds_at_once_and_the_scheduler_scores_the_rest(ctx, cancel, state, golds):
    cup = await tournaments.create(ctx, Player(1, 77, "P1"), 5, "Cup", deals=1)
    await leave_open(ctx, 77, [1] * ENTRANTS, cup.id)
    await tournaments.stop(ctx, 77, cup.id, cancel=cancel)
    assert 0 < await ctx.db.reader.number(OPEN_GAMES) < ENTRANTS
    with pytest.raises(Refusal) as refused:
        await lifecycle.play(ctx, Player(999, 77, "Late"), cup.id)
    assert ("was cancelled" if cancel else "has closed") in str(refused.value)
    await due_work.close_contests(ctx)
    assert await ctx.db.reader.column("SELECT state FROM contests") == [state]
    assert await ctx.db.reader.number("SELECT sum(gold) FROM members") == golds
    assert await audit_directory(ctx.settings.data_dir) == (ENTRANTS, [])


@pytest.mark.sweep
async def test_other_servers_posts_go_out_while_a_large_daily_is_closing(world):
    small = world.add_server()
    await turn_on(world)
    await turn_on(world, small)
    for channel, scores in ((world.channel, [1] * 40 * closing.GAMES_PER_STEP), (small, [2])):
        await leave_open(world.env.bot.ctx, channel.guild.id, scores)
    world.sql("CREATE TABLE sent (channel_id, open_games)")
    world.sql(
        f"""CREATE TRIGGER note AFTER INSERT ON messages WHEN new.kind = 'day'
        BEGIN INSERT INTO sent VALUES (new.channel_id, ({OPEN_GAMES})); END"""
    )
    await world.wait(DAY)
    for _ in range(4):
        await world.wait()
    open_games = dict(world.sql("SELECT * FROM sent"))
    assert open_games[small.id] > 0
    assert open_games[world.channel.id] == 0
    assert fields(world.posts(small)[1])["Yesterday"] == "🥇 P1 · **2**"
    assert "P108 and 389 more · **1**" in world.posts()[1].text
