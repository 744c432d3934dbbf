"""Starting and resuming games."""

from functools import partial

from bot.engine import squad_coach
from bot.engine.grading import Grade
from bot.engine.par import USUAL_PAR
from bot.engine.seeds import is_secret
from bot.engine.variants import DEFAULT, VARIANTS
from bot.kinds import KindName
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal, Sentence
from bot.services.context import Context, Player
from bot.services.play import finished, finishing, presses
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GAME_GONE, GameState
from bot.services.spare_deals import UNGRADED, shared_grade
from bot.storage import games, members
from bot.storage.database import Connection
from bot.storage.games import Game, NewGame
from bot.storage.sending import messages, scorecards


class GameInProgress(Exception):
    """The game that was asked for needs the open game to be given up first."""

    def __init__(self, state: GameState) -> None:
        self.state = state


async def start(
    ctx: Context,
    player: Player,
    wanted: GameRequest,
    private: bool | None = None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> tuple[GameState, bool]:
    """Start the game, or bring back the open one. Returns it, and whether it was brought back.

    Under rules with a par, any difficulty means practice on a shuffle that the coach wins.
    """
    grade = wanted.difficulty and shared_grade(wanted.variant or DEFAULT, wanted.difficulty)
    if wanted.difficulty and not grade:
        raise Refusal(UNGRADED, rules=Sentence(VARIANTS[wanted.variant or DEFAULT].title))
    if wanted.difficulty:
        ctx.rate_limit.spend(player.id, rate_limits.GRADED_DEAL)
    opening = None
    if wanted.position:
        earlier = finished.replayable(await finished.revealed(ctx, player, wanted.position[0]))
        opening = presses.up_to(earlier, wanted.position[1])
        wanted = wanted._replace(seed=earlier.seed, variant=earlier.variant)
    if wanted.scorecard:
        card = await scorecards.find(
            ctx.db.reader, wanted.scorecard, player.server_id, player.channel_id
        )
        is_here = card and card.kind == "beat"
        posted = await games.find(ctx.db.reader, card.game_id) if card and is_here else None
        if posted is None:
            raise Refusal(GAME_GONE)
        wanted = wanted._replace(seed=posted.seed, variant=posted.variant)

    async def begin_or_resume(tx: Connection, now: float) -> tuple[GameState, bool]:
        await members.remember(tx, player.server_id, player.id, player.name)
        if game := await games.in_progress(tx, player.server_id, player.id):
            state = await finishing.state_of(tx, game, now)
            if state.game.outcome:
                return state, True
            if game.id == replacing:
                await finishing.finish(tx, state, "gave_up", now)
            elif _matches_request(game, wanted, opening):
                if private is not None:
                    await games.set_private(tx, game.id, private)
                    game = game._replace(private=private)
                return state._replace(game=game), True
            else:
                raise GameInProgress(state)
        seed, par = (wanted.seed, None) if wanted.seed else (await ctx.deals.take(tx, grade))[0]
        kind: KindName = "practice" if wanted.is_practice else "classic"
        new = NewGame(
            player.server_id,
            player.id,
            kind,
            seed,
            wanted.variant or DEFAULT,
            started_at=now,
            difficulty=wanted.difficulty if par is None else None,
            private=private or private_if_new,
            par=par,
        )
        return await begin(tx, new, opening), False

    async def work(tx: Connection, now: float) -> tuple[GameState, bool]:
        state, resumed = await begin_or_resume(tx, now)
        if wanted.scorecard and not state.game.outcome:
            await scorecards.join(tx, wanted.scorecard, player.id, state.game.id)
            rest = finishing.SCORECARD_EDIT_SECONDS
            await messages.redraw_scorecards(tx, state.game.id, now, rest)
        return state, resumed

    state, resumed = await ctx.deals.transact(work)
    return state._replace(game=await with_par(ctx, state.game)), resumed


async def with_par(ctx: Context, game: Game) -> Game:
    """Have the coach play an open game's shuffle, if its par is not known yet.

    If the worker has no room, the game goes without, and is held to the usual par.
    """
    if game.outcome or game.par is not None or not game.rules.has_par:
        return game
    try:
        par = await ctx.worker.run(Priority.HINT, partial(squad_coach.par, game.seed))
    except Refusal:
        return game
    par = USUAL_PAR if par is None else par
    async with ctx.db.exclusive() as db:
        return game._replace(par=par) if await games.set_par(db, game.id, par) else game


def _matches_request(game: Game, wanted: GameRequest, opening: tuple[str, str] | None) -> bool:
    """Whether the game in progress is what the player is asking for."""
    if not wanted.is_practice:
        return wanted.variant in (None, game.variant)
    if wanted.scorecard and game.begun_after is not None:
        return False  # an attempt is played from the opening
    same_rules = game.variant == (wanted.variant or DEFAULT)
    if wanted.difficulty and same_rules and not game.traits.ranked:
        if game.rules.has_par:  # such a game stores no difficulty, and the buttons ask for easy
            is_fresh = is_secret(game.seed) and game.begun_after is None
            return is_fresh and wanted.difficulty == Grade.EASY
        return game.difficulty == wanted.difficulty
    same_deal = same_rules and not game.traits.ranked and game.seed == wanted.seed
    return same_deal and (opening is None or game.moves == opening[0])


async def resume(ctx: Context, player: Player) -> GameState | None:
    """The game in progress, if there still is one. This never starts a game."""
    async with ctx.db.transaction() as tx:
        game = await games.in_progress(tx, player.server_id, player.id)
        return await finishing.state_of(tx, game, ctx.now()) if game else None


async def begin(tx: Connection, new: NewGame, opening: tuple[str, str] | None = None) -> GameState:
    """Store a new game: from `opening`, or with its first discards taken if its player prefers."""
    auto_discard = (await members.preferences(tx, new.player_id)).auto_discard
    moves, marks = opening or presses.opening_moves(new.seed, auto_discard)
    new = new._replace(
        moves=moves, marks=marks, begun_after=len(moves.split()) if opening else None
    )
    return presses.replay_game(await games.create(tx, new))
