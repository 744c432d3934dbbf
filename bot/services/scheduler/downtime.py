"""Noticing that the bot was down, and excusing the days that it was down for most of."""

from bot.services import calendar, streaks
from bot.services.context import Context
from bot.storage import servers
from bot.storage.database import Connection
from bot.storage.results import streak_days
from bot.storage.servers import Server

NOTE_SECONDS = 300  # between two notes that the bot is alive, and so the shortest outage
LONGEST_DAY_SECONDS = 3 * 86400
LONGEST_EXCUSED_SECONDS = 90 * 86400
SERVERS_PER_STEP = 20


class UptimeMonitor:
    """Notes that the bot is connected, and so finds outages and counts the time between them."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._noted_at: float | None = None  # None while the bot has been away
        self._leaps = 0
        self.is_behind = True  # streaks cannot be trusted: an outage may still have to be excused

    async def check(self, connected: bool, leaps: int) -> None:
        """`leaps` counts the times that the clock had to catch up: the machine was asleep."""
        if not connected or leaps != self._leaps:
            self._noted_at, self._leaps = None, leaps
        self.is_behind = connected and self._noted_at is None
        try:
            if connected:
                await self._note(self._ctx, self._ctx.now())
        finally:
            self.is_behind = False

    async def _note(self, ctx: Context, now: float) -> None:
        if self._noted_at is None:
            since = await streak_days.last_alive(ctx.db.reader) or now
            if now - since > NOTE_SECONDS:
                await _excuse(ctx, max(since, now - LONGEST_EXCUSED_SECONDS), now)
        elif now - self._noted_at < NOTE_SECONDS:
            return
        async with ctx.db.transaction() as tx:
            await streak_days.note_alive(tx, now)
            await servers.count_unused(tx, self._noted_at or now, now)
        self._noted_at = now


async def _excuse(ctx: Context, since: float, now: float) -> None:
    """Excuse the days that an outage took most of, in every server. Safe to repeat."""
    async with ctx.db.transaction() as tx:
        outages = await streak_days.add_outage(tx, since, now, since - LONGEST_DAY_SECONDS)
    if sum(end - start for start, end in outages) < calendar.SHORTEST_DAY_SECONDS / 2:
        return
    last_id = -1
    while batch := await servers.page(ctx.db.reader, last_id, SERVERS_PER_STEP):
        async with ctx.db.transaction() as tx:
            for server in batch:
                await _excuse_server(tx, await servers.find(tx, server.id), outages, since, now)
        last_id = batch[-1].id


async def _excuse_server(
    tx: Connection, server: Server, outages: list[tuple[float, float]], since: float, now: float
) -> None:
    day, affected = calendar.day_at(server, since), set[int]()
    while day.starts_at < now:
        down = sum(
            max(min(end, day.ends_at) - max(start, day.starts_at), 0) for start, end in outages
        )
        if 2 * down > day.ends_at - day.starts_at:
            affected.update(await streak_days.excuse(tx, server.id, day.number))
        day = calendar.day_at(server, day.ends_at)
    for player_id in affected:
        await streaks.update(tx, server.id, player_id)
