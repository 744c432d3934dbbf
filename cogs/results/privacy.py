"""/privacy: what is stored, exporting it, and deleting it."""

import asyncio
import gzip

from bot.runtime import rate_limits
from bot.services.results import personal_data
from bot.services.server.configuration import KEPT_DAYS
from bot.ui.request import Request
from bot.ui.screen import RED, Screen, button, link

_UNPACKED_BYTES = 4 * 2**20  # larger exports are compressed to fit Discord's upload limit


async def show(request: Request) -> None:
    settings = request.ctx.settings
    links = {"Privacy policy": settings.privacy_url, "Report a problem": settings.support_url}
    await request.tell(
        "I store your Discord id, your display name in each server where you play, your "
        "preferences, and your games with their results. I read no messages. A server's data is "
        f"deleted {KEPT_DAYS} days after it removes me.",
        button("Export my data", "export"),
        button("Delete my data", "erase?", style=RED),
        *(link(label, url) for label, url in links.items() if url),
    )


async def export(request: Request) -> None:
    request.ctx.rate_limit.spend(request.player.id, rate_limits.EXPORT)
    await request.think()
    name, data = "aces-up.json", await personal_data.export(request.ctx, request.player.id)
    if len(data) > _UNPACKED_BYTES:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    content = "Here is your data. A game's record is left out while its deal is still open."
    await request.send(Screen(content=content, file=(name, data)))


async def ask_to_erase(request: Request) -> None:
    content = (
        "**Delete everything?** Your games, streaks, medals and preferences go, in every server, "
        "for good. You won't get a second attempt at a daily or contest that is still open."
    )
    row = [button("Yes, delete it all", "erase", style=RED), button("Keep my data", "dismiss")]
    await request.update(Screen(content=content, rows=[row]))


async def erase(request: Request) -> None:
    await personal_data.erase(request.ctx, request.player.id)
    request.wake_scheduler()
    await request.update(Screen(content="Your data has been deleted."))
