"""/daily: today's game, sharing its result, and past days."""

from datetime import date

from discord import app_commands

from bot.services.contests import dailies
from bot.services.context import Context
from bot.services.play import finished
from bot.services.results import leaderboards
from bot.ui import text, titles
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, Screen, button
from bot.ui.words import day_name, grade_name, say
from cogs.contests import entering
from cogs.play import ending, moves


async def command(request: Request, day: str | None) -> None:
    request.require_server()
    if day and (past := await dailies.on_date(request.ctx, request.player.server_id, day)):
        await request.send(await entering.screen_of(request.ctx, past, 0, request.player.id))
    else:
        await request.send(
            await moves.first_screen(request, await dailies.play(request.ctx, request.player))
        )


@route("daily")
async def play(request: Request) -> None:
    await command(request, None)


@route("share")
async def share(request: Request, game_id: int) -> None:
    game = await finished.find(request.ctx, request.player, game_id)
    if game.player_id != request.player.id or game.kind != "daily":
        raise Declined(say("You can only share your own daily."))
    streak = (await leaderboards.placing(request.ctx, game)).streak
    scored = say(
        "{name} scored **{score}**/48", name=text.plain(request.player.name), score=game.score
    )
    content = (
        f"**{titles.of_game(game)}**\n{scored}"
        f"{f' · 🔥 {streak}' if streak > 1 else ''}\n{ending.summary(game)}\n"
        f"-# {say('Discards after each deal:')}\n-# ⬛ 0 · 🟨 1–2 · 🟩 3–4 · 🟪 5+"
    )
    row = [button(say("Play today's"), play.id(), style=BLUE)]
    await request.send(Screen(content=content, rows=[row]), private=False)


async def suggest_days(ctx: Context, server_id: int, typed: str) -> list[app_commands.Choice[str]]:
    choices = [
        app_commands.Choice(
            name=f"{day_name(date.fromisoformat(c.name))} · {grade_name(c.difficulty or '')}",
            value=c.name,
        )
        for c in await dailies.past(ctx, server_id, 400)
    ]
    return [c for c in choices if typed.strip().lower() in f"{c.name} {c.value}".lower()]
