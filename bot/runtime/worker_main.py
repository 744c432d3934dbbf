"""Inside a worker process: read a call, make it, write the result, until the pipe closes."""

import os
import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress

MEMORY_BYTES = 96 * 2**20
OUT_OF_MEMORY = 3  # an exit status
LENGTH_BYTES = 4  # before each reply


def main(cpu_seconds: float, niceness: int) -> None:
    # The bot decides when this ends, after the requests in flight.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        # The heap alone. The address space also holds mapped files, such as a locale archive of
        # 200 MB, which cost no memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    try:
        while True:
            job = pickle.load(sys.stdin.buffer)
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process
            reply = _reply_to(job)
            sys.stdout.buffer.write(len(reply).to_bytes(LENGTH_BYTES) + reply)
            sys.stdout.buffer.flush()
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    except (EOFError, BrokenPipeError):
        os._exit(0)  # no last flush into a closed pipe


def _reply_to(job: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((job(), ""))
    except MemoryError:
        raise
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


if __name__ == "__main__":
    main(float(sys.argv[1]), int(sys.argv[2]))
