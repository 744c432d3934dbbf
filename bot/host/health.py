"""What supervisors watch: a file that shows the bot is serving, and systemd's watchdog."""

import os
import socket
import time
from contextlib import suppress
from pathlib import Path

from bot.config import Settings
from bot.host.output import say
from bot.storage.directory import heartbeat_path

BEAT_SECONDS = 15
STALE_SECONDS = 90


def report(settings: Settings) -> int:
    """`aces-up health`."""
    found = problem(settings.data_dir)
    say(f"unhealthy: {found}" if found else "healthy")
    return 1 if found else 0


def beat(directory: Path) -> None:
    heartbeat_path(directory).touch()


def clear(directory: Path) -> None:
    heartbeat_path(directory).unlink(missing_ok=True)


def problem(directory: Path) -> str | None:
    try:
        age = time.time() - heartbeat_path(directory).stat().st_mtime
    except OSError:
        return f"no bot on {directory} is connected to Discord"
    if age < -STALE_SECONDS:
        return "the last heartbeat came before the clock was put back"
    return f"the last heartbeat was {age:.0f} s ago" if age > STALE_SECONDS else None


def pulse_seconds() -> float:
    """Often enough for both. systemd gives its own limit in microseconds."""
    return min(BEAT_SECONDS, float(os.environ.get("WATCHDOG_USEC") or "inf") / 3e6)


def tell_watchdog() -> None:
    if address := os.environ.get("NOTIFY_SOCKET"):
        # If systemd cannot be told, it will say so itself.
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.setblocking(False)
            systemd.sendto(b"WATCHDOG=1", "\0" + address[1:] if address[0] == "@" else address)
