"""A seeded random walk: members of two servers use whatever they can see, there and in DMs.

    python -m tests.walk [SEED [STEPS]]

takes another walk than the sweep's, and lists the routes that it never reached.
"""

import asyncio
import json
import logging
import random
import sys
from collections import Counter
from logging.handlers import BufferingHandler
from pathlib import Path
from tempfile import TemporaryDirectory

from discord import AppCommandOptionType as Option
from discord import app_commands

from bot.ui.routes import ROUTES
from tests.world import Form, Seen, World, label_of, route_of, stock_pool

HOUR, DAY = 3600, 86400
START = "2026-01-24 09:00"  # so that a week and a season end on the way
DAYS = 25  # after which time all but stands still, as posts older than a month are not edited
STEPS = 400
NAMES = ("Quenby", "Xerxes", "Ysolde", "Zoltan")
STAFF = dict.fromkeys(("manage_guild", "manage_roles", "manage_events", "moderate_members"), True)
PLAUSIBLE = {
    "name": ["Cup", "Open", "cup", "#1", "League"],
    "length": ["5m", "2 hours", "1d12h"],
    "start": ["now", "tomorrow 6pm", "18:00"],
    "deal": ["1", "617", "31465"],
    "timezone": ["Paris", "UTC", "America/Los_Angeles", "Tokyo"],
    "day": ["yesterday", "today", "2026-01-25"],
    "teams": ["Red Blue", "@Blue, @Red, Prize"],
    "end": ["tomorrow 6pm", "23:55"],
    "top": ["1", "2", "9"],
    "size": ["1", "2"],
    "reason": ["Used a solver"],
    "record": ["1 d d d", "617"],
}
ODD = [
    "0",
    "-1",
    " ?",
    "9" * 40,
    "@everyone",
    "**`_|",
    "שלום",
    "🂡" * 30,
    "'; --",
    "31/02",
    "x" * 99,
]
COMMANDS_TO_PLAY = [
    *[("daily", {})] * 4,
    ("puzzle", {}),
    ("play", {}),
    ("play", {"together": True}),
    ("play", {"rules": "firing-squad"}),
]
WAYS_IN = ("enter", "accept", "join", "play", "attempt", "circle-play", "duel-play")
MOVES = {
    "reserve": 0.5,
    "store": 3,
    "all": 40,
    "deal": 6,
    "deal?": 1,
    "deal!": 6,
    "end!": 6,
    "col": 0.5,
    "gap": 3,
    "release": 3,
}
"""The routes that take a game towards its end, with their weights. Other boards prefix theirs."""


