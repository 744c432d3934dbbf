"""/server settings: an overview, and a page for each setting with the routes that change it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

import discord

from bot.engine.grading import Grade
from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.locales import LANGUAGES
from bot.parsing import zones
from bot.sentences import Refusal, marked, moment
from bot.services.server import configuration
from bot.services.server.configuration import Overview
from bot.storage import members
from bot.ui import menus, permissions
from bot.ui.request import Request
from bot.ui.routes import below, one_of, route
from bot.ui.screen import Component, Screen, button, flow, menu, picker
from bot.ui.words import current_language, grade_name, language_name, say
from cogs.server import clock_menus, hiding, participation, problems

Rows = Sequence[Sequence[Component]]
CROWDED_CHARACTERS = 380  # that fit a phone's screen above a setting's controls
RISING = "rising"
DAILY_RULES = {
    "classic": (marked("Classic"), Variant.CLASSIC, Variant.CLASSIC),
    "weekends": (marked("Firing Squad at weekends"), Variant.CLASSIC, Variant.FIRING_SQUAD),
    "firing-squad": (marked("Firing Squad always"), Variant.FIRING_SQUAD, Variant.FIRING_SQUAD),
}
"""The choices for a server's daily: a name, the rules on weekdays, and those at weekends."""
TOPICS = {
    "all": marked("All settings"),
    "posts": marked("Daily posts"),
    "zone": marked("Time zone"),
    "hour": marked("Hour of the new day"),
    "rules": marked("Rules of the daily"),
    "difficulty": marked("Difficulty"),
    "league": marked("Weekly league"),
    "language": marked("Language of posts"),
    "confined": marked("Keep the game to its channel"),
    "ping": marked("Role for posts to mention"),
    "champion": marked("Role for the champion"),
    "streak": marked("Role for long streaks"),
    "hidden": marked("Hidden players"),
    "players": marked("Chart of players"),
}


class Setting(NamedTuple):
    """How one setting stands, and the controls that change it."""

    line: str
    controls: Rows
    note: str = ""  # on its own page only
    is_listed: bool = True  # in the overview
    needs_attention: bool = False  # so its controls are on the overview too


Describe = Callable[[Request, Overview], Setting]
_SETTINGS: dict[str, Describe] = {}


def setting(topic: str) -> Callable[[Describe], Describe]:
    """Register the function that describes one of the `TOPICS`."""
    return partial(_SETTINGS.setdefault, topic)


async def command(request: Request, options: Mapping[str, Any]) -> None:
    """`options` are the command's, named as the fields of `Server`. None stands for left out."""
    changes = {name: value for name, value in options.items() if value is not None}
    if not changes and not permissions.holds(request, "manage_guild"):
        permissions.require(request, "moderate_members")
        why = say("The other settings need the Manage Server permission.")
        await request.tell(f"{await hiding.hidden_line(request)}\n{why}")
        return
    permissions.require(request)
    if "channel_id" in changes:
        check_channel(request, changes["channel_id"])
    if "zone" in changes:
        changes["zone"] = zones.resolve(changes["zone"], current_language())
    if changes.get("difficulty") == RISING:
        changes["difficulty"] = None
    if rules := changes.pop("daily_rules", None):
        _, changes["weekday_variant"], changes["weekend_variant"] = DAILY_RULES[rules]
    await request.send(await _page(request, "all", await save(request, **changes)))


async def save(request: Request, **changes: object) -> Overview:
    """Change those fields of the server, if the member may."""
    permissions.require(request)
    found = await configuration.configure(request.ctx, request.player.server_id, **changes)
    request.wake_scheduler()
    return found


async def change(request: Request, topic: str, **changes: object) -> None:
    """Save the changes, and redraw the page of that topic."""
    await request.update(await _page(request, topic, await save(request, **changes)))


async def _page(request: Request, topic: str, found: Overview) -> Screen:
    """As plain content, so that mentions resolve."""
    embeds: list[discord.Embed] = []
    lines: list[str] = []
    controls: Rows = []
    if topic == "all":
        lines, controls = await _overview(request, found)
    elif topic == "players":
        embeds = [await participation.chart(request)]
    elif topic == "hidden":
        lines = [f"{await hiding.hidden_line(request)} · {request.mention('server hide')}"]
    else:
        shown = _SETTINGS[topic](request, found)
        lines, controls = [shown.line, shown.note], shown.controls
    others = [(say(title), open_topic.id(name)) for name, title in TOPICS.items() if name != topic]
    rows = menus.renewed(request, [*controls, [menu(say("Choose a setting"), others)]])
    return Screen(embeds, rows, "\n".join(filter(None, [f"## {say('Server settings')}", *lines])))


