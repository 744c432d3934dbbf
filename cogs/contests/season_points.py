"""The one explanation of season points and the rating, behind a button."""

from bot.engine.season import BEST_DAYS, LEAST_RATED_DAYS, RATED_DAYS
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import Component, button
from bot.ui.words import say


def explain_button() -> Component:
    return button(say("How points work"), explain.id())


@route("points", harmless=True)
async def explain(request: Request) -> None:
    paragraphs = [
        say(
            "When a daily closes, it gives you up to 100 points: the share of its players that "
            "you beat, with a tie counting half. Five computer players join every daily, so "
            "points mean something even if you play alone."
        ),
        say("A **season** is a month. It adds up your best {days} days.", days=BEST_DAYS),
    ]
    if request.is_in_server:
        paragraphs.append(
            say(
                "Your **rating** is your average over your last {days} dailies, so a day off costs "
                "nothing. It shows after {least} dailies, until you have been away "
                "for {days} days.",
                days=RATED_DAYS,
                least=LEAST_RATED_DAYS,
            )
        )
    await request.tell("\n\n".join(paragraphs))
