"""SIGKILL under load, with days turning and posts, reminders and roles going out."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import add
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.run import Run
from benchmarks.rig import crowd, databases, histories, shapes, stage, ways
from benchmarks.rig.crowd import Client
from benchmarks.rig.databases import DAY
from benchmarks.rig.process import Bot, launched
from benchmarks.rig.shapes import Json
from benchmarks.rig.standin import POST_SECONDS, Delivery, StandIn, kind_of
from benchmarks.rig.ways import Way
from bot.services.results.audit import audit_directory
from bot.services.streaks import LONG_STREAK

SERVERS = databases.server_ids(30)
REWARDING = SERVERS[:10]
PLAYERS = 30
REGULAR, HOLDER = 1, 2  # both have long streaks, and one has the first role already
FORGETFUL = (7001, 7002)  # who want reminders, and never play
# A day's rounds: the hour on the bot's clock, and what it is delivering when it is killed. They
# are far enough apart for every retry to be due. With None, the kill comes during start-up.
CYCLE = ((0, "day"), (1, "day"), (2, "role"), (20, "reminder"), (21, "role"), (22, None))
ROUNDS = len(CYCLE)
SOAK_BOTS, SOAK_ROUNDS = 2, 100  # side by side, as each spends much of a round connecting
LAST_HOUR = 23
KINDS = ("day", "reminder", "role")
REPLY_SECONDS = 0.05  # a message can arrive, and the bot die before it hears so


class Outcome(NamedTuple):
    moves: int
    delivered: Counter[str]  # by kind
    unrecorded: Counter[str]  # at a kill, Discord had them and the database still owed them
    problems: list[str]


class Calendar:
    """Moves the clock on, and knows what Discord should have been sent by then."""

    def __init__(self, discord: StandIn, directory: Path) -> None:
        self._discord, self._directory = discord, directory
        self._day, self._role = -1, -1
        self._earlier: Counter[str] = Counter()  # deliveries before today
        for server in REWARDING:
            discord.roles[server, HOLDER].add(shapes.reward_roles(server)[0])

    def go_to(self, day: int, hour: int) -> None:
        """Each morning and evening, the managers choose the other role for long streaks."""
        discord, directory = self._discord, self._directory
        discord.clock_offset = histories.MIDNIGHT + day * DAY + hour * 3600 + 60 - time.time()
        discord.gateway.forget_sessions()
        if day != self._day:
            self._day, self._earlier = day, self.delivered()
            databases.keep_awake(directory)
            databases.turn_reminders_on(directory, SERVERS, FORGETFUL, 0)
        if (role := int(hour >= 12)) != self._role:
            self._role = role
            databases.choose_streak_roles(directory, REWARDING, role)

    def delivered(self) -> Counter[str]:
        return Counter(it.kind for it in self._discord.deliveries)

    def still_owed(self, kind: str) -> int:
        if kind != "role":
            return len(SERVERS) - (self.delivered()[kind] - self._earlier[kind])
        wrong = 0
        for server in REWARDING:
            roles = shapes.reward_roles(server)
            wrong += len(self._discord.roles[server, REGULAR] ^ {roles[self._role]})
            wrong += len(self._discord.roles[server, HOLDER] ^ {roles[self._role], roles[0]})
        return wrong


async def kill_rounds(directory: Path, rounds: int, seed: int = 0) -> Outcome:
    chance, problems, unrecorded = random.Random(seed), [], set()
    histories.add(directory, REWARDING, LONG_STREAK, players=2)
    databases.stock_pool(directory, len(SERVERS) * rounds + 200)
    databases.stock_library(directory)
    databases.turn_posts_on(directory, SERVERS, 0)
    async with StandIn(SERVERS).serving() as discord:
        discord.delay_seconds = REPLY_SECONDS
        players, calendar = crowd.gather_players(discord, PLAYERS), Calendar(discord, directory)
        crowd.mix_ways(players)
        for number in range(rounds):
            hour, kind = CYCLE[number % len(CYCLE)]
            calendar.go_to(number // len(CYCLE), hour)
            async with launched(discord, directory, ACES_UP_POOL_SIZE="0") as bot:
                if owed := kind and calendar.still_owed(kind):
                    _kill_at(discord, bot, kind, chance.randint(1, (owed + 1) // 2))
                await discord.gateway.identified.wait()
                playing = asyncio.create_task(_play(players, with_contests=number % 10 == 0))
                if not owed:
                    await asyncio.sleep(chance.uniform(0.05, 0.8))
                    bot.process.kill()
                await bot.ended()
                playing.cancel()
                await asyncio.wait([playing])
                if not playing.cancelled():
                    playing.result()
            discord.on_delivery = lambda _: None
            problems += _lost_or_doubled(directory, players)
            unrecorded |= _unrecorded(directory, discord, number)
            problems += ["a trace was logged"] * ("Traceback" in bot.log)
        calendar.go_to((rounds - 1) // len(CYCLE), LAST_HOUR)
        await _finish(discord, directory)
    problems += [f"{owed} missing: {kind}" for kind in KINDS if (owed := calendar.still_owed(kind))]
    problems += _doubled(discord)
    integrity = databases.read(directory, "PRAGMA integrity_check")
    problems += [line for (line,) in integrity if line != "ok"]
    problems += (await audit_directory(directory)).problems
    moves = sum(len(made) for player in players for made in player.answered.values())
    return Outcome(moves, calendar.delivered(), Counter(kind for kind, _ in unrecorded), problems)


def _kill_at(discord: StandIn, bot: Bot, kind: str, nth: int) -> None:
    """Once Discord has taken that delivery, and before the bot can hear so."""

    def count(delivery: Delivery) -> None:
        nonlocal nth
        if delivery.kind == kind and not (nth := nth - 1):
            bot.process.kill()

    discord.on_delivery = count


async def _play(players: Sequence[Client], *, with_contests: bool) -> None:
    if with_contests:
        await crowd.plan_games(players)
    await crowd.flat_out(players, 10**6)


async def _finish(discord: StandIn, directory: Path) -> None:
    """Let one bot live until nothing is due, so that the last retries are checked too."""
    now = time.time() + discord.clock_offset
    due = """SELECT id FROM outbox WHERE attempts OR due_at <= ?1
        UNION SELECT id FROM servers WHERE remind_due_at <= ?1 OR post_due_at <= ?1"""
    async with launched(discord, directory, ACES_UP_POOL_SIZE="0") as bot:
        await bot.logged("Ready")
        async with asyncio.timeout(POST_SECONDS):
            await stage.until(lambda: not databases.read(directory, due, now))


def _unrecorded(directory: Path, discord: StandIn, number: int) -> set[tuple[str, object]]:
    """Messages that carry the mark of an item that is still owed, and half-changed roles."""
    marks = tuple(f"|post{item}" for (item,) in databases.read(directory, "SELECT id FROM outbox"))
    found: set[tuple[str, object]] = {
        (kind_of(post), post["id"])
        for posts in discord.posts.values()
        for post in posts
        if ways.buttons(post)[0]["custom_id"].endswith(marks)
    }
    grants = databases.read(
        directory, "SELECT server_id, player_id, role_id, state FROM role_grants"
    )
    return found | {
        ("role", (number, server, player, role))
        for server, player, role, state in grants
        if state == ("giving" if role in discord.roles[server, player] else "given")
    }


def _doubled(discord: StandIn) -> list[str]:
    def gist(post: Json) -> str:
        """A reminder names its day's close, and any other post's title its contest."""
        embeds = [(embed["title"], embed.get("footer")) for embed in post["embeds"]]
        return str(embeds or post["content"])

    sent = Counter((at, gist(post)) for at, posts in discord.posts.items() for post in posts)
    needless = sum(it.kind == "needless role" for it in discord.deliveries)
    return [f"posted twice: {post}" for post, count in sent.items() if count > 1] + [
        "a role was given or taken twice"
    ] * needless


def _lost_or_doubled(directory: Path, players: Sequence[Client]) -> list[str]:
    """A classic game's moves are the answered ones, and at most the one that was in flight.

    No other game is stored at an earlier turn than a player was shown.
    """
    game_turns, puzzle_turns = (
        dict(databases.read(directory, f"SELECT id, turn FROM {table}"))
        for table in ("games", "puzzles")
    )
    stored = dict(databases.read(directory, "SELECT id, moves FROM games"))
    problems = []
    for player in players:
        for game in player.answered.keys() | player.unsure.keys():
            answered = player.answered.get(game, [])
            allowed = [answered, [*answered, player.unsure.get(game)]]
            if game not in stored or stored[game].split() not in allowed:
                problems.append(f"game {game}: answered {answered}, stored {stored.get(game)}")
        for (way, game), shown in player.turns.items():
            if (puzzle_turns if way is Way.PUZZLE else game_turns).get(game, -1) < shown:
                problems.append(f"{way} game {game}: turn {shown} was shown, and is not stored")
    return problems


async def measure(run: Run) -> None:
    bots, rounds = (SOAK_BOTS, run.size(SOAK_ROUNDS, 2 * ROUNDS + 4)) if run.soak else (1, ROUNDS)
    outcomes = await asyncio.gather(
        *(kill_rounds(run.work / f"kills-{seed}", rounds, seed) for seed in range(bots))
    )
    moves, delivered, unrecorded, problems = (
        reduce(add, figures) for figures in zip(*outcomes, strict=True)
    )
    for problem in problems[:10]:
        run.note(problem)
    day, reminder, role = (f"{delivered[kind]:,} ({unrecorded[kind]:,})" for kind in KINDS)
    run.check(
        f"{bots * rounds} kills: {len(problems)} problems in {moves:,} classic moves, {day} posts, "
        f"{reminder} reminders and {role} role changes (sent but unrecorded at a kill)",
        "none, with some of each cut off",
        moves > 0 and all(unrecorded[kind] for kind in KINDS) and not problems,
    )
