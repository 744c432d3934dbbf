"""What has been released keeps working. Add to the files in tests/cases, and never edit them."""

import re
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from discord import app_commands

from bot.config import Settings
from bot.engine.records import parse_moves, replay
from bot.engine.seeds import new_secret_seed
from bot.services import turns
from bot.services.context import Player, open_context
from bot.services.daily import dailies
from bot.services.play import analysis, finished, presses
from bot.services.results import statistics
from bot.services.results.audit import audit_directory
from bot.storage import backups, members
from bot.storage.directory import database_path
from bot.ui import routes
from bot.ui.words import say, speaking
from tests.contests.steps import stop_at
from tests.engine.games import SQUAD, followed
from tests.puzzles import scenes as puzzles
from tests.strategies import casual
from tests.world import World, sql

CASES = Path(__file__).parent / "cases"
RELEASES = {
    "released.txt": "posted-1.txt",
    "released-7.txt": "posted-7.txt",
    "released-15.txt": "posted-15.txt",
    "released-16.txt": "posted-16.txt",
}
REMOVED_BOARDS = {"week", "month", "all"}  # CHANGELOG.md has what replaces them
BOOKKEEPING = {  # which format 16 drops
    "clock_gaps",
    "outbox.touched_at",
    "uptime.latest_at",
    "daily_puzzles.level",
    "daily_puzzles.number",
}
each_release = pytest.mark.parametrize("release", RELEASES)


def read(name):
    return (CASES / name).read_text(encoding="utf-8")


def load(directory, dump):
    with closing(sqlite3.connect(database_path(directory))) as db:
        db.executescript(dump)


def frozen_routes(release):
    """How many arguments each takes."""
    lines = read(release).splitlines()
    return {line.split(":")[0]: line.count(":") for line in lines if line[0] != "/"}


def frozen_commands(release):
    """Each command, each of its options with its type, and each of their choices."""
    found = set()
    for words in (line.split() for line in read(release).splitlines() if line[0] == "/"):
        command = " ".join(word for word in words if ":" not in word)
        found.add((command,))
        for name, _, spec in (word.partition(":") for word in words if ":" in word):
            kind, *choices = spec.replace("=", "|").split("|")
            found |= {(command, name, kind), *((command, name, kind, it) for it in choices)}
    return found


def todays_commands(world):
    found = set()
    for command in world.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            name = f"/{command.qualified_name}"
            found.add((name,))
            for option in command.parameters:
                key = (name, option.display_name, option.type.name)
                found |= {key, *((*key, str(choice.value)) for choice in option.choices)}
    return found


@each_release
async def test_every_released_button_has_its_route_or_gets_the_general_answer(ann, release):
    """A menu's id is listed with the value picked as its last argument."""
    ids = read(RELEASES[release]).split()
    assert {posted.split(":")[0]: posted.count(":") for posted in ids} == frozen_routes(release)
    for posted in ids:
        name, *words = posted.split(":")
        if name in routes.ROUTES and not (name in ("board", "page") and REMOVED_BOARDS & {*words}):
            handler, arguments = routes.resolve(posted)
            assert handler.id(*arguments) == posted
        else:
            answer = await ann.press_id(await ann.slash("help"), posted)
            assert "That button no longer works" in answer.text, posted


