"""How each kind of item in the outbox is delivered."""

from collections.abc import Awaitable, Callable
from datetime import UTC, datetime

import discord

from bot.services.contests import news
from bot.services.context import Context
from bot.services.scheduler import deliveries
from bot.storage.contests import Contest
from bot.storage.outbox import Item, ItemKind
from bot.storage.servers import Cause, Problem
from bot.ui import permissions
from bot.ui.screen import Screen
from cogs.contests import day_post, duel_screen, entering, standings
from cogs.scheduler.courier import Courier, Handler

HISTORY_SEARCHED = 500

Draw = Callable[[Context, Contest, str | None], Awaitable[Screen]]
"""Draws a message from its contest and its detail, both to send it and to edit it."""

_DRAWINGS: dict[ItemKind, Draw] = {
    "day": day_post.draw,
    "announcement": lambda ctx, contest, _detail: entering.screen_of(ctx, contest),
    "podium": standings.podium_post,
    "start": standings.start_post,
    "accepted": duel_screen.accepted_post,
    "decided": duel_screen.decided_post,
}
_CAUSES: dict[int, Cause] = {10003: "gone", 50001: "unseen", 50013: "forbidden"}


async def _post(courier: Courier, item: Item) -> None:
    ctx = courier.ctx
    if not (contest := await deliveries.contest_of(ctx, item)):
        return
    if problem := _obstacle(courier.client, item):
        await deliveries.failed(ctx, item, problem)
        return
    try:
        message_id = await _sent_before(courier, item) or await _send(courier, item, contest)
    except (discord.Forbidden, discord.NotFound) as error:
        cause = _CAUSES.get(error.code, "refused")
        await deliveries.failed(ctx, item, Problem(cause, item.channel_id, str(error.code)))
    else:
        await deliveries.sent(ctx, item, message_id)


async def _post_day(courier: Courier, item: Item) -> None:
    """One whose day is over is left for the next day's post to replace, which carries its news."""
    ctx = courier.ctx
    if (today := await deliveries.contest_of(ctx, item)) and today.ends_at > ctx.now():
        is_ready = await news.is_ready(ctx, today)
        await (_post(courier, item) if is_ready else deliveries.postpone(ctx, item))


async def _post_if_running(courier: Courier, item: Item) -> None:
    contest = await deliveries.contest_of(courier.ctx, item)
    if contest and contest.is_live and contest.ends_at > courier.ctx.now():
        await _post(courier, item)
    else:
        await deliveries.done(courier.ctx, item)


async def _edit(courier: Courier, item: Item) -> None:
    """Only a message that is gone is given up. A refusal can pass, as when a thread reopens."""
    ctx = courier.ctx
    await courier.pace()
    message = await deliveries.message_of(ctx, item)
    contest = await deliveries.contest_of(ctx, item)
    if not (message and contest and courier.client.get_guild(item.server_id)):
        await deliveries.done(ctx, item)
        return
    screen = await _DRAWINGS[message.kind](ctx, contest, message.detail)
    channel = courier.client.get_partial_messageable(message.channel_id)
    try:
        await channel.get_partial_message(message.id).edit(**screen.to_edit())
    except discord.NotFound:
        await deliveries.message_lost(ctx, item)
    else:
        await deliveries.done(ctx, item)


HANDLERS: dict[ItemKind, Handler] = {
    "day": _post_day,
    "announcement": _post,
    "podium": _post,
    "start": _post_if_running,
    "accepted": _post_if_running,
    "decided": _post,
    "edit": _edit,
}


async def _send(courier: Courier, item: Item, contest: Contest) -> int:
    await courier.pace()  # first, so that a batch's queries are spread out too
    screen = await _DRAWINGS[item.kind](courier.ctx, contest, item.detail)
    channel = courier.client.get_partial_messageable(item.channel_id)
    nonce = f"{item.id}@{int(item.first_tried_at)}"
    return (await channel.send(**screen.to_send(_mark(item)), nonce=nonce)).id


async def _sent_before(courier: Courier, item: Item) -> int | None:
    """An earlier try may have arrived unrecorded, and a nonce only lasts a few minutes."""
    if item.attempts > 1:
        await courier.pace()
        channel = courier.client.get_partial_messageable(item.channel_id)
        since = datetime.fromtimestamp(item.first_tried_at - 60, UTC)
        async for message in channel.history(after=since, limit=HISTORY_SEARCHED):
            if message.author == courier.client.user and _first_id(message).endswith(_mark(item)):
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
    """Checked first, as Discord can drop an embed, or hide the history, without an error."""
    if client.get_guild(item.server_id) is None:
        return Problem("absent", item.channel_id)
    channel = client.get_channel(item.channel_id)
    if isinstance(channel, discord.abc.GuildChannel | discord.Thread) and (
        lacking := permissions.missing(channel.permissions_for(channel.guild.me), channel)
    ):
        return Problem("lacking", item.channel_id, ",".join(lacking))
    return None
