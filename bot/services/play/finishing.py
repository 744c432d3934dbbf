"""Ending a game: the only way into a ranking, and only for a record that replays."""

from collections.abc import Sequence
from datetime import date

from bot.engine.records import verify
from bot.services import calendar
from bot.services.play.presses import GameState
from bot.storage import contests, games, members, tallies
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome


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
    if game.kind == "daily":
        day = date.fromisoformat(game.contest_name)
        return ["daily", calendar.week_of(day), calendar.month_of(day)]
    return ["classic"] if game.kind == "classic" else []


async def finish(tx: Connection, state: GameState, outcome: Outcome, now: float) -> GameState:
    """Score the game as it stands, inside the caller's transaction."""
    game = state.game._replace(
        outcome=outcome, score=state.position.score, ended_at=now, turn=state.game.turn + 1
    )
    if problem := disagreement(game):
        raise UnverifiedResultError(f"Game {game.id} is {problem}")
    await games.save_result(tx, game)
    for board in leaderboards_of(game):
        await tallies.add_to_leaderboard(tx, board, game)
    if game.contest_id:
        await contests.add_result(tx, game.contest_id, game.player_id, game.score, outcome == "won")
    # Other contests reach /stats at their close, or a duel's score could be read there.
    if game.kind in ("classic", "practice", "daily"):
        await tallies.count_game(tx, game.id)
    if game.kind == "daily":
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
    return state._replace(game=game)


def runs(days: Sequence[int]) -> tuple[int, int]:
    """The last and the longest run of consecutive numbers."""
    run = best = 0
    for index, day in enumerate(days):
        run = run + 1 if index and days[index - 1] == day - 1 else 1
        best = max(best, run)
    return run, best
