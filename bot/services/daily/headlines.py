"""Choosing a morning post's headline from all that happened in a daily."""

from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from bot.services.contests.seasons import SeasonTable
from bot.services.streaks import DAYS_FOR_A_FREEZE, LONG_STREAK
from bot.storage.results.bulletins import Entrant
from bot.storage.results.rankings import PAGE_SIZE, PodiumPlace, Turnout

REMEMBERED = 14  # earlier headlines, whose kinds and players give way to others
SEVERAL = 3  # players, below which "all" and "the only one" say little
LEAST_DAYS_AWAY = 5
LEAST_CLIMB = 3  # places, into the top ten; twice as many further down
LEAST_DAYS_FOR_A_RECORD = 7


class Story(StrEnum):
    """The kinds of headline, the biggest news first. They are stored by name."""

    NEW_LEADER = auto()
    ONLY_WINNER = auto()
    NEW_ROLE = auto()
    RECORD_TURNOUT = auto()
    FIRST_WIN = auto()
    NOBODY_WON = auto()
    STREAK = auto()
    BACK = auto()
    CLIMB = auto()
    SOLE_FIRST = auto()
    EVERYONE_WON = auto()
    DEBUT = auto()
    MOST_ACCURATE = auto()
    MORE_WINS = auto()
    SHARED_FIRST = auto()
    PLAYED_ALONE = auto()


# A change of leader stands well clear of the rest, and a shared first place is the last resort.
_RANKS = {story: rank for rank, story in enumerate(Story)} | {
    Story.NEW_LEADER: -7,
    Story.SHARED_FIRST: 25,
}


class Headline(NamedTuple):
    story: Story
    player_id: int = 0
    figure: int = 0
    other_figure: int = 0


class DayFacts(NamedTuple):
    """A closed daily that somebody played."""

    turnout: Turnout
    first: PodiumPlace | None
    entrants: Sequence[Entrant]
    earlier_turnouts: Sequence[int]
    season: SeasonTable | None  # None once it is over, as its finale tells that story


def choose(day: DayFacts, recent: Sequence[tuple[str, int]]) -> Headline | None:
    """The biggest news, marked down for a kind or a player that led lately.

    `recent` has the kinds and players of earlier headlines, the latest first.
    """
    kinds, players = [kind for kind, _ in recent], [player or None for _, player in recent]
    leaders = {it.player_id for it in day.season.players[:3]} if day.season else set()

    def staleness(headline: Headline) -> tuple[int, float]:
        kind_age = kinds.index(headline.story) + 1 if headline.story in kinds else 99
        player_age = players.index(headline.player_id) + 1 if headline.player_id in players else 99
        rank = _RANKS[headline.story] + (2 if headline.player_id in leaders else 0)
        return (kind_age == 1) + (player_age == 1), rank + 20 / kind_age + 25 / player_age

    found = [*_of_the_field(day), *_of_the_season(day)]
    found += [headline for entrant in day.entrants for headline in _of_a_player(day, entrant)]
    return min(found, key=staleness, default=None)


def _of_the_field(day: DayFacts) -> Iterator[Headline]:
    (played, won), earlier = day.turnout, day.earlier_turnouts
    if played < SEVERAL:
        return
    if won in (0, played):
        yield Headline(Story.EVERYONE_WON if won else Story.NOBODY_WON, 0, played)
    if sum(map(bool, earlier)) >= LEAST_DAYS_FOR_A_RECORD and played > max(earlier):
        yield Headline(Story.RECORD_TURNOUT, 0, played)
    # Accuracy can be compared only among all who tied, and only as players read it.
    tied = [it for it in day.entrants if it.place == 1 and it.accuracy is not None]
    if day.first and len(tied) == day.first.players > 1:
        best, second = sorted(tied, key=lambda it: it.accuracy or 0, reverse=True)[:2]
        if int(best.accuracy or 0) > int(second.accuracy or 0):
            yield Headline(Story.MOST_ACCURATE, best.player_id, len(tied))


def _of_the_season(day: DayFacts) -> Iterator[Headline]:
    if not (season := day.season):
        return
    places_before = season.places_before()
    for player in season.players:
        place, before = season.place(player.points), places_before.get(player.player_id)
        if before and before > 1 and sum(it.points >= player.points for it in season.players) == 1:
            yield Headline(Story.NEW_LEADER, player.player_id)
        elif before and before - place >= LEAST_CLIMB * (1 if place <= PAGE_SIZE else 2):
            yield Headline(Story.CLIMB, player.player_id, before, place)


def _of_a_player(day: DayFacts, entrant: Entrant) -> Iterator[Headline]:
    (played, won), who, streak = day.turnout, entrant.player_id, entrant.streak
    if not (entrant.score and day.first):
        return
    if played == 1:
        yield Headline(Story.PLAYED_ALONE, who, entrant.score)
    elif entrant.won and won == 1 and played >= SEVERAL:
        yield Headline(Story.ONLY_WINNER, who, played)
    elif entrant.place == 1 and day.first.players == 1:
        yield Headline(Story.SOLE_FIRST, who, played)
    elif entrant.place == 1:
        yield Headline(Story.SHARED_FIRST, who, day.first.players - 1)
    if entrant.won:
        yield Headline(Story.FIRST_WIN if entrant.wins == 1 else Story.MORE_WINS, who, entrant.wins)
    if streak == LONG_STREAK and entrant.has_streak_role:
        yield Headline(Story.NEW_ROLE, who, streak)
    elif streak and streak % (DAYS_FOR_A_FREEZE if streak < 30 else 25) == 0:
        yield Headline(Story.STREAK, who, streak)
    if streak and (entrant.days_away or 0) >= LEAST_DAYS_AWAY:
        yield Headline(Story.BACK, who, entrant.days_away or 0)
    if entrant.dailies == 1 and any(day.earlier_turnouts) and 2 * entrant.place <= played:
        yield Headline(Story.DEBUT, who, entrant.place, played)
