"""Background work that can be asked for at any time, and runs one pass at a time."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.storage.database import in_background
from bot.storage.errors import StorageError

_log = logging.getLogger(__name__)


class BackgroundTask:
    """Runs an async job on demand, never twice at once, and logs its failures."""

    def __init__(self, name: str, work: Callable[[], Awaitable[None]]) -> None:
        self._name = name
        self._work = work
        self._wanted = False
        self._task: asyncio.Task[None] | None = None

    def trigger(self) -> None:
        """Run now, or once more after the current pass. A failed pass is not retried."""
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run(), name=self._name)

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        in_background.set(True)
        try:
            while self._wanted:
                self._wanted = False
                await self._work()
        except StorageError as error:
            _log.error("%s is put off. %s", self._name, error)
        except Exception:
            _log.exception("%s failed, and will be tried again", self._name)
