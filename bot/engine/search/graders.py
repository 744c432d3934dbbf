"""The sensible players whose games grade a deal.

Each has its own habits, drawn afresh for every game, and misjudges a little. A deal that all of
them win does not then depend on one rule of play.
"""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from bot.engine.cards import ACE
from bot.engine.search.strategies import Strategy, TableWeights, gap_filler, planner
from bot.engine.search.table import ACES, BEATEN, HIGHER, RANK, RISK, Table, cards_in, count


def _random_weights(random: Random) -> TableWeights:
    return TableWeights(random.uniform(0.8, 3), random.uniform(0, 1.2), random.uniform(-0.7, 0.2))


def _lightest_table_planner(weigh: Callable[[int, int], float], random: Random) -> Strategy:
    """Leaves the table whose columns weigh least, give or take a little."""
    return planner(
        lambda option, to_come: 0.3 * random.random() - sum([weigh(it, to_come) for it in option])
    )


def _balanced_planner(random: Random) -> Strategy:
    """Cares for discards, for gaps, and for high cards at the foot of a column."""
    weights = _random_weights(random)
    return planner(lambda option, _to_come: weights.rate(option) + 0.6 * random.random())


def _ace_planner(random: Random) -> Strategy:
    """Cares only for discards and aces, and so often has to guess."""
    weights = TableWeights(random.uniform(0.8, 3), 0, random.uniform(-0.7, 0.1))
    return planner(lambda option, _to_come: weights.rate(option) + 0.4 * random.random())


def _high_card_filler(random: Random) -> Strategy:
    """Goes by the card that it moves, aces above all, and by the discards that follow at once."""
    ace, rank = random.uniform(1, 8), random.uniform(0.02, 0.15)

    def rate(card: int, after: Table) -> float:
        bonus = ace if card in ACES else 0
        return bonus + rank * (card & RANK) - count(after) + random.random() / 4

    return gap_filler(rate)


def _balanced_filler(random: Random) -> Strategy:
    """Rates tables as the balanced planner does, but only one move ahead."""
    weights = _random_weights(random)
    return gap_filler(lambda _card, after: weights.rate(after) + random.random() / 2)


def _covering_card_planner(random: Random) -> Strategy:
    """Looks not at the feet but at what lies on them: the higher a card, the more it weighs."""
    ace, king, curve = random.uniform(1, 6), random.uniform(0.3, 3), random.uniform(1, 6)
    by_rank = [1 + king * (rank / 13) ** curve for rank in range(ACE)] + [1 + max(ace, king)]
    foot = random.uniform(0, 1.1)

    def weigh(column: int, _to_come: int) -> float:
        if not column:
            return 0
        return sum(by_rank[card & RANK] for card in cards_in(column)[:-1]) + foot

    return _lightest_table_planner(weigh, random)


def _column_height_planner(random: Random) -> Strategy:
    """Goes by how tall the columns are, whether to level them or to keep some short."""
    curve, ace, trapped = random.uniform(0.6, 1.2), random.uniform(0.3, 2), random.uniform(0, 0.6)

    def weigh(column: int, _to_come: int) -> float:
        cards = cards_in(column)
        under_aces = [under for under, card in enumerate(reversed(cards)) if card in ACES]
        height: float = len(cards) ** curve
        return height + sum(ace + trapped * under for under in under_aces if under)

    return _lightest_table_planner(weigh, random)


def _card_counting_planner(random: Random) -> Strategy:
    """Remembers what has gone, and dislikes the cards that little is left to clear."""
    stubborn, trapped = random.uniform(0.5, 2), random.uniform(0, 0.4)
    in_suit = random.uniform(0, 0.7)

    def weigh(column: int, to_come: int) -> float:
        cards = cards_in(column)
        total = float(len(cards))
        for under, (lower, card) in enumerate(pairwise(reversed(cards)), start=1):
            risk = RISK[(to_come & HIGHER[card]).bit_count()]
            relief = in_suit if BEATEN[lower][card] else 0
            total += risk * (stubborn + trapped * under) - relief
            if card in ACES:
                total += 0.5
        return total

    return _lightest_table_planner(weigh, random)


Grader = Callable[[Random], Strategy]

PLANNERS: tuple[Grader, ...] = (
    _balanced_planner,
    _covering_card_planner,
    _card_counting_planner,
    _column_height_planner,
    _ace_planner,
)
"""These look at every way to use their gaps before the next deal."""

ONE_MOVE_PLAYERS = (_high_card_filler, _balanced_filler)
"""These look one move ahead, and win about half as often."""

SCREENING_PLAYERS = (_balanced_planner, _ace_planner, _high_card_filler, _balanced_planner)
"""Quick players, for a first look at a deal.

Stored deals were graded after these won them, and hindsight counts on their winning again. So they
must go on playing just as they do.
"""
