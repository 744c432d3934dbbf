"""A contest's posts: its announcement, its start and its podium."""

from bot.client import AcesUp
from bot.services.contests import lifecycle
from bot.services.daily import dailies
from bot.services.results import leaderboards
from bot.services.scheduler.deliveries import tell_managers
from bot.services.server import roles
from bot.services.tournaments import league
from bot.storage.contests import Contest
from bot.storage.sending import messages
from bot.storage.sending.messages import Message
from bot.ui.screen import Screen, button, flow
from bot.ui.words import say
from cogs import live, routes
from cogs.contests import entering, standings


async def mentioning_role(bot: AcesUp, contest: Contest, screen: Screen) -> Screen:
    """The screen with the server's role mentioned, if the contest has begun and is for all."""
    if contest.traits.invited_only or contest.starts_at > bot.ctx.now():
        return screen
    role_id = await roles.to_mention(bot.ctx, contest.server_id)
    server = bot.get_guild(contest.server_id)
    if role_id and server and not server.unavailable and not server.get_role(role_id):
        await roles.forget_deleted(bot.ctx, contest.server_id, role_id)
        return screen
    return screen.mentioning_role(role_id)


@live.kind("announcement", on_failed=tell_managers)
async def announcement(bot: AcesUp, message: Message) -> Screen:
    """A league's opens with the podium of the one before, whose id is its detail."""
    ctx, contest = bot.ctx, await live.contest_of(bot, message)
    screen = await entering.screen_of(ctx, contest)
    ended = message.detail and await lifecycle.current(ctx, contest.server_id, int(message.detail))
    if ended and await leaderboards.podium(ctx, ended):
        podium = await standings.podium_post(ctx, ended, None)
        last_week = button(say("Last week"), routes.contests.see.id(ended.id))
        buttons = [*(it for row in screen.rows for it in row), last_week]
        screen = Screen([podium.embeds[0].remove_footer(), *screen.embeds], flow(*buttons))
    return await mentioning_role(bot, contest, screen)


async def _prepare_start(bot: AcesUp, message: Message) -> live.Decision:
    async with bot.ctx.db.exclusive() as db:  # its announcement says that it is yet to start
        await messages.redraw(db, message.contest_id or 0, "announcement", bot.ctx.now())
    return await live.if_running(bot, message)


@live.kind("start", prepare=_prepare_start, on_failed=tell_managers)
async def start(bot: AcesUp, message: Message) -> Screen:
    contest = await live.contest_of(bot, message)
    return await mentioning_role(bot, contest, await standings.start_post(bot.ctx, contest, None))


async def _prepare_podium(bot: AcesUp, message: Message) -> live.Decision:
    """A podium is posted unless it is empty, or the next league's announcement shows it."""
    ctx, contest = bot.ctx, await live.contest_of(bot, message)
    if not await leaderboards.podium(ctx, contest):
        return "drop"
    if contest.traits.scheduled:
        await dailies.queue_post(ctx, contest.server_id)  # which decides whether the league rests
        if await league.hand_over_podium(ctx, contest):
            return "drop"
    return "send"


@live.kind("podium", prepare=_prepare_podium, on_failed=tell_managers)
async def podium(bot: AcesUp, message: Message) -> Screen:
    return await standings.podium_post(bot.ctx, await live.contest_of(bot, message), None)
