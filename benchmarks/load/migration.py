"""A database of the first release, with 1,000,000 games, is brought up to date."""

import os
import shutil
import time

from benchmarks.load.run import Run
from benchmarks.rig import databases, stage
from benchmarks.rig.process import MEGABYTE, launched
from benchmarks.rig.standin import StandIn
from bot.storage import schema
from bot.storage.directory import database_path

MOST_SECONDS = 60
_STATE = "SELECT count(*), sum(score), (SELECT * FROM pragma_user_version) FROM games"


async def measure(run: Run) -> None:
    directory = shutil.copytree(run.format_1, run.work / "migration")
    ((games, total, version),) = databases.read(directory, _STATE)
    assert version == 1
    megabytes = database_path(directory).stat().st_size / MEGABYTE
    os.sync()
    async with StandIn(stage.SERVERS).serving() as discord:
        start = time.perf_counter()
        async with launched(discord, directory, command=("check",)) as check:
            assert await check.ended(10 * MOST_SECONDS) == 0, check.log
        seconds = time.perf_counter() - start
    whole = databases.read(directory, _STATE) == [(games, total, len(schema.migrations()))]
    run.check(
        f"Upgrading {games:,} games from format 1, with the backup before it: {seconds:.0f} s for "
        f"{megabytes:.0f} MB",
        f"under {MOST_SECONDS} s, and every game kept",
        whole and seconds < MOST_SECONDS,
    )
    shutil.rmtree(directory)
