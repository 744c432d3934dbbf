"""What a duel's message shows: its players, its result, and where their games differed."""

from itertools import zip_longest
from typing import NamedTuple

from bot.engine.records import parse_moves, replay
from bot.engine.rules import DEAL, Column, Store, play
from bot.services.context import Context
from bot.services.play import finishing
from bot.storage import contests, entries, games, members
from bot.storage.contests import Contest
from bot.storage.entries import Entry
from bot.storage.games import Game


class Pairing(NamedTuple):
    """Both players' games on one shuffle."""

    scores: tuple[int, int]
    uses: tuple[int, int]
    both_played: bool
    parted: int | None  # after how many deals from the stock; None if they never did
    by_stopping: bool  # one of them gave up there, or ran out of time


class Report(NamedTuple):
    """A duel as everyone may see it. Until it closes, that includes no score.

    The winner comes first, in the entries and in every pair of figures.
    """

    duel: Contest
    host_name: str | None  # None for a hidden player, and empty for a deleted one
    entries: list[Entry]
    pairings: list[Pairing]
    head_to_head: tuple[int, int, int] | None
    names_guest: bool = False  # a challenge mentions its guest, unless they are hidden


async def report(ctx: Context, duel: Contest) -> Report:
    db = ctx.db.reader
    host = await members.find(db, duel.server_id, duel.host_id or 0)
    host_name = None if host.hidden else host.name
    both = await entries.of_duel(db, duel)
    if duel.state == "invited" and duel.guest_id:
        guest = await members.find(db, duel.server_id, duel.guest_id)
        return Report(duel, host_name, [], [], None, not guest.hidden)
    if duel.state != "closed":
        sealed = [entry._replace(score=0, wins=0, uses=0) for entry in both]
        return Report(duel, host_name, sealed, [], None)
    if len(both) < 2:
        return Report(duel, host_name, both, [], None)
    both.sort(key=lambda entry: entry.result == "lost")
    one, other = (entry.player_id for entry in both)
    played = [await games.of_entry(db, duel.id, player_id) for player_id in (one, other)]
    pairings = [_compare(*pair) for pair in zip_longest(*played)]
    return Report(
        duel, host_name, both, pairings, await contests.head_to_head(db, duel, one, other)
    )


def _compare(one: Game | None, other: Game | None) -> Pairing:
    scores = (one.score if one else 0, other.score if other else 0)
    stages = _stages(one), _stages(other)
    parted = next((dealt for dealt, (a, b) in enumerate(zip_longest(*stages)) if a != b), None)
    uses = (one.uses if one else 0, other.uses if other else 0)
    by_stopping = any(
        game and not game.was_completed and len(reached) - 1 == parted
        for game, reached in zip((one, other), stages, strict=True)
    )
    return Pairing(scores, uses, bool(one and other), parted, by_stopping)


def _stages(game: Game | None) -> list[tuple[tuple[Column, ...], int]]:
    """The columns as they were left before each deal and at the end, with the uses by then."""
    if game is None or finishing.replay_mismatch(game):
        return []
    position, uses, stages = replay(game.seed, (), game.variant), 0, []
    for move in parse_moves(game.moves):
        if move == DEAL:
            stages.append((position.columns, uses))
        position, uses = play(position, move), uses + isinstance(move, Store)
    return [*stages, (position.columns, uses)]
