"""The requests that each player has in flight, and what they have just been shown."""

import asyncio
from collections import OrderedDict, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.sentences import Refusal, marked

WAIT_SECONDS = 20
SECOND_TAP_SECONDS = 1.0
MOST_REMEMBERED = 10_000  # players, which is more than are ever answered in a second

_STILL_SERVING = marked(
    "I'm still busy with another request of yours, so this press deleted nothing. Press again in "
    "a moment."
)


class PlayerRequests:
    """Tracks requests in flight, as one that wrote after a deletion would leave rows behind."""

    def __init__(self) -> None:
        self._endings: dict[int, dict[object, asyncio.Future[None]]] = {}  # by player and task
        self._shut_out: set[int] = set()
        self.last_answered: OrderedDict[int, tuple[float, float]] = OrderedDict()
        """By player, when they made their latest answered request and when it was answered."""
        self.lessons_taken: deque[tuple[int, str]] = deque(maxlen=1000)
        """The latest guided games to be finished: by whom, and which."""

    def note_answer(self, player_id: int, asked_at: float, answered_at: float) -> None:
        self.last_answered[player_id] = asked_at, answered_at
        self.last_answered.move_to_end(player_id)
        if len(self.last_answered) > MOST_REMEMBERED:
            self.last_answered.popitem(last=False)

    def follows_an_answer(self, player_id: int, pressed_at: float) -> bool:
        """Whether a press came too soon for the player to have read their last answer."""
        asked_at, answered_at = self.last_answered.get(player_id, (0, 0))
        return asked_at <= pressed_at < answered_at + SECOND_TAP_SECONDS

    def has_room(self, player_id: int, most: int) -> bool:
        return player_id not in self._shut_out and len(self._endings.get(player_id, ())) < most

    def begin(self, player_id: int) -> None:
        """Count the current task as one of the player's requests, until it calls `end`."""
        ending = asyncio.get_running_loop().create_future()
        self._endings.setdefault(player_id, {})[asyncio.current_task()] = ending

    def end(self, player_id: int) -> None:
        self._endings[player_id].pop(asyncio.current_task()).set_result(None)
        if not self._endings[player_id]:
            del self._endings[player_id]

    @asynccontextmanager
    async def alone(self, player_id: int) -> AsyncIterator[None]:
        """Wait for the player's other requests, and leave no room for new ones until the end."""
        if player_id in self._shut_out:
            raise Refusal(_STILL_SERVING)
        self._shut_out.add(player_id)
        try:
            theirs, task = self._endings.get(player_id, {}), asyncio.current_task()
            others = [ending for other, ending in theirs.items() if other is not task]
            if others and (await asyncio.wait(others, timeout=WAIT_SECONDS))[1]:
                raise Refusal(_STILL_SERVING)
            yield
        finally:
            self._shut_out.remove(player_id)
