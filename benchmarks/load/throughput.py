"""Presses per CPU second beside the baseline, and what memory does over 100,000 presses."""

import time
from pathlib import Path

from benchmarks.load.targets import Targets
from benchmarks.rig import crowd, stage
from benchmarks.rig.stage import Stage

PLAYERS = 50
ROUNDS, PRESSES = 10, 800


async def rates(*stages: Stage) -> list[float]:
    """Presses per CPU second of each. They take turns, so that the machine's moods cancel out."""
    before = [scene.bot.cpu_seconds() for scene in stages]
    for _ in range(ROUNDS):
        for scene in stages:
            notes = await crowd.flat_out(scene.players, PRESSES)
            assert not notes.unanswered and not notes.refusals, notes.refusals[:1]
    spent = [s.bot.cpu_seconds() - start for s, start in zip(stages, before, strict=True)]
    return [ROUNDS * PRESSES / seconds for seconds in spent]


async def measure(targets: Targets, work: Path) -> None:
    async with stage.real(work / "real", PLAYERS) as real:
        await stage.stagger(real.players)
        await crowd.flat_out(real.players, 10_000 - 850)
        early = real.bot.megabytes()
        async with (
            stage.baseline(work, real) as base,
            stage.real(work / "relaxed", PLAYERS, ACES_UP_SYNCHRONOUS="NORMAL") as relaxed,
        ):
            await stage.stagger(relaxed.players)
            ours, limit, unflushed = await rates(real, base, relaxed)
            base_memory = base.bot.megabytes()
        targets.check(
            f"presses per CPU second: {ours:.0f}, {ours / limit:.2f} of the baseline's {limit:.0f}",
            "at least 0.6",
            ours / limit >= 0.6,
        )
        print(f"     with synchronous=NORMAL: {unflushed:.0f}, {unflushed / limit:.2f} of it")

        start, presses = time.perf_counter(), 90_000 - ROUNDS * PRESSES
        notes = await crowd.flat_out(real.players, presses)
        per_second = presses / (time.perf_counter() - start)
        print(
            f"     sustained: {per_second:.0f} presses a second, {presses / notes.games:.0f} a game"
        )
        late = real.bot.megabytes()
        targets.check(
            f"main process: {late:.1f} MB, {late / base_memory:.2f} times the baseline's",
            "at most 1.5",
            late / base_memory <= 1.5,
        )
        growth = 100 * (late / early - 1)
        targets.check(
            f"growth from 10,000 to 100,000 presses: {growth:.1f}%", "under 5%", growth < 5
        )
