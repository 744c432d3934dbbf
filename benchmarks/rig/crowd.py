"""Simulated players, who know only what the boards that they receive show them."""

import asyncio
import math
import random
import time
from collections import Counter, deque
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from statistics import median, mode

from benchmarks.rig import shapes, ways
from benchmarks.rig.shapes import Json
from benchmarks.rig.standin import ANSWER_SECONDS, Asked, StandIn
from benchmarks.rig.ways import Way, routed
from bot.ui.screen import GREEN

PATIENCE_SECONDS = 90  # for what follows a deferral
ROUND_SECONDS = 5


@dataclass
class Notes:
    """What the players saw."""

    # From each request to what it asked for: past any deferral, and infinite if that never came.
    seconds: list[float] = field(default_factory=list)
    slowest_reply: float = 0  # of any kind, a refusal or a deferral too
    unanswered: int = 0
    deferred: int = 0
    analyses: int = 0  # endings that came with their luck and skill
    refusals: list[str] = field(default_factory=list)
    presses: Counter[Way] = field(default_factory=Counter)  # on boards
    finished: Counter[Way] = field(default_factory=Counter)

    def percentile(self, rank: float) -> float:
        """In milliseconds."""
        return 1000 * sorted(self.seconds)[math.ceil(rank / 100 * len(self.seconds)) - 1]

    @property
    def games(self) -> int:
        """The classic ones that were played to their end. Only they get an analysis."""
        return self.finished[Way.CLASSIC]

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
        sum(notes.analyses for notes in rounds),
        [refusal for notes in rounds for refusal in notes.refusals],
        sum((notes.presses for notes in rounds), Counter()),
        sum((notes.finished for notes in rounds), Counter()),
    )


def typical(rounds: Sequence[Notes], rank: float) -> float:
    """The median of the rounds' percentiles, so that one stall of the machine decides nothing."""
    return median(notes.percentile(rank) for notes in rounds)


def offered(message: Json | None, route: str) -> tuple[Json, Json]:
    """The message and its button, which must be there."""
    button = message and routed(message, route)
    assert message and button, (route, message)
    return message, button


def in_play(message: Json | None) -> bool:
    return ways.way_of(message) is not None


