"""What a Firing Squad table is worth to a player who cannot see the stock."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from bot.engine.rules import DEALS
from bot.engine.search.squad_tables import SquadRoute, leaves_free_discard
from bot.engine.search.table import ACES, HIGHER, LOWER, RISK, Table, bits_of, cards_in


class SquadTraits(NamedTuple):
    """How much of each trait a table has, or what one of each is worth."""

    card: float
    gap: float
    ace_at_foot: float
    card_under_ace: float
    stuck_foot: float
    """The foot of a column, times the risk that nothing clears it."""
    stuck_cover: float
    """The same for a card that covers others. An ace's risk is 1."""
    likely_gap: float
    """A column, times the chance that all of it clears."""
    clears: float
    """Each card in play that a card could clear, times the chance of uncovering that card."""
    above_own_suit: float
    """A card with a lower one of its suit anywhere under it."""
    free_reserve: float
    reserve_freed: float
    """1 with a free reserve; otherwise the chance that some column clears to free it."""
    ace_in_reserve: float
    stuck_reserve: float
    clears_from_reserve: float


# Printed by `python -m scripts.tune_squad`. In between, the weights are blended.
AT_START = SquadTraits(
    0.36, 0.87, -0.49, -0.54, 1.69, 0.49, 0.71, -0.08, 0.33, 0.09, 18.38, -2.57, 4.25, -0.19
)
AT_END = SquadTraits(
    -1.34, 0.52, 0.18, -0.15, -2.1, 0.44, 0.85, -0.03, -0.37, 11.33, 1.73, -1.75, 4.87, -0.07
)

_USES_FOR_A_WIN = 30
BEST_OUTCOME = _USES_FOR_A_WIN - len(ACES) / 2


def blend(start: Sequence[float], end: Sequence[float], deals_left: int) -> list[float]:
    """The weights to use with this many deals to come."""
    return [b + (a - b) * deals_left / DEALS for a, b in zip(start, end, strict=True)]


def outcome(ending: SquadRoute) -> float:
    """What a route to the end of the game is worth, counted in uses of the reserve."""
    left = ending.cards_left
    return (BEST_OUTCOME if left == len(ACES) else -left / 2) - ending.uses


def worth(route: SquadRoute, to_come: int, weights: Sequence[float]) -> float:
    """What the table promises, counted in uses of the reserve, less those spent on the route.

    `to_come` has a bit set for each card in the stock.
    """
    promise: float = sum(map(mul, traits(route.table, route.reserve, to_come), weights))
    return promise - route.uses


def best_first(
    routes: Iterable[SquadRoute], to_come: int, weights: Sequence[float]
) -> Iterator[SquadRoute]:
    """The routes by their worth, without those that stop short of a discard that costs no use."""
    ranked = sorted(routes, key=lambda route: -worth(route, to_come, weights))
    return (route for route in ranked if not leaves_free_discard(route))


@lru_cache(maxsize=512)  # each move towards a table weighs many of the same again
def traits(table: Table, reserve: int, to_come: int) -> SquadTraits:
    columns = [cards_in(column) for column in table if column]
    held = [bits_of(cards) for cards in columns]
    in_play = to_come | sum(held) | 1 << reserve
    gaps = len(table) - len(columns)
    aces_at_foot = under_aces = above_own_suit = 0
    stuck_feet = stuck_covers = likely_gaps = clears = 0.0
    no_gap = float(not gaps)
    for cards, below in zip(columns, held, strict=True):
        elsewhere = in_play ^ below
        uncovered = 1.0
        for card in cards:
            below ^= 1 << card
            risk = RISK[(elsewhere & HIGHER[card]).bit_count()]
            clears += uncovered * (elsewhere & LOWER[card]).bit_count()
            if below:
                stuck_covers += risk
                above_own_suit += bool(below & LOWER[card])
                if card in ACES:
                    under_aces += below.bit_count()
            else:
                stuck_feet += risk
                aces_at_foot += card in ACES
            uncovered *= 1 - risk
        likely_gaps += uncovered
        no_gap *= 1 - uncovered
    return SquadTraits(
        sum(map(len, columns)) + (1 if reserve else 0),
        gaps,
        aces_at_foot,
        under_aces,
        stuck_feet,
        stuck_covers,
        likely_gaps,
        clears,
        above_own_suit,
        not reserve,
        1 - no_gap if reserve else 1,
        reserve in ACES,
        RISK[(in_play & HIGHER[reserve]).bit_count()] if reserve else 0,
        (in_play & LOWER[reserve]).bit_count(),
    )
