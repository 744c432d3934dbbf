"""`aces-up status` on over 1,000,000 games, from its launch to its end."""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.load.run import Run
from benchmarks.rig import databases, histories

MOST_SECONDS = 1
# The command itself, on the day on which the history ends.
_COMMAND = f"""import time; from bot.cli import main
time.time = lambda: {histories.NOW}; main(['status', '--json'])"""


async def measure(run: Run) -> None:
    seconds, recent = zip(*(_time_status(run.long_history) for _ in range(5)), strict=True)
    games = databases.count_games(run.long_history)
    run.check(
        f"aces-up status on {games:,} games, {recent[0]:,} of them in its 14 days: "
        f"{median(seconds):.2f} s, the median of five",
        f"under {MOST_SECONDS} s",
        median(seconds) < MOST_SECONDS and recent[0] > 0,
    )


def _time_status(directory: Path) -> tuple[float, int]:
    """The seconds that it took, and the games that it counted."""
    start = time.perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", _COMMAND], cwd=directory, env={"ACES_UP_DATA_DIR": str(directory)}
    )
    return time.perf_counter() - start, sum(day["games"] for day in json.loads(output)["days"])
