"""What became of each of this month's dailies for one player."""

from collections.abc import Mapping
from datetime import date
from enum import Enum, auto

from bot.services import streaks
from bot.services.calendar import ONE_DAY, Day, month_of
from bot.storage import contests, games
from bot.storage.database import Connection
from bot.storage.results import streak_days


class DayResult(Enum):
    WON = auto()
    PLAYED = auto()
    UNFINISHED = auto()
    MISSED = auto()
    FROZEN = auto()  # missed, and covered by a freeze
    SKIPPED = auto()  # it had no daily, or the bot was down for most of it


_OF_OUTCOME = {"won": DayResult.WON, "over": DayResult.PLAYED}


async def results(
    db: Connection, server_id: int, player_id: int, today: Day
) -> dict[date, DayResult]:
    """The player's result on each day of this month so far. Empty if they played none."""
    played = await games.dailies_in(db, server_id, player_id, month_of(today.date))
    found = {
        date.fromisoformat(game.contest_name): DayResult.SKIPPED
        if game.is_void
        else _OF_OUTCOME.get(game.outcome or "", DayResult.UNFINISHED)
        for game in played
    }
    if not found or all(today.date.replace(day=it) in found for it in range(1, today.date.day)):
        return found  # only a day that was not played needs the player's whole history
    history = sorted(await streak_days.dailies_finished(db, server_id, player_id))
    exemptions = await streak_days.exemptions(db, server_id)
    held = await contests.dailies(db, server_id, before=str(today.date), limit=today.date.day)
    numbers = _numbers(today, {date.fromisoformat(it.name): it.day_number or 0 for it in held})
    for day, number in numbers.items():
        earlier = [it for it in history if number is None or it[0] < number]
        if day in found or not earlier:
            continue
        if number is None or number in exemptions.excused:
            found[day] = DayResult.SKIPPED
        elif streaks.of([*earlier, (number, False)], exemptions).frozen:
            found[day] = DayResult.FROZEN
        else:
            found[day] = DayResult.MISSED
    return found


def _numbers(today: Day, known: Mapping[date, int]) -> dict[date, int | None]:
    """The number of each earlier date of the month, or None if a change of clock skipped it.

    Only a day that was posted or played has a `known` number. Numbers run without a break, so
    where there are more dates than numbers between two of those, the first dates were skipped.
    """
    numbers: dict[date, int | None] = {}
    day, number = today.date, today.number
    while (day := day - ONE_DAY).month == today.date.month:
        before = max((it for at, it in known.items() if at < day), default=0)
        if day in known or number - 1 > before:
            numbers[day] = number = known.get(day, number - 1)
        else:
            numbers[day] = None
    return numbers
