"""The tutorials: one guided game for the classic rules, and one for the reserve."""

from typing import Annotated

from bot.engine.rules import (
    DEAL,
    Discard,
    Release,
    Shift,
    Store,
)
from bot.engine.variants import Variant
from bot.sentences import marked
from bot.ui.request import Request
from bot.ui.routes import below, route
from bot.ui.screen import BLUE, GREY
from cogs import routes, shortcuts
from cogs.play.guided_game import GuidedGame, Lessons, draw, positions_for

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
            "A card in the reserve is out of play, and comes back only into a gap. "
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
    (
        DEAL,
        marked(
            "The reserve is free for next time. Press **Deal**. In a real game, "
            "**Return + Deal** returns the card and deals in one press."
        ),
    ),
    LESSONS[-1],
)


@routes.learn.handler
async def begin(request: Request) -> None:
    await request.send(await draw(request, CLASSIC, 0, strayed=False))


@routes.learn_reserve.handler
async def begin_with_reserve(request: Request) -> None:
    await request.send(await draw(request, FIRING_SQUAD, 0, strayed=False))


@route("lesson", harmless=True)
async def lesson(
    request: Request, number: Annotated[int, below(len(LESSONS) + 1)], strayed: bool
) -> None:
    await request.update(await draw(request, CLASSIC, number, strayed=strayed))


@route("lesson-squad", harmless=True)
async def reserve_lesson(
    request: Request, number: Annotated[int, below(len(RESERVE_LESSONS) + 1)], strayed: bool
) -> None:
    await request.update(await draw(request, FIRING_SQUAD, number, strayed=strayed))


CLASSIC = GuidedGame(
    Variant.CLASSIC,
    LESSONS,
    positions_for("AH 9C | AD 4C | AS | 5H KS", "AC JH 6S 2S", LESSONS),
    lesson.id,
    marked(
        "That is the whole game. A real one has twelve deals, and your score is the cards that "
        "you discard. This one counted nowhere."
    ),
    lambda: [shortcuts.play_daily(BLUE), shortcuts.easy_game()],
)
FIRING_SQUAD = GuidedGame(
    Variant.FIRING_SQUAD,
    RESERVE_LESSONS,
    positions_for("AH KS | 5H | AD | AC 7C", "AS 4S 9S 2S", RESERVE_LESSONS, has_reserve=True),
    reserve_lesson.id,
    marked(
        "That took two **uses** of the reserve. Win first, and with as few uses as you can: "
        "**par** is how many the coach, the bot's own player, needs. This game counted nowhere."
    ),
    lambda: [
        shortcuts.easy_game(BLUE, Variant.FIRING_SQUAD),
        shortcuts.play_ranked(GREY, Variant.FIRING_SQUAD),
    ],
)
