"""Manage: what an organiser can do to a tournament, and its forms."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.engine.variants import VARIANTS, Variant
from bot.parsing import when, zones
from bot.parsing.roles import parse_roles
from bot.parsing.text import normalize
from bot.sentences import Refusal, moment
from bot.services.results import leaderboards
from bot.services.tournaments import disqualifying, tournaments
from bot.services.tournaments.tournaments import LONGEST_DESCRIPTION, LONGEST_NAME, Changes
from bot.storage import entries, servers, sign_ups
from bot.storage.contests import Contest
from bot.ui import forms, text
from bot.ui.forms import Field
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import RED, SLATE, Screen, button, flow
from bot.ui.wording import titles
from bot.ui.words import current_language, say, say_count
from cogs import routes, shortcuts
from cogs.contests import entering, standings
from cogs.tournaments import tournament
from cogs.tournaments.tournament import managed

PLAY_OFF = (Variant.FIRING_SQUAD, 1)  # the rules and the number of games: few of those are drawn


@routes.manage.handler
async def manage(request: Request, contest_id: int) -> None:
    await _show(request, await managed(request, contest_id))


async def _show(request: Request, contest: Contest, news: str | None = None) -> None:
    now, db = request.ctx.now(), request.ctx.db.reader
    running = contest.is_live_at(now)
    entrants = await entries.count(db, contest.id)
    lines = [f"📝 {text.plain(contest.description)}"] if contest.description else []
    lines += standings.who_may_enter(contest) + standings.teams_line(contest)
    lines.append(f"⏳ {standings.status(contest, now)}")
    if running and (now < contest.starts_at or (contest.previous_id and not entrants)):
        lines.append(say("Signed up: {count}", count=len(await sign_ups.players(db, contest))))
    else:
        lines.append(say_count("{count} player", "{count} players", entrants))
    buttons = []
    if not contest.traits.scheduled:
        buttons.append(button(say("Edit"), edit.id(contest.id)))
        if running and not entrants:
            buttons.append(button(say("Teams"), choose_teams.id(contest.id)))
    if entrants and disqualifying.is_possible(contest, now):
        buttons.append(button(say("Disqualify"), routes.entrants.id(contest.id, 0)))
    if contest.state == "closed" and entrants:
        following = say("Play-off") if await _is_tied(request, contest) else say("Next round")
        buttons.append(button(following, next_round.id(contest.id)))
        buttons.append(button(say("Spreadsheet"), routes.spreadsheet.id(contest.id)))
    if running and contest.starts_at <= now:
        buttons.append(
            button(say("End now"), tournament.ask_first.id(contest.id, False), style=RED)
        )
    if running:
        buttons.append(
            button(say("Call off"), tournament.ask_first.id(contest.id, True), style=RED)
        )
    embed = text.embed(f"⚙️ {titles.of_contest(contest)}", lines, SLATE)
    rows = flow(*buttons, shortcuts.standings(contest.id))
    await request.replace_if_private(Screen([embed], rows, news))


@route("edit-event", harmless=True)
async def edit(request: Request, contest_id: int) -> None:
    """Only what was changed in the form is saved, so another organiser's changes stay."""
    contest, ctx = await managed(request, contest_id), request.ctx
    zone, now = (await servers.find(ctx.db.reader, contest.server_id)).zone, ctx.now()
    fields = [
        Field("name", say("Name"), contest.name, longest=LONGEST_NAME),
        Field(
            "description",
            say("Description"),
            contest.description,
            longest=LONGEST_DESCRIPTION,
            optional=True,
        ),
    ]
    for key, label, at in (
        ("start", say("Start"), contest.starts_at),
        ("end", say("End"), contest.ends_at),
    ):
        if now < min(at, contest.ends_at):
            local = f"{datetime.fromtimestamp(at, ZoneInfo(zone)):%Y-%m-%d %H:%M}"
            fields.append(Field(key, label, local, _zone_note(zone)))
    if not (answers := await forms.ask(request, say("Edit"), *fields)):
        return
    typed, language = answers.changes, current_language()
    starts_at = ends_at = 0.0
    if "start" in typed:
        starts_at = tournaments.read_start(typed["start"], zone, now, language)
    if "end" in typed:
        ends_at = when.parse_end(typed["end"], zone, now, starts_at or contest.starts_at, language)
    changes = Changes(typed.get("name"), typed.get("description"), starts_at, ends_at)
    if not 0 < ends_at < contest.ends_at:
        await _save(request, contest_id, changes)
        return
    tournaments.changed(contest, changes, now)  # which refuses before the question is asked
    contest = await tournaments.edit(
        ctx, contest.server_id, contest_id, changes._replace(starts_at=0, ends_at=0)
    )
    request.wake_outbox()
    asked = say(
        "Close {name} earlier, {new} and not {old}? Entrants may be counting on that time.",
        name=titles.of_contest(contest),
        new=moment(ends_at, "f"),
        old=moment(contest.ends_at, "f"),
    )
    yes = button(say("Close earlier"), move.id(contest_id, int(starts_at), int(ends_at)), style=RED)
    no = button(say("Keep the times"), routes.manage.id(contest_id))
    await request.replace_if_private(Screen(content=asked, rows=flow(no, yes)))


