"""Starting, resuming and playing games."""

from collections.abc import Callable
from typing import NamedTuple

from bot.services import allowance, contests, presses, results
from bot.services.context import Context, Player
from bot.services.errors import NotYourGame, Refusal
from bot.services.presses import Table
from bot.storage import games, members
from bot.storage.database import Connection
from bot.storage.games import Game, Outcome
from bot.storage.members import Preferences
from bot.storage.servers import PERSONAL


class Wish(NamedTuple):
    """The game that a player asks for: classic, unless it names a seed or a difficulty."""

    seed: str | None = None
    difficulty: str | None = None

    @property
    def is_practice(self) -> bool:
        return bool(self.seed or self.difficulty)


class GameInProgress(Exception):
    """The wish needs the open game to be given up first."""

    def __init__(self, table: Table) -> None:
        self.table = table


class Outdated(Exception):
    """The press was made on a board that no longer shows the game. Nothing was changed by it."""

    def __init__(self, table: Table) -> None:
        self.table = table


async def start(
    ctx: Context,
    player: Player,
    wish: Wish,
    private: bool | None = None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> tuple[Table, bool]:
    """Start the game, or bring back the open one. Returns it, and whether it was brought back."""
    if wish.difficulty:
        ctx.allowance.spend(player.id, allowance.GRADED_DEAL)

    async def work(tx: Connection) -> tuple[Table, bool]:
        await members.remember(tx, player.server_id, player.id, player.name)
        if game := await games.in_progress(tx, player.server_id, player.id):
            if game.id == replacing:
                await results.finish(tx, presses.lay_out(game), "gave_up", ctx.now())
            elif not wish.is_practice or (game.kind, game.seed) == ("practice", wish.seed):
                if private is not None:
                    await games.set_private(tx, game.id, private)
                    game = game._replace(private=private)
                return presses.lay_out(game), True
            else:
                raise GameInProgress(presses.lay_out(game))
        seed = wish.seed or (await ctx.pool.take(tx, wish.difficulty))[0]
        auto_discard = (await members.preferences(tx, player.id)).auto_discard
        moves, marks = presses.opening_moves(seed, auto_discard)
        game = await games.create(
            tx,
            server_id=player.server_id,
            player_id=player.id,
            kind="practice" if wish.is_practice else "classic",
            seed=seed,
            difficulty=wish.difficulty,
            private=private or private_if_new,
            moves=moves,
            marks=marks,
            now=ctx.now(),
        )
        return presses.lay_out(game), False

    return await ctx.pool.transact(work)


async def press(
    ctx: Context, player_id: int, game_id: int, turn: int, effect: Callable[[Table], Table]
) -> Table:
    """Apply a press and commit it. An `effect` that returns its table unchanged only looks."""
    now = ctx.now()  # read on arrival: waiting for the lock must not make a press late
    async with ctx.db.exclusive() as db:
        before = await _current(db, player_id, game_id, turn, now)
        table = effect(before)
        if table.position.is_over:
            async with db.atomic():
                return await _end(db, table, "won" if table.position.is_won else "over", now)
        if table is not before:
            await games.save_moves(db, table.game)
        return table


async def look(ctx: Context, player_id: int, game_id: int, turn: int) -> Table:
    """The table, after the checks that every press gets."""
    return await press(ctx, player_id, game_id, turn, lambda table: table)


async def give_up(ctx: Context, player_id: int, game_id: int, turn: int) -> Table:
    now = ctx.now()
    async with ctx.db.exclusive() as db:
        table = await _current(db, player_id, game_id, turn, now)
        async with db.atomic():
            return await _end(db, table, "gave_up", now)


async def switch_to_practice(ctx: Context, player_id: int, game_id: int, turn: int) -> Table:
    """Score a classic game as it stands, and carry on from the same position as practice."""
    now = ctx.now()
    async with ctx.db.exclusive() as db:
        table = await _current(db, player_id, game_id, turn, now)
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


async def finished(ctx: Context, player: Player, game_id: int) -> Game:
    """A finished game that this player may look at: their own, or one from this server."""
    game = await games.find(ctx.db.reader, game_id)
    own = game is not None and game.player_id == player.id
    if game is None or not (own or game.server_id == player.server_id != PERSONAL):
        raise Refusal(f"There is no game {game_id} here. `/history` lists yours.")
    if game.outcome is None:
        raise Refusal(f"Game {game_id} is still being played.")
    return game


async def revealed(ctx: Context, player: Player, game_id: int) -> Game:
    """As `finished`, and its seed and moves may be shown."""
    game = await finished(ctx, player, game_id)
    if game.sealed:
        raise Refusal(
            "Others can still play that deal, so it stays sealed until it closes "
            f"<t:{int(game.deadline or 0)}:R>."
        )
    return game


async def preferences(
    ctx: Context, player_id: int, auto_discard: bool | None = None, plain_board: bool | None = None
) -> Preferences:
    """Change those that are given, and return them all."""
    if auto_discard is None and plain_board is None:
        return await members.preferences(ctx.db.reader, player_id)
    async with ctx.db.exclusive() as db:
        old = await members.preferences(db, player_id)
        new = Preferences(
            old.auto_discard if auto_discard is None else auto_discard,
            old.plain_board if plain_board is None else plain_board,
        )
        if new != old:
            await members.save_preferences(db, player_id, new)
        return new


async def _current(db: Connection, player_id: int, game_id: int, turn: int, now: float) -> Table:
    game = await games.find(db, game_id)
    if game is None:
        raise Refusal("That game is no longer stored. `/play` starts a new one.")
    if game.player_id != player_id:
        raise NotYourGame
    table = presses.lay_out(game)
    if game.outcome is None and game.deadline is not None and now >= game.deadline:
        async with db.atomic():
            table = await results.finish(db, table, "timed_out", game.deadline)
    if table.game.outcome == "switched":
        sequel = await games.in_progress(db, game.server_id, player_id)
        if sequel and sequel.seed == game.seed:
            raise Outdated(presses.lay_out(sequel))
    if table.game.outcome or game.turn != turn:
        raise Outdated(table)
    return table


async def _end(tx: Connection, table: Table, outcome: Outcome, now: float) -> Table:
    table = await results.finish(tx, table, outcome, now)
    if table.game.contest_id and await contests.note_progress(tx, table.game.contest_id, now):
        return table._replace(game=table.game._replace(contest_open=False))
    return table
