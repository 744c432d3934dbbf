"""Posting an outbox item exactly once, however often it is tried."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord

from bot.services.scheduler import deliveries
from bot.storage.sending.outbox import Item
from bot.storage.servers import Cause, Problem
from bot.ui import permissions
from bot.ui.screen import Screen
from cogs.scheduler.sender import OutboxSender

HISTORY_SEARCHED = 500
_CAUSES: dict[int, Cause] = {10003: "gone", 50001: "unseen", 50013: "forbidden"}


async def send_once(
    sender: OutboxSender, item: Item, draw: Callable[[], Awaitable[Screen]]
) -> None:
    """Post the item unless an earlier try arrived, and record how that went."""
    ctx = sender.ctx
    if problem := _obstacle(sender.client, item):
        await deliveries.failed(ctx, item, problem)
        return
    try:
        if not (message_id := await _sent_before(sender, item)):
            await sender.throttle()  # first, so that a batch's queries are spread out too
            channel = sender.client.get_partial_messageable(item.channel_id)
            nonce = f"{item.id}@{int(item.first_tried_at)}"
            message_id = (await channel.send(**(await draw()).to_send(_mark(item)), nonce=nonce)).id
    except (discord.Forbidden, discord.NotFound) as error:
        cause = _CAUSES.get(error.code, "refused")
        await deliveries.failed(ctx, item, Problem(cause, item.channel_id, str(error.code)))
    else:
        await deliveries.sent(ctx, item, message_id)


async def _sent_before(sender: OutboxSender, item: Item) -> int | None:
    """The id of an earlier try that arrived unrecorded. A nonce lasts only a few minutes."""
    if item.attempts > 1:
        await sender.throttle()
        channel = sender.client.get_partial_messageable(item.channel_id)
        since = datetime.fromtimestamp(item.first_tried_at - 60, UTC)
        async for message in channel.history(after=since, limit=HISTORY_SEARCHED):
            if message.author == sender.client.user and _first_id(message).endswith(_mark(item)):
                return message.id
    return None


def _mark(item: Item) -> str:
    return f"|post{item.id}"


def _first_id(message: discord.Message) -> str:
    for row in message.components:
        for component in getattr(row, "children", ()):
            return component.custom_id or ""
    return ""


def _obstacle(client: discord.Client, item: Item) -> Problem | None:
    """Why the post cannot go out. Discord can drop an embed or hide history without error."""
    if client.get_guild(item.server_id) is None:
        return Problem("absent", item.channel_id)
    channel = client.get_channel(item.channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and (
        lacking := permissions.missing(channel.permissions_for(channel.guild.me), channel)
    ):
        return Problem("lacking", item.channel_id, ",".join(lacking))
    return None