async def test_a_button_whose_route_is_gone_leads_back_to_the_game(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d")
    answer = await ann.press_id(board, f"practice:{board.game_id}:2")
    assert answer.private
    assert (await ann.press(answer, "Resume my game")).moves == "2 d"


@each_release
async def test_every_released_command_keeps_its_options_and_choices(world, release):
    removed = {("/leaderboard", "board", "string", it) for it in REMOVED_BOARDS}
    assert frozen_commands(release) - todays_commands(world) <= removed


async def test_every_route_is_frozen(world):
    frozen = {name for release in RELEASES for name in frozen_routes(release)}
    new = {name for name in routes.ROUTES.keys() - frozen if not name.startswith("demo-")}
    assert new == set(), "add it to tests/cases"


async def test_every_command_option_and_choice_is_frozen(world):
    frozen = {part for release in RELEASES for part in frozen_commands(release)}
    # A contributor adds a language with one file.
    new = {part for part in todays_commands(world) - frozen if part[1:2] != ("language",)}
    assert new == set(), "add it to tests/cases"


async def test_a_format_1_database_opens_whole(tmp_path):
    load(tmp_path, read("format-1.sql"))
    player, settings = Player(1, 77, "Player 1"), Settings(data_dir=tmp_path)
    async with open_context(settings, lambda: 1_800_007_200.0, new_secret_seed) as ctx:
        undo = partial(presses.apply, press=presses.Press("undo"))
        assert (await turns.press(ctx, turns.At(1, 7, 2), undo)).game.moves == "2"
        assert (await dailies.play(ctx, player)).game.id == 2
        stats = await statistics.stats(ctx, player, 1)
        assert (stats.ranked["classic"].games, stats.streak.days) == (4, 1)
        assert stats.member.gold + stats.member.silver == 1
        assert await members.preferences(ctx.db.reader, 2) == (True, False, None, True)
        assert (await analysis.by_deal(ctx, 1, await finished.revealed(ctx, player, 1))).lost > 0
    assert await audit_directory(tmp_path) == (6, [])


@pytest.mark.parametrize(("version", "finished_games"), [(7, 27), (15, 20)])
async def test_a_released_database_opens_whole(tmp_path, version, finished_games):
    load(tmp_path, read(f"format-{version}.sql"))
    assert sql(tmp_path, "PRAGMA user_version") == [(version,)]
    queries = []
    for (table,) in sql(tmp_path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        columns = [it for (it,) in sql(tmp_path, "SELECT name FROM pragma_table_info(?)", table)]
        columns = [it for it in columns if f"{table}.{it}" not in BOOKKEEPING]
        # Sums for the removed boards go. The games that they added up stay.
        kept = "board NOT GLOB '[0-9]*'" if table == "tallies" else "1"
        if table not in BOOKKEEPING:
            queries.append(f"SELECT {', '.join(columns)} FROM {table} WHERE {kept}")
    before = [sql(tmp_path, query) for query in queries]
    assert version == 15 or all(before), "the dump has rows in every table"
    backups.upgrade(tmp_path)
    for query, rows in zip(queries, before, strict=True):
        assert set(rows) <= set(sql(tmp_path, query)), query
    assert sql(tmp_path, "PRAGMA foreign_key_check") == []
    assert await audit_directory(tmp_path) == (finished_games, [])


class Format7(World):
    """The tour was played in January. It is now noon on 1 February 2026, after an outage."""

    DUMP, STARTS = "format-7.sql", "2026-02-01 13:00"
    SERVER, CHANNEL = 1456074443980800188, 1456074443980800191
    CHAMPION, PING = 1456074443980800192, 1456074443980800193
    ANN, BOB, DI, ED = (1456074443980800000 + n for n in (195, 197, 201, 203))

    async def take_over(self, more=""):
        """The simulator's server and people take the places of those in the dump.

        `more` is SQL that runs on the dump before it is upgraded.
        """
        server = self.channel.guild
        self.ann, self.bob, self.di, self.ed = map(self.person, ("Ann", "Bob", "Di", "Ed"))
        places = {
            self.SERVER: server,
            self.CHANNEL: self.channel,
            self.CHAMPION: server.create_role("Champion"),
            self.PING: server.create_role("Players", mentionable=True),
            self.ANN: self.ann,
            self.BOB: self.bob,
            self.DI: self.di,
            self.ED: self.ed,
        }

        def moved(found):
            # The rest are moved out of the range of the simulator's own ids.
            return str(places[n].id if (n := int(found[0])) in places else n - 10**18)

        self.settings = replace(self.settings, data_dir=self.settings.data_dir / "released")
        self.settings.data_dir.mkdir()
        dump = read(self.DUMP) + more
        load(self.settings.data_dir, re.sub(r"\b14[0-9]{17}\b", moved, dump))
        await self.restart(at=self.STARTS)

    def sql(self, statement, *parameters):
        return sql(self.settings.data_dir, statement, *parameters)


@pytest.fixture
async def format_7(tmp_path, errors):
    async with Format7(tmp_path).running() as world:
        # A message id of 31 January, so that the first scorecard has not expired.
        await world.take_over("UPDATE scorecards SET message_id = 349790400000 << 22 WHERE id = 1;")
        yield world


async def test_the_open_games_of_format_7_go_on(format_7):
    world, ann, di = format_7, format_7.ann, format_7.di
    squad = await ann.press_id(await ann.slash("privacy"), "resume")
    assert (squad.game_id, squad.moves) == (33, "2 d 4 3 2 d 4 4 d 4 2-4 4")
    await ann.press(squad, "@undo")
    assert squad.moves == "2 d 4 3 2 d 4 4 d 4 2-4"
    position = replay("1", parse_moves(squad.moves), SQUAD)
    await ann.make(squad, [advice.move for _, advice in followed(position)])

    daily = await di.slash("daily")
    assert (daily.game_id, daily.moves) == (34, "1 d 4 d 2")
    await di.make(daily, casual(daily.seed)[5:])

    assert "p-hint:3:0" in [it["custom_id"] for it in (await world.ed.slash("puzzle")).controls]
    assert world.sql("SELECT id FROM games WHERE id > 32 AND outcome IS NULL") == []
    assert await audit_directory(world.settings.data_dir) == (29, [])


async def test_the_seasons_and_languages_of_format_7_hold(format_7):
    world = format_7
    assert "Season · January 2026" in (await world.ann.slash("leaderboard", board="fame")).text
    with speaking("es"):
        assert say("**Auto-discard is on.**") in (await world.bob.slash("preferences")).text
    await world.wait(until="2026-02-02 23:05")
    with speaking("de"):
        assert say("Results") in world.posts()[-1].labels
    assert await world.audit() == []


async def test_what_format_7_had_queued_goes_out(tmp_path, errors):
    queued = """INSERT INTO outbox (kind, server_id, channel_id, contest_id, message_id, detail,
            urgency, due_at, touched_at)
        SELECT kind, server_id, channel_id, contest_id, NULL, detail, 0, 0, 0 FROM messages
        WHERE contest_id IN (8, 9) OR kind = 'podium' OR contest_id = 5 AND kind = 'decided'
        UNION ALL SELECT 'edit', server_id, channel_id, contest_id, id, NULL, 2, 0, 0 FROM messages;
    """
    async with Format7(tmp_path).running() as world:
        await world.take_over(queued)
        await world.wait(60)
        subjects = ("Bob · **39**", "Winter Cup", "2026", "One deal")
        for post, subject in zip(world.posts(), subjects, strict=True):
            assert subject in post.text
        assert world.sql("SELECT kind FROM outbox WHERE kind != 'roles'") == []


async def test_the_puzzle_scorecard_and_tournament_of_format_7_can_be_played(format_7):
    world, ed = format_7, format_7.ed
    puzzle = await ed.slash("puzzle")
    await ed.press(puzzle, "@p-hint")
    assert "💡" in puzzle.text

    attempt = await ed.press_id(await ed.slash("privacy"), "attempt:1")
    await ed.give_up(attempt)
    card = await ed.press_id(await ed.slash("privacy"), "refresh:1")
    assert "Ann · " in card.text and "Ed · " in card.text

    board = await ed.press_id(await ed.slash("privacy"), "enter:9")
    await ed.make(board, "1-r")
    await ed.give_up(board)
    await world.wait(until="2026-02-02 13:00")
    assert world.sql("SELECT place, uses FROM entries WHERE contest_id = 9") == [(1, 0)]
    assert await world.audit() == []


class Format15(Format7):
    """It stopped at noon on 1 February 2026, with something of every kind left open."""

    DUMP, STARTS = "format-15.sql", "2026-02-01 12:06"
    ANN, BOB, DI, ED = (1456074443980800000 + n for n in (195, 197, 199, 201))


@pytest.fixture
async def format_15(tmp_path, errors):
    async with Format15(tmp_path).running() as world:
        await world.take_over()
        yield world


async def press_old(person, custom_id):
    return await person.press_id(await person.slash("privacy"), custom_id)


async def test_the_open_games_puzzles_and_shared_board_of_format_15_go_on(format_15):
    world, ann, bob, di = format_15, format_15.ann, format_15.bob, format_15.di
    practice = await ann.press(await ann.slash("play"), "@undo")
    assert (practice.game_id, practice.moves) == (22, "2 d")
    daily = await di.slash("daily")
    assert (daily.game_id, daily.moves) == (23, "3 d 3 2-3 2")
    await di.make(daily, casual(daily.seed)[5:])
    await puzzles.win(world.ed, await puzzles.begin(world.ed))
    await puzzles.win(bob, await puzzles.todays(bob))
    assert world.sql("SELECT id, outcome FROM puzzles WHERE id > 2") == [
        (3, "solved"),
        (4, "solved"),
    ]
    shared = await di.slash("play", together=True)
    assert shared.control(2)["custom_id"] == "t-col:24:3:2:-", "as on the board already posted"
    await di.press(shared, 2)
    assert world.sql("SELECT moves FROM games WHERE id = 24") == [("2 d 4 3",)]
    assert await world.audit() == []


async def test_the_contests_of_format_15_run_to_their_ends(format_15):
    world, ann = format_15, format_15.ann
    assert "Bob" in (await stop_at(ann, await press_old(ann, "enter:11"), 3)).text
    assert "Deal" in (await press_old(world.ed, "accept:12")).labels
    assert (await press_old(ann, "enter:9")).moves == "d"
    for moment in ("2026-02-02 06:01", "2026-02-02 13:00", "2026-02-02 13:01"):
        await world.wait(until=moment)
    posted = "\n".join(post.text for post in world.posts())
    for words in ("Coming Cup has started", "Open Cup: results\n🥇 Ed", "Daily · Mon 2 Feb"):
        assert words in posted
    assert "Flo" not in posted, "who is hidden"
    duel = world.sql("SELECT player_id, result FROM entries WHERE contest_id = 11")
    assert set(duel) == {(world.bob.id, "won"), (ann.id, "lost")}
    assert await world.audit() == []
