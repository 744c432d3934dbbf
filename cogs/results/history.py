"""Lists of finished games, and the page of one."""

from functools import partial

import discord

from bot.engine.rules import WINNING_SCORE
from bot.sentences import Refusal, moment
from bot.services.contests import lifecycle
from bot.services.play import finished
from bot.services.results import leaderboards
from bot.storage import games
from bot.storage.games import Game
from bot.ui import menus, text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import BLUE, FELT, GREY, Screen, flow, menu, pager
from bot.ui.wording import outcomes, par, titles
from bot.ui.words import say
from cogs import routes, shortcuts
from cogs.play import ending

PAGE_SIZE = 5  # games, of up to four lines each on a phone


async def command(request: Request) -> None:
    await request.send(await _history(request, 0))


@route("history", harmless=True)
async def turn_page(request: Request, number: PageNumber) -> None:
    await request.update(await _history(request, number))


@routes.contest_games.handler
async def games_of(request: Request, contest_id: int, number: PageNumber) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    found, more = await leaderboards.games_of(request.ctx, contest, number)
    if not found:
        raise Refusal("There are no games to show.")
    lines, options = [], []
    for game in found:
        deal = [say("game {number}", number=game.deal)] if contest.deals > 1 else []
        lines.append(" · ".join([text.plain(game.player_name), *deal, f"**{_result(game)}**"]))
        label = " · ".join([text.tidy(game.player_name), *deal, _result(game)])
        options.append((label, open_game.id(game.id)))
    title = say("{contest}: games", contest=titles.of_contest(contest))
    embed = text.embed(title, lines, FELT)
    turning = pager(number, not more, partial(routes.contest_games.id, contest_id))
    await request.replace_if_private(
        Screen([embed], [[menu(say("Open a game"), options)], turning])
    )


@route("verify", harmless=True)
async def open_game(request: Request, game_id: int) -> None:
    await menus.clear_pick(request)
    state = await finished.ending(request.ctx, request.player, game_id)
    await ending.show(request, state, request.send)


async def _history(request: Request, number: int) -> Screen:
    db, player = request.ctx.db.reader, request.player
    found = await games.history(db, player.server_id, player.id, PAGE_SIZE + 1, number * PAGE_SIZE)
    found, more = found[:PAGE_SIZE], len(found) > PAGE_SIZE
    if not found and number:
        return await _history(request, 0)
    if not found:
        content = say("You have no finished games here yet.")
        return Screen(
            content=content, rows=flow(shortcuts.easy_game(BLUE), shortcuts.play_ranked(GREY))
        )
    lines = [
        f"🃏 {titles.of_game(game)}\n**{_result(game)}** · {moment(game.ended_at or 0)}"
        + ("" if game.was_completed else f" · {outcomes.why_it_ended(game)}")
        for game in found
    ]
    options = [
        (f"{_result(game)} · {titles.of_game(game, markdown=False)}", open_game.id(game.id))
        for game in found
    ]
    embed = discord.Embed(title=say("Your games"), description="\n\n".join(lines), colour=FELT)
    turning = pager(number, not more, turn_page.id)
    return Screen([embed], [[menu(say("Open a game"), options)], turning])


def _result(game: Game) -> str:
    score = say("{score} of {all} cards", score=game.score, all=WINNING_SCORE)
    return (say("🏆 Won") if game.outcome == "won" else score) + par.of_game(game)
