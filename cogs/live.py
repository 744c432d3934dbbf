"""Live messages: the bot's public messages that it keeps up to date.

A feature declares each kind once, with `@live.kind("name")` on the function that draws it. A use
case has one posted with `outbox.add(tx, "name", ...)`, or a request answers with one through
`post`. Either way it is recorded, and drawn again when `messages.redraw...` asks, when its contest
ends, and when somebody whom it may name is hidden or deletes their data.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Literal, NamedTuple, cast

import discord

from bot.client import AcesUp
from bot.sentences import Refusal
from bot.services.contests import lifecycle
from bot.services.scheduler import deliveries
from bot.services.scheduler.deliveries import OnFailed, OnSent
from bot.storage.contests import Contest
from bot.storage.sending import messages
from bot.storage.sending.messages import Message
from bot.ui import failures, permissions
from bot.ui.request import Request
from bot.ui.screen import Screen
from bot.ui.words import say

Draw = Callable[[AcesUp, Message], Awaitable[Screen | None]]
"""Draws the message as it should be now. With None it is not posted, or is deleted."""
Decision = Literal["send", "wait", "drop"]
Prepare = Callable[[AcesUp, Message], Awaitable[Decision]]

_log = logging.getLogger(__name__)


class MessageKind(NamedTuple):
    draw: Draw
    prepare: Prepare | None
    on_sent: OnSent | None
    on_failed: OnFailed | None


KINDS: dict[str, MessageKind] = {}


def kind(
    name: str,
    *,
    prepare: Prepare | None = None,
    on_sent: OnSent | None = None,
    on_failed: OnFailed | None = None,
) -> Callable[[Draw], Draw]:
    """Declare a kind of message. Its name is stored, so it must never change.

    The outbox calls `prepare` before each try to post one. `on_sent` runs in the transaction that
    records a message, and `on_failed` in the one that gives it up. A post needs a button: a retry
    knows it by that.
    """

    def declare(draw: Draw) -> Draw:
        assert name not in KINDS, f"two kinds of message are named {name}"
        KINDS[name] = MessageKind(draw, prepare, on_sent, on_failed)
        return draw

    return declare


async def contest_of(bot: AcesUp, message: Message) -> Contest:
    return await lifecycle.find(bot.ctx.db.reader, message.server_id, message.contest_id or 0)


async def if_running(bot: AcesUp, message: Message) -> Decision:
    """A `prepare` for a post that is of no use once its contest is over."""
    contest = await contest_of(bot, message)
    return "send" if contest.is_live_at(bot.ctx.now()) else "drop"


def here(
    request: Request, kind: str, *, contest_id: int | None = None, detail: object = None
) -> Message:
    """A message of that kind, for the request's channel."""
    player, stored = request.player, None if detail is None else str(detail)
    return Message(kind, player.server_id, player.channel_id, contest_id, stored)


async def post(
    request: Request,
    message: Message,
    screen: Screen | None = None,
    *,
    take_back: Callable[[], Awaitable[None]] | None = None,
) -> bool:
    """Answer with the message, drawn unless a screen is given. Returns whether it is public.

    If Discord does not take the answer, the outbox posts it. Where that cannot be, or if Discord
    makes the answer private, `take_back` undoes what is of no use without the message.
    """
    screen = screen or await _draw(request, message)
    if not await request.may_publish():
        await request.send(screen)
        return False
    try:
        message_id = await request.send(screen, private=False) or 0
    except Exception as error:
        is_lost = failures.is_outage(error) or failures.is_unanswerable(error)
        if not (is_lost and can_post(request)):
            if take_back:
                await take_back()
            raise
        _log.warning("Discord did not take a public answer, which is now queued: %s", error)
        await deliveries.post_later(request.ctx, message, request.interaction.id)
        request.wake_outbox()
        raise Refusal(
            "That worked, but Discord didn't take my message. I'll post it here as soon as I can: "
            "there is no need to ask again."
        ) from None
    if not request.was_private:
        await _record(request, message._replace(id=message_id))
        return True
    if take_back:
        await take_back()
    with suppress(discord.HTTPException):
        await request.interaction.followup.delete_message(message_id)
    await request.tell(
        say(
            "Nothing was posted, as Discord would show it to you alone. Slow mode and AutoMod "
            "can do that, and so can lacking **Embed Links** or **Use External Apps** here."
        )
    )
    return False


async def refresh(request: Request, message: Message) -> None:
    """Answer by redrawing the pressed message: as it is recorded, or else as this one."""
    assert request.interaction.message
    message = message._replace(id=request.interaction.message.id)
    recorded = await messages.find(request.ctx.db.reader, message.id)
    await update(request, await _draw(request, recorded or message))
    if not (recorded or request.on_private_message):
        await _record(request, message)


async def update(request: Request, screen: Screen) -> None:
    """Answer by changing the pressed live message to a screen that is drawn already."""
    await request.update(screen)
    if (pressed := request.interaction.message) and not request.on_private_message:
        await _hold_token(request, pressed.id)
        if request.names_removed != request.ctx.names_removed:
            async with request.ctx.db.exclusive() as db:
                await messages.redraw_one(db, pressed.id, request.ctx.now())
            request.wake_outbox()


def can_post(request: Request) -> bool:
    """Whether the bot can post and edit in the request's channel by itself."""
    interaction, channel = request.interaction, request.interaction.channel
    if not request.guild or permissions.missing(interaction.app_permissions, channel):
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        return interaction.client.get_channel(channel.id) is not None  # only once it was added
    return True


def _bot(request: Request) -> AcesUp:
    return cast("AcesUp", request.interaction.client)


async def _draw(request: Request, message: Message) -> Screen:
    async with request.for_everyone():
        screen = await KINDS[message.kind].draw(_bot(request), message)
        return screen or Screen(content=say("This message is out of date."))


async def _record(request: Request, message: Message) -> None:
    await _hold_token(request, message.id)
    await deliveries.record(
        request.ctx, message, request.names_removed, KINDS[message.kind].on_sent
    )
    request.wake_outbox()


async def _hold_token(request: Request, message_id: int) -> None:
    if not can_post(request):
        async with request.for_everyone():
            _bot(request).edit_tokens.hold(message_id, request.interaction.followup)
