"""Judge the choices made in a classic game, and a move that a player tries in a position.

The costs are the analysis's. Unlike the analysis, nothing here charges for stopping early, and a
cost within the estimate's own error is no mistake.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from bot.engine.analysis import CARD, Choice, accuracy_of, best_table, costly_choice, move_cost
from bot.engine.coach import HIGH_RANK, explain
from bot.engine.rules import DEAL, Move, Position, Shift, play
from bot.engine.search.reachable import reachable_tables
from bot.engine.search.table import (
    RANK,
    Table,
    aces_on_others,
    cards_in,
    count,
    in_order,
    pack,
    settle,
)
from bot.sentences import Sentence

MARGIN = CARD // 10
"""A move that costs no more than this, a tenth of a card, is as good as the best."""


@dataclass(frozen=True, slots=True)
class ChoiceSummary:
    """How well a player chose. `lost` is in cards, and includes costs too small to list.

    `mistakes` has the costliest move of each choice that was not best, in the order played.
    """

    choices: int
    lost: float
    accuracy: float
    mistakes: tuple[Choice, ...]


class Rating(Enum):
    """How a move that a player tries compares with the coach's, and with the one played."""

    BEST = auto()
    BETTER = auto()
    NO_BETTER = auto()
    NO_CHANGE = auto()
    """A lone card changed its column, so the choice is still to be made."""


@dataclass(frozen=True, slots=True)
class Judgement:
    """The rating of one move. `lost` is in cards, against the coach's move.

    `why` is what a `BEST` move gains, or else what is wrong with the move, without naming the
    best one. `NO_CHANGE` has none.
    """

    rating: Rating
    lost: float
    why: Sentence | None


def summarize_choices(
    positions: Sequence[Position], moves: Sequence[Move], start: int = 0
) -> ChoiceSummary:
    """Judge `moves[start:]`. `positions` are the opening and one a move.

    A choice is a turn, from one deal to the next, on which two different tables could be left or
    a discard was left. The turn in which a game was stopped counts only if a gap was used in it.
    """
    choices = lost = 0
    mistakes = []
    for turn in _turns(moves, start):
        costs = {index: move_cost(positions[index], moves[index]) for index in turn}
        lost += sum(costs.values())
        worst = max(turn, key=costs.__getitem__)
        if costs[worst] > MARGIN:
            mistakes.append(costly_choice(worst, positions[worst], costs[worst]))
        was_made = any(moves[i] == DEAL or _uncovers(positions[i], moves[i]) for i in turn)
        if costs[worst] > 0 or (was_made and _has_options(positions[turn[0]])):
            choices += 1
    return ChoiceSummary(choices, lost / CARD, accuracy_of(lost), tuple(mistakes))


def judge_move(position: Position, move: Move, played: Move | None = None) -> Judgement:
    """Rate a move against the coach's and, if given, against the one `played` here.

    Raises `IllegalMoveError` if the rules forbid the move.
    """
    play(position, move)
    if isinstance(move, Shift) and not _uncovers(position, move):
        return Judgement(Rating.NO_CHANGE, 0, None)
    cost = move_cost(position, move)
    if cost <= MARGIN and not (move == DEAL and position.discards):
        gain = explain(position, move, is_last_round=not position.stock)
        return Judgement(Rating.BEST, cost / CARD, gain)
    is_better = played and cost < move_cost(position, played) - MARGIN
    rating = Rating.BETTER if is_better else Rating.NO_BETTER
    return Judgement(rating, cost / CARD, _why_worse(position, move))


def _why_worse(position: Position, move: Move) -> Sentence:
    """The plainest thing that a costly move does worse than the coach's."""
    if not isinstance(move, Shift):
        if open_discards := position.discards:
            return Sentence(
                "The {card} could go, and dealing covers it.",
                card=position.columns[open_discards[0]][-1],
            )
        return Sentence("The gap goes unused, and the deal fills it.")
    best, reached = best_table(position), best_table(play(position, move))
    if position.stock and aces_on_others(reached) > aces_on_others(best):
        return Sentence("That leaves an ace on other cards, and they are stuck until it moves.")
    if count(reached) > count(best):
        return Sentence("Another move leads to more discards.")
    if best.count(0) > reached.count(0) and count(reached) == count(settle(pack(position.columns))):
        return Sentence("That clears nothing more, and uses up a gap.")
    card = position.columns[move.column][-1]
    if card.rank >= HIGH_RANK and any(it & RANK < card.rank for it in _feet(best) - _feet(reached)):
        return Sentence("The {card} is high, so it shuts that gap for longer.", card=card)
    return Sentence("Another move leaves columns that are easier to clear.")


def _turns(moves: Sequence[Move], start: int) -> Iterator[range]:
    """The indexes of each turn's moves. A turn ends with its deal, or with the last move."""
    for index in range(start, len(moves)):
        if moves[index] == DEAL or index == len(moves) - 1:
            yield range(start, index + 1)
            start = index + 1


def _uncovers(position: Position, move: Move) -> bool:
    return isinstance(move, Shift) and len(position.columns[move.column]) > 1


def _has_options(position: Position) -> bool:
    """Whether two different tables can be left. With the stock gone, their scores must differ."""
    tables = reachable_tables(pack(position.columns))
    if position.stock:
        return len(set(map(in_order, tables))) > 1
    return len({count(table) for table in tables if 0 not in table}) > 1


def _feet(table: Table) -> set[int]:
    return {cards_in(column)[-1] for column in table if column}
