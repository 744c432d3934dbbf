"""Making users' text harmless, and measuring text as Discord does."""

import re
import unicodedata

from bot.names import is_visible
from bot.ui.words import say

SPACER = "\u200b"  # an empty line that no client closes up

_JOINERS = "\u200c\u200d"  # needed by Persian, Indic scripts and emoji
_HARMLESS = re.compile(r"[\w .,'!?&+-]*")


def tidy(text: str) -> str:
    """One line, without controls, direction overrides or towers of accents."""
    kept, marks, text = [], 0, " ".join(text.split())
    if text and text.isascii() and text.isprintable():
        return text
    for char in text:
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= 3 and (category not in ("Cc", "Cf", "Cs") or char in _JOINERS):
            kept.append(char)
    return "".join(kept).strip() if is_visible(text) else say("(no name)")


def plain(text: str) -> str:
    """The text for use in markdown, where it shows as written and affects nothing around it.

    Anything unusual goes in a code span. There Discord draws no link, mention or emoji, and it
    counts once against the 199 elements that a client draws.
    """
    text = tidy(text)
    if _HARMLESS.fullmatch(text):
        shown = text.replace("_", r"\_")
    else:
        text = re.sub(r"[@<]|`(?=`)", "\\g<0>\u200b", text)
        shown = f"`` {text} ``" if "`" in text else f"`{text}`"
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in text):
        return f"\u2068{shown}\u2069"
    return shown


def length(text: str) -> int:
    """In UTF-16 units, which Discord's limits count: most emoji and decorative letters are two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"
