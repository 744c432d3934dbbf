"""What every kind of contest answers to: entering it, seeing it, and announcing it."""

from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import Screen
from bot.ui.words import say
from cogs.contests import duel_screen, standings
from cogs.play import moves


async def screen_of(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    if contest.kind == "duel":
        return await duel_screen.draw(ctx, contest)
    return await standings.standings(ctx, contest, number, viewer)


@route("enter")
async def enter(request: Request, contest_id: int) -> None:
    state = await lifecycle.play(request.ctx, request.player, contest_id)
    await request.replace_if_private(await moves.first_screen(request, state))
    request.wake_scheduler()


@route("see")
async def see(request: Request, contest_id: int) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    await request.send(await screen_of(request.ctx, contest, 0, request.player.id))


@route("standings")
async def turn_page(request: Request, contest_id: int, number: PageNumber) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    await request.update(await screen_of(request.ctx, contest, number, request.player.id))


async def announce(request: Request, contest: Contest, *, ping: int | None = None) -> None:
    """Post the message that is then kept up to date."""
    screen = (await screen_of(request.ctx, contest))._replace(ping=ping)
    message_id = await request.send(screen, private=False)
    if message_id and request.interaction.channel_id:
        await lifecycle.attach(request.ctx, contest.id, request.interaction.channel_id, message_id)
    request.wake_scheduler()
    needs = permissions.TO_EDIT if contest.kind == "duel" else permissions.TO_POST
    if lacking := permissions.missing(
        request.interaction.app_permissions, request.interaction.channel, needs
    ):
        await request.tell(
            say(
                "I lack {permissions} in this channel, so I may not be able to show progress or "
                "results "
                "here. Play is not affected.",
                permissions=permissions.names(lacking),
            )
        )
