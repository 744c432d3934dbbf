"""Claiming the items that are due in the outbox, and recording how each delivery went."""

from collections.abc import Collection

from bot.services import calendar
from bot.services.context import Context
from bot.services.daily import reminders
from bot.storage import contests, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox, reminder_rows
from bot.storage.sending.messages import Message
from bot.storage.sending.outbox import Item
from bot.storage.servers import Problem

BATCH = 20
MOST_ATTEMPTS = 40  # which outlasts an outage of 18 hours
RETRY_SECONDS = 30  # doubled at each of the first attempts
POSTPONE_SECONDS = 1
_UNASKED = ("edit", "accepted", "decided", "reminder")  # by admins, who need not hear of them


async def claim(ctx: Context, busy_channels: Collection[int]) -> list[Item]:
    """Take the items that are due. One that is not then marked done falls due again."""
    if not (due := await outbox.due(ctx.db.reader, ctx.now(), busy_channels, BATCH)):
        return []

    async def work(tx: Connection, now: float) -> list[Item]:
        items = await outbox.claim(tx, due, now, RETRY_SECONDS)
        for item in items:
            if item.message_id:
                await messages.note_edit(tx, item.message_id, now)
        return items

    return await ctx.db.transact(work, ctx.now)


async def contest_of(ctx: Context, item: Item) -> Contest | None:
    return await contests.find(ctx.db.reader, item.contest_id)


async def message_of(ctx: Context, item: Item) -> Message | None:
    return await messages.find(ctx.db.reader, item.message_id)


async def done(ctx: Context, item: Item) -> None:
    async with ctx.db.exclusive() as db:
        await outbox.done(db, item)


async def postpone(ctx: Context, item: Item, until: float | None = None) -> None:
    async with ctx.db.exclusive() as db:
        await outbox.postpone(db, item, until or ctx.now() + POSTPONE_SECONDS)


async def sent(ctx: Context, item: Item, message_id: int) -> None:
    """Record that the item was posted as that message."""

    async def work(tx: Connection, now: float) -> None:
        is_outdated = await outbox.posted(tx, item)
        if item.contest_id:
            message = Message(message_id, item.contest_id, item.kind, item.channel_id, item.detail)
            await messages.remember(tx, message)
        if item.kind == "start":
            await messages.redraw(tx, item.contest_id, "announcement", now)
        if item.kind == "day":
            await servers.clear_problem(tx, item.server_id)
        if item.kind == "reminder":
            await reminder_rows.count_sent(tx, item.server_id, item.id)
            day = calendar.day_at(await servers.find(tx, item.server_id), item.first_tried_at)
            await messages.remember_reminder(tx, item, message_id, day.ends_at)
        if is_outdated:
            await messages.redraw_one(tx, message_id, now)

    await ctx.db.transact(work, ctx.now)


async def message_lost(ctx: Context, item: Item) -> None:
    """Forget the item's message, which is no longer on Discord."""
    async with ctx.db.exclusive() as db:
        await messages.forget(db, item.message_id)


async def failed(ctx: Context, item: Item, problem: Problem) -> None:
    """Give up on an item, and note why in the server's settings. A refusal pauses posts."""
    async with ctx.db.transaction() as tx:
        await outbox.done(tx, item)
        if item.kind == "start":
            await messages.redraw(tx, item.contest_id, "announcement", ctx.now())
        if item.kind == "roles":
            await outbox.queue_role_sync(tx, item.server_id, ctx.now() + 86400)
            return
        if item.kind == "reminder" and problem.cause == "gone":
            await reminders.channel_gone(tx, item.server_id, item.channel_id, ctx.now())
        if item.kind in _UNASKED:
            return
        server = (await servers.find(tx, item.server_id))._replace(post_problem=str(problem))
        if problem.cause != "tries" and server.channel_id == item.channel_id:
            server = server._replace(post_due_at=None)
        if item.kind == "day":  # so that the next one carries its news
            server = server._replace(posted_date=item.detail)
        await servers.save(tx, server)
