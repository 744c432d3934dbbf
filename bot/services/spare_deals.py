"""Spare graded deals: found in the background, and handed out once each."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextvars import ContextVar
from enum import auto
from functools import partial
from typing import TypeVar

from bot.refusals import Reason, Refusal
from bot.runtime.worker import Priority, Worker
from bot.services import jobs
from bot.storage import pool
from bot.storage.database import Connection, Database, TimedWork
from bot.storage.errors import StorageBusyError

T = TypeVar("T")
Found = list[tuple[str, str]]

BATCH = 200  # shuffles to a job: about half a deal of each grade, and a short wait for a hint
MOST_JOBS = 60  # queued by one top-up
MOST_WAITING = 1000
WAIT_SECONDS = 30
DOOR_SECONDS = 15
SURPLUS = 12  # kept of each grade from an urgent search for another


_at_the_front = ContextVar("at_the_front", default=False)


class _Short(Exception):
    def __init__(self, grade: str, count: int) -> None:
        self.grade, self.count = grade, count


class Shortage(Reason):
    NO_DEAL_READY = auto()


class SpareDeals:
    def __init__(
        self, db: Database, worker: Worker, new_seed: Callable[[], str], now: Callable[[], float]
    ) -> None:
        self._now = now
        self._db = db
        self._worker = worker
        self._new_seed = new_seed
        self._refills: list[Future[Found]] = []
        self._waiting: Counter[str] = Counter()  # by grade
        self._door = asyncio.Lock()
        self._at_the_door = 0
        self._line = asyncio.Lock()  # which serves its waiters in order

    @property
    def waiting(self) -> int:
        return self._waiting.total() + self._at_the_door

    async def transact(self, work: TimedWork[T]) -> T:
        """Run work that may `take` deals in one transaction, waiting in line if it must.

        It is given the time, and runs on the writer's thread, in one trip.
        """
        await self._pass_door()
        try:
            return await self._db.transact(work, self._now)
        except _Short as short:
            grade = short.grade
        finally:
            self._door.release()
        if self._waiting.total() >= MOST_WAITING:
            raise Refusal(Shortage.NO_DEAL_READY)
        self._waiting[grade] += 1
        try:
            return await self._in_turn(work)
        except TimeoutError:
            raise Refusal(Shortage.NO_DEAL_READY) from None
        finally:
            self._waiting[grade] -= 1

    async def take(self, tx: Connection, grade: str | None, count: int = 1) -> list[str]:
        """Seeds of that grade, or plain shuffles for None. For use inside `transact`."""
        if grade is None:
            return [self._new_seed() for _ in range(count)]
        others_come_first = self._waiting[grade] and not _at_the_front.get()
        seeds = [] if others_come_first else await pool.take(tx, grade, count)
        if len(seeds) < count:
            raise _Short(grade, count)
        return seeds

    async def top_up(self, wanted: Mapping[str, int]) -> None:
        """Store what the worker has found, and set it looking for the rest without waiting."""
        done = [future for future in self._refills if future.done()]
        self._refills = [future for future in self._refills if future not in done]
        await self._store(
            [deal for future in done if not future.exception() for deal in future.result()], wanted
        )
        have = Counter(await pool.counts(self._db.reader))
        short = max(count - have[grade] for grade, count in wanted.items())
        for _ in range(min(4 * short, MOST_JOBS) - len(self._refills)):
            self._refills.append(self._worker.submit(Priority.REFILL, self._job()))
            await asyncio.sleep(0)  # drawing all these seeds at once would hold up presses

    async def _pass_door(self) -> None:
        """One at a time joins the writer's queue, so that a rush of new games delays no press."""
        self._at_the_door += 1
        try:
            async with asyncio.timeout(DOOR_SECONDS):
                await self._door.acquire()
        except TimeoutError:
            raise StorageBusyError("The database is too busy: games queued to start.") from None
        finally:
            self._at_the_door -= 1

    async def _in_turn(self, work: TimedWork[T]) -> T:
        """There is one deadline for getting to the front, and one for the search from there."""
        await asyncio.wait_for(self._line.acquire(), WAIT_SECONDS)
        token = _at_the_front.set(True)
        try:
            while True:
                try:
                    return await self._db.transact(work, self._now)
                except _Short as short:
                    async with asyncio.timeout(WAIT_SECONDS * short.count):
                        await self._search(short.grade, short.count)
        finally:
            _at_the_front.reset(token)
            self._line.release()

    async def _search(self, grade: str, count: int) -> None:
        while (await pool.counts(self._db.reader)).get(grade, 0) < count:
            found = await self._worker.run(Priority.DEAL, self._job())
            most = max(SURPLUS, count, self._waiting.total())
            await self._store(found, {other: most for other, _ in found})

    async def _store(self, found: Found, most: Mapping[str, int]) -> None:
        if not found:
            return
        have, kept = Counter(await pool.counts(self._db.reader)), []
        for grade, seed in found:
            have[grade] += 1
            if have[grade] <= most[grade]:
                kept.append((grade, seed))
        async with self._db.exclusive() as db:
            await pool.add(db, kept)

    def _job(self) -> Callable[[], Found]:
        return partial(jobs.grade_all, [self._new_seed() for _ in range(BATCH)])
