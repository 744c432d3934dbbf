"""Presses per CPU second beside the baseline, and what memory does over a long run."""

import gc
import time

from benchmarks.load.run import Run
from benchmarks.rig import crowd, stage
from benchmarks.rig.crowd import Notes
from benchmarks.rig.stage import Stage
from benchmarks.rig.ways import Way

PLAYERS = 50
ROUNDS = 10
AIM, LEAST = 0.6, 0.35  # of the baseline's presses
NO_REFILLS = {"ACES_UP_POOL_SIZE": "0"}  # so that the worker does only what presses ask of it


async def rates(presses: int, *stages: Stage) -> list[float]:
    """Presses per CPU second of each. They take turns, so that the machine's moods cancel out."""
    for scene in stages:
        await scene.backed_up()  # which is a cost of the day, and not of a press
    before = [scene.bot.cpu_seconds() for scene in stages]
    for _ in range(ROUNDS):
        for scene in stages:
            notes = await _play(scene, presses // ROUNDS)
            assert _is_sound(notes), (notes.mishaps, notes.refusals[:1], notes.analyses)
    spent = [s.bot.cpu_seconds() - start for s, start in zip(stages, before, strict=True)]
    return [presses / seconds for seconds in spent]


async def _play(scene: Stage, presses: int) -> Notes:
    notes = await crowd.flat_out(scene.players, presses)
    gc.collect()  # the rig's own garbage, while nothing is timed
    return notes


def _is_sound(notes: Notes) -> bool:
    """A refusal, or an ending without its analysis, would make the load lighter than it seems."""
    return not notes.failed and notes.analyses == notes.games


async def measure(run: Run) -> None:
    first, compared, long, longest = run.size(
        (10_000, 8000, 100_000, 300_000), (1500, 1000, 5500, 6500)
    )
    settings = {**run.settings, **NO_REFILLS}
    async with stage.real(run.work / "real", PLAYERS, mixed=True, **settings) as real:
        await _play(real, first - await stage.stagger(real.players))
        async with stage.baseline(run.work, real) as base:
            by_worker = -real.bot.worker_cpu_seconds()
            ours, limit = await rates(compared, real, base)
            by_worker += real.bot.worker_cpu_seconds()
            base_memory = base.bot.megabytes()
        run.check(
            f"Presses per CPU second, analyses included: {ours:,.0f}, or {ours / limit:.2f} of the "
            f"baseline's {limit:,.0f}; {by_worker * ours / compared:.0%} of it in the worker",
            f"at least {LEAST}; the aim of {AIM} is {'met' if ours / limit >= AIM else 'missed'}",
            ours / limit >= LEAST,
        )
        await _sustain(run, real, long - first - compared)
        memory = real.bot.megabytes()
        run.check(
            f"Memory of the main process after {long:,} presses: {memory:.0f} MB, or "
            f"{memory / base_memory:.2f} times the baseline's",
            "at most 1.5",
            memory / base_memory <= 1.5,
        )
        if run.soak:
            await _level_off(run, real, long, longest)


async def _sustain(run: Run, scene: Stage, presses: int) -> None:
    start = time.perf_counter()
    notes = crowd.together([await _play(scene, presses // ROUNDS) for _ in range(ROUNDS)])
    run.check(
        f"Sustained flat out: {presses / (time.perf_counter() - start):,.0f} presses a second; "
        f"{notes.mishaps}, {notes.games - notes.analyses} analyses missing",
        "none refused, unanswered or missing",
        _is_sound(notes),
    )
    played = (
        f"{way} {notes.presses[way] / notes.presses.total():.0%} and {notes.finished[way]:,}"
        for way in Way
    )
    run.check(
        f"Share of presses, and endings seen: {', '.join(played)}",
        "some endings of each",
        all(notes.finished[way] for way in Way),
    )


async def _level_off(run: Run, scene: Stage, made: int, last: int) -> None:
    readings, rounds = [scene.bot.megabytes()], []
    for _ in range(ROUNDS):
        rounds.append(await _play(scene, (last - made) // ROUNDS))
        readings.append(scene.bot.megabytes())
    growth, notes = 100 * (readings[-1] / readings[0] - 1), crowd.together(rounds)
    run.check(
        f"Its growth from {made:,} to {last:,} presses: {growth:.1f}%; {notes.mishaps}",
        "under 2%, none refused or unanswered",
        growth < 2 and _is_sound(notes),
    )
    run.note(f"In MB, at even steps: {' '.join(f'{reading:.1f}' for reading in readings)}")