@route("move-event")
async def move(request: Request, contest_id: int, starts_at: int, ends_at: int) -> None:
    await managed(request, contest_id)
    await _save(request, contest_id, Changes(starts_at=starts_at, ends_at=ends_at))


@route("teams", harmless=True)
async def choose_teams(request: Request, contest_id: int) -> None:
    contest, known = await managed(request, contest_id), tournament.role_names(request)
    roles = " ".join(f"<@&{role_id}>" for role_id in contest.team_names if role_id in known)
    answers = await forms.ask(
        request,
        say("Teams"),
        Field(
            "teams",
            say("Teams"),
            roles,
            say("Two to eight roles, or none."),
            most_roles=tournaments.MOST_TEAMS,
        ),
        Field("size", say("How many of a team's best count"), str(contest.team_size), longest=2),
    )
    if answers:
        typed = answers.changes
        changes = Changes(
            teams=parse_roles(typed["teams"], known) if "teams" in typed else None,
            team_size=_number(typed["size"]) if "size" in typed else 0,
        )
        await _save(request, contest_id, changes)


async def _save(request: Request, contest_id: int, changes: Changes) -> None:
    contest = await tournaments.edit(request.ctx, request.player.server_id, contest_id, changes)
    request.wake_scheduler()
    await _show(request, contest, say("Saved."))


@route("next-round", harmless=True)
async def next_round(request: Request, contest_id: int) -> None:
    """It suggests a play-off after a tie for first, or else the same games for the best half."""
    contest, ctx = await managed(request, contest_id), request.ctx
    zone = (await servers.find(ctx.db.reader, contest.server_id)).zone
    is_tied = await _is_tied(request, contest)
    offered = {
        say_count(
            "{count} game of {rules}", "{count} games of {rules}", deals, rules=say(rules.title)
        ): (variant, deals)
        for variant, rules in VARIANTS.items()
        for deals in sorted({1, 2, 3, 5, contest.deals})
    }
    usual = PLAY_OFF if is_tied else (contest.variant, contest.deals)
    games = next(label for label, it in offered.items() if it == usual)
    first = text.clip(titles.of_contest(contest, markdown=False), 40)
    name = say("{name} play-off", name=first) if is_tied else say("{name}, next round", name=first)
    answers = await forms.ask(
        request,
        say("Next round"),
        Field("name", say("Name"), name, longest=LONGEST_NAME),
        Field(
            "top",
            say("How many places go through"),
            "1" if is_tied else str(max(2, contest.placed // 2)),
            say("1 is a play-off for first place. All who tie go through."),
            longest=5,
        ),
        Field("games", say("Games"), games, options=list(offered)),
        Field("start", say("Start"), note=_zone_note(zone), optional=True),
        Field("length", say("Length"), say_count("{count} day", "{count} days", 1)),
    )
    if not answers:
        return
    await request.require_posting()
    variant, deals = offered[answers.values["games"]]
    difficulty = contest.difficulty if variant == contest.variant else "medium"
    following = await tournaments.create(
        ctx,
        request.player,
        request.interaction.channel_id,
        answers.values["name"],
        deals=deals,
        difficulty=difficulty if VARIANTS[variant].has_grades else None,
        length=answers.values["length"],
        start=answers.values["start"] or "now",
        language=current_language(),
        variant=variant,
        previous_id=contest_id,
        top=_number(answers.values["top"]),
    )
    await entering.announce(request, following)


async def _is_tied(request: Request, contest: Contest) -> bool:
    return any(step.players > 1 for step in await leaderboards.podium(request.ctx, contest, 1))


def _zone_note(zone: str) -> str:
    return say("In the server's zone: {zone}", zone=zones.label(zone))


def _number(typed: str) -> int:
    digits = normalize(typed)
    if not (digits.isdecimal() and int(digits)):
        raise Refusal("That needs a whole number from 1 up, such as `3`.")
    return int(digits)
