"""Making users' text harmless, measuring text as Discord does, and putting it in an embed."""

import re
import unicodedata
from collections.abc import Iterable

import discord

from bot.names import END_ISOLATE, ISOLATE, is_visible, isolated
from bot.ui.words import say

SPACER = "\u200b"  # an empty line that no client closes up

_JOINERS = "\u200c\u200d"  # needed by Persian, Indic scripts and emoji
_HARMLESS = re.compile(r"[\w .,'!?&+-]*")


def tidy(text: str) -> str:
    """The text for a label, choice, title, author or footer: places that have no markdown."""
    return isolated(_one_line(text))


def _one_line(text: str) -> str:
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
    text = _one_line(text)
    if _HARMLESS.fullmatch(text):
        shown = text.replace("_", r"\_")
    else:
        text = re.sub(r"[@<]|`(?=`)", "\\g<0>\u200b", text)
        shown = f"`` {text} ``" if "`" in text else f"`{text}`"
    return isolated(shown)


def length(text: str) -> int:
    """The length in UTF-16 units, as Discord's limits count it: most emoji are two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    kept = text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore")
    if kept.count(ISOLATE) > kept.count(END_ISOLATE):  # left open, it would take in what follows
        return f"{kept[:-1]}…" if kept[-1] == ISOLATE else f"{kept[:-1]}…{END_ISOLATE}"
    return f"{kept}…"


def embed(title: str, lines: Iterable[str], colour: int) -> discord.Embed:
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)
