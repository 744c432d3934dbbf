"""Time the solver beside KPatience on the same deals, one after the other on one core."""

import os
import shutil
import subprocess
import sys
import time

from benchmarks.targets import Targets
from bot.engine.solver import solve

DEALS = 500
TARGET_RATIO = 3


def run_kpatience() -> tuple[dict[str, str], float]:
    """Its verdict on each deal, and the CPU seconds it took, less the time it needs to start."""
    program = shutil.which("kpat") or shutil.which("kpat", path="/usr/games")
    if not program:
        sys.exit("KPatience is not installed. On Debian: apt install kpat")

    def timed(first: int, last: int) -> tuple[str, float]:
        before = os.times()
        output = subprocess.run(
            [program, "--solve", "2", "--start", str(first), "--end", str(last)],
            env={**os.environ, "QT_QPA_PLATFORM": "offscreen"},
            capture_output=True,
            text=True,
            check=True,
        ).stdout
        after = os.times()
        user = after.children_user - before.children_user
        return output, user + after.children_system - before.children_system

    # It wins deal 2 within a millisecond.
    _, start_up = timed(2, 2)
    output, seconds = timed(1, DEALS)
    lines = [line.split() for line in output.splitlines() if line[:1].isdigit()]
    return {words[0]: words[1] for words in lines}, seconds - start_up


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    theirs, their_seconds = run_kpatience()
    start = time.process_time()
    ours = {str(deal): solve(str(deal)).status for deal in range(1, DEALS + 1)}
    our_seconds = time.process_time() - start

    for name, verdicts, seconds in (
        ("KPatience", list(theirs.values()), their_seconds),
        ("Aces Up", list(ours.values()), our_seconds),
    ):
        won, unknown = verdicts.count("won"), verdicts.count("unknown")
        print(f"{name}: {len(verdicts)} deals in {seconds:.1f} s, {won} won, {unknown} unknown")

    targets = Targets()
    ratio = their_seconds / our_seconds
    targets.check(f"{ratio:.1f} times as fast", f"at least {TARGET_RATIO}", ratio >= TARGET_RATIO)
    undecided = list(ours.values()).count("unknown")
    targets.check(f"{undecided} deals unknown", "none", not undecided)
    overlooked = sum(theirs[deal] == "won" != status for deal, status in ours.items())
    targets.check(f"{overlooked} deals won only by KPatience", "none", not overlooked)
    targets.exit()


if __name__ == "__main__":
    main()
