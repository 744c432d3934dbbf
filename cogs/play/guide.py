"""/help: the whole game on one screen."""

from typing import NamedTuple

import discord

from bot.engine.cards import CARDS
from bot.engine.rules import Column
from bot.storage.servers import PERSONAL
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GREEN, Screen, button


class Example(NamedTuple):
    title: str
    layout: str  # four columns between bars, each from its foot to its top
    lesson: str

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(tuple(CARDS[n] for n in cards.split()) for cards in self.layout.split("|"))


EXAMPLES = (
    Example(
        "1. Discard the lower card of a suit",
        "4H | 9C | JH | 2S",
        "J♥ beats 4♥, so press **✕4♥** to discard it.",
    ),
    Example(
        "2. Aces are high and never leave",
        "AS | KS | 7D | 3S",
        "A♠ clears both K♠ and 3♠. **Discard all** takes them in one press.",
    ),
    Example(
        "3. Stuck? Deal",
        "QC | 5D | 8H | TS",
        "Four suits are a *flash*. **Deal** puts a new card on every column.",
    ),
    Example(
        "4. Use a gap to dig",
        "AD 6C | | KD | 9H",
        "Any top card can move into a gap. Press **6♣→** to uncover A♦, which clears K♦. "
        "To choose the gap, or to move a card that could be discarded, press **Gap** first.",
    ),
)
_COMMANDS = """\
`/play` classic or practice
`/daily` the server's deal
`/duel` `/tournament` compete
`/leaderboard` `/stats`
`/history` `/verify` past games
`/preferences` `/privacy`
`/server` for admins"""


async def show(request: Request) -> None:
    grid = await request.grid()
    embed = discord.Embed(
        title="How to play Aces Up",
        description=(
            "**Discard all 48 cards that are not aces.** Only each column's *top* card, the "
            "one lowest on the screen, is in play. The game ends when the twelve deals are out "
            "and no move is left; your score is the cards discarded. Few shuffles are won, so "
            "start with an easy deal."
        ),
        colour=FELT,
    )
    for example in EXAMPLES:
        value = f"{grid.draw(example.columns)}\n{text.suits(example.lesson)}"
        embed.add_field(name=example.title, value=value, inline=False)
    embed.add_field(name="Commands", value=_COMMANDS, inline=False)
    row = [
        button("Easy deal", "play", "easy", style=GREEN),
        button("Play", "play", "classic", style=BLUE),
    ]
    if request.player.server_id != PERSONAL:
        row.append(button("Daily", "daily"))
    await request.send(Screen([embed], [row]))
