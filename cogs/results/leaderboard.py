"""/leaderboard."""

from typing import NamedTuple

import discord

from bot.services.results import leaderboards
from bot.storage.rankings import Line
from bot.ui import ranked_lists, text
from bot.ui.request import Request
from bot.ui.screen import BLUE, GOLD, Component, Screen, button, menu, pager

FAME = "fame"


class Leaderboard(NamedTuple):
    title: str
    figures: ranked_lists.Figures
    way_in: str


def _medals(line: Line) -> str:
    return f"**{line.first}** gold, {line.second} silver, {line.third} bronze"


_DAILY = "Finish a `/daily` to get on this board."
_TOURNAMENT = "Finish in the top three of a `/tournament` to get on this board."
LEADERBOARDS = {
    "today": Leaderboard(
        "Today's daily", lambda line: f"**{line.first}**{' 🏆' * line.second}", _DAILY
    ),
    "week": Leaderboard("Daily points this week", ranked_lists.points, _DAILY),
    "month": Leaderboard("Daily points this month", ranked_lists.points, _DAILY),
    "all": Leaderboard("Daily points of all time", ranked_lists.points, _DAILY),
    "streaks": Leaderboard(
        "Daily streaks",
        lambda line: f"**{text.count(int(line.first), 'day')}** (best {line.second})",
        "Play a `/daily` to its end to start a streak.",
    ),
    "wins": Leaderboard(
        "Classic wins",
        lambda line: f"**{line.first}** in {text.count(line.second, 'game')}",
        "Finish a classic game with `/play` to get on this board.",
    ),
    "average": Leaderboard(
        "Classic average score",
        lambda line: f"**{line.first:.2f}** over {line.second:,} games",
        f"Finish {leaderboards.LEAST_GAMES_FOR_AVERAGE} classic games to get on this board.",
    ),
    "medals": Leaderboard("Tournament medals", _medals, _TOURNAMENT),
}
TITLES = {name: board.title for name, board in LEADERBOARDS.items()} | {FAME: "Hall of fame"}


async def show(request: Request, name: str) -> None:
    request.require_server()
    await request.send(await _screen(request, name, 0), private=False)


async def turn_page(request: Request, caller_id: int, name: str, number: int) -> None:
    """The caller turns their own message. Anyone else gets a private one, with their own place."""
    screen = await _screen(request, name, number)
    await (request.update if caller_id == request.player.id else request.send)(screen)


async def switch(request: Request, caller_id: int, name: str) -> None:
    await turn_page(request, caller_id, name, 0)


async def _screen(request: Request, name: str, number: int) -> Screen:
    embed = discord.Embed(title=TITLES[name], colour=GOLD)
    if name == FAME:
        embed.description, is_last = await _fame(request, number)
    else:
        board = LEADERBOARDS[name]
        page = await leaderboards.leaderboard(request.ctx, request.player, name, number)
        number, is_last = page.number, page.is_last
        lines = ranked_lists.ranked(page, board.figures) or "Nobody is here yet. Be the first!"
        embed.description = lines if page.own else f"{lines}\n\n{board.way_in}"
        embed.set_footer(
            text=f"{ranked_lists.page_count(page)} · for {text.tidy(request.player.name)}"
        )
    return Screen(
        [embed],
        [
            [menu("Another board", TITLES.items(), "board", request.player.id, chosen=name)],
            [*pager(number, is_last, "page", request.player.id, name), *_invitation(name)],
        ],
    )


async def _fame(request: Request, number: int) -> tuple[str, bool]:
    shown, more = await leaderboards.hall_of_fame(request.ctx, request.player.server_id, number)
    lines = [
        f"{text.plain(contest.name)} · {text.moment(contest.ends_at, 'D')}\n"
        + (ranked_lists.podium(winners, 450, most_names=25) or "Its winner is no longer listed.")
        for contest, winners in shown
    ]
    return "\n\n".join(lines) or "No winners yet. `/tournament list` shows what is on.", not more


def _invitation(name: str) -> list[Component]:
    if name in ("medals", FAME):
        return []
    if name in ("wins", "average"):
        return [button("Play", "play", "classic", style=BLUE)]
    return [button("Play the daily", "daily", style=BLUE)]
