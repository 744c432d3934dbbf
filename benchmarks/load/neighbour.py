"""Another program keeps the worker's core busy, while players ask for hints and dailies."""

import asyncio
from functools import partial

from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, process, stage
from benchmarks.rig.crowd import Client

HINTED = 8
MOST_SECONDS = 15


async def measure(run: Run) -> None:
    directory, seconds = run.work / "neighbour", run.size(12, 4)
    async with stage.real(directory, 0, contests=False, **run.settings) as scene:
        hinted = crowd.gather_players(scene.discord, HINTED)
        askers = crowd.gather_players(scene.discord, seconds // 2, first_id=2000)
        for player in hinted:
            player.board = await player.command("play", deal=str(player.id))
        await _hint(hinted[0])  # so that the worker has started
        hints, dailies = crowd.share_notes(hinted), crowd.share_notes(askers)

        async def ask_for_dailies() -> None:
            for asker in askers:
                databases.empty_pool(directory)
                await asyncio.gather(asker.command("daily"), asyncio.sleep(2))

        async with process.busy_neighbour(scene.bot):
            steps = [partial(_hint, player) for player in hinted]
            await asyncio.gather(crowd.paced(steps, 2, seconds), ask_for_dailies())
    for title, notes in (
        ("Hints beside a program that fills the bot's core", hints),
        ("/daily on an empty pool meanwhile", dailies),
    ):
        run.check(
            f"{title}: median {notes.percentile(50):,.0f} ms, longest "
            f"{notes.percentile(100):,.0f} ms; {notes.mishaps}",
            f"all given, within {MOST_SECONDS} s",
            notes.percentile(100) <= 1000 * MOST_SECONDS,
        )


async def _hint(player: Client) -> None:
    """A hint, then a move that is not timed, so that the next hint is a new one."""
    await player.press(*crowd.offered(player.board, "hint"))
    notes, player.notes = player.notes, crowd.Notes()
    await player.step()
    player.notes = notes
