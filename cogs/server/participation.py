"""The settings' chart of how a server is doing."""

from statistics import fmean

import discord

from bot.services.server import participation
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import FELT
from bot.ui.words import decimal, say, say_count

_STEPS = 4  # rows of the chart above the one for nobody
_MOST_DOTS = 22  # that fit beside the scale on a phone


async def chart(request: Request) -> discord.Embed:
    if not (found := await participation.lately(request.ctx, request.player.server_id)):
        nobody = say("No daily of the last four weeks has closed with any players.")
        return discord.Embed(description=nobody, colour=FELT)
    players, most = found.players, max(found.players)
    heading = say_count(
        "Players of yesterday's daily", "Players a day, last {count} days", len(players)
    )
    lines = [
        "```\n{}\n```".format("\n".join(_plot(players))),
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
    return text.embed(heading, lines, FELT)


def _plot(players: list[int]) -> list[str]:
    """A dot for each day, or for the mean of two if there are many, in the scale's nearest row."""
    most, days = max(players), -(-len(players) // _MOST_DOTS)
    means = [fmean(players[max(end - days, 0) : end]) for end in range(len(players), 0, -days)]
    scale = sorted({-(-most * step // _STEPS) for step in range(_STEPS + 1)}, reverse=True)
    rows = [mean and min(scale[:-1], key=lambda mark: abs(mark - mean)) for mean in means[::-1]]
    gap = " " if len(rows) <= _MOST_DOTS // 2 else ""
    return [
        f"{mark:>{len(str(most))}}|{gap.join('•' if it == mark else ' ' for it in rows)}".rstrip()
        for mark in scale
    ]
