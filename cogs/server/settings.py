"""/server settings: by options, or by menus and buttons alone."""

from collections.abc import Callable
from typing import Annotated, Literal, NamedTuple

import discord

from bot.engine.grading import Grade
from bot.engine.variants import VARIANTS, Variant, variant_named
from bot.locales import LANGUAGES
from bot.parsing import zones
from bot.sentences import Refusal, marked
from bot.services.server import configuration
from bot.services.server.configuration import DAILY_RULES, RISING, Changes, Overview
from bot.ui import menus, permissions
from bot.ui.request import Request
from bot.ui.routes import below, one_of, route
from bot.ui.screen import Component, Screen, button, flow, link, menu, picker
from bot.ui.wording import autocomplete
from bot.ui.words import (
    current_language,
    grade_name,
    language_name,
    say,
)
from cogs.server import hiding, overview, participation, rewards

Rows = list[list[Component]]
Purpose = Literal["ping", "champion", "streak"]
_COMMON_ZONES = {
    marked("The Americas"): """Pacific/Honolulu America/Anchorage America/Los_Angeles
        America/Phoenix
        America/Denver America/Mexico_City America/Chicago America/Bogota America/Lima
        America/Toronto America/New_York America/Caracas America/Halifax America/Santiago
        America/St_Johns America/Sao_Paulo America/Argentina/Buenos_Aires""",
    marked("Europe and Africa"): """UTC Europe/London Europe/Lisbon Africa/Casablanca Africa/Lagos
        Europe/Madrid Europe/Paris Europe/Berlin Europe/Rome Europe/Stockholm Europe/Warsaw
        Africa/Johannesburg Africa/Cairo Europe/Athens Europe/Helsinki Europe/Kyiv Europe/Istanbul
        Europe/Moscow Africa/Nairobi""",
    marked("Asia and the Pacific"): """Asia/Jerusalem Asia/Riyadh Asia/Tehran Asia/Dubai
        Asia/Karachi
        Asia/Kolkata Asia/Kathmandu Asia/Dhaka Asia/Bangkok Asia/Jakarta Asia/Singapore Asia/Manila
        Asia/Shanghai Australia/Perth Asia/Seoul Asia/Tokyo Australia/Adelaide Australia/Brisbane
        Australia/Sydney Pacific/Auckland""",
}
_ZONES = " ".join(_COMMON_ZONES.values()).split()


async def command(request: Request, channel_id: int | None, changes: Changes) -> None:
    if changes == Changes() and not channel_id and not permissions.holds(request, "manage_guild"):
        permissions.require(request, "moderate_members")
        await request.tell(await hiding.hidden_line(request))
        return
    permissions.require(request)
    if channel_id:
        changes = changes._replace(channel_id=_usable(request, channel_id))
    if changes.zone is not None:
        changes = changes._replace(zone=zones.resolve(changes.zone, current_language()))
    await request.send(await _screen(request, changes, "posts"))


async def change(request: Request, topic: str, changes: Changes) -> None:
    permissions.require(request)
    await request.update(await _screen(request, changes, topic))


def _post_controls(request: Request, found: Overview) -> Rows:
    server = found.server
    if not request.has_bot_user:
        return [[link(say("Add the bot"), permissions.invite_link(request))]]
    # A channel that is shown as chosen could not be chosen again, to resume.
    chosen = server.channel_id if server.post_due_at is not None else None
    rows = [[picker(say("Channel for daily posts"), "channel", set_channel.id(0), chosen)]]
    return rows + flow(button(say("Turn posts off"), stop_posts.id())) * bool(server.channel_id)


def _zone_controls(request: Request, found: Overview) -> Rows:
    now = request.ctx.now()
    return [
        [
            menu(
                say(region),
                [(autocomplete.zone_label(z, now), set_zone.id(z)) for z in names.split()],
                set_zone.id(found.server.zone),
            )
        ]
        for region, names in _COMMON_ZONES.items()
    ]


def _hour_controls(_request: Request, found: Overview) -> Rows:
    hours = [(f"{hour:02}:00", set_hour.id(hour)) for hour in range(24)]
    return [[menu(say("Hour of the new day"), hours, set_hour.id(found.server.hour))]]


