"""The one path for what goes wrong: each refusal or fault becomes a private sentence."""

import logging

import aiohttp
import discord

from bot.runtime.rate_limits import busy
from bot.sentences import Refusal
from bot.storage.database import may_have_committed
from bot.storage.errors import StorageBusyError, StorageError
from bot.ui import forms, menus, permissions
from bot.ui.request import Request
from bot.ui.screen import Screen, flow
from bot.ui.words import say, say_sentence

_UNANSWERABLE = (10062, 10015, 40060, 50027)  # the interaction has expired or been answered
_log = logging.getLogger(__name__)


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


async def explain(request: Request, error: Exception) -> None:
    """Log the error if it is a fault, and tell the player in private what happened."""
    match error:
        case Refusal():
            sentence = say_sentence(error.sentence)
        case StorageBusyError():
            _log.warning("%s", error)
            sentence = say_sentence(busy().sentence)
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
    buttons = list(error.buttons) if isinstance(error, Refusal) else []
    if request.is_guest and "`/" in sentence:  # it names a command, which they may not have
        buttons.append(permissions.install_link(request))
    try:
        rows = flow(*buttons, *menus.try_again(request))
        await request.send(Screen(forms.typed_so_far(request), rows, sentence))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as undelivered:
        _log.warning("Could not tell a player what went wrong: %s", undelivered)


def is_unanswerable(error: Exception) -> bool:
    """Whether the error says that the interaction has expired or been answered."""
    return isinstance(error, discord.HTTPException) and error.code in _UNANSWERABLE


def is_outage(error: Exception) -> bool:
    if isinstance(error, discord.HTTPException):
        return error.status >= 500 or error.status == 429
    return isinstance(error, aiohttp.ClientError | ConnectionError | TimeoutError)
