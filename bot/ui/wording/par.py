"""Uses of the reserve and par, in words. Under rules without a par, these give nothing."""

from bot.storage.games import Game
from bot.ui.words import decimal, say, say_count


def uses(count: int) -> str:
    return say_count("{count} use", "{count} uses", count)


def after_score(count: int | None, *, stopped: bool = False) -> str:
    """The uses, to follow a score on its line. None stands for uses that are not counted."""
    if count is None:
        return ""
    return f" · {uses(count)} · {say('stopped early')}" if stopped else f" · {uses(count)}"


def so_far(game: Game) -> str:
    """A line with the game's uses and par, for its board or the ending of a loss."""
    if not game.rules.has_par:
        return ""
    used = say_count("**{count} use** of the reserve", "**{count} uses** of the reserve", game.uses)
    return used + _after_uses(game)


def of_game(game: Game) -> str:
    """The uses and par, to follow a finished game's score on its line."""
    return f" · {uses(game.uses)}{_after_uses(game)}" if game.rules.has_par else ""


def _after_uses(game: Game) -> str:
    return "" if game.par is None else f" · {say('par {par}', par=game.par)}"


def won_with(game: Game) -> str:
    """The headline of a game that was won under rules with a par."""
    if game.par is None:
        return say_count("Won with {count} use", "Won with {count} uses", game.uses)
    margin = abs(game.uses - game.par)
    if game.uses < game.par:
        return say_count(
            "Won with {count} use, {margin} under par",
            "Won with {count} uses, {margin} under par",
            game.uses,
            margin=margin,
        )
    if game.uses > game.par:
        return say_count(
            "Won with {count} use, {margin} over par",
            "Won with {count} uses, {margin} over par",
            game.uses,
            margin=margin,
        )
    return say_count("Won with {count} use, on par", "Won with {count} uses, on par", game.uses)


def average(over_par: float, games: int) -> str:
    """How far from par a player's games are on average."""
    margin = round(over_par, 2)
    standing = say("**on par**")
    if margin < 0:
        standing = say("**{margin} under** par", margin=decimal(-margin, 2))
    elif margin > 0:
        standing = say("**{margin} over** par", margin=decimal(margin, 2))
    return f"{standing} · {say_count('{count} game', '{count} games', games)}"
