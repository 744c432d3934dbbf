"""A server of 10,000 closes its daily and cancels a tournament, while others play and post."""

import asyncio
import time
from pathlib import Path

from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, histories, stage
from benchmarks.rig.crowd import Client
from benchmarks.rig.shapes import Json, channel_of
from benchmarks.rig.stage import Stage

*OTHERS, LARGE = databases.server_ids(21)
INTERVAL = 1
MOST_SECONDS = 300
POST_SECONDS = 15  # the scheduler looks at the clock every 10


async def measure(run: Run) -> None:
    directory, members = run.work / "large-server", run.size(10_000, 1000)
    histories.add(directory, [LARGE], 1, members // 2)
    histories.add_unfinished(directory, LARGE, "daily", range(members // 2 + 1, members + 1))
    cup = histories.add_tournament(directory, LARGE, "Large cup")
    histories.add_unfinished(directory, LARGE, "tournament", range(1, members + 1))
    databases.turn_posts_on(directory, [*OTHERS, LARGE], histories.MIDNIGHT)
    histories.add_tournament(directory, OTHERS[0], "Small cup")
    histories.add_unfinished(directory, OTHERS[0], "tournament", [1, 2])  # or it has no podium
    databases.stock_pool(directory, 100)
    async with stage.real(
        directory,
        run.bystanders,
        servers=[*OTHERS, LARGE],
        at=histories.NOW,
        contests=False,
        **run.settings,
    ) as scene:
        await scene.backed_up()
        for happening in (_close(run, scene, members), _cancel(run, scene, cup, members)):
            async with asyncio.timeout(MOST_SECONDS):
                run.check_bystanders(await crowd.meanwhile(scene.players, INTERVAL, happening))


async def _close(run: Run, scene: Stage, members: int) -> None:
    posts, start = scene.discord.posts, time.perf_counter()
    scene.set_clock(histories.MIDNIGHT)
    await stage.until(lambda: all(posts[channel_of(server)] for server in OTHERS))
    others, came_first = time.perf_counter() - start, not posts[channel_of(LARGE)]
    await stage.until(lambda: posts[channel_of(LARGE)])
    run.check(
        f"Closing a daily of {members:,}, half of them unfinished: {len(OTHERS)} other servers "
        f"posted within {others:.1f} s, and its own after {time.perf_counter() - start:.0f} s",
        f"the others first, within {POST_SECONDS} s",
        came_first and others <= POST_SECONDS,
    )


async def _cancel(run: Run, scene: Stage, cup: int, members: int) -> None:
    posts, start = scene.discord.posts[channel_of(OTHERS[0])], time.perf_counter()
    before = len(posts)
    answer = await _stop(scene, LARGE, "cancel", "Large cup")
    assert "is cancelled" in answer["content"], answer
    confirmed = time.perf_counter()
    await _stop(scene, OTHERS[0], "end", "Small cup")
    await stage.until(lambda: len(posts) > before)
    podium, came_first = time.perf_counter() - confirmed, _is_open(scene.directory, cup)
    await stage.until(lambda: not _is_open(scene.directory, cup), 0.5)
    run.check(
        f"Cancelling a tournament with {members:,} open games: confirmed in "
        f"{confirmed - start:.1f} s, another server's podium {podium:.1f} s later, all settled "
        f"after {time.perf_counter() - start:.0f} s",
        "the first two within 3 s, and before the last",
        came_first and max(confirmed - start, podium) <= 3,
    )


async def _stop(scene: Stage, server: int, how: str, name: str) -> Json:
    organiser = Client(scene.discord, server, 10**6)
    question = await organiser.command(f"tournament {how}", name=name)
    answer = await organiser.press(*crowd.offered(question, "stop"))
    assert answer
    return answer


def _is_open(directory: Path, contest: int) -> bool:
    sql = "SELECT 1 FROM contests WHERE id = ? AND state = 'open'"
    return bool(databases.read(directory, sql, contest))
