"""Finished games, and who may look at them."""

from bot.engine.records import Verdict, format_moves
from bot.sentences import Refusal, marked, moment
from bot.services.context import Context, Player
from bot.services.play import finishing, presses
from bot.services.play.presses import DAMAGED, GameState
from bot.storage import games
from bot.storage.games import Game
from bot.storage.servers import PERSONAL


async def any_game(ctx: Context, player: Player, game_id: int) -> Game:
    """A game that this player may know of: their own, their channel's, or this server's.

    A hidden player's game has no name on it, except for that player.
    """
    game = await games.find(ctx.db.reader, game_id)
    own = game is not None and game.player_id in (player.id, player.channel_id)
    if game is None or not (own or game.server_id == player.server_id != PERSONAL):
        raise Refusal(
            "There is no game {game} here that you may open. `/history` lists yours.",
            game=str(game_id),
        )
    return game if own or not game.hidden else game._replace(player_name="")


SEALED = marked("Others can still play that shuffle, so it stays sealed until it closes {when}.")


async def find(ctx: Context, player: Player, game_id: int) -> Game:
    """A finished game that this player may know of. Refuses any other."""
    game = await any_game(ctx, player, game_id)
    if game.outcome is None:
        raise Refusal("Game {game} is still being played.", game=str(game_id))
    return game


async def revealed(ctx: Context, player: Player, game_id: int) -> Game:
    """A finished game whose seed and moves may be shown to this player. Refuses any other."""
    game = await find(ctx, player, game_id)
    if game.sealed:
        raise Refusal(SEALED, when=moment(game.deadline or 0))
    return game


async def reviewable(ctx: Context, player: Player, game_id: int) -> Game:
    """A game whose moves this player may see: a revealed one, or their own at once."""
    game = await find(ctx, player, game_id)
    return replayable(game if game.player_id == player.id else await revealed(ctx, player, game_id))


async def with_record(ctx: Context, player: Player, verdict: Verdict) -> Game | None:
    """The revealed game that a pasted record is, if this player may know of one."""
    server_id = None if player.server_id == PERSONAL else player.server_id
    moves = format_moves(verdict.moves)
    for game in await games.with_record(ctx.db.reader, server_id, player.id, verdict.seed, moves):
        if game.variant == verdict.variant and not game.sealed:
            return await any_game(ctx, player, game.id)
    return None


async def ending(ctx: Context, player: Player, game_id: int) -> GameState:
    """The last position of a revealed game, or of the player's own, even a damaged one."""
    game = await find(ctx, player, game_id)
    if game.player_id != player.id:
        await revealed(ctx, player, game_id)
    try:
        return presses.replay_game(game)
    except ValueError:
        raise Refusal(DAMAGED) from None


def replayable(game: Game) -> Game:
    """Return the game, or refuse if its stored moves do not give its result."""
    if finishing.replay_mismatch(game):
        raise Refusal(DAMAGED)
    return game


def analysable(game: Game) -> Game:
    """Return the game, or refuse if it is damaged or its rules have no analysis."""
    if not game.rules.has_analysis:
        raise Refusal("That is only for games under the classic rules.")
    return replayable(game)
