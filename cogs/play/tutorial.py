"""The guided game: a prepared ending, whose whole state is in its buttons. Nothing is stored."""

from itertools import accumulate
from typing import Annotated

import discord

from bot.engine.cards import CARDS, DECK
from bot.engine.rules import DEAL, Discard, Move, Position, Shift, discard_all, play
from bot.ui.request import Request
from bot.ui.routes import below, route
from bot.ui.screen import BLUE, FELT, GOLD, GREY, Action, Screen, flow
from bot.ui.words import NAMED_CARDS, marked, say
from cogs import routes, shortcuts
from cogs.play import board

_COLUMNS, _STOCK = ("AH 9C", "AD 4C", "AS", "5H KS"), "AC JH 6S 2S"
# None is Discard all.
LESSONS: tuple[tuple[Move | None, str], ...] = (
    (
        Discard(1),
        marked(
            "Clear every card but the aces. Only the card at the **bottom** of each column is "
            "in play. {c9} beats {c4}, so press the green {c4} to discard it."
        ),
    ),
    (Discard(3), marked("Aces are high and never leave. {sa} beats even {sk}: discard it.")),
    (DEAL, marked("⚡ Four different suits are a **flash**: nothing can go. Press **Deal**.")),
    (Discard(3), marked("A new card fell on every column. {s6} beats {s2}: discard it.")),
    (Discard(3), marked("That uncovered {h5}, and {hj} beats it. Discard it too.")),
    (
        Shift(2, 3),
        marked("An empty column is a **gap**. Press the blue {s6} to move it there and dig."),
    ),
    (Discard(3), marked("You dug out {sa}, which beats {s6}. Discard it, and the gap is back.")),
    (Shift(0, 3), marked("An ace blocks the cards under it, so move {ca} into the gap.")),
    (None, marked("**Discard all** takes every discard in one press. Finish the game with it.")),
)


def _positions() -> list[Position]:
    columns = tuple(tuple(CARDS[name] for name in column.split()) for column in _COLUMNS)
    stock = tuple(CARDS[name] for name in _STOCK.split())
    gone = tuple(card for card in DECK if not any(card in pile for pile in (*columns, stock)))
    return list(
        accumulate(
            (move for move, _ in LESSONS),
            lambda position, move: play(position, move) if move else discard_all(position)[0],
            initial=Position(columns, stock, gone),
        )
    )


POSITIONS = _positions()
Lesson = Annotated[int, below(len(POSITIONS))]


@routes.play.learn.handler
async def begin(request: Request) -> None:
    await request.send(await _screen(request, 0, strayed=False))


@route("lesson")
async def lesson(request: Request, number: Lesson, strayed: bool) -> None:
    await request.update(await _screen(request, number, strayed=strayed))


async def _screen(request: Request, number: int, *, strayed: bool) -> Screen:
    grid, position = await request.grid(), POSITIONS[number]
    if position.is_won:
        return _won(request, grid.draw(position.columns))
    wanted, message = LESSONS[number]

    def answer(is_right: bool) -> Action:
        return lesson.id(number + is_right, not is_right)

    lines = [board.picture(position, grid), say("👉 Not that one yet.") if strayed else ""]
    embed = discord.Embed(
        title=say("Guided game · step {step} of {steps}", step=number + 1, steps=len(LESSONS)),
        description="\n".join(filter(None, [*lines, say(message, **NAMED_CARDS)])),
        colour=FELT,
    )
    column = wanted.column if isinstance(wanted, Discard | Shift) else None
    back = lesson.id(max(number - 1, 0), False)
    rows = [
        board.column_buttons(position, grid, None, lambda index: answer(index == column)),
        board.common_buttons(position, answer(wanted == DEAL), answer(wanted is None), back),
    ]
    for each in (*rows[0], *rows[1]):
        if each["custom_id"] != answer(True):  # so that only the button to press is lit
            each["style"] = GREY
    return Screen([embed], rows)


def _won(request: Request, cards: str) -> Screen:
    onward = say(
        "That is the whole game. A real one has twelve deals, and your score is the cards that "
        "you discard. This one counted nowhere."
    )
    embed = discord.Embed(
        title=say("Guided game"),
        description=f"## {say('🏆 Aces up! You won')}\n{cards}\n{onward}",
        colour=GOLD,
    )
    return Screen([embed], flow(shortcuts.play_daily(BLUE), shortcuts.easy_game()))
