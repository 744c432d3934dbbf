"""How one player's daily compares with the others, once it has closed."""

from collections import Counter
from functools import partial
from math import ceil
from typing import NamedTuple

from bot.engine import par
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.services.daily import turning_points
from bot.services.daily.turning_points import Difference
from bot.services.play import analysis, finished
from bot.storage import entries, games, servers
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.storage.results import rankings, season_points
from bot.storage.results.analyses import AnalysisSummary
from bot.storage.results.rankings import Rank

MOST_COMPARED = 200


class OwnDay(NamedTuple):
    game: Game
    rank: Rank
    tenths: int | None  # of season points
    summary: AnalysisSummary | None
    coach: tuple[int, int]  # its score and uses
    spread: dict[int, int]  # how many had each score


class Parting(NamedTuple):
    """Where the games that did better left a player's own."""

    game: Game
    better: int  # how many games were compared
    difference: Difference | None


async def compare(ctx: Context, player: Player, contest_id: int) -> OwnDay:
    """Compare the player's game in a closed daily with the field and the coach."""
    db, (daily, game) = ctx.db.reader, await _own_game(ctx, player, contest_id)
    spread: Counter[int] = Counter()
    for merit, count in (await season_points.scores(db, daily.id)).items():
        spread[ceil(merit / par.USES_IN_A_CARD) if game.counts_uses else merit] += count
    coach = partial(turning_points.coach_result, game.seed, game.variant)
    entry = await entries.find(db, daily, player.id)
    return OwnDay(
        game,
        await rankings.rank(db, daily, player.id),
        entry.points if entry else None,
        (await analysis.of_games(ctx, [game])).get(game.id),
        await ctx.worker.run(Priority.ANALYSIS, coach),
        spread,
    )


async def parting(ctx: Context, player: Player, contest_id: int) -> Parting:
    _, game = await _own_game(ctx, player, contest_id)
    others = await games.better_than(ctx.db.reader, game, MOST_COMPARED)
    better = [other.moves for other in others if other.outcome != "damaged"]
    job = partial(turning_points.compare, game.seed, game.variant, game.moves, better)
    return Parting(game, len(better), await ctx.worker.run(Priority.ANALYSIS, job))


async def _own_game(ctx: Context, player: Player, contest_id: int) -> tuple[Contest, Game]:
    daily = await lifecycle.current(ctx, player.server_id, contest_id)
    played = await games.of_entry(ctx.db.reader, daily.id, player.id)
    if not daily.traits.is_daily or daily.server_id == servers.PERSONAL or not played:
        raise Refusal("You did not play that daily.")
    game = finished.replayable(await finished.revealed(ctx, player, played[0].id))
    ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)
    return daily, game
