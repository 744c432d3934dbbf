"""Starting a game, or bringing back the one in progress."""

from functools import partial
from typing import Annotated

from bot.engine.rules import Variant
from bot.parsing.deals import parse_deal
from bot.services.play import starting
from bot.services.play.presses import GameState
from bot.services.play.starting import GameInProgress
from bot.services.play.wishes import Wish
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, GREY, RED, Component, button
from bot.ui.wording import titles
from bot.ui.words import say
from cogs.play import moves

WishWord = Annotated[Wish, Wish.read]


def play_button(style: int = BLUE, variant: Variant | None = None) -> Component:
    """Its label says that the game counts: a ranked game never starts by surprise."""
    return button(say("Play ranked"), start.id(Wish(variant=variant)), style=style)


def easy_button(style: int = GREY) -> Component:
    return button(say("Easy deal"), start.id(Wish(difficulty="easy")), style=style)


async def command(
    request: Request,
    deal: str | None,
    difficulty: str | None,
    private: bool | None,
    rules: str | None,
) -> None:
    if deal is not None and difficulty:
        raise Declined(
            say("Choose a `deal` or a `difficulty`, not both: a deal's cards are fixed.")
        )
    wish = Wish(deal and parse_deal(deal), difficulty, variant=Variant(rules) if rules else None)
    await _start(request, wish, private)


@route("play")
async def start(request: Request, wish: WishWord) -> None:
    hidden = request.on_private_message or bool(wish.scorecard)  # or it would give the cards away
    await _start(request, wish, None, private_if_new=hidden)


@route("resume")
async def resume(request: Request) -> None:
    if not (state := await starting.resume(request.ctx, request.player)):
        raise Declined(say("That game has ended, and you have none in progress."), play_button())
    await _show(request, state, resumed=True)


@route("swap")
async def replace(request: Request, game_id: int, wish: WishWord, private: bool) -> None:
    await _start(request, wish, private, replacing=game_id)


async def _start(
    request: Request,
    wish: Wish,
    private: bool | None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> None:
    try:
        state, resumed = await starting.start(
            request.ctx,
            request.player,
            wish,
            private,
            private_if_new=private_if_new,
            replacing=replacing,
        )
    except GameInProgress as conflict:
        game, score = conflict.state.game, conflict.state.position.score
        sentence = say(
            "You have a game in progress: **{game}**, with {score} discarded. "
            "Giving it up scores it as it stands.",
            game=titles.of_game(game),
            score=score,
        )
        swap = replace.id(game.id, wish, private or private_if_new)
        await request.tell(
            sentence,
            button(say("Resume it"), resume.id(), style=BLUE),
            button(say("Give it up and start"), swap, style=RED),
        )
    else:
        await _show(request, state, resumed=resumed)


async def _show(request: Request, state: GameState, *, resumed: bool) -> None:
    note = say("This is your game in progress. Finish it or give it up to start another.")
    send = partial(request.show, private=bool(state.game.private))
    await moves.show_game(request, state, send, note if resumed else "")
