"""SIGKILL at random moments under load, with days turning and posts going out."""

import asyncio
import random
import sqlite3
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from benchmarks.rig import crowd, databases
from benchmarks.rig.crowd import Player
from benchmarks.rig.process import launched
from benchmarks.rig.standin import StandIn
from benchmarks.targets import Targets
from bot.services.audit import audit
from bot.storage.directory import database_path

SERVERS = databases.server_ids(30)
PLAYERS = 30
DOWNTIME_SECONDS = 12 * 3600  # on the bot's clock, so that every other round has a new day


class Outcome(NamedTuple):
    moves: int
    posts: int
    interrupted_posts: int  # claimed, and perhaps sent, but not recorded at a kill
    problems: list[str]


async def kill_rounds(directory: Path, rounds: int, seed: int = 0) -> Outcome:
    chance, problems, interrupted = random.Random(seed), [], 0
    databases.stock_pool(directory, len(SERVERS) * rounds + 200)
    databases.turn_posts_on(directory, SERVERS, 0)
    async with StandIn(SERVERS).serving() as discord:
        discord.delay_seconds = 0.02  # a message can arrive, and the bot die before it hears so
        players = crowd.gather_players(discord, PLAYERS)
        for number in range(rounds):
            discord.gateway.forget_sessions()
            async with launched(discord, directory, ACES_UP_POOL_SIZE="0") as bot:
                await discord.gateway.identified.wait()
                if number % 10 == 0:
                    await crowd.plan_games(players)
                playing = asyncio.create_task(crowd.flat_out(players, 10**6))
                if number % 2 == 0:  # the scheduler starts when the bot is ready
                    await bot.logged("Ready")
                await asyncio.sleep(chance.uniform(0.05, 1))
                bot.process.kill()
                await bot.ended()
                playing.cancel()
                await asyncio.wait([playing])
            with closing(_read_only(directory)) as db:
                problems += _lost_or_doubled(db, players)
                interrupted += db.execute("SELECT count(*) FROM posts WHERE attempts").fetchone()[0]
            problems += ["a trace was logged"] * ("Traceback" in bot.log)
            discord.clock_offset += DOWNTIME_SECONDS * (number % 2 or chance.choice((0.01, 1)))
        titles = Counter(
            (channel, post["embeds"][-1]["title"])
            for channel, posts in discord.posts.items()
            for post in posts
        )
    problems += [f"posted twice: {title}" for title, count in titles.items() if count > 1]
    with closing(_read_only(directory)) as db:
        problems += [line for (line,) in db.execute("PRAGMA integrity_check") if line != "ok"]
    problems += (await audit(directory)).problems
    moves = sum(len(made) for player in players for made in player.answered.values())
    return Outcome(moves, len(titles), interrupted, problems)


def _read_only(directory: Path) -> sqlite3.Connection:
    """So that the log is left for the next bot to recover."""
    return sqlite3.connect(f"{database_path(directory).as_uri()}?mode=ro", uri=True)


def _lost_or_doubled(db: sqlite3.Connection, players: Sequence[Player]) -> list[str]:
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


async def measure(targets: Targets, work: Path, rounds: int) -> None:
    moves, posts, interrupted, problems = await kill_rounds(work / "kills", rounds)
    print(*problems[:10], sep="\n", end="\n" * bool(problems))
    targets.check(
        f"{rounds} kills over {moves:,} answered moves and {posts:,} posts ({interrupted:,} "
        f"interrupted): {len(problems)} problems",
        "nothing lost or doubled, integrity check and audit pass",
        not problems,
    )
