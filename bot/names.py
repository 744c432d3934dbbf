"""Telling a name from one that shows as nothing."""

import unicodedata

# Letters and symbols that are drawn as empty space: Hangul fillers, blank Braille, a null note.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"


def is_visible(name: str) -> bool:
    return any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS for char in name)
