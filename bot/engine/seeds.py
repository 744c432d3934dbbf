"""Seeds and the decks they give. A seed means the same deck for ever."""

import re
import secrets
from hashlib import sha256

from bot.engine.cards import CARDS, DECK, Card
from bot.sentences import Refusal, marked

MAX_DEAL_NUMBER = 2**31 - 1

_SECRET = re.compile(r"[0-9a-f]{32}")
_NUMBER = re.compile(r"#?([0-9]{1,12}|[0-9]{1,3}(?:[,_ ][0-9]{3}){1,3})")
_ACES_FIRST = DECK[-4:] + DECK[:-4]
_ASCII_NAMES = {card: name.encode() for name, card in CARDS.items()}


class BadSeedError(Refusal, ValueError):
    """The text is neither a deal number nor a secret seed."""


def parse_seed(text: str) -> str:
    """Return the seed in its one stored spelling, forgiving case, quotes, `#` and `1,000`."""
    text = text.strip().strip("`'\"").strip().lower()
    if _SECRET.fullmatch(text):
        return text
    if match := _NUMBER.fullmatch(text):
        number = int(re.sub(r"\D", "", match[1]))
        if 1 <= number <= MAX_DEAL_NUMBER:
            return str(number)
        raise BadSeedError(marked("Deal numbers run from 1 to {most}."), most=str(MAX_DEAL_NUMBER))
    raise BadSeedError(
        marked("A seed is a deal number from 1 to {most}, or exactly 32 hex digits (0-9, a-f)."),
        most=str(MAX_DEAL_NUMBER),
    )


def new_secret_seed() -> str:
    return secrets.token_hex(16)


def is_secret(seed: str) -> bool:
    return len(seed) == 32


def fingerprint(seed: str) -> str:
    """What is published while a seed is hidden, so that it cannot be swapped later."""
    return sha256(seed.encode()).hexdigest()


def deck_for(seed: str) -> tuple[Card, ...]:
    """The 52 cards in the order dealt, for a seed as `parse_seed` spells it."""
    if is_secret(seed):
        prefix = f"{seed}:".encode()
        return tuple(sorted(DECK, key=lambda card: sha256(prefix + _ASCII_NAMES[card]).digest()))
    cards = list(_ACES_FIRST)
    state = int(seed)
    for n in range(52, 1, -1):
        state = (214013 * state + 2531011) % 2**32
        position = ((state >> 16) & 0x7FFF) % n
        cards[position], cards[n - 1] = cards[n - 1], cards[position]
    return tuple(reversed(cards))
