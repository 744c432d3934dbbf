"""Contests of 10,000 are closed, cancelled and re-ranked, while others play and post."""

import asyncio
import time
from functools import partial
from pathlib import Path

from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, histories, stage
from benchmarks.rig.crowd import Client
from benchmarks.rig.shapes import Json, channel_of
from benchmarks.rig.stage import Stage

*OTHERS, LARGE, DIVIDED = databases.server_ids(22)
ORGANISER = 10**6
TEAMS, CORRECTIONS = 8, 10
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
    databases.turn_posts_on(directory, [DIVIDED], histories.NOW + 7 * databases.DAY)
    event = histories.add_tournament(directory, DIVIDED, "Team cup")
    histories.add_unfinished(directory, DIVIDED, "tournament", range(1, members + 1))
    histories.divide_into_teams(directory, event, TEAMS)
    databases.stock_pool(directory, 100)
    async with stage.real(
        directory,
        run.bystanders,
        servers=[*OTHERS, LARGE, DIVIDED],
        at=histories.NOW,
        contests=False,
        **run.settings,
    ) as scene:
        await scene.backed_up()
        for happen in (_close, partial(_cancel, cup), _end_teams, partial(_rerank, event)):
            async with asyncio.timeout(MOST_SECONDS):
                happening = happen(run, scene, members)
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


async def _cancel(cup: int, run: Run, scene: Stage, members: int) -> None:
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


async def _end_teams(run: Run, scene: Stage, members: int) -> None:
    posts, start = scene.discord.posts[channel_of(DIVIDED)], time.perf_counter()
    await _stop(scene, DIVIDED, "end", "Team cup")
    await stage.until(lambda: posts)
    run.check(
        f"Closing a team event of {members:,}, half of them unfinished: its podium after "
        f"{time.perf_counter() - start:.0f} s",
        "posted once, with the teams",
        len(posts) == 1 and "Team 1" in str(posts[0]["embeds"]),
    )


async def _rerank(event: int, run: Run, scene: Stage, members: int) -> None:
    """Its winner is disqualified and reinstated, which moves everyone who scored less."""
    organiser, directory = Client(scene.discord, DIVIDED, ORGANISER), scene.directory
    page = await organiser.command("tournament show", name="Team cup")
    for route in ("manage", "entrants"):
        page = await organiser.press(*crowd.offered(page, route))
    page = await organiser.pick(*crowd.offered(page, "entrant"))
    sums = [_sum_of_places(directory, event)]
    for _ in range(CORRECTIONS):
        page = await organiser.fill_in(*crowd.offered(page, "disqualify"), "Had help")
        await asyncio.sleep(INTERVAL / 2)
        sums.append(_sum_of_places(directory, event))
        page = await organiser.press(*crowd.offered(page, "reinstate"))
        await asyncio.sleep(INTERVAL / 2)
    notes = organiser.notes
    run.check(
        f"Disqualifying and reinstating a winner of {members:,}, {CORRECTIONS} times: the "
        f"organiser's longest wait {notes.percentile(100):,.0f} ms; {notes.mishaps}",
        "none refused or unanswered, and every place given back",
        not notes.failed and max(sums[1:]) < sums[0] == _sum_of_places(directory, event),
    )


def _sum_of_places(directory: Path, contest: int) -> int:
    sql = "SELECT sum(place) FROM entries WHERE contest_id = ?"
    return databases.read(directory, sql, contest)[0][0]


async def _stop(scene: Stage, server: int, how: str, name: str) -> Json:
    organiser = Client(scene.discord, server, ORGANISER)
    question = await organiser.command(f"tournament {how}", name=name)
    answer = await organiser.press(*crowd.offered(question, "stop"))
    assert answer
    return answer


def _is_open(directory: Path, contest: int) -> bool:
    sql = "SELECT 1 FROM contests WHERE id = ? AND state = 'open'"
    return bool(databases.read(directory, sql, contest))
