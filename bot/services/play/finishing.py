"""Ending a game: the only way into a ranking, and only for a record that replays."""

from collections.abc import Sequence
from datetime import date

from bot.engine.records import verify
from bot.services import calendar
from bot.services.play.presses import GameState
from bot.storage import contests, games, members, tallies
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome

_PERIODS = {"week": calendar.week_of, "month": calendar.month_of}


class UnverifiedResultError(Exception):
    """A result that its own record does not bear out."""


def disagreement(game: Game) -> str | None:
    """How a finished game's stored result differs from its replay, if it does."""
    verdict = verify(game.record)
    expected = game.outcome if game.outcome in ("won", "over") else "unfinished"
    if (verdict.status, verdict.number) == (expected, game.score):
        return None
    return f"stored as {game.outcome} {game.score}, but replays as {verdict}"


def leaderboards_of(game: Game) -> list[str]:
    """The tallies that a finished game counts on."""
    return [
        _PERIODS[name](date.fromisoformat(game.contest_name)) if name in _PERIODS else name
        for name in game.traits.leaderboards
    ]


async def finish(tx: Connection, state: GameState, outcome: Outcome, now: float) -> GameState:
    """Score the game as it stands, inside the caller's transaction."""
    game = state.game._replace(
        outcome=outcome, score=state.position.score, ended_at=now, turn=state.game.turn + 1
    )
    if problem := disagreement(game):
        raise UnverifiedResultError(f"Game {game.id} is {problem}")
    await games.save_result(tx, game)
    for consequence in AFTER_A_GAME:
        await consequence(tx, game)
    return state._replace(game=game)


async def _add_to_leaderboards(tx: Connection, game: Game) -> None:
    for leaderboard in leaderboards_of(game):
        await tallies.add_to_leaderboard(tx, leaderboard, game)


async def _add_to_entry(tx: Connection, game: Game) -> None:
    if game.contest_id:
        won = game.outcome == "won"
        await contests.add_result(tx, game.contest_id, game.player_id, game.score, won)


async def _add_to_statistics(tx: Connection, game: Game) -> None:
    if not game.traits.counts_at_close:
        await tallies.count_game(tx, game.id)


async def _update_streak(tx: Connection, game: Game) -> None:
    if game.traits.streak:
        days = await members.days_completed(tx, game.server_id, game.player_id)
        latest, best = runs(days)
        await members.save_streak(
            tx,
            game.server_id,
            game.player_id,
            streak=latest if game.day_number in days else 0,
            day_number=game.day_number,
            best=best,
        )


AFTER_A_GAME = (_add_to_leaderboards, _add_to_entry, _add_to_statistics, _update_streak)
"""What follows a finished game, in order, in the transaction that finishes it."""


def runs(days: Sequence[int]) -> tuple[int, int]:
    """The last and the longest run of consecutive numbers."""
    run = best = 0
    for index, day in enumerate(days):
        run = run + 1 if index and days[index - 1] == day - 1 else 1
        best = max(best, run)
    return run, best
