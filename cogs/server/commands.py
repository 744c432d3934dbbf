"""/server."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.engine.variants import Variant
from bot.sentences import marked
from bot.ui.request import server_of
from bot.ui.wording import autocomplete
from cogs.base import GRADES, LANGUAGE_CHOICES, Feature, in_servers, rules_choices
from cogs.server import export, hiding, settings
from cogs.tournaments.tournament import suggest

_RISING = app_commands.Choice(name=marked("rising through the week"), value=settings.RISING)
_DAILY_RULES = [
    app_commands.Choice(name=name, value=key) for key, (name, _, _) in settings.DAILY_RULES.items()
]


class _TextChannelId(app_commands.Transformer["AcesUp"]):
    """Reads a channel option as its id. discord.py's own way needs the bot user there."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, _: discord.Interaction, value: discord.abc.Snowflake, /) -> int:
        return value.id


class ServerCommands(Feature):
    group = in_servers()(
        app_commands.Group(name="server", description=marked("Settings and moderation"))
    )

    @group.command(
        name="settings", description=marked("See or change the settings (needs Manage Server)")
    )
    @app_commands.describe(
        channel=marked("Post the daily and its results here"),
        timezone=marked("A city or zone, such as Paris or America/New_York"),
        hour=marked("The hour at which the new day begins, from 0 to 23"),
        difficulty=marked("Of the daily, from the next one on"),
        league=marked("Hold a tournament every week"),
        language=marked("The language of posts and shared messages"),
        daily_rules=marked("The rules of the daily, from the next one on"),
        league_rules=marked("The rules of the league, from the next one on"),
    )
    @app_commands.choices(
        difficulty=[_RISING, *GRADES],
        language=LANGUAGE_CHOICES,
        daily_rules=_DAILY_RULES,
        league_rules=rules_choices(),
    )
    async def configure(
        self,
        interaction: discord.Interaction,
        channel: app_commands.Transform[int, _TextChannelId] | None = None,
        timezone: app_commands.Range[str, 1, 100] | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        difficulty: str | None = None,
        league: bool | None = None,
        language: str | None = None,
        daily_rules: str | None = None,
        league_rules: str | None = None,
    ) -> None:
        options = {
            "channel_id": channel,
            "zone": timezone,
            "hour": hour,
            "difficulty": difficulty,
            "league": league,
            "language": language,
            "daily_rules": daily_rules,
            "league_variant": Variant(league_rules) if league_rules else None,
        }
        await self.serve(interaction, settings.command, options)

    @configure.autocomplete("timezone")
    async def zones(self, _: discord.Interaction, typed: str) -> autocomplete.Choices:
        return await self.suggest(autocomplete.time_zones(typed, self.bot.ctx.now()))

    @group.command(description=marked("Hide a player from this server's boards (for moderators)"))
    @app_commands.describe(
        player=marked("Who to hide. For someone who has left, paste their user id")
    )
    async def hide(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.serve(interaction, hiding.set_hidden, player, hidden=True)

    @group.command(description=marked("Bring a hidden player back to the boards (for moderators)"))
    @app_commands.describe(player=marked("Who to bring back"))
    async def unhide(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.serve(interaction, hiding.set_hidden, player, hidden=False)

    @group.command(
        name="export", description=marked("Results as a spreadsheet (needs Manage Server)")
    )
    @app_commands.describe(
        season=marked("One month's dailies. Everything that has closed, if left out"),
        tournament=marked("One tournament"),
    )
    async def export_results(
        self,
        interaction: discord.Interaction,
        season: app_commands.Range[str, 1, 100] | None = None,
        tournament: app_commands.Range[str, 1, 100] | None = None,
    ) -> None:
        await self.serve(interaction, export.command, season, tournament)

    @export_results.autocomplete("season")
    async def seasons(self, interaction: discord.Interaction, typed: str) -> autocomplete.Choices:
        return await self.suggest(export.seasons(self.bot.ctx, server_of(interaction), typed))

    @export_results.autocomplete("tournament")
    async def tournaments(
        self, interaction: discord.Interaction, typed: str
    ) -> autocomplete.Choices:
        return await self.suggest(suggest(self.bot.ctx, server_of(interaction), typed, False))


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(ServerCommands(bot))
