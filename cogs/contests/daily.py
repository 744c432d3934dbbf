"""/daily: today's game, sharing its result, and past days."""

from discord import app_commands

from bot.refusals import Refusal
from bot.services.contests import dailies
from bot.services.context import Context
from bot.services.play import starting
from bot.services.results import leaderboards
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, Screen, button
from cogs.contests import entering
from cogs.play import board, ending, moves


async def show(request: Request, day: str | None = None) -> None:
    request.require_server()
    if day and (past := await dailies.on_date(request.ctx, request.player.server_id, day)):
        await request.send(await entering.screen_of(request.ctx, past, 0, request.player.id))
    else:
        await request.send(
            await moves.first_screen(request, await dailies.play(request.ctx, request.player))
        )


async def share(request: Request, game_id: int) -> None:
    game = await starting.finished(request.ctx, request.player, game_id)
    if game.player_id != request.player.id or game.kind != "daily":
        raise Refusal("You can only share your own daily.")
    streak = (await leaderboards.placing(request.ctx, game)).streak
    content = (
        f"**{board.title(game)}**\n"
        f"{text.plain(request.player.name)} scored **{game.score}**/48"
        f"{f' · 🔥 {streak}' if streak > 1 else ''}\n{ending.summary(game)}\n"
        "-# Discards after each deal:\n-# ⬛ 0 · 🟨 1–2 · 🟩 3–4 · 🟪 5+"
    )
    row = [button("Play today's", "daily", style=BLUE)]
    await request.send(Screen(content=content, rows=[row]), private=False)


async def suggest_days(ctx: Context, server_id: int, typed: str) -> list[app_commands.Choice[str]]:
    choices = [
        app_commands.Choice(name=f"{text.day_name(c.name)} · {c.difficulty}", value=c.name)
        for c in await dailies.past(ctx, server_id, 400)
    ]
    return [c for c in choices if typed.strip().lower() in f"{c.name} {c.value}".lower()]
