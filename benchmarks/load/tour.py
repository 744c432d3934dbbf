"""Every answer and every `aces-up` command, on a history and on one ten times as long."""

import asyncio
import gc
import random
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.load import answers, command_line, throughput
from benchmarks.load.run import ESTABLISHED, USUAL_DAYS, Run
from benchmarks.rig import crowd, databases, histories, stage
from benchmarks.rig.crowd import Client

PASSES = 2
LISTED = 10
AIM_MILLISECONDS, AIM_GROWTH = 50, 2
EXPORTS = ("export", "sheet", "/server export")  # whose work is in step with what they hold
STATUS_SECONDS = 1
AUDITED_PLAYERS = 3


class Timing(NamedTuple):
    """Of one kind of answer, in CPU milliseconds."""

    usual: float  # this and the next are from its best pass, as the machine's noise only adds
    slowest: float
    search: float


async def measure(run: Run) -> None:
    await _answers(run)
    await _commands(run)
    await _audits(run)
    await _dailies(run)


async def _answers(run: Run) -> None:
    passes: tuple[list[answers.Costs], list[answers.Costs]] = [], []
    for number in range(run.size(PASSES, 1)):
        for history, costs in zip((run.short_history, run.long_history), passes, strict=True):
            with _copy_of(history) as directory:
                costs.append(await answers.of_the_tour(directory, f"pass {number}"))
            gc.collect()
    short, long = map(_timings, passes)
    growth = {name: long[name].usual / short[name].usual for name in long if name in short}
    medians = {
        it: f" (usually {short[it].usual:.1f}, then {long[it].usual:.1f} ms)" for it in growth
    }
    slowest = {name: timing.slowest for name, timing in long.items()}
    searches = {name: timing.search for name, timing in long.items()}
    few, many = map(databases.count_games, (run.short_history, run.long_history))
    run.note(
        f"{len(long)} kinds of answer, on {many:,} games and on {few:,}. The median kind takes "
        f"{median(timing.usual for timing in long.values()):.1f} ms of CPU time"
    )
    for title, figures, unit, aim in (
        ("The slowest answer, searches and exports apart", slowest, "ms", AIM_MILLISECONDS),
        ("The answer that grows most, exports apart", growth, "times", AIM_GROWTH),
    ):
        figure, name = max((it, name) for name, it in figures.items() if name not in EXPORTS)
        run.aim(f"{title}: {figure:.1f} {unit} ({name})", f"at most {aim}", figure <= aim)
        _list(run, figures, medians)
    run.note("The longest searches of the worker, in ms:")
    _list(run, searches, medians)
    run.note(f"Routes that no screen of the tour has: {', '.join(answers.untimed_routes(long))}")


def _timings(passes: Sequence[answers.Costs]) -> dict[str, Timing]:
    timings = {}
    for name in {name for costs in passes for name in costs}:
        found = [costs[name] for costs in passes if name in costs]
        timings[name] = Timing(
            min(median(cost.own for cost in costs) for costs in found),
            min(max(cost.own for cost in costs) for costs in found),
            median(max(cost.search for cost in costs) for costs in found),
        )
    return timings


def _list(run: Run, figures: Mapping[str, float], medians: Mapping[str, str]) -> None:
    for name in sorted(figures, key=lambda name: -figures[name])[:LISTED]:
        run.note(f"{figures[name]:9.1f}  {name}{medians.get(name, '')}")


async def _commands(run: Run) -> None:
    with _copy_of(run.short_history) as directory:
        tools = await command_line.without_data(directory, deal := random.randint(1, 10**6))
        short = await command_line.on_a_history(directory)
    with _copy_of(run.long_history) as directory:
        long = await command_line.on_a_history(directory)
    taken = (f"{name} {short[name]:.1f} and {long[name]:.1f}" for name in long)
    run.note(f"aces-up, in seconds on each history: {'; '.join(taken)}")
    taken = (f"{name} {seconds:.1f}" for name, seconds in tools.items())
    run.note(f"Without data, on deal {deal}: {'; '.join(taken)}")
    run.check(
        f"aces-up status on the long history: {long['status']:.2f} s, the median of five",
        f"under {STATUS_SECONDS} s",
        long["status"] < STATUS_SECONDS,
    )


async def _audits(run: Run) -> None:
    """It analyses every game again, which would take hours on the long history."""
    games, seconds = [], []
    for days in (USUAL_DAYS, 10 * USUAL_DAYS):
        directory = run.work / f"audit-{days}"
        histories.add(directory, ESTABLISHED[:1], days, run.size(AUDITED_PLAYERS, 1))
        games.append(databases.count_games(directory))
        seconds.append(await command_line.audit(directory))
    run.note(
        f"aces-up audit of {games[0]:,} and {games[1]:,} games: "
        f"{seconds[0]:.1f} and {seconds[1]:.1f} s"
    )


@contextmanager
def _copy_of(history: Path) -> Iterator[Path]:
    copy = shutil.copytree(history, history.with_name("copy"))
    try:
        yield copy
    finally:
        shutil.rmtree(copy)


async def _dailies(run: Run) -> None:
    """Over real sockets, one player at a time, so that no commit is shared."""
    directory, servers = run.work / "dailies", databases.server_ids(run.size(50, 5))
    settings = {**run.settings, **throughput.NO_REFILLS}
    async with stage.real(directory, 0, servers=servers, **settings) as scene:
        await scene.backed_up()
        warming, singly, regulars = (
            crowd.gather_players(scene.discord, len(servers), first) for first in (1000, 2000, 3000)
        )
        await asyncio.gather(*map(_play_daily, warming))
        for player in regulars:
            await player.command("preferences", auto_discard=True)
        for how, players in (("a card at a time", singly), ("with auto-discard", regulars)):
            before = scene.bot.cpu_seconds()
            presses = [await _play_daily(player) for player in players]
            each = 1000 * (scene.bot.cpu_seconds() - before) / len(players)
            run.note(
                f"A whole daily {how}: the command, a median of {median(presses):g} presses, "
                f"and {each:.0f} ms of CPU time, the analysis included"
            )


async def _play_daily(player: Client) -> int:
    """Returns the presses that it took."""
    notes = crowd.share_notes([player])
    player.board = await player.command("daily")
    while crowd.in_play(player.board) and not notes.failed:
        await player.step()
    assert notes.games == 1 and not notes.failed, (notes.mishaps, player.board)
    return notes.presses.total()
