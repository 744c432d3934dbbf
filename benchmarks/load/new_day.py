"""2,500 servers reach their new day together, while 1,000 players play on.

Each is owed a morning post, and an edit of its live post of the day before. At the same moment,
400 servers whose day ends four hours later are owed their reminders.
"""

import asyncio
import time
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from benchmarks.load import latency
from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, histories, stage
from benchmarks.rig.histories import MIDNIGHT
from benchmarks.rig.shapes import channel_of
from benchmarks.rig.standin import Delivery
from bot.services.daily.reminders import HOURS_BEFORE

QUIET_ROUNDS = 3
MOST_SECONDS = 180
EDITS_AWAITED = 0.2  # the rest go at the same pace, for a minute more
MOST_AHEAD = 0.05  # other messages for each morning post, until the last of those is out


async def measure(run: Run) -> None:
    turning, reminded, players = run.size((2500, 400, latency.PLAYERS), (200, 30, 100))
    directory, servers = run.work / "new-day", databases.server_ids(turning + reminded)
    _prepare(directory, servers[:turning], servers[turning:])
    seats = crowd.classic_seats(servers, players, 1000)
    histories.add_classic_in_progress(directory, seats)
    async with stage.real(
        directory, players, servers=servers, at=histories.NOW, mixed=True, **run.settings
    ) as scene:
        await scene.backed_up()
        quiet = asyncio.sleep(run.size(QUIET_ROUNDS, 1) * crowd.ROUND_SECONDS)
        before = await crowd.meanwhile(scene.players, latency.INTERVAL, quiet)
        sent, start = scene.discord.deliveries, time.perf_counter()
        sent.clear()
        scene.set_clock(MIDNIGHT)
        owed = Counter(day=turning, reminder=reminded, edit=int(EDITS_AWAITED * turning))
        during = await crowd.meanwhile(scene.players, latency.INTERVAL, _delivery(sent, owed))

    def once(kind: str, where: Sequence[int]) -> int:
        counts = Counter(it.channel_id for it in sent if it.kind == kind)
        return sum(counts[channel_of(server)] == 1 for server in where)

    def last(kind: str) -> float:
        return max((it.at for it in sent if it.kind == kind), default=start)

    posts, reminders = once("day", servers[:turning]), once("reminder", servers[turning:])
    morning, edits = last("day"), sum(it.kind == "edit" for it in sent)
    ahead = sum(it.kind in ("reminder", "edit") and it.at < morning for it in sent)
    run.check(
        f"{turning:,} servers reaching a new day at once: {posts:,} with one post within "
        f"{morning - start:.0f} s, and {ahead} reminders or edits ahead of the last",
        f"all, and at most {MOST_AHEAD * turning:.0f}",
        posts == turning and ahead <= MOST_AHEAD * turning,
    )
    run.check(
        f"Reminders and edits due with them: {reminders} servers reminded once within "
        f"{last('reminder') - start:.0f} s, then {edits:,} edits; {scene.discord.over_limit} "
        "requests rate-limited in all",
        f"{reminded}, at least {owed['edit']}, and none",
        reminders == reminded and edits >= owed["edit"] and not scene.discord.over_limit,
    )
    ratio, notes = latency.ratio_of(during, before, 99), crowd.together(during)
    run.check(
        f"99th percentile of {players:,} players meanwhile: {crowd.typical(during, 99):.1f} ms, or "
        f"{ratio:.2f} times that before; longest {notes.percentile(100):,.0f} ms; {notes.mishaps}",
        "at most 3, none refused or unanswered",
        ratio <= 3 and not notes.failed,
    )


def _prepare(directory: Path, turning: Sequence[int], reminded: Sequence[int]) -> None:
    histories.add(directory, turning, 1, players=5)
    databases.turn_posts_on(directory, turning, MIDNIGHT)
    databases.stock_pool(directory, len(turning) + 200)
    databases.turn_reminders_on(directory, reminded, range(1, 6), MIDNIGHT)
    with databases.writing(directory) as db:
        db.execute("UPDATE servers SET hour = ? WHERE remind_due_at", (HOURS_BEFORE,))
        db.execute(
            """INSERT INTO messages (id, server_id, contest_id, kind, channel_id)
            SELECT c.id, s.id, c.id, 'day', s.channel_id
            FROM contests c JOIN servers s ON s.id = server_id WHERE kind = 'daily'"""
        )


async def _delivery(sent: Sequence[Delivery], owed: Counter[str]) -> None:
    with suppress(TimeoutError):  # the figures then say what is missing
        async with asyncio.timeout(MOST_SECONDS):
            await stage.until(lambda: Counter(it.kind for it in sent) >= owed, 1)
