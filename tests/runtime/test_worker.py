import asyncio
import os
import subprocess
import sys
import threading
import time
from functools import partial

import psutil
import pytest

from bot.runtime.worker import MOST_WAITING, Priority, Worker
from bot.sentences import Refusal

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="the limit needs Linux")
HANG = partial(time.sleep, 600)


def script(source):
    """A job that needs no import of this module, with all that it imports."""
    return partial(exec, source, {})


def spin(cpu_seconds):
    return script(
        f"from time import process_time as used\nend = used() + {cpu_seconds}\n"
        "while used() < end: pass"
    )


def until_exists(path):
    return script(f"import os, time\nwhile not os.path.exists({str(path)!r}): time.sleep(0.01)")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


@pytest.mark.parametrize(
    "job",
    [
        partial(os._exit, 1),
        pytest.param(spin(5), marks=linux_only),
        pytest.param(partial(bytearray, 2**27), marks=linux_only),
    ],
    ids=["death", "CPU time", "memory"],
)
async def test_a_job_past_a_limit_is_refused_and_the_next_one_runs(job):
    async with Worker(job_seconds=0.2) as worker:
        with pytest.raises(Refusal) as refused:
            await worker.run(Priority.REVIEW, job)
        assert "That took more time or memory" in str(refused.value)
        assert await worker.run(Priority.REVIEW, os.getpid) != os.getpid()


async def test_a_job_that_hangs_is_refused_in_the_end():
    async with Worker(wall_seconds=0.3) as worker:
        with pytest.raises(Refusal) as refused:
            await worker.run(Priority.HINT, HANG)
    assert "That took more time or memory" in str(refused.value)


async def test_waiting_and_earlier_jobs_cost_a_job_none_of_its_time():
    async with Worker(job_seconds=0.2) as worker:
        for job in (partial(time.sleep, 0.4), *[spin(0.08)] * 4):
            assert await worker.run(Priority.HINT, job) is None


@linux_only
async def test_a_large_mapped_file_such_as_a_locale_archive_is_not_memory(tmp_path):
    with (tmp_path / "archive").open("wb") as archive:
        archive.truncate(2**28)
    source = f"import mmap\nf = open({archive.name!r})\nmmap.mmap(f.fileno(), 0, 2, mmap.PROT_READ)"
    async with Worker() as worker:
        assert await worker.run(Priority.HINT, script(source)) is None


@linux_only
async def test_the_worker_does_not_starve_beside_a_busy_program():
    cores = os.sched_getaffinity(0)
    busy = "import time\nprint(flush=True)\nend = time.time() + 60\nwhile time.time() < end: pass"
    async with Worker() as worker:
        first = await worker.run(Priority.HINT, os.getpid)
        with subprocess.Popen([sys.executable, "-c", busy], stdout=subprocess.PIPE) as neighbour:
            try:
                neighbour.stdout.readline()
                for pid in (first, neighbour.pid):
                    os.sched_setaffinity(pid, {max(cores)})
                await worker.run(Priority.HINT, spin(0.2))
                assert await worker.run(Priority.HINT, os.getpid) == first
            finally:
                neighbour.kill()


@linux_only
@pytest.mark.parametrize(("priority", "niceness"), [(Priority.HINT, 5), (Priority.REFILL, 12)])
async def test_a_worker_runs_at_a_lower_priority_than_the_bot(priority, niceness):
    async with Worker() as worker:
        assert await worker.run(priority, partial(os.nice, 0)) == min(os.nice(0) + niceness, 19)


async def test_a_fault_in_a_job_or_its_result_comes_back_with_its_trace():
    async with Worker() as worker:
        with pytest.raises(RuntimeError, match="ZeroDivisionError"):
            await worker.run(Priority.HINT, partial(divmod, 1, 0))
        with pytest.raises(RuntimeError, match="cannot pickle"):
            await worker.run(Priority.HINT, partial(memoryview, b""))


async def test_jobs_run_most_urgent_first(tmp_path):
    async with Worker() as worker:
        worker.run(Priority.HINT, until_exists(tmp_path / "go"))
        order = []
        for kind in (Priority.DEAL, Priority.ANALYSIS, Priority.HINT):
            worker.run(kind, int).add_done_callback(lambda _, kind=kind: order.append(kind))
        (tmp_path / "go").touch()
        await worker.run(Priority.DEAL, int)
    assert order == [Priority.HINT, Priority.ANALYSIS, Priority.DEAL]


@pytest.mark.parametrize("long", [Priority.REVIEW, Priority.REFILL])
async def test_long_jobs_running_or_queued_keep_no_hint_or_deal_waiting(long):
    async with Worker() as worker:
        held = [worker.run(long, HANG) for _ in range(MOST_WAITING[long])]
        await asyncio.sleep(0)
        with pytest.raises(Refusal) as refused:
            await worker.run(long, int)
        assert "busy right now" in str(refused.value)
        for short in (Priority.HINT, Priority.ANALYSIS, Priority.DEAL):
            assert await worker.run(short, int) == 0
        assert not any(future.done() for future in held)
    assert all(future.done() for future in held)


async def test_a_place_in_the_queue_comes_back_when_its_job_ends_or_is_given_up(tmp_path):
    async with Worker() as worker:
        job = until_exists(tmp_path / "go")
        held = [worker.run(Priority.HINT, job) for _ in range(MOST_WAITING[Priority.HINT])]
        held.pop().cancel()
        await asyncio.sleep(0)
        last = worker.run(Priority.HINT, int)
        (tmp_path / "go").touch()
        await last
        assert await asyncio.gather(*(worker.run(Priority.HINT, int) for _ in held))


async def test_a_job_given_up_while_it_runs_leaves_its_result_to_no_other(tmp_path):
    async with Worker() as worker:
        pid = await worker.run(Priority.HINT, os.getpid)
        running = worker.run(Priority.HINT, until_exists(tmp_path / "go"))
        await asyncio.sleep(0.01)
        running.cancel()
        (tmp_path / "go").touch()
        assert await worker.run(Priority.HINT, os.getpid) == pid


async def test_a_process_killed_between_jobs_is_replaced_and_none_outlives_the_worker():
    async with Worker() as worker:
        killed = await worker.run(Priority.HINT, os.getpid)
        psutil.Process(killed).kill()
        await until(lambda: not psutil.pid_exists(killed))
        last = await worker.run(Priority.HINT, os.getpid)
        assert await worker.run(Priority.HINT, partial(bytes, 2**22)) == bytes(2**22)
    assert not psutil.pid_exists(last)


async def test_the_process_for_long_jobs_is_not_kept_and_comes_back():
    async with Worker(linger_seconds=0.05) as worker:
        short = await worker.run(Priority.HINT, os.getpid)
        long = await worker.run(Priority.REVIEW, os.getpid)
        await until(lambda: not psutil.pid_exists(long))
        assert psutil.pid_exists(short)
        assert await worker.run(Priority.REVIEW, os.getpid) != long


async def test_a_job_starts_no_thread():
    started = set()
    async with Worker() as worker:
        await worker.run(Priority.ANALYSIS, int)
        threading.setprofile(lambda *_: started.add(threading.current_thread()))
        try:
            await asyncio.gather(*(worker.run(Priority.ANALYSIS, int) for _ in range(50)))
        finally:
            threading.setprofile(None)
    assert not started


async def test_the_worker_never_sees_the_token(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    async with Worker() as worker:
        assert await worker.run(Priority.HINT, partial(os.getenv, "DISCORD_TOKEN")) is None