class Client:
    """Plays whole games a move at a time: the ones it is given, then those of its rota."""

    def __init__(self, discord: StandIn, server_id: int, user_id: int) -> None:
        self.discord, self.server_id, self.id = discord, server_id, user_id
        self.notes = Notes()
        self.board: Json | None = None
        self.plans: list[Callable[[], Awaitable[Json | None]]] = []
        self.rota = deque([Way.CLASSIC])  # the first is the one being played, or else the next
        self.shared_boards: dict[int, Json] = {}  # by game: as the whole channel now sees it
        self.answered: dict[int, list[str]] = {}  # by classic game: the moves that were confirmed
        self.unsure: dict[int, str] = {}  # by classic game: a move that was sent and not confirmed
        self.turns: dict[tuple[Way, int], int] = {}  # by other game: the last turn that was shown
        self._is_on_rota = False
        self._presses_in_game = 0
        self._chance = random.Random(user_id)

    async def command(self, command: str, /, **options: object) -> Json | None:
        data = shapes.command(command, options)
        return await self._answer(await self.discord.ask(self.server_id, self.id, data, None))

    async def press(self, message: Json, button: Json) -> Json | None:
        return await self._answer(await self._ask(message, button))

    async def pick(self, message: Json, menu: Json) -> Json | None:
        """The menu's first option."""
        data = shapes.pick(menu, menu["options"][0]["value"])
        return await self._answer(await self.discord.ask(self.server_id, self.id, data, message))

    async def fill_in(self, message: Json, button: Json, text: str) -> Json | None:
        """Open the button's form, and submit it."""
        form = await asyncio.wait_for((await self._ask(message, button)).message, ANSWER_SECONDS)
        data = shapes.submission(form, text)
        return await self._answer(await self.discord.ask(self.server_id, self.id, data, message))

    async def step(self) -> None:
        """One press, or the command that starts a game. An unanswered press is made again."""
        if ways.way_of(self.board) is Way.SHARED:
            self._show(self.shared_boards.get(ways.game_and_turn(self.board)[0], self.board))
        if not (way := ways.way_of(self.board)):
            answer = await self._start()
            self.board = answer if answer and answer["embeds"] else None
            self._presses_in_game = 0
            return
        self.notes.presses[way] += 1
        self._presses_in_game += 1
        await (self._move(self.board) if way is Way.CLASSIC else self._other_move(self.board, way))

    async def _start(self) -> Json | None:
        ending, was_on_rota, self._is_on_rota = self.board, self._is_on_rota, False
        if ending and (onward := routed(ending, "enter")):
            return await self.press(ending, onward)
        if self.plans:
            return await self.plans.pop(0)()
        self._is_on_rota = True
        is_same_again = was_on_rota and self.rota[0] == self.rota[-1]
        route = "puzzle" if self.rota[0] is Way.PUZZLE else "play"
        if ending and is_same_again and (again := routed(ending, route)):
            return await self.press(ending, again)
        command, options = ways.COMMANDS[self.rota[0]]
        return await self.command(command, **options)

    def _show(self, message: Json) -> None:
        """Take it as the board on screen. An ending moves the rota on."""
        self.board = message
        if self._is_on_rota and not in_play(message):
            self.rota.rotate(-1)

    async def _other_move(self, board: Json, way: Way) -> None:
        if way is Way.PUZZLE:
            button = ways.puzzle_move(board, self._chance, self._presses_in_game)
        elif way is Way.SQUAD:
            button = ways.squad_move(board, self._chance)
        else:
            button = ways.plain_move(board)
        answer = await self.press(board, button)
        if not (answer and answer["embeds"]):
            return
        if way is Way.SHARED:
            self.shared_boards[ways.game_and_turn(board)[0]] = answer
        if not in_play(answer):
            self.notes.finished[way] += 1
        elif at := ways.game_and_turn(answer):
            self.turns[way, at[0]] = at[1]
        self._show(answer)

    async def _move(self, board: Json) -> None:
        columns, (deal, *_) = (row["components"] for row in board["components"][:2])
        button = ways.plain_move(board)
        game = int(button["custom_id"].split(":")[1])
        if button is deal:
            self.unsure[game] = "d"
        elif button["style"] == GREEN:
            self.unsure[game] = str(columns.index(button) + 1)
        else:
            gap = columns.index(routed(board, "gap"))
            self.unsure[game] = f"{columns.index(button) + 1}-{gap + 1}"
        answer = await self.press(board, button)
        if not (answer and answer["embeds"]):
            return
        self._show(answer)
        words = answer["embeds"][0]["description"]
        if "Out of time" not in words:
            self.answered.setdefault(game, []).append(self.unsure.pop(game))
        if not in_play(answer) and "over already" not in words:
            self.notes.finished[Way.CLASSIC] += 1
            self.notes.analyses += "🎯" in words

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


def mix_ways(players: Sequence[Client]) -> None:
    """Have each go round `ways.MIX`, from a different start."""
    shared_boards: dict[int, Json] = {}
    for number, player in enumerate(players):
        player.rota, player.shared_boards = deque(ways.MIX), shared_boards
        player.rota.rotate(-ways.first_in_mix(number))


def classic_seats(servers: Sequence[int], count: int, first_id: int) -> list[tuple[int, int]]:
    """The server and id of each player of a mixed crowd who begins with a classic game."""
    numbers = (n for n in range(count) if ways.MIX[ways.first_in_mix(n)] is Way.CLASSIC)
    return [(servers[n % len(servers)], first_id + n) for n in numbers]


async def plan_games(players: Sequence[Client]) -> None:
    """A third start with the daily, a third with a tournament, and the rest with their rota."""
    news: dict[int, Json] = {}
    for player in players[::3]:
        player.plans.append(lambda player=player: player.command("daily"))
    for player in players[1::3]:
        if player.server_id not in news:
            name = f"Cup {player.discord.snowflake()}"  # by which alone its podium is known
            created = await player.command("tournament create", name=name)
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
