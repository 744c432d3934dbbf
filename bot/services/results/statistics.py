"""One player's statistics and history."""

from collections import Counter, defaultdict
from datetime import date
from typing import NamedTuple

from bot.engine.rules import WINNING_SCORE
from bot.engine.variants import VARIANTS, Variant
from bot.sentences import Refusal
from bot.services import calendar
from bot.services.context import Context, Player
from bot.services.play import analysis
from bot.services.results import daily_month
from bot.services.results.daily_month import DayResult
from bot.storage import games, members, puzzle_rows, servers
from bot.storage.members import Member
from bot.storage.results import rankings, season_points, streak_days, tallies
from bot.storage.results.streak_days import CurrentStreak
from bot.storage.results.tallies import Tally

RECENT_GAMES = 20  # whose best moves are counted, and compared with as many before them
LEAST_FOR_A_TREND = 5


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


class BestMoves(NamedTuple):
    """How many of a player's choices were the best, over their latest ranked games."""

    best: int
    choices: int
    games: int
    share_before: float | None  # from 0 to 1, over as many games before those


class Stats(NamedTuple):
    member: Member
    streak: CurrentStreak
    ranked: dict[Variant, Scores]
    practice: dict[Variant, Scores]
    puzzles_solved: int
    today: date
    dailies: dict[date, DayResult]  # this month's
    by_difficulty: dict[str, tuple[int, int]]  # games and wins
    rating: int | None
    days_by_month: dict[str, int]  # dailies played to their end
    against_par: dict[Variant, Tally]  # ranked games played alone, as on the leaderboard
    season_place: int | None
    past_seasons: list[tuple[str, int, int]]  # month, place and players, the latest first


async def stats(ctx: Context, asker: Player, player_id: int) -> Stats:
    db, server_id = ctx.db.reader, asker.server_id
    if player_id != asker.id and server_id == servers.PERSONAL:
        raise Refusal("Other players' statistics are kept by server. Ask in one that has the bot.")
    member = await members.find(db, server_id, player_id)
    if member.hidden and player_id != asker.id:
        raise Refusal("A moderator has hidden that player from this server's boards.")
    counts: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    for variant, practice, score, played in await tallies.score_counts(db, server_id, player_id):
        counts[variant, practice][score] = played
    today = await ctx.today(server_id)
    graded = await games.by_difficulty(db, server_id, player_id)
    return Stats(
        member,
        await streak_days.standing(db, server_id, player_id, today.number),
        {variant: Scores(counts[variant, False]) for variant in VARIANTS},
        {variant: Scores(counts[variant, True]) for variant in VARIANTS},
        await puzzle_rows.solved(db, server_id, player_id),
        today.date,
        await daily_month.results(db, server_id, player_id, today),
        {grade: (played, wins) for grade, played, wins in graded},
        await rankings.rating_of(db, server_id, player_id, today.number),
        await streak_days.days_by_month(db, server_id, player_id),
        {
            variant: await tallies.of_player(db, server_id, variant, player_id)
            for variant, rules in VARIANTS.items()
            if rules.has_par
        },
        await season_points.place(db, server_id, calendar.month_of(today.date), player_id),
        await season_points.final_places(db, server_id, player_id),
    )


async def best_moves(ctx: Context, server_id: int, player_id: int) -> BestMoves | None:
    latest = await games.latest_ranked(ctx.db.reader, server_id, player_id, 2 * RECENT_GAMES)
    summaries = await analysis.of_games(ctx, latest)
    judged = [it for game in latest if (it := summaries.get(game.id)) and it.choices]
    if not judged:
        return None
    split = len(judged) if len(judged) < 2 * LEAST_FOR_A_TREND else (len(judged) + 1) // 2
    recent, earlier = judged[:split], judged[split:]
    return BestMoves(
        sum(it.best for it in recent),
        sum(it.choices for it in recent),
        len(recent),
        sum(it.best for it in earlier) / sum(it.choices for it in earlier) if earlier else None,
    )
