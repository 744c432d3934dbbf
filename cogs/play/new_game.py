"""Starting a game, or bringing back the one in progress."""

from functools import partial

from bot.engine.variants import Variant
from bot.parsing.deals import parse_deal
from bot.sentences import Refusal
from bot.services.play import starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.services.play.starting import GameInProgress
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, RED, button
from bot.ui.wording import titles
from bot.ui.words import current_language, say
from cogs import routes, shortcuts
from cogs.play import moves
from cogs.routes import EncodedGameRequest


async def command(
    request: Request,
    deal: str | None,
    difficulty: str | None,
    private: bool | None,
    rules: str | None,
    together: bool,
) -> None:
    if together and private:
        raise Refusal("Choose `together` or `private`, not both: a shared board is public.")
    if deal is not None and difficulty:
        raise Refusal("Choose a `deal` or a `difficulty`, not both: `deal` fixes the cards.")
    wanted = GameRequest(
        deal and parse_deal(deal, current_language()),
        difficulty,
        variant=Variant(rules) if rules else None,
    )
    if together:
        await routes.start_together.handle(request, wanted)
    else:
        await _start(request, wanted, private)


@routes.start_game.handler
async def start(request: Request, wanted: EncodedGameRequest) -> None:
    hidden = request.on_private_message or bool(wanted.scorecard)  # or it would give the cards away
    await _start(request, wanted, None, private_if_new=hidden)


@route("resume")
async def resume(request: Request) -> None:
    if not (state := await starting.resume(request.ctx, request.player)):
        raise Refusal(
            "That game has ended, and you have none in progress.", shortcuts.play_ranked()
        )
    await _show(request, state)


@route("swap")
async def replace(
    request: Request, game_id: int, wanted: EncodedGameRequest, private: bool
) -> None:
    await _start(request, wanted, private, replacing=game_id)


async def _start(
    request: Request,
    wanted: GameRequest,
    private: bool | None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> None:
    try:
        state, resumed = await starting.start(
            request.ctx,
            request.player,
            wanted,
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
        swap = replace.id(game.id, wanted, private or private_if_new)
        await request.tell(
            sentence,
            button(say("Resume it"), resume.id(), style=BLUE),
            button(say("Give it up and start"), swap, style=RED),
        )
    else:
        note = ""
        if resumed:
            note = say("This is your game in progress. Finish it or give it up to start another.")
        elif wanted.difficulty and state.game.rules.has_par:  # its title names no difficulty
            note = say("This shuffle can be won. These rules have no levels of difficulty.")
        await _show(request, state, note)


async def _show(request: Request, state: GameState, note: str = "") -> None:
    send = partial(request.show, private=bool(state.game.private))
    await moves.show_game(request, state, send, note)
