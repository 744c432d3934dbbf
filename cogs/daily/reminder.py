"""Remind me: its buttons, and the message that mentions those who have not finished."""

from bot.sentences import Refusal, moment
from bot.services.daily import reminders
from bot.services.daily.reminders import Reminder
from bot.services.play import finished
from bot.storage.games import Game
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import Component, Screen, button, flow
from bot.ui.words import say
from cogs import shortcuts
from cogs.play import ending
from cogs.play.ending import Addition


def post_button() -> Component:
    return button(_label(True), remind_me.id())


@ending.addition(order=40)
async def add_to_ending(request: Request, game: Game) -> Addition:
    if not (game.traits.streak and request.has_bot_user) or game.hidden:
        return Addition()
    lines = []
    match await reminders.take_notice(request.ctx, request.player):
        case "moved", channel_id:
            moved = say(
                "🔔 The thread for your reminders was deleted, so they come in {channel} now.",
                channel=f"<#{channel_id}>",
            )
            lines.append(moved)
        case "stopped", _:
            lines.append(say("🔕 Your reminders have stopped, as their channel was deleted."))
    wanted = not await reminders.is_on(request.ctx, request.player)
    return Addition(lines, [button(_label(wanted), choose_on_ending.id(game.id, wanted))])


@route("remind")
async def remind_me(request: Request) -> None:
    """Turn reminders on from a post, or toggle them from an old ending."""
    wanted = not (request.on_private_message and await reminders.is_on(request.ctx, request.player))
    await choose.handle(request, wanted)


@route("remind!")
async def choose(request: Request, wanted: bool) -> None:
    content = await _turn(request, wanted)
    await request.replace_if_private(Screen(content=content, rows=[[_choice(not wanted)]]))


@route("end-remind")
async def choose_on_ending(request: Request, game_id: int, wanted: bool) -> None:
    """Turn reminders on or off. The opposite button takes its place, so taps are guarded."""
    state = await finished.ending(request.ctx, request.player, game_id)
    note = await _turn(request, wanted)
    await ending.show(request, state, request.replace_if_private, note=note, unfolded=True)


def message(reminder: Reminder) -> Screen:
    call = say(
        "🔔 Today's daily closes {when}, and you have not finished it.",
        when=moment(reminder.closes_at),
    )
    mentions = " ".join(f"<@{player_id}>" for player_id in reminder.player_ids)
    rows = flow(shortcuts.play_daily(), _choice(False))
    return Screen(rows=rows, content=f"{call}\n{mentions}", ping=reminder.player_ids)


def _label(wanted: bool) -> str:
    return say("🔔 Remind me") if wanted else say("🔕 Stop reminders")


def _choice(wanted: bool) -> Component:
    return button(_label(wanted), choose.id(wanted))


async def _turn(request: Request, wanted: bool) -> str:
    request.require_server()
    ctx, player = request.ctx, request.player
    if not wanted:
        await reminders.turn_off(ctx, player.server_id, player.id)
        return say("🔕 Reminders are off.")
    channel_id, parent_id = await reminders.posts_go_to(ctx, player.server_id), None
    if not channel_id:
        channel_id = _here(request)
        parent_id = getattr(request.interaction.channel, "parent_id", None)
    in_time = await reminders.turn_on(ctx, player, channel_id, parent_id)
    promise = say(
        "🔔 Reminders are on. If you have not finished a daily {hours} hours before it closes, "
        "I'll mention you in {channel}. They stop by themselves after a week of being ignored.",
        hours=reminders.HOURS_BEFORE,
        channel=f"<#{channel_id}>",
    )
    late = say("**That time has passed for today's daily**, so they start with the next one.")
    return promise if in_time else f"{promise} {late}"


def _here(request: Request) -> int:
    interaction = request.interaction
    lacking = permissions.missing(interaction.app_permissions, interaction.channel)
    if lacking or not (request.has_bot_user and request.may_post and interaction.channel_id):
        raise Refusal(
            "I can't remind you in this channel. Try another, or ask an admin to choose one for "
            "daily posts with `/server settings`."
        )
    return interaction.channel_id
