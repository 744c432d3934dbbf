"""The sensible players whose games grade a deal.

Each has its own habits, drawn afresh for every game, and misjudges a little. A deal that all of
them win does not then depend on one rule of play.
"""

from random import Random

from bot.engine.search.evaluation import promise
from bot.engine.search.strategies import Strategy, Taste, gap_filler, planner
from bot.engine.search.table import ACES, RANK, Table, count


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


def _expert(random: Random) -> Strategy:
    """Judges as the coach does, give or take half a card."""
    return planner(lambda stop, to_come: promise(stop, to_come) + 4 * random.random())


PLANNERS = (_all_rounder, _ace_minder, _expert)
"""These look at every way to use their gaps before the next deal."""

HASTY = (_card_minder, _short_sighted)
"""These look one move ahead, and win about half as often."""

SCOUTS = (_all_rounder, _ace_minder, _card_minder, _all_rounder)
"""Quick players, for a first look at a deal."""
