import asyncio
import os
import sys
import time
from functools import partial

import pytest

from bot.refusals import Busy, Refusal
from bot.runtime.worker import MOST_WAITING, Priority, Worker


@pytest.mark.parametrize(
    "job",
    [
        partial(time.sleep, 600),
        partial(os._exit, 1),
        pytest.param(
            partial(bytearray, 2**28),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="the limit needs Linux"),
        ),
    ],
    ids=["time", "death", "memory"],
)
async def test_a_job_past_a_limit_is_refused_and_the_next_one_runs(job):
    async with Worker(job_seconds=2) as worker:
        with pytest.raises(Refusal, match="more time or memory"):
            await worker.run(Priority.REVIEW, job)
        assert await worker.run(Priority.HINT, os.getpid) != os.getpid()


async def test_a_fault_in_a_job_comes_back_with_its_trace():
    async with Worker() as worker:
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await worker.run(Priority.HINT, partial(divmod, 1, 0))


async def test_a_hint_goes_before_background_work_and_the_queue_is_bounded():
    async with Worker() as worker:
        worker.submit(Priority.REFILL, partial(time.sleep, 0.2))
        refill = worker.submit(Priority.REFILL, time.monotonic_ns)
        hints = [worker.run(Priority.HINT, time.monotonic_ns) for _ in range(MOST_WAITING + 1)]
        *served, refused = await asyncio.gather(*hints, return_exceptions=True)
        assert isinstance(refused, Busy)
        assert max(served) <= await asyncio.wrap_future(refill)


async def test_the_worker_never_sees_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    async with Worker() as worker:
        assert await worker.run(Priority.HINT, partial(os.getenv, "DISCORD_TOKEN")) is None
