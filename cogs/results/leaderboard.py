"""/leaderboard."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Annotated, NamedTuple

import discord

from bot.engine.par import LOSS_OVER_PAR
from bot.engine.rules import Variant
from bot.services.results import leaderboards
from bot.services.results.leaderboards import Honour
from bot.services.server import moderation
from bot.storage.results.rankings import Line
from bot.ui import ranked_lists, text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, one_of, route
from bot.ui.screen import GOLD, Component, Screen, flow, menu, pager
from bot.ui.wording import par, titles
from bot.ui.words import decimal, marked, moment, month_name, say, say_count
from cogs import shortcuts
from cogs.contests import standings

FAME = "fame"


class Leaderboard(NamedTuple):
    title: str
    figures: ranked_lists.Figures
    way_in: str
    invitation: Callable[[], Component] | None = lambda: shortcuts.play_daily()
    explanation: str = ""
    has_medals: bool = True  # for its first places, of those whose first figure is not 0


def _streak(line: Line) -> str:
    one, best = int(line.first), line.second
    return say_count(
        "**{count} day** (best {best})", "**{count} days** (best {best})", one, best=best
    )


def _wins(line: Line) -> str:
    return say_count(
        "**{wins}** in {count} game", "**{wins}** in {count} games", line.second, wins=line.first
    )


def _average(line: Line) -> str:
    return say_count(
        "**{average}** over {count} game",
        "**{average}** over {count} games",
        line.second,
        average=decimal(line.first, 2),
    )


def medals(gold: float, silver: int, bronze: int) -> str:
    counts = zip(ranked_lists.MEDALS.values(), (gold, silver, bronze), strict=True)
    return " ".join(f"{medal} {count}" for medal, count in counts if count)


_DAILY = marked("Finish a `/daily` to get on this board.")
LEADERBOARDS = {
    "season": Leaderboard(
        marked("Season: this month"),
        ranked_lists.season_points,
        marked("Play a `/daily`: its points come when the day closes."),
        explanation=marked(
            "A day gives up to 100 points, for the share of players that you beat. "
            "Your best 20 days count."
        ),
    ),
    "today": Leaderboard(marked("Today's daily"), standings.daily_figures, _DAILY),
    "streaks": Leaderboard(
        marked("Daily streaks"), _streak, marked("Play a `/daily` to its end to start a streak.")
    ),
    "week": Leaderboard(marked("Daily scores: this week"), ranked_lists.points, _DAILY),
    "month": Leaderboard(marked("Daily scores: this month"), ranked_lists.points, _DAILY),
    "all": Leaderboard(marked("Daily scores: all time"), ranked_lists.points, _DAILY),
    "wins": Leaderboard(
        marked("Classic: wins"),
        _wins,
        marked("Win a ranked game with `/play` to get on this board."),
        lambda: shortcuts.play_ranked(),
    ),
    "average": Leaderboard(
        marked("Classic: average score"),
        _average,
        marked("Finish {least} ranked games with `/play` to get on this board."),
        lambda: shortcuts.play_ranked(),
    ),
    "squad-wins": Leaderboard(
        marked("Firing Squad: wins"),
        _wins,
        marked("Win a ranked game of Firing Squad to get on this board."),
        lambda: shortcuts.play_ranked(variant=Variant.FIRING_SQUAD),
    ),
    "squad-average": Leaderboard(
        marked("Firing Squad: against par"),
        lambda line: par.average(-line.first, line.second),
        marked("Finish {least} ranked games of Firing Squad to get on this board."),
        lambda: shortcuts.play_ranked(variant=Variant.FIRING_SQUAD),
        explanation=marked(
            "Uses of the reserve against par, in an average ranked `/play` game. "
            "A game that is not won counts as {loss} over par, and no win counts worse."
        ),
        has_medals=False,
    ),
    "puzzles": Leaderboard(
        marked("Puzzles: best runs"),
        lambda line: say("**{best}** in a row (now {run})", best=line.first, run=line.second),
        marked("Solve a `/puzzle` at the first try to get on this board."),
        lambda: shortcuts.next_puzzle(),
    ),
    "medals": Leaderboard(
        marked("Tournament medals"),
        lambda line: medals(line.first, line.second, line.third),
        marked("Finish in the top three of a `/tournament` to get on this board."),
        None,
        has_medals=False,
    ),
}
TITLES = {name: it.title for name, it in LEADERBOARDS.items()} | {FAME: marked("Hall of fame")}
Name = Annotated[str, one_of(TITLES)]


async def command(request: Request, name: str) -> None:
    request.require_server()
    hidden = await moderation.is_hidden(request.ctx, request.player)
    await request.show(await _screen(request, name, 0, hidden), private=hidden)


@route("page")
async def turn_page(request: Request, caller_id: int, name: Name, number: PageNumber) -> None:
    """The caller turns their own message. Anyone else gets a private one, with their own place."""
    request.require_server()
    hidden = await moderation.is_hidden(request.ctx, request.player)
    in_place = caller_id == request.player.id and (request.on_private_message or not hidden)
    screen = await _screen(request, name, number, hidden)
    await (request.update if in_place else request.send)(screen)


@route("board")
async def switch(request: Request, caller_id: int, name: Name) -> None:
    await turn_page.handle(request, caller_id, name, 0)


async def _screen(request: Request, name: str, number: int, hidden: bool) -> Screen:
    embed, buttons = discord.Embed(title=say(TITLES[name]), colour=GOLD), []
    if name == FAME:
        shown, more = await leaderboards.hall_of_fame(request.ctx, request.player.server_id, number)
        paragraphs = [_honour(honour) for honour in shown]
        paragraphs = paragraphs or [say("No winners yet. `/tournament list` shows what is on.")]
    else:
        chosen = LEADERBOARDS[name]
        page = await leaderboards.leaderboard(request.ctx, request.player, name, number)
        number, more = page.number, not page.is_last
        lines = ranked_lists.ranked(page, chosen.figures, medals=chosen.has_medals)
        paragraphs = [lines or say("Nobody is here yet. Be the first!")]
        paragraphs += [say(chosen.explanation, loss=LOSS_OVER_PAR)] if chosen.explanation else []
        if hidden:
            paragraphs.append(say("A moderator has hidden you from this server's leaderboards."))
        elif not page.own:
            paragraphs.append(say(chosen.way_in, least=leaderboards.LEAST_GAMES_FOR_AVERAGE))
        viewer = say("for {name}", name=text.tidy(request.player.name))
        embed.set_footer(text=f"{ranked_lists.page_count(page)} · {viewer}")
        buttons = [chosen.invitation()] if chosen.invitation else []
    embed.description = f"\n{text.SPACER}\n".join(paragraphs)
    caller = request.player.id
    options = [(say(title), switch.id(caller, key)) for key, title in TITLES.items()]
    turning = pager(number, not more, partial(turn_page.id, caller, name))
    choice = menu(say("Another leaderboard"), options, switch.id(caller, name))
    return Screen([embed], [[choice], *flow(*turning, *buttons)])


def _honour(honour: Honour) -> str:
    event, winners = honour
    if isinstance(event, str):
        title = say("Season · {month}", month=month_name(date.fromisoformat(f"{event}-01")))
    else:
        title = f"{titles.of_contest(event)} · {moment(event.ends_at, 'D')}"
    if not winners:
        return f"{title}\n{say('Its winner is no longer listed.')}"
    score = decimal(winners.score / 10) if isinstance(event, str) else winners.score
    result = f"**{score}**{par.after_score(winners.uses)}"
    return f"{title}\n🥇 {ranked_lists.names(winners, 450, 25)} · {result}"
