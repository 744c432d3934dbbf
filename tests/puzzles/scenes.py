"""A stocked library, and playing whichever puzzle comes."""

from functools import cache

from bot.engine import puzzles
from bot.engine.records import replay, verify
from bot.engine.rules import play
from tests.strategies import legal_moves

LIBRARY = {
    0: (216, 398, 441, 687, 904, 1061, 1417),
    1: (18, 442, 608, 772, 805, 1164),
    2: (18, 347, 442),
    3: (64,),
}
"""Numbered deals whose endings are puzzles, by level."""


@cache
def _found():
    return [puzzles.find(str(seed), level) for level in LIBRARY for seed in LIBRARY[level]]


def stock_library(world):
    for puzzle in _found():
        sql = "INSERT INTO puzzle_library (level, record) VALUES (?, ?)"
        world.sql(sql, puzzle.level, puzzle.record)


def start_of(person):
    """Of their latest puzzle."""
    sql = "SELECT record FROM puzzles WHERE player_id = ? ORDER BY id DESC"
    found = verify(person.world.sql(sql, person.id)[0][0])
    return replay(found.seed, found.moves)


async def begin(person, board=None):
    """A puzzle's board, past any example. By default, their next on the ladder."""
    board = board or await person.slash("puzzle")
    return await person.press(board, "@p-look") if "p-look" in board.routes else board


async def todays(person):
    return await begin(person, await person.press_id(await person.slash("help"), "p-today"))


async def win(person, board):
    return await person.make(board, puzzles.winning_line(start_of(person)))


async def lose(person, board):
    """Follow the solution until some move would lose, and make that one."""
    position = start_of(person)
    for move in puzzles.winning_line(position):
        for other in legal_moves(position):
            if puzzles.is_lost(play(position, other)):
                return await person.make(board, [other])
        await person.make(board, [move])
        position = play(position, move)
    raise AssertionError("no move loses")


async def solve(person, board=None):
    board = await win(person, await begin(person, board))
    assert "Solved!" in board.text
    return board
