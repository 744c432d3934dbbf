"""Positions late in a game of Firing Squad."""

from bot.engine import rules
from bot.engine.records import format_moves, replay
from bot.engine.rules import Store
from bot.engine.squad_coach import autoplay
from bot.engine.variants import Variant
from tests.strategies import seed_source

SQUAD = "firing-squad"


def position(seed, moves):
    return replay(seed, moves, Variant.FIRING_SQUAD)


def a_win_that_one_press_can_throw_away():
    """A seed, the coach's moves up to that press, and the press."""
    for seed in iter(seed_source("squad"), None):
        game = autoplay(seed)
        for made in range(len(game)) if position(seed, game).is_won else ():
            at = position(seed, game[:made])
            if not (at.stock or at.reserve or at.gaps or at.discards):
                for move in map(Store, rules.COLUMNS):
                    if rules.play(at, move).is_over:
                        return seed, game[:made], move
    raise AssertionError("the seeds ran out")


async def opened_at(world, person, moves, seed, **options):
    """The board of a new game, which is given this seed and these moves."""
    board = await person.slash("play", rules=SQUAD, **options)
    marks = " ".join(map(str, range(len(moves))))
    change = "UPDATE games SET seed = ?, moves = ?, marks = ? WHERE id = ?"
    world.sql(change, seed, format_moves(moves), marks, board.game_id)
    return await person.slash("play")
