"""Why a press on a shared board is refused, in words."""

from bot.client import AcesUp
from bot.services.together.changes import TogetherReason
from bot.ui.words import Wordings, marked

WORDINGS: Wordings = {
    TogetherReason.HIDDEN: marked(
        "A moderator has hidden you in this server, so you play in private. `/play` starts a game."
    ),
    TogetherReason.CHOSE_LAST: marked(
        "Players take turns on this board, and you made the last choice. "
        "Every move is a choice, except a discard or a forced deal. You can still take one back."
    ),
    TogetherReason.NEEDS_ANOTHER: marked(
        "That needs a second person, or whoever started this game."
    ),
    TogetherReason.NOT_THE_STARTER: marked(
        "Only whoever started this game chooses whether players take turns."
    ),
    TogetherReason.NOTHING_PROPOSED: marked("That request has been withdrawn."),
}


async def setup(bot: AcesUp) -> None:
    """The feature has no command of its own, and so no cog to register its words."""
    bot.admission.wordings.update(WORDINGS)
