"""Replaying every stored result, and checking the sums that rankings are read from."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.kinds import KINDS
from bot.services.play import finishing
from bot.storage import games, player_data, schema, tallies
from bot.storage.database import Connection
from bot.storage.directory import database_path
from bot.storage.errors import StorageError
from bot.storage.player_data import PLAYER_TABLES, Recount


class Audit(NamedTuple):
    games: int
    problems: list[str]


async def audit_directory(
    directory: Path, progress: Callable[[int], None] = lambda _: None
) -> Audit:
    """Reads one snapshot and writes nothing, so it can run beside the bot."""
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
    count, found = await _recount_games(db, progress)
    problems = []
    for table in PLAYER_TABLES:
        for check in table.audit:
            if isinstance(check, Recount):
                problems += found[check]
            else:
                problems += await player_data.problems(db, check)
    return Audit(count, problems)


async def _recount_games(
    db: Connection, progress: Callable[[int], None]
) -> tuple[int, dict[Recount, list[str]]]:
    records = []
    sums: dict[tuple[int, str, int], tuple[int, int, int]] = {}
    checked = last_id = 0
    while batch := await games.finished_after(db, last_id, 1000):
        for game in batch:
            if game.kind not in KINDS:
                records.append(f"game {game.id}: there is no kind of game called {game.kind!r}")
                continue
            if problem := finishing.disagreement(game):
                records.append(f"game {game.id}: {problem}")
            for leaderboard in finishing.leaderboards_of(game):
                key = (game.server_id, leaderboard, game.player_id)
                played, total, wins = sums.get(key, (0, 0, 0))
                sums[key] = (played + 1, total + game.score, wins + (game.outcome == "won"))
        checked, last_id = checked + len(batch), batch[-1].id
        progress(checked)
    stored = await tallies.all_leaderboards(db)
    at_odds = [
        "server {}, board {}, player {}: the tally is not the sum of the games".format(*key)
        for key in sorted(stored.keys() | sums.keys())
        if stored.get(key) != sums.get(key)
    ]
    return checked, {Recount.RECORDS: records, Recount.LEADERBOARDS: at_odds}
