"""A circle's season: the month's points among its friends, their streaks, and the last winner."""

import discord

from bot.sentences import moment
from bot.services import circles
from bot.services.circles import CircleSeason
from bot.storage.results.rankings import Page
from bot.ui import ranked_lists, text
from bot.ui.request import Request
from bot.ui.screen import GOLD, Screen
from bot.ui.words import listed, say, season_name
from cogs.contests import season_points


async def draw(request: Request) -> Screen:
    season = await circles.season(request.ctx, request.player.channel_id)
    played = [line for line in season.lines if line.games]
    ranking = ranked_lists.ranked(
        Page(played, 0, len(played), None),
        lambda line: ranked_lists.season_points(line) + flame(line.streak),
    )
    waiting = [
        f"▫️ {text.plain(line.name)} · {say('no points yet')}{flame(line.streak)}"
        for line in season.lines
        if not line.games
    ]
    table = "\n".join(filter(None, [ranking, *waiting]))
    paragraphs = [
        table or say("Nobody is in this chat's circle yet. **Play** on its card joins it."),
    ]
    if season.last_points:
        paragraphs.append(_last_winners(season))
    paragraphs.append(say("As of {when}.", when=moment(request.ctx.now(), "f")))
    title = f"👥 {say('Season · {month}', month=season_name(season.month))}"
    description = f"\n{text.SPACER}\n".join(paragraphs)
    embed = discord.Embed(title=title, description=description, colour=GOLD)
    return Screen([embed], [[season_points.explain_button()]])


def flame(streak: int) -> str:
    """A streak's length to follow a name, or nothing for one day or none."""
    return f" · 🔥 {streak}" if streak > 1 else ""


def _last_winners(season: CircleSeason) -> str:
    month = season_name(season.last_month)
    if not season.last_winners:
        return say("🏆 The winner of {month} has left the circle.", month=month)
    return say(
        "🏆 First in {month}: {names}, with **{points}** points",
        month=month,
        names=listed([text.plain(name) for name in season.last_winners]),
        points=round(season.last_points / 10),
    )
