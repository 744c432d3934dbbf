"""Tournaments, and the weekly league that creates its own."""

import re
from datetime import timedelta

from bot.parsing import when
from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.services import calendar
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.storage import contests, posts, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection

MOST_RUNNING = 5  # the league is extra
MOST_DEALS = 10
LONGEST_NAME = 60
SHORTEST_SECONDS = 5 * 60
LONGEST_SECONDS = 30 * 86400
FURTHEST_START_SECONDS = 90 * 86400
LEAGUE_DEALS = 5
LEAGUE_DIFFICULTY = "medium"
SEARCHED = 200  # how many of a server's latest tournaments can be found by name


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
) -> Contest:
    name = " ".join(name.split())
    if not 1 <= len(name) <= LONGEST_NAME:
        raise Refusal(f"A tournament needs a name of 1 to {LONGEST_NAME} characters.")
    if not 1 <= deals <= MOST_DEALS:
        raise Refusal(f"A tournament has 1 to {MOST_DEALS} deals.")
    seconds = when.parse_length(length)
    if not SHORTEST_SECONDS <= seconds <= LONGEST_SECONDS:
        raise Refusal("A tournament lasts from 5 minutes to 30 days.")
    server = await servers.find(ctx.db.reader, player.server_id)
    starts_at = when.parse_start(start, server.zone, ctx.now())
    if starts_at > ctx.now() + FURTHEST_START_SECONDS:
        raise Refusal(f"That start, <t:{int(starts_at)}:f>, is more than 90 days away.")
    if difficulty:
        ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL * deals)

    async def work(tx: Connection) -> Contest:
        latest = await contests.tournaments(tx, server.id, MOST_RUNNING + 2)
        running = [other for other in latest if other.is_live and other.ends_at > ctx.now()]
        if any(other.name.casefold() == name.casefold() for other in running):
            raise Refusal("A tournament of that name is already running. Pick another name.")
        if sum(other.kind == "tournament" for other in running) >= MOST_RUNNING:
            raise Refusal(
                f"A server can have {MOST_RUNNING} tournaments at once. End or cancel one first."
            )
        await servers.save(tx, await servers.find(tx, server.id))
        contest = Contest(
            id=0,
            server_id=server.id,
            kind="tournament",
            name=name,
            difficulty=difficulty,
            deals=deals,
            seeds=" ".join(await ctx.pool.take(tx, difficulty, deals)),
            state="open",
            starts_at=starts_at,
            ends_at=starts_at + seconds,
            channel_id=channel_id,
        )
        return await contests.create(tx, contest)

    return await ctx.pool.transact(work)


async def search(ctx: Context, server_id: int, text: str = "") -> list[Contest]:
    """Those whose name holds the text: the running ones, then the latest."""
    wanted = " ".join(text.split()).casefold()
    latest = await contests.tournaments(ctx.db.reader, server_id, SEARCHED)
    return [contest for contest in latest if wanted in contest.name.casefold()]


async def named(ctx: Context, server_id: int, text: str) -> Contest:
    """The tournament that a player means, by name or by the `#id` that autocomplete gives."""
    found = [
        c for c in await search(ctx, server_id) if re.search(rf"(^|, )#{c.id}\)?$", text.strip())
    ]
    if not found:
        found = await search(ctx, server_id, text)
        exact = [c for c in found if c.name.casefold() == " ".join(text.split()).casefold()]
        found = exact[:1] or [contest for contest in found if contest.is_live] or found
    if not found:
        raise Refusal("No tournament here has that name. `/tournament list` shows them.")
    if len(found) > 1:
        raise Refusal(
            f"{len(found)} tournaments fit that name. Pick one from the list as you type."
        )
    return await lifecycle.current(ctx, server_id, found[0].id)


async def stop(ctx: Context, server_id: int, contest_id: int, *, cancel: bool) -> Contest:
    """End it now, with its results or, if cancelled, without."""
    async with ctx.db.transaction() as tx:
        now = ctx.now()
        contest = await lifecycle.find(tx, server_id, contest_id)
        check_stoppable(contest, now, cancel=cancel)
        contest = await contests.save(tx, contest._replace(ends_at=now))
        if cancel:
            return await lifecycle.end(tx, contest, "cancelled", now)
    return await lifecycle.current(ctx, server_id, contest_id)


def check_stoppable(contest: Contest, now: float, *, cancel: bool) -> None:
    if contest.kind not in ("tournament", "league"):
        raise Refusal("Only a tournament can be ended early.")
    if not contest.is_live or contest.ends_at <= now:
        raise Refusal("That tournament is already over.")
    if now < contest.starts_at and not cancel:
        raise Refusal("That tournament has not started. `/tournament cancel` calls it off.")


async def open_league(ctx: Context, server_id: int) -> None:
    """Start this week's league, which runs to Monday's new day. Safe to repeat."""

    async def work(tx: Connection) -> None:
        now = ctx.now()
        server = await servers.find(tx, server_id)
        if not server.league or server.league_due_at > now:
            return
        today = calendar.day_at(server, now).date
        monday = today + timedelta(days=7 - today.weekday())
        if calendar.start_of(server, monday) < now + 86400:  # too little is left of this week
            monday += timedelta(days=7)
        year, week, _ = (monday - calendar.ONE_DAY).isocalendar()
        contest = Contest(
            id=0,
            server_id=server_id,
            kind="league",
            name=f"League, week {week} of {year}",
            difficulty=LEAGUE_DIFFICULTY,
            deals=LEAGUE_DEALS,
            seeds=" ".join(await ctx.pool.take(tx, LEAGUE_DIFFICULTY, LEAGUE_DEALS)),
            state="open",
            starts_at=now,
            ends_at=calendar.start_of(server, monday),
            channel_id=server.channel_id if server.post_due_at is not None else None,
        )
        contest = await contests.create(tx, contest)
        await servers.save(tx, server._replace(league_due_at=contest.ends_at))
        if contest.channel_id:
            await posts.add(tx, contest.id, "announcement", contest.channel_id, now)

    await ctx.pool.transact(work)
