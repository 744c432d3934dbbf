"""SIGKILL at random moments under load, with days turning and posts going out."""

import asyncio
import random
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases
from benchmarks.rig.crowd import Client
from benchmarks.rig.process import launched
from benchmarks.rig.standin import POST_SECONDS, StandIn
from bot.services.results.audit import audit_directory
from bot.storage.directory import database_path
from bot.storage.schema import read_only_uri

SERVERS = databases.server_ids(30)
PLAYERS = 30
# In turn: how long the bot's clock says that it was down, and whether the kill waits for a post.
# So a new day's posts are cut off, then their retries, then a start-up.
ROUNDS = 6
CYCLE = ((databases.DAY, True), (600, True), (60, False))
REPLY_SECONDS = 0.05  # a message can arrive, and the bot die before it hears so


class Outcome(NamedTuple):
    moves: int
    posts: int
    unrecorded_posts: int  # at a kill, Discord had them and the database still owed them
    problems: list[str]


async def kill_rounds(directory: Path, rounds: int, seed: int = 0) -> Outcome:
    chance, problems, unrecorded = random.Random(seed), [], set()
    databases.stock_pool(directory, len(SERVERS) * rounds + 200)
    databases.turn_posts_on(directory, SERVERS, 0)
    async with StandIn(SERVERS).serving() as discord:
        discord.delay_seconds = REPLY_SECONDS
        players, day_done = crowd.gather_players(discord, PLAYERS), 0
        for number in range(rounds):
            downtime, at_post = CYCLE[number % len(CYCLE)]
            discord.clock_offset += downtime
            discord.gateway.forget_sessions()
            before = discord.post_count()
            if downtime == databases.DAY:
                day_done = before + len(SERVERS)
            async with launched(discord, directory, ACES_UP_POOL_SIZE="0") as bot:
                await discord.gateway.identified.wait()
                if number % 10 == 0:
                    await crowd.plan_games(players)
                playing = asyncio.create_task(crowd.flat_out(players, 10**6))
                if at_post and before < day_done:
                    await discord.posted(chance.randint(before + 1, day_done))
                    await asyncio.sleep(chance.uniform(0, REPLY_SECONDS))
                else:
                    await asyncio.sleep(chance.uniform(0.05, 0.8))
                bot.process.kill()
                await bot.ended()
                playing.cancel()
                await asyncio.wait([playing])
            with closing(_read_only(directory)) as db:
                problems += _lost_or_doubled(db, players)
                unrecorded |= _unrecorded(db, discord)
            problems += ["a trace was logged"] * ("Traceback" in bot.log)
        await _finish_posts(discord, directory, day_done)
    # The footers hold fingerprints, which tell apart tournaments that share a name.
    titles = Counter(
        (channel, post["embeds"][-1]["title"], str(post["embeds"][-1].get("footer")))
        for channel, posts in discord.posts.items()
        for post in posts
    )
    problems += [f"posted twice: {title[:2]}" for title, count in titles.items() if count > 1]
    with closing(_read_only(directory)) as db:
        problems += [line for (line,) in db.execute("PRAGMA integrity_check") if line != "ok"]
    problems += (await audit_directory(directory)).problems
    moves = sum(len(made) for player in players for made in player.answered.values())
    return Outcome(moves, len(titles), len(unrecorded), problems)


async def _finish_posts(discord: StandIn, directory: Path, count: int) -> None:
    """Let one bot live until it owes nothing, so that the last retries are checked too."""
    discord.clock_offset += 3600
    discord.gateway.forget_sessions()
    async with launched(discord, directory, ACES_UP_POOL_SIZE="0"), asyncio.timeout(POST_SECONDS):
        await discord.posted(count)
        with closing(_read_only(directory)) as db:
            while db.execute("SELECT id FROM outbox").fetchall():  # noqa: ASYNC110
                await asyncio.sleep(REPLY_SECONDS)


def _unrecorded(db: sqlite3.Connection, discord: StandIn) -> set[str]:
    """The ids of the messages that carry the mark of a post that is still owed."""
    marks = tuple(f"|post{post}" for (post,) in db.execute("SELECT id FROM outbox"))
    sent = (post for posts in discord.posts.values() for post in posts)
    return {post["id"] for post in sent if crowd.buttons(post)[0]["custom_id"].endswith(marks)}


def _read_only(directory: Path) -> sqlite3.Connection:
    """So that the log is left for the next bot to recover."""
    return sqlite3.connect(read_only_uri(database_path(directory)), uri=True)


def _lost_or_doubled(db: sqlite3.Connection, players: Sequence[Client]) -> list[str]:
    """Stored moves are the answered ones, and at most the one that was in flight."""
    stored = dict(db.execute("SELECT id, moves FROM games"))
    problems = []
    for player in players:
        for game in player.answered.keys() | player.unsure.keys():
            answered = player.answered.get(game, [])
            allowed = [answered, [*answered, player.unsure.get(game)]]
            if game not in stored or stored[game].split() not in allowed:
                problems.append(f"game {game}: answered {answered}, stored {stored.get(game)}")
    return problems


async def measure(run: Run, rounds: int) -> None:
    moves, posts, unrecorded, problems = await kill_rounds(run.work / "kills", rounds)
    print(*problems[:10], sep="\n", end="\n" * bool(problems))
    run.check(
        f"{rounds} kills over {moves:,} answered moves and {posts:,} posts ({unrecorded:,} sent "
        f"but unrecorded at a kill): {len(problems)} problems",
        "some post cut off, nothing lost or doubled, integrity check and audit pass",
        unrecorded > 0 and not problems,
    )
