"""Keeping the library of puzzles ahead of every player, so that nobody waits for one."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from bot.engine.puzzles import LEVELS
from bot.runtime.worker import Priority, Worker
from bot.services import jobs
from bot.storage import puzzle_rows
from bot.storage.database import Database

SHUFFLES = 300  # to a job: about one puzzle
JOBS_A_LEVEL = 4  # queued at once


class Library:
    def __init__(self, db: Database, worker: Worker, new_seed: Callable[[], str]) -> None:
        self._db = db
        self._worker = worker
        self._new_seed = new_seed
        self._searches: list[tuple[int, Future[list[str]]]] = []
        self._most_tried = dict.fromkeys(LEVELS, 0)

    async def untried(self, player_id: int, level: int) -> tuple[int, str]:
        """The id and record of a puzzle that is new to the player."""
        while not (found := await puzzle_rows.untried(self._db.reader, player_id, level)):
            await self._shelve(level, await self._worker.run(Priority.DEAL, self._job(level)))
        size = (await puzzle_rows.library_sizes(self._db.reader))[level]
        self._most_tried[level] = max(self._most_tried[level], size - found[2] + 1)
        return found[:2]

    async def top_up(self, spares: int) -> None:
        """Store what the worker has found, and set it looking for more without waiting."""
        done = [search for search in self._searches if search[1].done()]
        self._searches = [search for search in self._searches if search not in done]
        for level, future in done:
            await self._shelve(level, [] if future.exception() else future.result())
        sizes = await puzzle_rows.library_sizes(self._db.reader)
        for level in LEVELS:
            short = self._most_tried[level] + spares - sizes.get(level, 0)
            queued = sum(level == other for other, _ in self._searches)
            for _ in range(min(short, JOBS_A_LEVEL) - queued):
                self._searches.append(
                    (level, self._worker.submit(Priority.REFILL, self._job(level)))
                )

    async def _shelve(self, level: int, records: list[str]) -> None:
        if records:
            async with self._db.exclusive() as db:
                await puzzle_rows.shelve(db, level, records)

    def _job(self, level: int) -> Callable[[], list[str]]:
        return partial(jobs.find_puzzles, level, self._new_seed(), SHUFFLES)
