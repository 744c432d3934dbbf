"""The seconds that each `aces-up` command takes, from its launch."""

import asyncio
import json
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median

from benchmarks.rig import histories, stage
from benchmarks.rig.process import Bot, launched
from benchmarks.rig.standin import StandIn

MOST_SECONDS = 1800
ON_DATA = ("check", "check --online", "backup copy.db", "restore copy.db")


async def on_a_history(directory: Path) -> dict[str, float]:
    """The commands that use the data directory, on the day on which its history ends."""
    async with StandIn(stage.SERVERS).serving() as discord:
        discord.clock_offset = histories.NOW - time.time()
        statuses = [await _time(discord, directory, "status --json") for _ in range(5)]
        assert sum(day["games"] for day in json.loads(statuses[0][1])["days"])
        seconds = {"status": median(taken for taken, _ in statuses)}
        start = time.perf_counter()
        async with launched(discord, directory, ACES_UP_BACKUPS="0", ACES_UP_POOL_SIZE="0") as bot:
            await bot.logged("Ready")
            seconds["run, until ready"] = time.perf_counter() - start
            await bot.logged("emoji are ready")
            offset, discord.clock_offset = discord.clock_offset, 0  # files have the true time
            seconds["health"], _ = await _time(discord, directory, "health")
            discord.clock_offset = offset
        for command in ON_DATA:
            seconds[command.removesuffix(" copy.db")], _ = await _time(discord, directory, command)
    return seconds


async def audit(directory: Path) -> float:
    async with StandIn(stage.SERVERS).serving() as discord:
        return (await _time(discord, directory, "audit"))[0]


async def without_data(directory: Path, deal: int) -> dict[str, float]:
    """The tools, each on one deal or for one result, and the demo."""
    seconds = {}
    tools = (f"deal {deal}", "verify game", "review game", f"solve {deal}", "pick", "puzzle")
    async with StandIn(stage.SERVERS).serving() as discord:
        seconds["autoplay"], record = await _time(discord, directory, f"autoplay {deal}")
        (directory / "game").write_text(record)
        for tool in tools:
            seconds[tool.split()[0]], _ = await _time(discord, directory, tool)
    return seconds | {"demo, until ready": await _time_demo(directory)}


async def _time_demo(directory: Path) -> float:
    """Not through the rig's launcher, as the demo has its own simulator."""
    start = time.perf_counter()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "bot", "demo", "--no-browser"),
        cwd=directory,
        env={"PYTHONPATH": str(Path(__file__).parents[2]), "ACES_UP_DATA_DIR": str(directory)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    demo = Bot(process)
    try:
        await demo.logged("The demo is at")
        return time.perf_counter() - start
    finally:
        with suppress(ProcessLookupError):
            process.terminate()  # so that it removes its files
        await demo.ended()


async def _time(discord: StandIn, directory: Path, command: str) -> tuple[float, str]:
    """Also returns what it printed. It must succeed."""
    start = time.perf_counter()
    async with launched(discord, directory, command=command.split()) as process:
        assert await process.ended(MOST_SECONDS) == 0, (command, process.log[-2000:])
    return time.perf_counter() - start, process.log
