"""Keeping the library of puzzles ahead of every player, so that nobody waits for one."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

from bot.engine.puzzles import LEVELS
from bot.runtime.worker import Priority, Worker
from bot.services import jobs
from bot.storage import puzzle_rows
from bot.storage.database import Connection, Database

T = TypeVar("T")

SHUFFLES = 300  # to a job: about one puzzle
JOBS_A_LEVEL = 4  # queued at once


class Library:
    def __init__(self, db: Database, worker: Worker, new_seed: Callable[[], str]) -> None:
        self._db = db
        self._worker = worker
        self._new_seed = new_seed
        self._searches: list[tuple[int, asyncio.Future[list[str]]]] = []
        self._searching = {level: asyncio.Lock() for level in LEVELS}

    async def transact(self, level: int, work: Callable[[Connection], Awaitable[T | None]]) -> T:
        """Run `work` in a transaction. While it returns None for want of a puzzle, find more.

        Requests for one level search in turn, as what one finds may serve them all.
        """

        async def attempt() -> T | None:
            async with self._db.transaction() as tx:
                return await work(tx)

        if result := await attempt():
            return result
        async with self._searching[level]:
            while not (result := await attempt()):
                await self._store(level, await self._worker.run(Priority.DEAL, self._job(level)))
        return result

    async def top_up(self, spares: int) -> None:
        """Store what the worker has found, and have it keep `spares` unseen at each level."""
        done = [search for search in self._searches if search[1].done()]
        self._searches = [search for search in self._searches if search not in done]
        for level, future in done:
            await self._store(level, [] if future.exception() else future.result())
        unseen = await puzzle_rows.count_unserved(self._db.reader)
        for level in LEVELS:
            short = spares - unseen.get(level, 0)
            queued = sum(level == other for other, _ in self._searches)
            for _ in range(min(short, JOBS_A_LEVEL) - queued):
                self._searches.append((level, self._worker.run(Priority.REFILL, self._job(level))))

    async def _store(self, level: int, records: list[str]) -> None:
        if records:
            async with self._db.exclusive() as db:
                await puzzle_rows.add_to_library(db, level, records)

    def _job(self, level: int) -> Callable[[], list[str]]:
        return partial(jobs.find_puzzles, level, self._new_seed(), SHUFFLES)
