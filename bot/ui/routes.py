"""What each button and menu does. An id is `name:argument:...`.

Buttons stay on old messages for ever: add names here, but never change or remove one.
"""

from collections.abc import Awaitable, Callable, Sequence

from bot.services.errors import Refusal
from bot.ui import (
    contests,
    daily,
    duels,
    history,
    leaderboards,
    play,
    privacy,
    review,
    settings,
    tournaments,
)
from bot.ui.exchange import Exchange
from bot.ui.screen import Screen, action_of


async def _dismiss(ex: Exchange) -> None:
    await ex.update(Screen(content="Nothing was changed."))


_AT = (int, int)  # a game and its turn

# The flow, and the types of the arguments that follow its exchange.
ROUTES: dict[str, tuple[Callable[..., Awaitable[None]], Sequence[type]]] = {
    "col": (play.press_column, (*_AT, int, str)),
    "gap": (play.press_gap, (*_AT, int)),
    "deal": (play.press_stock, _AT),
    "all": (play.press_discard_all, _AT),
    "undo": (play.press_undo, _AT),
    "hint": (play.press_hint, _AT),
    "auto": (play.press_auto, (*_AT, int)),
    "quit?": (play.press_give_up, _AT),
    "quit": (play.give_up, _AT),
    "practice": (play.switch_to_practice, _AT),
    "look": (play.look, _AT),
    "play": (play.start_by_button, (str,)),
    "resume": (play.resume, ()),
    "swap": (play.replace, (int, str, int)),
    "review": (review.review, (int,)),
    "replay": (review.open_replay, (int,)),
    "line": (review.open_winning_line, (int,)),
    "step": (review.step, (int, str, int)),
    "daily": (daily.show, ()),
    "share": (daily.share, (int,)),
    "enter": (contests.enter, (int,)),
    "see": (contests.see, (int,)),
    "standings": (contests.turn_page, (int, int)),
    "stop": (tournaments.stop, (int, int)),
    "accept": (duels.accept, (int,)),
    "decline": (duels.decline, (int,)),
    "rematch": (duels.rematch, (int,)),
    "board": (leaderboards.switch, (int, str)),
    "page": (leaderboards.turn_page, (int, str, int)),
    "history": (history.turn_page, (int,)),
    "games": (history.games_of, (int, int)),
    "verify": (history.verify, (int,)),
    "prefer": (settings.toggle, (str, int)),
    "mute": (settings.stop_posts, ()),
    "export": (privacy.export, ()),
    "erase?": (privacy.ask_to_erase, ()),
    "erase": (privacy.erase, ()),
    "dismiss": (_dismiss, ()),
}


async def follow(ex: Exchange, custom_id: str, values: Sequence[str]) -> None:
    name, *words = *action_of(custom_id), *values
    try:
        flow, types = ROUTES[name]
        arguments = [read(word) for read, word in zip(types, words, strict=True)]
    except (KeyError, ValueError):
        raise Refusal("I don't know that button. `/help` lists the commands.") from None
    await flow(ex, *arguments)
