"""Runs in the bot's process: points discord.py at the stand-in, then starts a bot.

Usage: python -m benchmarks.rig.launch URL HOST_OFFSET (baseline BOARD_FILE | ACES_UP_ARGUMENT...)
"""

import datetime
import signal
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import discord
import yarl
from discord.ext import tasks
from discord.gateway import DiscordWebSocket

CLOCK_FILE = "clock-offset"  # in the working directory, and read at each SIGUSR1


class _Shifted(datetime.datetime):
    @classmethod
    def now(cls, tz: datetime.tzinfo | None = None) -> datetime.datetime:
        return datetime.datetime.fromtimestamp(time.time(), tz)


def main(url: str, clock_offset: str, *arguments: str) -> int:
    address = yarl.URL(url).with_host("127.0.0.1")
    discord.http.Route.BASE = str(address / "api")
    DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws") / "gateway"
    offset, true_time = float(clock_offset), time.time
    time.time = lambda: true_time() + offset
    # `datetime.now` does not ask `time.time`, and discord.py's timed loops go by it.
    shifted = SimpleNamespace(**{**vars(datetime), "datetime": _Shifted})
    discord.utils.datetime = tasks.datetime = shifted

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
