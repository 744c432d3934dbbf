"""What a day's post reports, to everyone and to one player."""

from datetime import date
from functools import partial
from typing import NamedTuple

from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.services import calendar
from bot.services.contests import lifecycle, seasons
from bot.services.contests.refusals import ContestReason
from bot.services.context import Context, Player
from bot.services.daily import fork
from bot.services.daily.fork import Fork
from bot.services.play import accounting, finished
from bot.services.results import leaderboards
from bot.storage import contests, games, servers
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.results import rankings, season_points, streak_days
from bot.storage.results.accounts import Figures
from bot.storage.results.rankings import Page, Rank, Step, Turnout

MOST_COMPARED = 200


class Results(NamedTuple):
    daily: Contest
    turnout: Turnout
    podium: list[Step]
    sharpest: tuple[str, float] | None


class DayNews(NamedTuple):
    today: Contest
    turnout: Turnout
    streak: int  # the server's
    previous: Results | None
    month: str  # of the season that is reported: this one, or the one that has just ended
    season: Page
    week: tuple[str, Page] | None  # that has just ended


class OwnDay(NamedTuple):
    game: Game
    rank: Rank
    points: int | None
    figures: Figures | None
    coach_score: int
    spread: dict[int, int]  # how many had each score
    better: int  # how many games were compared
    fork: Fork | None


async def is_ready(ctx: Context, today: Contest) -> bool:
    """False while the day before, in a large server, is still being closed or given its points."""
    db = ctx.db.reader
    for earlier in await contests.dailies(db, today.server_id, before=today.name, limit=1):
        if (await lifecycle.current(ctx, today.server_id, earlier.id)).is_live:
            return False
        if not await season_points.is_scored(db, today.server_id, earlier.name[:7]):
            return False
        await seasons.close_if_over(ctx, today.server_id, earlier.name[:7])
    return True


async def day_news(ctx: Context, today: Contest, posted: str | None) -> DayNews:
    """Covers the time since the post of that date, which is more than a day after downtime."""
    db, day = ctx.db.reader, date.fromisoformat(today.name)
    since = posted or str(day - calendar.ONE_DAY)
    earlier = await contests.dailies(db, today.server_id, since=since, before=today.name, limit=40)
    previous, week, month = None, None, calendar.month_of(day)
    if earlier and not (last := earlier[0]).is_live:
        previous = Results(
            last,
            await rankings.turnout(db, last),
            await leaderboards.podium(ctx, last),
            await rankings.sharpest(db, last),
        )
        month = last.name[:7]
    weeks = (calendar.week_of(date.fromisoformat(contest.name)) for contest in earlier)
    if ended := next((name for name in weeks if name != calendar.week_of(day)), None):
        week = ended, await rankings.page(db, rankings.points(ended), today.server_id, 0, 0)
    season = await rankings.page(db, rankings.season(month), today.server_id, 0, 0)
    streak = await streak_days.of_server(db, today.server_id, today.day_number or 0)
    return DayNews(today, await rankings.turnout(db, today), streak, previous, month, season, week)


async def own_day(ctx: Context, player: Player, contest_id: int) -> OwnDay:
    """How the player's daily compares, once it has closed."""
    db, daily = ctx.db.reader, await lifecycle.current(ctx, player.server_id, contest_id)
    played = await games.of_entry(db, daily.id, player.id)
    if not daily.traits.is_daily or daily.server_id == servers.PERSONAL or not played:
        raise Refusal(ContestReason.DID_NOT_PLAY)
    game = finished.replayable(await finished.revealed(ctx, player, played[0].id))
    ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)
    others = await games.better_than(db, game, MOST_COMPARED)
    better = [other.moves for other in others if other.outcome != "damaged"]
    job = partial(fork.compare, game.seed, game.moves, better)
    coach_score, found = await ctx.worker.run(Priority.ACCOUNT, job)
    return OwnDay(
        game,
        await rankings.rank(db, daily, player.id),
        await season_points.of_entry(db, daily.id, player.id),
        (await accounting.of_games(ctx, [game])).get(game.id),
        coach_score,
        await season_points.scores(db, daily.id),
        len(better),
        found,
    )
