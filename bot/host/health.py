"""How a supervisor can tell that the bot is well: a file it touches, and systemd's watchdog."""

import os
import socket
import time
from pathlib import Path

BEAT_SECONDS = 15
STALE_SECONDS = 90


def beat(directory: Path) -> None:
    (directory / "heartbeat").touch()
    if address := os.environ.get("NOTIFY_SOCKET"):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
            systemd.sendto(b"WATCHDOG=1", "\0" + address[1:] if address[0] == "@" else address)


def clear(directory: Path) -> None:
    (directory / "heartbeat").unlink(missing_ok=True)


def problem(directory: Path) -> str | None:
    try:
        age = time.time() - (directory / "heartbeat").stat().st_mtime
    except OSError:
        return f"no bot on {directory} is connected to Discord"
    return f"the last heartbeat was {age:.0f} s ago" if age > STALE_SECONDS else None
