"""Whatever members press and type, in whatever order, the bot keeps its promises."""

import pytest

from tests.walk import Walk


@pytest.mark.sweep
async def test_a_random_walk_gets_answers_logs_no_error_and_leaks_nothing(world):
    """`pytest -s` lists what it never reached. It fails if that becomes most of the bot."""
    walk = Walk(world, seed=1)
    await walk.take()
    print("Never reached:", *walk.unreached)
    assert len(walk.unreached) < len(+walk.used) / 2
    ended = {kind for (kind,) in world.sql("SELECT kind FROM games WHERE outcome = 'over'")}
    closed = {kind for (kind,) in world.sql("SELECT kind FROM contests WHERE state = 'closed'")}
    assert ended >= {"classic", "daily"}
    assert closed >= {"daily", "duel", "league", "tournament"}
