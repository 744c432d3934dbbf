"""The real bot and a real database file, in a simulated Discord.

After every action, all that the bot sent is checked against Discord's limits and for open seeds.
"""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from datetime import datetime
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import discord
import simcord
from simcord.backend.serializers import guild_create_payload

from bot.client import create_bot
from bot.config import Settings
from bot.engine.cards import CARDS, face
from bot.engine.records import format_moves, parse_moves
from bot.engine.rules import Deal, Release, Shift, Store
from bot.host.demo.group_dm import treat_as_group_dm
from bot.runtime.player_requests import SECOND_TAP_SECONDS
from bot.services.results.audit import audit_directory
from bot.storage import backups
from bot.storage.directory import database_path
from bot.ui import emoji
from cogs.scheduler.rounds import ROUND_SECONDS
from tests.limits import check_message
from tests.strategies import casual, seed_source

AS_TEXT = "\ufe0e"
RESERVE = 8  # its button's place on a board
READING_SECONDS = 5
QUICK = {"pool_size": 0, "backups": 0, "synchronous": "NORMAL"}
SEALED_SEEDS = """
    SELECT seeds FROM contests WHERE state = 'open' UNION SELECT seed FROM pool
    UNION SELECT seed FROM games WHERE kind = 'classic' AND outcome IS NULL"""


def sql(directory, statement, *parameters):
    with closing(sqlite3.connect(database_path(directory))) as db, db:
        return db.execute(statement, parameters).fetchall()


@cache
def empty_database():
    """Migrated once, as that takes longer than many a test."""
    with TemporaryDirectory() as directory:
        backups.upgrade(Path(directory))
        return database_path(Path(directory)).read_bytes()


@cache
def emoji_names():
    return list(emoji.pictures())


def stock_pool(directory, each=60):
    """Plain shuffles stand in for graded deals, so that tests need not wait for grading."""
    if not database_path(directory).exists():
        directory.mkdir(parents=True, exist_ok=True)
        database_path(directory).write_bytes(empty_database())
    backups.upgrade(directory)
    seeds = seed_source("pool")
    deals = [(grade, seeds()) for grade in ("easy", "medium", "hard") for _ in range(each)]
    with closing(sqlite3.connect(database_path(directory))) as db, db:
        db.executemany("INSERT INTO pool (grade, seed) VALUES (?, ?)", deals)


def label_of(control):
    """A card's button is a picture, and goes here by the card's face. Icons go by their names."""
    if "label" not in control and (name := control.get("emoji", {}).get("name")):
        key = name[4:-4].upper()
        return face(CARDS[key]) if key in CARDS else key.title()
    label = control.get("label", "").replace(AS_TEXT, "")
    return {"↩️": "Undo", "⋯": "More"}.get(label, label.removeprefix("💡 "))


def route_of(control):
    return re.split("[:|]", control.get("custom_id", ""))[0]


class Simulator(simcord.Env):
    async def _settle_internal(self, *, idle=None, **options):
        """SimCord notices only every 50 ms that a task has gone back to sleep."""
        await super()._settle_internal(idle=0.005, **options)


