"""What a Firing Squad table is worth to a player who cannot see the stock."""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from bot.engine.rules import DEALS
from bot.engine.search.squad_tables import Squad
from bot.engine.search.table import ACES, BEATEN, TOP, bits_of, cards_in


class Traits(NamedTuple):
    """How much of each trait a table has, or what one of each is worth."""

    card: float
    gap: float
    ace_at_foot: float
    card_under_ace: float
    stubborn_foot: float
    """The foot of a column, times the risk that nothing clears it."""
    stubborn_cover: float
    """The same for a card that covers others. An ace's risk is 1."""
    likely_gap: float
    """A column, times the chance that all of it clears."""
    power: float
    """Each card in play that a card could clear, times the chance of uncovering that card."""
    above_own_suit: float
    """A card with a lower one of its suit anywhere under it."""
    free_reserve: float
    likely_room: float
    """1 with a free reserve; otherwise the chance that some column clears to free it."""
    ace_in_reserve: float
    stubborn_reserve: float
    power_in_reserve: float


# Printed by `python -m scripts.tune_squad`. In between, the weights are blended.
AT_START = Traits(
    0.25, 0.76, -0.08, 0.06, 0.7, -0.16, 0.03, -0.02, 0.09, 0.93, 12.84, -0.58, 1.96, -0.1
)
AT_END = Traits(
    -0.4, 0.21, 0.1, -0.07, -0.79, 0.05, 0.26, -0.01, 0.08, 4.46, 2.0, -1.01, 2.97, -0.37
)

_RISK = [0.55**higher for higher in range(13)]
_CARDS = range(TOP + 1)
_HIGHER = [bits_of(other for other in _CARDS if BEATEN[card][other]) for card in _CARDS]
_LOWER = [bits_of(other for other in _CARDS if BEATEN[other][card]) for card in _CARDS]


def blend(start: Sequence[float], end: Sequence[float], deals_left: int) -> list[float]:
    """The weights to use with this many deals to come."""
    return [b + (a - b) * deals_left / DEALS for a, b in zip(start, end, strict=True)]


def worth(squad: Squad, to_come: int, weights: Sequence[float]) -> float:
    """An estimate, higher for better. `to_come` has a bit set for each card in the stock."""
    total: float = sum(map(mul, traits(squad, to_come), weights))
    return total


def traits(squad: Squad, to_come: int) -> Traits:
    table, reserve = squad
    columns = [cards_in(column) for column in table if column]
    held = [bits_of(cards) for cards in columns]
    in_play = to_come | sum(held) | 1 << reserve
    gaps = len(table) - len(columns)
    aces_at_foot = under_aces = above_own_suit = 0
    stubborn_feet = stubborn_covers = likely_gaps = power = 0.0
    no_gap = float(not gaps)
    for cards, below in zip(columns, held, strict=True):
        elsewhere = in_play ^ below
        uncovered = 1.0
        for card in cards:
            below ^= 1 << card
            risk = _RISK[(elsewhere & _HIGHER[card]).bit_count()]
            power += uncovered * (elsewhere & _LOWER[card]).bit_count()
            if below:
                stubborn_covers += risk
                above_own_suit += bool(below & _LOWER[card])
                if card in ACES:
                    under_aces += below.bit_count()
            else:
                stubborn_feet += risk
                aces_at_foot += card in ACES
            uncovered *= 1 - risk
        likely_gaps += uncovered
        no_gap *= 1 - uncovered
    return Traits(
        sum(map(len, columns)) + bool(reserve),
        gaps,
        aces_at_foot,
        under_aces,
        stubborn_feet,
        stubborn_covers,
        likely_gaps,
        power,
        above_own_suit,
        not reserve,
        1 - no_gap if reserve else 1,
        reserve in ACES,
        _RISK[(in_play & _HIGHER[reserve]).bit_count()] if reserve else 0,
        (in_play & _LOWER[reserve]).bit_count(),
    )
