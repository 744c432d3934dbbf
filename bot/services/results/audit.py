"""Replaying every stored result, and checking the sums that rankings are read from."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bot.services.play import finishing
from bot.storage import games, schema, tallies
from bot.storage.database import Connection
from bot.storage.directory import database_path
from bot.storage.errors import StorageError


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
    problems = []
    sums: dict[tuple[int, str, int], tuple[int, int, int]] = {}
    checked = last_id = 0
    while batch := await games.finished_after(db, last_id, 1000):
        for game in batch:
            if problem := finishing.disagreement(game):
                problems.append(f"game {game.id}: {problem}")
            for board in finishing.leaderboards_of(game):
                key = (game.server_id, board, game.player_id)
                played, total, wins = sums.get(key, (0, 0, 0))
                sums[key] = (played + 1, total + game.score, wins + (game.outcome == "won"))
        checked, last_id = checked + len(batch), batch[-1].id
        progress(checked)
    stored = await tallies.all_leaderboards(db)
    problems += [
        "server {}, board {}, player {}: the tally is not the sum of the games".format(*key)
        for key in sorted(stored.keys() | sums.keys())
        if stored.get(key) != sums.get(key)
    ]
    problems += [
        f"contest {contest_id}, player {player_id}: the entry is not the sum of its games"
        for contest_id, player_id in await tallies.entries_at_odds(db)
    ]
    problems += [
        f"game {game_id}: its seed is not the one that its contest dealt"
        for game_id in await tallies.games_off_their_deal(db)
    ]
    return Audit(checked, problems)
