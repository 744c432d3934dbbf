"""The scheduler: polls the stored due times, and follows the bot in and out of servers."""

import inspect
from contextlib import suppress

import aiohttp
import discord
from discord.ext import commands, tasks

from bot.client import AcesUp
from bot.runtime.background import BackgroundTask
from bot.services import circles, duels, scorecards
from bot.services.contests import seasons
from bot.services.play import analysis
from bot.services.scheduler import deliveries, downtime, due_work
from bot.storage import servers
from cogs.base import Feature
from cogs.scheduler.sender import OutboxSender
from cogs.server import welcome

ROUND_SECONDS = 10


class Scheduler(Feature):
    """Runs the timed jobs, each in its own task so that a slow one holds up no other."""

    def __init__(self, bot: AcesUp) -> None:
        super().__init__(bot)
        ctx = bot.ctx
        self._uptime = downtime.UptimeMonitor(ctx)
        self._removed_from: set[int] = set()
        self._sender = OutboxSender(bot, self._uptime)
        self._closing = BackgroundTask("Closing contests", self._close_contests)
        self._opening = BackgroundTask("Opening days and leagues", self._open_contests)
        self._scoring = BackgroundTask("Scoring seasons", self._score_seasons)
        self._members = BackgroundTask("Noting servers", self._record_membership)
        self._greeting = BackgroundTask("Welcoming new servers", self._greet)
        self._each_round = (
            BackgroundTask("Checking the time", self._check_the_time),
            BackgroundTask("Noting downtime", self._note_downtime),
            self._closing,
            self._opening,
            self._scoring,
            BackgroundTask("Analysing games", lambda: analysis.compute_pending(ctx)),
            BackgroundTask("Finding graded deals", self._refill),
        )
        self._now_and_then = (
            self._members,
            self._greeting,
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
        assert self.round.next_iteration
        if not 0 < discord.utils.compute_timedelta(self.round.next_iteration) < 2 * ROUND_SECONDS:
            self._restart_loops()
        self._start(*self._each_round)

    @tasks.loop(minutes=10)
    async def housekeeping(self) -> None:
        self._start(*self._now_and_then)

    @commands.Cog.listener()
    async def on_work_due(self) -> None:
        self._start(self._closing, self._opening)

    @commands.Cog.listener()
    async def on_delivery_due(self) -> None:
        self._start(self._sender)

    @commands.Cog.listener()
    async def on_guild_available(self, _: discord.Guild) -> None:
        self._start(self._greeting)  # it may have been joined during an outage

    @commands.Cog.listener()
    async def on_guild_join(self, _: discord.Guild) -> None:
        self._start(self._members, self._greeting)

    @commands.Cog.listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        self._removed_from.add(server.id)
        self._start(self._members)

    async def cog_unload(self) -> None:
        self.round.cancel()
        self.housekeeping.cancel()
        # The sender last, as the others start it.
        for task in (*self._each_round, *self._now_and_then, self._sender):
            await task.stop()

    def _restart_loops(self) -> None:
        """They go by the host's clock: they would wait out a step back, or race through a leap."""
        for cog in self.bot.cogs.values():
            for _, loop in inspect.getmembers(cog, lambda it: isinstance(it, tasks.Loop)):
                loop.restart()

    def _start(self, *work: BackgroundTask | OutboxSender) -> None:
        """Nothing falls due until Discord has given the time, the servers and their channels."""
        clock = self.bot.discord_clock
        if self.bot.is_ready() and (clock is None or clock.is_set):
            for task in work:
                task.trigger()

    async def _check_the_time(self) -> None:
        if self.bot.discord_clock and self.bot.discord_clock.is_in_doubt:
            with suppress(discord.HTTPException, aiohttp.ClientError, OSError):  # until next round
                await self.bot.application_info()  # any answer has the time

    async def _note_downtime(self) -> None:
        connected = not any(shard.is_closed() for shard in self.bot.shards.values())
        clock = self.bot.discord_clock
        await self._uptime.check(connected, clock.leaps if clock else 0)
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
        present, left = [guild.id for guild in self.bot.guilds], set(self._removed_from)
        async with self.bot.ctx.db.transaction() as tx:
            await servers.mark_membership(tx, present, left, self.bot.ctx.now())
        self._removed_from -= left

    async def _erase_departed(self) -> None:
        await self.bot.ctx.presence.erase_departed(self.bot.ctx.db, self.bot.ctx.now())

    async def _greet(self) -> None:
        await welcome.greet_new_servers(self.bot)
        self._sender.trigger()

    async def _expire(self) -> None:
        self.bot.edit_tokens.drop_expired()
        duels.forget_guests(self.bot.ctx)
        now = self.bot.ctx.now()
        await scorecards.expire(self.bot.ctx, now)
        await circles.expire(self.bot.ctx, now)
        await deliveries.forget_old(self.bot.ctx)


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Scheduler(bot))
