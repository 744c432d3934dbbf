"""A season's points. They are whole numbers, so that an audit can check them exactly."""

from collections.abc import Iterable, Mapping
from heapq import nlargest

BEST_DAYS = 20
MOST_A_DAY = 1000
RATED_DAYS, LEAST_RATED_DAYS = 30, 10  # a rating is the mean points of a player's latest dailies


def day_points(score: int, field: Mapping[int, int]) -> int:
    """The share of the others that a score beats, ties counting half, in tenths of a percent.

    `field` counts each score of the day: this player's once, and the reference players' too.
    Halves round up.
    """
    others = sum(field.values()) - 1
    if field.get(score, 0) < 1 or others < 1:
        raise ValueError("The field must hold this score and at least one other.")
    halves = 2 * sum(count for other, count in field.items() if other < score) + field[score] - 1
    return (MOST_A_DAY * halves + others) // (2 * others)


def season_points(days: Iterable[int]) -> int:
    """The sum of a player's best days."""
    return sum(nlargest(BEST_DAYS, days))
