"""A pool of deals with a grade or a par: found in the background, and given out once each."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, nullcontext
from functools import partial
from math import ceil
from typing import TypeVar

from bot.engine.variants import VARIANTS, Variant
from bot.runtime.worker import Priority, Worker
from bot.sentences import Refusal, marked
from bot.services import jobs
from bot.storage import pool
from bot.storage.contests import Contest
from bot.storage.database import Connection, Database, TimedWork, in_background
from bot.storage.errors import StorageBusyError

T = TypeVar("T")
Found = list[tuple[str, str, int | None]]  # each a grade, a seed and its par

SHUFFLES_PER_JOB = 200  # about half a deal of each grade, and a short wait for a hint
PARS_PER_JOB = 3  # which take about as long
MOST_JOBS = 60  # queued by one top-up
MOST_WAITING = 1000
WAIT_SECONDS = 60  # for one request, from start to end
SURPLUS = 12  # kept of each grade from an urgent search for another

UNGRADED = marked("{rules} has no levels of difficulty: leave `difficulty` out.")
_NO_DEAL_READY = marked(
    "Many are asking for fresh shuffles, and I am still finding yours. Try again in a minute."
)


class _TooFewDeals(Exception):
    def __init__(self, grade: str, count: int) -> None:
        self.grade, self.count = grade, count


def shared_grade(variant: Variant, difficulty: str | None) -> str | None:
    """The pool's grade to draw from for these rules, or None for a plain shuffle."""
    rules = VARIANTS[variant]
    return str(variant) if rules.has_par else difficulty if rules.has_grades else None


class SpareDeals:
    """Hands out seeds of a grade or with a par, and has the worker find more."""

    def __init__(
        self, db: Database, worker: Worker, new_seed: Callable[[], str], now: Callable[[], float]
    ) -> None:
        self._now = now
        self._db = db
        self._worker = worker
        self._new_seed = new_seed
        self._refills: dict[asyncio.Future[Found], Variant | None] = {}  # None for graded deals
        self.waiting = 0  # requests inside `transact`
        # One request at a time queues for the writer, so a rush of new games delays no press.
        self._write_lock = asyncio.Lock()
        # Requests that found too few deals are served in order, and hold up no others.
        self._search_lock = asyncio.Lock()
        self._searchers: Counter[str] = Counter()  # by grade
        self._serving_first_in_line = False

    async def transact(self, work: TimedWork[T]) -> T:
        """Run `work`, which may `take` deals, in one transaction, passing it the time.

        If the pool has too few, the work is rolled back, and run again once they are found.
        """
        deadline = asyncio.get_running_loop().time() + WAIT_SECONDS
        self.waiting += 1
        try:
            return await self._attempt(work, deadline, first_in_line=False)
        except TimeoutError:
            raise StorageBusyError("The database is too busy: games queued to start.") from None
        except _TooFewDeals as shortage:
            return await self._search_and_retry(work, deadline, shortage.grade)
        finally:
            self.waiting -= 1

    async def take(
        self, tx: Connection, grade: str | None, count: int = 1
    ) -> list[tuple[str, int | None]]:
        """Seeds of that grade with their pars, or plain shuffles for None. Use in `transact`."""
        if grade is None:
            return [(self._new_seed(), None) for _ in range(count)]
        others_come_first = self._searchers[grade] and not self._serving_first_in_line
        deals = [] if others_come_first else await pool.take(tx, grade, count)
        if len(deals) < count:
            raise _TooFewDeals(grade, count)
        return deals

    async def deal_to(self, tx: Connection, contest: Contest) -> Contest:
        """The contest with its seeds, and with their pars if it has any. Use in `transact`."""
        deals = await self.take(
            tx, shared_grade(contest.variant, contest.difficulty), contest.deals
        )
        return contest._replace(
            seeds=" ".join(seed for seed, _ in deals),
            pars=" ".join(str(par) for _, par in deals if par is not None),
        )

    async def top_up(self, wanted: Mapping[str, int]) -> None:
        """Store what the worker has found, and set it looking for the rest without waiting."""
        done = [future for future in self._refills if future.done()]
        self._refills = {job: kind for job, kind in self._refills.items() if job not in done}
        await self._store(
            [deal for future in done if not future.exception() for deal in future.result()], wanted
        )
        have = Counter(await pool.counts(self._db.reader))
        needed: Counter[Variant | None] = Counter()  # jobs
        for grade, count in wanted.items():
            short, variant = count - have[grade], _variant_of(grade)
            needed[variant] = max(needed[variant], ceil(short / 2) if variant else 4 * short)
        running = Counter(self._refills.values())
        for variant, count in needed.items():
            for _ in range(min(count, MOST_JOBS) - running[variant]):
                self._refills[self._worker.run(Priority.REFILL, self._job(variant))] = variant
                await asyncio.sleep(0)  # drawing all these seeds at once would hold up presses

    async def _attempt(self, work: TimedWork[T], deadline: float, *, first_in_line: bool) -> T:
        async def in_its_place(tx: Connection, now: float) -> T:
            self._serving_first_in_line = first_in_line
            return await work(tx, now)

        # Background work has a line of its own, in which no request should have to wait.
        async with nullcontext() if in_background.get() else _acquired(self._write_lock, deadline):
            return await self._db.transact(in_its_place, self._now)

    async def _search_and_retry(self, work: TimedWork[T], deadline: float, grade: str) -> T:
        if self._searchers.total() >= MOST_WAITING:
            raise Refusal(_NO_DEAL_READY)
        self._searchers[grade] += 1
        try:
            async with _acquired(self._search_lock, deadline):
                while True:
                    try:
                        return await self._attempt(work, deadline, first_in_line=True)
                    except _TooFewDeals as still:
                        async with asyncio.timeout_at(deadline):
                            await self._search(still.grade, still.count)
        except TimeoutError:
            raise Refusal(_NO_DEAL_READY) from None
        finally:
            self._searchers[grade] -= 1

    async def _search(self, grade: str, count: int) -> None:
        """Have the worker look at once, until the pool holds that many of the grade."""
        while (await pool.counts(self._db.reader)).get(grade, 0) < count:
            found = await self._worker.run(Priority.DEAL, self._job(_variant_of(grade)))
            most = max(SURPLUS, count, self._searchers.total())
            await self._store(found, {other: most for other, _, _ in found})

    async def _store(self, found: Found, most: Mapping[str, int]) -> None:
        """Add deals to the pool, up to `most` of each grade."""
        if not found:
            return
        have, kept = Counter(await pool.counts(self._db.reader)), []
        for grade, seed, par in found:
            have[grade] += 1
            if have[grade] <= most[grade]:
                kept.append((grade, seed, par))
        async with self._db.exclusive() as db:
            await pool.add(db, kept)

    def _job(self, variant: Variant | None) -> Callable[[], Found]:
        if variant:
            return partial(jobs.find_pars, variant, [self._new_seed() for _ in range(PARS_PER_JOB)])
        return partial(jobs.grade_all, [self._new_seed() for _ in range(SHUFFLES_PER_JOB)])


def _variant_of(grade: str) -> Variant | None:
    """The rules whose name the grade is, if it is no difficulty."""
    return Variant(grade) if grade in VARIANTS else None


@asynccontextmanager
async def _acquired(lock: asyncio.Lock, deadline: float) -> AsyncIterator[None]:
    """Hold the lock. The deadline limits only the wait for it, so it never interrupts a commit."""
    async with asyncio.timeout_at(deadline):
        await lock.acquire()
    try:
        yield
    finally:
        lock.release()
