"""Tournaments: creating, finding and stopping them."""

import re
from collections.abc import Callable
from datetime import datetime
from zoneinfo import ZoneInfo

from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.kinds import Ends
from bot.locales import ENGLISH
from bot.names import is_visible, without_isolates
from bot.parsing import when
from bot.runtime import rate_limits
from bot.sentences import Refusal, Sentence
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.services.spare_deals import UNGRADED, shared_grade
from bot.storage import contests, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending import messages, outbox

MOST_RUNNING = 5  # the league is extra
MOST_DEALS = 10
LONGEST_NAME = 60
LONGEST_DESCRIPTION = 300
SHORTEST_SECONDS = 5 * 60
LONGEST_SECONDS = 30 * 86400
FURTHEST_START_SECONDS = 90 * 86400
SEARCHED = 200  # how many of a server's latest tournaments can be found by name

Namer = Callable[[Contest], str]
"""Gives the name that players see: a league's stored one is a code."""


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
    role_id: int | None = None,
    variant: Variant = DEFAULT,
) -> Contest:
    name = " ".join(name.split())
    if len(name) > LONGEST_NAME or not is_visible(name):
        raise Refusal("A tournament needs a name of 1 to {most} characters.", most=LONGEST_NAME)
    description = " ".join(description.split()) if is_visible(description) else ""
    if len(description) > LONGEST_DESCRIPTION:
        raise Refusal("A description has at most {most} characters.", most=LONGEST_DESCRIPTION)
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
        newest = await contests.tournaments(tx, server.id, MOST_RUNNING + 2)
        running = [other for other in newest if other.is_live and other.ends_at > now]
        if any(other.name.casefold() == name.casefold() for other in running):
            raise Refusal("A tournament of that name is already running. Pick another name.")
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
            role_id=role_id,
            variant=variant,
        )
        contest = await contests.create(tx, await ctx.deals.deal_to(tx, contest))
        if channel_id and starts_at > now:
            await outbox.add(
                tx, "start", server.id, channel_id, now, contest_id=contest.id, due_at=starts_at
            )
        return contest

    return await ctx.deals.transact(work)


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


async def latest(ctx: Context, server_id: int) -> list[Contest]:
    """The server's running tournaments, then the latest of the rest."""
    return await contests.tournaments(ctx.db.reader, server_id, SEARCHED)


async def search(ctx: Context, server_id: int, text: str, name_of: Namer) -> list[Contest]:
    """The server's tournaments whose name contains the text."""
    return [c for c in await latest(ctx, server_id) if _folded(text) in _folded(name_of(c))]


async def named(ctx: Context, server_id: int, text: str, name_of: Namer) -> Contest:
    """The tournament that a player means, by name or by the `#id` that autocomplete gives."""
    found = [
        c for c in await latest(ctx, server_id) if re.search(rf"(^|, )#{c.id}\)?$", text.strip())
    ]
    if not found:
        found = await search(ctx, server_id, text, name_of)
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
        contest = await lifecycle.find(tx, server_id, contest_id)
        check_stoppable(contest, now, cancel=cancel)
        await contests.save(
            tx, contest._replace(ends_at=now, stopped="cancelled" if cancel else "ended")
        )
        await messages.redraw_all(tx, contest_id, now)
    return await lifecycle.current(ctx, server_id, contest_id)


def check_stoppable(contest: Contest, now: float, *, cancel: bool) -> None:
    if contest.traits.ends is not Ends.AT_DEADLINE_OR_BY_ORGANISER:
        raise Refusal("Only a tournament can be ended early.")
    if not contest.is_live or contest.ends_at <= now:
        raise Refusal("That tournament is already over.")
    if now < contest.starts_at and not cancel:
        raise Refusal("That tournament has not started. `/tournament cancel` calls it off.")


def _folded(name: str) -> str:
    return " ".join(without_isolates(name).split()).casefold()
