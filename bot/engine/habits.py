"""Find the kind of mistake that costs a player most, and whether it is costing less."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from math import sqrt
from statistics import fmean, variance
from typing import Literal, NamedTuple

from bot.engine.choices import find_fault, summarize_choices
from bot.engine.reasons import Fault
from bot.engine.records import parse_moves, positions_of

# A weaker table is what is left when nothing plainer is wrong, so it names no habit.
HABITS = tuple(fault for fault in Fault if fault is not Fault.WEAKER_TABLE)
LEAST_GAMES_WITH_IT = 3
LEAST_CARDS_A_GAME = 0.1
LEAST_GAMES_FOR_A_TREND = 10
_STANDARD_ERRORS = 2


class Habit(NamedTuple):
    """A repeated fault and its cost in cards a game: overall, lately and earlier.

    `trend` is None if there are too few games to compare.
    """

    fault: Fault
    games: int
    cost: float
    later: float
    earlier: float
    trend: Literal["better", "worse", "unclear"] | None


def costliest_habit(games: Sequence[tuple[str, str]]) -> Habit | None:
    """The fault that cost most over classic `games`: seeds and moves, newest first."""
    by_game = []
    for seed, moves in games:
        with suppress(ValueError):
            by_game.append(_costs_by_habit(seed, moves))
    repeated = {
        fault: costs
        for fault, costs in zip(HABITS, zip(*by_game, strict=True), strict=False)
        if sum(map(bool, costs)) >= LEAST_GAMES_WITH_IT and fmean(costs) >= LEAST_CARDS_A_GAME
    }
    if not repeated:
        return None
    # Chosen on both halves, as the worst of the later half alone would tend to look like a decline.
    fault, costs = max(repeated.items(), key=lambda it: sum(it[1]))
    later, earlier = costs[: len(costs) // 2], costs[len(costs) // 2 :]
    trend = _trend(later, earlier) if len(costs) >= LEAST_GAMES_FOR_A_TREND else None
    return Habit(fault, len(costs), fmean(costs), fmean(later), fmean(earlier), trend)


def _trend(
    later: Sequence[float], earlier: Sequence[float]
) -> Literal["better", "worse", "unclear"]:
    """A change counts only if chance would seldom make it: one game's cost varies widely."""
    change = fmean(later) - fmean(earlier)
    error = sqrt(variance(later) / len(later) + variance(earlier) / len(earlier))
    if abs(change) <= max(_STANDARD_ERRORS * error, LEAST_CARDS_A_GAME):
        return "unclear"
    return "better" if change < 0 else "worse"


# A player who looks again has mostly the same games.
@lru_cache(maxsize=2048)
def _costs_by_habit(seed: str, record: str) -> tuple[float, ...]:
    """The cards that each of `HABITS` cost in one game."""
    positions = positions_of(seed, moves := parse_moves(record))
    faults = [
        (find_fault(positions[it.index], moves[it.index]).code, it.lost)
        for it in summarize_choices(positions, moves).mistakes
    ]
    return tuple(sum(lost for fault, lost in faults if fault is habit) for habit in HABITS)