class Seen:
    """A message as it is now."""

    def __init__(self, world, channel_id, message_id):
        self.world, self.channel_id, self.id = world, channel_id, message_id

    @property
    def stored(self):
        return self.world.env.backend.get_message(self.channel_id, self.id)

    @property
    def handle(self):
        return simcord.ResponseMessage(self.world.env, self.stored)

    @property
    def private(self):
        return self.handle.ephemeral

    @property
    def text(self):
        parts = [self.stored.content]
        for embed in self.stored.embeds:
            parts += [embed.get("author", {}).get("name"), embed.get("title")]
            parts.append(embed.get("description"))
            parts += [f"{f['name']}\n{f['value']}" for f in embed.get("fields", ())]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts)).replace(AS_TEXT, "")

    @property
    def controls(self):
        return [control for row in self.stored.components for control in row["components"]]

    @property
    def labels(self):
        return [label_of(control) for control in self.controls if control["type"] == 2]

    @property
    def routes(self):
        return [route_of(control) for control in self.controls]

    def matching(self, which):
        return [
            c for c in self.controls if label_of(c).startswith(which) or f"@{route_of(c)}" == which
        ]

    def control(self, which):
        """By position, by the start of its label, or by its route after an @."""
        if isinstance(which, int):
            return self.controls[which]
        found = self.matching(which)
        assert found, f"no {which!r} among {self.labels} on:\n{self.text}"
        return found[0]

    @property
    def game_id(self):
        return int(re.search("[0-9]+", self.stored.embeds[0]["footer"]["text"])[0])

    @property
    def seed(self):
        return self.world.sql("SELECT seed FROM games WHERE id = ?", self.game_id)[0][0]

    @property
    def moves(self):
        return self.world.sql("SELECT moves FROM games WHERE id = ?", self.game_id)[0][0]


class Form:
    """A form that the bot has opened."""

    def __init__(self, result):
        self.result, self.title = result, result.modal["title"]
        controls = [label["component"] for label in result.modal["components"]]
        self.fields = {control["custom_id"].partition("|")[0]: control for control in controls}

    @property
    def shown(self):
        """By key: each field's text, chosen option or roles' ids."""
        shown = {}
        for key, control in self.fields.items():
            if "options" in control:
                shown[key] = next(it["value"] for it in control["options"] if it["default"])
            elif control["type"] == discord.ComponentType.role_select.value:
                shown[key] = [int(it["id"]) for it in control.get("default_values", ())]
            else:
                shown[key] = control.get("value", "")
        return shown


