"""/privacy: what is stored, exporting it, and deleting it."""

from bot.runtime import rate_limits
from bot.services.results import personal_data
from bot.services.server.departures import KEPT_DAYS
from bot.ui import files
from bot.ui.request import Request
from bot.ui.routes import dismiss, route
from bot.ui.screen import RED, Screen, button, flow, link
from bot.ui.words import say


async def command(request: Request) -> None:
    settings = request.ctx.settings
    links = {
        say("Privacy policy"): settings.privacy_url,
        say("Report a problem"): settings.support_url,
    }
    await request.tell(
        say(
            "I store your Discord id, your display name in each server where you play, your "
            "preferences, reminders and reward roles, and your games with their results. "
            "I read no messages. "
            "A server's data is "
            "deleted {days} days after it removes me or stops using me.",
            days=KEPT_DAYS,
        ),
        button(say("Export my data"), export.id()),
        button(say("Delete my data"), ask_to_erase.id(), style=RED),
        *(link(label, url) for label, url in links.items() if url),
    )


@route("export")
async def export(request: Request) -> None:
    request.ctx.rate_limit.spend(request.player.id, rate_limits.EXPORT)
    await request.think()
    async with request.ctx.exporting:
        name, data = await files.packed(
            "aces-up.json", personal_data.export(request.ctx, request.player.id)
        )
    content = say("Here is your data. A game's record is left out while its deal is still open.")
    await request.send(Screen(content=content, file=(name, data)))


@route("erase?")
async def ask_to_erase(request: Request) -> None:
    content = say(
        "**Delete everything?** Your games, streaks, medals and preferences go, in every server, "
        "for good. You won't get a second attempt at a daily or contest that is still open, and "
        "if a moderator has hidden you, you stay hidden."
    )
    row = [
        button(say("Yes, delete it all"), erase.id(), style=RED),
        button(say("Keep my data"), dismiss.id()),
    ]
    await request.update(Screen(content=content, rows=flow(*row)))


@route("erase")
async def erase(request: Request) -> None:
    await personal_data.erase(request.ctx, request.player.id)
    request.wake_scheduler()
    await request.update(Screen(content=say("Your data has been deleted.")))
