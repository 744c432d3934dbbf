"""A bot that is up and ready, with its own stand-in and its players."""

import json
import os
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import crowd, databases
from benchmarks.rig.crowd import Client
from benchmarks.rig.process import Bot, launched
from benchmarks.rig.standin import StandIn

SERVERS = databases.server_ids(10)


class Stage(NamedTuple):
    discord: StandIn
    bot: Bot
    players: list[Client]


@asynccontextmanager
async def real(
    directory: Path,
    players: int,
    *,
    first_id: int = 1000,
    servers: Sequence[int] = SERVERS,
    clock_offset: float = 0,
    **settings: str,
) -> AsyncIterator[Stage]:
    """Every player has a game on screen."""
    databases.stock_pool(directory, 100)
    os.sync()  # or the bot's first flushes would wait behind the rig's own writes
    async with StandIn(servers).serving() as discord:
        discord.clock_offset = clock_offset
        async with launched(discord, directory, **settings) as bot:
            await bot.logged("Ready")
            await bot.logged("emoji are ready")
            people = crowd.gather_players(discord, players, first_id)
            await crowd.plan_games(people[:150])
            for player in people:
                await player.step()
            yield Stage(discord, bot, people)


@asynccontextmanager
async def baseline(directory: Path, like: Stage) -> AsyncIterator[Stage]:
    """As many players, and for its board the median in size of those now on their screens."""
    boards = [p.board for p in like.players if crowd.in_play(p.board)]
    board_file = directory / "board.json"
    board_file.write_text(sorted(map(json.dumps, boards), key=len)[len(boards) // 2])
    async with (
        StandIn(SERVERS).serving() as discord,
        launched(discord, directory, board_file) as bot,
    ):
        await bot.logged("Ready")
        people = crowd.gather_players(discord, len(like.players))
        await crowd.flat_out(people[:50], 1000)
        for player in people:
            await player.step()
        yield Stage(discord, bot, people)


async def stagger(players: Sequence[Client]) -> None:
    """Bring the players to different points of their games, as a real crowd would be."""
    for start in range(0, len(players), 50):
        group = players[start : start + 50]
        for skipped in range(10, len(group), 10):
            await crowd.flat_out(group[skipped:], 8 * len(group[skipped:]))
