"""Small pieces of wording, and making users' text harmless."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date

SPACER = "\u200b"  # an empty line that no client closes up
FINGERPRINT = "Fingerprint, to prove the deal is fixed"
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}

_JOINERS = "\u200c\u200d"  # needed by Persian, Indic scripts and emoji
_AS_TEXT = {ord(suit): f"{suit}\ufe0e" for suit in "♣♦♥♠"}
_HARMLESS = re.compile(r"[\w .,'!?&+-]*")


def tidy(text: str) -> str:
    """One line, without controls, direction overrides or towers of accents."""
    kept, marks = [], 0
    for char in " ".join(text.split()):
        category = unicodedata.category(char)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if marks <= 3 and (category not in ("Cc", "Cf", "Cs") or char in _JOINERS):
            kept.append(char)
    return "".join(kept).strip() or "(no name)"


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


def suits(text: str) -> str:
    """Ask for suits in the colour of the text: as emoji, ♠ and ♣ vanish on the dark theme."""
    return text.translate(_AS_TEXT)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def listed(items: Iterable[str]) -> str:
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last


def moment(seconds: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{int(seconds)}:{style}>"


def day_name(iso_date: str) -> str:
    day = date.fromisoformat(iso_date)
    return f"{day:%a} {day.day} {day:%b %Y}"
