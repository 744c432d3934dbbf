"""/puzzle."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.sentences import marked
from cogs.base import Feature
from cogs.puzzles import puzzle


class Puzzles(Feature):
    @app_commands.command(
        name="puzzle", description=marked("Win an ending with every card in view")
    )
    async def play_puzzle(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, puzzle.command)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Puzzles(bot))
