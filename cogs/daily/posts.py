"""The daily's posts: each morning's, the season's finale, and the note that posts are resting."""

from bot.client import AcesUp
from bot.services.daily import dailies, news
from bot.services.results import finales
from bot.services.scheduler.deliveries import tell_managers
from bot.storage import servers
from bot.storage.database import Connection
from bot.storage.sending.messages import Message
from bot.storage.servers import Problem
from bot.ui.screen import Screen
from cogs import live
from cogs.contests.posts import mentioning_role
from cogs.daily import day_post, finale


async def _prepare_day(bot: AcesUp, message: Message) -> live.Decision:
    ctx, today = bot.ctx, await live.contest_of(bot, message)
    if today.ends_at <= ctx.now():
        await dailies.queue_post(ctx, message.server_id)  # the next day's, which takes its news
        return "drop"
    if not await news.is_ready(ctx, today):
        return "wait"
    await news.compose(ctx, today, message.detail)
    return "send"


async def _day_sent(tx: Connection, message: Message, _now: float) -> None:
    await servers.clear_problem(tx, message.server_id)


async def _day_failed(tx: Connection, message: Message, problem: Problem, now: float) -> None:
    server = await servers.find(tx, message.server_id)
    await servers.save(tx, server._replace(posted_date=message.detail))  # the next takes its news
    await tell_managers(tx, message, problem, now)


@live.kind("day", prepare=_prepare_day, on_sent=_day_sent, on_failed=_day_failed)
async def day(bot: AcesUp, message: Message) -> Screen:
    """Its detail is the date of the post before it."""
    today = await live.contest_of(bot, message)
    screen = await day_post.draw(bot.ctx, today, message.detail)
    return await mentioning_role(bot, today, screen)


@live.kind("resting", on_failed=tell_managers)
async def resting(_bot: AcesUp, _message: Message) -> Screen:
    return day_post.resting()


async def _prepare_finale(bot: AcesUp, message: Message) -> live.Decision:
    has_news = await finales.give_awards(bot.ctx, await live.contest_of(bot, message))
    return "send" if has_news else "drop"


@live.kind("finale", prepare=_prepare_finale, on_failed=tell_managers)
async def season_finale(bot: AcesUp, message: Message) -> Screen:
    return await finale.draw(bot.ctx, await live.contest_of(bot, message), None)
