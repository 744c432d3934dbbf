"""A week of play by made-up players, so that the demo's leaderboards are not empty."""

import random
import time
from collections.abc import Callable
from functools import partial

from bot.config import Settings
from bot.engine import coach, rules
from bot.engine.seeds import new_secret_seed
from bot.services import turns
from bot.services.context import Context, Player, open_context
from bot.services.daily import dailies
from bot.services.play import presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.services.results import leaderboards
from bot.services.scheduler import due_work

DAYS = 7
SKILLS = (1.0, 0.9, 0.75, 0.5, 0.25)  # how often each sample player follows the coach


async def play_samples(settings: Settings, server_id: int) -> None:
    """Real games through the real services, on a clock that is set back."""
    days_ago = DAYS
    chance = random.Random(0)
    players = [Player(n, server_id, f"Sample player {n}") for n in range(1, len(SKILLS) + 1)]
    async with open_context(
        settings, lambda: time.time() - days_ago * 86400, new_secret_seed
    ) as ctx:
        while (days_ago := days_ago - 1) >= 0:
            await due_work.close_contests(ctx)
            for player, skill in zip(players, SKILLS, strict=True):
                choose = partial(_choose, chance, skill)
                if chance.random() < 0.85:
                    await _play_out(ctx, await dailies.play(ctx, player), choose)
                for _ in range(-(-leaderboards.LEAST_GAMES_FOR_AVERAGE // DAYS)):
                    state, _resumed = await starting.start(ctx, player, GameRequest())
                    await _play_out(ctx, state, partial(_choose, chance, 0))


async def _play_out(
    ctx: Context, state: GameState, choose: Callable[[GameState], GameState]
) -> None:
    while not (game := state.game).outcome:
        state = await turns.press(ctx, game.player_id, game.id, game.turn, choose)


def _choose(chance: random.Random, skill: float, state: GameState) -> GameState:
    position = state.position
    if position.discards:
        return presses.press_discard_all(state)
    spare = [column for column in rules.COLUMNS if len(position.columns[column]) > 1]
    if not (position.gaps and spare):
        return presses.press_stock(state)
    if chance.random() >= skill:
        return presses.press_column(state, chance.choice(spare), None)
    move = coach.hint(position.columns, frozenset(position.stock)).move
    if isinstance(move, rules.Shift):
        return presses.press_column(state, move.column, move.gap)
    return presses.press_stock(state)
