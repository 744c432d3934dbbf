"""The post that ends a season."""

from datetime import date
from typing import get_args

import discord

from bot.client import AcesUp
from bot.services.results import finales
from bot.services.scheduler.deliveries import tell_managers
from bot.storage.results.bulletins import Award, NamedPlayer
from bot.storage.sending.messages import Message
from bot.ui import ranked_lists, text
from bot.ui.screen import GOLD, Screen, button, one_row
from bot.ui.words import listed, month_name, percent, say, say_count
from cogs import live, routes, shortcuts

MOST_MENTIONED = 10
MOST_LISTED = 5  # of those with a medal, so that the post fits a phone's screen


async def _prepare(bot: AcesUp, message: Message) -> live.Decision:
    has_news = await finales.give_awards(bot.ctx, await live.contest_of(bot, message))
    return "send" if has_news else "drop"


@live.kind("finale", prepare=_prepare, on_failed=tell_managers)
async def draw(bot: AcesUp, message: Message) -> Screen:
    """The message's contest is the season's last daily."""
    last = await live.contest_of(bot, message)
    champions, table, awards = await finales.finale(bot.ctx, last)
    month = month_name(date.fromisoformat(last.name))
    embed = discord.Embed(title=say("🏆 Season · {month} · final", month=month), colour=GOLD)
    top = table._replace(
        lines=[it for it in table.lines[:MOST_LISTED] if it.place in ranked_lists.MEDALS]
    )
    lines = ranked_lists.ranked(top, lambda it: f"**{round((it.score or 0) / 10)}**")
    embed.description = lines or say("Its winner is no longer listed.")
    embed.set_footer(
        text=say_count("{count} player", "{count} players", table.players + table.unlisted)
    )
    given = [
        _award(tied)
        for kind in get_args(Award)
        if (tied := [it for it in awards if it.reason == kind])
    ]
    if given:
        embed.add_field(name=say("Best of the rest"), value="\n".join(given), inline=False)
    ping = [player_id for player_id, _, _ in champions[:MOST_MENTIONED]]
    content = None
    if champions:
        content = say_count(
            "👑 {names} is the champion of {month}!",
            "👑 {names} are champions of {month}!",
            len(champions),
            names=listed((f"<@{it}>" for it in ping), len(champions) - len(ping)),
            month=month,
        )
    whole = button(say("Whole table"), routes.season_page.id(0, last.name[:7], 0))
    return Screen(
        [embed], [one_row((shortcuts.play_daily(), say("Play")), (whole, "📊"))], content, ping
    )


def _award(tied: list[NamedPlayer]) -> str:
    names, figure = listed(text.plain(it.name) for it in tied), tied[0].figure
    match tied[0].reason:
        case "accurate":
            return say("🎯 Most accurate: {names} ({share})", names=names, share=percent(figure))
        case "improved":
            return say_count(
                "📈 Most improved: {names} (later days averaged {count} point more)",
                "📈 Most improved: {names} (later days averaged {count} points more)",
                figure,
                names=names,
            )
        case "streak":
            return say("🔥 Longest streak: {names} ({days} days)", names=names, days=figure)
    return say("🃏 Most dailies won: {names} ({wins})", names=names, wins=figure)
