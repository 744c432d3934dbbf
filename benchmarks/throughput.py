"""Presses per CPU second beside the baseline, and what memory does over 100,000 presses."""

import time
from pathlib import Path
from statistics import median

from benchmarks.rig import crowd, stage
from benchmarks.rig.stage import Stage
from benchmarks.targets import Targets

PLAYERS = 50
ROUNDS, PRESSES = 5, 2500


async def rates(*stages: Stage) -> list[float]:
    """Presses per CPU second of each. They take turns, so that the machine's moods cancel out."""
    found: list[list[float]] = [[] for _ in stages]
    for _ in range(ROUNDS):
        for rounds, (_, bot, players) in zip(found, stages, strict=True):
            before = bot.cpu_seconds()
            notes = await crowd.flat_out(players, PRESSES)
            assert not notes.unanswered and not notes.refusals, notes.refusals[:1]
            rounds.append(PRESSES / (bot.cpu_seconds() - before))
    return [median(rounds) for rounds in found]


async def measure(targets: Targets, work: Path) -> None:
    async with stage.real(work / "full", PLAYERS) as full:
        await stage.stagger(full.players)
        await crowd.flat_out(full.players, 10_000 - 1100)
        early = full.bot.megabytes()
        async with (
            stage.baseline(work, full) as base,
            stage.real(work / "normal", PLAYERS, RIG_SYNCHRONOUS="NORMAL") as normal,
        ):
            await stage.stagger(normal.players)
            ours, limit, unflushed = await rates(full, base, normal)
            base_memory = base.bot.megabytes()
        targets.check(
            f"presses per CPU second: {ours:.0f}, {ours / limit:.2f} of the baseline's {limit:.0f}",
            "at least 0.6",
            ours / limit >= 0.6,
        )
        print(f"     with synchronous=NORMAL: {unflushed:.0f}, {unflushed / limit:.2f} of it")

        start, presses = time.perf_counter(), 90_000 - ROUNDS * PRESSES
        notes = await crowd.flat_out(full.players, presses)
        per_second = presses / (time.perf_counter() - start)
        print(
            f"     sustained: {per_second:.0f} presses a second, {presses / notes.games:.0f} a game"
        )
        late = full.bot.megabytes()
        targets.check(
            f"main process: {late:.1f} MB, {late / base_memory:.2f} times the baseline's",
            "at most 1.5",
            late / base_memory <= 1.5,
        )
        growth = 100 * (late / early - 1)
        targets.check(
            f"growth from 10,000 to 100,000 presses: {growth:.1f}%", "under 5%", growth < 5
        )
