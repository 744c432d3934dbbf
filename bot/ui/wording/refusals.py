"""Putting a refusal into words."""

from bot.refusals import Refusal
from bot.ui import text
from bot.ui.words import Wordings, say


def sentence_for(refusal: Refusal, wordings: Wordings) -> str:
    """The sentence that the player reads. What they typed is quoted as plain text."""
    facts = refusal.facts
    if "typed" in facts:
        facts = {**facts, "typed": text.plain(str(facts["typed"]))}
    wording = wordings[refusal.reason]
    return say(wording, **facts) if isinstance(wording, str) else wording(**facts)
