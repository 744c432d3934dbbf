"""Replaying every stored result, and checking every figure that is derived from them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from itertools import groupby
from operator import add, attrgetter
from pathlib import Path
from typing import NamedTuple

from bot.engine.analysis import analyse
from bot.engine.season import day_points
from bot.services import jobs, streaks
from bot.services.circles import KEPT_DAYS
from bot.services.contests import seasons
from bot.services.play import finishing
from bot.services.puzzles import solving
from bot.services.results import finales
from bot.storage import circles, contests, games, puzzle_rows, schema
from bot.storage.circles import CircleDay
from bot.storage.database import Connection
from bot.storage.directory import database_path
from bot.storage.errors import StorageError
from bot.storage.games import Game
from bot.storage.player_data import PLAYER_TABLES
from bot.storage.results import analyses, bulletins, checks, season_points, streak_days, tallies
from bot.storage.results.analyses import AnalysisSummary
from bot.storage.results.checks import Recount
from bot.storage.results.tallies import Tally


class Audit(NamedTuple):
    games: int
    problems: list[str]


async def audit_directory(
    directory: Path, progress: Callable[[int], None] = lambda _: None
) -> Audit:
    """Audit the database from one snapshot. It writes nothing, so the bot may be running."""
    path, latest = database_path(directory), len(schema.migrations())
    version = schema.version_of(path, latest)
    if not version:
        raise StorageError(f"There is no database at {path}: check ACES_UP_DATA_DIR.")
    if version < latest:
        raise StorageError(f"{path} is in an older format: run `aces-up check` to upgrade it.")
    db = await Connection.to_read(directory)
    try:
        async with db.atomic("BEGIN"):
            return await _check(db, progress)
    finally:
        await db.close()


async def _check(db: Connection, progress: Callable[[int], None]) -> Audit:
    if damaged := await checks.damaged_values(db):
        return Audit(0, damaged)
    count, found = await _recount_games(db, progress)
    found[Recount.POINTS] = await _recount_points(db)
    found[Recount.PUZZLES] = await _recount_puzzles(db)
    found[Recount.CIRCLE_POINTS] = await _recount_circles(db)
    found[Recount.AWARDS] = await _recount_awards(db)
    problems = []
    for table in PLAYER_TABLES:
        for check in table.audit:
            if isinstance(check, Recount):
                problems += found[check]
            else:
                problems += await checks.problems(db, check)
    return Audit(count, problems)


async def _recount_games(
    db: Connection, progress: Callable[[int], None]
) -> tuple[int, dict[Recount, list[str]]]:
    records, wrong_analyses, expected = [], [], analyse("1", ()).expected
    sums: defaultdict[tuple[int, str, int], Tally] = defaultdict(Tally)
    dailies: defaultdict[tuple[int, int], list[tuple[int, bool]]] = defaultdict(list)
    checked = last_id = 0
    while batch := await games.finished_after(db, last_id, 1000):
        summaries = await analyses.find_all(db, [game.id for game in batch], partial=True)
        for game in batch:
            if problem := finishing.replay_mismatch(game):
                records.append(f"game {game.id}: {problem}")
                summaries.pop(game.id, None)
            if (summary := summaries.get(game.id)) and not _adds_up(game, summary, expected):
                wrong_analyses.append(
                    f"game {game.id}: its analysis does not follow from its record"
                )
            if game.traits.streak:
                completed = game.was_completed
                dailies[game.server_id, game.player_id].append((game.day_number, completed))
            for leaderboard in finishing.leaderboards_of(game):
                key = (game.server_id, leaderboard, game.player_id)
                sums[key] = Tally._make(map(add, sums[key], Tally.of(game)))
        checked, last_id = checked + len(batch), batch[-1].id
        progress(checked)
    stored = await tallies.all_leaderboards(db)
    at_odds = [
        "server {}, board {}, player {}: the tally is not the sum of the games".format(*key)
        for key in sorted(stored.keys() | sums.keys())
        if stored.get(key) != sums.get(key)
    ]
    stored_streaks = await streak_days.stored(db)
    exemptions = {
        at: await streak_days.exemptions(db, at) for at in {key[0] for key in stored_streaks}
    }
    wrong_streaks = [
        "server {}, player {}: the streak is not that of the dailies played".format(*key)
        for key, streak in stored_streaks.items()
        if streak != streaks.of(dailies[key], exemptions[key[0]]).stored
    ]
    return checked, {
        Recount.RECORDS: records,
        Recount.LEADERBOARDS: at_odds,
        Recount.STREAKS: wrong_streaks,
        Recount.ANALYSES: wrong_analyses,
    }


def _adds_up(game: Game, summary: AnalysisSummary, expected: float) -> bool:
    """Whether stored figures match the record or, if made with other weights, the score."""
    if summary.expected == expected:
        with_coach = summary.coach_score is not None
        again = jobs.summarize(game.seed, game.moves, game.begun_after or 0, with_coach) or ()
        known = (
            len(summary)
            if summary.choices is not None
            else AnalysisSummary._fields.index("choices")
        )
        return summary[:known] == again[:known]
    return abs(summary.expected + summary.luck - summary.lost - game.score) < 0.005


async def _recount_points(db: Connection) -> list[str]:
    problems, last_id = [], 0
    while batch := await season_points.scored_dailies_after(db, last_id, 1000):
        for contest_id, seed, counts_uses, placed in batch:
            field = Counter(await season_points.field(db, contest_id))
            given = await season_points.points_given(db, contest_id)
            references = seasons.references(seed, counts_uses=counts_uses)
            # The field also holds the scores of those who have been deleted since.
            known = references + Counter(score for _, score, _ in given)
            if known - field or field.total() > references.total() + placed:
                problems.append(f"contest {contest_id}: the field is not that of its scores")
                continue
            problems += [
                f"contest {contest_id}, player {player_id}: the points are not those of the score"
                for player_id, score, points in given
                if points != day_points(score, field)
            ]
        last_id = batch[-1][0]
    return problems


async def _recount_awards(db: Connection) -> list[str]:
    problems = []
    for daily_id in await bulletins.dailies_with_awards(db):
        if daily := await contests.find(db, daily_id):
            problems += [
                f"contest {daily_id}, player {it.player_id}: the award {it.reason!r} is not theirs"
                for it in await finales.unearned_awards(db, daily)
            ]
    return problems


async def _recount_circles(db: Connection) -> list[str]:
    since = (await streak_days.last_alive(db) or 0) - (KEPT_DAYS - 2) * 86400  # none has expired
    problems = [
        "circle {}, player {}: the day of contest {} is missing".format(*row)
        for row in await circles.missing_days(db, since)
    ]
    for daily_id in await circles.scored_dailies(db, since):
        daily = await contests.find(db, daily_id)
        assert daily
        house = seasons.references(daily.seeds, counts_uses=daily.counts_uses)
        days = await circles.days_of(db, daily_id)
        for channel_id, circle in groupby(days, attrgetter("channel_id")):
            if not _points_follow(house, list(circle)):
                problems.append(f"circle {channel_id}, contest {daily_id}: its points are wrong")
    return problems


def _points_follow(house: Counter[int], days: list[CircleDay]) -> bool:
    """Whether a circle's points for a day are right, wherever deleted players' scores lay."""
    if any(day.points is None for day in days):
        return all(day.points is None for day in days)
    results = [(day.merit, day.points or 0) for day in days if day.merit is not None]
    field, deleted = house + Counter(own for own, _ in results), len(days) - len(results)
    return all(
        day_points(own, field + Counter({own + 1: deleted}))
        <= points
        <= day_points(own, field + Counter({own - 1: deleted}))
        for own, points in results
    )


async def _recount_puzzles(db: Connection) -> list[str]:
    problems, last_id = [], 0
    runs: dict[tuple[int, int], tuple[int, int]] = {}
    while batch := await puzzle_rows.after(db, last_id, 1000):
        for row in batch:
            try:
                is_sound = solving.replay_attempt(row)[0].is_won == (row.outcome == "solved")
            except ValueError:
                is_sound = False
            if not is_sound:
                problems.append(f"puzzle {row.id}: its moves do not give its outcome")
            if row.on_ladder and (row.helped or row.outcome):
                run, best = runs.get((row.server_id, row.player_id), (0, 0))
                run = 0 if row.helped else run + 1
                runs[row.server_id, row.player_id] = run, max(run, best)
        last_id = batch[-1].id
    stored = await puzzle_rows.runs(db)
    return problems + [
        "server {}, player {}: the run is not that of the puzzles solved".format(*key)
        for key in sorted(stored.keys() | runs.keys())
        if stored.get(key, (0, 0)) != runs.get(key, (0, 0))
    ]
