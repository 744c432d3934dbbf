"""A bot in its own process, and what it uses."""

import asyncio
import os
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.rig.standin import TOKEN, StandIn

START_SECONDS = 60
MEGABYTE = 2**20
_bot_cores: set[int] = set()


def divide_cores() -> None:
    """Keep the rig on one core, and each bot with its worker on another.

    Otherwise the bot's replies wait on the rig's work, which a real Discord would do elsewhere.
    """
    first, *rest = sorted(os.sched_getaffinity(0))
    if rest:
        os.sched_setaffinity(0, {first})
        _bot_cores.add(rest[-1])


class Bot:
    def __init__(self, process: asyncio.subprocess.Process) -> None:
        self.process = process
        self.system = psutil.Process(process.pid)
        self.log = ""
        self._peak = 0.0
        self._logging = asyncio.create_task(self._read_log())

    async def logged(self, text: str) -> None:
        async with asyncio.timeout(START_SECONDS):
            while text not in self.log:
                if self._logging.done():
                    raise RuntimeError(f"The bot ended before logging {text!r}:\n{self.log}")
                await asyncio.wait([self._logging], timeout=0.02)

    async def ended(self, seconds: float = START_SECONDS) -> int:
        async with asyncio.timeout(seconds):
            await asyncio.shield(self._logging)  # the worker shares this pipe, so it has ended too
            return await self.process.wait()

    def cpu_seconds(self) -> float:
        """Of the main process, all its threads and its workers."""
        times = self.system.cpu_times()
        return times.user + times.system + self.worker_cpu_seconds()

    def worker_cpu_seconds(self) -> float:
        """Of those that are running, and those that have ended."""
        while True:
            with suppress(psutil.NoSuchProcess):  # one has just ended: it counts among those
                running = [worker.cpu_times() for worker in self.system.children()]
                own = self.system.cpu_times()
                ended = own.children_user + own.children_system
                return ended + sum(times.user + times.system for times in running)
            assert self.system.is_running(), self.log

    def megabytes(self) -> float:
        return self.system.memory_info().rss / MEGABYTE

    def peak_megabytes(self) -> float:
        """The high-water marks of the bot and its workers, added up. Linux only.

        A worker's mark goes with it, so this gives the most that any call has found.
        """
        peaks = []
        for process in (self.system, *self.system.children()):
            with suppress(OSError):  # a worker may end meanwhile
                status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
                peaks += [int(line.split()[1]) for line in status if line.startswith("VmHWM")]
        self._peak = max(self._peak, sum(peaks) / 1024)
        return self._peak

    async def _read_log(self) -> None:
        assert self.process.stdout
        while chunk := await self.process.stdout.read(65536):
            self.log += chunk.decode(errors="replace")


@asynccontextmanager
async def launched(
    discord: StandIn,
    directory: Path,
    baseline_board: Path | None = None,
    *,
    command: Sequence[str] = ("run",),
    host_error: float = 0,  # seconds by which the machine's clock is ahead of Discord's
    **settings: str,
) -> AsyncIterator[Bot]:
    """An `aces-up` command, or the baseline if it is given a board. It is killed on the way out."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("ACES_UP_")}
    environment = {
        **inherited,
        "PYTHONPATH": str(Path(__file__).parents[2]),
        "DISCORD_TOKEN": TOKEN,
        "ACES_UP_DATA_DIR": str(directory),
        **settings,
    }
    which = ["baseline", str(baseline_board)] if baseline_board else command
    bot = Bot(
        await asyncio.create_subprocess_exec(
            *(
                sys.executable,
                "-m",
                "benchmarks.rig.launch",
                discord.url,
                str(discord.clock_offset + host_error),
            ),
            *which,
            cwd=directory,  # which has no .env
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
    )
    if _bot_cores:
        os.sched_setaffinity(bot.process.pid, _bot_cores)
    try:
        yield bot
    finally:
        with suppress(ProcessLookupError):
            bot.process.kill()
        await bot.ended()


@asynccontextmanager
async def busy_neighbour(bot: Bot) -> AsyncIterator[None]:
    """A program that never rests, on each core that the bot may use. It gives up in 5 minutes."""
    spin = "import time\nwhile time.process_time() < 300: sum(range(10**5))"
    neighbours = []
    try:
        for core in os.sched_getaffinity(bot.process.pid):
            neighbours.append(await asyncio.create_subprocess_exec(sys.executable, "-c", spin))
            os.sched_setaffinity(neighbours[-1].pid, {core})
        yield
    finally:
        for neighbour in neighbours:
            with suppress(ProcessLookupError):
                neighbour.kill()
            await neighbour.wait()
