"""Five seeded weeks of a server of 30, with its channel as the members see it.

    python -m tests.channel [SEED]

prints the channel. The members play through the services, and the bot posts through SimCord.
"""

import asyncio
import random
import re
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.engine import coaches, rules
from bot.engine.records import format_moves, replay
from bot.services.contests import closing, lifecycle
from bot.services.context import Player
from bot.services.daily import dailies, news, reminders
from bot.services.play import finishing, presses
from tests.habits import choose_role
from tests.world import Seen, World

DAYS, HOUR, DAY = 35, 3600, 86400
NAMES = """Ann Bob Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Nia Oz Pam Quin Ray Sue Tom Uma Vic Wes
    Xia Yan Zoe Abe Bea Cal Dot""".split()  # noqa: SIM905
REGULARS = 12  # the first so many come on most days


class Habit(NamedTuple):
    first_day: int
    keenness: float  # the chance of playing on a day
    skill: float  # the chance of asking what the coach would do


def moves_of(game, skill, chance, opening=()):
    """Every discard, and otherwise the coach's move or any card into a gap."""
    position, moves = replay(game.seed, opening, game.variant), list(opening)
    while not position.is_over:
        spare = [i for i, column in enumerate(position.columns) if len(column) > 1]
        if position.discards:
            move = rules.discard_all(position)[1][0]
        elif position.gaps and spare and chance.random() >= skill:
            move = rules.Shift(chance.choice(spare), position.gaps[0])
        elif position.gaps or position.has_reserve:
            unseen = frozenset(position.stock)
            move = coaches.hint(game.rules, position.columns, position.reserve, unseen).move
        else:
            move = rules.DEAL
        moves.append(move)
        position = rules.play(position, move)
    return moves


def player_of(person):
    return Player(person.id, person.channel.guild.id, person.name)


async def finish(world, game, moves):
    """End an open game with those moves, as its last press would."""
    marks = " ".join(map(str, range(len(moves))))
    state = presses.replay_game(game._replace(moves=format_moves(moves), marks=marks))
    outcome = "won" if state.position.is_won else "over" if state.position.is_over else "gave_up"
    async with world.env.bot.ctx.db.transaction() as tx:
        await finishing.finish(tx, state, outcome, world.now())
        await closing.note_progress(tx, game.contest_id, world.now())


async def play_daily(person, strategy):
    """`strategy` is given the game."""
    game = (await dailies.play(person.world.env.bot.ctx, player_of(person))).game
    await finish(person.world, game, strategy(game))
    return game


class Server:
    def __init__(self, world, seed):
        self.world, self.chance = world, random.Random(seed)
        self.admin = world.person("Admin", manage_guild=True, manage_roles=True, manage_events=True)
        self.people = [world.person(name) for name in NAMES]
        roll = self.chance.uniform
        self.habits = [
            Habit(0, roll(0.6, 1), roll(0.3, 1))
            if number < REGULARS
            else Habit(int(roll(0, 25)), roll(0.05, 0.35), roll(0, 0.8))
            for number in range(len(NAMES))
        ]
        self.mornings = []  # each post's text as it was first seen, with the message

    async def live(self):
        world, start = self.world, self.world.now() // DAY * DAY
        await self.admin.slash("server settings", channel=world.channel, league=True)
        await choose_role(self.admin, "streak", world.channel.guild.create_role("Regulars"))
        for person in self.people[2:14:2]:
            await reminders.turn_on(world.env.bot.ctx, player_of(person), world.channel.id)
        for day in range(DAYS):
            await world.wait(until=start + day * DAY + HOUR)
            await world.wait(60)
            seen = {post.id for post, _ in self.mornings}
            self.mornings += [(it, self.show(it)) for it in self.messages() if it.id not in seen]
            if day == 15:
                await self.admin.slash(
                    "tournament create", name="Winter Cup", deals=2, length="2 days"
                )
            for person, habit in zip(self.people, self.habits, strict=True):
                if day >= habit.first_day and self.chance.random() < habit.keenness:
                    await self.visit(person, habit)
            await world.wait(until=start + day * DAY + 20 * HOUR)
        await world.wait(until=start + DAYS * DAY - 60)

    async def visit(self, person, habit):
        ctx, player, chance = self.world.env.bot.ctx, player_of(person), self.chance
        stop = 10 if chance.random() < 0.03 else None
        await play_daily(person, lambda game: moves_of(game, habit.skill, chance)[:stop])
        if chance.random() < 0.3 and (found := await news.games_left(ctx, player, lambda _: False)):
            game = (await lifecycle.play(ctx, player, found[0].id)).game
            await finish(self.world, game, moves_of(game, habit.skill, chance))

    def messages(self):
        channel = self.world.channel
        sent = (Seen(self.world, channel.id, message.id) for message in channel.history())
        return [message for message in sent if not message.private]

    def show(self, message):
        """Cards, mentions and times in words, and the buttons in their rows."""
        names = {str(person.id): person.name for person in self.people}
        text = re.sub(r"<:\w+:\d+>", "▯", message.text)
        text = re.sub(r"<@(\d+)>", lambda it: f"@{names[it[1]]}", text)
        text = re.sub(
            r"<t:(\d+):\w>", lambda it: f"{datetime.fromtimestamp(int(it[1]), UTC):%a %d %b}", text
        )
        rows = [row["components"] for row in message.stored.components]
        return "\n".join([text, *(" ".join(f"[{it['label']}]" for it in row) for row in rows)])


async def main(seed):
    with TemporaryDirectory() as directory:
        async with World(Path(directory)).running() as world:
            server = Server(world, seed)
            await server.live()
            print(*(text for _, text in server.mornings), sep=f"\n{'─' * 40}\n")
            print(f"\n{len(server.messages())} messages are left in the channel.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 1))
