"""Runs in the bot's process: points discord.py at the stand-in, then starts a bot.

Usage: python -m benchmarks.rig.launch URL HOST_OFFSET (baseline BOARD_FILE | ACES_UP_ARGUMENT...)
"""

import signal
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

import discord
import yarl
from discord.gateway import DiscordWebSocket

CLOCK_FILE = "clock-offset"  # in the working directory, and read at each SIGUSR1


def main(url: str, clock_offset: str, *arguments: str) -> int:
    address = yarl.URL(url).with_host("127.0.0.1")
    discord.http.Route.BASE = str(address / "api")
    DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws") / "gateway"
    offset, true_time = float(clock_offset), time.time
    time.time = lambda: true_time() + offset
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)

    def move_clock(*_: object) -> None:
        nonlocal offset
        offset = float(Path(CLOCK_FILE).read_text())

    signal.signal(signal.SIGUSR1, move_clock)
    if arguments[0] == "baseline":
        from benchmarks.rig import baseline

        return baseline.run(arguments[1])
    from bot import cli

    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
