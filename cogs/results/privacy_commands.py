"""/privacy."""

import discord
from discord import app_commands

from bot.client import AcesUp
from cogs.base import Feature
from cogs.results import privacy


class Privacy(Feature):
    @app_commands.command(description="See what is stored about you, export it or delete it")
    async def privacy(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, privacy.show)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Privacy(bot))
