"""/tournament."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.engine.variants import DEFAULT, Variant
from bot.sentences import marked
from bot.services.tournaments.tournaments import LONGEST_DESCRIPTION, LONGEST_NAME, MOST_DEALS
from bot.ui.request import server_of
from bot.ui.wording import autocomplete
from bot.ui.wording.autocomplete import Choices
from cogs.base import GRADES, RULES_OPTION, Feature, in_servers, rules_choices
from cogs.tournaments import tournament

Text = app_commands.Range[str, 1, 100]
_SHUFFLES = app_commands.Choice(
    name=marked("random, so seldom won"), value=tournament.PLAIN_SHUFFLES
)


class Tournament(Feature):
    group = in_servers()(
        app_commands.Group(
            name="tournament", description=marked("Contests on the same shuffles for everyone")
        )
    )

    @group.command(description=marked("Start a tournament (needs Manage Events)"))
    @app_commands.describe(
        name=marked("What to call it"),
        description=marked("A line about it, such as its prize"),
        role=marked("A role that is needed to enter"),
        teams=marked("Two to eight roles that compete as teams, such as @Red @Blue"),
        rules=RULES_OPTION,
        deals=marked("How many games each entrant plays (3 if left out)"),
        difficulty=marked("Medium if left out"),
        length=marked("Such as 90m, 1d12h or until Sunday 8pm (a day if left out)"),
        start=marked(
            "Such as 18:00, tomorrow 6pm or 2027-01-05 6pm, in server time (now if left out)"
        ),
    )
    @app_commands.choices(difficulty=[*GRADES, _SHUFFLES], rules=rules_choices())
    async def create(
        self,
        interaction: discord.Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        deals: app_commands.Range[int, 1, MOST_DEALS] = 3,
        difficulty: str | None = None,
        length: Text = "1 day",
        start: Text = "now",
        description: app_commands.Range[str, 1, LONGEST_DESCRIPTION] = "",
        role: discord.Role | None = None,
        rules: str = DEFAULT.value,
        teams: app_commands.Range[str, 1, 900] = "",
    ) -> None:
        await self.serve(
            interaction,
            tournament.create,
            name,
            deals,
            difficulty,
            length,
            start,
            description,
            role,
            Variant(rules),
            teams,
        )

    @create.autocomplete("length")
    async def lengths(self, interaction: discord.Interaction, typed: str) -> Choices:
        server_id, start = server_of(interaction), interaction.namespace.start or "now"
        return await self.suggest(autocomplete.lengths(self.bot.ctx, server_id, typed, start))

    @create.autocomplete("start")
    async def starts(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(autocomplete.starts(self.bot.ctx, server_of(interaction), typed))

    @group.command(
        name="list", description=marked("The running tournaments, and the latest past ones")
    )
    async def list_all(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, tournament.list_all)

    @group.command(description=marked("A tournament's standings, with a button to play"))
    @app_commands.describe(name=marked("Which tournament"))
    async def show(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, tournament.show, name)

    @group.command(
        description=marked("End a tournament early and post its results (needs Manage Events)")
    )
    @app_commands.describe(name=marked("Which tournament"))
    async def end(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, tournament.ask_to_stop, name, cancel=False)

    @group.command(
        description=marked("Call a tournament off, with no results (needs Manage Events)")
    )
    @app_commands.describe(name=marked("Which tournament"))
    async def cancel(self, interaction: discord.Interaction, name: Text) -> None:
        await self.serve(interaction, tournament.ask_to_stop, name, cancel=True)

    @show.autocomplete("name")
    @end.autocomplete("name")
    @cancel.autocomplete("name")
    async def names(self, interaction: discord.Interaction, typed: str) -> Choices:
        server_id, live_only = server_of(interaction), interaction.command is not self.show
        return await self.suggest(tournament.suggest(self.bot.ctx, server_id, typed, live_only))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Tournament(bot))
