"""Starting and resuming games."""

from typing import NamedTuple, Self

from bot.engine.grading import Grade
from bot.engine.seeds import parse_seed
from bot.kinds import KindName
from bot.runtime import rate_limits
from bot.services.context import Context, Player
from bot.services.play import finishing, presses
from bot.services.play.presses import GameState
from bot.storage import games, members
from bot.storage.database import Connection


class Wish(NamedTuple):
    """The game that a player asks for: classic, unless it names a seed or a difficulty."""

    seed: str | None = None
    difficulty: str | None = None

    def __str__(self) -> str:
        return self.seed or self.difficulty or "classic"

    @classmethod
    def read(cls, word: str) -> Self:
        """The reverse of `str`."""
        if word == "classic":
            return cls()
        return cls(difficulty=word) if word in list(Grade) else cls(seed=parse_seed(word))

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
        kind: KindName = "practice" if wish.is_practice else "classic"
        hidden = private or private_if_new
        state = await begin(tx, player, kind, seed, wish.difficulty, ctx.now(), private=hidden)
        return state, False

    return await ctx.pool.transact(work)


async def begin(
    tx: Connection,
    player: Player,
    kind: KindName,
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