class Person:
    def __init__(self, world, actor, channel):
        self.world, self.actor, self.channel = world, actor, channel
        self.id, self.name = actor.id, actor.name

    async def slash(self, command, /, **options):
        options = {k: v.actor if isinstance(v, Person) else v for k, v in options.items()}
        where = [self.channel] if isinstance(self.actor, simcord.MemberActor) else []
        return self.world.answer(await self.actor.slash(*where, command, **options))

    async def suggestions(self, command, option, typed):
        choices = await self.actor.autocomplete(self.channel, command, option, typed)
        self.world.check_sent()
        return {choice["name"]: choice["value"] for choice in choices}

    async def click(self, seen, which, *, after=READING_SECONDS):
        """`after` is how long the message has been as it is. No clock moves: it is backdated."""
        seen.stored.edited_timestamp = self.world.env.backend.iso_after(-after)
        if after >= SECOND_TAP_SECONDS:
            self.world.env.bot.ctx.requests.last_answered.pop(self.id, None)
        custom_id = seen.control(which)["custom_id"]
        return await self.actor.click(seen.handle, custom_id=custom_id)

    async def press(self, seen, which):
        """Returns the last message that the answer made or changed. Looks under More if need be."""
        if isinstance(which, str) and not seen.matching(which) and "More" in seen.labels:
            if seen.routes[-1] != "extras" or seen.labels[-1] == "More":
                seen = self.world.answer(await self.click(seen, "More"))
            while not seen.matching(which) and seen.routes[-1] == "extras":  # an ending's pages
                if seen.labels[-1] == "More" or seen.controls[-1].get("disabled"):
                    break
                await self.click(seen, -1)
        return self.world.answer(await self.click(seen, which))

    async def tap_again(self, seen, which):
        """Press as the second half of a double tap would, just as the message has changed.

        Returns None if the tap was ignored: acknowledged, with no message sent or changed.
        """
        custom_id, before = seen.control(which)["custom_id"], len(self.world.env.http_requests)
        result = await self.actor.click(seen.handle, custom_id=custom_id)
        if [it.json for it in self.world.env.http_requests[before:]] == [{"type": 6}]:
            return None
        return self.world.answer(result)

    async def press_id(self, seen, custom_id):
        """Press a button that an older message, or an older release, might have had."""
        seen.controls[0].update(type=2, custom_id=custom_id, disabled=False)
        return await self.press(seen, 0)

    async def pick(self, seen, value, route=None):
        """From the first menu, or from the one of that route which offers the value."""
        value = str(value) if isinstance(value, int) else value
        menus = [c for c in seen.controls if c["type"] != 2 and route in (None, route_of(c))]
        offering = [m for m in menus if any(o["value"] == value for o in m.get("options", ()))]
        custom_id = (offering or menus)[0]["custom_id"]
        return self.world.answer(await self.actor.select(seen.handle, [value], custom_id=custom_id))

    async def submit(self, form, **changes):
        """Send a form as it was shown, but for these fields. Roles go by their ids."""
        values = {}
        for key, value in (form.shown | changes).items():
            if isinstance(value, list):
                roles = self.world.env.backend.guilds[self.channel.guild.id].roles
                value = [
                    simcord.RoleHandle(self.world.env, self.channel.guild, roles[it])
                    for it in value
                ]
            elif "options" in form.fields[key]:
                value = [value]
            values[form.fields[key]["custom_id"]] = value
        return self.world.answer(await self.actor.submit_modal(form.result, values))

    async def make(self, board, moves):
        if board.routes[:1] == ["auto"]:  # the ⋯ menu is open
            await self.press(board, "More")
        for move in parse_moves(moves) if isinstance(moves, str) else moves:
            if isinstance(move, Shift | Release):
                await self.press(board, move.gap)
            if isinstance(move, Store | Release):
                await self.press(board, RESERVE)
            if isinstance(move, Deal) and board.routes[4] == "deal?":
                await self.press(board, 4)
            if not isinstance(move, Release):
                answer = await self.press(board, 4 if isinstance(move, Deal) else move.column)
                assert answer.id == board.id, answer.text
            if "end!" in board.routes:
                await self.press(board, "@end!")
        return board

    async def stats(self):
        """The text of every page of /stats."""
        page = await self.slash("stats")
        texts = [page.text]
        for option in page.controls[0].get("options", ()) if page.controls else ():
            texts.append((await self.pick(page, option["value"])).text)
        return "\n".join([*texts, ""])

    async def skip_through(self, board, moves):
        """As `make` on a new game, but all moves before the last are stored directly, for speed."""
        earlier = list(moves[:-1])
        if len(earlier) < 2:
            return await self.make(board, moves)
        ((turn,),) = self.world.sql(
            "UPDATE games SET moves = ?, marks = ?, turn = turn + ? WHERE id = ? RETURNING turn",
            *(format_moves(earlier), " ".join(map(str, range(len(earlier))))),
            *(len(earlier), board.game_id),
        )
        await self.press_id(board, f"look:{board.game_id}:{turn}")
        return await self.make(board, moves[-1:])

    async def play_out(self, board, style=0):
        return await self.skip_through(board, casual(board.seed, style))

    async def give_up(self, board):
        await self.press(board, "@more")
        await self.press(board, "@quit?")
        return await self.press(board, "@quit")


