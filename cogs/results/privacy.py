"""/privacy: what is stored, exporting it, and deleting it."""

from bot.runtime import rate_limits
from bot.services.presence import KEPT_DAYS
from bot.services.results import personal_data
from bot.storage import circles
from bot.storage.games import Game
from bot.ui import files, permissions, text
from bot.ui.request import Request
from bot.ui.routes import dismiss, route
from bot.ui.screen import RED, Screen, button, flow, link
from bot.ui.words import say
from cogs import guests, routes
from cogs.circles import card
from cogs.play import ending
from cogs.play.ending import Addition


@routes.privacy.handler
async def command(request: Request) -> None:
    settings, app = request.ctx.settings, request.interaction.client.application
    stored = say(
        "I store your Discord id, your name, and your games, results and settings. I read no "
        "messages, and send your data to nobody but Discord."
    )
    seen = say(
        "A server's members see your name, results and finished games there, and its managers can "
        "export results. Whoever runs this bot can read all that it stores."
    )
    buttons = [
        button(say("Export my data"), export.id()),
        button(say("Delete my data"), ask_to_erase.id(), style=RED),
        button(say("Details"), details.id()),
    ]
    if policy := settings.privacy_url or (app and app.privacy_policy_url):
        buttons.append(link(say("Privacy policy"), policy))
    report, address = say("Report a problem"), settings.support_url
    buttons.append(link(report, address) if address else button(report, name_the_owner.id()))
    await request.tell(f"{stored}\n\n{seen}", *buttons)


@route("privacy-details", harmless=True)
async def details(request: Request) -> None:
    stored = say(
        "I also keep your puzzles, quiz answers, reminders, reward roles and circles. A circle's "
        "chat sees your name, daily scores and streak. A shared board shows your name and "
        "presses, and after a deletion its moves stay without your name."
    )
    kept = say(
        "A server's data is deleted {days} days after it removed me and last used me, not "
        "counting days when I am offline. If it never added my bot user, that takes a year "
        "without use.",
        days=KEPT_DAYS,
    )
    app, buttons = request.interaction.client.application, []
    if await circles.channels_of(request.ctx.db.reader, request.player.id):
        buttons.append(card.leave_all_button())
    if app and app.terms_of_service_url:
        buttons.append(link(say("Terms of service"), app.terms_of_service_url))
    await request.tell(f"{stored}\n\n{kept}", *buttons)


@ending.addition(order=60)
async def add_to_ending(request: Request, _game: Game) -> Addition:
    if not request.is_guest:
        return Addition()
    return Addition(extras=[guests.privacy_button(), permissions.install_link(request)])


@route("report")
async def name_the_owner(request: Request) -> None:
    """Say whom to write to, for a host who has set no support address."""
    client = request.interaction.client
    app = client.application or await client.application_info()
    owner = (app.team and app.team.owner) or app.owner
    await request.tell(
        say(
            "This bot is run by {owner}, whose Discord username is **{username}**. Send them a "
            "message or a friend request, and say what you pressed and when. To report another "
            "player, ask a moderator of the server.",
            owner=f"<@{owner.id}>",
            username=text.plain(owner.name),
        )
    )


@route("export")
async def export(request: Request) -> None:
    request.ctx.rate_limit.spend(request.player.id, rate_limits.EXPORT)
    await request.defer_privately()
    async with request.ctx.exporting:
        pieces = personal_data.export(request.ctx, request.player.id)
        file = await files.packed("aces-up.json", pieces)
    content = say("Here is your data. A game's record is left out while its shuffle is secret.")
    await request.send(Screen(content=content, files=[file]))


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