class Walk:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        self.used = Counter()  # routes, and commands after a slash
        self._picked = Counter()  # routes with their values
        self.trail = []
        self.deleted_names = []
        self._faults = BufferingHandler(capacity=sys.maxsize)
        self._faults.addFilter(lambda record: record.levelno >= logging.ERROR or record.exc_info)
        self._latest = {}  # by person, the last answer
        self._drawn = {}  # by public message, what it last showed
        first, second = world.channel, world.add_server()
        self.channels = {it.guild.id: [it] for it in (first, second)}
        self.members = [world.person(name, **(STAFF if name == NAMES[0] else {})) for name in NAMES]
        self.members += [
            world.person(it.name, second, it.actor.user, **(STAFF if it.name == NAMES[1] else {}))
            for it in self.members[:3]
        ]
        self.chat = world.group_dm()
        self.friends = [world.person(it.name, self.chat, it.actor.user) for it in self.members[1:4]]
        self.people = [*self.members, *self.friends, world.in_dm(self.members[3])]
        self.staff = {first.guild.id: self.members[0], second.guild.id: self.members[5]}
        self.roles = {}
        for server in (first.guild, second.guild):
            self.channels[server.id].append(server.create_text_channel("other"))
            self.roles[server.id] = [server.create_role("Prize", mentionable=True)] * 3
            teams = [server.create_role(name) for name in ("Red", "Blue")]
            self.roles[server.id] += [server.default_role, *teams]
            for member in (it for it in self.members if it.channel.guild is server):
                for team in self.chance.sample(teams, self.chance.randint(1, 2)):
                    world.env.backend.add_member_role(server.id, member.id, team.id)

    @property
    def unreached(self):
        commands = [f"/{command.qualified_name}" for command in self._commands()]
        return sorted(name for name in (*ROUTES, *commands) if not self.used[name])

    async def take(self, steps=STEPS):
        """A failure comes with the last steps that led to it."""
        actions = {
            self.follow_up: 35,
            self.press_anything: 20,
            self.run_any_command: 22,
            self.play: 10,
            self.duel: 1.5,
            self.run_an_event: 1.2,
            self.let_time_pass: 8,
            self.hide_or_unhide: 1.2,
            self.delete: 0.4,
            self.restart: 0.4,
        }
        logging.getLogger().addHandler(self._faults)
        try:
            await self.world.wait(until=START)
            self._ends_at = self.world.now() + DAYS * DAY
            await self._slash(
                self.members[0], "server settings", channel=self.world.channel, league=True
            )
            for _ in range(steps):
                self.world.jump_to(self.world.now() + 20)
                await self._weighted(actions.items())(self.chance.choice(self.people))
            await self.world.wait(HOUR)
            await self._check()
            assert await self.world.audit() == []
        except Exception as error:
            error.add_note("\n".join(["The last steps:", *self.trail[-15:]]))
            raise
        finally:
            logging.getLogger().removeHandler(self._faults)

    async def follow_up(self, person):
        """Go on from their last answer for a few presses."""
        for _ in range(self.chance.randint(1, 4)):
            latest = [it for it in self._visible(person) if it.id == self._latest.get(person)]
            if not await self._use_one_of(person, latest):
                await self.run_any_command(person)

    async def press_anything(self, person):
        visible = self._visible(person)
        old = self.chance.sample(visible, min(len(visible), 3))
        await self._use_one_of(person, [*old, *[it for it in visible if not it.private][-6:]])

    async def run_any_command(self, person):
        commands = [it for it in self._commands() if person in self.members or _works_in_dms(it)]
        command = self._weighted((it, 1 + len(it.parameters) / 2) for it in commands)
        if command.parent and self.chance.random() < 0.7:
            person = self.staff[person.channel.guild.id]
        options = {}
        for option in command.parameters:
            is_given = option.required or self.chance.random() < 0.3
            if is_given and (value := await self._value(person, command, option)) is not None:
                options[option.display_name] = value
        answer = await self._slash(person, command.qualified_name, **options)
        for _ in range(self.chance.randint(0, 3)):
            answer = await self._use_one_of(person, [answer]) or answer

    async def play(self, person):
        """Take a game to its end, which presses at random would seldom do."""
        visible = self._visible(person)
        board = next((it for it in visible if it.id == self._latest.get(person)), None)
        if not (board and _onward(board)):
            recent = [it for it in visible if not it.private][-5:]
            ways = [(it, way) for it in recent for way in _live(it) if route_of(way) in WAYS_IN]
            if ways and self.chance.random() < 0.5:
                board = await self._use(person, *self.chance.choice(ways))
            else:
                command, options = self.chance.choice(COMMANDS_TO_PLAY)
                board = await self._slash(person, command, **options)
        tried = set()  # an id holds its turn, so one that is still there did nothing
        for _ in range(self.chance.choice([5, 60, 60, 60])):
            if onward := [it for it in _onward(board) if it[0]["custom_id"] not in tried]:
                tried.add((control := self._weighted(onward))["custom_id"])
                await self._use(person, board, control)
        self._latest[person] = board.id
        await self.follow_up(person)

    async def duel(self, person):
        """Two who mean it, as a duel is decided only if both play within hours."""
        host = person if person in self.members + self.friends else self.members[0]
        rivals = [it for it in self.people if it.channel is host.channel and it is not host]
        challenge = await self._slash(host, "duel", opponent=(guest := self.chance.choice(rivals)))
        for player, way in ((guest, "@accept"), (host, "@enter"), (host, "@duel-play")):
            if not challenge.private and challenge.matching(way):
                await self._use(player, challenge, challenge.control(way))
                await self.play(player)

    async def run_an_event(self, _person):
        """A short team event, which its organiser manages at random before and after its close."""
        organiser, entrants = self.members[0], self.members[: len(NAMES)]
        options = {"teams": "Red Blue", "deals": 1, "start": "in 10 minutes", "length": "2 hours"}
        name = f"Event {self.used['/tournament create']}"
        news = await self._slash(organiser, "tournament create", name=name, **options)
        for way, seconds in (("@sign-up", 600), ("@enter", 3 * HOUR), ("@see", 60)):
            for person in self.chance.sample(entrants, 3):
                if news.matching(way):
                    answer = await self._use(person, news, news.control(way))
                    if answer.matching("@play-for"):
                        await self._use_one_of(person, [answer])
                    if way == "@enter":
                        await self.play(person)
            shown = await self._slash(organiser, "tournament show", name=name)
            if shown.matching("@manage"):
                await self._use(organiser, shown, shown.control("@manage"))
                for _ in range(1 if way != "@see" else 8):
                    await self._use_one_of(organiser, [shown])
            await self.world.wait(seconds)

    async def let_time_pass(self, _person):
        seconds = self.chance.choice([60, 600, HOUR / 2, 5 * HOUR, DAY, DAY])
        seconds = min(seconds, max(self._ends_at - self.world.now(), 60))
        self.trail.append(f"{seconds / HOUR:.2f} hours pass")
        await self.world.wait(seconds)
        await self._check()

    async def hide_or_unhide(self, _person):
        member = self.chance.choice(self.members)
        for server_id, player_id in self._hidden()[:1]:
            await self._slash(self.staff[server_id], "server unhide", player=self._user(player_id))
            return
        await self._slash(self.staff[member.channel.guild.id], "server hide", player=member)

    async def delete(self, person):
        page = await self._slash(person, "privacy")
        for route in ("@erase?", "@erase"):
            await self._use(person, page, page.control(route))

    async def restart(self, _person):
        self.trail.append("the bot restarts")
        await self.world.restart(at=self.world.now() + self.chance.choice([1, HOUR, DAY]))
        await self._check()

    def _commands(self):
        found = self.world.env.bot.tree.walk_commands()
        commands = [it for it in found if isinstance(it, app_commands.Command)]
        return sorted(commands, key=lambda it: it.qualified_name)

    def _weighted(self, pairs):
        choices, weights = zip(*pairs, strict=True)
        return self.chance.choices(choices, weights)[0]

    def _user(self, player_id):
        return next(it.actor.user for it in self.members if it.id == player_id)

    def _name(self, player_id):
        return self.world.env.backend.users[player_id].global_name

    def _hidden(self):
        return self.world.sql("SELECT server_id, player_id FROM members WHERE hidden")

    def _visible(self, person):
        channel_id = person.channel.id
        messages = self.world.env.backend.messages.get(channel_id, {}).values()
        return [Seen(self.world, channel_id, it.id) for it in messages if it.visible_to(person.id)]

    async def _value(self, person, command, option):
        """A plausible or odd value that Discord would let through, or None if there is none."""
        choose, server = self.chance.choice, person in self.members and person.channel.guild.id
        if option.choices:
            return choose(option.choices).value
        match option.type:
            case Option.boolean:
                return choose([True, False])
            case Option.integer:
                least, most = option.min_value or 0, option.max_value or 2**53 - 1
                return choose([least, least, most, *(min(least + n, most) for n in (2, 9, 20))])
            case Option.user:
                return choose([it for it in self.people if it.channel.id == person.channel.id])
            case Option.role:
                return choose(self.roles[server])
            case Option.channel:
                return choose([self.channels[server][0], *self.channels[server]])
        assert option.type is Option.string, f"teach the walk what to give for {option.type}"
        texts = PLAUSIBLE.get(option.display_name, ODD) if self.chance.random() < 0.8 else ODD
        typed = choose(texts)[: option.max_value]
        if option.autocomplete and server and choose([True, False]):
            offered = await person.suggestions(command.qualified_name, option.display_name, "")
            return choose([typed, *offered.values()])
        return typed

    async def _slash(self, person, command, /, **options):
        shown = {name: getattr(value, "name", value) for name, value in options.items()}
        self._note(person, f"/{command}", shown)
        return await self._answered(person, await person.slash(command, **options))

    async def _use_one_of(self, person, messages):
        """What has been used least is likeliest. Returns the answer, if there was a control."""
        offered = [
            ((seen, control), self._novelty(control))
            for seen in messages
            for control in _live(seen)
        ]
        return offered and await self._use(person, *self._weighted(offered))

    def _novelty(self, control):
        """A menu counts as new for longer, by as many entries as it has."""
        return 1 / (1 + self.used[route_of(control)] / len(control.get("options", [0]))) ** 2

    def _least_picked(self, menu):
        picks = {it["value"]: self._picked[route_of(menu), it["value"]] for it in menu["options"]}
        return [value for value, count in picks.items() if count == min(picks.values())]

    async def _use(self, person, seen, control):
        route, custom_id = route_of(control), control["custom_id"]
        if control["type"] == 2:
            self._note(person, route, f"{custom_id} {label_of(control)!r} on {seen.id}")
            answer = await person.press(seen, seen.controls.index(control))
            if isinstance(answer, Form):
                answer = await self._fill_in(person, answer)
        else:
            server = person in self.members and person.channel.guild.id
            values = {6: self.roles.get(server), 8: self.channels.get(server)}.get(control["type"])
            value = self.chance.choice(values or self._least_picked(control))
            self._picked[route, str(value)] += 1
            self._note(person, route, f"{custom_id} {getattr(value, 'name', value)} on {seen.id}")
            result = await person.actor.select(seen.handle, [value], custom_id=custom_id)
            answer = self.world.answer(result)
        if route == "erase":  # whoever plays on has a new name, so that the old one stands out
            self.deleted_names.append(name := self._name(person.id))
            user = self.world.env.backend.users[person.id]
            user.global_name = f"{name[:3]}{len(self.deleted_names)}{name[-3:]}"
        return await self._answered(person, answer)

    async def _fill_in(self, person, form):
        changes = {}
        for key, field in form.fields.items():
            is_needed = field.get("required", True) and not form.shown[key]
            if not is_needed and self.chance.random() < 0.6:
                continue
            if "options" in field:
                changes[key] = self.chance.choice(field["options"])["value"]
            elif isinstance(form.shown[key], list):
                roles = {it.id for it in self.roles[person.channel.guild.id]}
                changes[key] = sorted(it for it in roles if self.chance.random() < 0.7)
            else:
                texts = PLAUSIBLE.get(key, ODD) if self.chance.random() < 0.8 else ODD
                changes[key] = self.chance.choice(texts)[: field["max_length"]]
        self._note(person, "a form", changes)
        return await person.submit(form, **changes)

    def _note(self, person, name, detail):
        self.used[name] += 1
        self.trail.append(f"{self._name(person.id)} in {person.channel.id}: {name} {detail}")

    async def _answered(self, person, answer):
        self._latest[person] = answer.id
        assert answer.text or answer.stored.attachments, "the answer is empty"
        await self._check()
        return answer

    async def _check(self):
        """The world has already checked for Discord's limits and for open seeds."""
        assert not self._faults.buffer, logging.Formatter().format(self._faults.buffer[0])
        if self._leaks():
            await self.world.wait(60)  # for edits that are owed
            assert not (leaks := self._leaks()), "\n".join(leaks)
        self._drawn = {seen.id: shown for _, seen, shown in self._public()}

    def _public(self):
        for server_id, channels in {**self.channels, None: [self.chat]}.items():
            for channel in channels:
                for message in self.world.env.backend.messages.get(channel.id, {}).values():
                    if message.visible_to(None):
                        seen = Seen(self.world, channel.id, message.id)
                        yield server_id, seen, (message.content, message.embeds, message.components)

    def _leaks(self):
        """Names on what has just been drawn, and on whatever the bot posted or keeps up to date."""
        kept = {message_id for (message_id,) in self.world.sql("SELECT id FROM messages")}
        banned = {server_id: list(self.deleted_names) for server_id in (*self.channels, None)}
        for server_id, player_id in self._hidden():
            banned[server_id] += [self._name(player_id), f"<@{player_id}>"]
        leaks = []
        for server_id, seen, shown in self._public():
            is_posted = server_id and (seen.id in kept or not seen.stored.interaction_metadata)
            if banned[server_id] and (is_posted or shown != self._drawn.get(seen.id)):
                text = json.dumps(shown)
                leaks += [
                    f"{it} is on {seen.id} (kept: {seen.id in kept}):\n{seen.text}"
                    for it in banned[server_id]
                    if it in text
                ]
        return leaks


def _live(seen):
    return [it for it in seen.controls if "custom_id" in it and not it.get("disabled")]


def _onward(board):
    moves = ((it, MOVES.get(route_of(it).rpartition("-")[2])) for it in _live(board))
    return [(control, weight) for control, weight in moves if weight]


def _works_in_dms(command):
    contexts = (command.root_parent or command).allowed_contexts
    return contexts is None or contexts.dm_channel


async def main(seed=1, steps=STEPS):
    with TemporaryDirectory() as directory:
        stock_pool(Path(directory), each=60)
        async with World(Path(directory)).running() as world:
            walk = Walk(world, seed)
            await walk.take(steps)
            print(f"{walk.used.total()} requests. Never reached:", *walk.unreached)
            print(world.sql("SELECT kind, outcome, count(*) FROM games GROUP BY 1, 2"))
            print(world.sql("SELECT kind, state, count(*) FROM contests GROUP BY 1, 2"))


if __name__ == "__main__":
    asyncio.run(main(*map(int, sys.argv[1:])))
