"""The sensible players whose games grade a deal.

Each has its own habits, drawn afresh for every game, and misjudges a little. A deal that all of
them win does not then depend on one rule of play.
"""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from bot.engine.cards import ACE
from bot.engine.search.strategies import Strategy, Taste, gap_filler, planner
from bot.engine.search.table import ACES, BEATEN, RANK, Table, cards_in, count
from bot.engine.search.traits import HIGHER, RISK


def _any_taste(random: Random) -> Taste:
    return Taste(random.uniform(0.8, 3), random.uniform(0, 1.2), random.uniform(-0.7, 0.2))


def _all_rounder(random: Random) -> Strategy:
    taste = _any_taste(random)
    return planner(lambda stop, _to_come: taste.rate(stop) + 0.6 * random.random())


def _ace_minder(random: Random) -> Strategy:
    """Cares only for discards and aces, and so often has to guess."""
    taste = Taste(random.uniform(0.8, 3), 0, random.uniform(-0.7, 0.1))
    return planner(lambda stop, _to_come: taste.rate(stop) + 0.4 * random.random())


def _card_minder(random: Random) -> Strategy:
    """Goes by the card in hand, aces above all, and by the discards that follow at once."""
    ace, rank = random.uniform(1, 8), random.uniform(0.02, 0.15)

    def rate(card: int, after: Table) -> float:
        return ace * (card in ACES) + rank * (card & RANK) - count(after) + random.random() / 4

    return gap_filler(rate)


def _short_sighted(random: Random) -> Strategy:
    taste = _any_taste(random)
    return gap_filler(lambda _card, after: taste.rate(after) + random.random() / 2)


def _burden_minder(random: Random) -> Strategy:
    """Looks not at the feet but at what lies on them: the higher a card, the more it weighs."""
    ace, king, curve = random.uniform(1, 6), random.uniform(0.3, 3), random.uniform(1, 6)
    burdens = [1 + king * (rank / 13) ** curve for rank in range(ACE)] + [1 + max(ace, king)]
    foot = random.uniform(0, 1.1)

    def weigh(column: int) -> float:
        return sum(burdens[card & RANK] for card in cards_in(column)[:-1]) + foot * (column > 0)

    return planner(lambda stop, _to_come: 0.3 * random.random() - sum(map(weigh, stop)))


def _shape_minder(random: Random) -> Strategy:
    """Minds how tall the columns are, whether to level them or to keep some short."""
    curve, ace, trapped = random.uniform(0.6, 1.2), random.uniform(0.3, 2), random.uniform(0, 0.6)

    def weigh(column: int) -> float:
        cards = cards_in(column)
        under_aces = [under for under, card in enumerate(reversed(cards)) if card in ACES]
        height: float = len(cards) ** curve
        return height + sum(ace + trapped * under for under in under_aces if under)

    return planner(lambda stop, _to_come: 0.3 * random.random() - sum(map(weigh, stop)))


def _odds_minder(random: Random) -> Strategy:
    """Remembers what has gone, and minds the cards that little is left to clear."""
    stubborn, trapped = random.uniform(0.5, 2), random.uniform(0, 0.4)
    in_suit = random.uniform(0, 0.7)

    def weigh(column: int, to_come: int) -> float:
        cards = cards_in(column)
        total = float(len(cards))
        for under, (lower, card) in enumerate(pairwise(reversed(cards)), start=1):
            risk = RISK[(to_come & HIGHER[card]).bit_count()]
            total += risk * (stubborn + trapped * under) - in_suit * BEATEN[lower][card]
            total += 0.5 * (card in ACES)
        return total

    return planner(
        lambda stop, to_come: 0.3 * random.random() - sum(weigh(it, to_come) for it in stop)
    )


Grader = Callable[[Random], Strategy]

PLANNERS: tuple[Grader, ...] = (
    _all_rounder,
    _burden_minder,
    _odds_minder,
    _shape_minder,
    _ace_minder,
)
"""These look at every way to use their gaps before the next deal."""

HASTY = (_card_minder, _short_sighted)
"""These look one move ahead, and win about half as often."""

SCOUTS = (_all_rounder, _ace_minder, _card_minder, _all_rounder)
"""Quick players, for a first look at a deal.

Stored deals were graded after these won them, and hindsight counts on their winning again. So they
must go on playing just as they do.
"""
