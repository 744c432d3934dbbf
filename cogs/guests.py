"""Guests: those who press on a friend's install of the app, and so may have no `/privacy`."""

from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.screen import Component, button
from bot.ui.words import say
from cogs import routes


def privacy_button() -> Component:
    return button(say("Privacy"), routes.privacy.id())


async def tell_what_is_stored(request: Request) -> None:
    """Call this after answering a press that has made the presser part of something."""
    if request.is_guest:
        await request.tell(
            say("🔒 I store your name and what you play. You can export or delete that."),
            privacy_button(),
            permissions.install_link(request),
        )
