"""Leaderboards, standings and the hall of fame. These only read."""

from typing import NamedTuple

from bot.engine.variants import Variant
from bot.runtime.rate_limits import RATING_SECONDS
from bot.sentences import Refusal
from bot.services import calendar, streaks
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.services.streaks import Streak
from bot.storage import contests, games, servers
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.results import rankings, season_points
from bot.storage.results.rankings import PAGE_SIZE, Page, PodiumPlace, Rank, RankingQuery

LEAST_GAMES_FOR_AVERAGE = 10
FAME = "fame"
FAME_PAGE_SIZE = 5
MOST_NAMES = 180  # on a podium: each may be one of the 199 elements that a client draws


class HallOfFameEntry(NamedTuple):
    """A tournament or a season's month, and its winners, if they are still listed."""

    event: Contest | str
    winners: PodiumPlace | None


class AvailableLeaderboards(NamedTuple):
    """What a server's leaderboards have to show."""

    names: list[str]  # of those that have somebody on them
    months: list[str]  # of its seasons, the latest first
    this_month: str
    league: Contest | None  # this week's, or else the latest
    queries: dict[str, RankingQuery]


async def available(ctx: Context, server_id: int) -> AvailableLeaderboards:
    """Which leaderboards and seasons have somebody on them."""
    db = ctx.db.reader
    day = await ctx.today(server_id)
    this_month = calendar.month_of(day.date)
    months = [month for month in await season_points.months(db, server_id) if month <= this_month]
    league = await contests.latest_league(db, server_id)
    running = {"today": await contests.daily(db, server_id, day.number), "league": league}
    queries = _queries(day, running, next(iter(months), this_month))
    names = await rankings.with_anyone(db, queries, server_id)
    if await rankings.has_hall_of_fame(db, server_id):
        names.append(FAME)
    return AvailableLeaderboards(names, months, this_month, league, queries)


async def leaderboard(
    ctx: Context, player: Player, found: AvailableLeaderboards, name: str, number: int, month: str
) -> Page:
    """One page of the named leaderboard. `month` says which season."""
    if name == "rating":  # which reads 30 rows for each player, where the others read one
        await ctx.pace.slow_down(player.id, RATING_SECONDS)
    if query := rankings.season(month) if name == "season" else found.queries.get(name):
        return await rankings.page(ctx.db.reader, query, player.server_id, number, player.id)
    return Page([], 0, 0, None)


def _queries(
    day: calendar.Day, running: dict[str, Contest | None], season: str
) -> dict[str, RankingQuery]:
    return {
        **{name: rankings.standings(contest) for name, contest in running.items() if contest},
        "season": rankings.season(season),
        "rating": rankings.ratings(day.number),
        "streaks": rankings.streaks(day.number),
        "wins": rankings.wins(Variant.CLASSIC),
        "average": rankings.average(Variant.CLASSIC, LEAST_GAMES_FOR_AVERAGE),
        "squad-wins": rankings.wins(Variant.FIRING_SQUAD),
        "squad-average": rankings.against_par(Variant.FIRING_SQUAD, LEAST_GAMES_FOR_AVERAGE),
        "puzzles": rankings.puzzle_runs(),
        "medals": rankings.medals(),
    }


async def standings(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Page:
    assert not contest.traits.secret_scores
    assert contest.server_id != servers.PERSONAL  # players in DMs are never listed
    query = rankings.standings(contest)
    return await rankings.page(ctx.db.reader, query, contest.server_id, number, viewer)


async def placing(ctx: Context, game: Game) -> tuple[Rank, Streak]:
    """A player's rank in this game's contest and, for a daily, their streak after it."""
    db, streak = ctx.db.reader, Streak()
    contest = await lifecycle.find(db, game.server_id, game.contest_id)
    if game.traits.streak:
        streak = await streaks.after(db, game.server_id, game.player_id, game.day_number)
    return await rankings.rank(db, contest, game.player_id), streak


async def podium(ctx: Context, contest: Contest, places: int = 3) -> list[PodiumPlace]:
    """The first places of a closed contest, ties and all."""
    return await rankings.podium(ctx.db.reader, contest, places, MOST_NAMES)


async def hall_of_fame(
    ctx: Context, server_id: int, number: int
) -> tuple[list[HallOfFameEntry], bool]:
    """A page of past tournaments and seasons, and whether another page follows."""
    db, shown = ctx.db.reader, []
    found = await rankings.hall_of_fame_events(
        db, server_id, FAME_PAGE_SIZE + 1, number * FAME_PAGE_SIZE
    )
    for event in found[:FAME_PAGE_SIZE]:
        if isinstance(event, str):
            best = await season_points.champions(db, server_id, event)
            names = [name for _, name, _ in best]
            shown.append(
                HallOfFameEntry(
                    event, PodiumPlace(1, best[0][2], len(best), names) if best else None
                )
            )
        elif contest := await contests.find(db, event):
            shown.append(HallOfFameEntry(contest, next(iter(await podium(ctx, contest, 1)), None)))
    return shown, len(found) > FAME_PAGE_SIZE


async def games_of(ctx: Context, contest: Contest, number: int) -> tuple[list[Game], bool]:
    if contest.is_live:
        raise Refusal("The games are shown once it has closed.")
    if contest.server_id == servers.PERSONAL:
        return [], False
    found = await games.of_contest(ctx.db.reader, contest.id, PAGE_SIZE + 1, number * PAGE_SIZE)
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE
