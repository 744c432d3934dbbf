"""Tournaments: creating, editing, finding and stopping them."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.locales import ENGLISH
from bot.names import is_visible, without_isolates
from bot.parsing import when
from bot.runtime import rate_limits
from bot.sentences import Refusal, Sentence
from bot.services.contests import closing, lifecycle
from bot.services.context import Context, Player
from bot.services.spare_deals import UNGRADED, shared_grade
from bot.services.tournaments import calls
from bot.storage import contests, entries, servers, sign_ups
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending import messages
from bot.storage.sending.messages import MENTIONS_PER_MESSAGE

MOST_RUNNING = 5  # the league is extra
MOST_DEALS = 10
MOST_TEAMS = 8
LARGEST_TEAM = 25  # of entrants who count
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 300
SHORTEST_SECONDS = 5 * 60
LONGEST_SECONDS = 30 * 86400
FURTHEST_START_SECONDS = 90 * 86400
SEARCHED = 200  # how many of a server's latest tournaments can be found by name

Namer = Callable[[Contest], str]
"""Gives the name that players see: a league's stored one is a code."""


class Changes(NamedTuple):
    """What an organiser changes. The rest stays as it is by then."""

    name: str | None = None
    description: str | None = None
    starts_at: float = 0
    ends_at: float = 0
    teams: Mapping[int, str] | None = None
    team_size: int = 0


async def create(
    ctx: Context,
    player: Player,
    channel_id: int | None,
    name: str,
    *,
    deals: int = 3,
    difficulty: str | None = "medium",
    length: str = "1 day",
    start: str = "now",
    language: str = ENGLISH,  # of the length and the start
    description: str = "",
    role: tuple[int, str] | None = None,  # the id and name of one that is needed to enter
    teams: Mapping[int, str] | None = None,  # their roles' names, by id
    variant: Variant = DEFAULT,
    previous_id: int | None = None,  # the round before
    top: int = 1,  # how many of its places go through
) -> Contest:
    name, description = _clean_name(name), _clean_description(description)
    stored_teams = _stored_teams(teams or {}, player.server_id)
    if difficulty and not VARIANTS[variant].has_grades:
        raise Refusal(UNGRADED, rules=Sentence(VARIANTS[variant].title))
    if not 1 <= deals <= MOST_DEALS:
        raise Refusal("A tournament has 1 to {most} games.", most=MOST_DEALS)
    server = await servers.find(ctx.db.reader, player.server_id)
    starts_at = read_start(start, server.zone, ctx.now(), language)
    ends_at = read_length(length, server.zone, ctx.now(), starts_at, language)
    if shared_grade(variant, difficulty):
        ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL * deals)

    async def work(tx: Connection, now: float) -> Contest:
        running = await _running(tx, server.id, now)
        _check_name_is_free(name, running)
        if sum(not other.traits.scheduled for other in running) >= MOST_RUNNING:
            raise Refusal(
                "A server can have {most} tournaments at once. End or cancel one first.",
                most=MOST_RUNNING,
            )
        await servers.save(tx, await servers.find(tx, server.id))
        contest = Contest(
            id=0,
            server_id=server.id,
            kind="tournament",
            name=name,
            difficulty=difficulty,
            deals=deals,
            seeds="",
            state="open",
            starts_at=starts_at,
            ends_at=ends_at,
            channel_id=channel_id,
            description=description,
            role_id=role[0] if role else None,
            role_name=role[1] if role else "",
            teams=stored_teams,
            variant=variant,
            previous_id=previous_id,
        )
        contest = await contests.create(tx, await ctx.deals.deal_to(tx, contest))
        qualifiers = await sign_ups.add_qualifiers(tx, contest, top)
        if previous_id and qualifiers < 2:
            raise Refusal("Fewer than two players would go through. Let more places in.")
        if previous_id:  # whose podium links to this round
            await messages.redraw_all(tx, previous_id, now)
        if (
            starts_at > now or qualifiers > MENTIONS_PER_MESSAGE
        ):  # more than an announcement mentions
            await closing.queue_post(tx, contest, "start", starts_at)
        await closing.queue_post(tx, contest, "last-call", calls.last_call_at(contest))
        return contest

    return await ctx.deals.transact(work)


async def edit(ctx: Context, server_id: int, contest_id: int, changes: Changes) -> Contest:
    """Make all of the changes or, if one is refused, none. Open games go by the new end."""
    async with ctx.db.transaction() as tx:
        old, now = await find(tx, server_id, contest_id), ctx.now()
        new = changed(old, changes, now)
        if new.name != old.name and old.is_live:
            running = await _running(tx, server_id, now)
            _check_name_is_free(new.name, [other for other in running if other.id != old.id])
        changes_teams = (new.teams, new.team_size) != (old.teams, old.team_size)
        if changes_teams and await entries.count(tx, contest_id):
            raise Refusal("Somebody has played, so the teams are fixed.")
        await contests.save(tx, new)
        if changes.starts_at or changes.ends_at:
            await calls.follow_times(tx, old, new, now)
        await messages.redraw_all(tx, contest_id, now)
        await messages.redraw_running(tx, server_id, now)  # today's post may be telling of it
    return new


