"""A guided game: a prepared ending, with a lesson for each press. Its state is in its buttons."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

from bot.engine.cards import CARDS, DECK
from bot.engine.rules import Move, Position, discard_all, play
from bot.services.play.presses import Press, press_for
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, GREY, Action, Component, Screen, flow
from bot.ui.words import NAMED_CARDS, say
from cogs.play import board

Lessons = Sequence[tuple[Move | None, str]]
"""Each move, with the words that ask for it. None is Discard all."""


class GuidedGame(NamedTuple):
    name: str  # of its rules or its trick
    lessons: Lessons
    positions: Sequence[Position]  # before each lesson, and after the last
    go_to: Callable[[int, bool], Action]  # a lesson's number, and whether the press was wrong
    closing: str
    next_steps: Callable[[], list[Component]]
    picture: Callable[[Position, Grid], str] = board.picture


def positions_for(
    layout: str, coming: str, lessons: Lessons, *, has_reserve: bool = False
) -> list[Position]:
    """The position before each lesson and after the last. Bars part `layout`'s columns."""
    *columns, stock = (
        tuple(CARDS[name] for name in pile.split()) for pile in (*layout.split("|"), coming)
    )
    gone = tuple(card for card in DECK if not any(card in pile for pile in (*columns, stock)))
    return list(
        accumulate(
            (move for move, _ in lessons),
            lambda position, move: play(position, move) if move else discard_all(position)[0],
            initial=Position(tuple(columns), stock, gone, has_reserve=has_reserve),
        )
    )


def was_taken(request: Request, name: str) -> bool:
    """Whether the player has lately finished the guided game of that name."""
    return (request.player.id, name) in request.ctx.requests.lessons_taken


async def draw(request: Request, game: GuidedGame, number: int, *, strayed: bool) -> Screen:
    """One step of a guided game. `strayed` says that the last press was the wrong one."""
    grid, position = await request.grid(), game.positions[number]
    if position.is_won:
        request.ctx.requests.lessons_taken.append((request.player.id, game.name))
        lines = [f"## {say('🏆 Aces up! You won')}", grid.draw(position.columns), say(game.closing)]
        embed = text.embed(say("Guided game"), lines, GOLD)
        return Screen([embed], flow(*game.next_steps()))
    wanted, message = game.lessons[number]

    right, onward = press_for(wanted) if wanted else Press("all"), game.go_to(number + 1, False)

    def action(press: Press) -> Action | None:
        if press.button in ("hint", "return+deal"):
            return None
        if press.button == "undo":
            return game.go_to(max(number - 1, 0), False)
        return onward if press[:2] == right[:2] else game.go_to(number, True)

    lines = [game.picture(position, grid), say("👉 Not that one yet.") if strayed else ""]
    title = say("Guided game · step {step} of {steps}", step=number + 1, steps=len(game.lessons))
    embed = text.embed(title, filter(None, [*lines, say(message, **NAMED_CARDS)]), FELT)
    rows = board.buttons(position, grid, action)
    for each in (it for row in rows for it in row):  # only the button to press is lit
        if each["custom_id"] != onward:
            each["style"] = GREY
        elif each["style"] == GREY:
            each["style"] = BLUE
    return Screen([embed], rows)
