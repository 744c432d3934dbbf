"""A list of roles, as mentions or as typed names."""

import re
from collections.abc import Mapping

from bot.parsing.text import normalize
from bot.sentences import Refusal

_BETWEEN = re.compile(r"(?:[\s@,;&+/]|(?:and|vs|und|y|et|e)\b\.?)*")


def parse_roles(text: str, known: Mapping[int, str]) -> dict[int, str]:
    """The roles that the text names, in order and each once. `known` has their names by id."""
    spellings = [(f"<@&{role}>", role) for role in known]
    spellings += [(normalize(name).lstrip("@"), role) for role, name in known.items()]
    found: dict[int, str] = {}
    rest = normalize(text).lstrip("@")
    while rest:
        fitting = [it for it in spellings if it[0] and re.match(rf"{re.escape(it[0])}(?!\w)", rest)]
        longest = max((spelling for spelling, _ in fitting), key=len, default="")
        roles = [role for spelling, role in fitting if spelling == longest]
        if len(roles) != 1:
            raise Refusal(
                "I can't tell which role `{typed}` is. Type @ and pick each team from the list.",
                typed=rest.split()[0],
            )
        found[roles[0]] = known[roles[0]]
        rest = _BETWEEN.sub("", rest.removeprefix(longest), count=1)
    return found
