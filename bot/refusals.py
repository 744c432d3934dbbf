"""Refusals: things that a player asked for and cannot have."""

from enum import Enum


class Reason(Enum):
    """The base of every enum of reasons to refuse. `bot.ui` and the cogs put them in words."""


class Refusal(Exception):
    """A request that is not allowed, which is no bug. `facts` fill in its sentence."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
