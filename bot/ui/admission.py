"""Where every command and press comes in, and is served or turned away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

import discord
from discord.app_commands import Choice

from bot.locales import ENGLISH, language_for
from bot.runtime.rate_limits import COMMAND_SECONDS, busy
from bot.sentences import Refusal
from bot.services.context import Context
from bot.storage.database import may_have_committed
from bot.storage.servers import PERSONAL
from bot.ui import failures
from bot.ui.answers import RecentAnswers
from bot.ui.emoji import CardArt
from bot.ui.request import Request, language_of, server_of
from bot.ui.words import speak

P = ParamSpec("P")

MOST_IN_FLIGHT = 400
MOST_WAITING = 2000  # more that only wait for a deal or the worker, and so delay no press
MOST_FOR_ONE_PLAYER = 4
SUGGESTION_SECONDS = 2
MOST_REFUSALS_IN_FLIGHT = 2000  # past this even "busy" goes unsaid, so that memory stays bounded

_log = logging.getLogger(__name__)


class Admission:
    """Limits the requests in flight, overall and for each player, and explains their failures."""

    def __init__(self, ctx: Context, art: CardArt) -> None:
        self.answers = RecentAnswers()
        self._ctx = ctx
        self._art = art
        self._in_flight = 0
        self._waiting: set[Request] = set()
        self._refusing = 0
        self._closing = False
        self._idle = asyncio.Event()

    def prepare(self, interaction: discord.Interaction) -> None:
        """Call this first: note that the server still has the bot, and set the language."""
        ctx, server_id = self._ctx, server_of(interaction)
        if server_id not in ctx.presence.recently_seen:
            locale = interaction.guild_locale if server_id != PERSONAL else None
            ctx.presence.recently_seen[server_id] = (
                language_for(locale.value) if locale else ENGLISH
            )
        speak(language_of(interaction, ctx))

    async def serve(
        self,
        interaction: discord.Interaction,
        flow: Callable[Concatenate[Request, P], Awaitable[None]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        """Run the flow. Whatever happens, the player gets an answer and nothing is raised."""
        player_id = interaction.user.id
        may_have_committed.set(False)
        if refusal := self._reason_to_refuse(player_id):
            await self.refuse(interaction, refusal)
            return
        request = Request(interaction, self._ctx, self._art, self._waiting)
        self._in_flight += 1
        self._ctx.requests.begin(player_id)
        try:
            # A flood of commands is slowed until its sender has too many in flight.
            if not interaction.message:
                await self._ctx.pace.slow_down(player_id, COMMAND_SECONDS)
            await flow(request, *args, **kwargs)
            self.answers.record(request.reply_seconds)
        except Exception as error:
            await failures.explain(request, error)
            self.answers.record(request.reply_seconds, error)
        finally:
            self._in_flight -= 1
            request.finish()
            self._ctx.requests.end(player_id)
            if self._closing and not self._in_flight:
                self._idle.set()

    async def refuse(self, interaction: discord.Interaction, error: Exception) -> None:
        """Answer for an error that came before any flow could run."""
        if self._refusing < MOST_REFUSALS_IN_FLIGHT:
            self._refusing += 1
            request = Request(interaction, self._ctx, self._art, self._waiting)
            try:
                await failures.explain(request, error)
            finally:
                self._refusing -= 1
                request.finish()

    async def suggest(self, choices: Awaitable[list[Choice[str]]]) -> list[Choice[str]]:
        """Await autocomplete choices. A failure or a delay suggests nothing."""
        try:
            async with asyncio.timeout(SUGGESTION_SECONDS):
                return (await choices)[:25]
        except Exception:
            _log.exception("Autocomplete failed")
            return []

    async def drain(self, seconds: float) -> None:
        """Admit nothing more, and wait that long at most for the requests in flight."""
        self._closing = True
        if self._in_flight:
            try:
                await asyncio.wait_for(self._idle.wait(), seconds)
            except TimeoutError:
                _log.warning("Stopping with %d requests unanswered", self._in_flight)

    def _reason_to_refuse(self, player_id: int) -> Refusal | None:
        if self._closing:
            return Refusal("I'm restarting. Your game is saved: try again in a moment.")
        if not self._ctx.requests.has_room(player_id, MOST_FOR_ONE_PLAYER):
            return Refusal("I'm still busy with your last few requests. One moment.")
        waiting = min(max(len(self._waiting), self._ctx.deals.waiting), MOST_WAITING)
        if self._in_flight - waiting < MOST_IN_FLIGHT:
            return None
        self.answers.record_failure("The bot has too many requests in flight to take more.")
        return busy()
