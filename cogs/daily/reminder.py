"""Remind me: its buttons, and the message that mentions those who have not finished."""

import discord

from bot.client import AcesUp
from bot.sentences import Refusal, moment
from bot.services.daily import reminders
from bot.services.play import finished
from bot.storage import servers
from bot.storage.games import Game
from bot.storage.sending import reminder_rows
from bot.storage.sending.messages import Message
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import Component, Screen, button, flow
from bot.ui.words import say
from cogs import live, shortcuts
from cogs.play import ending
from cogs.play.ending import Addition


def post_button() -> Component:
    return button(_label(True), remind_me.id())


@ending.addition(order=40)
async def add_to_ending(request: Request, game: Game) -> Addition:
    if not (game.traits.streak and request.guild) or game.hidden:
        return Addition()
    lines = []
    match await reminders.take_notice(request.ctx, request.player):
        case "moved", channel_id:
            moved = say(
                "🔔 I can't reach the thread for your reminders, so they come in {channel} now.",
                channel=f"<#{channel_id}>",
            )
            lines.append(moved)
        case "stopped", _:
            lines.append(say("🔕 Your reminders have stopped, as I can't reach their channel."))
    wanted = not await reminder_rows.is_on(
        request.ctx.db.reader, request.player.server_id, request.player.id
    )
    return Addition(lines, [button(_label(wanted), choose_on_ending.id(game.id, wanted))])


@route("remind")
async def remind_me(request: Request) -> None:
    await choose.handle(request, True)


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


async def _leave_out_leavers(bot: AcesUp, message: Message) -> live.Decision:
    """Stop the reminders of members who have left. Discord does not say, so they are looked up."""
    ctx, server = bot.ctx, bot.get_guild(message.server_id)
    if not (server and (reminder := await reminders.pending(ctx, message))):
        return "drop"
    for player_id in reminder.may_have_left:
        await ctx.throttle()
        try:
            await server.fetch_member(player_id)
        except discord.NotFound:
            await reminders.turn_off(ctx, message.server_id, player_id)
    return "send"


@live.kind(
    "reminder",
    prepare=_leave_out_leavers,
    on_sent=reminder_rows.count_sent,
    on_failed=reminders.note_failure,
)
async def draw(bot: AcesUp, message: Message) -> Screen | None:
    """Mention those who have not finished. It is deleted once all have, or at the close."""
    if not (reminder := await reminders.pending(bot.ctx, message)):
        return None
    call = say(
        "🔔 Today's daily closes {when}, and you have not finished it.",
        when=moment(reminder.closes_at),
    )
    rows = flow(shortcuts.play_daily(), _choice(False))
    screen = Screen(rows=rows, content=call, redraw_at=reminder.closes_at)
    return screen.mentioning(reminder.player_ids)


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
    server, parent_id = await servers.find(ctx.db.reader, player.server_id), None
    if not (channel_id := server.posts_channel_id):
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
    if not (live.can_post(request) and request.may_post):
        raise Refusal(
            "I can't remind you in this channel. Try another, or ask an admin to choose one for "
            "daily posts with `/server settings`."
        )
    return request.player.channel_id
