"""What a day's post reports."""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from itertools import groupby
from typing import NamedTuple

from bot.engine.records import parse_moves, replay
from bot.engine.rules import Position
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services import calendar
from bot.services.contests import lifecycle, seasons
from bot.services.contests.lifecycle import UNKNOWN_CONTEST
from bot.services.contests.seasons import SeasonTable
from bot.services.context import Context, Player
from bot.services.daily import headlines, turning_points
from bot.services.daily.headlines import DayFacts, Headline
from bot.services.daily.turning_points import TurningPoint, Visit
from bot.services.play import finishing
from bot.services.results import leaderboards
from bot.services.tournaments.tournaments import MOST_RUNNING
from bot.storage import contests, entries, games
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.results import bulletins, rankings, season_points
from bot.storage.results.bulletins import Bulletin, NamedPlayer
from bot.storage.results.rankings import PodiumPlace, Turnout

MOST_READ = 200  # of a daily's entries, and of its games
MOST_NAMED = 4  # of the season's leaders, and of those who can still win it
LEADING_PLACES = 3
COUNTDOWN_DAYS = 3
DAYS_OF_RECORDS = 3660


class DayNews(NamedTuple):
    today: Contest
    turnout: Turnout
    previous: Contest | None  # the daily that is reported, if anyone played it
    winners: PodiumPlace | None
    bulletin: Bulletin
    named: list[NamedPlayer]


class DailyTurningPoint(NamedTuple):
    """A daily's turning point, with what the player who asks did there."""

    daily: Contest
    point: TurningPoint
    game: Game | None = None
    visit: Visit | None = None

    @property
    def position(self) -> Position:
        return replay(self.daily.seeds, parse_moves(self.point.moves), self.daily.variant)


async def is_ready(ctx: Context, today: Contest) -> bool:
    """Whether today's post can go out: the day before is closed and has its points."""
    db = ctx.db.reader
    for earlier in await contests.dailies(db, today.server_id, before=today.name, limit=1):
        if earlier.is_live and (await lifecycle.current(ctx, today.server_id, earlier.id)).is_live:
            return False
        if not await season_points.is_scored(db, today.server_id, month := earlier.name[:7]):
            return False
        if month != today.name[:7]:
            await seasons.close_if_over(ctx, today.server_id, month)
    return True


async def compose(ctx: Context, today: Contest, posted: str | None) -> None:
    """Choose what today's post reports, once: its edits then tell the same story.

    It covers the time since the post of that date, which is more than a day after downtime.
    """
    db = ctx.db.reader
    if await bulletins.find(db, today.id):
        return
    previous = await _previous(ctx, today, posted)
    players = await season_points.days(db, today, seasons.TABLE_SIZE)
    season = SeasonTable(players, (previous and previous.day_number) or 0)
    left = days_left(today)
    contenders = season.contenders(left) if left <= COUNTDOWN_DAYS else []
    named = [NamedPlayer("contender", it.player_id, season.place(it.points)) for it in contenders]
    named[MOST_NAMED:] = []
    named += _leaders(season)
    bulletin = Bulletin(today.id, previous.id if previous else 0, contenders=len(contenders))
    if previous and previous.placed:
        running = season if previous.name[:7] == today.name[:7] else None
        if headline := await _headline(ctx, today, previous, running):
            story, player_id, figure, other = headline
            bulletin = bulletin._replace(headline=story, figure=figure, other_figure=other)
            named.append(NamedPlayer("headline", player_id))
        point = await _turning_point(ctx, previous)
        bulletin = bulletin._replace(turning_point=point.to_json() if point else None)
    async with ctx.db.transaction() as tx:
        await bulletins.store(tx, bulletin)
        await bulletins.store_names(tx, today, named)


async def day_news(ctx: Context, today: Contest, posted: str | None) -> DayNews:
    """All that a day's post shows. One with no bulletin has only the day before's results."""
    db = ctx.db.reader
    if bulletin := await bulletins.find(db, today.id):
        previous = await contests.find(db, bulletin.previous_id)
    else:
        bulletin, previous = Bulletin(today.id), await _previous(ctx, today, posted)
    previous = previous if previous and previous.placed else None
    best = await leaderboards.podium(ctx, previous) if previous else []
    turnout, named = await rankings.turnout(db, today), await bulletins.names(db, today)
    return DayNews(today, turnout, previous, best[0] if best else None, bulletin, named)


