"""The requests that each player has in flight, so that a deletion can run between them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.sentences import Refusal, marked

WAIT_SECONDS = 20

_STILL_SERVING = marked(
    "I'm still busy with another request of yours, so this press deleted nothing. Press again in "
    "a moment."
)


class PlayerRequests:
    """Tracks requests in flight, as one that wrote after a deletion would leave rows behind."""

    def __init__(self) -> None:
        self._endings: dict[int, dict[object, asyncio.Future[None]]] = {}  # by player and task
        self._shut_out: set[int] = set()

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
