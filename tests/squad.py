"""Playing Firing Squad to a known result, for the tests of several features."""

from functools import cache

from bot.engine.records import format_moves
from bot.engine.rules import Release, Store
from bot.engine.squad_coach import autoplay

SQUAD = "firing-squad"


@cache
def coached(seed, wasted=0):
    """The coach's game, after that many trips of an opening card to the reserve and back."""
    return (*[Store(0), Release(0)] * wasted, *autoplay(seed))


async def finish(person, board, wasted=0):
    """Play as `coached`. All but the last move are stored directly, to save time."""
    return await finish_with(person, board, coached(board.seed, wasted))


async def finish_with(person, board, moves):
    *earlier, last = moves
    person.world.sql(
        "UPDATE games SET moves = ?, marks = ? WHERE id = ?",
        *(format_moves(earlier), " ".join(map(str, range(len(earlier)))), board.game_id),
    )
    ((turn,),) = person.world.sql("SELECT turn FROM games WHERE id = ?", board.game_id)
    await person.press_id(board, f"look:{board.game_id}:{turn}")
    return await person.make(board, [last])