class World:
    """The simulated clock starts on Thursday 1 January 2026, at 00:00 UTC."""

    def __init__(self, directory, **settings):
        self.settings = Settings(data_dir=directory, **{**QUICK, **settings})
        self.seeds = seed_source("world")
        self.skipped = 0.0
        self.env = None
        self._checked = 0

    def new_bot(self):
        return create_bot(self.settings, clock=self.now, seeds=self.seeds)

    @asynccontextmanager
    async def running(self):
        self.env = Simulator(self.new_bot(), settle_timeout=60)
        for name in emoji_names():  # as after the application's first start
            self.env.backend.create_application_emoji(name)
        await self.env.start()
        self._db = sqlite3.connect(database_path(self.settings.data_dir), isolation_level=None)
        try:
            self.channel = self.add_server()
            yield self
            self.check_sent()
        finally:
            self._db.close()
            await self.env.shutdown()
        self.env.raise_errors()

    def now(self):
        return self.env.now().timestamp() + self.skipped

    def sql(self, statement, *parameters):
        return self._db.execute(statement, parameters).fetchall()

    def add_server(self, just_joined=False, **settings):
        """Unless it has just joined, the bot has been there for years, and sends no welcome."""
        backend = self.env.backend
        listeners, backend.subscribers[:] = list(backend.subscribers), []
        server = self.env.create_guild(**settings)
        if not just_joined:
            backend.get_member(server.id, backend.bot_user.id).joined_at = "2020-01-01T00:00:00Z"
        backend.subscribers[:] = listeners
        backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.get_guild(server.id)))
        return server.create_text_channel("cards")

    def person(self, name, channel=None, user=None, **permissions):
        channel = channel or self.channel
        server = channel.guild
        roles = [server.create_role("r", permissions=discord.Permissions(**permissions))]
        user = user or self.env.create_user(f"user{len(self.env.backend.users)}", global_name=name)
        person = Person(self, server.add_member(user, roles=roles), channel)
        person.name = name
        return person

    def in_dm(self, person):
        return Person(self, person.actor.user, person.actor.user.dm_channel)

    def group_dm(self):
        """A channel whose interactions come as from a group DM. Pass it to `person`."""
        channel = self.add_server()
        treat_as_group_dm(self.env, channel)
        return channel

    def alter_interactions(self, change):
        """For what SimCord always sends the same: the kind of install, and the language."""

        def alter(event, payload):
            if event == "INTERACTION_CREATE":
                change(payload)

        self.env.backend.subscribers.insert(0, alter)  # ahead of this bot, and of any later one

    async def audit(self):
        return (await audit_directory(self.settings.data_dir)).problems

    def pings(self):
        """Whom the bot's messages were allowed to notify, in order. An edit notifies nobody."""
        sent = [r.json for r in self.env.http_requests if r.method == "POST" and r.json]
        allowed = [(body.get("data") or body).get("allowed_mentions") or {} for body in sent]
        assert not any(mentions.get("parse") for mentions in allowed)
        return [int(i) for it in allowed for i in (*it.get("users", ()), *it.get("roles", ()))]

    def messages(self, channel):
        return [Seen(self, channel.id, message.id) for message in channel.history()]

    def posts(self, channel=None):
        """What the bot has sent to the channel unasked."""
        seen = self.messages(channel or self.channel)
        return [post for post in seen if not post.stored.interaction_metadata]

    def jump_to(self, moment):
        """Move the bot's clock. The scheduler does not run."""
        if isinstance(moment, str):
            moment = datetime.fromisoformat(f"{moment}+00:00").timestamp()
        self.skipped += moment - self.now()

    async def wait(self, seconds=0.0, until=None):
        """Let time pass, and the scheduler run."""
        self.jump_to(until or self.now() + seconds)
        await self.env.advance_time(ROUND_SECONDS)
        await self.env.settle()
        self.check_sent()

    async def restart(self, at=None):
        """Stop the bot as a crash would, and start another, later if `at` says so."""
        await self.env.settle()
        if at:
            self.jump_to(at)
        await self.env.restart_bot(self.new_bot())
        self.check_sent()

    def answer(self, result):
        assert result.acknowledged
        self.check_sent()
        if result.modal:
            return Form(result)
        message = result.followups[-1] if result.followups else result.response
        return Seen(self, message.channel_id, message.id)

    def check_sent(self):
        requests, self._checked = (
            self.env.http_requests[self._checked :],
            len(self.env.http_requests),
        )
        bodies = [r.json for r in requests if isinstance(r.json, dict) and "image" not in r.json]
        for body in bodies:
            check_message(body.get("data") or body)
        sent = json.dumps(bodies)
        for (seeds,) in self.sql(SEALED_SEEDS):
            assert not any(seed in sent for seed in seeds.split()), "an open seed was sent"
