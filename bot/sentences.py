"""Sentences for players, from code that has no language of its own. `bot.ui.words` says them.

`make words` lists the literal message of each `Sentence`, `Refusal` and `marked`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


def marked(message: str) -> str:
    """List a message in the catalogues, and return it unchanged to be translated later."""
    return message


def moment(seconds: float, style: str = "R") -> str:
    """A time that each reader sees in their own zone and language."""
    return f"<t:{int(seconds)}:{style}>"


@dataclass(init=False)
class Sentence:
    """An English message and its named arguments, one of which may be another sentence."""

    message: str
    facts: Mapping[str, object]

    def __init__(self, message: str, /, **facts: object) -> None:
        self.message, self.facts = message, facts

    def __str__(self) -> str:
        return self.message.format_map(self.facts) if self.facts else self.message


class Refusal(Exception):
    """A request that is not allowed, which is no bug. The player reads its sentence.

    A cog may add buttons to go under it.
    """

    def __init__(self, message: str, /, *buttons: dict[str, Any], **facts: object) -> None:
        super().__init__(message)
        self.sentence, self.buttons = Sentence(message, **facts), buttons

    def __str__(self) -> str:
        return str(self.sentence)
