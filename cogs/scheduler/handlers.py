"""How each kind of item in the outbox is delivered."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.daily import dailies, finales, news, reminders
from bot.services.results import leaderboards
from bot.services.scheduler import deliveries
from bot.services.server import roles
from bot.services.together import boards
from bot.services.tournaments import league
from bot.storage.contests import Contest
from bot.storage.sending.messages import Message
from bot.storage.sending.outbox import Item, ItemKind
from bot.ui.screen import Screen, button, flow
from bot.ui.words import say
from cogs import routes
from cogs.circles import card
from cogs.contests import entering, mentions, standings
from cogs.daily import day_post, finale, reminder
from cogs.duels import duel_screen
from cogs.scheduler.send_once import send_once
from cogs.scheduler.sender import Handler, OutboxSender
from cogs.scorecards import scorecard
from cogs.server import rewards
from cogs.together import screens as together_screens

Draw = Callable[[Context, Contest, str | None], Awaitable[Screen]]
"""Draws a message from its contest and its detail, both to send it and to edit it."""


async def _announcement(ctx: Context, contest: Contest, ended_id: str | None) -> Screen:
    """A contest's announcement. A league's opens with the podium of the one before."""
    screen = await entering.screen_of(ctx, contest)
    ended = ended_id and await lifecycle.current(ctx, contest.server_id, int(ended_id))
    if not (ended and await leaderboards.podium(ctx, ended)):
        return screen
    podium = await standings.podium_post(ctx, ended, None)
    last_week = button(say("Last week"), routes.contests.see.id(ended.id))
    buttons = [*(it for row in screen.rows for it in row), last_week]
    return Screen([podium.embeds[0].remove_footer(), *screen.embeds], flow(*buttons))


_DRAWINGS: dict[ItemKind, Draw] = {
    "day": day_post.draw,
    "finale": finale.draw,
    "announcement": _announcement,
    "podium": standings.podium_post,
    "start": standings.start_post,
    "accepted": duel_screen.accepted_post,
    "decided": duel_screen.decided_post,
}
_MENTIONING_ROLE = ("day", "announcement", "start")  # these mention the server's role


def _mentions_role(ctx: Context, kind: ItemKind, contest: Contest) -> bool:
    return (
        kind in _MENTIONING_ROLE
        and not contest.traits.invited_only
        and contest.starts_at <= ctx.now()
    )


async def _post(sender: OutboxSender, item: Item) -> None:
    if contest := await deliveries.contest_of(sender.ctx, item):
        await send_once(sender, item, partial(_new_post, sender, item, contest))


async def _new_post(sender: OutboxSender, item: Item, contest: Contest) -> Screen:
    """The item's message, with whom it notifies."""
    screen = await _DRAWINGS[item.kind](sender.ctx, contest, item.detail)
    if contest.state == "invited" and contest.guest_id:  # if the challenge mentions them
        return screen._replace(ping=[contest.guest_id])
    if not _mentions_role(sender.ctx, item.kind, contest):
        return screen
    return screen.mentioning_role(
        await mentions.role_to_mention(sender.client, sender.ctx, item.server_id)
    )


async def _remind(sender: OutboxSender, item: Item) -> None:
    ctx, server = sender.ctx, sender.client.get_guild(item.server_id)
    pending = await reminders.for_outbox_item(ctx, item.server_id, item.id)
    # With no members intent, Discord does not say who leaves.
    for player_id in pending.may_have_left if pending and server else ():
        if server and not await rewards.find_member(server, player_id, sender.throttle):
            await reminders.turn_off(ctx, item.server_id, player_id)
    if pending := await reminders.for_outbox_item(ctx, item.server_id, item.id):

        async def draw() -> Screen:
            return reminder.message(pending)

        await send_once(sender, item, draw)
    else:
        await deliveries.done(ctx, item)


async def _review_roles(sender: OutboxSender, item: Item) -> None:
    await rewards.review(sender.client, sender.ctx, item, sender.throttle)


