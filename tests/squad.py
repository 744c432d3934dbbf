"""Playing Firing Squad to a known result, for the tests of several features."""

from functools import cache

from bot.engine.rules import Release, Store
from bot.engine.squad_coach import autoplay

SQUAD = "firing-squad"


@cache
def coached(seed, wasted=0):
    """The coach's game, after that many trips of an opening card to the reserve and back."""
    return (*[Store(0), Release(0)] * wasted, *autoplay(seed))


async def finish(person, board, wasted=0):
    return await person.skip_through(board, coached(board.seed, wasted))
