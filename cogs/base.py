"""What the cogs share."""

from collections.abc import Callable
from typing import TypeVar

from discord import app_commands
from discord.ext import commands

from bot.client import AcesUp
from bot.engine.grading import Grade
from bot.engine.variants import VARIANTS
from bot.locales import LANGUAGES
from bot.sentences import marked
from bot.ui.words import language_name

T = TypeVar("T")

GRADES = [app_commands.Choice(name=grade.value, value=grade.value) for grade in Grade]
LANGUAGE_CHOICES = [app_commands.Choice(name=language_name(it), value=it) for it in LANGUAGES]
RULES_OPTION = marked("Classic if left out")


class Feature(commands.Cog):
    def __init__(self, bot: AcesUp) -> None:
        self.bot = bot
        self.serve = bot.admission.serve
        self.suggest = bot.admission.suggest


def rules_choices() -> list[app_commands.Choice[str]]:
    """What a command's `rules` option offers."""
    return [app_commands.Choice(name=it.choice, value=str(name)) for name, it in VARIANTS.items()]


def in_servers() -> Callable[[T], T]:
    """Offer a command only where the bot is a member. `guild_only` would not narrow it."""
    contexts = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    installs = app_commands.allowed_installs(guilds=True, users=False)
    return lambda command: contexts(installs(command))


def among_people() -> Callable[[T], T]:
    """Offer a command in servers and in DMs with friends, but not in the bot's own DM."""
    return app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
