"""A week of play by made-up players, so that the demo's posts and leaderboards have a story."""

import asyncio
import random
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from bot.config import Settings
from bot.engine import coaches, rules
from bot.engine.seeds import new_secret_seed
from bot.engine.solver import solve
from bot.sentences import Refusal
from bot.services import circles, turns
from bot.services.contests import lifecycle
from bot.services.context import Context, Player, open_context
from bot.services.daily import dailies
from bot.services.play import analysis, presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState, Press
from bot.services.scheduler import due_work
from bot.services.server import configuration
from bot.storage import pool
from bot.storage.contests import Contest
from bot.storage.servers import PERSONAL

SERVER_ID = 1_000_000_000_000_000_000
# How often each sample player follows the coach, rather than filling a gap at random.
SKILLS = {
    "Sample Owl": 0.9,
    "Sample Fox": 0.85,
    "Sample Lynx": 0.8,
    "Sample Hare": 0.7,
    "Sample Wren": 0.6,
    "Sample Mole": 0.4,
    "Sample Crab": 0.2,
}
REGULAR_SKILL = 0.65
RANKED_GAMES_A_DAY = 2
MORNING = time.time() // 86400 * 86400 + 9 * 3600  # when the demo begins, with its evening to come
# Medium deals, today's last, picked so that the players split, tie and overtake each other.
DAILY_SEEDS = (
    "d9d0af8532801ad3bfaf32edd92bd7c6",
    "a7c007f2def95bc6adb3ad8c7f7f0c4c",
    "929dbed22a0294fb6adbfaba7000131e",
    "c41ba640c605d0f0f2cad4d3e6e8bb5a",
    "3da3fe0716425486d39521938f050bf9",
    "73a361c8692200d885db1e81031e2e61",
    "e59a272f31d6622fbedde5871735b6bb",
)


async def play_sample_week(settings: Settings, players: list[Player], regular: Player) -> None:
    """Play real games through the real services, on a clock that is set back.

    `regular` is a player whom the visitor can be. They have played each daily but today's.
    """
    days_ago = len(DAILY_SEEDS)
    async with open_context(settings, lambda: MORNING - days_ago * 86400, new_secret_seed) as ctx:
        await configuration.configure(ctx, SERVER_ID, difficulty="medium")
        for seed in DAILY_SEEDS:
            days_ago -= 1
            await due_work.close_contests(ctx)
            async with ctx.db.exclusive() as db:
                await pool.add(db, [("medium", seed, None)])
            await play_todays_daily(ctx, players)
            if days_ago:
                await _play_out(ctx, await dailies.play(ctx, regular), REGULAR_SKILL)
            for player in players * RANKED_GAMES_A_DAY:
                state, _resumed = await starting.start(ctx, player, GameRequest())
                await _play_out(ctx, state, skill=0)
        await configuration.configure(ctx, SERVER_ID, difficulty=None)
        await analysis.compute_pending(ctx)


async def play_todays_daily(ctx: Context, players: Sequence[Player]) -> None:
    """Have each sample player finish today's daily, unless they already have."""
    for player in players:
        await _play_out(ctx, await dailies.play(ctx, player), SKILLS[player.name])


async def play_in_circle(ctx: Context, players: Sequence[Player], channel_id: int) -> None:
    """Have a few sample players join that group DM's circle, and finish today's daily there."""
    for player in players[::3]:
        friend = player._replace(server_id=PERSONAL, channel_id=channel_id)
        await circles.join(ctx, friend, await dailies.current(ctx, PERSONAL))
        await _play_out(ctx, await dailies.play(ctx, friend), SKILLS[player.name])


async def play_in_tournament(
    ctx: Context, cup: Contest, entrants: Sequence[tuple[Player, lifecycle.Roles]]
) -> None:
    """Have those who may enter play all their games.

    In a first round the first two copy the solver, so that there is a tie and someone to suspect.
    """
    for number, (player, roles) in enumerate(entrants):
        with suppress(Refusal):
            for _ in range(cup.deals):
                state = await lifecycle.play(ctx, player, cup.id, roles)
                moves: Sequence[rules.Move] = ()
                if number < 2 and not cup.previous_id and cup.difficulty:
                    moves = (await asyncio.to_thread(solve, state.game.seed)).moves
                await _play_out(ctx, state, SKILLS[player.name], moves)


async def _play_out(
    ctx: Context, state: GameState, skill: float, first: Sequence[rules.Move] = ()
) -> None:
    if not (game := state.game).outcome:
        at = turns.At(game.player_id, game.id, game.turn)
        await turns.press(ctx, at, partial(_to_the_end, skill, first))


def _to_the_end(skill: float, first: Sequence[rules.Move], state: GameState) -> GameState:
    """Make every press of the game. The same skill and seed always give the same moves."""
    chance = random.Random(f"{skill}:{state.game.seed}")
    if first:
        state = presses.make(state, list(first))
    while not state.position.is_over:
        state = _press_once(chance, skill, state)
    return state


def _press_once(chance: random.Random, skill: float, state: GameState) -> GameState:
    position = state.position
    if position.discards:
        return presses.apply(state, Press("all"))
    spare = [column for column in rules.COLUMNS if len(position.columns[column]) > 1]
    if position.gaps and spare and chance.random() >= skill:
        return presses.make(state, [rules.Shift(chance.choice(spare), position.gaps[0])])
    unseen = frozenset(position.stock)
    hint = coaches.hint(state.game.rules, position.columns, position.reserve, unseen)
    return presses.make(state, [hint.move])
