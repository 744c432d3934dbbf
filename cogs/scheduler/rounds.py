"""The scheduler: polls the stored due times, and follows the bot in and out of servers."""

import discord
from discord.ext import commands, tasks

from bot.client import AcesUp
from bot.runtime.background import BackgroundTask
from bot.services.scheduler import due_work
from bot.services.server import configuration
from cogs.base import Feature
from cogs.scheduler.courier import Courier
from cogs.scheduler.handlers import HANDLERS

ROUND_SECONDS = 10


class Scheduler(Feature):
    """Each task has its own task, so that a slow or failing one holds up no other."""

    def __init__(self, bot: AcesUp) -> None:
        super().__init__(bot)
        self._courier = Courier(bot, bot.ctx, HANDLERS)
        self._calendar = BackgroundTask("Closing and opening contests", self._turn_calendar)
        self._pool = BackgroundTask("Finding graded deals", lambda: due_work.refill_pool(bot.ctx))
        self._backup = BackgroundTask("The daily backup", lambda: due_work.back_up(bot.ctx))
        self._departed = BackgroundTask("Deleting departed servers", self._erase_departed)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for loop in (self.round, self.housekeeping):
            if not loop.is_running():
                loop.start()

    @tasks.loop(seconds=ROUND_SECONDS)
    async def round(self) -> None:
        for task in (self._calendar, self._courier, self._pool):
            task.kick()

    @tasks.loop(minutes=10)
    async def housekeeping(self) -> None:
        self._backup.kick()
        self._departed.kick()

    @commands.Cog.listener()
    async def on_work_due(self) -> None:
        if self.bot.is_ready():  # before that, a channel's permissions may be unknown
            self._calendar.kick()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_servers_changed(self, _: discord.Guild) -> None:
        if self.bot.is_ready():  # before that, the list of servers is not whole
            self._departed.kick()

    async def cog_unload(self) -> None:
        self.round.cancel()
        self.housekeeping.cancel()
        await self._calendar.stop()  # first, as it starts others
        for task in (self._courier, self._pool, self._backup, self._departed):
            await task.stop()

    async def _turn_calendar(self) -> None:
        await due_work.close_contests(self.bot.ctx)
        await due_work.open_days(self.bot.ctx)
        await due_work.open_leagues(self.bot.ctx)
        self._courier.kick()

    async def _erase_departed(self) -> None:
        # Servers in an outage are still in this list, marked unavailable.
        await configuration.erase_departed(self.bot.ctx, [guild.id for guild in self.bot.guilds])


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Scheduler(bot))
