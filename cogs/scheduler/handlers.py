"""How each kind of item in the outbox is delivered."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import discord

from bot.services import together
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.daily import dailies, finales, news, reminders
from bot.services.results import leaderboards
from bot.services.scheduler import deliveries
from bot.services.server import roles
from bot.services.tournaments import league
from bot.storage.contests import Contest
from bot.storage.sending.messages import Message
from bot.storage.sending.outbox import Item, ItemKind
from bot.storage.servers import Cause, Problem
from bot.ui import permissions
from bot.ui.screen import Screen, button, flow
from bot.ui.words import say
from cogs import routes
from cogs.circles import card
from cogs.contests import entering, mentions, standings
from cogs.daily import day_post, finale, reminder
from cogs.duels import duel_screen
from cogs.scheduler.courier import Courier, Handler
from cogs.scorecards import scorecard
from cogs.server import rewards
from cogs.together import screens as together_screens

HISTORY_SEARCHED = 500

Draw = Callable[[Context, Contest, str | None], Awaitable[Screen]]
"""Draws a message from its contest and its detail, both to send it and to edit it."""


async def _announcement(ctx: Context, contest: Contest, ended_id: str | None) -> Screen:
    """A league's opens with the podium of the league that has just ended, if it has one."""
    screen = await entering.screen_of(ctx, contest)
    ended = ended_id and await lifecycle.current(ctx, contest.server_id, int(ended_id))
    if not (ended and await leaderboards.podium(ctx, ended)):
        return screen
    podium = await standings.podium_post(ctx, ended, None)
    last_week = button(say("Last week"), routes.contests.see.id(ended.id))
    buttons = [*(it for row in screen.rows for it in row), last_week]
    return Screen([podium.embeds[0].remove_footer(), *screen.embeds], flow(*buttons))


_DRAWINGS: dict[ItemKind, Draw] = {
    "finale": finale.draw,
    "announcement": _announcement,
    "podium": standings.podium_post,
    "start": standings.start_post,
    "accepted": duel_screen.accepted_post,
    "decided": duel_screen.decided_post,
}
_CALLING = ("day", "announcement", "start")  # these mention the server's role
_CAUSES: dict[int, Cause] = {10003: "gone", 50001: "unseen", 50013: "forbidden"}


async def _draw(courier: Courier, kind: ItemKind, contest: Contest, detail: str | None) -> Screen:
    if kind == "day":
        return await day_post.draw(courier.ctx, contest, detail, courier.client.art.grid(False))
    return await _DRAWINGS[kind](courier.ctx, contest, detail)


def _calls_role(ctx: Context, kind: ItemKind, contest: Contest) -> bool:
    return kind in _CALLING and not contest.traits.invited_only and contest.starts_at <= ctx.now()


async def _post(courier: Courier, item: Item) -> None:
    if contest := await deliveries.contest_of(courier.ctx, item):

        async def draw() -> Screen:
            screen = await _draw(courier, item.kind, contest, item.detail)
            if contest.state == "invited" and contest.guest_id:  # if the challenge mentions them
                return screen._replace(ping=[contest.guest_id])
            if not _calls_role(courier.ctx, item.kind, contest):
                return screen
            return screen.calling(
                await mentions.role_to_mention(courier.client, courier.ctx, item.server_id)
            )

        await _send_once(courier, item, draw)


async def _remind(courier: Courier, item: Item) -> None:
    ctx, server = courier.ctx, courier.client.get_guild(item.server_id)
    owed = await reminders.carried_by(ctx, item.server_id, item.id)
    # With no members intent, Discord does not say who leaves.
    for player_id in owed.doubtful if owed and server else ():
        if server and not await rewards.find_member(server, player_id, courier.pace):
            await reminders.turn_off(ctx, item.server_id, player_id)
    if owed := await reminders.carried_by(ctx, item.server_id, item.id):

        async def draw() -> Screen:
            return reminder.message(owed)

        await _send_once(courier, item, draw)
    else:
        await deliveries.done(ctx, item)


async def _review_roles(courier: Courier, item: Item) -> None:
    await rewards.review(courier.client, courier.ctx, item, courier.pace)


