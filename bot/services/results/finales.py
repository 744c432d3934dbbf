"""A season's finale: its champions, its final table, and awards for the other players."""

import sys
from collections.abc import Sequence
from itertools import count
from statistics import fmean
from typing import NamedTuple, get_args

from bot.services import streaks
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.storage.database import Connection
from bot.storage.results import bulletins, rankings, season_points
from bot.storage.results.bulletins import Award, NamedPlayer
from bot.storage.results.rankings import Page
from bot.storage.results.season_points import SeasonDay, SeasonPlayer
from bot.storage.results.streak_days import StreakExemptions

PLAYERS_PER_STEP = 100
LEAST_DAYS = 3  # behind any figure that earns an award
MOST_TIED = 3  # an award that more would share is not given


class Finale(NamedTuple):
    champions: list[tuple[int, str, int]]  # id, name and points
    table: Page
    awards: list[NamedPlayer]


def _accuracy(days: Sequence[SeasonDay]) -> int:
    """The mean accuracy of completed dailies. Giving up after one good choice would be 100%."""
    judged = [day.accuracy for day in days if day.completed and day.accuracy is not None]
    return int(fmean(judged)) if len(judged) >= 2 * LEAST_DAYS else 0


def _improvement(days: Sequence[SeasonDay]) -> int:
    """The gain in whole points a day, from the first half of the days to the second."""
    points = [day.points / 10 for day in days if day.completed]  # or giving up early would pay
    half = len(points) // 2
    return int(fmean(points[-half:]) - fmean(points[:half])) if half >= LEAST_DAYS else 0


async def _longest_streak(db: Connection, last: Contest, player: SeasonPlayer) -> int:
    """The highest that the player's streak reached in the month, earlier months' days included."""
    first, latest = player.days[0].number, player.days[-1].number
    longest = (await streaks.after(db, last.server_id, player.player_id, latest, first)).best
    return longest if longest >= LEAST_DAYS else 0


async def _award_figures(db: Connection, last: Contest, player: SeasonPlayer) -> dict[Award, int]:
    return {
        "accurate": _accuracy(player.days),
        "improved": _improvement(player.days),
        "streak": await _longest_streak(db, last, player),
        "wins": sum(day.won for day in player.days),
    }


async def give_awards(ctx: Context, last: Contest) -> bool:
    """Store the awards of the season that ended with that daily. False with no champion.

    Each goes to the highest figure above 0 among the other players. Streaks make headlines, so
    that award is not given if a champion's was longer.
    """
    db, month = ctx.db.reader, last.name[:7]
    champions = {it[0] for it in await season_points.champions(db, last.server_id, month)}
    if not champions or await _awards(db, last):
        return bool(champions)
    rivals: dict[Award, list[NamedPlayer]] = {award: [] for award in get_args(Award)}
    for skipped in count(0, PLAYERS_PER_STEP):
        if not (players := await season_points.days(db, last, PLAYERS_PER_STEP, skipped)):
            break
        for player in players:
            for award, figure in (await _award_figures(db, last, player)).items():
                if figure > 0 and (award == "streak" or player.player_id not in champions):
                    rivals[award].append(NamedPlayer(award, player.player_id, 1, figure))
    given = []
    for candidates in rivals.values():
        top = max((it.figure for it in candidates), default=0)
        tied = [it for it in candidates if it.figure == top and it.player_id not in champions]
        if len(tied) <= MOST_TIED:
            given += tied
    async with ctx.db.exclusive() as writer:
        await bulletins.store_names(writer, last, given)
    return True


async def unearned_awards(db: Connection, last: Contest) -> list[NamedPlayer]:
    """For the audit: the season's stored awards whose figures are not their holders' own."""
    unearned = await _awards(db, last)
    champions = {it[0] for it in await season_points.champions(db, last.server_id, last.name[:7])}
    holders = {it.player_id for it in unearned} - champions
    for player in await season_points.days(db, last, limit=-1):
        if player.player_id in holders:
            own = [
                *(await _award_figures(db, last, player)).items(),
                *_figures_in_1_1(player).items(),
            ]
            earned = {(award, player.player_id, figure) for award, figure in own}
            unearned = [it for it in unearned if (it.reason, it.player_id, it.figure) not in earned]
    return unearned


def _figures_in_1_1(player: SeasonPlayer) -> dict[Award, int]:
    """The figures as release 1.1 counted them, for auditing the awards that it gave.

    Days given up counted towards improving, and a streak knew no freezes or earlier months.
    """
    played = [(day.number, day.completed) for day in player.days]
    no_exemptions = StreakExemptions(excused=frozenset(), freezes_from=sys.maxsize)
    return {
        "improved": _improvement([day._replace(completed=True) for day in player.days]),
        "streak": streaks.of(played, no_exemptions).best,
    }


async def finale(ctx: Context, last: Contest) -> Finale:
    db, month = ctx.db.reader, last.name[:7]
    return Finale(
        await season_points.champions(db, last.server_id, month),
        await rankings.page(db, rankings.season(month), last.server_id, 0, 0),
        await _awards(db, last),
    )


async def _awards(db: Connection, last: Contest) -> list[NamedPlayer]:
    named = await bulletins.names(db, last)
    return [it for it in named if it.reason in get_args(Award)]
