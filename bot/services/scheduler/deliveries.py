"""Claiming the items that are due in the outbox, and recording how each delivery went."""

from collections.abc import Awaitable, Callable, Collection

from bot.services.context import Context
from bot.storage import servers
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox
from bot.storage.sending.messages import Message
from bot.storage.sending.outbox import Item
from bot.storage.servers import Problem

BATCH = 20
MOST_ATTEMPTS = 40  # which outlasts an outage of 18 hours
RETRY_SECONDS = 30  # doubled at each of the first attempts
POSTPONE_SECONDS = 1
ROWS_PER_STEP = 200

OnSent = Callable[[Connection, Message, float], Awaitable[None]]
OnFailed = Callable[[Connection, Message, Problem, float], Awaitable[None]]


async def claim(ctx: Context, busy_channels: Collection[int]) -> list[Item]:
    """Take the items that are due. One that is not then marked done falls due again."""
    if not (due := await outbox.due(ctx.db.reader, ctx.now(), busy_channels, BATCH)):
        return []
    async with ctx.db.transaction() as tx:
        items = await outbox.claim(tx, due, now := ctx.now(), RETRY_SECONDS)
        for item in items:
            if item.message_id:
                await messages.note_edit(tx, item.message_id, now)
    return items


async def done(ctx: Context, item: Item) -> None:
    async with ctx.db.exclusive() as db:
        await outbox.done(db, item)


async def postpone(ctx: Context, item: Item) -> None:
    async with ctx.db.exclusive() as db:
        await outbox.postpone(db, item, ctx.now() + POSTPONE_SECONDS)


async def post_later(ctx: Context, message: Message, interaction_id: int) -> None:
    """Queue a message that was an interaction's answer, and that may have arrived or not."""
    async with ctx.db.transaction() as tx:
        await messages.unqueue(tx, message)
        await outbox.add(
            tx,
            message.kind,
            message.server_id,
            message.channel_id,
            ctx.now(),
            contest_id=message.contest_id,
            detail=message.detail,
            interaction_id=interaction_id,
        )


async def record(
    ctx: Context,
    message: Message,
    names_removed: int | None,
    on_sent: OnSent | None,
    redraw_at: float | None = None,
) -> None:
    """Record a message that has arrived. If a name was removed on its way, have it redrawn.

    `names_removed` is the context's count from before it was drawn, or None if that is not known.
    """
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        await messages.unqueue(tx, message)
        await messages.remember(tx, message, now)
        if on_sent:
            await on_sent(tx, message, now)
        if names_removed != ctx.names_removed:
            await messages.redraw_one(tx, message.id, now)
        elif redraw_at:
            await messages.redraw_one(tx, message.id, redraw_at, outbox.LIVE_COUNTS)


async def edited(ctx: Context, item: Item, *, is_gone: bool, again_at: float | None) -> None:
    if not (is_gone or again_at):
        await done(ctx, item)
        return
    async with ctx.db.transaction() as tx:
        await outbox.done(tx, item)
        if again_at:
            await messages.redraw_one(tx, item.message_id, again_at, outbox.LIVE_COUNTS)
        else:
            await messages.forget(tx, item.message_id)


async def give_up(ctx: Context, item: Item, problem: Problem, on_failed: OnFailed | None) -> None:
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        await outbox.done(tx, item)
        if item.kind == outbox.ROLES:
            await outbox.queue_role_sync(tx, item.server_id, now + 86400)
        if on_failed:
            await on_failed(tx, messages.of_item(item), problem, now)


async def tell_managers(tx: Connection, message: Message, problem: Problem, _now: float) -> None:
    """Note in the server's settings why a post failed. A refusal in its channel pauses posts."""
    server = (await servers.find(tx, message.server_id))._replace(post_problem=str(problem))
    if problem.cause != "tries" and server.channel_id == message.channel_id:
        server = server._replace(post_due_at=None)
    await servers.save(tx, server)


async def forget_old(ctx: Context) -> None:
    """Stop keeping old messages up to date, unless they are a contest's."""
    await ctx.db.in_steps(lambda tx: messages.forget_some_old(tx, ctx.now(), ROWS_PER_STEP))
