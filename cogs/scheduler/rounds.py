"""The scheduler: polls the stored due times, and follows the bot in and out of servers."""

from collections import Counter

import discord
from discord.ext import commands, tasks

from bot.client import AcesUp
from bot.runtime.background import BackgroundTask
from bot.services import circles, scorecards
from bot.services.contests import seasons
from bot.services.play import accounting
from bot.services.scheduler import downtime, due_work
from bot.services.server import departures
from cogs.base import Feature
from cogs.scheduler.handlers import HANDLERS
from cogs.scheduler.sender import OutboxSender

ROUND_SECONDS = 10


class Scheduler(Feature):
    """Runs the timed jobs, each in its own task so that a slow one holds up no other."""

    def __init__(self, bot: AcesUp) -> None:
        super().__init__(bot)
        ctx = bot.ctx
        self._uptime = downtime.UptimeMonitor(ctx)
        self._overdue: Counter[int] = Counter()
        self._sender = OutboxSender(bot, ctx, HANDLERS, self._uptime)
        self._closing = BackgroundTask("Closing contests", self._close_contests)
        self._opening = BackgroundTask("Opening days and leagues", self._open_contests)
        self._scoring = BackgroundTask("Scoring seasons", self._score_seasons)
        self._members = BackgroundTask("Noting servers", self._record_membership)
        self._each_round = (
            BackgroundTask("Noting downtime", self._note_downtime),
            self._closing,
            self._opening,
            self._scoring,
            BackgroundTask("Accounting for games", lambda: accounting.compute_pending(ctx)),
            BackgroundTask("Finding graded deals", self._refill),
        )
        self._now_and_then = (
            self._members,
            BackgroundTask("The daily backup", lambda: due_work.back_up(ctx)),
            BackgroundTask("Deleting departed servers", self._erase_departed),
            BackgroundTask("Expiring scorecards and circles", self._expire),
        )

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for loop in (self.round, self.housekeeping):
            if not loop.is_running():
                loop.start()

    @tasks.loop(seconds=ROUND_SECONDS)
    async def round(self) -> None:
        for task in self._each_round:
            task.trigger()

    @tasks.loop(minutes=10)
    async def housekeeping(self) -> None:
        for task in self._now_and_then:
            task.trigger()

    @commands.Cog.listener()
    async def on_work_due(self) -> None:
        if self.bot.is_ready():  # before that, a channel's permissions may be unknown
            for task in (self._closing, self._opening):
                task.trigger()

    @commands.Cog.listener()
    async def on_delivery_due(self) -> None:
        if self.bot.is_ready():
            self._sender.trigger()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_servers_changed(self, _: discord.Guild) -> None:
        if self.bot.is_ready():  # before that, the list of servers is not whole
            self._members.trigger()

    async def cog_unload(self) -> None:
        self.round.cancel()
        self.housekeeping.cancel()
        # The sender last, as the others start it.
        for task in (*self._each_round, *self._now_and_then, self._sender):
            await task.stop()

    async def _note_downtime(self) -> None:
        await self._uptime.check(not any(shard.is_closed() for shard in self.bot.shards.values()))
        self._sender.trigger()

    async def _close_contests(self) -> None:
        await due_work.close_contests(self.bot.ctx, self._sender.trigger)
        self._scoring.trigger()

    async def _score_seasons(self) -> None:
        await seasons.catch_up(self.bot.ctx)
        self._sender.trigger()  # a morning post waits for its points
        await circles.award_points(self.bot.ctx)

    async def _open_contests(self) -> None:
        await due_work.open_days(self.bot.ctx, self._sender.trigger)
        await due_work.open_leagues(self.bot.ctx)
        await due_work.queue_reminders(self.bot.ctx)
        self._sender.trigger()

    async def _refill(self) -> None:
        await self.bot.ctx.presence.store(self.bot.ctx.db, self.bot.ctx.now())
        await due_work.refill_pool(self.bot.ctx)

    async def _record_membership(self) -> None:
        # Servers in an outage are still in this list, marked unavailable.
        await departures.record_membership(self.bot.ctx, [guild.id for guild in self.bot.guilds])

    async def _expire(self) -> None:
        self.bot.edit_tokens.drop_expired()
        now = self.bot.ctx.now()
        await scorecards.expire(self.bot.ctx, now)
        await circles.expire(self.bot.ctx, now)

    async def _erase_departed(self) -> None:
        await departures.erase_departed(self.bot.ctx, self._overdue)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Scheduler(bot))
