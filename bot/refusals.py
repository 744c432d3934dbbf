"""Refusals: things that a player asked for and cannot have."""

from enum import Enum


class Reason(Enum):
    """Each part of the bot lists its own. They are put into words at the edge."""


class Refusal(Exception):
    """Not a fault. `facts` are the named arguments of the reason's sentence."""

    def __init__(self, reason: Reason, **facts: object) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts
