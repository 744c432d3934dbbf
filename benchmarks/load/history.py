"""What ten times the history costs: leaderboards, statistics and presses."""

import time
from collections.abc import Awaitable, Callable
from functools import cache, partial
from pathlib import Path
from statistics import median

from benchmarks.load import throughput
from benchmarks.load.targets import Targets
from benchmarks.rig import databases, stage
from bot.config import Settings
from bot.engine.seeds import new_secret_seed
from bot.services.context import Context, Player, open_context
from bot.services.results import leaderboards
from bot.storage.rankings import PAGE_SIZE
from cogs.results.leaderboard import LEADERBOARDS

# A Friday, late in a month, so that the week's and the month's boards are well filled.
NOW = 1_798_200_000.0
ASKER = Player(250, stage.SERVERS[0], "Asker")


@cache
def with_history(work: Path, days: int) -> Path:
    """10,000 games a day, 1,000 of them in each of ten servers."""
    directory = work / f"history-{days}"
    databases.add_history(directory, stage.SERVERS, days, NOW)
    return directory


def _questions() -> dict[str, Callable[[Context], Awaitable[object]]]:
    last_page = databases.PLAYERS // PAGE_SIZE - 1
    return {
        **{
            f"{board} page {page + 1}": partial(
                leaderboards.leaderboard, player=ASKER, name=board, number=page
            )
            for board in LEADERBOARDS
            for page in (0, last_page)
        },
        "hall of fame": partial(leaderboards.hall_of_fame, server_id=ASKER.server_id, number=0),
        "stats": partial(leaderboards.stats, asker=ASKER, player_id=ASKER.id),
        "history": partial(leaderboards.history, player=ASKER, number=0),
    }


async def measure(targets: Targets, work: Path) -> None:
    small, large = with_history(work, 10), with_history(work, 100)
    async with (
        open_context(Settings(data_dir=small), lambda: NOW, new_secret_seed) as tenth,
        open_context(Settings(data_dir=large), lambda: NOW, new_secret_seed) as whole,
    ):
        results = []
        for name, ask in _questions().items():
            times: tuple[list[float], list[float]] = [], []
            for _ in range(100):
                for ctx, taken in zip((tenth, whole), times, strict=True):
                    start = time.perf_counter()
                    await ask(ctx)
                    taken.append(time.perf_counter() - start)
            results.append((median(times[1]) / median(times[0]), name, median(times[1])))
    ratio, name, _ = max(results)
    slowest = 1000 * max(seconds for *_, seconds in results)
    targets.check(
        f"boards and statistics at 1,000,000 games against 100,000: worst {ratio:.2f} ({name}), "
        f"slowest {slowest:.1f} ms",
        "at most 2",
        ratio <= 2,
    )

    opened = partial(stage.real, players=throughput.PLAYERS, clock_offset=NOW - time.time())
    async with opened(small) as one, opened(large) as other:
        await stage.stagger(one.players)
        await stage.stagger(other.players)
        with_tenth, with_whole = await throughput.rates(one, other)
    cost = with_tenth / with_whole
    targets.check(
        f"CPU per press with ten times the database: {cost:.2f} times",
        "no growth, to within 10%",
        cost <= 1.1,
    )
