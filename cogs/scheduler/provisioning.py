"""Keeping the application's commands and emoji in place, in the background."""

from discord.ext import commands, tasks

from bot import locales
from bot.client import AcesUp
from bot.runtime.background import BackgroundTask
from cogs.base import Feature


class Provisioning(Feature):
    def __init__(self, bot: AcesUp) -> None:
        super().__init__(bot)
        self._tasks = (
            BackgroundTask("Syncing the commands", self._sync),
            BackgroundTask("Uploading the card emoji", lambda: bot.art.upload(bot)),
        )

    @commands.Cog.listener()
    async def on_connect(self) -> None:
        if not self.check.is_running():
            self.check.start()

    @tasks.loop(minutes=10)
    async def check(self) -> None:
        for task in self._tasks:
            task.trigger()

    async def cog_unload(self) -> None:
        self.check.cancel()
        for task in self._tasks:
            await task.stop()

    async def _sync(self) -> None:
        if not self.bot.command_ids:
            synced = await self.bot.tree.sync()
            self.bot.command_ids = {command.name: command.id for command in synced}
            locales.catalogue.cache_clear()  # syncing read them all, and few may ever be spoken


async def setup(bot: AcesUp) -> None:
    await bot.add_cog(Provisioning(bot))
