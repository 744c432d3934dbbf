"""The bot: its Discord client, what it holds open, and how it closes."""

import asyncio
import pkgutil
from contextlib import AsyncExitStack
from importlib import import_module
from typing import Any, cast

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.config import Settings, load_settings
from bot.engine.seeds import new_secret_seed
from bot.parsing import zone_index
from bot.runtime.clock import DiscordClock
from bot.sentences import Refusal
from bot.services.context import Clock, Context, SeedSource, open_context
from bot.ui import routes
from bot.ui.admission import Admission
from bot.ui.edit_tokens import EditTokens
from bot.ui.emoji import CardArt
from bot.ui.wording.translator import Catalogues

__all__ = ["create_bot"]

COGS = (
    "cogs.play.commands",
    "cogs.puzzles.commands",
    "cogs.daily.commands",
    "cogs.duels.commands",
    "cogs.tournaments.commands",
    "cogs.results.commands",
    "cogs.server.commands",
    "cogs.scheduler.provisioning",
    "cogs.scheduler.rounds",
)
DRAIN_SECONDS = 20
_FOR_EVER = 1e10  # a sleep, since the simulator takes a bare future for unfinished work


class Tree(app_commands.CommandTree["AcesUp"]):
    async def interaction_check(self, interaction: discord.Interaction["AcesUp"], /) -> bool:
        self.client.prepare(interaction)
        return True

    async def on_error(
        self, interaction: discord.Interaction["AcesUp"], error: app_commands.AppCommandError, /
    ) -> None:
        cause: Exception = error
        if isinstance(error, app_commands.TransformerError):
            cause = Refusal("I can't use that option's value. Pick one from the list.")
        elif isinstance(
            error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        ):
            cause = Refusal("That command has just changed. Type it again in a minute.")
        await self.client.admission.refuse(interaction, cause)


class AcesUp(commands.AutoShardedBot):
    ctx: Context
    admission: Admission

    def __init__(self, settings: Settings, clock: Clock | None, seeds: SeedSource) -> None:
        from_discord = DiscordClock()
        self.discord_clock = None if clock else from_discord
        clock = clock or from_discord
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            http_trace=from_discord.http_trace(),
            # A simulator never calls `connect`, and cannot start a bot that has no shard count.
            shard_count=1,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.art = CardArt()
        self.edit_tokens = EditTokens(clock)
        self.command_ids: dict[str, int] = {}
        self._opening = open_context(settings, clock, seeds)
        self._resources = AsyncExitStack()
        self._keeper: asyncio.Task[None] | None = None

    async def setup_hook(self) -> None:
        """Open the database and load the cogs. Nothing here needs Discord."""
        self.ctx = await self._resources.enter_async_context(self._opening)
        self.admission = Admission(self.ctx, self.art)
        self._keeper = asyncio.create_task(self._keep_resources())
        await asyncio.to_thread(zone_index.load)  # now, as it reads several hundred files
        await self.tree.set_translator(Catalogues())
        for name in COGS:
            await self.load_extension(name)
        # A module registers its handlers as it is imported, and screens import only the routes.
        for module in pkgutil.walk_packages(import_module("cogs").__path__, "cogs."):
            import_module(module.name)

    async def connect(self, *, reconnect: bool = True) -> None:
        self.shard_count = None  # type: ignore[assignment]  # so that Discord is asked
        await super().connect(reconnect=reconnect)

    def prepare(self, interaction: discord.Interaction) -> None:
        """Call this first for each interaction, whose id may bring the clock up to date."""
        if self.discord_clock:
            self.discord_clock.note_passed(interaction.created_at.timestamp())
        self.admission.prepare(interaction)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            self.prepare(interaction)
            data = cast("dict[str, Any]", interaction.data)
            await self.admission.serve(
                interaction, routes.follow, data["custom_id"], data.get("values", ())
            )

    async def close(self) -> None:
        """Finish the requests in flight, then leave Discord, then close the database."""
        try:
            if self._keeper:
                await self.admission.drain(DRAIN_SECONDS)
            await super().close()
        finally:
            if self._keeper:
                self._keeper.cancel()
                await asyncio.wait([self._keeper])
            await self._resources.aclose()

    async def _keep_resources(self) -> None:
        # Whoever cancels the bot's tasks without calling `close` would otherwise leave the
        # database's threads running, and the process could never exit.
        async with self._resources:
            await asyncio.sleep(_FOR_EVER)


def create_bot(
    settings: Settings | None = None,
    *,
    clock: Clock | None = None,
    seeds: SeedSource = new_secret_seed,
) -> AcesUp:
    """The whole bot, not yet started. With no argument it reads the settings; it needs no token.

    It takes the time from Discord, unless it is given a clock, which it trusts.
    """
    return AcesUp(settings or load_settings(), clock, seeds)
