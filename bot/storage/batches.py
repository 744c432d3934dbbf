"""Sharing one turn at the writer, and so one flush to the disk, among requests that queue up."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

from bot.storage.database import Connection, Database, may_have_committed
from bot.storage.errors import StorageError

Request = TypeVar("Request")
Answer = TypeVar("Answer")
Handler = Callable[[Connection, Sequence[Request]], Awaitable[list[Answer | Exception]]]
_Batch = dict[int, tuple[Any, asyncio.Future[Any]]]


class Batches:
    """Gathers requests only while the writer is busy: a lone request is a batch of one."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._gathering: dict[object, _Batch] = {}

    async def submit(self, handle: Handler[Request, Answer], key: int, request: Request) -> Answer:
        """Add a request to a batch. `handle` returns an answer or an exception for each.

        It is given the writer, outside a transaction. No two requests in a batch share a key.
        """
        committed_before = may_have_committed.get()
        answer = await self._join(handle, key, request)
        # One task writes for the whole batch, so each request's own answer says if it was stored.
        may_have_committed.set(committed_before or not isinstance(answer, StorageError))
        if not isinstance(answer, Exception):
            return answer
        try:
            raise answer
        finally:
            del answer  # its traceback holds this frame, and the cycle would hold the request

    async def _join(
        self, handle: Handler[Request, Answer], key: int, request: Request
    ) -> Answer | Exception:
        future: asyncio.Future[Answer | Exception] = asyncio.get_running_loop().create_future()
        batch = self._gathering.get(handle)
        if batch is not None and key not in batch:
            batch[key] = (request, future)
            return await future

        batch = self._gathering[handle] = {key: (request, future)}
        try:
            async with self._db.exclusive() as writer:
                self._close(handle, batch)
                requests = [request for request, _ in batch.values()]
                answers = await handle(writer, requests)
        except Exception as error:
            _deliver(batch, [error] * len(batch))
        else:
            _deliver(batch, answers)
        finally:
            self._close(handle, batch)
            while batch:  # which cancels them only if this task could not answer them
                batch.popitem()[1][1].cancel()
        try:
            return future.result()
        finally:
            del future  # on Python 3.12, an exception's traceback holds this frame too

    def _close(self, handle: object, batch: object) -> None:
        """Let no more requests join the batch."""
        if self._gathering.get(handle) is batch:
            del self._gathering[handle]


def _deliver(batch: _Batch, answers: list[Any]) -> None:
    for (_, waiting), answer in zip(batch.values(), answers, strict=True):
        if not waiting.done():
            waiting.set_result(answer)
    answers.clear()  # an exception's traceback holds the handler's frame, and so this list
