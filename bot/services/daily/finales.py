"""A season's finale: its champions, its final table, and awards for the other players."""

from collections.abc import Callable, Sequence
from itertools import count, groupby
from statistics import fmean
from typing import NamedTuple

from bot.services.context import Context
from bot.storage.contests import Contest
from bot.storage.results import bulletins, rankings, season_points
from bot.storage.results.bulletins import Award, NamedPlayer
from bot.storage.results.rankings import Page
from bot.storage.results.season_points import SeasonDay

PLAYERS_PER_STEP = 100
LEAST_DAYS = 3  # behind any figure that earns an award
MOST_TIED = 3  # an award that more would share is not given


class Finale(NamedTuple):
    champions: list[tuple[int, str, int]]  # id, name and points
    table: Page
    awards: list[NamedPlayer]


def _accuracy(days: Sequence[SeasonDay]) -> int:
    """Of dailies played to the end, as giving up after one good choice is 100% accurate."""
    judged = [day.accuracy for day in days if day.completed and day.accuracy is not None]
    return int(fmean(judged)) if len(judged) >= 2 * LEAST_DAYS else 0


def _improvement(days: Sequence[SeasonDay]) -> int:
    """The gain in whole points a day, from the first half of the days to the second."""
    half, points = len(days) // 2, [day.points / 10 for day in days]
    return int(fmean(points[-half:]) - fmean(points[:half])) if half >= LEAST_DAYS else 0


def _longest_run(days: Sequence[SeasonDay]) -> int:
    numbers = enumerate(day.number for day in days if day.completed)
    runs = [len(list(run)) for _, run in groupby(numbers, lambda it: it[1] - it[0])]
    return max((run for run in runs if run >= LEAST_DAYS), default=0)


AWARDS: dict[Award, Callable[[Sequence[SeasonDay]], int]] = {
    "accurate": _accuracy,
    "improved": _improvement,
    "streak": _longest_run,
    "wins": lambda days: sum(day.won for day in days),
}
"""Each goes to the highest figure above 0."""


async def give_awards(ctx: Context, last: Contest) -> bool:
    """Store the awards of the season that ended with that daily. False with no champion."""
    db, month = ctx.db.reader, last.name[:7]
    champions = {it[0] for it in await season_points.champions(db, last.server_id, month)}
    if not champions or await _awards(ctx, last):
        return bool(champions)
    best: dict[Award, list[NamedPlayer]] = {award: [] for award in AWARDS}
    for skipped in count(0, PLAYERS_PER_STEP):
        if not (players := await season_points.days(db, last, PLAYERS_PER_STEP, skipped)):
            break
        others = [player for player in players if player.player_id not in champions]
        for award, measure in AWARDS.items():
            rivals = best[award] + [
                NamedPlayer(award, p.player_id, 1, measure(p.days)) for p in others
            ]
            top = max((it.figure for it in rivals), default=0)
            best[award] = [it for it in rivals if it.figure == top > 0]
    given = [it for tied in best.values() if len(tied) <= MOST_TIED for it in tied]
    async with ctx.db.exclusive() as writer:
        await bulletins.store_names(writer, last, given)
    return True


async def finale(ctx: Context, last: Contest) -> Finale:
    db, month = ctx.db.reader, last.name[:7]
    return Finale(
        await season_points.champions(db, last.server_id, month),
        await rankings.page(db, rankings.season(month), last.server_id, 0, 0),
        await _awards(ctx, last),
    )


async def _awards(ctx: Context, last: Contest) -> list[NamedPlayer]:
    return [it for it in await bulletins.names(ctx.db.reader, last) if it.reason in AWARDS]
