"""What each button and menu does. An id is `name:argument:...`.

Buttons stay on old messages for ever: add names here, but never change or remove one.
"""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, cast

import discord
from discord.ext import commands

from bot.client import AcesUp
from bot.refusals import Refusal
from bot.ui.request import Request
from bot.ui.screen import Screen, action_of
from cogs.base import Feature
from cogs.contests import daily, duel, entering, tournament
from cogs.play import moves, review
from cogs.results import history, leaderboard, privacy
from cogs.server import settings


async def _dismiss(request: Request) -> None:
    await request.update(Screen(content="Nothing was changed."))


_AT = (int, int)  # a game and its turn

# The flow, and the types of the arguments that follow its request.
ROUTES: dict[str, tuple[Callable[..., Awaitable[None]], Sequence[type]]] = {
    "col": (moves.press_column, (*_AT, int, str)),
    "gap": (moves.press_gap, (*_AT, int)),
    "deal": (moves.press_stock, _AT),
    "all": (moves.press_discard_all, _AT),
    "undo": (moves.press_undo, _AT),
    "hint": (moves.press_hint, _AT),
    "auto": (moves.press_auto, (*_AT, int)),
    "quit?": (moves.press_give_up, _AT),
    "quit": (moves.give_up, _AT),
    "practice": (moves.switch_to_practice, _AT),
    "look": (moves.look, _AT),
    "play": (moves.start_by_button, (str,)),
    "resume": (moves.resume, ()),
    "swap": (moves.replace, (int, str, int)),
    "review": (review.review, (int,)),
    "replay": (review.open_replay, (int,)),
    "line": (review.open_winning_line, (int,)),
    "step": (review.step, (int, str, int)),
    "daily": (daily.show, ()),
    "share": (daily.share, (int,)),
    "enter": (entering.enter, (int,)),
    "see": (entering.see, (int,)),
    "standings": (entering.turn_page, (int, int)),
    "stop": (tournament.stop, (int, int)),
    "accept": (duel.accept, (int,)),
    "decline": (duel.decline, (int,)),
    "rematch": (duel.rematch, (int,)),
    "board": (leaderboard.switch, (int, str)),
    "page": (leaderboard.turn_page, (int, str, int)),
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


class Buttons(Feature):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            data = cast("dict[str, Any]", interaction.data)
            await self.serve(interaction, follow, data["custom_id"], data.get("values", ()))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Buttons(bot))


async def follow(request: Request, custom_id: str, values: Sequence[str]) -> None:
    name, *words = *action_of(custom_id), *values
    try:
        flow, types = ROUTES[name]
        arguments = [read(word) for read, word in zip(types, words, strict=True)]
    except (KeyError, ValueError):
        raise Refusal("I don't know that button. `/help` lists the commands.") from None
    await flow(request, *arguments)
