"""Six sensible players with different habits, held out from grading and from choosing its bands.

They use the rules alone. Tuning anything against them would spoil what they measure.
"""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import sqrt
from random import Random

from benchmarks.players import Chooser, uncovering
from bot.engine.cards import ACE, Card
from bot.engine.rules import DEAL, Move, Position, Shift, discard_all, play


def _after(position: Position, move: Move) -> Position:
    return discard_all(play(position, move))[0]


def _planner(rate: Callable[[Position], float]) -> Chooser:
    """Looks at every way to fill the gaps. After the last deal only the score counts."""

    def ends(before: Position, shift: Shift) -> Iterator[float]:
        after = _after(before, shift)
        if not (shifts := uncovering(after)):
            yield rate(after) if after.stock else after.score
        for following in shifts:
            yield from ends(after, following)

    return lambda position, shifts: max(shifts, key=lambda shift: max(ends(position, shift)))


def _lying_on_others(position: Position) -> list[Card]:
    return [card for column in position.columns for card in column[1:]]


def _aces_at_foot(position: Position) -> int:
    return sum(column[0].rank == ACE for column in position.columns if column)


def _unburier(position: Position) -> float:
    """Dislikes aces, and high cards, lying on other cards."""
    return position.score - sum(
        2.5 if card.rank == ACE else max(card.rank - 8, 0) / 5
        for card in _lying_on_others(position)
    )


def _card_counter(position: Position) -> float:
    """Dislikes covering anything with a card that few of those still to come can clear."""
    return position.score - sum(
        2 / (1 + sum(it.suit == card.suit and it.rank > card.rank for it in position.stock))
        for card in _lying_on_others(position)
    )


def _gap_hunter(position: Position) -> float:
    """Keeps some columns short, to empty them again, and likes an ace at a foot."""
    lengths = sum(sqrt(len(column)) for column in position.columns)
    return position.score - 2 * lengths + 1.5 * _aces_at_foot(position)


def _suit_stacker(position: Position) -> float:
    """Likes a card to lie on a lower one of its suit, and counts the cards under each ace."""
    stacked = sum(
        under.suit == over.suit and under.rank < over.rank
        for column in position.columns
        for under, over in pairwise(column)
    )
    trapped = sum(
        height
        for column in position.columns
        for height, card in enumerate(column)
        if card.rank == ACE
    )
    return position.score + 0.6 * stacked - 0.8 * trapped


def _sampler(position: Position) -> float:
    """Imagines eight next deals, and counts the discards and the aces at a foot after each."""
    unseen, random = sorted(position.stock), Random(0)
    deals = (position._replace(stock=tuple(random.sample(unseen, 4))) for _ in range(8))
    return sum(_after(it, DEAL).score for it in deals) / 8 + 1.5 * _aces_at_foot(position)


def _ace_digger(position: Position, shifts: list[Shift]) -> Move:
    """Looks one move ahead: for an ace, then discards, then to dig for a buried ace, then rank."""

    def appeal(shift: Shift) -> tuple[bool, int, bool, int]:
        *under, moved = position.columns[shift.column]
        digs = any(card.rank == ACE for card in under[1:])
        return moved.rank == ACE, _after(position, shift).score, digs, moved.rank

    return max(shifts, key=appeal)


def _right_handed(choose: Chooser) -> Chooser:
    """Makes the same choice, but of two gaps fills the one on the right."""

    def player(position: Position, shifts: list[Shift]) -> Move:
        return choose(position, [Shift(shift.column, position.gaps[-1]) for shift in shifts])

    return player


STRANGERS: dict[str, Chooser] = {
    "unburier": _planner(_unburier),
    "card counter": _right_handed(_planner(_card_counter)),
    "gap hunter": _planner(_gap_hunter),
    "suit stacker": _right_handed(_planner(_suit_stacker)),
    "sampler": _planner(_sampler),
    "ace digger": _right_handed(_ace_digger),
}
