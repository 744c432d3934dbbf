"""The CPU time of each answer in the tests' tour, played in a server that has a history."""

import asyncio
import sqlite3
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import discord
import simcord
from simcord.http import router

from benchmarks.load.run import ESTABLISHED
from benchmarks.rig import histories, ways
from benchmarks.rig.shapes import Json
from bot.storage.directory import database_path
from bot.ui.routes import ROUTES
from cogs.results import leaderboard
from tests.strategies import seed_source
from tests.tour import Tour
from tests.world import Person, Simulator, World, stock_pool

SERVER = ESTABLISHED[0]
# The tour's dates are in January 2026, and the history ends in December, which is as long.
JANUARY, DECEMBER = (datetime(2026, month, 1, tzinfo=UTC).timestamp() for month in (1, 12))
TYPED = ("", "2", "dec", "in 3 d", "new y", "no such thing")  # into each autocomplete
_HANDLERS = ("CommandTree-invoker", "discord.py: on_interaction")  # the names of their tasks
_SUBCOMMAND = discord.AppCommandOptionType.subcommand.value


class Cost(NamedTuple):
    """In CPU milliseconds."""

    own: float  # of the event loop and the database's threads
    search: float  # of the workers


Costs = dict[str, list[Cost]]


class Stopwatch:
    """Runs from an interaction's arrival until its handler ends, except inside the simulator."""

    def __init__(self) -> None:
        self.costs: defaultdict[str, list[Cost]] = defaultdict(list)
        self._name = ""
        self._own = self._search = 0.0
        self._dispatch = router.dispatch

    def start(self, interaction: Json) -> None:
        self._name, self._search = name_of(interaction), -_workers_seconds()

    def dispatch(self, *args: object, **options: object) -> object:
        """Stands in for the function by which the simulator serves the bot's requests."""
        before = time.thread_time()
        try:
            return self._dispatch(*args, **options)
        finally:
            self._own -= time.thread_time() - before

    async def follow_handler(self) -> None:
        handlers = [task for task in asyncio.all_tasks() if task.get_name() in _HANDLERS]
        self._own = -time.process_time()
        await asyncio.wait(handlers)
        own = self._own + time.process_time()
        search = max(self._search + _workers_seconds(), 0)
        self.costs[self._name].append(Cost(1000 * own, 1000 * search))


class TimedWorld(World):
    """Its first server is the history's. What the bot sends is not checked."""

    def __init__(self, directory: Path, seed: str) -> None:
        super().__init__(directory)
        self.seeds, self.skipped = seed_source(seed), histories.NOW - JANUARY
        self.channel = None

    def add_server(self) -> simcord.ChannelHandle:
        server = self.env.create_guild(id=None if self.channel else SERVER)
        return server.create_text_channel("cards")

    def jump_to(self, moment: str | float) -> None:
        super().jump_to(moment)
        if isinstance(moment, str):
            self.skipped += DECEMBER - JANUARY

    async def wait(self, seconds: float = 0, until: str | float | None = None) -> None:
        await super().wait(seconds, until)
        await super().wait()  # a morning post waits a round for a large daily's points

    def check_sent(self) -> None:
        pass


async def of_the_tour(directory: Path, seed: str) -> Costs:
    """By command, button, menu, form or autocomplete. The directory is played in."""
    stock_pool(directory)
    stopwatch, settle = Stopwatch(), Simulator._settle_internal

    async def settle_afterwards(simulator: Simulator, **options: object) -> None:
        """The simulator polls while it waits for the bot, which would count as the bot's time."""
        if options.get("dispatch") == "INTERACTION_CREATE":
            await stopwatch.follow_handler()
        await settle(simulator, **options)

    async with TimedWorld(directory, seed).running() as world:
        tour, keen = Tour(world), world.person("Ivy", administrator=True)
        pasts = {it.id: n for n, it in enumerate((tour.ann, tour.bob, *tour.others), 1)}
        ((last,),) = world.sql("SELECT max(player_id) FROM members")
        _hand_over(directory, pasts | {keen.id: last})
        world.sql("UPDATE servers SET welcomed = 0 WHERE id = ?", SERVER)
        for server in ESTABLISHED[1:]:
            world.env.create_guild(id=server)
        await world.restart()  # so that the bot finds itself in the history's servers
        world.alter_interactions(stopwatch.start)
        with (
            patch.object(router, "dispatch", stopwatch.dispatch),
            patch.object(Simulator, "_settle_internal", settle_afterwards),
        ):
            await _look_around(keen)
            await tour.take()
            await _tidy_up(keen, tour.bob)
            await _press_the_rest(tour, stopwatch.costs)
    return stopwatch.costs