def _difficulty_controls(_request: Request, found: Overview) -> Rows:
    options = [(say("rising through the week"), set_difficulty.id(RISING))]
    options += [(grade_name(grade), set_difficulty.id(grade)) for grade in Grade]
    return [
        [menu(say("Difficulty"), options, set_difficulty.id(found.server.difficulty or RISING))]
    ]


def _rules_controls(_request: Request, found: Overview) -> Rows:
    names, chosen = overview.DAILY_RULES_NAMES, overview.daily_rules(found.server)
    options = [(say(name), set_daily_rules.id(key)) for key, name in names.items()]
    return [[menu(say("Rules of the daily"), options, set_daily_rules.id(chosen))]]


def _league_controls(_request: Request, found: Overview) -> Rows:
    """The league's controls. Its rules come first, as turning it on deals the first week."""
    options = [
        (say("League: {rules}", rules=say(rules.title)), set_league_rules.id(it))
        for it, rules in VARIANTS.items()
    ]
    chosen = set_league_rules.id(found.server.league_variant)
    rules_row = [menu(say("Rules of the league"), options, chosen)]
    if not found.server.league:
        return [rules_row, *flow(button(say("Turn the league on"), set_league.id(True)))]
    restart = [button(say("Start one now"), set_league.id(True))] * found.league_waits
    return [rules_row, *flow(*restart, button(say("Turn the league off"), set_league.id(False)))]


def _confinement_controls(_request: Request, found: Overview) -> Rows:
    label = say("Allow every channel") if found.server.confined else say("Keep it to its channel")
    return flow(button(label, set_confined.id(not found.server.confined)))


def _mention_controls(_request: Request, found: Overview) -> Rows:
    return _role_controls(say("Role for posts to mention"), "ping", found.server.ping_role_id)


def _champion_controls(_request: Request, found: Overview) -> Rows:
    return _role_controls(say("Role for the champion"), "champion", found.server.champion_role_id)


def _streak_controls(_request: Request, found: Overview) -> Rows:
    return _role_controls(say("Role for long streaks"), "streak", found.server.streak_role_id)


def _role_controls(prompt: str, purpose: Purpose, chosen: int | None) -> Rows:
    off = set_role.id(purpose, 0)
    return [
        [picker(prompt, "role", off, chosen)],
        *flow(button(say("No role"), off)) * bool(chosen),
    ]


def _language_controls(_request: Request, found: Overview) -> Rows:
    options = [(language_name(name), set_language.id(name)) for name in LANGUAGES]
    return [[menu(say("Language of posts"), options, set_language.id(found.language))]]


class Topic(NamedTuple):
    title: str
    controls: Callable[[Request, Overview], Rows]


TOPICS = {
    "posts": Topic(marked("Daily posts"), _post_controls),
    "zone": Topic(marked("Time zone"), _zone_controls),
    "hour": Topic(marked("Hour of the new day"), _hour_controls),
    "rules": Topic(marked("Rules of the daily"), _rules_controls),
    "difficulty": Topic(marked("Difficulty"), _difficulty_controls),
    "league": Topic(marked("Weekly league"), _league_controls),
    "language": Topic(marked("Language of posts"), _language_controls),
    "confined": Topic(marked("Keep the game to its channel"), _confinement_controls),
    "ping": Topic(marked("Role for posts to mention"), _mention_controls),
    "champion": Topic(marked("Role for the champion"), _champion_controls),
    "streak": Topic(marked("Role for long streaks"), _streak_controls),
}


@route("setting")
async def open_topic(request: Request, topic: Annotated[str, one_of(TOPICS)]) -> None:
    await change(request, topic, Changes())


@route("channel")
async def set_channel(request: Request, channel_id: int) -> None:
    permissions.require(request)
    await change(request, "posts", Changes(channel_id=_usable(request, channel_id)))


@route("mute")
async def stop_posts(request: Request) -> None:
    await change(request, "posts", Changes(stop_posts=True))


