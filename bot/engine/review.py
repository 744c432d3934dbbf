"""A game's clearest mistakes, for programs. The costs are those of its analysis."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from bot.engine.analysis import CARD, costly_choice, move_cost
from bot.engine.cards import Card
from bot.engine.rules import DEAL, Move, Position, discard_all, opening, play
from bot.engine.seeds import deck_for

MAX_MISTAKES = 3
MIN_GAIN = 0.5


@dataclass(frozen=True, slots=True)
class Mistake:
    """A costly move: `better` in place of `moves[index]` averages `gain` more cards."""

    index: int
    better: Move
    gain: float
    reason: str


@dataclass(frozen=True, slots=True)
class MissedDiscards:
    """Cards that could have gone after `index` moves, when the player dealt or gave up."""

    index: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Review:
    """The costliest mistakes and all the missed discards, each in the order played."""

    mistakes: tuple[Mistake, ...]
    missed: tuple[MissedDiscards, ...]


def review(seed: str, moves: Sequence[Move]) -> Review:
    """Judge a game, finished or not. Raises `IllegalMoveError` if the moves are not a game."""
    positions = list(accumulate(moves, play, initial=opening(deck_for(seed))))
    mistakes, missed = [], []
    for index, (position, move) in enumerate(zip(positions, (*moves, None), strict=True)):
        if move in (DEAL, None) and position.discards:
            missed.append(_left_behind(index, position))
        elif move and (cost := move_cost(position, move)) >= MIN_GAIN * CARD:
            choice = costly_choice(index, position, cost)
            mistakes.append(Mistake(index, choice.better, choice.lost, str(choice.why)))
    worst = sorted(mistakes, key=lambda mistake: -mistake.gain)[:MAX_MISTAKES]
    return Review(tuple(it for it in mistakes if it in worst), tuple(missed))


def _left_behind(index: int, position: Position) -> MissedDiscards:
    cleared, _ = discard_all(position)
    return MissedDiscards(index, cleared.foundation[position.score :])
