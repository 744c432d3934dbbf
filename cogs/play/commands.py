"""/play, /help and /preferences."""

import discord
from discord import app_commands

from bot.client import AcesUp
from cogs.base import GRADES, Feature
from cogs.play import guide, moves
from cogs.server import settings


class Play(Feature):
    @app_commands.command(description="Start a game of Aces Up, or bring back the one in progress")
    @app_commands.describe(
        difficulty="Practise on a deal that can be won, with hints",
        deal="Practise on a deal number, or on the seed of an earlier game",
        private="Show the board to you alone",
    )
    @app_commands.choices(difficulty=GRADES)
    async def play(
        self,
        interaction: discord.Interaction,
        difficulty: str | None = None,
        deal: app_commands.Range[str, 1, 100] | None = None,
        private: bool | None = None,
    ) -> None:
        await self.serve(interaction, moves.start, deal, difficulty, private)

    @app_commands.command(description="Learn the game in a minute")
    async def help(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, guide.show)

    @app_commands.command(description="Auto-discard, and a text board for screen readers")
    @app_commands.describe(
        auto_discard="Take every open discard after each press",
        text_board="Use Unicode and words in place of the card art",
    )
    async def preferences(
        self,
        interaction: discord.Interaction,
        auto_discard: bool | None = None,
        text_board: bool | None = None,
    ) -> None:
        await self.serve(interaction, settings.preferences, auto_discard, text_board)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Play(bot))
