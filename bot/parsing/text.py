"""Undoing what keyboards, phones and Discord's markup do to text. Every reader starts here."""

import re
import unicodedata

_LOOKALIKES = {
    **dict.fromkeys("‐‑‒–—―−﹘﹣", "-"),
    **dict.fromkeys("‘’‚‛ʼ´′", "'"),
    **dict.fromkeys('“”„‟«»″「」"`', " "),
    **dict.fromkeys("•∙⋅・", "·"),
    **dict.fromkeys("→⇒⟶➔➜➝➞➡⮕", "->"),
    **dict.fromkeys("\ufe0e\ufe0f\u20e3", ""),  # these dress a character as an emoji
    "。": ".",
    "、": ",",
    "⁄": "/",
    "∶": ":",
}
_PLACE_SPELLINGS = {"&": "and", "saint": "st", "the": ""}
_MARKUP = re.compile(r"```(?:text|txt)\b|\|\||(?<![^\W_])[*_']+|[*_']+(?![^\W_])|^\s*>+ ")


def normalize(text: str) -> str:
    """Lower case, plain characters and single spaces, with no markup or closing full stop."""
    if not text.isascii():
        text = "".join(map(_plain_character, unicodedata.normalize("NFC", text)))
    text = _MARKUP.sub(" ", text.lower()).replace("`", " ").replace('"', " ")
    return " ".join(text.split()).rstrip(".!?,; ")


def place_key(name: str) -> str:
    """A normalized name without accents or punctuation. Other alphabets stay, to be refused."""
    letters = (it for it in unicodedata.normalize("NFKD", name) if not unicodedata.combining(it))
    words = re.sub(r"[-_/,.()·]", " ", "".join(letters).replace("'", "")).split()
    return " ".join(filter(None, (_PLACE_SPELLINGS.get(word, word) for word in words)))


def _plain_character(character: str) -> str:
    if character in _LOOKALIKES:
        return _LOOKALIKES[character]
    plain = unicodedata.normalize("NFKC", character)
    match unicodedata.category(character):
        case "Cf":
            return ""
        case "Nd":
            return str(unicodedata.decimal(character))
        case "No":
            # Left to Unicode, 1½ becomes 11/2 and 10² becomes 102.
            return f" {plain.replace('⁄', '/')}" if "⁄" in plain else character
    return plain
