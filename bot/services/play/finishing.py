"""Ending a game: the only way into a ranking, and only for a record that replays."""

import logging

from bot.engine.records import verify
from bot.services import streaks
from bot.services.play import presses
from bot.services.play.presses import GameState
from bot.services.streaks import LONG_STREAK
from bot.storage import entries, games
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome
from bot.storage.results import analyses, tallies
from bot.storage.sending import messages, outbox
from bot.storage.servers import PERSONAL

SCORECARD_EDIT_SECONDS = 15

_log = logging.getLogger(__name__)


class UnverifiedResultError(Exception):
    """A result that its own record does not bear out."""


def replay_mismatch(game: Game) -> str | None:
    """How a finished game's stored result differs from its replay, if it does."""
    verdict = verify(game.record)
    expected = game.outcome if game.was_completed else "unfinished"
    if (verdict.status, verdict.number) == (expected, game.score):
        return None
    return f"stored as {game.outcome} {game.score}, but replays as {verdict}"


def leaderboards_of(game: Game) -> list[str]:
    """The tallies that a finished game counts on."""
    return [game.variant if name == "rules" else name for name in game.traits.leaderboards]


async def finish(tx: Connection, state: GameState, outcome: Outcome, now: float) -> GameState:
    """Score the game as it stands, inside the caller's transaction."""
    if outcome == "timed_out" and (state.game.turn, state.game.marks) == (0, "0"):
        # Nobody pressed anything, so the opening's automatic discards have earned nothing.
        state = presses.replay_game(state.game._replace(moves="", marks=""))
    game = state.game._replace(
        outcome=outcome, score=state.position.score, ended_at=now, turn=state.game.turn + 1
    )
    if problem := replay_mismatch(game):
        raise UnverifiedResultError(f"Game {game.id} is {problem}")
    await _record(tx, game)
    return state._replace(game=game)


async def state_of(db: Connection, game: Game, now: float) -> GameState:
    """Replay a stored game inside a transaction. A damaged one is ended, with a score of 0.

    Its row is kept as it is for the host, and nobody is left waiting on it.
    """
    try:
        return presses.replay_game(game)
    except ValueError as error:
        _log.error("Game %d is damaged, and scores nothing: %s", game.id, error)
    if game.outcome is None:
        game = game._replace(outcome="damaged", score=0, ended_at=now, turn=game.turn + 1)
        await _record(db, game)
    return presses.replay_game(game._replace(outcome="damaged"))


async def _record(tx: Connection, game: Game) -> None:
    await games.save_result(tx, game)
    for consequence in AFTER_A_GAME:
        await consequence(tx, game)


async def _add_to_leaderboards(tx: Connection, game: Game) -> None:
    for leaderboard in leaderboards_of(game):
        await tallies.add_to_leaderboard(tx, leaderboard, game)


async def _add_to_entry(tx: Connection, game: Game) -> None:
    if game.contest_id:
        await entries.add_result(tx, game)


async def _add_to_statistics(tx: Connection, game: Game) -> None:
    if not (game.traits.counts_at_close or game.traits.shared):
        await tallies.count_game(tx, game.id)


async def _update_streak(tx: Connection, game: Game) -> None:
    if game.traits.streak:
        streak, now = await streaks.update(tx, game.server_id, game.player_id), game.ended_at or 0
        if streak.days == LONG_STREAK or (streak.best >= LONG_STREAK and not streak.days):
            await outbox.queue_role_sync(tx, game.server_id, now)


async def _update_scorecards(tx: Connection, game: Game) -> None:
    is_daily_in_dms = game.traits.is_daily and game.server_id == PERSONAL
    if is_daily_in_dms or not game.traits.ranked:
        await messages.redraw_scorecards(tx, game.id, game.ended_at or 0, SCORECARD_EDIT_SECONDS)
    if is_daily_in_dms:
        await messages.redraw_circles(tx, game.player_id, game.ended_at or 0)


async def _update_reminder(tx: Connection, game: Game) -> None:
    if game.traits.is_daily:
        await messages.redraw_reminder(tx, game.player_id, game.server_id, game.ended_at or 0)


async def _queue_analysis(tx: Connection, game: Game) -> None:
    if game.contest_id and game.rules.has_analysis:
        await analyses.mark_pending(tx, game.id)


AFTER_A_GAME = (
    _add_to_leaderboards,
    _add_to_entry,
    _add_to_statistics,
    _update_streak,
    _update_scorecards,
    _update_reminder,
    _queue_analysis,
)
"""What follows a finished game, in order, in the transaction that finishes it."""
