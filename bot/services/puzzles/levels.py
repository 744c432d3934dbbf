"""How hard a puzzle is: by a player's results on the ladder, or by the day of the week."""

from collections.abc import Sequence
from datetime import date

from bot.engine.puzzles import LEVELS, WARM_UP
from bot.storage.contests import Contest
from bot.storage.puzzle_rows import PuzzleAttempt

IN_A_ROW = 2  # solved at the first try, or not, to change level
_FROM_MONDAY = (WARM_UP, 1, 1, 2, 2, 3, 3)


def next_level(latest: Sequence[PuzzleAttempt]) -> int:
    """The next puzzle's level: up after two first-try solves, down after two with help."""
    if not latest:
        return WARM_UP
    level = latest[0].level
    if len(latest) == IN_A_ROW and len({(row.level, row.helped) for row in latest}) == 1:
        level += -1 if latest[0].helped else 1
    return min(max(level, LEVELS[0]), LEVELS[-1])


def level_of_day(daily: Contest) -> int:
    return _FROM_MONDAY[date.fromisoformat(daily.name).weekday()]
