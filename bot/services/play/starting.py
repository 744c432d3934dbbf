"""Starting and resuming games."""

from bot.engine.rules import Variant
from bot.kinds import KindName
from bot.refusals import Refusal
from bot.runtime import rate_limits
from bot.services.context import Context, Player
from bot.services.play import finished, finishing, presses
from bot.services.play.presses import GameState
from bot.services.play.refusals import PlayReason
from bot.services.play.wishes import Wish
from bot.storage import games, members
from bot.storage.database import Connection
from bot.storage.games import Game
from bot.storage.sending import scorecards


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
    if wish.difficulty and wish.variant == Variant.FIRING_SQUAD:
        raise Refusal(PlayReason.SQUAD_IS_UNGRADED)
    if wish.difficulty:
        ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)
    opening = None
    if wish.position:
        earlier = finished.replayable(await finished.revealed(ctx, player, wish.position[0]))
        opening = presses.up_to(earlier, wish.position[1])
        wish = wish._replace(seed=earlier.seed, variant=earlier.variant)
    if wish.scorecard:
        card = await scorecards.find(ctx.db.reader, wish.scorecard)
        is_here = card and card.server_id == player.server_id and card.kind == "beat"
        posted = await games.find(ctx.db.reader, card.game_id) if card and is_here else None
        if posted is None:
            raise Refusal(PlayReason.GAME_GONE)
        wish = wish._replace(seed=posted.seed, variant=posted.variant)

    async def begin_or_resume(tx: Connection, now: float) -> tuple[GameState, bool]:
        await members.remember(tx, player.server_id, player.id, player.name)
        if game := await games.in_progress(tx, player.server_id, player.id):
            state = await finishing.state_of(tx, game, now)
            if state.game.outcome:
                return state, True
            if game.id == replacing:
                await finishing.finish(tx, state, "gave_up", now)
            elif _grants(game, wish, opening):
                if private is not None:
                    await games.set_private(tx, game.id, private)
                    game = game._replace(private=private)
                return state._replace(game=game), True
            else:
                raise GameInProgress(state)
        seed = wish.seed or (await ctx.deals.take(tx, wish.difficulty))[0]
        kind: KindName = "practice" if wish.is_practice else "classic"
        hidden = private or private_if_new
        state = await begin(
            tx,
            player,
            kind,
            seed,
            wish.difficulty,
            now,
            private=hidden,
            opening=opening,
            variant=wish.variant or Variant.CLASSIC,
        )
        return state, False

    async def work(tx: Connection, now: float) -> tuple[GameState, bool]:
        state, resumed = await begin_or_resume(tx, now)
        if wish.scorecard and not state.game.outcome:
            await scorecards.join(tx, wish.scorecard, player.id, state.game.id)
        return state, resumed

    return await ctx.deals.transact(work)


def _grants(game: Game, wish: Wish, opening: tuple[str, str] | None) -> bool:
    """Whether the game in progress is what the player is asking for."""
    if not wish.is_practice:
        return wish.variant in (None, game.variant)
    same_rules = game.variant == (wish.variant or Variant.CLASSIC)
    same_deal = same_rules and not game.traits.ranked and game.seed == wish.seed
    return same_deal and (opening is None or game.moves == opening[0])


async def resume(ctx: Context, player: Player) -> GameState | None:
    """The game in progress, if there still is one. This never starts a game."""
    async with ctx.db.transaction() as tx:
        game = await games.in_progress(tx, player.server_id, player.id)
        return await finishing.state_of(tx, game, ctx.now()) if game else None


async def is_first(ctx: Context, game: Game) -> bool:
    return not await games.has_other(ctx.db.reader, game.player_id, game.id)


async def is_first_ending(ctx: Context, game: Game) -> bool:
    return not await games.has_ended_another(ctx.db.reader, game.player_id, game.id)


async def begin(
    tx: Connection,
    player: Player,
    kind: KindName,
    seed: str,
    difficulty: str | None,
    now: float,
    *,
    variant: Variant,
    private: bool = True,
    contest_id: int | None = None,
    deal: int | None = None,
    opening: tuple[str, str] | None = None,
) -> GameState:
    """Store a new game, with its opening discards taken if the player prefers that."""
    auto_discard = (await members.preferences(tx, player.id)).auto_discard
    moves, marks = opening or presses.opening_moves(seed, auto_discard)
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
        variant=variant,
        contest_id=contest_id,
        deal=deal,
    )
    return presses.lay_out(game)
