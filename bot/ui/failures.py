"""The one path for what goes wrong: each refusal or fault becomes a private sentence."""

import logging

import aiohttp
import discord

from bot.refusals import Refusal
from bot.runtime.rate_limits import LimitReason
from bot.runtime.worker import WorkerLimit
from bot.services.spare_deals import Shortage
from bot.storage.database import may_have_committed
from bot.storage.errors import StorageBusyError, StorageError
from bot.ui import menus
from bot.ui.request import Declined, Request
from bot.ui.wording import input_refusals
from bot.ui.wording.refusals import sentence_for
from bot.ui.words import Wordings, marked, say

_UNANSWERABLE = (10062, 10015, 40060, 50027)  # the interaction has expired or been answered
_log = logging.getLogger(__name__)


def busy() -> str:
    """The sentence for an overload. It says that nothing was changed only if that is sure."""
    if may_have_committed.get():
        return say(
            "I'm busy right now and could not finish. Every finished move is saved: "
            "use the command again in a moment to see how things stand."
        )
    return say("I'm busy right now. Nothing was changed: try again in a moment.")


def _cannot_save() -> str:
    if may_have_committed.get():
        return say(
            "I could not finish, as I can't save anything more right now. Every finished move is "
            "saved: use the command again later to see how things stand."
        )
    return say(
        "I can't save anything right now, so that did not count. "
        "Your game is safe as it was: try again later."
    )


SHARED_WORDINGS: Wordings = {
    **input_refusals.WORDINGS,
    WorkerLimit.BUSY: busy,
    WorkerLimit.TOO_COSTLY: marked(
        "That took more time or memory than I can give it. Your game is safe."
    ),
    Shortage.NO_DEAL_READY: marked(
        "Many are asking for fresh shuffles, and I am still finding yours. Try again in a minute."
    ),
    LimitReason.STILL_SERVING: marked(
        "I'm still busy with another request of yours, so this press deleted nothing. "
        "Press again in a moment."
    ),
    LimitReason.TOO_MUCH_WORK: marked(
        "You've asked for a lot of hints, reviews, graded deals or exports. "
        "Try again in {seconds} s."
    ),
}


async def explain(request: Request, error: Exception, wordings: Wordings) -> None:
    """Log the error if it is a fault, and tell the player in private what happened."""
    match error:
        case Declined():
            sentence = str(error)
        case Refusal():
            sentence = sentence_for(error, wordings)
        case StorageBusyError():
            _log.warning("%s", error)
            sentence = busy()
        case StorageError():
            _log.error("%s", error)
            sentence = _cannot_save()
        case _ if is_unanswerable(error):
            _log.warning("An answer came too late or twice: %s", error)
            return
        case _ if is_outage(error):
            _log.warning("Discord did not take an answer: %s", error)
            sentence = say(
                "Sorry, Discord didn't take my answer. Every finished move is saved: "
                "press again, or use the command again to see your game."
            )
        case _:
            _log.error("A request failed", exc_info=error)
            sentence = say(
                "Sorry, something went wrong on my side. Every finished move is saved: "
                "press again, or use the command again to see your game."
            )
    buttons = error.buttons if isinstance(error, Declined) else ()
    try:
        await request.tell(sentence, *buttons, *menus.try_again(request))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as undelivered:
        _log.warning("Could not tell a player what went wrong: %s", undelivered)


def is_unanswerable(error: Exception) -> bool:
    """Whether the error says that the interaction has expired or been answered."""
    return isinstance(error, discord.HTTPException) and error.code in _UNANSWERABLE


def is_outage(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)
