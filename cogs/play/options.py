"""/preferences."""

from typing import Literal

from bot.services.play import preferences
from bot.storage.members import Preferences
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import Screen, button, flow
from bot.ui.words import say


async def command(request: Request, auto_discard: bool | None, plain_board: bool | None) -> None:
    chosen = await preferences.change(request.ctx, request.player.id, auto_discard, plain_board)
    await request.send(_screen(chosen))


@route("prefer")
async def toggle(request: Request, which: Literal["auto", "plain"], wanted: bool) -> None:
    auto_discard, plain_board = (wanted if which == name else None for name in ("auto", "plain"))
    chosen = await preferences.change(request.ctx, request.player.id, auto_discard, plain_board)
    await request.update(_screen(chosen))


@route("auto!")
async def accept_offer(request: Request) -> None:
    await command(request, auto_discard=True, plain_board=None)


def _screen(chosen: Preferences) -> Screen:
    auto, plain = chosen.auto_discard, chosen.plain_board
    paragraphs = [
        [
            say("**Auto-discard is on.**") if auto else say("**Auto-discard is off.**"),
            say(
                "When on, each press also takes every discard that it opens, "
                "and the board says which."
            ),
        ],
        [
            say("**The text board is on.**") if plain else say("**The text board is off.**"),
            say("When on, boards use Unicode and spell out each column, for screen readers."),
        ],
    ]
    auto_label = say("Turn auto-discard off") if auto else say("Turn auto-discard on")
    plain_label = say("Turn text board off") if plain else say("Turn text board on")
    row = [
        button(auto_label, toggle.id("auto", not auto)),
        button(plain_label, toggle.id("plain", not plain)),
    ]
    return Screen(content="\n\n".join(map(" ".join, paragraphs)), rows=flow(*row))