async def _look_around(keen: Person) -> None:
    """What the tour leaves out, as one sees it who has played in every way on every day."""
    for command in keen.world.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", ()):  # a group has none
            for typed in TYPED if option.autocomplete else ():
                await keen.suggestions(command.qualified_name, option.name, typed)
    for board in leaderboard.TITLES:
        await keen.slash("leaderboard", board=board)
    await keen.slash("leaderboard")
    await keen.stats()
    await keen.slash("history")
    await keen.slash("verify", game=2)


async def _tidy_up(keen: Person, hidden: Person) -> None:
    await keen.slash("puzzle")
    await keen.slash("daily", day="yesterday")
    await keen.slash("tournament create", name="Spring Cup")
    await keen.slash("tournament show", name="Spring Cup")
    await keen.press(await keen.slash("tournament cancel", name="Spring Cup"), "@stop")
    await keen.slash("server unhide", player=hidden)
    await keen.slash("server export")
    await keen.press(await keen.slash("privacy"), "@export")
    await keen.press(await keen.press(await keen.slash("privacy"), "@erase?"), "@erase")


async def _press_the_rest(tour: Tour, timed: Costs) -> None:
    """Each button or menu that the tour only showed. One of a game that has ended is declined."""
    for shot in reversed(tour.shots):
        for control in ways.buttons(shot._asdict()):
            if ways.route_of(control) in untimed_routes(timed) and control["type"] in (2, 3):
                words = [control["custom_id"].partition("|")[0]]
                words += [option["value"] for option in control.get("options", ())[:1]]
                await tour.ann.press_id(await tour.ann.slash("help"), f"{':'.join(words)}|timed")


def untimed_routes(timed: Iterable[str]) -> list[str]:
    return sorted(set(ROUTES) - {name.partition(":")[0] for name in timed})


def name_of(interaction: Json) -> str:
    """Without the numbers of games and pages, but with the words that choose a screen."""
    data = interaction["data"]
    if "custom_id" in data:
        words = [*data["custom_id"].partition("|")[0].split(":"), *data.get("values", ())]
        name = ":".join(word for word in words if word[:1].isalpha() and word.islower())
        return f"{name}:submitted" if "components" in data else name
    name, options = f"/{data['name']}", data.get("options", [])
    if options and options[0]["type"] == _SUBCOMMAND:
        name, options = f"{name} {options[0]['name']}", options[0].get("options", [])
    if focused := [option["name"] for option in options if option.get("focused")]:
        return f"{name}, typing {focused[0]}"
    return " ".join(
        [name, *(it["value"] if it["name"] == "board" else it["name"] for it in options)]
    )


def _hand_over(directory: Path, people: dict[int, int]) -> None:
    """Give each person the past of that player of the history, with today's daily still to play."""
    with closing(sqlite3.connect(database_path(directory))) as db, db:
        tables = db.execute(
            """SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND c.name = 'player_id'"""
        ).fetchall()
        today = "player_id = ? AND contest_id IN (SELECT id FROM contests WHERE state = 'open')"
        for person, player in people.items():
            for table in ("games", "entries"):
                db.execute(f"DELETE FROM {table} WHERE {today}", (player,))
            db.execute(
                """UPDATE members SET streak = streak - 1, streak_day = streak_day - 1
                WHERE player_id = ?""",
                (player,),
            )
            for (table,) in tables:
                sql = f"UPDATE {table} SET player_id = ? WHERE player_id = ?"
                db.execute(sql, (person, player))


def _workers_seconds() -> float:
    """To the nanosecond, where psutil's times are in hundredths."""
    nanoseconds = 0
    for worker in Path("/proc/thread-self/children").read_text().split():
        with suppress(OSError):  # it may end meanwhile
            nanoseconds += int(Path(f"/proc/{worker}/schedstat").read_text().split()[0])
    return nanoseconds / 1e9