@route("zone")
async def set_zone(request: Request, zone: Annotated[str, one_of(_ZONES)]) -> None:
    await change(request, "zone", Changes(zone=zone))


@route("hour")
async def set_hour(request: Request, hour: Annotated[int, below(24)]) -> None:
    await change(request, "hour", Changes(hour=hour))


@route("difficulty")
async def set_difficulty(request: Request, grade: Annotated[str, one_of([RISING, *Grade])]) -> None:
    await change(request, "difficulty", Changes(difficulty=grade))


@route("daily-rules")
async def set_daily_rules(request: Request, rules: Annotated[str, one_of(DAILY_RULES)]) -> None:
    await change(request, "rules", Changes(daily_rules=rules))


@route("league-rules")
async def set_league_rules(request: Request, variant: Annotated[Variant, variant_named]) -> None:
    await change(request, "league", Changes(league_variant=variant))


@route("league", irreversible=True)
async def set_league(request: Request, wanted: bool) -> None:
    await change(request, "league", Changes(league=wanted))


@route("language")
async def set_language(request: Request, language: Annotated[str, one_of(LANGUAGES)]) -> None:
    await change(request, "language", Changes(language=language))


@route("confine")
async def set_confined(request: Request, wanted: bool) -> None:
    await change(request, "confined", Changes(confined=wanted))


@route("role")
async def set_role(request: Request, purpose: Purpose, role_id: int) -> None:
    """Choose the role for that purpose, or with role 0 turn it off."""
    permissions.require(request)
    if role_id and not request.has_bot_user:
        raise Refusal(_no_bot_user(), link(say("Add the bot"), permissions.invite_link(request)))
    if role_id:
        (_check_mention if purpose == "ping" else rewards.check_choice)(request, role_id)
    changes = {
        "ping": Changes(ping_role_id=role_id),
        "champion": Changes(champion_role_id=role_id),
        "streak": Changes(streak_role_id=role_id),
    }
    await change(request, purpose, changes[purpose])


def _check_mention(request: Request, role_id: int) -> None:
    role = rewards.find(request, role_id)
    can_notify = role.mentionable or (
        role.guild.me.guild_permissions.mention_everyone
        and permissions.holds(request, "mention_everyone")
    )
    if role.is_default() or not can_notify:
        raise Refusal(
            "Choose a role that anyone may mention: that is a switch in the role's own settings. "
            "Nothing was changed."
        )


def _usable(request: Request, channel_id: int) -> int:
    server = request.interaction.client.get_guild(request.player.server_id)
    if server is None:
        raise Refusal(_no_bot_user(), link(say("Add the bot"), permissions.invite_link(request)))
    channel = server.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal("I can't find that text channel here. Nothing was changed.")
    if lacking := permissions.missing(channel.permissions_for(server.me), channel):
        raise Refusal(
            "I can't post in {channel} without {permissions}. Allow that and try again. Nothing "
            "was changed.",
            channel=channel.mention,
            permissions=permissions.names(lacking),
        )
    return channel_id


def _no_bot_user() -> str:
    return say(
        "⚠️ This server has only my commands. Games work, but posts need my bot user, with "
        "{permissions}. Add it with this link.",
        permissions=permissions.names(permissions.TO_POST),
    )


async def _screen(request: Request, changes: Changes, topic: str) -> Screen:
    """Apply the changes and show the settings, as plain content so that mentions resolve."""
    found = await configuration.configure(request.ctx, request.player.server_id, changes)
    request.wake_scheduler()
    lines = [f"## {say('Server settings')}", *overview.describe(found)]
    lines.append(f"{await hiding.hidden_line(request)} · {request.mention('server hide')}")
    lines += overview.problems(found.server)
    lines += [] if request.has_bot_user else [_no_bot_user()]
    topics = [(say(it.title), open_topic.id(name)) for name, it in TOPICS.items()]
    choice = menu(say("Change another setting"), topics)
    rows = menus.renewed(request, [*TOPICS[topic].controls(request, found), [choice]])
    return Screen(await participation.chart(request), rows, "\n".join(lines))
