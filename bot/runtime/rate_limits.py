"""Each player's share of the costly work, and the bot's share of Discord."""

import asyncio
import math
import time
from collections.abc import Callable

from bot.sentences import Refusal
from bot.storage.database import may_have_committed

HINT, GRADED_DEAL, REVIEW, EXPORT = 1, 4, 10, 30  # what each costs, in seconds
# Of a player's pace, which slows them down once they have used up their burst.
COMMAND_SECONDS, RATING_SECONDS, BURST_SECONDS = 0.2, 1, 8
REQUESTS_PER_SECOND = 40  # of the 50 that Discord allows a bot


class RateLimit:
    """A player may run up so many seconds of debt, which drains as time passes."""

    def __init__(self, now: Callable[[], float], credit_seconds: float = 120) -> None:
        self._now = now
        self._credit = credit_seconds
        self._clear_at: dict[int, float] = {}

    def spend(self, player_id: int, cost: float) -> None:
        """Charge the player `cost` seconds, or refuse if that would exceed their credit."""
        if (wait := self._debt(player_id) + cost - self._credit) > 0:
            raise Refusal(
                "You've asked for a lot of hints, reviews, graded deals or exports. Try again in "
                "{seconds} s.",
                seconds=math.ceil(wait),
            )
        self.borrow(player_id, cost)

    def borrow(self, player_id: int, cost: float) -> float:
        """Charge without refusing. Returns the seconds until they are within their credit."""
        now, debt = self._now(), self._debt(player_id) + cost
        self._clear_at.pop(player_id, None)
        self._clear_at[player_id] = now + debt
        while self._clear_at[oldest := next(iter(self._clear_at))] <= now:
            del self._clear_at[oldest]
        return max(debt - self._credit, 0)

    async def slow_down(self, player_id: int, cost: float) -> None:
        """Charge the player, and wait until they are within their credit."""
        if wait := self.borrow(player_id, cost):
            await asyncio.sleep(wait)

    def _debt(self, player_id: int) -> float:
        return max(self._clear_at.get(player_id, 0) - self._now(), 0)


class Throttle:
    """Spaces out the bot's own requests to Discord. Await a call to it before each."""

    def __init__(self) -> None:
        self._next_turn = 0.0

    @property
    def backlog_seconds(self) -> float:
        return max(self._next_turn - time.perf_counter(), 0)

    async def __call__(self) -> None:
        wait = self.backlog_seconds
        self._next_turn = time.perf_counter() + wait + 1 / REQUESTS_PER_SECOND
        await asyncio.sleep(wait)


def busy() -> Refusal:
    """The refusal for an overload. It says that nothing was changed only if that is sure."""
    if may_have_committed.get():
        return Refusal(
            "I'm busy right now and could not finish. Every finished move is saved: "
            "use the command again in a moment to see how things stand."
        )
    return Refusal("I'm busy right now. Nothing was changed: try again in a moment.")
