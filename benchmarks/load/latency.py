"""From press to reply: in a busy hour, under one player's flood, and past capacity."""

import asyncio
import itertools
import time
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.load import history
from benchmarks.load.targets import Targets
from benchmarks.rig import crowd, stage
from benchmarks.rig.crowd import Client, Notes
from benchmarks.rig.stage import Stage
from cogs.results.leaderboard import LEADERBOARDS

PLAYERS, INTERVAL = 1000, 5
ROUNDS, SECONDS = 6, 5
BURST = 1500


class Curious:
    """Each second: four hints and four leaderboards. In five seconds: two reviews."""

    def __init__(self, scene: Stage) -> None:
        self.players = crowd.gather_players(scene.discord, 20, first_id=9000)
        self.notes = crowd.share_notes(self.players)
        self._boards = itertools.cycle(LEADERBOARDS)

    async def prepare(self) -> None:
        for player in self.players[:8]:
            player.board = await player.command("play", deal=str(player.id))

    async def ask(self, seconds: float) -> None:
        hints = [partial(self._hint, player) for player in self.players[:8]]
        boards = [partial(self._leaderboard, player) for player in self.players[8:12]]
        reviews = [partial(self._review, player) for player in self.players[12:14]]
        await asyncio.gather(
            crowd.paced(hints, 2, seconds),
            crowd.paced(boards, 1, seconds),
            crowd.paced(reviews, 5, seconds),
        )

    async def _hint(self, player: Client) -> None:
        if player.board and (hint := crowd.routed(player.board, "hint")):
            await player.press(player.board, hint)
        await player.step()

    async def _leaderboard(self, player: Client) -> None:
        await player.command("leaderboard", board=next(self._boards))

    async def _review(self, player: Client) -> None:
        # Any of the stored games of this player's server that nobody has reviewed yet.
        game_id = 1 + stage.SERVERS.index(player.server_id) * 1000 + next(_REVIEWED) % 1000
        proof = await player.command("verify", game=game_id)
        if proof and (review := crowd.routed(proof, "review")):
            await player.press(proof, review)


_REVIEWED = itertools.count(21, 2)


async def busy_spell(scene: Stage, notes: Notes, *meanwhile: Coroutine[Any, Any, None]) -> None:
    for player in scene.players:
        player.notes = notes
    steps: list[Callable[[], Awaitable[None]]] = [player.step for player in scene.players]
    await asyncio.gather(crowd.paced(steps, INTERVAL, SECONDS), *meanwhile)


async def measure(targets: Targets, work: Path) -> None:
    opened = partial(
        stage.real, players=PLAYERS, first_id=2000, clock_offset=history.NOW - time.time()
    )
    large, small = history.with_history(work, 100), history.with_history(work, 10)
    async with opened(large) as ours:
        await stage.stagger(ours.players)
        async with (
            stage.baseline(work, ours) as base,
            opened(small, ACES_UP_SYNCHRONOUS="NORMAL") as relaxed,
        ):
            real, limit, unflushed = Notes(), Notes(), Notes()
            curious = Curious(ours)
            turns = [
                (ours, real, curious),
                (base, limit, Curious(base)),
                (relaxed, unflushed, Curious(relaxed)),
            ]
            for *_, askers in turns:
                await askers.prepare()
            for scene, notes, askers in turns * ROUNDS:
                await busy_spell(scene, notes, askers.ask(SECONDS))
        ratio = real.percentile(99) / limit.percentile(99)
        targets.check(
            f"99th percentile with {PLAYERS:,} players: {real.percentile(99):.1f} ms, {ratio:.2f} "
            f"times the baseline's (medians {real.percentile(50):.1f} and "
            f"{limit.percentile(50):.1f} ms)",
            "at most 3",
            ratio <= 3,
        )
        tail = unflushed.percentile(99)
        print(
            f"     with synchronous=NORMAL: {tail:.1f} ms, {tail / limit.percentile(99):.2f} times"
        )
        missed = real.unanswered + curious.notes.unanswered
        refused = len(real.refusals + curious.notes.refusals)
        slowest = max(real.seconds + curious.notes.seconds)
        targets.check(
            f"replies past 3 s: {missed}, refused: {refused}, slowest {slowest:.2f} s",
            "none",
            missed == refused == 0,
        )
        await _flood(targets, ours)
        await _burst(targets, ours)
        peak = ours.bot.peak_megabytes()
        targets.check(f"peak of bot and worker: {peak:.0f} MB", "at most 256", peak <= 256)


async def _flood(targets: Targets, scene: Stage) -> None:
    flooder = Client(scene.discord, stage.SERVERS[0], 1)
    commands = [partial(flooder.command, "leaderboard", board="all")] * 50
    quiet, flooded = Notes(), Notes()
    for _ in range(4):
        await busy_spell(scene, quiet)
        await busy_spell(scene, flooded, crowd.paced(commands, 1, SECONDS))
    middle, tail = (flooded.percentile(rank) / quiet.percentile(rank) for rank in (50, 99))
    targets.check(
        f"others while one player sends 50 commands a second: median {middle:.2f} times, "
        f"99th percentile {tail:.2f} times",
        "at most 1.25 and 2",
        middle <= 1.25 and tail <= 2,
    )


async def _burst(targets: Targets, scene: Stage) -> None:
    players = [*scene.players, *crowd.gather_players(scene.discord, BURST - PLAYERS, 20_000)]
    notes = crowd.share_notes(players)
    await asyncio.gather(*(player.step() for player in players))
    busy = sum("busy" in refusal for refusal in notes.refusals)
    after = await crowd.flat_out(scene.players[:50], 200)
    targets.check(
        f"{BURST:,} requests at once: {busy} told that the bot is busy, {notes.unanswered} "
        f"unanswered, slowest {max(notes.seconds):.1f} s; {len(after.refusals)} refused afterwards",
        "some told, none unanswered, none afterwards",
        busy > 0 and not notes.unanswered and not after.refusals,
    )
