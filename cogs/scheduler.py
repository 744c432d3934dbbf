"""The scheduler: polls the stored due times, and follows the bot in and out of servers."""

import discord
from discord.ext import commands, tasks

from bot.client import AcesUp
from bot.services import schedule, servers
from bot.services.chore import Chore
from bot.ui.publisher import Publisher
from cogs.base import Feature

ROUND_SECONDS = 10


class Scheduler(Feature):
    """Each chore has its own task, so that a slow or failing one holds up no other."""

    def __init__(self, bot: AcesUp) -> None:
        super().__init__(bot)
        publisher = Publisher(bot, bot.ctx)
        self._posts = Chore("Posting", publisher.send_posts)
        self._edits = Chore("Updating standings", publisher.send_edits)
        self._calendar = Chore("Closing and opening contests", self._turn_calendar)
        self._pool = Chore("Finding graded deals", lambda: schedule.refill_pool(bot.ctx))
        self._backup = Chore("The daily backup", lambda: schedule.back_up(bot.ctx))
        self._departed = Chore("Deleting departed servers", self._erase_departed)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        for loop in (self.round, self.housekeeping):
            if not loop.is_running():
                loop.start()

    @tasks.loop(seconds=ROUND_SECONDS)
    async def round(self) -> None:
        for chore in (self._calendar, self._posts, self._edits, self._pool):
            chore.kick()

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
        for chore in (self._posts, self._edits, self._pool, self._backup, self._departed):
            await chore.stop()

    async def _turn_calendar(self) -> None:
        await schedule.close_contests(self.bot.ctx)
        await schedule.open_days(self.bot.ctx)
        await schedule.open_leagues(self.bot.ctx)
        self._posts.kick()
        self._edits.kick()

    async def _erase_departed(self) -> None:
        # Servers in an outage are still in this list, marked unavailable.
        await servers.erase_departed(self.bot.ctx, [guild.id for guild in self.bot.guilds])


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Scheduler(bot))
