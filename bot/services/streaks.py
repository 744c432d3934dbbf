"""Streaks, which follow from the stored results of dailies and from nothing else."""

from collections.abc import Sequence
from typing import NamedTuple


class Streak(NamedTuple):
    days: int = 0
    day_number: int = 0  # of the daily after which it stood so
    best: int = 0


def of(dailies: Sequence[tuple[int, bool]]) -> Streak:
    """From each finished daily's day number and whether it was played to its end, latest last."""
    if not dailies:
        return Streak()
    runs: dict[int, int] = {}
    for day, completed in sorted(dailies):
        runs[day] = runs.get(day - 1, 0) + 1 if completed else 0
    latest = dailies[-1][0]
    return Streak(runs[latest], latest, max(runs.values()))
