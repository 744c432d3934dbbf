"""Turning SIGTERM and Ctrl-C into a request to stop."""

import asyncio
import signal
from collections.abc import Coroutine


async def until_stopped(work: Coroutine[None, None, None]) -> asyncio.Task[None]:
    """Run the work until it ends or a signal comes. Returns its task, done or still running."""
    loop = asyncio.get_running_loop()
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    task = asyncio.create_task(work)
    task.add_done_callback(lambda _: stop.set())
    await stop.wait()
    return task
