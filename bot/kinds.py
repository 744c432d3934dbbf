"""The kinds of game, and what each allows. A kind that is not listed here is an error."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal

KindName = Literal["classic", "practice", "daily", "tournament", "league", "duel"]


class Aid(Enum):
    FREE = auto()
    AS_PRACTICE = auto()  # the game is scored as it stands, and goes on as practice
    NEVER = auto()


class Entrants(Enum):
    ALONE = auto()
    ANY_MEMBER = auto()
    THE_TWO = auto()  # whose scores are secret, and whose places stand even if one is hidden


class Ends(Enum):
    WHEN_PLAYED = auto()
    WITH_THE_DAY = auto()
    AT_DEADLINE_OR_BY_ORGANISER = auto()
    AT_DEADLINE_OR_WHEN_ALL_FINISH = auto()


@dataclass(frozen=True, slots=True)
class Kind:
    hints: Aid
    undoing_deals: Aid
    ranked: bool
    entrants: Entrants
    ends: Ends
    medals: bool = False
    streak: bool = False
    leaderboards: tuple[Literal["classic", "daily", "week", "month"], ...] = ()

    @property
    def counts_at_close(self) -> bool:
        """Its games reach /stats only then: it could be cancelled, or its scores be read there."""
        return self.ends not in (Ends.WHEN_PLAYED, Ends.WITH_THE_DAY)


_TOURNAMENT = Kind(
    hints=Aid.NEVER,
    undoing_deals=Aid.NEVER,
    ranked=True,
    entrants=Entrants.ANY_MEMBER,
    ends=Ends.AT_DEADLINE_OR_BY_ORGANISER,
    medals=True,
)
KINDS: dict[KindName, Kind] = {
    "classic": Kind(
        hints=Aid.AS_PRACTICE,
        undoing_deals=Aid.AS_PRACTICE,
        ranked=True,
        entrants=Entrants.ALONE,
        ends=Ends.WHEN_PLAYED,
        leaderboards=("classic",),
    ),
    "practice": Kind(
        hints=Aid.FREE,
        undoing_deals=Aid.FREE,
        ranked=False,
        entrants=Entrants.ALONE,
        ends=Ends.WHEN_PLAYED,
    ),
    "daily": Kind(
        hints=Aid.NEVER,
        undoing_deals=Aid.NEVER,
        ranked=True,
        entrants=Entrants.ANY_MEMBER,
        ends=Ends.WITH_THE_DAY,
        streak=True,
        leaderboards=("daily", "week", "month"),
    ),
    "tournament": _TOURNAMENT,
    "league": _TOURNAMENT,
    "duel": Kind(
        hints=Aid.NEVER,
        undoing_deals=Aid.NEVER,
        ranked=True,
        entrants=Entrants.THE_TWO,
        ends=Ends.AT_DEADLINE_OR_WHEN_ALL_FINISH,
    ),
}


def names_where(holds: Callable[[Kind], bool]) -> str:
    """The kinds for which it holds, as a list for SQL's `IN`."""
    return f"({', '.join(repr(name) for name, kind in KINDS.items() if holds(kind))})"
