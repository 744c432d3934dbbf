"""A daily's turning point: a question behind a button of the next post, and its answer."""

from datetime import date
from typing import Annotated

import discord

from bot.engine.records import parse_moves
from bot.engine.rules import Deal, Discard, Move, Position, Release, Store
from bot.sentences import marked
from bot.services.daily import news, turning_points
from bot.services.daily.news import DailyTurningPoint
from bot.services.daily.turning_points import MOST_CHOICES, Branch
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import NOTHING, below, route
from bot.ui.screen import GOLD, Screen, button, flow
from bot.ui.words import decimal, listed, say, say_count
from cogs import routes
from cogs.daily import own_day

Pick = Annotated[int | None, lambda word: None if word == NOTHING else below(MOST_CHOICES)(word)]


@route("split", harmless=True)
async def choose(request: Request, post_id: int, picked: Pick) -> None:
    """Without a pick, ask the question. With one, tell how each choice ended."""
    found = await news.turning_point_of(request.ctx, request.player, post_id)
    if picked is None:
        await _ask(request, found, post_id)
    elif request.may_be_second_tap:
        await request.ignore()
    else:
        await _answer(request, found, picked)


async def _ask(request: Request, found: DailyTurningPoint, post_id: int) -> None:
    grid, position = await request.grid(), found.position
    lines = [grid.draw(position.columns)]
    if position.has_reserve:
        lines.append(grid.draw_reserve(position.reserve, False))
    lines.append(say_count("{count} deal left", "{count} deals left", position.deals_left))
    lines.append(f"**{say('What would you do?')}**")
    title = say("🔀 Turning point · {daily}", daily=date.fromisoformat(found.daily.name))
    embed = text.embed(title, lines, GOLD)
    answers = [
        button(_describe(position, _move(branch)), choose.id(post_id, number))
        for number, branch in enumerate(found.point.branches)
    ]
    await request.send(Screen([embed], flow(*answers)))


async def _answer(request: Request, found: DailyTurningPoint, picked: int) -> None:
    daily, position, visit = found.daily, found.position, found.visit
    lines = []
    for number, branch in enumerate(found.point.branches):
        tags = [say("your pick")] if number == picked else []
        if visit and visit.choice == turning_points.choice_of(_move(branch)):
            tags.append(say("your move in the daily"))
        heading = f"**{_describe(position, _move(branch))}**"
        lines += [f"{heading} ◂ {listed(tags)}" if tags else heading, _outcome(branch, position)]
    embed = discord.Embed(description="\n".join(lines), colour=GOLD)
    embed.set_footer(text=_who_is_counted(found))
    buttons = [button(say("Results"), routes.see_contest.id(daily.id))]
    if found.game:
        buttons = [own_day.try_from(found.game, visit.made)] if visit else []
        buttons.append(button(say("My game"), routes.own_day.id(daily.id)))
    await request.send(Screen([embed], flow(*buttons)))  # under the question, which has the cards


def _who_is_counted(found: DailyTurningPoint) -> str:
    counted, played = sum(it.players for it in found.point.branches), found.daily.placed
    if played > news.MOST_READ:
        message = marked("From a sample: {counted} of the day's {played} players.")
    elif counted < played:
        message = marked(
            "Only {counted} of the day's {played} players reached this position and finished."
        )
    else:
        message = marked("All {counted} players reached this position.")
    caveat = say("Later choices and the unseen cards had their part too.")
    return f"{say(message, counted=counted, played=played)} {caveat}"


def _move(branch: Branch) -> Move:
    return parse_moves(branch.move)[0]


def _describe(position: Position, move: Move) -> str:
    if isinstance(move, Deal):
        return say("Deal")
    if isinstance(move, Discard) and len(position.discards) > 1:
        return say("Discard")
    card = position.reserve if isinstance(move, Release) else position.columns[move.column][-1]
    if isinstance(move, Discard):
        return say("Discard {card}", card=card)
    if isinstance(move, Store):
        return say("{card} to the reserve", card=card)
    return say("{card} to the gap", card=card)


def _outcome(branch: Branch, position: Position) -> str:
    parts = [
        say_count("{count} player", "{count} players", branch.players),
        say_count("{count} won", "{count} won", branch.won),
        say("average score {score}", score=decimal(branch.score)),
    ]
    if position.has_reserve:
        parts.append(say("average uses {uses}", uses=decimal(branch.uses)))
    return " · ".join(parts)
