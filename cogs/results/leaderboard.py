"""/leaderboard."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, NamedTuple

import discord

from bot.engine.par import LOSS_OVER_PAR
from bot.engine.season import LEAST_RATED_DAYS
from bot.engine.variants import Variant
from bot.sentences import marked, moment
from bot.services.results import leaderboards
from bot.services.results.leaderboards import FAME, AvailableLeaderboards, HallOfFameEntry
from bot.services.server import moderation
from bot.storage.results.rankings import Line
from bot.ui import ranked_lists, text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, one_of, route
from bot.ui.screen import GOLD, Component, Screen, flow, menu, pager
from bot.ui.wording import par, titles
from bot.ui.words import decimal, say, say_count, season_name
from cogs import routes, shortcuts
from cogs.circles import card
from cogs.contests import season_points, standings
from cogs.routes import Month

MOST_MONTHS = 25  # in a menu


class Leaderboard(NamedTuple):
    title: str
    describe: Callable[[Line], str]
    way_in: str
    invitation: Callable[[], Component] | None = shortcuts.play_daily
    explanation: str = ""
    has_medals: bool = True  # for its first places, except with a score of 0


def _streak(line: Line) -> str:
    return say_count(
        "**{count} day** (best {best})",
        "**{count} days** (best {best})",
        line.streak,
        best=line.best_streak,
    )


def _wins(line: Line) -> str:
    return say_count(
        "won **{wins}** of {count} game",
        "won **{wins}** of {count} games",
        line.games,
        wins=line.wins,
    )


def _average(line: Line) -> str:
    return say_count(
        "**{average}** over {count} game",
        "**{average}** over {count} games",
        line.games,
        average=decimal(line.score or 0, 2),
    )


def medals(gold: int, silver: int, bronze: int) -> str:
    counts = zip(ranked_lists.MEDALS.values(), (gold, silver, bronze), strict=True)
    return " ".join(f"{medal} {count}" for medal, count in counts if count)


_DAILY = marked("Finish a `/daily` to get on this board.")
_ONLY_PLAY = marked("Dailies, duels and tournaments don't count here.")
LEADERBOARDS = {
    "season": Leaderboard(
        marked("Season"),
        ranked_lists.season_points,
        marked("Play a `/daily`: its points come when the day closes."),
    ),
    "rating": Leaderboard(
        marked("Rating"),
        lambda line: f"**{line.score}**",
        marked("Play {least} dailies to get a rating."),
    ),
    "today": Leaderboard(marked("Today's daily"), standings.daily_result, _DAILY),
    "league": Leaderboard(
        marked("Weekly league"),
        standings.daily_result,
        marked("`/tournament list` shows what you can play."),
        None,
    ),
    "streaks": Leaderboard(
        marked("Daily streaks"), _streak, marked("Play a `/daily` to its end to start a streak.")
    ),
    "wins": Leaderboard(
        marked("Classic: wins"),
        _wins,
        marked("Win a ranked game with `/play` to get on this board."),
        shortcuts.play_ranked,
        explanation=_ONLY_PLAY,
    ),
    "average": Leaderboard(
        marked("Classic: average score"),
        _average,
        marked("Finish {least} ranked games with `/play` to get on this board."),
        shortcuts.play_ranked,
        explanation=_ONLY_PLAY,
    ),
    "squad-wins": Leaderboard(
        marked("Firing Squad: wins"),
        _wins,
        marked("Win a ranked game of Firing Squad to get on this board."),
        lambda: shortcuts.play_ranked(variant=Variant.FIRING_SQUAD),
        explanation=_ONLY_PLAY,
    ),
    "squad-average": Leaderboard(
        marked("Firing Squad: against par"),
        lambda line: par.average(line.over_par, line.games),
        marked("Finish {least} ranked games of Firing Squad to get on this board."),
        lambda: shortcuts.play_ranked(variant=Variant.FIRING_SQUAD),
        explanation=marked(
            "Uses of the reserve against par, in an average ranked `/play` game. "
            "A game that is not won counts as {loss} over par, and a win never as more."
        ),
        has_medals=False,
    ),
    "puzzles": Leaderboard(
        marked("Puzzles: best runs"),
        lambda line: say("**{best}** in a row (now {run})", best=line.best_streak, run=line.streak),
        marked("Solve a `/puzzle` at the first try to get on this board."),
        shortcuts.next_puzzle,
    ),
    "medals": Leaderboard(
        marked("Tournament medals"),
        lambda line: medals(line.gold, line.silver, line.bronze),
        marked("Finish in the top three of a `/tournament` to get on this board."),
        None,
        has_medals=False,
    ),
}
TITLES = {name: it.title for name, it in LEADERBOARDS.items()} | {FAME: marked("Hall of fame")}
Name = Annotated[str, one_of(TITLES)]


async def command(request: Request, name: str | None) -> None:
    request.require_company()
    if request.is_in_circle:
        await card.show_leaderboard(request, name or "today")
        return
    hidden = await moderation.is_hidden(request.ctx, request.player)
    await request.show(await _screen(request, name, 0, hidden), private=hidden)


@route("page", harmless=True)
async def turn_page(request: Request, caller_id: int, name: Name, number: PageNumber) -> None:
    await _turn(request, caller_id, name, number)


@route("board", harmless=True)
async def switch(request: Request, caller_id: int, name: Name) -> None:
    await _turn(request, caller_id, name, 0)


@routes.season_page.handler
async def turn_season(request: Request, caller_id: int, month: Month, number: PageNumber) -> None:
    await _turn(request, caller_id, "season", number, month)


@route("month", harmless=True)
async def switch_month(request: Request, caller_id: int, month: Month) -> None:
    await _turn(request, caller_id, "season", 0, month)


async def _turn(request: Request, caller_id: int, name: str, number: int, month: str = "") -> None:
    """Show another page: in place for the caller, and in a private copy for anyone else."""
    request.require_server()
    hidden = await moderation.is_hidden(request.ctx, request.player)
    in_place = caller_id == request.player.id and (request.on_private_message or not hidden)
    screen = await _screen(request, name, number, hidden, month)
    await (request.update if in_place else request.send)(screen)


async def _screen(
    request: Request, name: str | None, number: int, hidden: bool, month: str = ""
) -> Screen:
    """A leaderboard's page. Until a month's first day closes, its season is the last one.

    With no name, it is today's or, if nobody is on that, the first that has somebody.
    """
    ctx, caller = request.ctx, request.player.id
    available = await leaderboards.available(ctx, request.player.server_id)
    name = name or next((it for it in ("today", *TITLES) if it in available.names), "today")
    month = month or next(iter(available.months), available.this_month)
    embed, buttons = discord.Embed(title=say(TITLES[name]), colour=GOLD), []
    if name == FAME:
        shown, more = await leaderboards.hall_of_fame(ctx, request.player.server_id, number)
        paragraphs = [_hall_of_fame_entry(entry) for entry in shown]
        paragraphs = paragraphs or [say("No winners yet. `/tournament list` shows what is on.")]
    else:
        chosen = LEADERBOARDS[name]
        if name == "season":
            embed.title = _season_title(month, is_over=month < available.this_month)
        page = await leaderboards.leaderboard(ctx, request.player, available, name, number, month)
        number, more = page.number, not page.is_last
        buttons = [chosen.invitation()] if chosen.invitation else []
        describe, notes = chosen.describe, []
        if name == "league" and (league := available.league):
            embed.title, describe = titles.of_contest(league), partial(standings.result_of, league)
            notes = [f"⏳ {standings.status(league, ctx.now())}"]
            buttons = [shortcuts.play_contest(league.id)] if league.is_live else []
        if name in ("season", "rating"):
            buttons.append(season_points.explain_button())
        lines = ranked_lists.ranked(page, describe, medals=chosen.has_medals)
        paragraphs = [lines or say("Nobody is here yet. Be the first!"), *notes]
        paragraphs += [say(chosen.explanation, loss=LOSS_OVER_PAR)] if chosen.explanation else []
        if hidden:
            paragraphs.append(say("A moderator has hidden you from this server's leaderboards."))
        elif name == "season" and month < available.this_month:
            begun = say("A new season has begun. Its first points come when a daily closes.")
            if available.this_month not in available.months:
                paragraphs.append(begun)
        elif not (page.own or notes):
            least = LEAST_RATED_DAYS if name == "rating" else leaderboards.LEAST_GAMES_FOR_AVERAGE
            paragraphs.append(say(chosen.way_in, least=least))
        viewer = say("for {name}", name=text.tidy(request.player.name))
        embed.set_footer(text=f"{ranked_lists.page_count(page)} · {viewer}")
    embed.description = f"\n{text.SPACER}\n".join(paragraphs)
    to_page = (
        partial(routes.season_page.id, caller, month)
        if name == "season"
        else partial(turn_page.id, caller, name)
    )
    rows = [
        *_choices(caller, available, name, month),
        *flow(*pager(number, not more, to_page), *buttons),
    ]
    return Screen([embed], rows)


def _choices(
    caller: int, available: AvailableLeaderboards, name: str, month: str
) -> list[list[Component]]:
    """A menu of the leaderboards that have somebody on them, and one of past seasons."""
    offered = [key for key in TITLES if key in available.names or key == name]
    rows = []
    if len(offered) > 1:
        options = [(say(TITLES[key]), switch.id(caller, key)) for key in offered]
        rows.append([menu(say("Another leaderboard"), options, switch.id(caller, name))])
    if name == "season" and len(available.months) > 1:
        months = [
            (season_name(it), switch_month.id(caller, it)) for it in available.months[:MOST_MONTHS]
        ]
        rows.append([menu(say("Another season"), months, switch_month.id(caller, month))])
    return rows


def _season_title(month: str, *, is_over: bool = False) -> str:
    title = marked("🏆 Season · {month} · final") if is_over else marked("Season · {month}")
    return say(title, month=season_name(month))


def _hall_of_fame_entry(entry: HallOfFameEntry) -> str:
    event, winners = entry
    if isinstance(event, str):
        title = _season_title(event)
    else:
        title = f"{titles.of_contest(event)} · {moment(event.ends_at, 'D')}"
    if not winners:
        return f"{title}\n{say('Its winner is no longer listed.')}"
    score = round(winners.score / 10) if isinstance(event, str) else winners.score
    result = f"**{score}**{par.after_score(winners.uses)}"
    return f"{title}\n🥇 {ranked_lists.names(winners.names, winners.players, 450, 25)} · {result}"