def days_left(today: Contest) -> int:
    """How many days are left of that daily's season, its own included."""
    day = date.fromisoformat(today.name)
    return monthrange(day.year, day.month)[1] - day.day + 1


async def running_events(ctx: Context, server_id: int) -> list[Contest]:
    """The league and the tournaments that can be played now, the first to close first."""
    latest, now = await contests.tournaments(ctx.db.reader, server_id, MOST_RUNNING + 1), ctx.now()
    running = [it for it in latest if it.is_live_at(now) and it.starts_at <= now]
    return sorted(running, key=lambda it: it.ends_at)


async def games_left(
    ctx: Context, player: Player, lacks_role: Callable[[int], bool]
) -> tuple[Contest, int] | None:
    """The first running event in which the player has games to play, and how many."""
    for event in await running_events(ctx, player.server_id):
        played = await games.of_entry(ctx.db.reader, event.id, player.id)
        barred = not played and event.role_id and lacks_role(event.role_id)
        left = event.deals - sum(game.outcome is not None for game in played)
        if left and not barred and not await entries.is_spent(ctx.db.reader, event.id, player.id):
            return event, left
    return None


async def turning_point_of(ctx: Context, player: Player, contest_id: int) -> DailyTurningPoint:
    """The turning point that the post of that daily shows."""
    db = ctx.db.reader
    bulletin = await bulletins.find(db, contest_id)
    if not (bulletin and bulletin.turning_point):
        raise Refusal(UNKNOWN_CONTEST)
    daily = await lifecycle.find(db, player.server_id, bulletin.previous_id)
    found = DailyTurningPoint(daily, TurningPoint.from_json(bulletin.turning_point))
    for game in await games.of_entry(db, daily.id, player.id):
        if not finishing.replay_mismatch(game):
            visits = turning_points.visits_of(game.seed, game.variant, game.moves)
            return found._replace(
                game=game, visit=visits.get(found.position._replace(foundation=()))
            )
    return found


def _leaders(season: SeasonTable) -> list[NamedPlayer]:
    """All who share first place, and the next places while each can be named in full."""
    named: list[NamedPlayer] = []
    for points, sharing in groupby(season.players, lambda it: it.points):
        place, tied = season.place(points), list(sharing)
        room = seasons.TABLE_SIZE - 1 if place == 1 else MOST_NAMED  # a full table may hide more
        if not points or place > LEADING_PLACES or len(named) + len(tied) > room:
            break
        named += [NamedPlayer("leader", it.player_id, place, points) for it in tied]
    return named


async def _previous(ctx: Context, today: Contest, posted: str | None) -> Contest | None:
    since = posted or str(date.fromisoformat(today.name) - calendar.ONE_DAY)
    db, server_id = ctx.db.reader, today.server_id
    earlier = await contests.dailies(db, server_id, since=since, before=today.name, limit=1)
    return next((daily for daily in earlier if not daily.is_live), None)


async def _headline(
    ctx: Context, today: Contest, daily: Contest, season: SeasonTable | None
) -> Headline | None:
    db = ctx.db.reader
    earlier = await contests.turnouts(db, daily.server_id, daily.day_number or 0, DAYS_OF_RECORDS)
    facts = DayFacts(
        await rankings.turnout(db, daily),
        next(iter(await rankings.podium(db, daily, 1, 1)), None),
        await bulletins.entrants(db, daily, MOST_READ),
        list(earlier.values()),
        season,
    )
    return headlines.choose(
        facts, await bulletins.recent_headlines(db, today, headlines.REMEMBERED)
    )


async def _turning_point(ctx: Context, daily: Contest) -> TurningPoint | None:
    """The daily's turning point, or None if it has none or the worker is full."""
    played = await bulletins.completed_games(ctx.db.reader, daily, MOST_READ)
    if len(played) >= turning_points.LEAST_PLAYERS and len(set(played)) > 1:
        with suppress(Refusal):
            job = partial(turning_points.find, daily.seeds, daily.variant, played)
            return await ctx.worker.run(Priority.ANALYSIS, job)
    return None
