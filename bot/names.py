"""Names that show as nothing, and names that are written from right to left."""

import unicodedata

# Letters and symbols that are drawn as empty space: Hangul fillers, blank Braille, a null note.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_RIGHT_TO_LEFT = ("R", "AL", "AN")  # Hebrew, Arabic, and Arabic's digits
ISOLATE, END_ISOLATE = "\u2068", "\u2069"  # text between them cannot reorder its neighbours


def isolated(text: str) -> str:
    """Wrap right-to-left text in isolates, so that it cannot swap places with a score."""
    if not text.isascii() and any(unicodedata.bidirectional(it) in _RIGHT_TO_LEFT for it in text):
        return f"{ISOLATE}{text}{END_ISOLATE}"
    return text


def without_isolates(name: str) -> str:
    """The name as it was before it was prepared for a screen."""
    return name.replace(ISOLATE, "").replace(END_ISOLATE, "")


def is_visible(name: str) -> bool:
    return any(unicodedata.category(char)[0] in "LNPS" and char not in _BLANKS for char in name)
