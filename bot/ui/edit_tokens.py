"""Editing messages where the bot cannot post, through the interactions that last touched them.

An interaction's token lets anyone post as the bot for 15 minutes, so it is held in memory only.
"""

from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import NamedTuple

import discord

from bot.ui.screen import Screen
from bot.ui.words import current_language, speaking

USABLE_SECONDS = 14 * 60
MOST_HELD = 5000


class _Token(NamedTuple):
    webhook: discord.Webhook  # whose repr leaves the token out
    language: str
    held_at: float


class EditTokens:
    """The latest token for each message. Past the limit, the oldest is dropped."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._held: OrderedDict[int, _Token] = OrderedDict()

    def __len__(self) -> int:
        return len(self._held)

    def hold(self, message_id: int, webhook: discord.Webhook) -> None:
        """Keep the token that can edit this message, and the language to redraw it in."""
        self._held[message_id] = _Token(webhook, current_language(), self._now())
        self._held.move_to_end(message_id)
        self.drop_expired()

    def drop_expired(self) -> None:
        while self._held:
            oldest = next(iter(self._held.values()))
            if len(self._held) <= MOST_HELD and self._now() - oldest.held_at < USABLE_SECONDS:
                return
            self._held.popitem(last=False)

    async def redraw(self, message_id: int, draw: Callable[[], Awaitable[Screen | None]]) -> bool:
        """Edit the message, or delete it if it is drawn as None. False if no token works."""
        self.drop_expired()
        if not (token := self._held.get(message_id)):
            return False
        with speaking(token.language):
            screen = await draw()
        try:
            if screen:
                await token.webhook.edit_message(message_id, **screen.to_edit())
            else:
                await token.webhook.delete_message(message_id)
        except discord.HTTPException as error:
            if error.status not in (401, 403, 404):
                raise
            if self._held.get(message_id) is token:
                del self._held[message_id]
            return False
        return True
