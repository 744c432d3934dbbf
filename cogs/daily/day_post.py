"""The morning post, and what one player can learn from the day before."""

from datetime import date

import discord

from bot.engine.rules import WINNING_SCORE
from bot.services import calendar
from bot.services.context import Context
from bot.services.daily import news
from bot.services.daily.news import DayNews, OwnDay, Results
from bot.services.play.game_request import GameRequest
from bot.storage.contests import Contest
from bot.storage.results.rankings import Page, Turnout
from bot.ui import charts, ranked_lists, text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, SLATE, Screen, button, flow
from bot.ui.wording import titles
from bot.ui.wording.narration import deed, instruction, marked_gap, stage
from bot.ui.words import day_name, decimal, moment, month_name, ordinal, say, say_count
from cogs import routes, shortcuts
from cogs.contests import standings
from cogs.daily import reminder
from cogs.play import luck, review

MOST_TIED_NAMED = 5
LEADERS = 3


async def draw(ctx: Context, today: Contest, posted: str | None) -> Screen:
    found = await news.day_news(ctx, today, posted)
    running = today.is_live and ctx.now() < today.ends_at
    lines = [f"⏳ {standings.status(today, ctx.now())}"]
    if running:
        lines = [standings.terms(today), say("⏳ Closes {when}", when=moment(today.ends_at))]
    if found.turnout.played:
        lines.append(_turnout(found.turnout))
    if found.streak > 1:
        lines.append(
            say_count(
                "🔥 This server's streak: **{count} day**",
                "🔥 This server's streak: **{count} days**",
                found.streak,
            )
        )
    embed = discord.Embed(
        title=titles.of_contest(today),
        description="\n".join(lines),
        colour=FELT if running else SLATE,
    )
    for name, value in _sections(found, running):
        embed.add_field(name=name, value=value, inline=False)
    others = []
    if found.previous:
        earlier = found.previous.daily
        label = say("My yesterday") if _is_yesterday(earlier, today) else say("My last daily")
        crowded = any(step.players > MOST_TIED_NAMED for step in found.previous.podium[:1])
        others = [
            button(label, routes.daily.own_day.id(earlier.id)),
            button(
                say("Winners") if crowded else say("Results"), routes.contests.see.id(earlier.id)
            ),
        ]
    rows = [
        *flow(shortcuts.play_daily()),
        *flow(reminder.toggle_button(), *others, standings.proof_button(today)),
    ]
    return Screen([standings.sealed_with(embed, today)], rows)


@routes.daily.own_day.handler
async def own_day(request: Request, contest_id: int) -> None:
    own = await news.own_day(request.ctx, request.player, contest_id)
    game = own.game
    score = say("Your score: **{score}**", score=game.score)
    if own.rank.place:
        place = say(
            "**{place}** of {players}", place=ordinal(own.rank.place), players=own.rank.players
        )
        score = f"{score} · {place}"
    lines = [score, say("The coach scored **{score}**.", score=own.coach_score)]
    if own.points is not None:
        lines.append(say("Season points: **{points}** of 100", points=decimal(own.points / 10)))
    if own.figures:
        lines.append(luck.summary(own.figures, own.game))
    embed = discord.Embed(title=titles.of_game(game), description="\n".join(lines), colour=FELT)
    if own.spread:
        spread = charts.scores(own.spread, "🟦", own=game.score)
        embed.add_field(name=say("This server's scores"), value=spread, inline=False)
    buttons = [button(say("Review"), routes.play.review.id(game.id))]
    if own.fork:
        again = routes.play.start.id(GameRequest(position=(game.id, own.fork.made)))
        buttons.insert(0, button(say("Try the fork"), again, style=BLUE))
    await request.send(Screen([embed, _fork(own, await request.grid())], flow(*buttons)))


def _sections(found: DayNews, running: bool) -> list[tuple[str, str]]:
    """The season leads, as it is the leaderboard that ranks good play."""
    sections = []
    month = month_name(date.fromisoformat(f"{found.month}-01"))
    heading = say("Season · {month}", month=month)
    if found.month != found.today.name[:7]:
        heading = say("🏆 Season · {month} · final", month=month)
    if running or found.month != found.today.name[:7]:  # an old post would show a later table
        sections.append((heading, _leaders(found.season, ranked_lists.season_points)))
    if found.previous:
        earlier = found.previous.daily
        name = day_name(date.fromisoformat(earlier.name))
        name = say("Yesterday") if _is_yesterday(earlier, found.today) else name
        sections.append((name, _results(found.previous)))
    if found.week:
        year, _, week = found.week[0].partition("-W")
        name = say("Total score · week {week} of {year}", week=int(week), year=year)
        sections.append((name, _leaders(found.week[1], ranked_lists.points)))
    return [(name, value) for name, value in sections if value]


def _leaders(page: Page, figures: ranked_lists.Figures) -> str:
    """The first three places, and so everyone who ties for one, up to a few."""
    leaders = [line for line in page.lines if 0 < line.place <= LEADERS]
    shown = ranked_lists.ranked(page._replace(lines=leaders[:MOST_TIED_NAMED]), figures)
    return f"{shown}\n⋯" if leaders[MOST_TIED_NAMED:] else shown


def _results(results: Results) -> str:
    played, lines = results.turnout.played, []
    for step in results.podium:
        if step.players <= MOST_TIED_NAMED:
            lines.append(ranked_lists.podium([step], 220))
        elif step.score == WINNING_SCORE:
            lines.append(say("🏆 **{won} of {played} won**", won=step.players, played=played))
        else:
            tied = say(
                "{tied} of {played} scored **{score}**",
                tied=step.players,
                played=played,
                score=step.score,
            )
            lines.append(f"{ranked_lists.MEDALS[step.place]} {tied}")
    if results.sharpest:
        lines.append(standings.sharpest_line(*results.sharpest))
    return "\n".join(lines)


def _is_yesterday(earlier: Contest, today: Contest) -> bool:
    return date.fromisoformat(earlier.name) + calendar.ONE_DAY == date.fromisoformat(today.name)


def _fork(own: OwnDay, grid: Grid) -> discord.Embed:
    embed = discord.Embed(title=say("🔀 The fork"), colour=GOLD)
    if not own.better:
        embed.description = say("Nobody listed here did better than you.")
    elif not own.fork:
        embed.description = say("Those who did better did not part from you at any one choice.")
    else:
        position, played = review.position_at(own.game, own.fork.made)
        theirs = say_count(
            "{agreeing} of {count} who did better chose: **{move}**",
            "{agreeing} of the {count} who did better chose: **{move}**",
            own.better,
            agreeing=own.fork.agreeing,
            move=instruction(position, own.fork.move),
        )
        yours = deed(position, played)
        lines = [
            grid.draw(position.columns, marked_gap(position, own.fork.move)),
            text.SPACER,
            f"{stage(position)}. {yours}",
            theirs,
        ]
        embed.description = "\n".join(lines)
    return embed


def _turnout(turnout: Turnout) -> str:
    played = say_count("{count} played", "{count} played", turnout.played)
    return f"👥 {played} · {say_count('{count} won', '{count} won', turnout.won)}"
