"""Streaks, which follow from the stored results of dailies and the days that were excused."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.storage.database import Connection
from bot.storage.results import streak_days
from bot.storage.results.streak_days import StreakExemptions

DAYS_FOR_A_FREEZE = 7
MOST_FREEZES = 2
LONG_STREAK = 14  # days, for its role
BADGES = {"gold": 28, "silver": 20, "bronze": 10}  # days in a month, played to their end


class Streak(NamedTuple):
    days: int = 0
    day_number: int = 0  # of the daily after which it stood so
    best: int = 0
    freezes: int = 0
    frozen: int = 0  # days that freezes have covered since the daily before. It is not stored

    @property
    def stored(self) -> tuple[int, ...]:
        return self[:-1]


def of(
    dailies: Sequence[tuple[int, bool]], exemptions: StreakExemptions, *, best_from: int = 0
) -> Streak:
    """Work out a streak from each daily's day number and whether it was completed.

    Its `best` is the most that it reached from the day numbered `best_from` on.
    """
    if not dailies:
        return Streak()
    results, latest = dict(dailies), dailies[-1][0]
    days = best = freezes = frozen = 0
    found = Streak()
    for day in range(min(results), max(results) + 1):
        if results.get(day):
            days += 1
            if day >= best_from:
                best = max(best, days)
            freezes = min(freezes + (days % DAYS_FOR_A_FREEZE == 0), MOST_FREEZES)
        elif day in exemptions.excused:
            pass
        elif freezes and day >= exemptions.freezes_from:
            freezes, frozen = freezes - 1, frozen + 1
        else:
            days = freezes = frozen = 0
        if day == latest:
            found = Streak(days, day, 0, freezes, frozen)
        if day in results:
            frozen = 0
    return found._replace(best=best)


async def after(
    db: Connection, server_id: int, player_id: int, day_number: int, best_from: int = 0
) -> Streak:
    """The player's streak as it stood after that day's daily. `best_from` is as for `of`."""
    played = await streak_days.dailies_finished(db, server_id, player_id)
    so_far = sorted(day for day in played if day[0] <= day_number)
    return of(so_far, await streak_days.exemptions(db, server_id), best_from=best_from)


async def update(tx: Connection, server_id: int, player_id: int) -> Streak:
    """Work the player's streak out again from their dailies, and store it."""
    played = await streak_days.dailies_finished(tx, server_id, player_id)
    streak = of(played, await streak_days.exemptions(tx, server_id))
    await streak_days.save(tx, server_id, player_id, streak.stored)
    return streak


def badge(days: int) -> str | None:
    """The monthly badge that this many completed dailies earn, if any."""
    return next((name for name, least in BADGES.items() if days >= least), None)
