"""Reminders of the daily: a shared mention, for those who asked and have not finished it."""

from collections import defaultdict
from typing import NamedTuple

from bot.sentences import Refusal
from bot.services import calendar
from bot.services.context import Context, Player
from bot.storage import members, servers
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox, reminder_rows
from bot.storage.sending.messages import MENTIONS_PER_MESSAGE, Message
from bot.storage.sending.reminder_rows import Notice
from bot.storage.servers import Problem, Server

HOURS_BEFORE = 4
LAST_CALL_SECONDS = 600  # nearer to the close than this, a reminder would come too late
MOST_IGNORED = 7
MOST_LOOKED_UP = 10  # in a longer message, only those who ignored the last one may have left


class Reminder(NamedTuple):
    player_ids: list[int]
    closes_at: float
    may_have_left: list[int]  # those of them to look up before sending, in case they have left


async def turn_on(
    ctx: Context, player: Player, channel_id: int, parent_id: int | None = None
) -> bool:
    """Turn on the player's reminders. Returns whether today's is still to come."""
    async with ctx.db.transaction() as tx:
        if (await members.find(tx, player.server_id, player.id)).hidden:
            raise Refusal(
                "A moderator has hidden you in this server, so I can't mention you in reminders."
            )
        server = await servers.find(tx, player.server_id)
        due_at = server.remind_due_at or _next_time(server, ctx.now())
        await servers.save(tx, server._replace(remind_due_at=due_at))
        await reminder_rows.turn_on(tx, player.server_id, player.id, channel_id, parent_id)
    return due_at < calendar.day_at(server, ctx.now()).ends_at


async def turn_off(ctx: Context, server_id: int, player_id: int) -> None:
    async with ctx.db.transaction() as tx:
        await messages.redraw_reminder(tx, player_id, server_id, ctx.now())
        await reminder_rows.turn_off(tx, server_id, player_id)


async def take_notice(ctx: Context, player: Player) -> tuple[Notice, int] | None:
    """Return and clear the notice that a deleted channel moved or stopped their reminders."""
    if notice := await reminder_rows.notice(ctx.db.reader, player.server_id, player.id):
        async with ctx.db.transaction() as tx:
            await reminder_rows.clear_notice(tx, player.server_id, player.id)
    return notice


async def note_failure(tx: Connection, message: Message, problem: Problem, now: float) -> None:
    """Move or stop the reminders of a channel that is gone or unseen, unless posts go there."""
    server = await servers.find(tx, message.server_id)
    if problem.cause in ("gone", "unseen") and message.channel_id != server.posts_channel_id:
        await reminder_rows.leave_channel(tx, server.id, message.channel_id)
        await servers.save(tx, server._replace(remind_due_at=now))


async def queue(ctx: Context, server_id: int) -> None:
    """Queue the server's reminders for today, if it is their time. Safe to repeat."""
    async with ctx.db.transaction() as tx:
        now, server = ctx.now(), await servers.find(tx, server_id)
        today = calendar.day_at(server, now)
        wanted = True
        if LAST_CALL_SECONDS < today.ends_at - now <= HOURS_BEFORE * 3600:
            wanted = await reminder_rows.drop_ignored(tx, server_id, MOST_IGNORED)
            by_channel = defaultdict(list)
            for channel_id, player_id in await reminder_rows.players_to_remind(
                tx, server_id, today.number
            ):
                by_channel[server.posts_channel_id or channel_id].append(player_id)
            for channel_id, players in by_channel.items():
                for start in range(0, len(players), MENTIONS_PER_MESSAGE):
                    item = await outbox.add(
                        tx, "reminder", server_id, channel_id, now, urgency=outbox.LATER_POSTS
                    )
                    some = players[start : start + MENTIONS_PER_MESSAGE]
                    await reminder_rows.assign(tx, server_id, some, today.number, item)
        due_at = _next_time(server, now) if wanted else None
        await servers.save(tx, server._replace(remind_due_at=due_at))


async def pending(ctx: Context, message: Message) -> Reminder | None:
    """What a reminder's message is to say now. None if its day is over or nobody needs it."""
    today = await ctx.today(message.server_id)
    ignored = await reminder_rows.still_to_remind(ctx.db.reader, message, today.number)
    may_have_left = [it for it in ignored if ignored[it] or len(ignored) <= MOST_LOOKED_UP]
    return Reminder(list(ignored), today.ends_at, may_have_left) if ignored else None


def _next_time(server: Server, now: float) -> float:
    return calendar.day_at(server, now + HOURS_BEFORE * 3600).ends_at - HOURS_BEFORE * 3600
