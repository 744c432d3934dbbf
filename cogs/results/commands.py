"""/leaderboard, /stats, /history, /verify and /privacy."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.sentences import marked
from cogs.base import Feature, among_people
from cogs.play import proof
from cogs.results import history, leaderboard, privacy, stats

_LEADERBOARDS = [
    app_commands.Choice(name=title, value=name) for name, title in leaderboard.TITLES.items()
]


class ResultsCommands(Feature):
    @app_commands.command(
        description=marked("The rankings of this server, or of the friends in this DM")
    )
    @app_commands.describe(board=marked("Today's daily if left out"))
    @app_commands.choices(board=_LEADERBOARDS)
    @among_people()
    async def leaderboard(self, interaction: discord.Interaction, board: str | None = None) -> None:
        await self.serve(interaction, leaderboard.command, board)

    @app_commands.command(description=marked("Games, wins, scores, streaks, medals and duels"))
    @app_commands.describe(player=marked("You if left out"))
    async def stats(
        self, interaction: discord.Interaction, player: discord.User | None = None
    ) -> None:
        await self.serve(interaction, stats.command, player)

    @app_commands.command(
        description=marked("Your finished games, each with its review and replay")
    )
    async def history(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, history.command)

    @app_commands.command(
        description=marked("Replay a finished game or a record, and check its result")
    )
    @app_commands.describe(
        game=marked("The game's number, from the foot of its board"),
        record=marked("A seed and its moves, such as: 1 2 d 4 3 2 1-2"),
    )
    async def verify(
        self,
        interaction: discord.Interaction,
        game: app_commands.Range[int, 1] | None = None,
        record: app_commands.Range[str, 1, 6000] | None = None,
    ) -> None:
        await self.serve(interaction, proof.verify, game, record)

    @app_commands.command(
        description=marked("See what is stored about you, export it or delete it")
    )
    async def privacy(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, privacy.command)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(ResultsCommands(bot))
