"""Spare graded deals: found in the background, and handed out once each."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from bot.refusals import Busy
from bot.runtime.worker import Priority, Worker
from bot.services import jobs
from bot.storage import pool as stored
from bot.storage.database import Connection, Database

T = TypeVar("T")
Found = list[tuple[str, str]]

BATCH = 200  # shuffles to a job: about half a deal of each grade, and a short wait for a hint
MOST_JOBS = 60  # queued by one top-up
MOST_URGENT_JOBS = 300
SURPLUS = 12  # kept of each grade from an urgent search for another


class _Short(Exception):
    def __init__(self, grade: str, count: int) -> None:
        self.grade, self.count = grade, count


class Pool:
    def __init__(self, db: Database, worker: Worker, new_seed: Callable[[], str]) -> None:
        self._db = db
        self._worker = worker
        self._new_seed = new_seed
        self._refills: list[Future[Found]] = []
        self._searching = asyncio.Lock()

    async def transact(self, work: Callable[[Connection], Awaitable[T]]) -> T:
        """Run work that may `take` deals in one transaction, finding more first if it must."""
        while True:
            try:
                async with self._db.transaction() as tx:
                    return await work(tx)
            except _Short as short:
                await self._search(short.grade, short.count)

    async def take(self, tx: Connection, grade: str | None, count: int = 1) -> list[str]:
        """Seeds of that grade, or plain shuffles for None. For use inside `transact`."""
        if grade is None:
            return [self._new_seed() for _ in range(count)]
        seeds = await stored.take(tx, grade, count)
        if len(seeds) < count:
            raise _Short(grade, count)
        return seeds

    async def top_up(self, wanted: Mapping[str, int]) -> None:
        """Store what the worker has found, and set it looking for the rest without waiting."""
        done = [future for future in self._refills if future.done()]
        self._refills = [future for future in self._refills if future not in done]
        await self._store([deal for future in done for deal in future.result()], wanted)
        have = Counter(await stored.counts(self._db.reader))
        short = max(count - have[grade] for grade, count in wanted.items())
        for _ in range(min(4 * short, MOST_JOBS) - len(self._refills)):
            self._refills.append(self._worker.submit(Priority.REFILL, self._job()))
            await asyncio.sleep(0)  # drawing all these seeds at once would hold up presses

    async def _search(self, grade: str, count: int) -> None:
        async with self._searching:
            for _ in range(MOST_URGENT_JOBS):
                if (await stored.counts(self._db.reader)).get(grade, 0) >= count:
                    return
                found = await self._worker.run(Priority.DEAL, self._job())
                await self._store(found, {other: max(SURPLUS, count) for other, _ in found})
        raise Busy

    async def _store(self, found: Found, most: Mapping[str, int]) -> None:
        if not found:
            return
        have, kept = Counter(await stored.counts(self._db.reader)), []
        for grade, seed in found:
            have[grade] += 1
            if have[grade] <= most[grade]:
                kept.append((grade, seed))
        async with self._db.exclusive() as db:
            await stored.add(db, kept)

    def _job(self) -> Callable[[], Found]:
        return partial(jobs.grade_all, [self._new_seed() for _ in range(BATCH)])
