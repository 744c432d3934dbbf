"""Reminders of the daily: a shared mention, for those who asked and have not played."""

from collections import defaultdict
from typing import NamedTuple

from bot.refusals import Refusal
from bot.services import calendar
from bot.services.contests.refusals import ContestReason
from bot.services.context import Context, Player
from bot.storage import members, servers
from bot.storage.sending import outbox, reminded
from bot.storage.sending.outbox import Item
from bot.storage.servers import Server

HOURS_BEFORE = 4
LAST_CALL_SECONDS = 600  # nearer to the close than this, a reminder would come too late
MOST_UNHEEDED = 7
PER_MESSAGE = 75  # mentions, in 2,000 characters


class Reminder(NamedTuple):
    player_ids: list[int]
    closes_at: float


async def is_on(ctx: Context, player: Player) -> bool:
    return await reminded.is_on(ctx.db.reader, player.server_id, player.id)


async def posts_go_to(ctx: Context, server_id: int) -> int | None:
    return _own_channel(await servers.find(ctx.db.reader, server_id))


async def turn_on(ctx: Context, player: Player, channel_id: int) -> None:
    """The first comes at the next reminder time: today's, if that is still ahead."""
    async with ctx.db.transaction() as tx:
        if (await members.find(tx, player.server_id, player.id)).hidden:
            raise Refusal(ContestReason.HIDDEN_CANNOT_BE_REMINDED)
        server = await servers.find(tx, player.server_id)
        due_at = server.remind_due_at or _next_time(server, ctx.now())
        await servers.save(tx, server._replace(remind_due_at=due_at))
        await reminded.turn_on(tx, player.server_id, player.id, channel_id)


async def turn_off(ctx: Context, player: Player) -> None:
    async with ctx.db.exclusive() as db:
        await reminded.turn_off(db, player.server_id, player.id)


async def queue(ctx: Context, server_id: int) -> None:
    """Owe the server today's reminders, if it is their time. Safe to repeat."""
    async with ctx.db.transaction() as tx:
        now, server = ctx.now(), await servers.find(tx, server_id)
        today = calendar.day_at(server, now)
        wanted = True
        if LAST_CALL_SECONDS < today.ends_at - now <= HOURS_BEFORE * 3600:
            wanted = await reminded.drop_ignored(tx, server_id, MOST_UNHEEDED)
            by_channel = defaultdict(list)
            for channel_id, player_id in await reminded.owed(tx, server_id, today.number):
                by_channel[_own_channel(server) or channel_id].append(player_id)
            for channel_id, players in by_channel.items():
                for start in range(0, len(players), PER_MESSAGE):
                    item = await outbox.add(
                        tx, "reminder", server_id, channel_id, now, detail=str(today.number)
                    )
                    some = players[start : start + PER_MESSAGE]
                    await reminded.assign(tx, server_id, some, today.number, item)
        due_at = _next_time(server, now) if wanted else None
        await servers.save(tx, server._replace(remind_due_at=due_at))


async def carried_by(ctx: Context, item: Item) -> Reminder | None:
    """None if its day is over, or nobody on it still needs it."""
    today = calendar.day_at(await servers.find(ctx.db.reader, item.server_id), ctx.now())
    if str(today.number) != item.detail:
        return None
    player_ids = await reminded.carried_by(ctx.db.reader, item.server_id, item.id, today.number)
    return Reminder(player_ids, today.ends_at) if player_ids else None


def _own_channel(server: Server) -> int | None:
    return server.channel_id if server.post_due_at is not None else None


def _next_time(server: Server, now: float) -> float:
    return calendar.day_at(server, now + HOURS_BEFORE * 3600).ends_at - HOURS_BEFORE * 3600
