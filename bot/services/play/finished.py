"""Finished games, and who may look at them."""

from bot.refusals import Refusal
from bot.services.context import Context, Player
from bot.services.play.refusals import PlayReason
from bot.storage import games
from bot.storage.games import Game
from bot.storage.servers import PERSONAL


async def find(ctx: Context, player: Player, game_id: int) -> Game:
    """A finished game that this player may look at: their own, or one from this server."""
    game = await games.find(ctx.db.reader, game_id)
    own = game is not None and game.player_id == player.id
    if game is None or not (own or game.server_id == player.server_id != PERSONAL):
        raise Refusal(PlayReason.NO_SUCH_GAME, game=str(game_id))
    if game.outcome is None:
        raise Refusal(PlayReason.STILL_PLAYING, game=str(game_id))
    return game


async def revealed(ctx: Context, player: Player, game_id: int) -> Game:
    """As `find`, and its seed and moves may be shown."""
    game = await find(ctx, player, game_id)
    if game.sealed:
        raise Refusal(PlayReason.SEALED, closes=game.deadline)
    return game
