"""Where a game parted from those that did better on the same deal. It runs in the worker."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.engine.coach import autoplay
from bot.engine.records import parse_moves, replay
from bot.engine.rules import Move, Position, Shift, play


class Fork(NamedTuple):
    """After `made` of the player's moves, `agreeing` of the better games made `move` instead."""

    made: int
    move: Move
    agreeing: int


def compare(seed: str, own: str, better: Sequence[str]) -> tuple[int, Fork | None]:
    """The coach's score, and the choice at which most of the better games went another way."""
    chosen: defaultdict[Position, Counter[Move]] = defaultdict(Counter)
    for moves in better:
        with suppress(ValueError):  # a game that is damaged has no say
            for position, move in dict(_choices(seed, moves)).items():
                if move:
                    chosen[position][move] += 1
    forks = []
    for index, (position, move) in enumerate(_choices(seed, own)):
        for theirs, agreeing in chosen[position].most_common(1):
            if _differ(move, theirs) and 2 * agreeing > chosen[position].total():
                forks.append(Fork(index, theirs, agreeing))
    return replay(seed, autoplay(seed)).score, max(forks, key=lambda f: f.agreeing, default=None)


def _choices(seed: str, moves: str) -> Iterator[tuple[Position, Move | None]]:
    """Each position, whatever order its discards went in, with the move made. The last has none."""
    position = replay(seed)
    for move in (*parse_moves(moves), None):
        yield Position(position.columns, position.stock), move
        if move:
            position = play(position, move)


def _differ(move: Move | None, theirs: Move) -> bool:
    """The order of discards is no choice."""
    return move != theirs and (isinstance(move, Shift) or type(move) is not type(theirs))
