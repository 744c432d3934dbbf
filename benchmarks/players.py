"""Players to measure with. They use the rules alone and share no code with the grading panel."""

from collections.abc import Callable, Iterator
from random import Random

from bot.engine.cards import ACE
from bot.engine.records import replay
from bot.engine.rules import COLUMNS, DEAL, Move, Position, Shift, discard_all, play

Chooser = Callable[[Position, list[Shift]], Move]
"""Picks one of the moves that uncover a card, or deals."""


def game(seed: str, choose: Chooser) -> list[Move]:
    """A whole game in which every discard is taken."""
    position, moves = discard_all(replay(seed))
    while not position.is_over:
        move = choose(position, shifts) if (shifts := _shifts(position)) else DEAL
        position, discards = discard_all(play(position, move))
        moves += [move, *discards]
    return moves


def _shifts(position: Position) -> list[Shift]:
    gaps = [] if position.is_won else position.gaps[:1]
    covering = [index for index in COLUMNS if len(position.columns[index]) > 1]
    return [Shift(index, gap) for gap in gaps for index in covering]


def leftmost(_position: Position, shifts: list[Shift]) -> Move:
    return shifts[0]


def at_random(random: Random) -> Chooser:
    return lambda _position, shifts: random.choice(shifts)


def rule_of_thumb(position: Position, shifts: list[Shift]) -> Move:
    """Move an ace; failing that, what leads to the most discards; failing that, the highest."""

    def priority(shift: Shift) -> tuple[bool, int, int]:
        rank = position.columns[shift.column][-1].rank
        return rank == ACE, discard_all(play(position, shift))[0].score, rank

    return max(shifts, key=priority)


def scoring_rule(position: Position, shifts: list[Shift]) -> Move:
    """Look ahead to the next deal, counting 1 for a discard and 2 for an ace at a column's foot."""

    def scores(before: Position, shift: Shift) -> Iterator[int]:
        after, _ = discard_all(play(before, shift))
        yield after.score + 2 * sum(column[0].rank == ACE for column in after.columns if column)
        for following in _shifts(after):
            yield from scores(after, following)

    return max(shifts, key=lambda shift: max(scores(position, shift)))
