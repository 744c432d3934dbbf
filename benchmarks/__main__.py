"""`make bench`: every load target with its figure. Exits with 1 on a miss. Linux only."""

import argparse
import asyncio
import gc
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.load import history, kills, latency, new_day, throughput
from benchmarks.load.targets import Targets
from benchmarks.rig.process import divide_cores


def main() -> None:
    parts = {
        "throughput": throughput.measure,
        "history": history.measure,
        "latency": latency.measure,
        "new-day": new_day.measure,
        "kills": partial(kills.measure, rounds=6),
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", action="append", choices=parts, help="may be repeated")
    parser.add_argument("--soak", action="store_true", help="200 kills instead of 6")
    parser.add_argument("--shared-cores", action="store_true", help="pin nothing to a core")
    arguments = parser.parse_args()
    if not arguments.shared_cores:
        divide_cores()
    if arguments.soak:
        parts["kills"] = partial(kills.measure, rounds=200)

    targets = Targets()
    # Beside the live data, on a real disk: flushing costs nothing in a temporary file system.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[1] / "data") as work:
        for name in arguments.only or parts:
            print(f"{name}:", flush=True)
            gc.collect()
            gc.disable()  # the rig's own pauses would count against the bots
            asyncio.run(parts[name](targets, Path(work)))
    targets.exit()


if __name__ == "__main__":
    main()
