"""Tell luck from skill in a game, so that exactly: score = expected + luck - lost.

A position's value is the score that the coach can expect from it, knowing which cards are to come
but not their order. Deals change it by luck, and choices give some of it away.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp
from typing import NamedTuple

from bot.engine.cards import DECK
from bot.engine.coach import hint
from bot.engine.records import positions_of
from bot.engine.rules import Deal, Discard, Move, Position, Shift
from bot.engine.search.evaluation import expected_score, pick_table
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import (
    BARE,
    Table,
    bits_of,
    count,
    encode,
    in_order,
    lift,
    pack,
    settle,
)

# Values are whole hundredths of a card until they are handed out, so that every sum is exact.
CARD = 100
# Holding a discard back helps so seldom, unseen, that an estimate which says so is only noise.
_LEAST_FOR_A_DISCARD_LEFT = 5
_LOST_AT_37_PERCENT = 5 * CARD


@dataclass(frozen=True, slots=True)
class Stage:
    """The opening or a deal, and the choices up to the next. `value` is where they left it."""

    luck: float
    lost: float
    value: float


@dataclass(frozen=True, slots=True)
class Choice:
    """What the player did after `index` moves cost `lost` cards, against the coach's `better`.

    An index equal to the number of moves stands for giving up.
    """

    index: int
    lost: float
    better: Move


@dataclass(frozen=True, slots=True)
class Analysis:
    """A game's luck and skill, in cards to two decimals. `accuracy` is 100 only if flawless."""

    score: int
    expected: float
    luck: float
    lost: float
    accuracy: float
    stages: tuple[Stage, ...]
    choices: tuple[Choice, ...]


class Totals(NamedTuple):
    """An `Analysis`'s expected score, luck, cards lost and accuracy, without its details."""

    expected: float
    luck: float
    lost: float
    accuracy: float


def analyse(seed: str, moves: Sequence[Move]) -> Analysis:
    """Split a game's score into luck and mistakes. An unfinished one counts as given up.

    Raises `IllegalMoveError` if the moves are not a game.
    """
    positions = positions_of(seed, moves)
    start = _EXPECTED
    stages: list[Stage] = []
    choices: list[Choice] = []
    lost = stage_lost = 0
    for index, (position, move) in enumerate(zip(positions, (*moves, None), strict=True)):
        if cost := move_cost(position, move):
            choices.append(costly_choice(index, position, cost))
            stage_lost += cost
        if move is None or isinstance(move, Deal):
            end = _value(*_visible_cards(position)) if move else position.score * CARD
            # Luck is the rest of the change, so it takes in any gain over the coach's choice.
            luck = end - start + stage_lost
            stages.append(Stage(luck / CARD, stage_lost / CARD, end / CARD))
            start, lost, stage_lost = end, lost + stage_lost, 0
    score = positions[-1].score
    return Analysis(score, *totals(score, lost), tuple(stages), tuple(choices))


def costly_choice(index: int, position: Position, cost: int) -> Choice:
    """Pair a move's cost, in hundredths of a card, with the hint that it passed over."""
    return Choice(index, cost / CARD, hint(position.columns, frozenset(position.stock)).move)


def totals(score: int, lost: int) -> Totals:
    """The totals of a game that gave away this many hundredths of a card in all."""
    luck = score * CARD - _EXPECTED + lost
    return Totals(_EXPECTED / CARD, luck / CARD, lost / CARD, accuracy_of(lost))


def accuracy_of(lost: int) -> float:
    """The accuracy, from 100 down towards 0, of losing this many hundredths of a card."""
    return round(100 * exp(-lost / _LOST_AT_37_PERCENT), 2)


def move_cost(position: Position, move: Move | None) -> int:
    """The hundredths of a card that a move gives away, or giving up if None. Never negative."""
    # Discards in any order reach the same table, and a lone card only changes its column.
    if isinstance(move, Discard) or (
        isinstance(move, Shift) and len(position.columns[move.column]) == 1
    ):
        return 0
    # Under four different suits there is nothing to do but deal.
    if isinstance(move, Deal) and position.is_flash:
        return 0
    table, to_come = _visible_cards(position)
    goal = _best_table(settle(table), to_come)
    if isinstance(move, Shift):
        moved = settle(lift(table, move.column, move.gap))
        if goal in map(in_order, reachable_tables(moved)):
            return 0
        return max(_value(goal, to_come) - _value(_best_table(moved, to_come), to_come), 0)
    if move is None:
        return _value(goal, to_come) - position.score * CARD
    if goal == in_order(table):
        return 0
    least = _LEAST_FOR_A_DISCARD_LEFT * (count(table) - count(settle(table)))
    return max(_value(goal, to_come) - _value(table, to_come), least)


def best_table(position: Position) -> Table:
    """The table that the coach would leave for the next deal, with its columns sorted."""
    table, to_come = _visible_cards(position)
    return _best_table(settle(table), to_come)


def _visible_cards(position: Position) -> tuple[Table, int]:
    """All that a choice is judged on: the table, and the stock as a set."""
    return pack(position.columns), bits_of(encode(position.stock))


@lru_cache(maxsize=4)
def _best_table(table: Table, to_come: int) -> Table:
    return in_order(pick_table(reachable_tables(table), to_come))


def _value(table: Table, to_come: int) -> int:
    """The expected score of a table left for the next deal, in hundredths of a card."""
    return round(CARD * expected_score(table, to_come))


_EXPECTED = _value(BARE, bits_of(encode(DECK)))
