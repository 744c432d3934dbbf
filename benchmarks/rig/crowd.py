"""Simulated players, who know only what the boards that they receive show them."""

import asyncio
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from benchmarks.rig import shapes
from benchmarks.rig.shapes import Json
from benchmarks.rig.standin import ANSWER_SECONDS, Asked, StandIn
from bot.ui.screen import BLUE, GREEN

PATIENCE_SECONDS = 30  # for what follows a deferral


@dataclass
class Notes:
    """What the players saw."""

    seconds: list[float] = field(default_factory=list)  # from each press to its first answer
    unanswered: int = 0
    deferred: int = 0
    games: int = 0
    refusals: list[str] = field(default_factory=list)

    def percentile(self, rank: float) -> float:
        """In milliseconds."""
        return 1000 * sorted(self.seconds)[int(rank / 100 * (len(self.seconds) - 1))]


def buttons(message: Json) -> list[Json]:
    return [control for row in message["components"] for control in row["components"]]


def labelled(message: Json, label: str) -> Json | None:
    return next((b for b in buttons(message) if b.get("label", "").startswith(label)), None)


class Client:
    """Plays whole games a move at a time: the ones it is given, then classic ones."""

    def __init__(self, discord: StandIn, server_id: int, user_id: int) -> None:
        self.discord, self.server_id, self.id = discord, server_id, user_id
        self.notes = Notes()
        self.board: Json | None = None
        self.plans: list[Callable[[], Awaitable[Json | None]]] = []
        self.answered: dict[int, list[str]] = {}  # by game: the moves that a board confirmed
        self.unsure: dict[int, str] = {}  # by game: a move that was sent and not confirmed

    async def command(self, command: str, /, **options: object) -> Json | None:
        data = shapes.command(command, options)
        return await self._answer(await self.discord.ask(self.server_id, self.id, data, None))

    async def press(self, message: Json, button: Json) -> Json | None:
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._answer(await self.discord.ask(self.server_id, self.id, data, message))

    async def step(self) -> None:
        """One press, or the command that starts a game. An unanswered press is made again."""
        board = self.board
        if board and labelled(board, "Give up"):
            await self._move(board)
            return
        if board and (onward := labelled(board, "Next") or labelled(board, "Play again")):
            answer = await self.press(board, onward)
        else:
            answer = await (self.plans.pop(0)() if self.plans else self.command("play"))
        self.board = answer if answer and answer["embeds"] else None

    async def _move(self, board: Json) -> None:
        row = board["components"][0]["components"]
        button = next(b for style in (GREEN, BLUE) for b in row if b["style"] == style)
        game, column = int(button["custom_id"].split(":")[1]), row.index(button) + 1
        if column == len(row):
            self.unsure[game] = "d"
        elif button["style"] == GREEN:
            self.unsure[game] = str(column)
        else:
            self.unsure[game] = f"{column}-{row.index(labelled(board, 'Gap')) + 1}"
        answer = await self.press(board, button)
        if answer and answer["embeds"]:
            self.board = answer
            fields = answer["embeds"][0].get("fields", ())
            if not any("out of time" in item["name"] for item in fields):
                self.answered.setdefault(game, []).append(self.unsure.pop(game))
            self.notes.games += not labelled(answer, "Give up")

    async def _answer(self, asked: Asked) -> Json | None:
        await asyncio.wait([asked.message], timeout=ANSWER_SECONDS)
        if asked.seconds is None:
            self.notes.unanswered += 1
            return None
        self.notes.seconds.append(asked.seconds)
        self.notes.deferred += asked.deferred
        message = await asyncio.wait_for(asked.message, PATIENCE_SECONDS)
        if not message["embeds"]:
            self.notes.refusals.append(message["content"])
        return message


def gather_players(discord: StandIn, count: int, first_id: int = 1000) -> list[Client]:
    """Spread over the servers."""
    servers = discord.gateway.servers
    return [Client(discord, servers[n % len(servers)], first_id + n) for n in range(count)]


async def plan_games(players: Sequence[Client]) -> None:
    """A third start with the daily, a third with a tournament, and the rest with classic games."""
    news: dict[int, Json] = {}
    for player in players[::3]:
        player.plans.append(lambda player=player: player.command("daily"))
    for player in players[1::3]:
        if player.server_id not in news:
            created = await player.command("tournament create", name=f"Cup {player.id}")
            assert created and created["embeds"], created
            news[player.server_id] = created
        message = news[player.server_id]
        player.plans.append(lambda p=player, m=message: p.press(m, buttons(m)[0]))


def share_notes(players: Sequence[Client]) -> Notes:
    """Have them all write in one fresh set of notes."""
    notes = Notes()
    for player in players:
        player.notes = notes
    return notes


async def flat_out(players: Sequence[Client], presses: int) -> Notes:
    """Each presses again as soon as it is answered, until that many presses are made."""
    notes, remaining = share_notes(players), iter(range(presses))

    async def keep_pressing(player: Client) -> None:
        for _ in remaining:
            await player.step()
            if notes.unanswered > len(players):
                raise RuntimeError("The bot has stopped answering.")

    await asyncio.gather(*map(keep_pressing, players))
    return notes


async def paced(
    steps: Sequence[Callable[[], Awaitable[object]]], interval: float, seconds: float
) -> None:
    """Each step is repeated at that interval, from a random start, for that long."""
    chance, start = random.Random(len(steps)), time.perf_counter()

    async def repeat(step: Callable[[], Awaitable[object]], due: float) -> None:
        while due < start + seconds:
            await asyncio.sleep(due - time.perf_counter())
            await step()
            due += interval

    await asyncio.gather(*(repeat(step, start + chance.random() * interval) for step in steps))
