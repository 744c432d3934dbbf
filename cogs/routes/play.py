"""The routes of starting, reopening, proving and reviewing a game."""

from typing import Annotated

from bot.services.play.game_request import GameRequest
from bot.ui.routes import declare

EncodedGameRequest = Annotated[GameRequest, GameRequest.read]


@declare("reopen")
def undo_ending(game_id: int, turn: int) -> None: ...
@declare("play")
def start(wanted: EncodedGameRequest) -> None: ...
@declare("proof", harmless=True)
def proof(game_id: int) -> None: ...
@declare("review", harmless=True)
def review(game_id: int) -> None: ...
@declare("learn", harmless=True)
def learn() -> None: ...
@declare("learn-squad", harmless=True)
def learn_reserve() -> None: ...
