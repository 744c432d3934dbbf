"""500 servers without posts ask for their daily within five seconds, while others play on."""

import asyncio
import math
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, histories, stage
from benchmarks.rig.crowd import Client, Notes
from bot.config import Settings
from bot.engine.seeds import new_secret_seed
from bot.services.context import open_context
from bot.services.scheduler import due_work

SECONDS = 5
INTERVAL = 1
MOST_SECONDS = 65  # a deadline for the queue, one for the search, and a little more


async def measure(run: Run) -> None:
    count = run.size(500, 20)
    servers = databases.server_ids(len(stage.SERVERS) + count)[-count:]

    directory = run.work / "rush-lately"
    with databases.writing(directory) as db:
        seen = [(server, histories.NOW - databases.DAY) for server in servers]
        db.executemany("INSERT INTO servers (id, seen_at) VALUES (?, ?)", seen)
    databases.stock_pool(directory, await _deals_wanted(directory))
    asked, others, _ = await _rush(run, directory, servers, empty=False)
    run.check(
        f"/daily in {count} servers within {SECONDS} s, if they played lately: median "
        f"{asked.percentile(50):,.0f} ms, longest {asked.percentile(100):,.0f} ms; {asked.mishaps}",
        "none of those",
        not asked.deferred and not asked.failed,
    )
    run.check_bystanders(others)

    asked, others, longest = await _rush(run, run.work / "rush-cold", servers, empty=True)
    served = [seconds for seconds in asked.seconds if seconds < math.inf]
    told = sum("still finding yours" in refusal for refusal in asked.refusals)
    run.check(
        f"The same on an empty pool: {len(served)} served (median {median(served or [0]):.0f} s), "
        f"{told} told that a deal is being found, {count - len(served) - told} neither, "
        f"longest wait {longest:.0f} s",
        f"some served, the rest told, within {MOST_SECONDS} s",
        bool(served) and len(served) + told == count and longest <= MOST_SECONDS,
    )
    run.check_bystanders(others)


async def _deals_wanted(directory: Path) -> Mapping[str, int]:
    """What the bot itself sets out to keep ready. Finding them all would take it minutes."""
    wanted: dict[str, int] = {}

    async def note(counts: Mapping[str, int]) -> None:
        wanted.update(counts)

    settings = Settings(data_dir=directory)
    async with open_context(settings, lambda: histories.NOW, new_secret_seed) as ctx:
        ctx.deals.top_up = note
        await due_work.refill_pool(ctx)
    return wanted


async def _rush(
    run: Run, directory: Path, servers: Sequence[int], *, empty: bool
) -> tuple[Notes, list[Notes], float]:
    """The askers' notes, the bystanders', and the longest wait for a board or a refusal."""
    everywhere, clock, waits = [*stage.SERVERS, *servers], asyncio.get_running_loop().time, []

    async def ask(asker: Client) -> None:
        start = clock()
        await asker.command("daily")
        waits.append(clock() - start)

    async with stage.real(
        directory,
        run.bystanders,
        servers=everywhere,
        at=histories.NOW,
        contests=False,
        **run.settings,
    ) as scene:
        askers = [Client(scene.discord, server, 10**6 + n) for n, server in enumerate(servers)]
        asked = crowd.share_notes(askers)
        if empty:
            databases.empty_pool(directory)
        rush = crowd.paced([partial(ask, asker) for asker in askers], SECONDS, SECONDS)
        others = await crowd.meanwhile(scene.players, INTERVAL, rush)
    return asked, others, max(waits)
