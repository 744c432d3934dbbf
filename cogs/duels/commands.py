"""/duel."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.engine.variants import DEFAULT, Variant
from bot.sentences import marked
from cogs.base import RULES_OPTION, Feature, among_people, rules_choices
from cogs.duels import duel


class Duel(Feature):
    @app_commands.command(
        description=marked("Challenge someone to the same cards, or bring your duel back")
    )
    @app_commands.describe(
        opponent=marked("Leave this out to let anyone in the channel accept"),
        deals=marked("One game, or three"),
        rules=RULES_OPTION,
    )
    @app_commands.choices(deals=[app_commands.Choice(name=str(n), value=n) for n in duel.DEALS])
    @app_commands.choices(rules=rules_choices())
    @among_people()
    async def duel(
        self,
        interaction: discord.Interaction,
        opponent: discord.User | None = None,
        deals: int = 1,
        rules: str = DEFAULT.value,
    ) -> None:
        await self.serve(interaction, duel.command, opponent, deals, Variant(rules))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Duel(bot))
