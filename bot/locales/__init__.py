"""The gettext catalogues. `make words` writes the template, aces-up.pot, from the source."""

import gettext
from functools import cache
from pathlib import Path

DOMAIN = "aces-up"
FOLDER = Path(__file__).parent
ENGLISH = "en"


@cache
def catalogue(language: str) -> gettext.NullTranslations:
    """Read when first used. A language or an entry that is missing falls back to the source."""
    return gettext.translation(DOMAIN, FOLDER, [language], fallback=True)
