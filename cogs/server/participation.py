"""The settings' chart of how a server is doing."""

from statistics import fmean

import discord

from bot.services.server import participation
from bot.ui.request import Request
from bot.ui.screen import FELT
from bot.ui.words import decimal, say, say_count

_BARS = "·▁▂▃▄▅▆▇█"  # the first is for a day with nobody


async def chart(request: Request) -> list[discord.Embed]:
    """The chart of players a day, or nothing until a daily with players has closed."""
    if not (found := await participation.lately(request.ctx, request.player.server_id)):
        return []
    players, most = found.players, max(found.players)
    heading = say_count(
        "Players of yesterday's daily", "Players a day, last {count} days", len(players)
    )
    bars = "".join(_BARS[-(-count * (len(_BARS) - 1) // most)] for count in players)
    lines = [
        f"`{bars}`",
        say(
            "Yesterday **{latest}** · average {average} · most {most}",
            latest=players[-1],
            average=decimal(fmean(players)),
            most=most,
        ),
        say(
            "Newcomers: **{new}**, of whom **{returned}** came back for another daily",
            new=found.newcomers,
            returned=found.returned,
        )
        if found.newcomers
        else say("Newcomers: none"),
    ]
    return [discord.Embed(title=heading, description="\n".join(lines), colour=FELT)]
