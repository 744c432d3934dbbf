"""/daily: today's game, sharing its result, and past days."""

from discord import app_commands

from bot.services import daily, games, rankings
from bot.services.context import Context
from bot.services.errors import Refusal
from bot.ui import board, contests, ending, play, text
from bot.ui.exchange import Exchange
from bot.ui.screen import BLUE, Screen, button


async def show(ex: Exchange, day: str | None = None) -> None:
    ex.require_server()
    if day and (past := await daily.on_date(ex.ctx, ex.player.server_id, day)):
        await ex.send(await contests.screen_of(ex.ctx, past, 0, ex.player.id))
    else:
        await ex.send(await play.first_screen(ex, await daily.play(ex.ctx, ex.player)))


async def share(ex: Exchange, game_id: int) -> None:
    game = await games.finished(ex.ctx, ex.player, game_id)
    if game.player_id != ex.player.id or game.kind != "daily":
        raise Refusal("You can only share your own daily.")
    streak = (await rankings.placing(ex.ctx, game)).streak
    content = (
        f"**{board.title(game)}**\n"
        f"{text.plain(ex.player.name)} scored **{game.score}**/48"
        f"{f' · 🔥 {streak}' if streak > 1 else ''}\n{ending.summary(game)}\n"
        "-# Discards after each deal:\n-# ⬛ 0 · 🟨 1–2 · 🟩 3–4 · 🟪 5+"
    )
    row = [button("Play today's", "daily", style=BLUE)]
    await ex.send(Screen(content=content, rows=[row]), private=False)


async def suggest_days(ctx: Context, server_id: int, typed: str) -> list[app_commands.Choice[str]]:
    choices = [
        app_commands.Choice(name=f"{text.day_name(c.name)} · {c.difficulty}", value=c.name)
        for c in await daily.past(ctx, server_id, 400)
    ]
    return [c for c in choices if typed.strip().lower() in f"{c.name} {c.value}".lower()]
