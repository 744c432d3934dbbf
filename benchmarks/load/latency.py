"""From press to reply: in a busy hour, under one player's flood, and past capacity."""

import asyncio
import itertools
from collections.abc import Callable, Sequence
from functools import partial

from benchmarks.load.run import ESTABLISHED, Run
from benchmarks.rig import crowd, histories, stage, ways
from benchmarks.rig.crowd import ROUND_SECONDS, Client, Notes
from benchmarks.rig.stage import Stage
from benchmarks.rig.standin import ANSWER_SECONDS
from cogs.results.leaderboard import LEADERBOARDS

PLAYERS, INTERVAL = 1000, 5
ROUNDS = 5
AIM, MOST = 3, 5  # times the baseline's 99th percentile
BURST = 1500
FIRST_ID = 2000


class Curious:
    """Each second: four hints and four leaderboards. In five seconds: two reviews."""

    def __init__(self, scene: Stage, games_a_day: int) -> None:
        self.players = crowd.gather_players(scene.discord, 20, 9000, len(ESTABLISHED))
        self.notes = crowd.share_notes(self.players)
        self._boards = itertools.cycle(LEADERBOARDS)
        self._games_a_day = games_a_day  # in each server
        self._classic = itertools.count(2 * histories.IN_THE_CUP + 2, 2)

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
        if player.board and (hint := ways.routed(player.board, "hint")):
            await player.press(player.board, hint)
        await player.step()

    async def _leaderboard(self, player: Client) -> None:
        await player.command("leaderboard", board=next(self._boards))

    async def _review(self, player: Client) -> None:
        # One of the first day's games in this player's server, which nobody has reviewed yet.
        game_id = stage.SERVERS.index(player.server_id) * self._games_a_day + next(self._classic)
        proof = await player.command("verify", game=game_id)
        if proof and (review := ways.routed(proof, "review")):
            await player.press(proof, review)


async def measure(run: Run) -> None:
    players, rounds = run.size((PLAYERS, ROUNDS), (100, 1))
    seats = crowd.classic_seats(stage.SERVERS, players, FIRST_ID)
    histories.add_classic_in_progress(run.long_history, seats)
    async with stage.real(
        run.long_history, players, first_id=FIRST_ID, at=histories.NOW, mixed=True, **run.settings
    ) as ours:
        await ours.backed_up()
        await _busy_hour(run, ours, rounds)
        await _flood(ours, rounds, "season", run.check)
        await _flood(ours, rounds, "rating", run.aim)  # the one board that reads 30 rows a player
        await _burst(run, ours)
        peak = ours.bot.peak_megabytes()
        run.check(f"Peak memory of bot and workers: {peak:.0f} MB", "at most 256", peak <= 256)


async def _busy_hour(run: Run, ours: Stage, rounds: int) -> None:
    real: list[Notes] = []
    limit: list[Notes] = []
    async with stage.baseline(run.work, ours) as base:
        curious, idle = (Curious(scene, 2 * run.regulars) for scene in (ours, base))
        await curious.prepare()
        await idle.prepare()
        for _ in range(rounds):
            real.append(await crowd.one_round(ours.players, INTERVAL, curious.ask(ROUND_SECONDS)))
            ours.bot.peak_megabytes()  # while the worker for reviews is there
            limit.append(await crowd.one_round(base.players, INTERVAL, idle.ask(ROUND_SECONDS)))
    ratio = ratio_of(real, limit, 99)
    run.check(
        f"99th percentile, {len(ours.players):,} players pressing every {INTERVAL} s: "
        f"{crowd.typical(real, 99):.1f} ms, or {ratio:.2f} times the baseline's; medians "
        f"{crowd.typical(real, 50):.1f} and {crowd.typical(limit, 50):.1f} ms",
        f"at most {MOST}; the aim of {AIM} is {'met' if ratio <= AIM else 'missed'}",
        ratio <= MOST,
    )
    notes = crowd.together([*real, curious.notes])
    run.check(
        f"Longest wait in those rounds, hints and reviews included: "
        f"{notes.percentile(100):,.0f} ms; {notes.mishaps}",
        "none refused or unanswered",
        not notes.failed,
    )


async def _flood(
    scene: Stage, rounds: int, board: str, judge: Callable[[str, str, bool], None]
) -> None:
    flooder = Client(scene.discord, stage.SERVERS[0], 1)
    commands = [partial(flooder.command, "leaderboard", board=board)] * 50
    quiet, flooded = [], []
    for _ in range(rounds):
        quiet.append(await crowd.one_round(scene.players, INTERVAL))
        flood = crowd.paced(commands, 1, ROUND_SECONDS)
        flooded.append(await crowd.one_round(scene.players, INTERVAL, flood))
    middle, tail = (ratio_of(flooded, quiet, rank) for rank in (50, 99))
    notes = crowd.together(flooded)
    judge(
        f"Others' presses while one player asks for the {board} 50 times a second: median "
        f"{middle:.2f} times, 99th percentile {tail:.2f} times; {notes.mishaps}",
        "at most 1.25 and 2, none refused or unanswered",
        middle <= 1.25 and tail <= 2 and not notes.failed,
    )


async def _burst(run: Run, scene: Stage) -> None:
    burst = run.size(BURST, 500)
    newcomers = crowd.gather_players(scene.discord, burst - len(scene.players), 20_000)
    players = [*scene.players, *newcomers]
    notes = crowd.share_notes(players)
    await asyncio.gather(*(player.step() for player in players))
    busy = sum("busy" in refusal for refusal in notes.refusals)
    await asyncio.sleep(ANSWER_SECONDS)  # the last of them has expired by then
    after = await crowd.flat_out(scene.players[:50], 200)
    run.check(
        f"{burst:,} requests at once: {busy:,} told that the bot is busy, {notes.deferred} "
        f"deferred, {notes.unanswered} unanswered, slowest reply {notes.slowest_reply:.1f} s; "
        f"{after.failed} failed afterwards",
        "some told, none unanswered, none afterwards",
        busy > 0 and not notes.unanswered and not after.failed,
    )


def ratio_of(ours: Sequence[Notes], theirs: Sequence[Notes], rank: float) -> float:
    """A comparison with rounds that failed would flatter."""
    assert not crowd.together(theirs).failed, crowd.together(theirs).mishaps
    return crowd.typical(ours, rank) / crowd.typical(theirs, rank)
