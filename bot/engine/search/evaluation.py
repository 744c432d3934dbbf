"""Which table is the best to leave for the next deal, for a player who cannot see the stock."""

from itertools import permutations
from typing import NamedTuple

from bot.engine.rules import DEALS
from bot.engine.search.reachable import blind
from bot.engine.search.table import (
    ACES,
    BEATEN,
    TOP,
    Table,
    bits_of,
    cards_in,
    count,
    deal,
    rows_of,
)


class _Weights(NamedTuple):
    """What each trait of a table is worth."""

    card: float
    ace_at_foot: float
    ace_on_cards: float
    card_under_ace: float
    stubborn_card: float
    """A card above the foot, times the risk that nothing clears it."""
    likely_gap: float
    """A column, times the chance that all of it clears."""
    reachable_power: float
    """Each card to come that a card could clear, times the chance of uncovering that card."""
    power_at_foot: float
    """Each card to come that the foot of a column could clear."""
    above_own_suit: float
    """Each lower card of its suit that lies anywhere under a card."""
    next_to_own_suit: float
    """The same, if it lies directly under it."""


# Fitted to random shuffles: see docs/analysis.md. In between, the weights are blended.
_AT_START = _Weights(-8.09, 1.42, -0.24, -1.64, -6.41, 4.79, -0.18, 1.13, 2.23, 2.08)
_AT_END = _Weights(-9.58, 3.78, -1.91, -1.71, -0.44, 8.21, 1.15, -2.33, 3.26, 4.08)
_BY_DEALS_LEFT = [
    _Weights(
        *(end + (start - end) * left / DEALS for start, end in zip(_AT_START, _AT_END, strict=True))
    )
    for left in range(DEALS + 1)
]
_RISK_PER_HIGHER_CARD = 0.55

_CARDS = range(TOP + 1)
_HIGHER = [bits_of(other for other in _CARDS if BEATEN[card][other]) for card in _CARDS]
_LOWER = [bits_of(other for other in _CARDS if BEATEN[other][card]) for card in _CARDS]

# Keeps a hint quick on the rare table that has hundreds of ways to go.
_SHORTLIST = 8


def best_stop(stops: list[Table], unseen: list[int]) -> Table:
    """The best of these tables, or the first of equals. The order of `unseen` plays no part."""
    if len(stops) == 1 or not unseen:
        return min(stops, key=count)
    to_come = bits_of(unseen)
    ranked = sorted(stops, key=lambda stop: -promise(stop, to_come))
    if len(unseen) == 4:
        return max(ranked[:_SHORTLIST], key=lambda stop: _last_deal(stop, unseen))
    return ranked[0]


def promise(table: Table, to_come: int) -> float:
    """An estimate, higher for better. `to_come` has a bit set for each card in the stock."""
    worth = _BY_DEALS_LEFT[to_come.bit_count() // 4]
    columns = [cards_in(column) for column in table]
    held = [bits_of(cards) for cards in columns]
    in_play = to_come | sum(held)
    # Added up in sorted order, so that rounding cannot favour one order of the same columns.
    return sum(
        sorted(
            _column_promise(cards, own, in_play & ~own, to_come, worth)
            for cards, own in zip(columns, held, strict=True)
        )
    )


def _column_promise(
    cards: list[int], own: int, elsewhere: int, to_come: int, worth: _Weights
) -> float:
    total = worth.card * len(cards)
    uncovered = 1.0
    below = own
    for depth, card in enumerate(cards, start=1):
        below ^= 1 << card
        risk = _RISK_PER_HIGHER_CARD ** (elsewhere & _HIGHER[card]).bit_count()
        power = (to_come & _LOWER[card]).bit_count()
        total += worth.reachable_power * power * uncovered
        if below:
            if card in ACES:
                total += worth.ace_on_cards + worth.card_under_ace * below.bit_count()
            else:
                total += worth.stubborn_card * risk
            total += worth.above_own_suit * (below & _LOWER[card]).bit_count()
            total += worth.next_to_own_suit * BEATEN[cards[depth]][card]
        else:
            total += worth.power_at_foot * power + worth.ace_at_foot * (card in ACES)
        uncovered *= 1 - risk
    return total + worth.likely_gap * uncovered


def _last_deal(table: Table, unseen: list[int]) -> tuple[int, int]:
    """Over all 24 orders of the last four cards: the wins, then the fewest cards left."""
    left = [
        min(map(count, blind(deal(table, row))))
        for order in permutations(unseen)
        for row in rows_of(order)
    ]
    return left.count(len(ACES)), -sum(left)
