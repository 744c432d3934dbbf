"""Leaderboards, standings, statistics and history. These only read."""

from collections import Counter
from typing import NamedTuple

from bot.engine.rules import WINNING_SCORE
from bot.kinds import Entrants
from bot.refusals import Refusal
from bot.services import calendar
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.services.results.refusals import ResultsReason
from bot.storage import contests, games, members, rankings, servers, tallies
from bot.storage.contests import Contest, Entry
from bot.storage.games import Game
from bot.storage.members import Member
from bot.storage.rankings import PAGE_SIZE, Line, Page

LEAST_GAMES_FOR_AVERAGE = 10
FAME_PAGE_SIZE = 5


class Scores(NamedTuple):
    """How many games ended on each score."""

    counts: Counter[int]

    @property
    def games(self) -> int:
        return self.counts.total()

    @property
    def wins(self) -> int:
        return self.counts[WINNING_SCORE]

    @property
    def average(self) -> float:
        return sum(score * games for score, games in self.counts.items()) / self.games


class Stats(NamedTuple):
    member: Member
    streak: int
    ranked: Scores
    practice: Scores


class Placing(NamedTuple):
    own: Line | None  # None for a hidden player, or in a contest that was cancelled
    players: int
    streak: int


async def leaderboard(ctx: Context, player: Player, name: str, number: int) -> Page:
    db = ctx.db.reader
    day = calendar.day_at(await servers.find(db, player.server_id), ctx.now())
    if name == "today":
        contest = await contests.daily(db, player.server_id, day.number)
        return await standings(ctx, contest, number, player.id) if contest else Page([], 0, 0, None)
    source = {
        "week": rankings.points(calendar.week_of(day.date)),
        "month": rankings.points(calendar.month_of(day.date)),
        "all": rankings.points("daily"),
        "streaks": rankings.streaks(day.number),
        "wins": rankings.classic_wins(),
        "average": rankings.classic_average(LEAST_GAMES_FOR_AVERAGE),
        "medals": rankings.medals(),
    }[name]
    return await rankings.page(db, source, player.server_id, number, player.id)


async def period(ctx: Context, server_id: int, week_or_month: str) -> Page:
    return await rankings.page(ctx.db.reader, rankings.points(week_or_month), server_id, 0, 0)


async def standings(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Page:
    assert contest.traits.entrants is Entrants.ANY_MEMBER  # a duel's scores are secret
    source = rankings.standings(contest)
    return await rankings.page(ctx.db.reader, source, contest.server_id, number, viewer)


async def placing(ctx: Context, game: Game) -> Placing:
    """Where a daily's or a tournament's game leaves its player."""
    contest = await lifecycle.find(ctx.db.reader, game.server_id, game.contest_id)
    page = await standings(ctx, contest, 0, game.player_id)
    member = await members.find(ctx.db.reader, game.server_id, game.player_id)
    return Placing(page.own, page.players, member.streak_on(game.day_number))


async def podium(ctx: Context, contest: Contest, places: int = 3) -> list[Entry]:
    """Everyone in the first places of a closed contest, ties and all."""
    entries = await contests.entries(ctx.db.reader, contest.id, worst_place=places)
    return [entry for entry in entries if not entry.hidden]


async def hall_of_fame(
    ctx: Context, server_id: int, number: int
) -> tuple[list[tuple[Contest, list[Entry]]], bool]:
    """A page of past tournaments with their winners, and whether another page follows."""
    found = await contests.closed_tournaments(
        ctx.db.reader, server_id, FAME_PAGE_SIZE + 1, number * FAME_PAGE_SIZE
    )
    shown = [(contest, await podium(ctx, contest, 1)) for contest in found[:FAME_PAGE_SIZE]]
    return shown, len(found) > FAME_PAGE_SIZE


async def stats(ctx: Context, asker: Player, player_id: int) -> Stats:
    db, server_id = ctx.db.reader, asker.server_id
    if player_id != asker.id and server_id == servers.PERSONAL:
        raise Refusal(ResultsReason.OTHERS_NEED_A_SERVER)
    member = await members.find(db, server_id, player_id)
    if member.hidden and player_id != asker.id:
        raise Refusal(ResultsReason.PLAYER_HIDDEN)
    counts: tuple[Counter[int], Counter[int]] = Counter(), Counter()
    for practice, score, played in await tallies.score_counts(db, server_id, player_id):
        counts[practice][score] = played
    today = calendar.day_at(await servers.find(db, server_id), ctx.now())
    return Stats(member, member.streak_on(today.number), *map(Scores, counts))


async def history(ctx: Context, player: Player, number: int) -> tuple[list[Game], bool]:
    """A page of the player's finished games, and whether another follows."""
    found = await games.history(
        ctx.db.reader, player.server_id, player.id, PAGE_SIZE + 1, number * PAGE_SIZE
    )
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE


async def games_of(ctx: Context, contest: Contest, number: int) -> tuple[list[Game], bool]:
    if contest.is_live:
        raise Refusal(ResultsReason.GAMES_SEALED)
    found = await games.of_contest(ctx.db.reader, contest.id, PAGE_SIZE + 1, number * PAGE_SIZE)
    return found[:PAGE_SIZE], len(found) > PAGE_SIZE
