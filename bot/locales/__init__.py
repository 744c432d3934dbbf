"""The gettext catalogues: a .po file for each language, and what `make words` compiles from it."""

import gettext
from functools import cache
from pathlib import Path

DOMAIN = "aces-up"
FOLDER = Path(__file__).parent
ENGLISH = "en"
LANGUAGES = (ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po")))
"""Named as Discord names a locale, or by its first part to serve every region."""


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """A language's translations, read at first use. What is missing stays in English."""
    try:
        with (FOLDER / f"{language}.mo").open("rb") as compiled:
            return gettext.GNUTranslations(compiled)
    except FileNotFoundError:
        return gettext.NullTranslations()


@cache
def language_for(locale: str) -> str:
    """The bot's language for one of Discord's locales, such as es-419."""
    return next((name for name in (locale, locale.split("-")[0]) if name in LANGUAGES), ENGLISH)
