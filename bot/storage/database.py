"""One connection that writes, held by one task at a time, and one that only reads."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any, Self, TypeVar

import aiosqlite

from bot.storage import backups, schema
from bot.storage.directory import database_path, read_only_uri
from bot.storage.errors import StorageBusyError, explained

T = TypeVar("T")
TimedWork = Callable[["Connection", float], Awaitable[T]]
Parameters = Sequence[object] | Mapping[str, object]

LOCKED_SECONDS = 0.5  # how long SQLite waits for another program's lock
QUEUE_SECONDS = 2.0  # work that has queued this long is refused, so that a backlog drains

may_have_committed = ContextVar("may_have_committed", default=False)
"""Whether this task may have stored something. If so, a later failure has not undone that."""

in_background = ContextVar("in_background", default=False)
"""Whether this task is the bot's own work, which no player waits for."""


class Connection:
    """Runs SQL statements on a thread of its own, away from the event loop."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def to_read(cls, directory: Path) -> Self:
        uri = read_only_uri(database_path(directory))
        with explained():
            return cls(await aiosqlite.connect(uri, uri=True, isolation_level=None))

    async def close(self) -> None:
        await self._connection.close()

    async def run(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        with explained():
            return list(await self._connection.execute_fetchall(sql, parameters))

    async def run_for_each(self, sql: str, rows: Sequence[Parameters]) -> None:
        """Run the statement with each of these parameters, in one trip. Use it in `atomic`."""
        with explained():
            if rows:
                await self._connection.executemany(sql, rows)

    async def row(self, sql: str, parameters: Parameters = ()) -> tuple[Any, ...] | None:
        return next(iter(await self.run(sql, parameters)), None)

    async def column(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        return [row[0] for row in await self.run(sql, parameters)]

    async def value(self, sql: str, parameters: Parameters = ()) -> Any | None:  # noqa: ANN401
        """The first column of the first row, or None if there is no row."""
        return next(iter(await self.column(sql, parameters)), None)

    async def exists(self, sql: str, parameters: Parameters = ()) -> bool:
        """Whether the statement gives any row."""
        return bool(await self.run(sql, parameters))

    async def rows_as(
        self, make: Callable[..., T], sql: str, parameters: Parameters = ()
    ) -> list[T]:
        """Every row, with its columns passed to `make`."""
        return [make(*row) for row in await self.run(sql, parameters)]

    async def row_as(
        self, make: Callable[..., T], sql: str, parameters: Parameters = ()
    ) -> T | None:
        """The first row, with its columns passed to `make`, or None if there is no row."""
        return next(iter(await self.rows_as(make, sql, parameters)), None)

    async def number(self, sql: str, parameters: Parameters = ()) -> int:
        return int((await self.column(sql, parameters))[0])

    @asynccontextmanager
    async def atomic(self, begin: str = "BEGIN IMMEDIATE") -> AsyncIterator[Self]:
        """A transaction: committed at the end of the block, or rolled back if that raises."""
        try:
            await self.run(begin)  # inside the try: a cancelled BEGIN still opens a transaction
            yield self
            await self.run("COMMIT")
            may_have_committed.set(True)
        except BaseException:
            await self._connection.rollback()
            raise


class Database:
    """The two connections. `reader` sees what is committed, and never waits for the writer."""

    def __init__(self, writer: Connection, reader: Connection) -> None:
        self.reader = reader
        self._writer = writer
        self._lock = asyncio.Lock()
        self._background_line = asyncio.Lock()

    @classmethod
    @asynccontextmanager
    async def open(cls, directory: Path, synchronous: str = "FULL") -> AsyncIterator[Self]:
        await asyncio.to_thread(backups.upgrade, directory)
        async with aiosqlite.connect(
            database_path(directory), isolation_level=None, timeout=LOCKED_SECONDS
        ) as connection:
            writer = Connection(connection)
            for pragma in (
                f"synchronous = {synchronous}",
                schema.FULL_FLUSH,
                "cache_size = -512",  # in kB: a press touches few pages, and the rest would pile up
                "foreign_keys = ON",
                "secure_delete = FAST",
                f"journal_size_limit = {64 * 2**20}",
            ):
                await writer.run(f"PRAGMA {pragma}")
            reader = await Connection.to_read(directory)
            try:
                yield cls(writer, reader)
            finally:
                await reader.close()

    @asynccontextmanager
    async def exclusive(self) -> AsyncIterator[Connection]:
        """The writer, for this task alone. Each statement commits by itself, outside `atomic`.

        Background tasks ask for it one at a time, so a press waits for one of them at most.
        """
        async with self._background_line if in_background.get() else nullcontext():
            asked = time.perf_counter()
            async with self._lock:
                if time.perf_counter() - asked > QUEUE_SECONDS:
                    raise StorageBusyError("The database is too busy: writes queued for seconds.")
                yield self._writer
                may_have_committed.set(True)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.exclusive() as writer, writer.atomic():
            yield writer

    async def in_steps(self, step: Callable[[Connection], Awaitable[bool]]) -> None:
        """Run `step` again and again, each time in a transaction, until it finds nothing to do."""
        more = True
        while more:
            async with self.transaction() as tx:
                more = await step(tx)

    async def transact(self, work: TimedWork[T], clock: Callable[[], float]) -> T:
        """Run `work` in one transaction, passing it the time at which it got the writer."""
        async with self.transaction() as tx:
            return await work(tx, clock())
