"""A contest's posts: its announcement, its start and its podium."""

from bot.client import AcesUp
from bot.services.contests import lifecycle
from bot.services.daily import dailies
from bot.services.results import leaderboards
from bot.services.scheduler.deliveries import tell_managers
from bot.services.server import roles
from bot.services.tournaments import calls, league
from bot.storage import servers, sign_ups
from bot.storage.contests import Contest
from bot.storage.sending import messages
from bot.storage.sending.messages import MENTIONS_PER_MESSAGE, Message
from bot.ui.screen import Screen, button, flow
from bot.ui.words import say
from cogs import live, routes
from cogs.contests import entering, standings


async def mentioning_role(bot: AcesUp, contest: Contest, screen: Screen) -> Screen:
    """The screen with the server's role mentioned, if the contest has begun and is for all."""
    if contest.traits.invited_only or contest.previous_id or contest.starts_at > bot.ctx.now():
        return screen
    role_id = (await servers.find(bot.ctx.db.reader, contest.server_id)).ping_role_id
    server = bot.get_guild(contest.server_id)
    if role_id and server and not server.unavailable and not server.get_role(role_id):
        await roles.forget_deleted(bot.ctx, contest.server_id, role_id)
        return screen
    return screen.mentioning_role(role_id)


@live.kind("announcement", on_failed=tell_managers)
async def announcement(bot: AcesUp, message: Message) -> Screen:
    """A contest's standings. If the detail is last week's league's id, its podium comes first."""
    ctx, contest = bot.ctx, await live.contest_of(bot, message)
    screen = await entering.screen_of(ctx, contest)
    ended = message.detail and await lifecycle.current(ctx, contest.server_id, int(message.detail))
    if ended and await leaderboards.podium(ctx, ended):
        podium = await standings.podium_post(ctx, ended)
        last_week = button(say("Last week"), routes.see_contest.id(ended.id))
        buttons = [*(it for row in screen.rows for it in row), last_week]
        screen = podium._replace(embeds=[*podium.embeds, *screen.embeds], rows=flow(*buttons))
    if contest.previous_id:
        qualifiers = await sign_ups.players(ctx.db.reader, contest)
        screen = screen.mentioning(qualifiers[:MENTIONS_PER_MESSAGE])
    return await mentioning_role(bot, contest, screen)


async def prepare_call(bot: AcesUp, message: Message) -> live.Decision:
    """A start or a last call is posted while its contest runs, in parts if it is for many."""
    if await live.if_running(bot, message) == "drop":
        return "drop"
    was_split = await calls.split(bot.ctx, await live.contest_of(bot, message), message)
    return "drop" if was_split else "send"


async def _prepare_start(bot: AcesUp, message: Message) -> live.Decision:
    async with bot.ctx.db.exclusive() as db:  # its announcement says that it is yet to start
        await messages.redraw(db, message.contest_id or 0, "announcement", bot.ctx.now())
    return await prepare_call(bot, message)


@live.kind("start", prepare=_prepare_start, on_failed=tell_managers)
async def start(bot: AcesUp, message: Message) -> Screen:
    contest = await live.contest_of(bot, message)
    players = await calls.called(bot.ctx.db.reader, contest, message)
    screen = (await standings.start_post(bot.ctx, contest)).mentioning(
        players[:MENTIONS_PER_MESSAGE]
    )
    is_first_part = (message.detail or "0").startswith("0")
    return await mentioning_role(bot, contest, screen) if is_first_part else screen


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
    return await standings.podium_post(bot.ctx, await live.contest_of(bot, message))
