"""A game's account in words: how the cards fell, and what the choices cost."""

from bot.engine.account import Account
from bot.storage.results.accounts import Figures
from bot.ui.words import decimal, percent, say

USUAL = 0.5  # luck within this many cards is not worth a number
LONGEST_BAR = 4


def summary(figures: Figures | Account) -> str:
    """Two short sentences. Neither says "you", as others can read them."""
    luck = say("🎲 The cards were about as good as usual.")
    cards = decimal(abs(figures.luck), 0)
    if figures.luck > USUAL:
        luck = say("🍀 The cards were **{cards} better** than usual.", cards=cards)
    elif figures.luck < -USUAL:
        luck = say("🌧️ The cards were **{cards} worse** than usual.", cards=cards)
    skill = say("💎 **Flawless:** no choice cost a card.")
    if figures.lost:
        skill = say(
            "🎯 Choices cost **{cards}** ({accuracy} accurate).",
            cards=cost(figures.lost),
            accuracy=percent(figures.accuracy),
        )
    return f"{luck}\n{skill}"


def cost(cards: float) -> str:
    """Never 0 for a choice that cost something."""
    return decimal(cards, 1 if cards >= 0.1 else 2)


def chart(account: Account) -> str:
    """A line for the opening and for each deal, with a mark for about each card."""
    lines = []
    for number, stage in enumerate(account.stages):
        luck = ("🟩" if stage.luck > 0 else "🟧") * min(round(abs(stage.luck)), LONGEST_BAR)
        lost = "❌" * min(max(round(stage.lost), stage.lost >= 0.25), LONGEST_BAR - 1)
        lines.append(f"`{str(number).rjust(2, chr(0xA0))}` {luck + lost or '▫️'}")
    legend = say("🟩 lucky 🟧 unlucky ❌ mistake")
    return "\n".join([legend, *lines])
