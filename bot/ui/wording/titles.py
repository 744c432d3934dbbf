"""What games and contests are called. The database holds dates and codes for the bot's own."""

from collections.abc import Callable
from datetime import date

from bot.engine.seeds import is_secret
from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.kinds import KindName
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.ui import text
from bot.ui.words import day_name, grade_name, say


def of_contest(contest: Contest, *, markdown: bool = True) -> str:
    return _contest_name(contest.kind, contest.name, markdown)


def of_game(game: Game, *, markdown: bool = True) -> str:
    if game.contest_id:
        parts = [
            _contest_name(game.kind, game.contest_name, markdown),
            *unusual_rules(game.variant),
        ]
    elif game.traits.ranked:
        parts = [say(game.rules.title), say("ranked")]
    else:
        parts = [
            say("Together") if game.traits.shared else say("Practice"),
            *unusual_rules(game.variant),
        ]
    if not is_secret(game.seed):
        parts.append(say("shuffle {number}", number=game.seed))
    elif game.contest_deals > 1:
        parts.append(say("game {number} of {games}", number=game.deal, games=game.contest_deals))
    elif game.difficulty and not game.traits.counts_at_close:
        parts.append(grade_name(game.difficulty))
    if game.is_void:
        parts.append(say("cancelled, does not count"))
    return " · ".join(parts)


def numbered(game: Game, *, markdown: bool = False) -> str:
    """A game's number, as `/verify` takes it, and its title."""
    return f"{say('Game {game}', game=str(game.id))} · {of_game(game, markdown=markdown)}"


def unusual_rules(variant: Variant) -> list[str]:
    """The variant's title, or nothing for the default rules."""
    return [] if variant == DEFAULT else [say(VARIANTS[variant].title)]


def _league_week(name: str) -> str:
    year, _, week = name.partition("-W")
    return say("League, week {week} of {year}", week=int(week), year=year)


_FROM_STORED_NAME: dict[KindName, Callable[[str], str]] = {
    "daily": lambda name: f"{say('Daily')} · {day_name(date.fromisoformat(name))}",
    "duel": lambda _: say("Duel"),
    "league": _league_week,
}


def _contest_name(kind: KindName, name: str, markdown: bool) -> str:
    """The contest's title: its kind's own, or else the name that its organiser typed."""
    return _FROM_STORED_NAME.get(kind, text.plain if markdown else text.tidy)(name)


def player_of(game: Game) -> str:
    """The game's player, named for an embed's author or footer, which have no markdown."""
    if game.traits.shared:
        return say("The whole channel")
    return text.tidy(game.player_name) if game.player_name else say("A hidden player")
