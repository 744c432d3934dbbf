"""/daily."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.ui.request import server_of
from cogs.base import Feature, in_servers
from cogs.contests import daily


class Daily(Feature):
    @app_commands.command(description="Play today's deal: the same for everyone here, one attempt")
    @app_commands.describe(day="See a past day's results, and play its deal as practice")
    @in_servers()
    async def daily(
        self, interaction: discord.Interaction, day: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        await self.serve(interaction, daily.show, day)

    @daily.autocomplete("day")
    async def days(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        return await self.suggest(daily.suggest_days(self.bot.ctx, server_of(interaction), typed))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Daily(bot))
