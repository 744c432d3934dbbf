"""/duel."""

import discord
from discord import app_commands

from bot.client import AcesUp
from cogs.base import Feature, in_servers
from cogs.contests import duel


class Duel(Feature):
    @app_commands.command(
        description="Challenge someone to the same deals, or bring your duel back"
    )
    @app_commands.describe(
        opponent="Leave this out to let anyone in the channel accept", deals="One deal, or three"
    )
    @app_commands.choices(deals=[app_commands.Choice(name=str(n), value=n) for n in (1, 3)])
    @in_servers()
    async def duel(
        self,
        interaction: discord.Interaction,
        opponent: discord.Member | None = None,
        deals: int = 1,
    ) -> None:
        await self.serve(interaction, duel.challenge, opponent, deals)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Duel(bot))
