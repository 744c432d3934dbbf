"""`make bench`: every load target with its figure. Exits with 1 on a miss. Linux only."""

import argparse
import asyncio
import compileall
import gc
import sys
import tempfile
import time
import traceback
from pathlib import Path

import psutil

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
    throughput,
    tour,
)
from benchmarks.load.run import Run
from benchmarks.rig.process import divide_cores

ROOT = Path(__file__).parents[1]


def main() -> int:
    parts = {
        "throughput": throughput.measure,
        "migration": migration.measure,
        "tour": tour.measure,
        "history": history.measure,
        "latency": latency.measure,
        "new-day": new_day.measure,
        "rush": rush.measure,
        "large-server": large_server.measure,
        "neighbour": neighbour.measure,
        "exports": exports.measure,
        "kills": kills.measure,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="may be repeated")
    parser.add_argument(
        "--soak", action="store_true", help="more kills, and memory over a longer run"
    )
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
    if arguments.quick:
        print("With --quick, the figures and verdicts say nothing about the targets.")

    # As pip does for an installed copy. Compiling at start-up would count as the bot's memory.
    for package in ("bot", "cogs"):
        compileall.compile_dir(ROOT / package, quiet=1)
    # Beside the live data, on a real disk: flushing costs nothing in a temporary file system.
    data = ROOT / "data"
    data.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=data) as work:
        settings = {"ACES_UP_SYNCHRONOUS": arguments.synchronous}
        run = Run(Path(work), settings, arguments.quick, arguments.soak)
        for name in (name for name in parts if name in (arguments.only or parts)):
            print(f"{name}:", flush=True)
            gc.collect()
            gc.disable()  # the rig's own pauses would count against the bots
            start, stolen = time.perf_counter(), -psutil.cpu_times().steal
            try:
                asyncio.run(parts[name](run))
            except Exception:  # the parts after it still have figures to give
                traceback.print_exc()
                run.check("This part broke off", "it runs to its end", False)
            stolen += psutil.cpu_times().steal
            run.note(
                f"({time.perf_counter() - start:.0f} s; the host took {stolen:.0f} CPU seconds)"
            )
    return int(run.missed)


if __name__ == "__main__":
    sys.exit(main())
