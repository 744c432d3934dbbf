"""A game's account in words: how the cards fell, and what the choices cost."""

from bot.engine.account import Account
from bot.storage.games import Game
from bot.storage.results.accounts import Figures
from bot.ui.words import decimal, marked, percent, say

USUAL = 0.5  # luck within this many cards is not worth a number
TELLING = 5  # cards lost, beyond which the choices may be the story, and come first
LONGEST_BAR = 4


def summary(figures: Figures | Account, game: Game) -> str:
    """Two short sentences. Neither says "you", as others can read them."""
    luck = say("🎲 The cards were about as good as usual.")
    cards = decimal(abs(figures.luck), 0)
    if figures.luck > USUAL:
        luck = say("🍀 The cards were **{cards} better** than usual.", cards=cards)
    elif figures.luck < -USUAL:
        luck = say("🌧️ The cards were **{cards} worse** than usual.", cards=cards)
    skill = say("💎 **Flawless:** no choice cost a card.")
    if figures.lost and game.was_stopped:
        skill = say(
            "🎯 The early close, with any choices, cost **{cards}**.", cards=cost(figures.lost)
        )
    elif figures.lost:
        message = marked("🎯 Choices cost **{cards}** ({accuracy} accurate).")
        if game.outcome not in ("won", "over"):
            message = marked(
                "🎯 Choices and stopping early cost **{cards}** ({accuracy} accurate)."
            )
        skill = say(message, cards=cost(figures.lost), accuracy=percent(figures.accuracy))
    choices_decided = figures.lost > max(abs(figures.luck), TELLING)
    return f"{skill}\n{luck}" if choices_decided else f"{luck}\n{skill}"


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
    return "\n".join([say("**Deal by deal** (0 is the opening)"), legend, *lines])
