"""Circles: the friends in a DM who share one card a day, and a season each month."""

from collections import Counter, defaultdict
from typing import NamedTuple

from bot.engine.season import day_points, season_points
from bot.sentences import Refusal, marked
from bot.services import calendar
from bot.services.contests import lifecycle, seasons
from bot.services.context import Context, Player
from bot.storage import circles, contests, games, members
from bot.storage.circles import Friend
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.results.rankings import Line
from bot.storage.sending import messages
from bot.storage.servers import PERSONAL

MOST_MEMBERS = 15
MOST_CIRCLES = 10  # for one player
IDLE_DAYS = 30  # without a press in its channel, after which a member drops out
KEPT_DAYS = 63  # of points: this month's and the last one's
CIRCLES_PER_STEP, ROWS_PER_STEP = 10, 50

_IN_TOO_MANY = marked(
    "You are in {most} circles, which is the most. Leave one from its card, or all here."
)


class TooManyCircles(Refusal):
    """The player is in as many circles as they may be."""


class CirclePlacing(NamedTuple):
    friend: Friend
    game: Game | None
    place: int  # 0 until the game is finished


class CircleSeason(NamedTuple):
    month: str
    lines: list[Line]
    last_month: str
    last_winners: list[str]  # those of them who are still in the circle
    last_points: int  # 0 if nobody won it


async def open_daily_of(ctx: Context, player: Player, game_id: int) -> Contest | None:
    """The daily in DMs that this game of the player's belongs to, unless that has closed."""
    game = await games.find(ctx.db.reader, game_id)
    if game and (game.player_id, game.server_id) == (player.id, PERSONAL) and game.traits.is_daily:
        daily = await lifecycle.current(ctx, PERSONAL, game.contest_id)
        return daily if daily.is_live else None
    return None


async def join(ctx: Context, player: Player, daily: Contest) -> bool:
    """Put the player in their channel's circle, from today's daily on. True if they are new."""
    async with ctx.db.transaction() as tx:
        if player.channel_id not in (theirs := await circles.channels_of(tx, player.id)):
            if await circles.size(tx, player.channel_id) >= MOST_MEMBERS:
                raise Refusal("This chat's circle is full, with {most} players.", most=MOST_MEMBERS)
            if len(theirs) >= MOST_CIRCLES:
                raise TooManyCircles(_IN_TOO_MANY, most=MOST_CIRCLES)
        await members.remember(tx, PERSONAL, player.id, player.name)
        await circles.join(tx, player.channel_id, player.id, ctx.now())
        await circles.count_daily(tx, player.id, daily.id)
    return player.channel_id not in theirs


async def leave(ctx: Context, player: Player, *, everywhere: bool = False) -> bool:
    """Take the player out of this channel's circle, or all. False if they were in none."""
    async with ctx.db.transaction() as tx:
        theirs = await circles.channels_of(tx, player.id)
        leaving = [it for it in theirs if everywhere or it == player.channel_id]
        if leaving:
            await messages.redraw_circles(tx, player.id, ctx.now())
        for channel_id in leaving:
            await circles.leave(tx, channel_id, player.id)
    return bool(leaving)


async def note_seen(ctx: Context, player: Player) -> None:
    """Keep a member from dropping out as idle. This makes nobody a member."""
    async with ctx.db.exclusive() as db:
        await circles.note_seen(db, player.channel_id, player.id, ctx.now())


async def placings(ctx: Context, channel_id: int, daily: Contest) -> list[CirclePlacing]:
    """A circle's members in a daily: the finished by place, those playing, then the rest."""
    db = ctx.db.reader
    friends = await circles.friends(db, channel_id, daily.id, (await ctx.today(PERSONAL)).number)
    played = await games.find_all(db, [it.game_id for it in friends if it.game_id])
    merits = {it.id: it.merit for it in played.values() if it.outcome}
    places = {key: 1 + sum(it > own for it in merits.values()) for key, own in merits.items()}
    found = [
        CirclePlacing(it, played.get(it.game_id or 0), places.get(it.game_id or 0, 0))
        for it in friends
    ]
    return sorted(found, key=lambda it: (not it.game, not it.place, it.place))


async def season(ctx: Context, channel_id: int) -> CircleSeason:
    db, today = ctx.db.reader, await ctx.today(PERSONAL)
    month = calendar.month_of(today.date)
    last_month = calendar.month_of(today.date.replace(day=1) - calendar.ONE_DAY)
    friends = await circles.friends(db, channel_id, 0, today.number)
    days, earlier = [await _days(db, channel_id, it) for it in (month, last_month)]
    totals = {it: season_points(days[it.member_id]) for it in friends}
    lines = []
    for it, own in totals.items():
        place = 1 + sum(other > own for other in totals.values())
        lines.append(Line(place, it.player_id, it.name, own, len(days[it.member_id]), it.streak))
    best = max(map(season_points, earlier.values()), default=0)
    winners = [it.name for it in friends if best and season_points(earlier[it.member_id]) == best]
    return CircleSeason(month, sorted(lines), last_month, winners, best)


async def award_points(ctx: Context) -> None:
    """Score closed dailies in each circle as in a server: among its members and house players."""
    for daily_id in await circles.unscored_dailies(ctx.db.reader, ctx.now() - KEPT_DAYS * 86400):
        if daily := await contests.find(ctx.db.reader, daily_id):
            house = seasons.references(daily.seeds, counts_uses=daily.counts_uses)
            while await _award_some(ctx, daily, house):
                pass


async def expire(ctx: Context, now: float) -> None:
    """Drop idle members, and so idle circles, and delete what no screen shows any more."""
    while idle := await circles.idle_members(ctx.db.reader, now - IDLE_DAYS * 86400, ROWS_PER_STEP):
        async with ctx.db.transaction() as tx:
            for channel_id, player_id in idle:
                await circles.leave(tx, channel_id, player_id)
    before = now - KEPT_DAYS * 86400
    await ctx.db.in_steps(lambda tx: circles.delete_some_before(tx, before, ROWS_PER_STEP))


async def _award_some(ctx: Context, daily: Contest, house: Counter[int]) -> bool:
    """Give a few circles the daily's points. False once every circle has them."""
    async with ctx.db.transaction() as tx:
        for _ in range(CIRCLES_PER_STEP):
            if not (results := await circles.unscored_results(tx, daily.id)):
                return False
            merits = dict(results)
            field = Counter(merits.values()) + house
            for member_id, own in merits.items():
                await circles.set_points(tx, member_id, daily.id, day_points(own, field))
    return True


async def _days(db: Connection, channel_id: int, month: str) -> defaultdict[int, list[int]]:
    """Each member's points in that month, day by day."""
    found = defaultdict(list)
    for member_id, points in await circles.points_in(db, channel_id, month):
        found[member_id].append(points)
    return found
