"""/privacy: what is stored, exporting it, and deleting it."""

import asyncio
import gzip

from bot.services import allowance, privacy
from bot.services.servers import KEPT_DAYS
from bot.ui.exchange import Exchange
from bot.ui.screen import RED, Screen, button, link

_UNPACKED_BYTES = 4 * 2**20  # larger exports are compressed to fit Discord's upload limit


async def show(ex: Exchange) -> None:
    settings = ex.ctx.settings
    links = {"Privacy policy": settings.privacy_url, "Report a problem": settings.support_url}
    await ex.tell(
        "I store your Discord id, your display name in each server where you play, your "
        "preferences, and your games with their results. I read no messages. A server's data is "
        f"deleted {KEPT_DAYS} days after it removes me.",
        button("Export my data", "export"),
        button("Delete my data", "erase?", style=RED),
        *(link(label, url) for label, url in links.items() if url),
    )


async def export(ex: Exchange) -> None:
    ex.ctx.allowance.spend(ex.player.id, allowance.EXPORT)
    await ex.think()
    name, data = "aces-up.json", await privacy.export(ex.ctx, ex.player.id)
    if len(data) > _UNPACKED_BYTES:
        name, data = f"{name}.gz", await asyncio.to_thread(gzip.compress, data)
    content = "Here is your data. A game's record is left out while its deal is still open."
    await ex.send(Screen(content=content, file=(name, data)))


async def ask_to_erase(ex: Exchange) -> None:
    content = (
        "**Delete everything?** Your games, streaks, medals and preferences go, in every server, "
        "for good. You won't get a second attempt at a daily or contest that is still open."
    )
    row = [button("Yes, delete it all", "erase", style=RED), button("Keep my data", "dismiss")]
    await ex.update(Screen(content=content, rows=[row]))


async def erase(ex: Exchange) -> None:
    await privacy.erase(ex.ctx, ex.player.id)
    ex.wake_scheduler()
    await ex.update(Screen(content="Your data has been deleted."))