async def _overview(request: Request, found: Overview) -> tuple[list[str], Rows]:
    """Each setting in a line, then any warnings. If all that is too long, the warnings win."""
    settings = [describe(request, found) for describe in _SETTINGS.values()]
    lines = [it.line for it in settings if it.is_listed]
    if hidden := await members.hidden(request.ctx.db.reader, found.server.id):
        lines.append(say("**Hidden players:** {names}", names=len(hidden)))
    troubled = [it for it in settings if it.needs_attention]
    warnings = problems.of_server(found.server)
    if (troubled or warnings) and len("".join(lines + warnings)) > CROWDED_CHARACTERS:
        lines = [it.line for it in troubled]
    return lines + warnings, troubled[0].controls if troubled else []


@setting("posts")
def _posts(request: Request, found: Overview) -> Setting:
    server = found.server
    if not request.guild:
        line = f"⚠️ {problems.no_bot_user()}"
        return Setting(line, [[permissions.add_bot_link(request)]], needs_attention=True)
    message, buttons = marked("**Daily posts:** off. Choose a channel to turn them on"), []
    is_running = bool(server.posts_channel_id) and not server.is_resting
    if is_running:
        message = marked("**Daily posts:** {channel}")
    elif server.is_resting:
        message = marked("**Daily posts:** {channel}, **resting** until somebody plays")
        buttons.append(button(say("Wake them now"), set_channel.id(server.channel_id or 0)))
    elif server.channel_id:
        message = marked("**Daily posts:** {channel}, **paused**. Choose a channel again to resume")
    if server.channel_id:
        buttons.append(button(say("Turn posts off"), stop_posts.id()))
    # A channel that is shown as chosen could not be chosen again, to resume.
    chosen = request.interaction.client.get_channel(server.channel_id or 0) if is_running else None
    choice = picker(say("Channel for daily posts"), "channel", set_channel.id(0), chosen)
    line = say(message, channel=f"<#{server.channel_id}>")
    return Setting(line, [[choice], *flow(*buttons)], needs_attention=not is_running)


@route("channel")
async def set_channel(request: Request, channel_id: int) -> None:
    permissions.require(request)
    check_channel(request, channel_id)
    await change(request, "posts", channel_id=channel_id)


@route("mute")
async def stop_posts(request: Request) -> None:
    await change(request, "posts", channel_id=None, declined_posts=True)


def check_channel(request: Request, channel_id: int) -> None:
    """Refuse a channel that the daily cannot be posted in, saying what would mend that."""
    server = problems.require_bot_user(request)
    channel = server.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel):
        raise Refusal(
            "Daily posts need a text channel of this server, and no thread or voice channel. "
            "Nothing was changed."
        )
    if lacking := permissions.missing(channel.permissions_for(server.me), channel):
        raise Refusal(
            "I can't post in {channel} without {permissions}. Allow that and try again. Nothing "
            "was changed.",
            channel=channel.mention,
            permissions=permissions.names(lacking),
        )


@setting("zone")
def _zone(request: Request, found: Overview) -> Setting:
    return Setting(
        say("**Time zone:** `{zone}`", zone=zones.label(found.server.zone)),
        clock_menus.zones_by_region(request, set_zone.id, found.server.zone),
        clock_menus.how_to_type_a_zone(request),
    )


@route("zone")
async def set_zone(request: Request, zone: clock_menus.Zone) -> None:
    await change(request, "zone", zone=zone)


@setting("hour")
def _hour(_request: Request, found: Overview) -> Setting:
    hour = found.server.hour
    return Setting(
        say("**New day at:** {hour}", hour=f"{hour:02}:00"),
        [[clock_menus.hours(set_hour.id, hour)]],
        say("The next daily begins {when}.", when=moment(found.today.ends_at, "f")),
    )


@route("hour")
async def set_hour(request: Request, hour: Annotated[int, below(24)]) -> None:
    await change(request, "hour", hour=hour)


@setting("rules")
def _daily_rules(_request: Request, found: Overview) -> Setting:
    variants = found.server.weekday_variant, found.server.weekend_variant
    chosen = next(key for key, choice in DAILY_RULES.items() if choice[1:] == variants)
    message = marked("**Rules of the daily:** {rules}")
    if found.daily_keeps_rules:
        message = marked("**Rules of the daily:** {rules}, from the next one on")
    options = [(say(name), set_daily_rules.id(key)) for key, (name, _, _) in DAILY_RULES.items()]
    return Setting(
        say(message, rules=say(DAILY_RULES[chosen][0])),
        [[menu(say("Rules of the daily"), options, set_daily_rules.id(chosen))]],
    )


