"""A bot that is up and ready, with its own stand-in and its players."""

import asyncio
import json
import os
import signal
import time
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import crowd, databases, ways
from benchmarks.rig.crowd import Client
from benchmarks.rig.launch import CLOCK_FILE
from benchmarks.rig.process import Bot, launched
from benchmarks.rig.standin import StandIn
from bot.services.together import boards
from bot.storage import backups

SERVERS = databases.server_ids(10)
BACKUP_SECONDS = 300
SHARED_BOARDS = 1000  # more than the longest load begins


class Stage(NamedTuple):
    discord: StandIn
    bot: Bot
    players: list[Client]
    directory: Path
    backs_up: bool

    def set_clock(self, now: float) -> None:
        """Move Discord's clock and the machine's, as if that had slept until then."""
        self.discord.clock_offset = now - time.time()
        self.set_host_error(0)

    def set_host_error(self, seconds: float) -> None:
        """Put the machine's clock that far ahead of Discord's."""
        (self.directory / CLOCK_FILE).write_text(str(self.discord.clock_offset + seconds))
        self.bot.process.send_signal(signal.SIGUSR1)

    async def backed_up(self) -> None:
        """Wait for the daily backup, which the bot starts as soon as it is ready."""
        folder = backups.folder(self.directory)
        async with asyncio.timeout(BACKUP_SECONDS):
            await until(lambda: not self.backs_up or any(folder.glob("daily-*.db")))


async def until(condition: Callable[[], object], every: float = 0.05) -> None:
    while not condition():  # noqa: ASYNC110 (nothing signals what another process has done)
        await asyncio.sleep(every)


@asynccontextmanager
async def real(
    directory: Path,
    players: int,
    *,
    first_id: int = 1000,
    servers: Sequence[int] = SERVERS,
    at: float | None = None,
    contests: bool = True,
    mixed: bool = False,
    **settings: str,
) -> AsyncIterator[Stage]:
    """Every player has a game on screen, and the bot's clock starts `at` that time.

    Without `contests`, they play classic games in the first ten servers and need no graded deal.
    If `mixed`, they play in every way, and otherwise by the classic rules alone.
    """
    databases.stock_pool(directory, 100 if contests else 0)
    if mixed:
        databases.stock_pool(directory, {boards.USUAL_DIFFICULTY: SHARED_BOARDS})
        databases.stock_library(directory)
    os.sync()  # or the bot's first flushes would wait behind the rig's own writes
    async with StandIn(servers).serving() as discord:
        discord.clock_offset = at - time.time() if at else 0
        async with launched(discord, directory, **settings) as bot:
            await bot.logged("Ready")
            await bot.logged("emoji are ready")
            people = crowd.gather_players(discord, players, first_id, None if contests else 10)
            if mixed:
                crowd.mix_ways(people)
            await crowd.plan_games(people[: 150 * contests])
            for start in range(0, players, 20):
                await asyncio.gather(*(player.step() for player in people[start : start + 20]))
            yield Stage(discord, bot, people, directory, backs_up=True)


@asynccontextmanager
async def baseline(directory: Path, like: Stage) -> AsyncIterator[Stage]:
    """As many players, and for its board the median in size of their classic ones."""
    shown = [p.board for p in like.players if ways.way_of(p.board) is ways.Way.CLASSIC]
    board_file = directory / "board.json"
    board_file.write_text(sorted(map(json.dumps, shown), key=len)[len(shown) // 2])
    async with (
        StandIn(SERVERS).serving() as discord,
        launched(discord, directory, board_file) as bot,
    ):
        await bot.logged("Ready")
        people = crowd.gather_players(discord, len(like.players))
        await crowd.flat_out(people[:50], 1000)
        for player in people:
            await player.step()
        yield Stage(discord, bot, people, directory, backs_up=False)


async def stagger(players: Sequence[Client]) -> int:
    """Bring the players to different points of their games, as a real crowd would be.

    Returns how many presses that took.
    """
    presses = 0
    for start in range(0, len(players), 50):
        group = players[start : start + 50]
        for skipped in range(10, len(group), 10):
            notes = await crowd.flat_out(group[skipped:], 8 * len(group[skipped:]))
            presses += len(notes.seconds)
    return presses
