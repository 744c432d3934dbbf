"""/help: the whole game on one screen."""

from typing import NamedTuple

import discord

from bot.engine.cards import CARDS
from bot.engine.rules import Column
from bot.services.play.starting import Wish
from bot.storage.servers import PERSONAL
from bot.ui.request import Request
from bot.ui.screen import FELT, GREEN, Screen, button
from bot.ui.words import marked, say
from cogs.contests import daily
from cogs.play import new_game


class Example(NamedTuple):
    title: str
    layout: str  # four columns between bars, each from its foot to its top
    lesson: str

    @property
    def columns(self) -> tuple[Column, ...]:
        return tuple(tuple(CARDS[n] for n in cards.split()) for cards in self.layout.split("|"))


EXAMPLES = (
    Example(
        marked("1. Discard the lower card of a suit"),
        "4H | 9C | JH | 2S",
        marked("J♥\ufe0e beats 4♥\ufe0e, so press **✕4♥\ufe0e** to discard it."),
    ),
    Example(
        marked("2. Aces are high and never leave"),
        "AS | KS | 7D | 3S",
        marked(
            "A♠\ufe0e clears both K♠\ufe0e and 3♠\ufe0e. **Discard all** takes them in one press."
        ),
    ),
    Example(
        marked("3. Stuck? Deal"),
        "QC | 5D | 8H | TS",
        marked("Four suits are a *flash*. **Deal** puts a new card on every column."),
    ),
    Example(
        marked("4. Use a gap to dig"),
        "AD 6C | | KD | 9H",
        marked(
            "Any top card can move into a gap. "
            "Press **6♣\ufe0e→** to uncover A♦\ufe0e, which clears K♦\ufe0e. "
            "To choose the gap, or to move a card that could be discarded, press **Gap** first."
        ),
    ),
)
_COMMANDS = marked("""\
`/play` classic or practice
`/daily` the server's deal
`/duel` `/tournament` compete
`/leaderboard` `/stats`
`/history` `/verify` past games
`/preferences` `/privacy`
`/server` for admins""")


async def show(request: Request) -> None:
    grid = await request.grid()
    embed = discord.Embed(
        title=say("How to play Aces Up"),
        description=say(
            "**Discard all 48 cards that are not aces.** Only each column's *top* card, the "
            "one lowest on the screen, is in play. The game ends when the twelve deals are out "
            "and no move is left; your score is the cards discarded. Few shuffles are won, so "
            "start with an easy deal."
        ),
        colour=FELT,
    )
    for example in EXAMPLES:
        value = f"{grid.draw(example.columns)}\n{say(example.lesson)}"
        embed.add_field(name=say(example.title), value=value, inline=False)
    embed.add_field(name=say("Commands"), value=say(_COMMANDS), inline=False)
    row = [
        button(say("Easy deal"), new_game.start.id(Wish(None, "easy")), style=GREEN),
        new_game.play_button(),
    ]
    if request.player.server_id != PERSONAL:
        row.append(button(say("Daily"), daily.play.id()))
    await request.send(Screen([embed], [row]))
