"""Ranked lines and podiums, as text."""

from collections.abc import Callable, Sequence

from bot.engine.season import BEST_DAYS
from bot.services.results.leaderboards import MOST_NAMES
from bot.storage.results.rankings import PAGE_SIZE, Line, Page, PodiumPlace
from bot.ui import text
from bot.ui.wording import par
from bot.ui.words import listed, say, say_count

MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def ranked(page: Page, describe: Callable[[Line], str], *, medals: bool = True) -> str:
    """The page's lines, then the viewer's own if it is on another page."""

    def written(line: Line) -> str:
        place = f"**{line.place}.**" if line.place else "▫️"
        if medals and line.score != 0:
            place = MEDALS.get(line.place, place)
        notes = [describe(line)] if line.place else [describe(line), say("unplaced")]
        mark = f" ◂ {say('you')}" if line == page.own else ""
        return f"{place} {text.plain(line.name)} · {' · '.join(notes)}{mark}"

    lines = [written(line) for line in page.lines]
    if page.own and page.own not in page.lines:
        lines += ["⋯", written(page.own)]
    if page.unlisted:  # final places stay as they are when a player is hidden or deleted
        lines.append(say("Someone who placed is no longer listed."))
    return "\n".join(lines)


def page_count(page: Page) -> str:
    pages = -(-page.players // PAGE_SIZE)
    players = say_count("{count} player", "{count} players", page.players + page.unlisted)
    if pages > 1:
        return f"{say('Page {page} of {pages}', page=page.number + 1, pages=pages)} · {players}"
    return players


def season_points(line: Line) -> str:
    """The points, and the days behind them. Only the best days count."""
    points = round((line.score or 0) / 10)
    if line.games > BEST_DAYS:
        return say("**{points}** in the best {days} days", points=points, days=BEST_DAYS)
    return say_count(
        "**{points}** in {count} day", "**{points}** in {count} days", line.games, points=points
    )


def podium(steps: Sequence[PodiumPlace], room: int, most_names: int = MOST_NAMES) -> str:
    """A line to a place. Every tied player is named, as far as `room` characters allow.

    Games won are shown where they decided between equal scores.
    """
    lines = []
    for step in steps:
        who = names(step.names, step.players, room, most_names)
        room, most_names = room - text.length(who), most_names - len(step.names)
        parts = [f"{MEDALS[step.place]} {who}", f"**{step.score}**"]
        if any(other.score == step.score and other.wins != step.wins for other in steps):
            parts.append(say_count("{count} win", "{count} wins", step.wins))
        lines.append(" · ".join(parts) + par.after_score(step.uses, stopped=step.unfinished > 0))
    return "\n".join(lines)


def missing_from_podium(steps: Sequence[PodiumPlace]) -> list[str]:
    """A line that explains a skipped place, if its player has since been hidden or deleted."""
    listed_above = 0
    for step in steps:
        if step.place > listed_above + 1:
            return [say("Someone who placed is no longer listed.")]
        listed_above += step.players
    return []


def names(known: Sequence[str], count: int, room: int, most: int) -> str:
    """Name as many of `count` players as fit, at least one, and say how many more there are."""
    shown: list[str] = []
    for name in map(text.plain, known):
        room -= text.length(name) + 2
        if shown and (len(shown) >= most or room < 0):
            break
        shown.append(name)
    return listed(shown, count - len(shown))
