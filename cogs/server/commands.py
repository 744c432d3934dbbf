"""/server."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.parsing import zones
from bot.services.server.configuration import RISING, Changes
from bot.ui.words import marked
from cogs.base import GRADES, Feature, in_servers
from cogs.server import settings

_RISING = app_commands.Choice(name=marked("rising through the week"), value=RISING)


class Server(Feature):
    group = in_servers()(
        app_commands.Group(name="server", description=marked("Settings and moderation"))
    )

    @group.command(
        name="settings", description=marked("See or change the settings (needs Manage Server)")
    )
    @app_commands.describe(
        channel=marked("Post each day's deal and results here"),
        timezone=marked("A city or zone, such as Paris or America/New_York"),
        hour=marked("The hour at which the new day begins, from 0 to 23"),
        difficulty=marked("Of the daily, from the next one on"),
        league=marked("Hold a tournament every week"),
    )
    @app_commands.choices(difficulty=[_RISING, *GRADES])
    async def configure(
        self,
        interaction: discord.Interaction,
        channel: discord.TextChannel | None = None,
        timezone: app_commands.Range[str, 1, 100] | None = None,
        hour: app_commands.Range[int, 0, 23] | None = None,
        difficulty: str | None = None,
        league: bool | None = None,
    ) -> None:
        changes = Changes(zone=timezone, hour=hour, difficulty=difficulty, league=league)
        await self.serve(interaction, settings.configure, channel, changes)

    @configure.autocomplete("timezone")
    async def zones(self, _: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return [
            app_commands.Choice(name=zones.label(zone), value=zone)
            for zone in zones.suggest(typed)[:25]
        ]

    @group.command(description=marked("Hide a player from this server's boards (for moderators)"))
    @app_commands.describe(
        player=marked("Who to hide. For someone who has left, paste their user id")
    )
    async def hide(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.serve(interaction, settings.set_hidden, player, hidden=True)

    @group.command(description=marked("Bring a hidden player back to the boards (for moderators)"))
    @app_commands.describe(player=marked("Who to bring back"))
    async def unhide(self, interaction: discord.Interaction, player: discord.User) -> None:
        await self.serve(interaction, settings.set_hidden, player, hidden=False)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Server(bot))
