"""/daily, /duel and /tournament."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.engine.rules import Variant
from bot.services.contests.tournaments import LONGEST_DESCRIPTION, LONGEST_NAME, MOST_DEALS
from bot.ui.request import server_of
from bot.ui.wording import readings
from bot.ui.wording.readings import Choices
from bot.ui.words import marked
from cogs.base import GRADES, RULES, RULES_OPTION, Feature, in_servers
from cogs.contests import daily, duel, tournament
from cogs.contests.refusals import WORDINGS

Text = app_commands.Range[str, 1, 100]
_SHUFFLES = app_commands.Choice(name=marked("plain shuffles"), value=tournament.PLAIN_SHUFFLES)


class Daily(Feature):
    wordings = WORDINGS

    @app_commands.command(
        description=marked("Play today's deal: the same for everyone, one attempt")
    )
    @app_commands.describe(day=marked("See a past day's results, and play its deal as practice"))
    async def daily(
        self, interaction: discord.Interaction, day: app_commands.Range[str, 1, 100] | None = None
    ) -> None:
        await self.serve(interaction, daily.command, day)

    @daily.autocomplete("day")
    async def days(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(daily.suggest_days(self.bot.ctx, server_of(interaction), typed))


class Duel(Feature):
    @app_commands.command(
        description=marked("Challenge someone to the same deals, or bring your duel back")
    )
    @app_commands.describe(
        opponent=marked("Leave this out to let anyone in the channel accept"),
        deals=marked("One deal, or three"),
        rules=RULES_OPTION,
    )
    @app_commands.choices(deals=[app_commands.Choice(name=str(n), value=n) for n in duel.DEALS])
    @app_commands.choices(rules=RULES)
    @in_servers()
    async def duel(
        self,
        interaction: discord.Interaction,
        opponent: discord.Member | None = None,
        deals: int = 1,
        rules: str = Variant.CLASSIC.value,
    ) -> None:
        await self.serve(interaction, duel.command, opponent, deals, Variant(rules))


class Tournament(Feature):
    group = in_servers()(
        app_commands.Group(
            name="tournament", description=marked("Contests on the same deals for everyone")
        )
    )

    @group.command(description=marked("Start a tournament (needs Manage Events)"))
    @app_commands.describe(
        name=marked("What to call it"),
        description=marked("A line about it, such as its prize"),
        role=marked("A role that is needed to enter"),
        rules=RULES_OPTION,
        deals=marked("How many deals each entrant plays (3 if left out)"),
        difficulty=marked("Medium if left out"),
        length=marked("Such as 90m, 2 hours or 1d12h (a day if left out)"),
        start=marked(
            "Such as 18:00, tomorrow 6pm or 2027-01-05 6pm, in server time (now if left out)"
        ),
    )
    @app_commands.choices(difficulty=[*GRADES, _SHUFFLES], rules=RULES)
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
        rules: str = Variant.CLASSIC.value,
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
        )

    @create.autocomplete("length")
    async def lengths(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(readings.lengths(typed, self.bot.admission.wordings))

    @create.autocomplete("start")
    async def starts(self, interaction: discord.Interaction, typed: str) -> Choices:
        ctx, wordings = self.bot.ctx, self.bot.admission.wordings
        return await self.suggest(readings.starts(ctx, server_of(interaction), typed, wordings))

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
    for cog in (Daily, Duel, Tournament):
        await bot.add_cog(cog(bot))
