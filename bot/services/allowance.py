"""Each player's share of the costly work."""

import math
from collections.abc import Callable

from bot.services.errors import Refusal

HINT, GRADED_DEAL, REVIEW, EXPORT = 1, 4, 10, 30  # what each costs, in seconds
CREDIT_SECONDS = 120


class Allowance:
    """A player may run up `CREDIT_SECONDS` of debt, which drains in real time."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._clear_at: dict[int, float] = {}

    def spend(self, player_id: int, cost: int) -> None:
        now = self._now()
        clear_at = max(self._clear_at.get(player_id, now), now) + cost
        if (wait := clear_at - now - CREDIT_SECONDS) > 0:
            raise Refusal(
                "You've asked for a lot of hints, reviews, graded deals or exports. "
                f"Try again in {math.ceil(wait)} s."
            )
        self._clear_at.pop(player_id, None)
        self._clear_at[player_id] = clear_at
        while self._clear_at[oldest := next(iter(self._clear_at))] <= now:
            del self._clear_at[oldest]
