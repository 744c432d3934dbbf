"""How one player's daily compares with the others, once it has closed."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from bot.engine import par
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services.contests import lifecycle, seasons
from bot.services.context import Context, Player
from bot.services.daily import turning_points
from bot.services.daily.turning_points import Difference
from bot.services.play import analysis, finished
from bot.storage import games, servers
from bot.storage.games import Game
from bot.storage.results import rankings, season_points
from bot.storage.results.analyses import AnalysisSummary
from bot.storage.results.rankings import Rank

MOST_COMPARED = 200


class Points(NamedTuple):
    """A day's season points, and what they come from. The counts include the house players."""

    tenths: int
    beaten: int
    tied: int
    others: int
    house: list[tuple[int, int]]  # each house player's score and uses, best first


class OwnDay(NamedTuple):
    game: Game
    rank: Rank
    points: Points | None
    summary: AnalysisSummary | None
    coach: tuple[int, int]  # its score and uses
    spread: dict[int, int]  # how many had each score
    better: int  # how many games were compared
    difference: Difference | None


async def compare(ctx: Context, player: Player, contest_id: int) -> OwnDay:
    """Compare the player's game in a closed daily with the field and the coach."""
    db, daily = ctx.db.reader, await lifecycle.current(ctx, player.server_id, contest_id)
    played = await games.of_entry(db, daily.id, player.id)
    if not daily.traits.is_daily or daily.server_id == servers.PERSONAL or not played:
        raise Refusal("You did not play that daily.")
    game = finished.replayable(await finished.revealed(ctx, player, played[0].id))
    ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)
    others = await games.better_than(db, game, MOST_COMPARED)
    better = [other.moves for other in others if other.outcome != "damaged"]
    coach = partial(turning_points.coach_result, game.seed, game.variant)
    job = partial(turning_points.compare, game.seed, game.variant, game.moves, better)
    spread: Counter[int] = Counter()
    for merit, count in (await season_points.scores(db, daily.id)).items():
        spread[_result(merit, game)[0]] += count
    return OwnDay(
        game,
        await rankings.rank(db, daily, player.id),
        await _points(ctx, game),
        (await analysis.of_games(ctx, [game])).get(game.id),
        await ctx.worker.run(Priority.ANALYSIS, coach),
        spread,
        len(better),
        await ctx.worker.run(Priority.ANALYSIS, job),
    )


async def _points(ctx: Context, game: Game) -> Points | None:
    tenths = await season_points.of_entry(ctx.db.reader, game.contest_id, game.player_id)
    field = await season_points.field(ctx.db.reader, game.contest_id)
    if tenths is None or not field:
        return None
    own = par.merit(game.score, game.uses) if game.counts_uses else game.score
    house = seasons.references(game.seed, counts_uses=game.counts_uses).elements()
    return Points(
        tenths,
        sum(count for merit, count in field.items() if merit < own),
        field.get(own, 1) - 1,
        sum(field.values()) - 1,
        [_result(merit, game) for merit in sorted(house, reverse=True)],
    )


def _result(merit: int, game: Game) -> tuple[int, int]:
    """The score and uses behind a result in the day's field."""
    cards, uses = divmod(-merit, par.USES_IN_A_CARD)
    return (-cards, uses) if game.counts_uses else (merit, 0)
