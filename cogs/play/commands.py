"""/play, /help and /preferences."""

import discord
from discord import app_commands

from bot.client import AcesUp
from bot.sentences import marked
from bot.services.play.preferences import AS_DISCORD
from cogs.base import GRADES, LANGUAGE_CHOICES, RULES_OPTION, Feature, rules_choices
from cogs.play import guide, new_game, options

_AS_DISCORD = app_commands.Choice(name=marked("Language: as in Discord"), value=AS_DISCORD)


class Play(Feature):
    @app_commands.command(
        description=marked("Start a game of Aces Up, or bring back the one in progress")
    )
    @app_commands.describe(
        difficulty=marked("Practise on a shuffle that can be won, with hints"),
        deal=marked("Practise on a numbered shuffle, or on the seed of an earlier game"),
        private=marked("Show the board to you alone"),
        rules=RULES_OPTION,
        together=marked("Put up one board that everyone in this channel plays"),
    )
    @app_commands.choices(difficulty=GRADES, rules=rules_choices())
    async def play(
        self,
        interaction: discord.Interaction,
        difficulty: str | None = None,
        deal: app_commands.Range[str, 1, 100] | None = None,
        private: bool | None = None,
        rules: str | None = None,
        together: bool = False,
    ) -> None:
        await self.serve(interaction, new_game.command, deal, difficulty, private, rules, together)

    @app_commands.command(description=marked("Learn the game in a minute"))
    async def help(self, interaction: discord.Interaction) -> None:
        await self.serve(interaction, guide.command)

    @app_commands.command(
        description=marked("Auto-discard, language, and a text board for screen readers")
    )
    @app_commands.describe(
        auto_discard=marked("Take every open discard after each press"),
        text_board=marked("Use Unicode and words in place of the card art"),
        language=marked("The language of your own screens"),
    )
    @app_commands.choices(language=[_AS_DISCORD, *LANGUAGE_CHOICES])
    async def preferences(
        self,
        interaction: discord.Interaction,
        auto_discard: bool | None = None,
        text_board: bool | None = None,
        language: str | None = None,
    ) -> None:
        await self.serve(interaction, options.command, auto_discard, text_board, language)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Play(bot))