async def _post_day(courier: Courier, item: Item) -> None:
    """One whose day is over is left for the next day's post to replace, which carries its news."""
    ctx = courier.ctx
    if (today := await deliveries.contest_of(ctx, item)) and today.ends_at > ctx.now():
        if await news.is_ready(ctx, today):
            await news.compose(ctx, today, item.detail)
            await _post(courier, item)
        else:
            await deliveries.postpone(ctx, item)


async def _post_resting(courier: Courier, item: Item) -> None:
    async def draw() -> Screen:
        return day_post.resting()

    await _send_once(courier, item, draw)


async def _post_finale(courier: Courier, item: Item) -> None:
    last = await deliveries.contest_of(courier.ctx, item)
    has_news = last and await finales.give_awards(courier.ctx, last)
    await (_post(courier, item) if has_news else deliveries.done(courier.ctx, item))


async def _post_podium(courier: Courier, item: Item) -> None:
    """Not if it is empty, or if the next league's announcement shows it."""
    ctx = courier.ctx
    contest = await deliveries.contest_of(ctx, item)
    has_news = bool(contest and await leaderboards.podium(ctx, contest))
    if contest and has_news and contest.traits.scheduled:
        await dailies.queue_post(ctx, item.server_id)  # which decides whether the league rests
        has_news = not await league.hand_over_podium(ctx, contest)
    await (_post(courier, item) if has_news else deliveries.done(ctx, item))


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
    if not (message and courier.client.get_guild(item.server_id)):
        if message:
            await courier.client.edit_tokens.edit(
                message.id, partial(_redrawn, courier, item, message)
            )
        await deliveries.done(ctx, item)
        return
    sent = courier.client.get_partial_messageable(message.channel_id).get_partial_message(
        message.id
    )
    with suppress(discord.NotFound):
        if message.kind != "reminder":
            if screen := await _redrawn(courier, item, message):
                await sent.edit(**screen.to_edit())
            await deliveries.done(ctx, item)
            return
        if owed := await reminders.carried_by(ctx, item.server_id, int(message.detail or 0)):
            await sent.edit(**reminder.message(owed).to_edit())
            await deliveries.postpone(ctx, item, owed.closes_at)
            return
        await sent.delete()
    await deliveries.message_lost(ctx, item)


async def _redrawn(courier: Courier, item: Item, message: Message) -> Screen | None:
    ctx = courier.ctx
    if message.kind == "scorecard":
        return await scorecard.draw(ctx, item.server_id, int(message.detail or 0))
    if message.kind == "circle":
        daily = await lifecycle.current(ctx, item.server_id, int(message.detail or 0))
        return await card.draw(ctx, message.channel_id, daily)
    if message.kind == "together":
        shared = await together.find(ctx, int(message.detail or 0))
        return shared and together_screens.draw(shared, courier.client.art)
    if not (contest := await deliveries.contest_of(ctx, item)):
        return None
    screen = await _draw(courier, message.kind, contest, message.detail)
    called = _calls_role(ctx, message.kind, contest)
    # An edit notifies nobody, but the mention stays for those whom it brought here.
    return screen.calling(await roles.to_mention(ctx, item.server_id)) if called else screen


HANDLERS: dict[ItemKind, Handler] = {
    "day": _post_day,
    "announcement": _post,
    "resting": _post_resting,
    "finale": _post_finale,
    "podium": _post_podium,
    "start": _post_if_running,
    "accepted": _post_if_running,
    "decided": _post,
    "reminder": _remind,
    "roles": _review_roles,
    "edit": _edit,
}


async def _send_once(courier: Courier, item: Item, draw: Callable[[], Awaitable[Screen]]) -> None:
    ctx = courier.ctx
    if problem := _obstacle(courier.client, item):
        await deliveries.failed(ctx, item, problem)
        return
    try:
        if not (message_id := await _sent_before(courier, item)):
            await courier.pace()  # first, so that a batch's queries are spread out too
            channel = courier.client.get_partial_messageable(item.channel_id)
            nonce = f"{item.id}@{int(item.first_tried_at)}"
            message_id = (await channel.send(**(await draw()).to_send(_mark(item)), nonce=nonce)).id
    except (discord.Forbidden, discord.NotFound) as error:
        cause = _CAUSES.get(error.code, "refused")
        await deliveries.failed(ctx, item, Problem(cause, item.channel_id, str(error.code)))
    else:
        await deliveries.sent(ctx, item, message_id)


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
