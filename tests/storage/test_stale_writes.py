"""A result that was worked out for a game that has changed since is not stored."""

from bot.storage import games


async def test_a_review_of_a_game_that_was_taken_back_meanwhile_is_dropped(world, ann):
    db = world.env.bot.ctx.db
    board = await ann.give_up(await ann.slash("play", deal="1"))
    reviewed = await games.find(db.reader, board.game_id)
    async with db.transaction() as tx:
        await games.reopen(tx, reviewed._replace(turn=reviewed.turn + 1))
        await games.store_review(tx, reviewed, "{}")
    assert world.sql("SELECT game_id FROM reviews") == []
    async with db.transaction() as tx:
        await games.store_review(tx, await games.find(tx, board.game_id), "{}")
    assert world.sql("SELECT game_id FROM reviews") == [(board.game_id,)]
