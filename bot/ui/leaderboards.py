"""/leaderboard."""

from typing import NamedTuple

import discord

from bot.services import rankings
from bot.storage.rankings import Line
from bot.ui import tables, text
from bot.ui.exchange import Exchange
from bot.ui.screen import BLUE, GOLD, Component, Screen, button, menu, pager

FAME = "fame"


class Board(NamedTuple):
    title: str
    figures: tables.Figures
    way_in: str


def _medals(line: Line) -> str:
    return f"**{line.first}** gold, {line.second} silver, {line.third} bronze"


_DAILY = "Finish a `/daily` to get on this board."
_TOURNAMENT = "Finish in the top three of a `/tournament` to get on this board."
BOARDS = {
    "today": Board("Today's daily", lambda line: f"**{line.first}**{' 🏆' * line.second}", _DAILY),
    "week": Board("Daily points this week", tables.points, _DAILY),
    "month": Board("Daily points this month", tables.points, _DAILY),
    "all": Board("Daily points of all time", tables.points, _DAILY),
    "streaks": Board(
        "Daily streaks",
        lambda line: f"**{text.count(int(line.first), 'day')}** (best {line.second})",
        "Play a `/daily` to its end to start a streak.",
    ),
    "wins": Board(
        "Classic wins",
        lambda line: f"**{line.first}** in {text.count(line.second, 'game')}",
        "Finish a classic game with `/play` to get on this board.",
    ),
    "average": Board(
        "Classic average score",
        lambda line: f"**{line.first:.2f}** over {line.second:,} games",
        f"Finish {rankings.LEAST_GAMES_FOR_AVERAGE} classic games to get on this board.",
    ),
    "medals": Board("Tournament medals", _medals, _TOURNAMENT),
}
TITLES = {name: board.title for name, board in BOARDS.items()} | {FAME: "Hall of fame"}


async def show(ex: Exchange, name: str) -> None:
    ex.require_server()
    await ex.send(await _screen(ex, name, 0), private=False)


async def turn_page(ex: Exchange, caller_id: int, name: str, number: int) -> None:
    """The caller turns their own message. Anyone else gets a private one, with their own place."""
    screen = await _screen(ex, name, number)
    await (ex.update if caller_id == ex.player.id else ex.send)(screen)


async def switch(ex: Exchange, caller_id: int, name: str) -> None:
    await turn_page(ex, caller_id, name, 0)


async def _screen(ex: Exchange, name: str, number: int) -> Screen:
    embed = discord.Embed(title=TITLES[name], colour=GOLD)
    if name == FAME:
        embed.description, is_last = await _fame(ex, number)
    else:
        board = BOARDS[name]
        page = await rankings.leaderboard(ex.ctx, ex.player, name, number)
        number, is_last = page.number, page.is_last
        lines = tables.ranked(page, board.figures) or "Nobody is here yet. Be the first!"
        embed.description = lines if page.own else f"{lines}\n\n{board.way_in}"
        embed.set_footer(text=f"{tables.page_count(page)} · for {text.tidy(ex.player.name)}")
    return Screen(
        [embed],
        [
            [menu("Another board", TITLES.items(), "board", ex.player.id, chosen=name)],
            [*pager(number, is_last, "page", ex.player.id, name), *_invitation(name)],
        ],
    )


async def _fame(ex: Exchange, number: int) -> tuple[str, bool]:
    shown, more = await rankings.hall_of_fame(ex.ctx, ex.player.server_id, number)
    lines = [
        f"{text.plain(contest.name)} · {text.moment(contest.ends_at, 'D')}\n"
        + (tables.podium(winners, 450, most_names=25) or "Its winner is no longer listed.")
        for contest, winners in shown
    ]
    return "\n\n".join(lines) or "No winners yet. `/tournament list` shows what is on.", not more


def _invitation(name: str) -> list[Component]:
    if name in ("medals", FAME):
        return []
    if name in ("wins", "average"):
        return [button("Play", "play", "classic", style=BLUE)]
    return [button("Play the daily", "daily", style=BLUE)]
