"""Starting and resuming games, finding finished ones, and a player's preferences."""

from typing import NamedTuple

from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.services.context import Context, Player
from bot.services.play import finishing, presses
from bot.services.play.presses import GameState
from bot.storage import games, members
from bot.storage.database import Connection
from bot.storage.games import Game, Kind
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

    def __init__(self, state: GameState) -> None:
        self.state = state


async def start(
    ctx: Context,
    player: Player,
    wish: Wish,
    private: bool | None = None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> tuple[GameState, bool]:
    """Start the game, or bring back the open one. Returns it, and whether it was brought back."""
    if wish.difficulty:
        ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)

    async def work(tx: Connection) -> tuple[GameState, bool]:
        await members.remember(tx, player.server_id, player.id, player.name)
        if game := await games.in_progress(tx, player.server_id, player.id):
            if game.id == replacing:
                await finishing.finish(tx, presses.lay_out(game), "gave_up", ctx.now())
            elif not wish.is_practice or (game.kind, game.seed) == ("practice", wish.seed):
                if private is not None:
                    await games.set_private(tx, game.id, private)
                    game = game._replace(private=private)
                return presses.lay_out(game), True
            else:
                raise GameInProgress(presses.lay_out(game))
        seed = wish.seed or (await ctx.pool.take(tx, wish.difficulty))[0]
        kind: Kind = "practice" if wish.is_practice else "classic"
        hidden = private or private_if_new
        state = await begin(tx, player, kind, seed, wish.difficulty, ctx.now(), private=hidden)
        return state, False

    return await ctx.pool.transact(work)


async def begin(
    tx: Connection,
    player: Player,
    kind: Kind,
    seed: str,
    difficulty: str | None,
    now: float,
    *,
    private: bool = True,
    contest_id: int | None = None,
    deal: int | None = None,
) -> GameState:
    """Store a new game, with its opening discards taken if the player prefers that."""
    auto_discard = (await members.preferences(tx, player.id)).auto_discard
    moves, marks = presses.opening_moves(seed, auto_discard)
    game = await games.create(
        tx,
        server_id=player.server_id,
        player_id=player.id,
        kind=kind,
        seed=seed,
        difficulty=difficulty,
        private=private,
        moves=moves,
        marks=marks,
        now=now,
        contest_id=contest_id,
        deal=deal,
    )
    return presses.lay_out(game)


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
