"""The descriptions and choices of commands, in each language. Their names are the same in all."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation

from bot import locales

_TRANSLATED = (
    TranslationContextLocation.command_description,
    TranslationContextLocation.group_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
)


class Catalogues(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED:
            return None
        translated = locales.catalogue(locales.language_for(locale.value)).gettext(string.message)
        return None if translated == string.message else translated
