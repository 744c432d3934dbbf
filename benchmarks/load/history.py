"""What ten times the history costs: leaderboards, statistics, the backup and presses."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.load import throughput
from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, histories, stage
from bot.config import Settings
from bot.engine.seeds import new_secret_seed
from bot.services.context import Context, Player, open_context
from bot.services.results import leaderboards, statistics
from bot.storage import games
from bot.storage.results.rankings import PAGE_SIZE, Page
from cogs.results.leaderboard import LEADERBOARDS

ASKER = Player(20, stage.SERVERS[0], "Asker")
UNPLAYED = ("league",)  # its query is that of today's daily
Question = Callable[[Context], Awaitable[object]]


def _boards(last_page: int) -> dict[str, Question]:
    return {
        **{
            f"{board} page {page + 1}": partial(_leaderboard, board, page)
            for board in LEADERBOARDS
            if board not in UNPLAYED
            for page in (0, last_page)
        },
        "hall of fame": partial(leaderboards.hall_of_fame, server_id=ASKER.server_id, number=0),
    }


async def _leaderboard(name: str, number: int, ctx: Context) -> Page:
    """All that /leaderboard reads: its menu, and the page."""
    found = await leaderboards.available(ctx, ASKER.server_id)
    return await leaderboards.leaderboard(ctx, ASKER, found, name, number, found.months[0])


def _personal(keen: Player) -> dict[str, Question]:
    """For one who plays only classic games, and one who plays in every way."""
    return {
        "/stats": partial(statistics.stats, asker=ASKER, player_id=ASKER.id),
        "/history": partial(_history, ASKER),
        "a keen player's /stats": partial(statistics.stats, asker=keen, player_id=keen.id),
        "a keen player's /history": partial(_history, keen),
    }


async def _history(player: Player, ctx: Context) -> object:
    return await games.history(ctx.db.reader, player.server_id, player.id, PAGE_SIZE + 1, 0)


async def measure(run: Run) -> None:
    small, large = run.short_history, run.long_history
    await _questions(run, small, large)
    count = databases.count_games(large)

    opened = partial(
        stage.real,
        players=throughput.PLAYERS,
        at=histories.NOW,
        mixed=True,
        **run.settings,
        **throughput.NO_REFILLS,
    )
    async with opened(large) as other:
        rounds = await crowd.meanwhile(other.players, 0.5, other.backed_up())
        notes = crowd.together(rounds)
        run.check(
            f"Presses during the daily backup of {count:,} games: 99th percentile "
            f"{crowd.typical(rounds, 99):.0f} ms, longest {notes.percentile(100):,.0f} ms; "
            f"{notes.mishaps}",
            "none of those",
            not notes.deferred and not notes.failed,
        )
        async with opened(small) as one:
            await stage.stagger(one.players)
            await stage.stagger(other.players)
            with_tenth, with_whole = await throughput.rates(run.size(6000, 500), one, other)
    cost = with_tenth / with_whole
    run.check(
        f"CPU per press with ten times the database: {cost:.2f} times", "at most 1.1", cost <= 1.1
    )


async def _questions(run: Run, small: Path, large: Path) -> None:
    few, many = map(databases.count_games, (small, large))
    async with (
        open_context(Settings(data_dir=small), lambda: histories.NOW, new_secret_seed) as tenth,
        open_context(Settings(data_dir=large), lambda: histories.NOW, new_secret_seed) as whole,
    ):
        for title, questions in (
            ("Leaderboards", _boards(run.regulars // PAGE_SIZE - 1)),
            ("/stats and /history", _personal(ASKER._replace(id=run.regulars))),
        ):
            timed = {name: await _time(ask, tenth, whole) for name, ask in questions.items()}
            ratio, worst = max((long / short, name) for name, (short, long) in timed.items())
            slowest = 1000 * max(long for _, long in timed.values())
            run.check(
                f"{title}, {many:,} games against {few:,}: at worst "
                f"{ratio:.2f} times ({worst}), slowest {slowest:.1f} ms",
                "at most 2",
                ratio <= 2,
            )


async def _time(ask: Question, tenth: Context, whole: Context) -> tuple[float, float]:
    """The median CPU seconds of each."""
    short, long = await ask(tenth), await ask(whole)
    if isinstance(short, Page) and isinstance(long, Page):
        assert short.players == long.players > 0, f"boards of unequal size: {ask}"
    times: tuple[list[float], list[float]] = [], []
    for _ in range(100):
        for ctx, taken in zip((tenth, whole), times, strict=True):
            start = time.process_time()
            await ask(ctx)
            taken.append(time.process_time() - start)
    return median(times[0]), median(times[1])
