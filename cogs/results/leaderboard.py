"""/leaderboard."""

from functools import partial
from typing import Annotated, NamedTuple

import discord

from bot.services.results import leaderboards
from bot.storage.rankings import Line
from bot.ui import ranked_lists, text, titles
from bot.ui.request import Request
from bot.ui.routes import PageNumber, one_of, route
from bot.ui.screen import BLUE, GOLD, Component, Screen, button, menu, pager
from bot.ui.words import marked, moment, say, say_count
from cogs.contests import daily
from cogs.play import new_game

FAME = "fame"


class Leaderboard(NamedTuple):
    title: str
    figures: ranked_lists.Figures
    way_in: str


def _medals(line: Line) -> str:
    return say(
        "**{gold}** gold, {silver} silver, {bronze} bronze",
        gold=line.first,
        silver=line.second,
        bronze=line.third,
    )


_DAILY = marked("Finish a `/daily` to get on this board.")
_TOURNAMENT = marked("Finish in the top three of a `/tournament` to get on this board.")
LEADERBOARDS = {
    "today": Leaderboard(
        marked("Today's daily"), lambda line: f"**{line.first}**{' 🏆' * line.second}", _DAILY
    ),
    "week": Leaderboard(marked("Daily points this week"), ranked_lists.points, _DAILY),
    "month": Leaderboard(marked("Daily points this month"), ranked_lists.points, _DAILY),
    "all": Leaderboard(marked("Daily points of all time"), ranked_lists.points, _DAILY),
    "streaks": Leaderboard(
        marked("Daily streaks"),
        lambda line: say_count(
            "**{count} day** (best {best})",
            "**{count} days** (best {best})",
            int(line.first),
            best=line.second,
        ),
        marked("Play a `/daily` to its end to start a streak."),
    ),
    "wins": Leaderboard(
        marked("Classic wins"),
        lambda line: say_count(
            "**{wins}** in {count} game",
            "**{wins}** in {count} games",
            line.second,
            wins=line.first,
        ),
        marked("Finish a classic game with `/play` to get on this board."),
    ),
    "average": Leaderboard(
        marked("Classic average score"),
        lambda line: say_count(
            "**{average}** over {count} game",
            "**{average}** over {count} games",
            line.second,
            average=f"{line.first:.2f}",
        ),
        marked("Finish {least} classic games to get on this board."),
    ),
    "medals": Leaderboard(marked("Tournament medals"), _medals, _TOURNAMENT),
}
TITLES = {name: it.title for name, it in LEADERBOARDS.items()} | {FAME: marked("Hall of fame")}

Name = Annotated[str, one_of(TITLES)]


async def show(request: Request, name: str) -> None:
    request.require_server()
    await request.send(await _screen(request, name, 0), private=False)


@route("page")
async def turn_page(request: Request, caller_id: int, name: Name, number: PageNumber) -> None:
    """The caller turns their own message. Anyone else gets a private one, with their own place."""
    screen = await _screen(request, name, number)
    await (request.update if caller_id == request.player.id else request.send)(screen)


@route("board")
async def switch(request: Request, caller_id: int, name: Name) -> None:
    await turn_page(request, caller_id, name, 0)


async def _screen(request: Request, name: str, number: int) -> Screen:
    embed = discord.Embed(title=say(TITLES[name]), colour=GOLD)
    if name == FAME:
        embed.description, is_last = await _fame(request, number)
    else:
        leaderboard = LEADERBOARDS[name]
        page = await leaderboards.leaderboard(request.ctx, request.player, name, number)
        number, is_last = page.number, page.is_last
        lines = ranked_lists.ranked(page, leaderboard.figures) or say(
            "Nobody is here yet. Be the first!"
        )
        way_in = say(leaderboard.way_in, least=leaderboards.LEAST_GAMES_FOR_AVERAGE)
        embed.description = lines if page.own else f"{lines}\n\n{way_in}"
        viewer = say("for {name}", name=text.tidy(request.player.name))
        embed.set_footer(text=f"{ranked_lists.page_count(page)} · {viewer}")
    caller = request.player.id
    options = [(say(title), switch.id(caller, key)) for key, title in TITLES.items()]
    return Screen(
        [embed],
        [
            [menu(say("Another board"), options, switch.id(caller, name))],
            [*pager(number, is_last, partial(turn_page.id, caller, name)), *_invitation(name)],
        ],
    )


async def _fame(request: Request, number: int) -> tuple[str, bool]:
    shown, more = await leaderboards.hall_of_fame(request.ctx, request.player.server_id, number)
    lines = [
        f"{titles.of_contest(contest)} · {moment(contest.ends_at, 'D')}\n"
        + (
            ranked_lists.podium(winners, 450, most_names=25)
            or say("Its winner is no longer listed.")
        )
        for contest, winners in shown
    ]
    return "\n\n".join(lines) or say(
        "No winners yet. `/tournament list` shows what is on."
    ), not more


def _invitation(name: str) -> list[Component]:
    if name in ("medals", FAME):
        return []
    if name in ("wins", "average"):
        return [new_game.play_button()]
    return [button(say("Play the daily"), daily.play.id(), style=BLUE)]
