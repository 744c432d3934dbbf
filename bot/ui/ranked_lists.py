"""Ranked lines and podiums, as text."""

from collections.abc import Callable, Sequence
from itertools import groupby

from bot.storage.contests import Entry
from bot.storage.rankings import PAGE_SIZE, Line, Page
from bot.ui import text
from bot.ui.words import listed, say, say_count

Figures = Callable[[Line], str]

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
MOST_NAMES = 180  # each may be one of the 199 elements that a client draws


def ranked(page: Page, figures: Figures) -> str:
    """The page's lines, then the viewer's own if it is on another page."""

    def written(line: Line) -> str:
        place = MEDALS.get(line.place) or f"**{line.place}.**"
        mark = f" ◂ {say('you')}" if line == page.own else ""
        return f"{place} {text.plain(line.name)} · {figures(line)}{mark}"

    lines = [written(line) for line in page.lines]
    if page.own and page.own not in page.lines:
        lines += ["⋯", written(page.own)]
    return "\n".join(lines)


def page_count(page: Page) -> str:
    pages = -(-page.players // PAGE_SIZE)
    players = say_count("{count} player", "{count} players", page.players)
    if pages > 1:
        return f"{say('Page {page} of {pages}', page=page.number + 1, pages=pages)} · {players}"
    return players


def points(line: Line) -> str:
    return say_count(
        "**{points}** in {count} day",
        "**{points}** in {count} days",
        line.second,
        points=line.first,
    )


def podium(entries: Sequence[Entry], characters: int, most_names: int = MOST_NAMES) -> str:
    """A line to a place. Every tied player is named, as far as Discord's limits allow."""
    lines, named = [], 0
    for place, group in groupby(entries, key=lambda entry: entry.place or 0):
        tied = list(group)
        names: list[str] = []
        for entry in tied:
            name = text.plain(entry.name)
            named, characters = named + 1, characters - len(name) - 2
            if names and (named > most_names or characters < 0):
                names.append(say("{count} more in the standings", count=len(tied) - len(names)))
                break
            names.append(name)
        lines.append(f"{MEDALS[place]} {listed(names)} · **{tied[0].score}**")
    return "\n".join(lines)
