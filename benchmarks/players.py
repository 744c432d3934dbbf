"""Players to measure with. They use the rules alone, and no code of the graders or the coach."""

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
        move = choose(position, shifts) if (shifts := uncovering(position)) else DEAL
        position, discards = discard_all(play(position, move))
        moves += [move, *discards]
    return moves


def uncovering(position: Position) -> list[Shift]:
    gaps = [] if position.is_won else position.gaps[:1]
    covering = [index for index in COLUMNS if len(position.columns[index]) > 1]
    return [Shift(index, gap) for gap in gaps for index in covering]


def rightmost(_position: Position, shifts: list[Shift]) -> Move:
    return shifts[-1]


def tallest(position: Position, shifts: list[Shift]) -> Move:
    return max(shifts, key=lambda shift: len(position.columns[shift.column]))


def at_random(random: Random) -> Chooser:
    return lambda _position, shifts: random.choice(shifts)


def fallible(skill: float, random: Random) -> Chooser:
    """Thinks about this share of the choices, from 0 to 1, and makes the rest at random."""
    return lambda position, shifts: (
        scoring_rule(position, shifts) if random.random() < skill else random.choice(shifts)
    )


def aces_first(position: Position, shifts: list[Shift]) -> Move:
    """Move an ace whenever one can move, and otherwise be greedy."""
    aces = [shift for shift in shifts if position.columns[shift.column][-1].rank == ACE]
    return greedy(position, aces or shifts)


def greedy(position: Position, shifts: list[Shift]) -> Move:
    """Move what leads to the most discards; failing that, the highest card."""
    return max(shifts, key=lambda shift: _discards_and_rank(position, shift))


def _discards_and_rank(position: Position, shift: Shift) -> tuple[int, int]:
    return discard_all(play(position, shift))[0].score, position.columns[shift.column][-1].rank


def scoring_rule(position: Position, shifts: list[Shift]) -> Move:
    """Look ahead to the next deal, counting 1 for a discard and 2 for an ace at a column's foot."""

    def scores(before: Position, shift: Shift) -> Iterator[int]:
        after, _ = discard_all(play(before, shift))
        aces = sum(column[0].rank == ACE for column in after.columns if column)
        yield after.score + 2 * (4 if after.is_won else aces)
        for following in uncovering(after):
            yield from scores(after, following)

    return max(shifts, key=lambda shift: max(scores(position, shift)))
