"""The daily: a one-deal contest for each server and day, made when it is first wanted."""

from functools import partial

from bot.parsing import when
from bot.sentences import Refusal
from bot.services import calendar
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.services.play.presses import GameState
from bot.storage import contests, members, servers
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.sending import outbox
from bot.storage.servers import IDLE_DAYS_TO_REST


async def play(ctx: Context, player: Player) -> GameState:
    """Today's game: new, resumed, or finished."""
    ctx.presence.recently_played.add(player.server_id)

    async def work(tx: Connection, now: float) -> GameState:
        contest = await _todays(ctx, player.server_id, tx, now)
        return await lifecycle.enter(tx, player, contest, now)

    return await ctx.deals.transact(work)


async def current(ctx: Context, server_id: int) -> Contest:
    """The server's current daily, without entering it."""

    return await ctx.deals.transact(partial(_todays, ctx, server_id))


async def past(ctx: Context, server_id: int, limit: int) -> list[Contest]:
    """The server's dailies before today's, newest first."""
    today = await ctx.today(server_id)
    return await contests.dailies(ctx.db.reader, server_id, before=str(today.date), limit=limit)


async def on_date(ctx: Context, server_id: int, text: str, language: str) -> Contest | None:
    """The past daily that the text names, or None if it names today."""
    today = (await ctx.today(server_id)).date
    day = when.parse_past_day(text, today, language)
    if day == today:
        return None
    if day > today:
        raise Refusal("{day} is still to come. Today is {today} here.", day=day, today=today)
    found = await contests.dailies(
        ctx.db.reader, server_id, since=str(day), before=str(day + calendar.ONE_DAY), limit=1
    )
    if not found:
        raise Refusal("No daily was dealt here on {day}. Pick a day from the list.", day=day)
    return await lifecycle.current(ctx, server_id, found[0].id)


async def queue_post(ctx: Context, server_id: int) -> None:
    """Queue the server's one post for today, however many days were missed. Safe to repeat."""

    async def work(tx: Connection, now: float) -> None:
        server = await servers.find(tx, server_id)
        if server.channel_id is None or server.post_due_at is None or server.post_due_at > now:
            return
        channel_id, day = server.channel_id, calendar.day_at(server, now)
        if server.posted_date != str(day.date):
            unsent = await outbox.withdraw(tx, server_id, "day")
            since = min(filter(None, [*unsent, server.posted_date]), default=None)
            # However long the bot was down since the last post, that counts as one day.
            was_idle = server.posted_date and not server.played_since_post
            idle_days = server.idle_days + 1 if was_idle else 0
            server = server._replace(idle_days=idle_days, played_since_post=False)
            if not server.is_resting:
                today = await _todays(ctx, server_id, tx, now)
                await outbox.add(
                    tx, "day", server_id, channel_id, now, contest_id=today.id, detail=since
                )
            elif server.idle_days == IDLE_DAYS_TO_REST:
                await outbox.add(tx, "resting", server_id, channel_id, now)
        await servers.save(tx, server._replace(post_due_at=day.ends_at, posted_date=str(day.date)))

    await ctx.presence.store(ctx.db, ctx.now())
    await ctx.deals.transact(work)


async def is_first_play_from_post(ctx: Context, player: Player) -> bool:
    """Whether this is the member's first Play on a post. It notes that it now has been."""
    if await members.knows_daily_command(ctx.db.reader, player.server_id, player.id):
        return False
    async with ctx.db.exclusive() as db:
        await members.learn_daily_command(db, player.server_id, player.id)
    return True


async def _todays(ctx: Context, server_id: int, tx: Connection, now: float) -> Contest:
    server = await servers.find(tx, server_id)
    day = calendar.day_at(server, now)
    if contest := await contests.daily(tx, server.id, day.number):
        return contest
    variant, difficulty = calendar.daily_on(day.date, server)
    await servers.save(tx, server)
    daily = Contest(
        id=0,
        server_id=server.id,
        kind="daily",
        name=str(day.date),
        difficulty=difficulty,
        deals=1,
        seeds="",
        variant=variant,
        state="open",
        starts_at=day.starts_at,
        ends_at=day.ends_at,
        day_number=day.number,
    )
    return await contests.create(tx, await ctx.deals.deal_to(tx, daily))
