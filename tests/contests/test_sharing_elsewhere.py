"""A daily is shared only where it was played."""

from tests.contests.steps import score


async def test_a_daily_from_a_dm_is_not_shared_as_a_servers(world, ann):
    in_dm, in_server = await score(world.in_dm(ann), 2), await score(ann, 1)
    refusal = await ann.press_id(in_server, f"share:{in_dm.game_id}")
    assert refusal.private
    assert "only share" in refusal.text
    assert world.sql("SELECT * FROM scorecards") == []
