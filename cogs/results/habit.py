"""The lines of /stats that name a player's costliest habit. Others can read them: no "you"."""

from bot.engine.reasons import Fault
from bot.services.results import habits
from bot.ui.request import Request
from bot.ui.words import decimal, marked, say, say_count

NAMES = {
    Fault.LEFT_DISCARD: marked("dealing while a card could still be discarded"),
    Fault.UNUSED_GAP: marked("dealing without using a gap"),
    Fault.BURIED_ACE: marked("leaving an ace on top of other cards"),
    Fault.FEWER_DISCARDS: marked("missing the move into a gap that clears most"),
    Fault.WASTED_GAP: marked("filling a gap that was better left open"),
    Fault.HIGH_CARD_IN_GAP: marked("filling a gap with a high card"),
}
_TRENDS = {
    None: marked("Cards lost to it per game: {cost}"),
    "unclear": marked("Cards lost to it per game: {cost} · no clear change yet"),
    "better": marked("Getting better. Cards lost to it per game: {later}, down from {earlier}"),
    "worse": marked("Getting worse. Cards lost to it per game: {later}, up from {earlier}"),
}


async def lines(request: Request, player_id: int) -> list[str]:
    """The habit and its cost, or nothing. The caller checks that these statistics may be seen."""
    if not (habit := await habits.costliest(request.ctx, request.player, player_id)):
        return []
    heading = say_count(
        "🔁 Costliest habit in {count} recent ranked game: **{habit}**",
        "🔁 Costliest habit in {count} recent ranked games: **{habit}**",
        habit.games,
        habit=say(NAMES[habit.fault]),
    )
    cost, later, earlier = map(decimal, (habit.cost, habit.later, habit.earlier))
    return [heading, say(_TRENDS[habit.trend], cost=cost, later=later, earlier=earlier)]
