"""`make bench`: every load target with its figure. Exits with 1 on a miss. Linux only."""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.load import (
    exports,
    history,
    kills,
    large_server,
    latency,
    migration,
    neighbour,
    new_day,
    rush,
    status,
    throughput,
)
from benchmarks.load.run import Run
from benchmarks.rig.process import divide_cores


def main() -> int:
    parts = {
        "throughput": throughput.measure,
        "migration": migration.measure,
        "history": history.measure,
        "status": status.measure,
        "latency": latency.measure,
        "new-day": new_day.measure,
        "rush": rush.measure,
        "large-server": large_server.measure,
        "neighbour": neighbour.measure,
        "exports": exports.measure,
        "kills": partial(kills.measure, rounds=kills.ROUNDS),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="may be repeated")
    parser.add_argument("--soak", action="store_true", help=f"200 kills instead of {kills.ROUNDS}")
    parser.add_argument("--shared-cores", action="store_true", help="pin nothing to a core")
    parser.add_argument(
        "--synchronous", choices=("FULL", "NORMAL"), default="FULL", help="the bot's setting"
    )
    parser.add_argument(
        "--quick", action="store_true", help="tiny loads, only to show that each part runs"
    )
    arguments = parser.parse_args()
    if not arguments.shared_cores:
        divide_cores()
    if arguments.soak:
        parts["kills"] = partial(kills.measure, rounds=200)
    if arguments.quick:
        print("With --quick, the figures and verdicts say nothing about the targets.")

    # Beside the live data, on a real disk: flushing costs nothing in a temporary file system.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[1] / "data") as work:
        run = Run(Path(work), {"ACES_UP_SYNCHRONOUS": arguments.synchronous}, arguments.quick)
        for name in (name for name in parts if name in (arguments.only or parts)):
            print(f"{name}:", flush=True)
            gc.collect()
            gc.disable()  # the rig's own pauses would count against the bots
            start = time.perf_counter()
            asyncio.run(parts[name](run))
            run.note(f"({time.perf_counter() - start:.0f} s)")
    return int(run.missed)


if __name__ == "__main__":
    sys.exit(main())
