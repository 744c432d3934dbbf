"""What games and contests are called. The database holds dates and codes for the bot's own."""

from datetime import date

from bot.engine.rules import Variant
from bot.engine.seeds import is_secret
from bot.storage.contests import Contest
from bot.storage.games import Game
from bot.ui import text
from bot.ui.words import day_name, grade_name, say


def of_contest(contest: Contest, *, markdown: bool = True) -> str:
    return _contest_name(contest.kind, contest.name, markdown)


def of_game(game: Game, *, markdown: bool = True) -> str:
    if game.contest_id:
        parts = [_contest_name(game.kind, game.contest_name, markdown)]
    elif game.kind == "classic":
        parts = [rules_name(game.variant), say("ranked")]
    else:
        parts = [say("Practice")]
    if not game.is_classic and game.kind != "classic":
        parts.append(rules_name(game.variant))
    if not is_secret(game.seed):
        parts.append(say("deal {number}", number=game.seed))
    elif game.contest_deals > 1:
        parts.append(say("game {number} of {games}", number=game.deal, games=game.contest_deals))
    elif game.difficulty and game.kind in ("practice", "daily"):
        parts.append(grade_name(game.difficulty))
    return " · ".join(parts)


def rules_name(variant: Variant) -> str:
    return say("Classic") if variant == Variant.CLASSIC else say("Firing Squad")


def _contest_name(kind: str, name: str, markdown: bool) -> str:
    match kind:
        case "daily":
            return f"{say('Daily')} · {day_name(date.fromisoformat(name))}"
        case "duel":
            return say("Duel")
        case "league":
            year, _, week = name.partition("-W")
            return say("League, week {week} of {year}", week=int(week), year=year)
    return text.plain(name) if markdown else text.tidy(name)


def player_of(game: Game) -> str:
    """For an embed's author or footer, where there is no markdown."""
    return text.tidy(game.player_name) if game.player_name else say("A hidden player")
