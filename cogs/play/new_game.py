"""Starting a game, or bringing back the one in progress."""

from typing import Annotated

from bot.engine.seeds import BadSeedError, parse_seed
from bot.services.play import starting
from bot.services.play.starting import GameInProgress, Wish
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, RED, Component, button
from bot.ui.words import say
from cogs.play import moves
from cogs.play.narration import because

WishWord = Annotated[Wish, Wish.read]


def play_button() -> Component:
    return button(say("Play"), start.id(Wish()), style=BLUE)


async def command(
    request: Request, deal: str | None, difficulty: str | None, private: bool | None
) -> None:
    if deal is not None and difficulty:
        raise Declined(
            say("Choose a `deal` or a `difficulty`, not both: a deal's cards are fixed.")
        )
    try:
        seed = None if deal is None else parse_seed(deal.lower().strip().removeprefix("deal"))
    except BadSeedError as error:
        raise Declined(because(error.why)) from None
    await _start(request, Wish(seed, difficulty), private)


@route("play")
async def start(request: Request, wish: WishWord) -> None:
    await _start(request, wish, None, private_if_new=request.on_private_message)


@route("resume")
async def resume(request: Request) -> None:
    await _start(request, Wish(), None)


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
        sentence = (
            say(
                "You have a classic game in progress, with {score} discarded. "
                "Giving it up scores it as it stands.",
                score=score,
            )
            if game.kind == "classic"
            else say(
                "You have a practice game in progress, with {score} discarded. "
                "Giving it up scores it as it stands.",
                score=score,
            )
        )
        swap = replace.id(game.id, wish, private or private_if_new)
        await request.tell(
            sentence,
            button(say("Resume it"), resume.id(), style=BLUE),
            button(say("Give it up and start"), swap, style=RED),
        )
        return
    note = say("This is your game in progress. Finish it or give it up to start another.")
    screen = await moves.first_screen(request, state, note if resumed else "")
    await request.send(screen, private=bool(state.game.private))
