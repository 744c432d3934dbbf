"""2,500 servers reach their new day together, while 1,000 players play on."""

import time
from pathlib import Path

from benchmarks.load import history, latency
from benchmarks.load.targets import Targets
from benchmarks.rig import databases, stage
from benchmarks.rig.crowd import Notes

SERVERS = databases.server_ids(2500)
LEAD_SECONDS = 40  # for three shards to connect, and for a quiet spell to compare with
MOST_SECONDS = 180


async def measure(targets: Targets, work: Path) -> None:
    directory = work / "new-day"
    midnight = (history.NOW // databases.DAY + 1) * databases.DAY
    databases.add_history(directory, SERVERS, 1, history.NOW, players=5)
    databases.turn_posts_on(directory, SERVERS, midnight)
    databases.stock_pool(directory, len(SERVERS) + 100)
    offset = midnight - LEAD_SECONDS - time.time()
    async with stage.real(
        directory, latency.PLAYERS, servers=SERVERS, clock_offset=offset
    ) as scene:

        def since_midnight() -> float:
            return time.time() + offset - midnight

        before, during, posts = Notes(), Notes(), scene.discord.posts
        while since_midnight() < -latency.SECONDS:
            await latency.busy_spell(scene, before)
        while len(posts) < len(SERVERS) and since_midnight() < MOST_SECONDS:
            await latency.busy_spell(scene, during)
        once = sum(len(messages) == 1 for messages in posts.values())
        targets.check(
            f"servers with one post: {once:,} of {len(SERVERS):,} within {since_midnight():.0f} s, "
            f"on {scene.discord.gateway.shard_count} shards, "
            f"{scene.discord.over_limit} rate-limited",
            "all, and none limited",
            once == len(SERVERS) and not scene.discord.over_limit,
        )
        ratio = during.percentile(99) / before.percentile(99)
        targets.check(
            f"99th percentile meanwhile: {during.percentile(99):.1f} ms, {ratio:.2f} times that "
            f"before, {during.unanswered} past 3 s",
            "at most 3, and none",
            ratio <= 3 and not during.unanswered,
        )
