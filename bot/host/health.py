"""What the running bot tells the outside: its heartbeat, its report, and systemd's watchdog."""

import json
import os
import socket
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.config import Settings
from bot.storage.directory import heartbeat_path, is_claimed, report_path

BEAT_SECONDS = 15
STALE_SECONDS = 90


class HealthReport(NamedTuple):
    """What only the running process knows. It is rewritten at each heartbeat, and outlives it."""

    version: str
    started_at: float
    written_at: float
    servers_joined: int | None  # None while it is not connected
    problem: str | None  # why answers keep failing
    reply_times: dict[str, int] | None
    errors: dict[str, int]  # how many of each kind

    def is_fresh(self, now: float) -> bool:
        return abs(now - self.written_at) <= STALE_SECONDS


def show(settings: Settings) -> int:
    """Run `aces-up health`, and return its exit status."""
    found = problem(settings.data_dir)
    print(f"unhealthy: {found}" if found else "healthy")
    return 1 if found else 0


def problem(directory: Path) -> str | None:
    """Why no healthy bot is using the directory, or None if one is."""
    if not is_claimed(directory):  # one that was killed leaves a fresh heartbeat
        return f"no bot is running on {directory}"
    try:
        age = time.time() - heartbeat_path(directory).stat().st_mtime
    except OSError:
        report = read_report(directory)
        failing = report.problem if report and report.is_fresh(time.time()) else None
        return failing or f"the bot on {directory} is not connected to Discord"
    if age < -STALE_SECONDS:
        return "the last heartbeat came before the clock was put back"
    return f"the last heartbeat was {age:.0f} s ago" if age > STALE_SECONDS else None


def beat(directory: Path) -> None:
    heartbeat_path(directory).touch()


def clear(directory: Path) -> None:
    """Remove the heartbeat. Unlike writing a report, that works on a full disk."""
    heartbeat_path(directory).unlink(missing_ok=True)


def write_report(directory: Path, report: HealthReport) -> None:
    partial = report_path(directory).with_suffix(".partial")
    partial.write_text(json.dumps(report._asdict()))
    partial.replace(report_path(directory))


def read_report(directory: Path) -> HealthReport | None:
    """The stored report, or None if it is missing, damaged or from another version."""
    try:
        return HealthReport(**json.loads(report_path(directory).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def seconds_between_beats() -> float:
    """The heartbeat's interval: short enough for `health` and for systemd's watchdog."""
    return min(BEAT_SECONDS, float(os.environ.get("WATCHDOG_USEC") or "inf") / 3e6)


def tell_watchdog() -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        # If systemd cannot be told, it will say so itself.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(b"WATCHDOG=1", "\0" + address[1:] if address[0] == "@" else address)
