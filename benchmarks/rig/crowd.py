"""Simulated players, who know only what the boards that they receive show them."""

import asyncio
import math
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from statistics import median, mode

from benchmarks.rig import shapes
from benchmarks.rig.shapes import Json
from benchmarks.rig.standin import ANSWER_SECONDS, Asked, StandIn
from bot.ui.screen import BLUE, GREEN

PATIENCE_SECONDS = 90  # for what follows a deferral, and for an ending's account
ROUND_SECONDS = 5


@dataclass
class Notes:
    """What the players saw."""

    # From each request to what it asked for: past any deferral, and infinite if that never came.
    seconds: list[float] = field(default_factory=list)
    slowest_reply: float = 0  # of any kind, a refusal or a deferral too
    unanswered: int = 0
    deferred: int = 0
    games: int = 0
    accounts: int = 0  # endings that were amended with their luck and skill
    refusals: list[str] = field(default_factory=list)

    def percentile(self, rank: float) -> float:
        """In milliseconds."""
        return 1000 * sorted(self.seconds)[math.ceil(rank / 100 * len(self.seconds)) - 1]

    @property
    def failed(self) -> int:
        return self.unanswered + len(self.refusals)

    @property
    def mishaps(self) -> str:
        refused = f"{len(self.refusals)} refused"
        if self.refusals:
            refused += f" (mostly {mode(self.refusals)[:24]!r})"
        return f"{self.deferred} deferred, {refused}, {self.unanswered} unanswered"


def together(rounds: Sequence[Notes]) -> Notes:
    return Notes(
        [seconds for notes in rounds for seconds in notes.seconds],
        max(notes.slowest_reply for notes in rounds),
        sum(notes.unanswered for notes in rounds),
        sum(notes.deferred for notes in rounds),
        sum(notes.games for notes in rounds),
        sum(notes.accounts for notes in rounds),
        [refusal for notes in rounds for refusal in notes.refusals],
    )


def typical(rounds: Sequence[Notes], rank: float) -> float:
    """The median of the rounds' percentiles, so that one stall of the machine decides nothing."""
    return median(notes.percentile(rank) for notes in rounds)


def buttons(message: Json) -> list[Json]:
    return [control for row in message["components"] for control in row["components"]]


def route_of(control: Json) -> str:
    return control.get("custom_id", "").partition("|")[0].partition(":")[0]


def routed(message: Json, *routes: str) -> Json | None:
    """The first button that leads to one of these routes."""
    return next((button for button in buttons(message) if route_of(button) in routes), None)


def offered(message: Json | None, route: str) -> tuple[Json, Json]:
    """The message and its button, which must be there."""
    button = message and routed(message, route)
    assert message and button, (route, message)
    return message, button


def in_play(message: Json | None) -> bool:
    return bool(message and routed(message, "all"))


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
        return await self._answer(await self._ask(message, button))

    async def step(self) -> None:
        """One press, or the command that starts a game. An unanswered press is made again."""
        board = self.board
        if board and in_play(board):
            await self._move(board)
            return
        if board and (onward := routed(board, "enter", "play")):
            answer = await self.press(board, onward)
        else:
            answer = await (self.plans.pop(0)() if self.plans else self.command("play"))
        self.board = answer if answer and answer["embeds"] else None

    async def _move(self, board: Json) -> None:
        """Discard, or else fill a gap, or else deal."""
        columns, (deal, *_) = (row["components"] for row in board["components"][:2])
        button = next((b for style in (GREEN, BLUE) for b in columns if b["style"] == style), deal)
        game = int(button["custom_id"].split(":")[1])
        if button is deal:
            self.unsure[game] = "d"
        elif button["style"] == GREEN:
            self.unsure[game] = str(columns.index(button) + 1)
        else:
            gap = columns.index(routed(board, "gap"))
            self.unsure[game] = f"{columns.index(button) + 1}-{gap + 1}"
        asked = await self._ask(board, button)
        answer = await self._answer(asked)
        if not (answer and answer["embeds"]):
            return
        self.board, words = answer, answer["embeds"][0]["description"]
        if "Out of time" not in words:
            self.answered.setdefault(game, []).append(self.unsure.pop(game))
        if not in_play(answer) and "over already" not in words:
            # A player reads the ending. Pressing on at once would spare the bot its edit.
            notes = self.notes
            notes.games += 1
            await asyncio.wait([asked.amended], timeout=PATIENCE_SECONDS)
            notes.accounts += asked.amended.done()

    async def _ask(self, message: Json, button: Json) -> Asked:
        return await self.discord.ask(self.server_id, self.id, shapes.press(button), message)

    async def _answer(self, asked: Asked) -> Json | None:
        """Words without an embed are noted as a refusal, as no board or list comes so."""
        notes = self.notes
        await asyncio.wait([asked.message], timeout=ANSWER_SECONDS)
        if asked.deferred:
            notes.deferred += 1
            await asyncio.wait([asked.message], timeout=PATIENCE_SECONDS)
        notes.slowest_reply = max(notes.slowest_reply, asked.seconds or 0)
        if not asked.message.done():
            notes.unanswered += 1
            notes.seconds.append(math.inf)
            return None
        message = asked.message.result()
        notes.seconds.append(asked.delivered_seconds if message["embeds"] else math.inf)
        if not message["embeds"]:
            notes.refusals.append(message["content"])
        return message


def gather_players(
    discord: StandIn, count: int, first_id: int = 1000, in_first: int | None = None
) -> list[Client]:
    """Spread over the servers, or over the first few."""
    servers = discord.gateway.servers[:in_first]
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
        player.plans.append(lambda p=player, m=message: p.press(m, routed(m, "enter")))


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


async def one_round(players: Sequence[Client], interval: float, *also: Awaitable[object]) -> Notes:
    """Each player presses at that interval for a few seconds."""
    notes = share_notes(players)
    steps = [player.step for player in players]
    await asyncio.gather(paced(steps, interval, ROUND_SECONDS), *also)
    return notes


async def meanwhile(
    players: Sequence[Client], interval: float, happening: Awaitable[object]
) -> list[Notes]:
    """The players press on, with no pause, until that is over. There are notes for each round."""
    task, rounds = asyncio.ensure_future(happening), [share_notes(players)]
    chance = random.Random(len(players))

    async def keep_pressing(player: Client) -> None:
        due = time.perf_counter() + chance.random() * interval
        while True:
            await asyncio.sleep(due - time.perf_counter())
            await player.step()
            if task.done():
                return
            due = max(due + interval, time.perf_counter())

    async def turn_rounds() -> None:
        while not (await asyncio.wait([task], timeout=ROUND_SECONDS))[0]:
            rounds.append(share_notes(players))

    await asyncio.gather(task, turn_rounds(), *map(keep_pressing, players))
    return [notes for notes in rounds if notes.seconds]
