"""Inside the worker process: read a call, make it, write the result, until the pipe closes."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress

MEMORY_BYTES = 160 * 2**20


def main() -> None:
    # The bot decides when this ends, after the requests in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(19)
        if sys.platform == "linux":
            with suppress(OSError):  # gives way to the bot at once, not at the end of a time slice
                os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
        with suppress(ValueError, OSError):  # macOS has no such limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
    with suppress(EOFError, BrokenPipeError, MemoryError):
        while True:
            job = pickle.load(sys.stdin.buffer)
            try:
                reply = (job(), "")
            except MemoryError:
                raise
            except Exception:
                reply = (None, traceback.format_exc())
            pickle.dump(reply, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)  # no last flush into a closed pipe


if __name__ == "__main__":
    main()
