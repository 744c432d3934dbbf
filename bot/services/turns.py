"""Taking a turn in a game: checking the press, applying it, and committing it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.services import contests, presses, results
from bot.services.context import Context
from bot.services.errors import NotYourGame, Refusal
from bot.services.presses import Table
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome

Effect = Callable[[Table], Table]


class Outdated(Exception):
    """The press was made on a board that no longer shows the game. Nothing was changed by it."""

    def __init__(self, table: Table) -> None:
        self.table = table


class _Press(NamedTuple):
    player_id: int
    game_id: int
    turn: int
    arrived: float  # read before any waiting, which must not make a press late


async def press(ctx: Context, player_id: int, game_id: int, turn: int, effect: Effect) -> Table:
    """Apply a press and commit it. An `effect` that returns its table unchanged only looks."""
    request = (_Press(player_id, game_id, turn, ctx.now()), effect)
    return await ctx.batches.submit(_apply, game_id, request)


async def look(ctx: Context, player_id: int, game_id: int, turn: int) -> Table:
    """The table, after the checks that every press gets."""
    return await press(ctx, player_id, game_id, turn, lambda table: table)


async def give_up(ctx: Context, player_id: int, game_id: int, turn: int) -> Table:
    made = _Press(player_id, game_id, turn, ctx.now())
    async with ctx.db.exclusive() as db:
        table = await _current(db, await games.find(db, game_id), made)
        return await _end(db, table, "gave_up", made.arrived)


async def switch_to_practice(ctx: Context, player_id: int, game_id: int, turn: int) -> Table:
    """Score a classic game as it stands, and carry on from the same position as practice."""
    now = ctx.now()
    made = _Press(player_id, game_id, turn, now)
    async with ctx.db.exclusive() as db:
        table = await _current(db, await games.find(db, game_id), made)
        old = table.game
        if old.kind != "classic":
            raise Refusal("Only a classic game can be turned into practice.")
        async with db.atomic():
            await results.finish(db, table, "switched", now)
            game = await games.create(
                db,
                server_id=old.server_id,
                player_id=player_id,
                kind="practice",
                seed=old.seed,
                difficulty=None,
                private=old.private,
                moves=old.moves,
                marks=old.marks,
                now=now,
            )
        return table._replace(game=game)


async def _apply(db: Connection, batch: Sequence[tuple[_Press, Effect]]) -> list[Table | Exception]:
    """The presses that queued up together cost one read and one commit between them."""
    found = await games.find_all(db, [made.game_id for made, _ in batch])
    answers: list[Table | Exception] = []
    moved, ended = [], []
    for made, effect in batch:
        try:
            before = await _current(db, found.get(made.game_id), made)
            table = effect(before)
        except Exception as error:
            answers.append(error)
            continue
        if table.position.is_over:
            ended.append((len(answers), table, made.arrived))
        elif table is not before:
            moved.append(table.game)
        answers.append(table)
    if moved:
        await games.save_moves(db, moved)
    for index, table, now in ended:
        try:
            answers[index] = await _end(db, table, "won" if table.position.is_won else "over", now)
        except Exception as error:
            answers[index] = error
    return answers


async def _current(db: Connection, game: Game | None, made: _Press) -> Table:
    if game is None:
        raise Refusal("That game is no longer stored. `/play` starts a new one.")
    if game.player_id != made.player_id:
        raise NotYourGame
    table = presses.lay_out(game)
    if game.outcome is None and game.deadline is not None and made.arrived >= game.deadline:
        async with db.atomic():
            table = await results.finish(db, table, "timed_out", game.deadline)
    if game.outcome == "switched":
        sequel = await games.in_progress(db, game.server_id, game.player_id)
        if sequel and sequel.seed == game.seed:
            raise Outdated(presses.lay_out(sequel))
    if table.game.outcome or game.turn != made.turn:
        raise Outdated(table)
    return table


async def _end(db: Connection, table: Table, outcome: Outcome, now: float) -> Table:
    async with db.atomic():
        table = await results.finish(db, table, outcome, now)
        if table.game.contest_id and await contests.note_progress(db, table.game.contest_id, now):
            return table._replace(game=table.game._replace(contest_open=False))
        return table
