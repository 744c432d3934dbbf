"""Presses per CPU second beside the baseline, and what memory does over 100,000 presses."""

import time

from benchmarks.load.run import Run
from benchmarks.rig import crowd, stage
from benchmarks.rig.stage import Stage

PLAYERS = 50
ROUNDS = 10
NO_REFILLS = {"ACES_UP_POOL_SIZE": "0"}  # so that accounts are all that the worker does


async def rates(presses: int, *stages: Stage) -> list[float]:
    """Presses per CPU second of each. They take turns, so that the machine's moods cancel out."""
    for scene in stages:
        await scene.backed_up()  # which is a cost of the day, and not of a press
    before = [scene.bot.cpu_seconds() for scene in stages]
    for _ in range(ROUNDS):
        for scene in stages:
            notes = await crowd.flat_out(scene.players, presses // ROUNDS)
            assert not notes.failed, (notes.mishaps, notes.refusals[:1])
            assert notes.accounts == notes.games, "a finished game got no account"
    spent = [s.bot.cpu_seconds() - start for s, start in zip(stages, before, strict=True)]
    return [presses / seconds for seconds in spent]


async def measure(run: Run) -> None:
    first, compared, last = run.size((10_000, 8000, 100_000), (1000, 1000, 3000))
    async with stage.real(run.work / "real", PLAYERS, **run.settings, **NO_REFILLS) as real:
        staggering = await stage.stagger(real.players)
        await crowd.flat_out(real.players, first - staggering)
        early = real.bot.megabytes()
        async with stage.baseline(run.work, real) as base:
            by_worker = -real.bot.worker_cpu_seconds()
            ours, limit = await rates(compared, real, base)
            by_worker += real.bot.worker_cpu_seconds()
            base_memory = base.bot.megabytes()
        run.check(
            f"Presses per CPU second, accounts included: {ours:,.0f}, or {ours / limit:.2f} of the "
            f"baseline's {limit:,.0f}; {by_worker * ours / compared:.0%} of it in the worker",
            "at least 0.7",
            ours / limit >= 0.7,
        )

        start, presses = time.perf_counter(), last - first - compared
        notes = await crowd.flat_out(real.players, presses)
        per_second = (presses - notes.failed) / (time.perf_counter() - start)
        run.note(
            f"Sustained flat out: {per_second:,.0f} presses a second, "
            f"{presses / notes.games:.0f} to a game"
        )
        late = real.bot.megabytes()
        run.check(
            f"Memory of the main process: {late:.0f} MB, or {late / base_memory:.2f} times the "
            "baseline's",
            "at most 1.5",
            late / base_memory <= 1.5,
        )
        growth = 100 * (late / early - 1)
        run.check(
            f"Its growth from {first:,} to {last:,} presses: {growth:.1f}%", "under 5%", growth < 5
        )
