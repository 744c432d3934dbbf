"""What every kind of contest answers to: entering it, seeing it, and announcing it."""

from bot.services import contests
from bot.services.context import Context
from bot.storage.contests import Contest
from bot.ui import contest_screens, permissions, play
from bot.ui.duel_screen import duel_screen
from bot.ui.exchange import Exchange
from bot.ui.screen import Screen


async def screen_of(ctx: Context, contest: Contest, number: int = 0, viewer: int = 0) -> Screen:
    if contest.kind == "duel":
        return await duel_screen(ctx, contest)
    return await contest_screens.standings(ctx, contest, number, viewer)


async def enter(ex: Exchange, contest_id: int) -> None:
    table = await contests.play(ex.ctx, ex.player, contest_id)
    await ex.replace_if_private(await play.first_screen(ex, table))
    ex.wake_scheduler()


async def see(ex: Exchange, contest_id: int) -> None:
    contest = await contests.current(ex.ctx, ex.player.server_id, contest_id)
    await ex.send(await screen_of(ex.ctx, contest, 0, ex.player.id))


async def turn_page(ex: Exchange, contest_id: int, number: int) -> None:
    contest = await contests.current(ex.ctx, ex.player.server_id, contest_id)
    await ex.update(await screen_of(ex.ctx, contest, number, ex.player.id))


async def announce(ex: Exchange, contest: Contest, *, ping: int | None = None) -> None:
    """Post the message that is then kept up to date."""
    screen = (await screen_of(ex.ctx, contest))._replace(ping=ping)
    message_id = await ex.send(screen, private=False)
    await contests.attach(ex.ctx, contest.id, ex.interaction.channel_id, message_id)
    ex.wake_scheduler()
    needs = permissions.TO_EDIT if contest.kind == "duel" else permissions.TO_POST
    if lacking := permissions.missing(
        ex.interaction.app_permissions, ex.interaction.channel, needs
    ):
        await ex.tell(
            f"I lack {lacking} in this channel, so I may not be able to show progress or results "
            "here. Play is not affected."
        )
