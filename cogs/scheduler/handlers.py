"""Delivering one item of the outbox: posting a live message once, or editing it."""

from datetime import UTC, datetime, timedelta
from functools import partial

import discord

from bot.client import AcesUp
from bot.services.scheduler import deliveries
from bot.storage.sending import messages, outbox
from bot.storage.sending.messages import Message
from bot.storage.sending.outbox import Item
from bot.storage.servers import Cause, Problem
from bot.ui import permissions
from bot.ui.screen import Screen
from cogs import live
from cogs.server import rewards

HISTORY_SEARCHED = 500
_CAUSES: dict[int, Cause] = {10003: "gone", 50001: "unseen", 50013: "forbidden"}


async def deliver(bot: AcesUp, item: Item) -> None:
    """Deliver the item and record that. If this raises, or records nothing, it is tried again."""
    if item.attempts > deliveries.MOST_ATTEMPTS:
        await _give_up(bot, item, Problem("tries", item.channel_id))
    elif item.kind == outbox.ROLES:
        await rewards.sync(bot, bot.ctx, item)
    elif item.kind == outbox.EDIT:
        await _edit(bot, item)
    else:
        await _post(bot, item)


async def _give_up(bot: AcesUp, item: Item, problem: Problem) -> None:
    kind = live.KINDS.get(item.kind)
    await deliveries.give_up(bot.ctx, item, problem, kind.on_failed if kind else None)


async def _post(bot: AcesUp, item: Item) -> None:
    """Post the item's message, unless an earlier try arrived."""
    ctx, kind, message = bot.ctx, live.KINDS[item.kind], messages.of_item(item)
    decision = await kind.prepare(bot, message) if kind.prepare else "send"
    if decision != "send":
        await (deliveries.postpone if decision == "wait" else deliveries.done)(ctx, item)
        return
    if problem := _obstacle(bot, item):
        await _give_up(bot, item, problem)
        return
    try:
        if message_id := await _sent_before(bot, item):
            await deliveries.record(ctx, message._replace(id=message_id), None, kind.on_sent)
            return
        await ctx.throttle()  # first, so that a batch's queries are spread out too
        names_removed = ctx.names_removed
        if not (screen := await kind.draw(bot, message)):
            await deliveries.done(ctx, item)
            return
        channel = bot.get_partial_messageable(item.channel_id)
        nonce = f"{item.id}@{int(item.first_tried_at)}"
        sent = await channel.send(**screen.to_send(_mark(item)), nonce=nonce)
    except (discord.Forbidden, discord.NotFound) as error:
        cause = _CAUSES.get(error.code, "refused")
        await _give_up(bot, item, Problem(cause, item.channel_id, str(error.code)))
    else:
        await deliveries.record(
            ctx, message._replace(id=sent.id), names_removed, kind.on_sent, screen.redraw_at
        )


async def _edit(bot: AcesUp, item: Item) -> None:
    """Redraw or delete a message: with a press's token if one is held, or else in its channel."""
    ctx = bot.ctx
    await ctx.throttle()
    if not (message := await messages.find(ctx.db.reader, item.message_id)):
        return
    draw = partial(live.KINDS[message.kind].draw, bot, message)
    if await bot.edit_tokens.redraw(message.id, draw) or not bot.get_guild(message.server_id):
        await deliveries.done(ctx, item)
        return
    if "view_channel" in _lacking(bot, message.channel_id):
        return  # that may pass, and waiting for it takes no request
    try:
        screen = await _show(bot, message, await draw())
    except discord.Forbidden:
        if bot.get_channel(message.channel_id):
            raise
        await deliveries.done(ctx, item)  # a private thread, of which Discord tells us nothing
    else:
        await deliveries.edited(ctx, item, is_gone=not screen, again_at=screen and screen.redraw_at)


async def _show(bot: AcesUp, message: Message, screen: Screen | None) -> Screen | None:
    """Edit the message, or with no screen delete it. Returns what it shows, if it is there."""
    sent = bot.get_partial_messageable(message.channel_id).get_partial_message(message.id)
    try:
        await (sent.edit(**screen.to_edit()) if screen else sent.delete())
    except discord.NotFound:
        return None
    return screen


async def _sent_before(bot: AcesUp, item: Item) -> int | None:
    """The id of an earlier try that arrived unrecorded. A nonce lasts only a few minutes."""
    if item.attempts == 1 and not item.interaction_id:
        return None
    await bot.ctx.throttle()
    first_try = datetime.fromtimestamp(item.first_tried_at, UTC)
    if item.interaction_id:
        first_try = discord.utils.snowflake_time(item.interaction_id)
    channel = bot.get_partial_messageable(item.channel_id)
    async for message in channel.history(
        after=first_try - timedelta(minutes=1), limit=HISTORY_SEARCHED
    ):
        answers = message.interaction_metadata
        if answers and answers.id == item.interaction_id:
            return message.id
        if message.author == bot.user and _first_id(message).endswith(_mark(item)):
            return message.id
    return None


def _mark(item: Item) -> str:
    return f"|post{item.id}"


def _first_id(message: discord.Message) -> str:
    for row in message.components:
        for component in getattr(row, "children", ()):
            return component.custom_id or ""
    return ""


def _obstacle(bot: AcesUp, item: Item) -> Problem | None:
    """Why the post cannot go out. Discord can drop an embed or hide history without error."""
    if bot.get_guild(item.server_id) is None:
        return Problem("absent", item.channel_id)
    if lacking := _lacking(bot, item.channel_id):
        return Problem("lacking", item.channel_id, ",".join(lacking))
    return None


def _lacking(bot: AcesUp, channel_id: int) -> list[str]:
    """The permissions that the bot is known to lack for posting in the channel."""
    channel = bot.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
        return permissions.missing(channel.permissions_for(channel.guild.me), channel)
    return []