@route("daily-rules")
async def set_daily_rules(request: Request, rules: Annotated[str, one_of(DAILY_RULES)]) -> None:
    _, weekday, weekend = DAILY_RULES[rules]
    await change(request, "rules", weekday_variant=weekday, weekend_variant=weekend)


@setting("difficulty")
def _difficulty(_request: Request, found: Overview) -> Setting:
    names = {RISING: say("rising through the week"), **{it.value: grade_name(it) for it in Grade}}
    options = [(name, set_difficulty.id(key)) for key, name in names.items()]
    chosen = found.server.difficulty or RISING
    return Setting(
        say("**Difficulty:** {grade}", grade=names[chosen]),
        [[menu(say("Difficulty"), options, set_difficulty.id(chosen))]],
        say("Of classic dailies, from the next one on."),
        is_listed=VARIANTS[found.server.weekday_variant].has_grades,
    )


@route("difficulty")
async def set_difficulty(request: Request, grade: Annotated[str, one_of([RISING, *Grade])]) -> None:
    await change(request, "difficulty", difficulty=None if grade == RISING else grade)


@setting("league")
def _league(_request: Request, found: Overview) -> Setting:
    server, state = found.server, marked("**Weekly league:** on")
    buttons = [button(say("Turn the league off"), set_league.id(False))]
    if not server.league:
        state = marked("**Weekly league:** off")
        buttons = [button(say("Turn the league on"), set_league.id(True))]
    elif found.league_waits:
        state = marked("**Weekly league:** on. This week's was stopped; the next starts {when}")
        if server.is_resting:
            state = marked("**Weekly league:** on, and resting with the posts")
        buttons.insert(0, button(say("Start one now"), set_league.id(True)))
    elif server.post_due_at is None:
        state = marked("**Weekly league:** on, unannounced: see `/tournament list`")
    rules = marked("**Rules of the league:** {rules}")
    if found.league_keeps_rules:
        rules = marked("**Rules of the league:** {rules}, from the next one on")
    lines = [say(state, when=moment(server.league_due_at))]
    if server.league_variant != DEFAULT or found.league_keeps_rules:
        lines.append(say(rules, rules=say(VARIANTS[server.league_variant].title)))
    options = [
        (say("League: {rules}", rules=say(it.title)), set_league_rules.id(variant))
        for variant, it in VARIANTS.items()
    ]
    # The rules come first, as turning the league on deals its first week.
    choice = menu(say("Rules of the league"), options, set_league_rules.id(server.league_variant))
    return Setting("\n".join(lines), [[choice], *flow(*buttons)])


@route("league-rules")
async def set_league_rules(request: Request, variant: Variant) -> None:
    await change(request, "league", league_variant=variant)


@route("league")
async def set_league(request: Request, wanted: bool) -> None:
    await change(request, "league", league=wanted)


@setting("language")
def _language(_request: Request, found: Overview) -> Setting:
    options = [(language_name(name), set_language.id(name)) for name in LANGUAGES]
    return Setting(
        say("**Language of posts:** {language}", language=language_name(found.language)),
        [[menu(say("Language of posts"), options, set_language.id(found.language))]],
    )


@route("language")
async def set_language(request: Request, language: Annotated[str, one_of(LANGUAGES)]) -> None:
    await change(request, "language", language=language)


@setting("confined")
def _confinement(_request: Request, found: Overview) -> Setting:
    note = say("Outside the channel of its posts, boards and leaderboards are then private.")
    if not found.server.confined:
        controls = flow(button(say("Keep it to its channel"), set_confined.id(True)))
        return Setting(say("**Kept to its channel:** no"), controls, note, is_listed=False)
    line = say("**Kept to its channel:** yes")
    if not found.server.channel_id:
        line = say("**Kept to its channel:** once daily posts have one")
    return Setting(line, flow(button(say("Allow every channel"), set_confined.id(False))), note)


@route("confine")
async def set_confined(request: Request, wanted: bool) -> None:
    await change(request, "confined", confined=wanted)


@route("setting", harmless=True)
async def open_topic(request: Request, topic: Annotated[str, one_of(TOPICS)]) -> None:
    await change(request, topic)
