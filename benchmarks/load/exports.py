"""Four players with 20,000 games each export their data at the same moment."""

import asyncio
import gzip
import json

from benchmarks.load.run import Run
from benchmarks.rig import crowd, histories, shapes, stage
from benchmarks.rig.crowd import Client
from benchmarks.rig.stage import Stage
from benchmarks.rig.standin import Asked

PLAYERS = 4
INTERVAL = 1
MOST_SECONDS = 300  # they take turns, and Discord would wait three times as long


async def measure(run: Run) -> None:
    directory, games = run.work / "exports", run.size(20_000, 1000)
    histories.add(directory, stage.SERVERS[:1], games // 2, PLAYERS)
    async with stage.real(directory, run.bystanders, at=histories.NOW, **run.settings) as scene:
        await scene.backed_up()
        await _start_both_workers(scene)
        exporting = asyncio.gather(*(_export(scene, 1 + n) for n in range(PLAYERS)))
        others = await crowd.meanwhile(scene.players, INTERVAL, exporting)
        peak = scene.bot.peak_megabytes()
    exports = exporting.result()
    whole = sum(_games_in(export.file) == games for export in exports)
    run.check(
        f"{PLAYERS} exports of {games:,} games at once: {whole} whole within "
        f"{max(export.delivered_seconds for export in exports):.0f} s, peak of bot and workers "
        f"{peak:.0f} MB",
        "all whole, at most 256 MB",
        whole == PLAYERS and peak <= 256,
    )
    run.check_bystanders(others)


async def _start_both_workers(scene: Stage) -> None:
    """With a review, so that the peak is that of a bot in full use."""
    player = Client(scene.discord, stage.SERVERS[0], 10**6)
    await player.press(*crowd.offered(await player.command("verify", game=2), "review"))
    assert not player.notes.failed, player.notes.refusals


async def _export(scene: Stage, player_id: int) -> Asked:
    player = Client(scene.discord, stage.SERVERS[0], player_id)
    offer, button = crowd.offered(await player.command("privacy"), "export")
    asked = await scene.discord.ask(player.server_id, player.id, shapes.press(button), offer)
    await asyncio.wait([asked.message], timeout=MOST_SECONDS)
    return asked


def _games_in(file: bytes) -> int:
    text = gzip.decompress(file) if file.startswith(b"\x1f\x8b") else file
    return len(json.loads(text)["games"]) if text else 0
