"""The demo's welcome, and its way to skip to tomorrow. The real bot has neither."""

import discord
import simcord

from bot.client import AcesUp
from bot.services.server import configuration
from bot.services.server.configuration import Changes
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import FELT, Screen, button, flow
from cogs import shortcuts


def welcome() -> Screen:
    embed = discord.Embed(
        title="Welcome to Aces Up",
        description=(
            "This is the real bot in a simulated Discord, with a week of sample games. Learn the "
            "game, play today's daily, then skip to tomorrow to see the day close and its post "
            "arrive. Type `/` for commands."
        ),
        colour=FELT,
    )
    tomorrow = button("⏭️ Skip to tomorrow", skip.id())
    return Screen([embed], flow(shortcuts.learn(), shortcuts.play_daily(), tomorrow))


@route("demo-tomorrow")
async def skip(request: Request) -> None:
    today = (await configuration.configure(request.ctx, request.player.server_id, Changes())).today
    again = button("⏭️ Skip another day", skip.id())
    if (pressed := request.interaction.message) and pressed.embeds:  # the welcome, far above
        await request.update(welcome()._replace(content="🌙 A night passed: scroll down."))
    await request.send(Screen(content="🌙 A night passes…", rows=[[again]]), private=False)
    request.interaction.client.dispatch("skip_to", today.ends_at + 60)


async def skip_ahead(bot: AcesUp, env: simcord.Env, moment: float) -> None:
    env.backend.advance_clock(max(moment - env.now().timestamp(), 0))
    bot.dispatch("work_due")
