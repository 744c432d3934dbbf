"""What every kind of contest answers to: entering it, seeing it, and announcing it."""

from bot.services.contests import lifecycle
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.screen import Screen
from cogs.contests import standings
from cogs.contests.duel_screen import duel_screen
from cogs.play import moves


async def screen_of(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    if contest.kind == "duel":
        return await duel_screen(ctx, contest)
    return await standings.standings(ctx, contest, number, viewer)


async def enter(request: Request, contest_id: int) -> None:
    state = await lifecycle.play(request.ctx, request.player, contest_id)
    await request.replace_if_private(await moves.first_screen(request, state))
    request.wake_scheduler()


async def see(request: Request, contest_id: int) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    await request.send(await screen_of(request.ctx, contest, 0, request.player.id))


async def turn_page(request: Request, contest_id: int, number: int) -> None:
    contest = await lifecycle.current(request.ctx, request.player.server_id, contest_id)
    await request.update(await screen_of(request.ctx, contest, number, request.player.id))


async def announce(request: Request, contest: Contest, *, ping: int | None = None) -> None:
    """Post the message that is then kept up to date."""
    screen = (await screen_of(request.ctx, contest))._replace(ping=ping)
    message_id = await request.send(screen, private=False)
    await lifecycle.attach(request.ctx, contest.id, request.interaction.channel_id, message_id)
    request.wake_scheduler()
    needs = permissions.TO_EDIT if contest.kind == "duel" else permissions.TO_POST
    if lacking := permissions.missing(
        request.interaction.app_permissions, request.interaction.channel, needs
    ):
        await request.tell(
            f"I lack {lacking} in this channel, so I may not be able to show progress or results "
            "here. Play is not affected."
        )
