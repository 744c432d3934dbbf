"""The kinds of game, and what each allows. A kind that is not listed here is an error."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal

KindName = Literal["classic", "practice", "daily", "tournament", "league", "duel", "together"]


class Aid(Enum):
    """Whether a kind of game allows hints, and undoing a deal."""

    FREE = auto()
    AS_PRACTICE = auto()  # the game is scored as it stands, and goes on as practice
    NEVER = auto()


class Ends(Enum):
    """What brings a kind of game or contest to its end."""

    WHEN_PLAYED = auto()
    WITH_THE_DAY = auto()
    AT_DEADLINE_OR_BY_ORGANISER = auto()
    AT_DEADLINE_OR_WHEN_ALL_FINISH = auto()


@dataclass(frozen=True, slots=True)
class Kind:
    """What one kind of game allows, and where its results count."""

    aids: Aid
    ranked: bool
    ends: Ends
    scheduled: bool = False  # the bot starts it, in the server's own channel
    invited_only: bool = False  # everyone in it keeps a place, even if hidden
    secret_scores: bool = False  # until it closes
    shared: bool = False  # a channel is its player, and it counts in nobody's statistics
    medals: bool = False
    streak: bool = False
    leaderboards: tuple[Literal["rules", "daily"], ...] = ()

    @property
    def is_daily(self) -> bool:
        return self.ends is Ends.WITH_THE_DAY

    @property
    def is_league(self) -> bool:
        return self.scheduled and self.medals

    @property
    def counts_at_close(self) -> bool:
        """Whether its games reach /stats only at its close, as it may be secret or cancelled."""
        return self.ends not in (Ends.WHEN_PLAYED, Ends.WITH_THE_DAY)


_TOURNAMENT = Kind(
    aids=Aid.NEVER,
    ranked=True,
    ends=Ends.AT_DEADLINE_OR_BY_ORGANISER,
    medals=True,
)
KINDS: dict[KindName, Kind] = {
    "classic": Kind(
        aids=Aid.AS_PRACTICE,
        ranked=True,
        ends=Ends.WHEN_PLAYED,
        leaderboards=("rules",),  # the one named after its variant
    ),
    "practice": Kind(
        aids=Aid.FREE,
        ranked=False,
        ends=Ends.WHEN_PLAYED,
    ),
    "daily": Kind(
        aids=Aid.NEVER,
        ranked=True,
        ends=Ends.WITH_THE_DAY,
        scheduled=True,
        streak=True,
        leaderboards=("daily",),
    ),
    "tournament": _TOURNAMENT,
    "league": replace(_TOURNAMENT, scheduled=True),
    "duel": Kind(
        aids=Aid.NEVER,
        ranked=True,
        invited_only=True,
        secret_scores=True,
        ends=Ends.AT_DEADLINE_OR_WHEN_ALL_FINISH,
    ),
    "together": Kind(aids=Aid.FREE, ranked=False, ends=Ends.WHEN_PLAYED, shared=True),
}


def names_where(holds: Callable[[Kind], bool]) -> str:
    """The names of the kinds that pass the test, as a list for SQL's `IN`."""
    return f"({', '.join(repr(name) for name, kind in KINDS.items() if holds(kind))})"
