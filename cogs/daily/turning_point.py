"""A daily's turning point: put to everyone on the next post, and answered in private."""

import discord

from bot.engine.records import parse_moves
from bot.engine.rules import AnyPosition, Deal, Discard, Move, Release, Shift, Store
from bot.services.daily import news, turning_points
from bot.services.daily.news import DailyTurningPoint
from bot.services.daily.turning_points import Branch
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import GOLD, Component, Screen, button, flow
from bot.ui.wording import titles
from bot.ui.words import FACES, decimal, listed, say, say_count
from cogs import routes
from cogs.daily import own_day


def question(split: DailyTurningPoint, grid: Grid, day: str | None) -> discord.Embed:
    """The embed that asks what to do. `day` names the daily, unless it was yesterday's."""
    title = (
        say("🔀 Turning point · {daily}", daily=day) if day else say("🔀 Yesterday's turning point")
    )
    moves = {type(_move(branch)) for branch in split.point.branches} - {Deal}
    asked = say("What would you do?")
    if moves <= {Shift, Release}:
        asked = say("Which card goes into the gap?")
    elif moves == {Store}:
        asked = say("Which card goes to the reserve?")
    asked = asked if split.position.stock else f"{say('No deals are left.')} {asked}"
    lines = [f"**{title}**", *_table(split.position, grid), asked]
    return discord.Embed(description="\n".join(lines), colour=GOLD)


def answers(split: DailyTurningPoint, post_id: int) -> list[tuple[Component, str]]:
    """A button for each choice at the turning point, each with a shorter label to spare."""
    moves = [_move(branch) for branch in split.point.branches]
    kinds = {Shift if isinstance(move, Release) else type(move) for move in moves} - {Deal}
    found = []
    for number, move in enumerate(moves):
        label, icon, card = _describe(split.position, move)
        if kinds in ({Shift}, {Store}):  # the question says what the card does
            label, icon = card, ""
        found.append((button(label, choose.id(post_id, number)), icon + card))
    return found


@route("split")
async def choose(request: Request, post_id: int, picked: int) -> None:
    split = await news.split(request.ctx, request.player, post_id)
    position, visit = split.position, split.visit
    lines = _table(position, await request.grid())
    lines.append(say_count("{count} deal left", "{count} deals left", position.deals_left))
    for number, branch in enumerate(split.point.branches):
        tags = [say("your pick")] * (number == picked)
        if visit and visit.choice == turning_points.choice_of(_move(branch)):
            tags.append(say("your move in the daily"))
        heading = f"**{_describe(position, _move(branch))[0]}**"
        lines += [text.SPACER, f"{heading} ◂ {listed(tags)}" if tags else heading]
        lines.append(_outcome(branch, position))
    notes = [say("Later choices and the unseen cards had their part too.")]
    if split.daily.placed > news.MOST_READ:
        notes.append(say("Counted over {games} of the games at most.", games=news.MOST_READ))
    title = say("🔀 Turning point · {daily}", daily=titles.of_contest(split.daily))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=GOLD)
    embed.set_footer(text=" ".join(notes))
    buttons = [button(say("Results"), routes.contests.see.id(split.daily.id))]
    if split.game:
        buttons = [own_day.try_from(split.game, visit.made)] if visit else []
        buttons.append(button(say("My game"), routes.daily.own_day.id(split.daily.id)))
    await request.send(Screen([embed], flow(*buttons)))


def _table(position: AnyPosition, grid: Grid) -> list[str]:
    reserve = [grid.draw_reserve(position.reserve, False)] * position.has_reserve
    return [grid.draw(position.columns), *reserve]


def _move(branch: Branch) -> Move:
    return parse_moves(branch.move)[0]


def _describe(position: AnyPosition, move: Move) -> tuple[str, str, str]:
    """The move in words, then as an icon and its card."""
    if isinstance(move, Deal):
        return say("Deal"), "", say("Deal")
    if isinstance(move, Discard) and len(position.discards) > 1:
        return say("Discard"), "🗑️", ""
    card = position.reserve if isinstance(move, Release) else position.columns[move.column][-1]
    assert card
    if isinstance(move, Discard):
        return say("Discard {card}", card=card), "🗑️", FACES[card]
    if isinstance(move, Store):
        return say("{card} to the reserve", card=card), "📥", FACES[card]
    return say("{card} to the gap", card=card), "", FACES[card]


def _outcome(branch: Branch, position: AnyPosition) -> str:
    parts = [
        say_count("{count} player", "{count} players", branch.players),
        say_count("{count} won", "{count} won", branch.won),
        say("average score {score}", score=decimal(branch.score)),
    ]
    if position.has_reserve:
        parts.append(say("average uses {uses}", uses=decimal(branch.uses)))
    return " · ".join(parts)
