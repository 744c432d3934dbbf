"""The guided games: prepared endings, whose whole state is in their buttons. Nothing is stored."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Annotated, NamedTuple

import discord

from bot.engine.cards import CARDS, DECK
from bot.engine.rules import (
    DEAL,
    AnyPosition,
    Discard,
    Move,
    Position,
    Release,
    Shift,
    SquadPosition,
    Store,
    Variant,
    discard_all,
    play,
)
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import below, route
from bot.ui.screen import BLUE, FELT, GOLD, GREY, Action, Component, Screen, flow
from bot.ui.words import NAMED_CARDS, marked, say
from cogs import routes, shortcuts
from cogs.play import board

Lessons = Sequence[tuple[Move | None, str]]
"""Each move, with the words that ask for it. None is Discard all."""

LESSONS: Lessons = (
    (
        Discard(1),
        marked(
            "Clear every card but the aces. Only each column's **top** card, the one lowest on "
            "the screen, is in play. A higher card of the **same suit** beats it: {c9} beats "
            "{c4}, so press the {c4} button to discard it."
        ),
    ),
    (Discard(3), marked("Aces are high and never leave. {sa} beats even {sk}: discard it.")),
    (DEAL, marked("⚡ Four different suits are a **flash**: nothing can go. Press **Deal**.")),
    (Discard(3), marked("A new card fell on every column. {s6} beats {s2}: discard it.")),
    (Discard(3), marked("That uncovered {h5}, and {hj} beats it. Discard it too.")),
    (
        Shift(2, 3),
        marked("An empty column is a **gap**. Press the {s6} button to move it there and dig."),
    ),
    (Discard(3), marked("You dug out {sa}, which beats {s6}. Discard it, and the gap is back.")),
    (Shift(0, 3), marked("An ace blocks the cards under it, so move {ca} into the gap.")),
    (None, marked("**Discard all** takes every discard in one press. Finish the game with it.")),
)
RESERVE_LESSONS: Lessons = (
    (
        Store(0),
        marked(
            "Firing Squad adds a **reserve**, which holds any one top card. "
            "Press the {sk} button to put it there, and uncover {ha}."
        ),
    ),
    (Discard(1), marked("{ha} beats {h5}: discard it.")),
    (
        Release(1),
        marked(
            "In the reserve a card neither beats nor is beaten, and it leaves only for a gap. "
            "Press **Reserve** to return {sk} to this one."
        ),
    ),
    (
        Store(2),
        marked(
            "Now the trick that wins games: store a card that stands **alone**, and you have "
            "made a gap. Press the {da} button."
        ),
    ),
    (Shift(3, 2), marked("Dig with that gap: move {c7} into it.")),
    (Discard(2), marked("You dug out {ca}, which beats {c7}. Discard it, and the gap is back.")),
    (
        Release(2),
        marked(
            "A deal would fill the gap and trap {da} in the reserve. "
            "So press **Reserve** to return it first."
        ),
    ),
    (DEAL, marked("The reserve is free for next time. Press **Deal**.")),
    LESSONS[-1],
)


class GuidedGame(NamedTuple):
    lessons: Lessons
    positions: Sequence[AnyPosition]  # before each lesson, and after the last
    go_to: Callable[[int, bool], Action]  # a lesson's number, and whether the press was wrong
    closing: str
    next_steps: Callable[[], list[Component]]
    picture: Callable[[AnyPosition, Grid], str] = board.picture


def positions_for(
    kind: type[AnyPosition], layout: str, coming: str, lessons: Lessons
) -> list[AnyPosition]:
    """`layout` is four columns between bars, each from its foot to its top."""
    *columns, stock = (
        tuple(CARDS[name] for name in pile.split()) for pile in (*layout.split("|"), coming)
    )
    gone = tuple(card for card in DECK if not any(card in pile for pile in (*columns, stock)))
    return list(
        accumulate(
            (move for move, _ in lessons),
            lambda position, move: play(position, move) if move else discard_all(position)[0],
            initial=kind(tuple(columns), stock, gone),
        )
    )


@routes.play.learn.handler
async def begin(request: Request) -> None:
    await request.send(await draw(request, CLASSIC, 0, strayed=False))


@routes.play.learn_reserve.handler
async def begin_with_reserve(request: Request) -> None:
    await request.send(await draw(request, FIRING_SQUAD, 0, strayed=False))


@route("lesson")
async def lesson(
    request: Request, number: Annotated[int, below(len(LESSONS) + 1)], strayed: bool
) -> None:
    await request.update(await draw(request, CLASSIC, number, strayed=strayed))


@route("lesson-squad")
async def reserve_lesson(
    request: Request, number: Annotated[int, below(len(RESERVE_LESSONS) + 1)], strayed: bool
) -> None:
    await request.update(await draw(request, FIRING_SQUAD, number, strayed=strayed))


CLASSIC = GuidedGame(
    LESSONS,
    positions_for(Position, "AH 9C | AD 4C | AS | 5H KS", "AC JH 6S 2S", LESSONS),
    lesson.id,
    marked(
        "That is the whole game. A real one has twelve deals, and your score is the cards that "
        "you discard. This one counted nowhere."
    ),
    lambda: [shortcuts.play_daily(BLUE), shortcuts.easy_game()],
)
FIRING_SQUAD = GuidedGame(
    RESERVE_LESSONS,
    positions_for(SquadPosition, "AH KS | 5H | AD | AC 7C", "AS 4S 9S 2S", RESERVE_LESSONS),
    reserve_lesson.id,
    marked(
        "That took two **uses** of the reserve. Win first, and with as few uses as you can: "
        "**par** is how many the coach needs. This game counted nowhere."
    ),
    lambda: [
        shortcuts.easy_game(BLUE, Variant.FIRING_SQUAD),
        shortcuts.play_ranked(GREY, Variant.FIRING_SQUAD),
    ],
)


async def draw(request: Request, game: GuidedGame, number: int, *, strayed: bool) -> Screen:
    grid, position = await request.grid(), game.positions[number]
    if position.is_won:
        lines = [f"## {say('🏆 Aces up! You won')}", grid.draw(position.columns), say(game.closing)]
        embed = discord.Embed(title=say("Guided game"), description="\n".join(lines), colour=GOLD)
        return Screen([embed], flow(*game.next_steps()))
    wanted, message = game.lessons[number]

    def answer(is_right: bool) -> Action:
        return game.go_to(number + is_right, not is_right)

    lines = [game.picture(position, grid), say("👉 Not that one yet.") if strayed else ""]
    title = say("Guided game · step {step} of {steps}", step=number + 1, steps=len(game.lessons))
    embed = discord.Embed(
        title=title,
        description="\n".join(filter(None, [*lines, say(message, **NAMED_CARDS)])),
        colour=FELT,
    )
    column = wanted.column if isinstance(wanted, Discard | Shift | Store) else None
    back = game.go_to(max(number - 1, 0), False)
    rows = [
        board.column_buttons(position, grid, None, lambda index: answer(index == column)),
        board.common_buttons(position, answer(wanted == DEAL), answer(wanted is None), back),
    ]
    if position.has_reserve:
        press = answer(isinstance(wanted, Release))
        rows.append([board.reserve_button(position, grid, None, press)])
    for each in (it for row in rows for it in row):  # only the button to press is lit
        if each["custom_id"] != answer(True):
            each["style"] = GREY
        elif each["style"] == GREY:
            each["style"] = BLUE
    return Screen([embed], rows)
