"""My game: how a player's daily compares, once it has closed."""

import discord

from bot.engine.records import parse_moves
from bot.services.daily import own_day
from bot.services.daily.own_day import Parting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import position_after
from bot.storage.games import Game
from bot.ui import charts, text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, FELT, GOLD, Component, Screen, button, flow
from bot.ui.wording import par, titles
from bot.ui.wording.narration import describe_played, instruction, marked_gap, stage
from bot.ui.words import ordinal, say, say_count
from cogs import routes, shortcuts
from cogs.contests import season_points
from cogs.play import luck


@routes.own_day.handler
async def show(request: Request, contest_id: int) -> None:
    own = await own_day.compare(request.ctx, request.player, contest_id)
    game = own.game
    score = say("Your score: **{score}**", score=game.score) + par.of_game(game)
    if own.rank.place:
        place = say(
            "**{place}** of {players}", place=ordinal(own.rank.place), players=own.rank.players
        )
        score = f"{score} · {place}"
    lines = [score, say("The coach scored **{score}**.", score=_result(game, *own.coach))]
    if own.summary:
        lines += luck.best_moves(own.summary, game)
    if own.tenths is not None:
        lines.append(say("Season points: **{points}** of 100", points=round(own.tenths / 10)))
    embed = text.embed(titles.of_game(game), lines, FELT)
    if own.spread:
        spread = charts.scores(own.spread, "🟦", own=game.score)
        embed.add_field(name=say("This server's scores"), value=spread, inline=False)
    better = button(say("Better games"), show_parting.id(contest_id), style=BLUE)
    buttons = [shortcuts.review(game)] if own.rank.place == 1 else [better, shortcuts.review(game)]
    if own.tenths is not None:
        buttons.append(season_points.explain_button())
    await request.send(Screen([embed], flow(*buttons)))


@route("parting", harmless=True)
async def show_parting(request: Request, contest_id: int) -> None:
    own = await own_day.parting(request.ctx, request.player, contest_id)
    buttons = [try_from(own.game, own.difference.made)] if own.difference else []
    await request.send(Screen([_difference(own, await request.grid())], flow(*buttons)))


def try_from(game: Game, made: int) -> Component:
    again = routes.start_game.id(GameRequest(position=(game.id, made)))
    return button(say("Try from there"), again, style=BLUE)


def _result(game: Game, score: int, uses: int) -> str:
    return f"{score} ({par.uses(uses)})" if game.counts_uses else str(score)


def _difference(own: Parting, grid: Grid) -> discord.Embed:
    embed = discord.Embed(title=say("🔀 Where better games went another way"), colour=GOLD)
    if not own.better:
        embed.description = say("Nobody listed here did better than you.")
    elif not own.difference:
        embed.description = say("No single choice set the better games apart from yours.")
    else:
        (made, move, agreeing), moves = own.difference, parse_moves(own.game.moves)
        position = position_after(own.game, made)
        theirs = say_count(
            "{agreeing} of {count} who did better chose: **{move}**",
            "{agreeing} of the {count} who did better chose: **{move}**",
            own.better,
            agreeing=agreeing,
            move=instruction(position, move),
        )
        lines = [grid.draw(position.columns, marked_gap(position, move))]
        if position.has_reserve:
            lines.append(grid.draw_reserve(position.reserve, False))
        lines += [
            text.SPACER,
            f"{stage(position)}. {describe_played(position, moves[made])}",
            theirs,
        ]
        embed.description = "\n".join(lines)
    return embed
