"""/tournament."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.services.contests.tournaments import LONGEST_NAME, MOST_DEALS
from bot.ui.request import server_of
from cogs.base import GRADES, Feature, in_servers
from cogs.contests import tournament

Text = app_commands.Range[str, 1, 100]
_SHUFFLES = app_commands.Choice(name="plain shuffles", value=tournament.PLAIN_SHUFFLES)


class Tournament(Feature):
    group = in_servers()(
        app_commands.Group(name="tournament", description="Contests on the same deals for everyone")
    )

    @group.command(description="Start a tournament (needs Manage Events)")
    @app_commands.describe(
        name="What to call it",
        deals="How many deals each entrant plays (3 if left out)",
        difficulty="Medium if left out",
        length="Such as 90m, 2 hours or 1d12h (a day if left out)",
        start="Such as 18:00, tomorrow 6pm or 2027-01-05 6pm, in server time (now if left out)",
    )
    @app_commands.choices(difficulty=[*GRADES, _SHUFFLES])
    async def create(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        deals: app_commands.Range[int, 1, MOST_DEALS] = 3,
        difficulty: str = "medium",
        length: Text = "1 day",
        start: Text = "now",
    ) -> None:
        await self.serve(interaction, tournament.create, name, deals, difficulty, length, start)

    @group.command(name="list", description="The running tournaments, and the latest past ones")
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, tournament.list_all)

    @group.command(description="A tournament's standings, with a button to play")
    @app_commands.describe(name="Which tournament")
    async def show(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, tournament.show, name)

    @group.command(description="End a tournament early and post its results (needs Manage Events)")
    @app_commands.describe(name="Which tournament")
    async def end(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, tournament.ask_to_stop, name, cancel=False)

    @group.command(description="Call a tournament off, with no results (needs Manage Events)")
    @app_commands.describe(name="Which tournament")
    async def cancel(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, tournament.ask_to_stop, name, cancel=True)

    @show.autocomplete("name")
    @end.autocomplete("name")
    @cancel.autocomplete("name")
    async def names(
        self, interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        server_id, live_only = server_of(interaction), interaction.command is not self.show
        return await self.suggest(tournament.suggest(self.bot.ctx, server_id, typed, live_only))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Tournament(bot))
