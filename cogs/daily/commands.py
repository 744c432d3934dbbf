"""/daily."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.sentences import marked
from bot.ui.request import server_of
from bot.ui.wording.autocomplete import Choices, past_days
from cogs.base import Feature
from cogs.daily import daily


class Daily(Feature):
    @app_commands.command(
        description=marked("Play today's shuffle: the same for everyone, one attempt")
    )
    @app_commands.describe(day=marked("See a past day's results, and play its shuffle as practice"))
    async def daily(
        self, interaction: discord.Interaction, day: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        await self.serve(interaction, daily.command, day)

    @daily.autocomplete("day")
    async def days(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(past_days(self.bot.ctx, server_of(interaction), typed))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Daily(bot))
