"""Scorecards: a shared daily, and Beat my score."""

from typing import NamedTuple

from bot.sentences import Refusal
from bot.services.contests import lifecycle
from bot.services.context import Context, Player
from bot.services.play import finished
from bot.services.play.presses import GameState
from bot.storage import entries, games, members
from bot.storage.games import Game
from bot.storage.sending import messages, scorecards
from bot.storage.sending.messages import Message
from bot.storage.sending.scorecards import Aids, Attempt, CardKind, Scorecard

LISTED = 10
KEPT_DAYS = messages.RECENT_DAYS
ROWS_PER_STEP = 200


class ScorecardDetails(NamedTuple):
    card: Scorecard
    game: Game
    owner: str | None  # None for a hidden player
    aids: Aids
    attempts: list[Attempt]
    players: int


async def create(ctx: Context, player: Player, game_id: int, kind: CardKind) -> Scorecard:
    """Store a scorecard of the player's game, for their channel."""
    look = finished.revealed if kind == "beat" else finished.find
    game = finished.replayable(await look(ctx, player, game_id))
    is_daily_here = game.traits.is_daily and game.server_id == player.server_id
    if game.player_id != player.id or (kind != "beat" and not is_daily_here):
        raise Refusal("You can only share a game of your own.")
    async with ctx.db.transaction() as tx:
        if (await members.find(tx, player.server_id, player.id)).hidden:
            raise Refusal(
                "A moderator has hidden you from this server's leaderboards, so I can't share "
                "your result."
            )
        await members.remember(tx, player.server_id, player.id, player.name)
        new = Scorecard(0, player.server_id, player.channel_id, player.id, game.id, kind)
        is_first = kind != "share" or await entries.set_shared(tx, game.contest_id, player.id, True)
        card = await scorecards.create(tx, new, ctx.now()) if is_first else None
        if not card:
            raise Refusal("You have already shared this game.")
    return card


async def take_back(ctx: Context, card: Scorecard) -> None:
    """Delete a scorecard whose message was not posted, so that it can be posted again."""
    async with ctx.db.transaction() as tx:
        await scorecards.delete(tx, card.id)
        if card.kind == "share" and (game := await games.find(tx, card.game_id)):
            await entries.set_shared(tx, game.contest_id, card.player_id, False)


async def expire(ctx: Context, now: float) -> None:
    """Forget old scorecards. Their messages stay as they are, until they are pressed."""
    before = now - KEPT_DAYS * 86400
    await ctx.db.in_steps(lambda tx: scorecards.delete_some_before(tx, before, ROWS_PER_STEP))


async def target_of(ctx: Context, game: Game) -> Game | None:
    """The posted game that this one is a first attempt to beat."""
    posted = None if game.traits.ranked else await scorecards.target_of(ctx.db.reader, game.id)
    return await games.find(ctx.db.reader, posted) if posted else None


async def details(ctx: Context, message: Message) -> ScorecardDetails | None:
    """The message's scorecard with its game and attempts. None if its chat has no such card."""
    db, server_id = ctx.db.reader, message.server_id
    card = await scorecards.find(db, int(message.detail or 0), server_id, message.channel_id)
    if not (card and (game := await games.find(db, card.game_id))):
        return None
    owner = await members.find(db, server_id, card.player_id)
    attempts, players = await scorecards.attempts(db, card, LISTED)
    aids = await scorecards.aids(db, game.id)
    return ScorecardDetails(
        card, game, None if owner.hidden else owner.name, aids, attempts, players
    )


async def join_daily(ctx: Context, player: Player, shared: ScorecardDetails) -> GameState:
    async with ctx.db.transaction() as tx:
        daily = await lifecycle.find(tx, player.server_id, shared.game.contest_id)
        state = await lifecycle.enter(tx, player, daily, ctx.now())
        await scorecards.join(tx, shared.card.id, player.id, state.game.id)
        return state
