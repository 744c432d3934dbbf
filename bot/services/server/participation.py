"""How a server's daily has been doing lately, for its managers."""

from typing import NamedTuple

from bot.services.context import Context
from bot.storage import contests
from bot.storage.results import tallies

DAYS = 28


class Participation(NamedTuple):
    players: list[int]  # on each day up to yesterday, from the first on which there were any
    newcomers: int
    returned: int  # of the newcomers, for another daily


async def lately(ctx: Context, server_id: int) -> Participation | None:
    """The daily's turnout over the last four weeks, or None if nobody played."""
    db = ctx.db.reader
    today = await ctx.today(server_id)
    turnouts = await contests.turnouts(db, server_id, today.number, DAYS)
    if not (played := [day for day, players in turnouts.items() if players]):
        return None
    players = [turnouts.get(day, 0) for day in range(min(played), today.number)]
    since = today.starts_at - len(players) * 86400
    return Participation(players, *await tallies.newcomers(db, server_id, since))