async def _post_day(sender: OutboxSender, item: Item) -> None:
    """Post the day's news. If that day is over, the next day's post replaces it."""
    ctx = sender.ctx
    if (today := await deliveries.contest_of(ctx, item)) and today.ends_at > ctx.now():
        if await news.is_ready(ctx, today):
            await news.compose(ctx, today, item.detail)
            await send_once(sender, item, partial(_new_post, sender, item, today))
        else:
            await deliveries.postpone(ctx, item)


async def _post_resting(sender: OutboxSender, item: Item) -> None:
    async def draw() -> Screen:
        return day_post.resting()

    await send_once(sender, item, draw)


async def _post_finale(sender: OutboxSender, item: Item) -> None:
    last = await deliveries.contest_of(sender.ctx, item)
    has_news = last and await finales.give_awards(sender.ctx, last)
    await (_post(sender, item) if has_news else deliveries.done(sender.ctx, item))


async def _post_podium(sender: OutboxSender, item: Item) -> None:
    """Post a contest's podium, unless it is empty or the next league's post shows it."""
    ctx = sender.ctx
    contest = await deliveries.contest_of(ctx, item)
    has_news = bool(contest and await leaderboards.podium(ctx, contest))
    if contest and has_news and contest.traits.scheduled:
        await dailies.queue_post(ctx, item.server_id)  # which decides whether the league rests
        has_news = not await league.hand_over_podium(ctx, contest)
    await (_post(sender, item) if has_news else deliveries.done(ctx, item))


async def _post_if_running(sender: OutboxSender, item: Item) -> None:
    contest = await deliveries.contest_of(sender.ctx, item)
    if contest and contest.is_live and contest.ends_at > sender.ctx.now():
        await _post(sender, item)
    else:
        await deliveries.done(sender.ctx, item)


async def _edit(sender: OutboxSender, item: Item) -> None:
    """Redraw a message. It is given up only if it is gone, as a refusal can pass."""
    ctx = sender.ctx
    await sender.throttle()
    message = await deliveries.message_of(ctx, item)
    if not (message and sender.client.get_guild(item.server_id)):
        if message:
            await sender.client.edit_tokens.edit(
                message.id, partial(_redrawn, sender, item, message)
            )
        await deliveries.done(ctx, item)
        return
    sent = sender.client.get_partial_messageable(message.channel_id).get_partial_message(message.id)
    with suppress(discord.NotFound):
        if message.kind != "reminder":
            if screen := await _redrawn(sender, item, message):
                await sent.edit(**screen.to_edit())
            await deliveries.done(ctx, item)
            return
        if pending := await reminders.for_outbox_item(
            ctx, item.server_id, int(message.detail or 0)
        ):
            await sent.edit(**reminder.message(pending).to_edit())
            await deliveries.postpone(ctx, item, pending.closes_at)
            return
        await sent.delete()
    await deliveries.message_lost(ctx, item)


async def _redrawn(sender: OutboxSender, item: Item, message: Message) -> Screen | None:
    ctx = sender.ctx
    if message.kind == "scorecard":
        return await scorecard.draw(ctx, item.server_id, int(message.detail or 0))
    if message.kind == "circle":
        daily = await lifecycle.current(ctx, item.server_id, int(message.detail or 0))
        return await card.draw(ctx, message.channel_id, daily)
    if message.kind == "together":
        shared = await boards.find(ctx, int(message.detail or 0))
        return shared and together_screens.draw(shared, sender.client.art)
    if not (contest := await deliveries.contest_of(ctx, item)):
        return None
    screen = await _DRAWINGS[message.kind](ctx, contest, message.detail)
    called = _mentions_role(ctx, message.kind, contest)
    # An edit notifies nobody, but the mention stays for those whom it brought here.
    return screen.mentioning_role(await roles.to_mention(ctx, item.server_id)) if called else screen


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
