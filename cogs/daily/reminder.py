"""Remind me: its buttons, and the message that mentions those who have not played."""

from bot.services.daily import reminders
from bot.services.daily.reminders import Reminder
from bot.storage.games import Game
from bot.ui import permissions
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import Component, Screen, button, flow
from bot.ui.words import moment, say
from cogs import shortcuts
from cogs.play import ending
from cogs.play.ending import Addition


def toggle_button(is_on: bool = False) -> Component:
    return button(say("🔕 Stop reminders") if is_on else say("🔔 Remind me"), toggle.id())


@ending.addition(order=40)
async def add_to_ending(request: Request, game: Game) -> Addition:
    if not (game.traits.streak and request.has_bot_user) or game.hidden:
        return Addition()
    return Addition(next_steps=[toggle_button(await reminders.is_on(request.ctx, request.player))])


@route("remind")
async def toggle(request: Request) -> None:
    """One button serves everyone on a post, so each press turns the presser's reminders over."""
    wanted = not await reminders.is_on(request.ctx, request.player)
    await request.send(await _turn(request, wanted))


@route("remind!")
async def choose(request: Request, wanted: bool) -> None:
    await request.replace_if_private(await _turn(request, wanted))


def message(reminder: Reminder) -> Screen:
    call = say(
        "🔔 Today's daily closes {when}, and you have not played it.",
        when=moment(reminder.closes_at),
    )
    mentions = " ".join(f"<@{player_id}>" for player_id in reminder.player_ids)
    rows = flow(shortcuts.play_daily(), choice_button(False))
    return Screen(rows=rows, content=f"{call}\n{mentions}", ping=reminder.player_ids)


def choice_button(wanted: bool) -> Component:
    return button(say("🔔 Remind me") if wanted else say("🔕 Stop reminders"), choose.id(wanted))


async def _turn(request: Request, wanted: bool) -> Screen:
    request.require_server()
    if not wanted:
        await reminders.turn_off(request.ctx, request.player)
        return Screen(content=say("🔕 Reminders are off."), rows=[[choice_button(True)]])
    channel_id = await reminders.posts_go_to(request.ctx, request.player.server_id)
    await reminders.turn_on(request.ctx, request.player, channel_id := channel_id or _here(request))
    content = say(
        "🔔 Reminders are on. If you have not played {hours} hours before a daily closes, I'll "
        "mention you in {channel}. They stop by themselves after a week of being ignored.",
        hours=reminders.HOURS_BEFORE,
        channel=f"<#{channel_id}>",
    )
    return Screen(content=content, rows=[[choice_button(False)]])


def _here(request: Request) -> int:
    interaction = request.interaction
    lacking = permissions.missing(interaction.app_permissions, interaction.channel)
    if lacking or not (request.has_bot_user and request.may_post and interaction.channel_id):
        raise Declined(
            say(
                "I can't remind you in this channel. Try another, or ask an admin to choose one "
                "for daily posts with `/server settings`."
            )
        )
    return interaction.channel_id
