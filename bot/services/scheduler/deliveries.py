"""Posts and edits that are owed to channels: claiming them, and recording how they went."""

from datetime import date
from typing import NamedTuple

from bot.services import calendar
from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.services.results import leaderboards
from bot.storage import contests, posts, servers
from bot.storage.contests import Contest, Entry
from bot.storage.posts import Post
from bot.storage.rankings import Page

BATCH = 20
MOST_ATTEMPTS = 40  # which outlasts an outage of 18 hours
RETRY_SECONDS = 30  # doubled at each of the first attempts
EDIT_RETRY_SECONDS = 300


class DayNews(NamedTuple):
    """What a day's post reports."""

    today: Contest
    previous: Contest | None
    podium: list[Entry]
    periods: list[tuple[str, Page]]  # the week and the month that have just ended


async def claim_posts(ctx: Context) -> list[tuple[Post, Contest]]:
    if not await posts.any_due(ctx.db.reader, ctx.now()):
        return []
    async with ctx.db.exclusive() as db:
        claimed = await posts.claim(db, ctx.now(), RETRY_SECONDS, BATCH)
    found = [(post, await contests.find(ctx.db.reader, post.contest_id)) for post in claimed]
    return [(post, contest) for post, contest in found if contest]


async def day_news(ctx: Context, post: Post, today: Contest) -> DayNews:
    """Covers the time since the post before, which is more than a day after downtime."""
    day = date.fromisoformat(today.name)
    since = date.fromisoformat(post.since) if post.since else day - calendar.ONE_DAY
    earlier = await contests.dailies(
        ctx.db.reader, today.server_id, since=str(since), before=today.name, limit=40
    )
    closed = [await lifecycle.current(ctx, today.server_id, contest.id) for contest in earlier]
    periods = []
    for period_of in (calendar.week_of, calendar.month_of):
        names = (period_of(date.fromisoformat(contest.name)) for contest in closed)
        ended = next((name for name in names if name != period_of(day)), None)
        if ended and (page := await leaderboards.period(ctx, today.server_id, ended)).lines:
            periods.append((ended, page))
    if not closed or closed[0].is_live:
        return DayNews(today, None, [], periods)
    return DayNews(today, closed[0], await leaderboards.podium(ctx, closed[0]), periods)


async def post_sent(ctx: Context, post: Post, contest: Contest, message_id: int) -> None:
    async with ctx.db.transaction() as tx:
        await posts.remove(tx, post.id)
        if post.kind == "announcement":
            await contests.set_message(tx, contest.id, post.channel_id, message_id)
        if post.kind == "day":
            await servers.clear_problem(tx, contest.server_id)


async def post_failed(ctx: Context, post: Post, contest: Contest, why: str, *, pause: bool) -> None:
    """Give the post up, and say why in the server's settings. `pause` stops its daily posts."""
    async with ctx.db.transaction() as tx:
        await posts.remove(tx, post.id)
        server = await servers.find(tx, contest.server_id)
        server = server._replace(post_problem=f"A post to <#{post.channel_id}> failed: {why}")
        if pause and server.channel_id == post.channel_id:
            server = server._replace(post_due_at=None)
        if post.kind == "day":  # so that the next one carries its news
            server = server._replace(posted_date=post.since)
        await servers.save(tx, server)


async def claim_edits(ctx: Context) -> tuple[list[Contest], float]:
    """The contests whose message is out of date, and the ticket that `edit_done` wants back."""
    now = ctx.now()
    if not await contests.any_edit_due(ctx.db.reader, now):
        return [], 0
    async with ctx.db.exclusive() as db:
        ticket = now + EDIT_RETRY_SECONDS
        return await contests.claim_edits(db, now, ticket, BATCH), ticket


async def edit_done(ctx: Context, contest: Contest, ticket: float, *, message_lost: bool) -> None:
    waits_to_start = contest.is_live and contest.starts_at > ctx.now() and not message_lost
    async with ctx.db.transaction() as tx:
        await contests.edit_done(
            tx, contest.id, ticket, contest.starts_at if waits_to_start else None
        )
        if message_lost:
            await contests.forget_message(tx, contest)
