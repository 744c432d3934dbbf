"""A server's first minute: the welcome, the tap that turns posts on, and when its day begins."""

from datetime import datetime
from typing import Annotated

import discord

from bot.client import AcesUp
from bot.locales import ENGLISH, language_for
from bot.sentences import marked, moment
from bot.services.server import configuration
from bot.storage.games import Game
from bot.storage.sending.messages import Message
from bot.storage.servers import Server
from bot.ui import menus, permissions
from bot.ui.request import Request
from bot.ui.routes import below, route
from bot.ui.screen import FELT, MOST_ROWS, Screen, button, flow
from bot.ui.words import current_language, say
from cogs import live, routes, shortcuts
from cogs.play import ending
from cogs.play.ending import Addition
from cogs.server import clock_menus, settings
from cogs.server.clock_menus import Zone

RECENT_SECONDS = 86400  # since the join, after which a welcome would come out of nowhere
HISTORY_SEARCHED = 300  # messages, on each side of the join
MORNING_HOUR = 7
_LIKELY_ZONES = {
    "en": {
        marked("Los Angeles"): "America/Los_Angeles",
        marked("Chicago"): "America/Chicago",
        marked("New York"): "America/New_York",
        marked("London"): "Europe/London",
        marked("India"): "Asia/Kolkata",
        marked("Sydney"): "Australia/Sydney",
    },
    "de": {marked("Berlin, Vienna, Zurich"): "Europe/Berlin"},
    "es": {
        marked("Madrid"): "Europe/Madrid",
        marked("Mexico City"): "America/Mexico_City",
        marked("Bogotá"): "America/Bogota",
        marked("Santiago"): "America/Santiago",
        marked("Buenos Aires"): "America/Argentina/Buenos_Aires",
    },
    "fr": {
        marked("Paris"): "Europe/Paris",
        marked("Montreal"): "America/Toronto",
        marked("Rabat"): "Africa/Casablanca",
    },
    "pt-BR": {marked("Brasília"): "America/Sao_Paulo", marked("Lisbon"): "Europe/Lisbon"},
}

Hour = Annotated[int, below(24)]


async def greet_new_servers(bot: AcesUp) -> None:
    """Queue the welcome of each server that the bot has joined lately. Safe to repeat."""
    for server in bot.guilds:
        joined_at = _joined_at(server)
        is_recent = joined_at and bot.ctx.now() - joined_at.timestamp() < RECENT_SECONDS
        if is_recent and (channel := _where_to_speak(server)):
            language = language_for(server.preferred_locale.value)
            await configuration.queue_welcome(bot.ctx, server.id, channel.id, language)


def _joined_at(server: discord.Guild | None) -> datetime | None:
    return server.me.joined_at if server and not server.unavailable and server.me else None


def _where_to_speak(server: discord.Guild) -> discord.TextChannel | None:
    for channel in (server.system_channel, *server.text_channels):
        if channel and not permissions.missing(channel.permissions_for(server.me), channel):
            return channel
    return None


async def _unless_greeted_before(bot: AcesUp, message: Message) -> live.Decision:
    """Drop the welcome if the bot has posted in that channel: its database may have been lost."""
    channel = bot.get_partial_messageable(message.channel_id)
    if not (joined_at := _joined_at(bot.get_guild(message.server_id))):
        return "drop"
    await bot.ctx.throttle()
    try:
        for history in (
            channel.history(after=joined_at, limit=HISTORY_SEARCHED),
            channel.history(before=joined_at, limit=HISTORY_SEARCHED),
        ):
            async for earlier in history:
                if earlier.author == bot.user and earlier.type is discord.MessageType.default:
                    return "drop"
    except (discord.Forbidden, discord.NotFound):
        return "drop"
    return "send"


@live.kind("welcome", prepare=_unless_greeted_before)
async def draw(_bot: AcesUp, _message: Message) -> Screen:
    return screen()


def screen() -> Screen:
    embed = discord.Embed(
        title=say("👋 Aces Up is here"),
        description=say(
            "A two-minute solitaire. Each day, everyone here gets the same cards: who can discard "
            "the most?\n\nDaily posts stay off until a manager turns them on."
        ),
        colour=FELT,
    )
    play = {**shortcuts.play_daily(), "label": say("Play")}
    return Screen([embed], [*flow(play, shortcuts.learn()), [shortcuts.post_here()]])


@ending.addition(order=95)
async def _offer_posts(request: Request, _game: Game) -> Addition:
    return Addition(offers=await shortcuts.offer_of_posts(request))


@routes.post_here.handler
async def post_here(request: Request) -> None:
    """Turn posts on in this channel, and ask when the day begins unless that has been set."""
    permissions.require(request)
    settings.check_channel(request, request.player.channel_id)
    found = await settings.save(request, channel_id=request.player.channel_id)
    unset = Server(found.server.id)
    if (found.server.zone, found.server.hour) == (unset.zone, unset.hour):
        await request.send(await _question(request, MORNING_HOUR, everywhere=False))
    else:
        await request.send(_all_set(request, found))


@routes.decline_posts.handler
async def decline_posts(request: Request) -> None:
    await settings.save(request, declined_posts=True)
    await request.tell(
        say(
            "I won't offer daily posts again. They are in {command}.",
            command=request.mention("server settings"),
        )
    )


@route("day-hour", harmless=True)
async def ask_again(request: Request, everywhere: bool, hour: Hour) -> None:
    """The question, with another hour or with every zone. Nothing is stored until one is chosen."""
    permissions.require(request)
    await request.update(await _question(request, hour, everywhere=everywhere))


@route("day-zone")
async def answer(request: Request, hour: Hour, zone: Zone) -> None:
    await request.update(_all_set(request, await settings.save(request, zone=zone, hour=hour)))


async def _question(request: Request, hour: int, *, everywhere: bool) -> Screen:
    lines = [
        say("✅ The daily is now posted here."),
        say("## When should each day begin?\nChoose your time zone, and that is all."),
    ]
    rows = [[clock_menus.hours(lambda it: ask_again.id(everywhere, it), hour)]]
    if everywhere:
        lines.append(clock_menus.how_to_type_a_zone(request))
        rows += clock_menus.zones_by_region(request, lambda it: answer.id(hour, it))
    else:
        zones = await _likely_zones(request)
        likely = [button(say(place), answer.id(hour, zone)) for place, zone in zones.items()]
        rows += [
            *flow(*likely)[: MOST_ROWS - 2],
            [button(say("Somewhere else"), ask_again.id(True, hour))],
        ]
    return Screen(rows=menus.renewed(request, rows), content="\n".join(lines))


async def _likely_zones(request: Request) -> dict[str, str]:
    """The zones of the server's language or, as most servers are English, of the manager's."""
    language = await configuration.language_of(request.ctx, request.player.server_id)
    if language == ENGLISH:
        language = current_language()
    return _LIKELY_ZONES.get(language, _LIKELY_ZONES[ENGLISH])


def _all_set(request: Request, found: configuration.Overview) -> Screen:
    return Screen(
        content=say(
            "✅ The daily is posted here. The next comes {when}. {command} has more, such as a "
            "weekly league.",
            when=moment(found.today.ends_at, "f"),
            command=request.mention("server settings"),
        )
    )