def changed(contest: Contest, changes: Changes, now: float) -> Contest:
    """The tournament with those changes, if it can still take them."""
    if contest.traits.scheduled:
        raise Refusal("A league goes by the server's settings, and can't be edited.")
    if changes.name is not None:
        contest = contest._replace(name=_clean_name(changes.name))
    if changes.description is not None:
        contest = contest._replace(description=_clean_description(changes.description))
    if changes._replace(name=None, description=None) == Changes():
        return contest
    _check_running(contest, now)
    if changes.teams is not None:
        contest = contest._replace(teams=_stored_teams(changes.teams, contest.server_id))
    if changes.team_size > LARGEST_TEAM:
        raise Refusal("At most {most} of a team's players can count.", most=LARGEST_TEAM)
    if changes.starts_at and contest.starts_at <= now:
        raise Refusal("That tournament has begun, so its start can't be moved.")
    if 0 < changes.ends_at <= now:
        raise Refusal("That end has passed. **End now** closes a tournament at once.")
    contest = contest._replace(
        starts_at=max(changes.starts_at, now) if changes.starts_at else contest.starts_at,
        ends_at=changes.ends_at or contest.ends_at,
        team_size=changes.team_size or contest.team_size,
    )
    check_length(contest.starts_at, contest.ends_at)
    return contest


def read_start(typed: str, zone: str, now: float, language: str) -> float:
    starts_at = when.parse_start(typed, zone, now, language)
    if starts_at > now + FURTHEST_START_SECONDS:
        day = datetime.fromtimestamp(starts_at, ZoneInfo(zone)).date()
        raise Refusal("That start, {when}, is more than 90 days away.", when=day)
    return starts_at


def read_length(typed: str, zone: str, now: float, starts_at: float, language: str) -> float:
    """The end that a typed length or end gives a tournament."""
    if when.names_an_end(typed, language):
        ends_at = when.parse_end(typed, zone, now, starts_at, language)
    else:
        ends_at = starts_at + when.parse_length(typed, language)
    check_length(starts_at, ends_at)
    return ends_at


def check_length(starts_at: float, ends_at: float) -> None:
    if ends_at <= starts_at:
        raise Refusal("A tournament must end after it starts.")
    if not SHORTEST_SECONDS <= round(ends_at - starts_at) <= LONGEST_SECONDS:
        raise Refusal("A tournament lasts from 5 minutes to 30 days.")


async def find(db: Connection, server_id: int, contest_id: int) -> Contest:
    """The server's tournament or league with that id. Refuses any other contest."""
    contest = await lifecycle.find(db, server_id, contest_id)
    if not contest.traits.medals:
        raise Refusal("That can be done only to a tournament.")
    return contest


async def latest(ctx: Context, server_id: int, limit: int = SEARCHED) -> list[Contest]:
    """The server's running tournaments, then the latest of the rest."""
    return await contests.tournaments(ctx.db.reader, server_id, limit)


def fitting(among: list[Contest], text: str, name_of: Namer) -> Iterator[Contest]:
    """Those whose name contains the text."""
    wanted = _folded(text)
    return (contest for contest in among if wanted in _folded(name_of(contest)))


async def named(ctx: Context, server_id: int, text: str, name_of: Namer) -> Contest:
    """The tournament that a player means, by name or by the `#id` that autocomplete gives."""
    among, number = await latest(ctx, server_id), re.search(r"(?:^|, )#(\d+)\)?$", text.strip())
    found = [contest for contest in among if number and number[1] == str(contest.id)]
    if not found:
        found = list(fitting(among, text, name_of))
        exact = [contest for contest in found if _folded(name_of(contest)) == _folded(text)]
        found = exact[:1] or [contest for contest in found if contest.is_live] or found
    if not found:
        raise Refusal("No tournament here has that name. `/tournament list` shows them.")
    if len(found) > 1:
        raise Refusal(
            "{count} tournaments fit that name. Pick one from the list as you type.",
            count=len(found),
        )
    return await lifecycle.current(ctx, server_id, found[0].id)


async def stop(ctx: Context, server_id: int, contest_id: int, *, cancel: bool) -> Contest:
    """End it now, with its results or, if cancelled, without. Many open games are scored later."""
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        contest = await find(tx, server_id, contest_id)
        check_stoppable(contest, now, cancel=cancel)
        await contests.save(
            tx, contest._replace(ends_at=now, stopped="cancelled" if cancel else "ended")
        )
        await messages.redraw_all(tx, contest_id, now)
    return await lifecycle.current(ctx, server_id, contest_id)


def check_stoppable(contest: Contest, now: float, *, cancel: bool) -> None:
    _check_running(contest, now)
    if now < contest.starts_at and not cancel:
        raise Refusal("That tournament has not started. `/tournament cancel` calls it off.")


def _check_running(contest: Contest, now: float) -> None:
    if not contest.is_live_at(now):
        raise Refusal("That tournament is already over.")


async def _running(db: Connection, server_id: int, now: float) -> list[Contest]:
    newest = await contests.tournaments(db, server_id, MOST_RUNNING + 2)
    return [contest for contest in newest if contest.is_live_at(now)]


def _check_name_is_free(name: str, running: list[Contest]) -> None:
    if any(other.name.casefold() == name.casefold() for other in running):
        raise Refusal("A tournament of that name is already running. Pick another name.")


def _clean_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not is_visible(name):
        raise Refusal("A tournament needs a name of 1 to {most} characters.", most=LONGEST_NAME)
    return name


def _clean_description(typed: str) -> str:
    description = " ".join(typed.split()) if is_visible(typed) else ""
    if len(description) > LONGEST_DESCRIPTION:
        raise Refusal("A description has at most {most} characters.", most=LONGEST_DESCRIPTION)
    return description


def _stored_teams(teams: Mapping[int, str], server_id: int) -> str:
    """The role that everyone has bears the server's id, and is no team."""
    if len(teams) == 1 or len(teams) > MOST_TEAMS or server_id in teams:
        raise Refusal("Teams are two to eight roles, other than `@everyone`.")
    return json.dumps(teams)


def _folded(name: str) -> str:
    return " ".join(without_isolates(name).split()).casefold()
