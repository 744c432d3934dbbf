"""Runs in the bot's process: points discord.py at the stand-in, then starts a bot.

Usage: python -m benchmarks.rig.launch URL CLOCK_OFFSET (baseline BOARD_FILE | ACES_UP_ARGUMENT...)
"""

import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl
from discord.gateway import DiscordWebSocket


def main(url: str, clock_offset: str, *arguments: str) -> int:
    address = yarl.URL(url).with_host("127.0.0.1")
    discord.http.Route.BASE = str(address / "api")
    DiscordWebSocket.DEFAULT_GATEWAY = address.with_scheme("ws") / "gateway"
    offset = timedelta(seconds=float(clock_offset))
    discord.utils.utcnow = lambda: datetime.now(UTC) + offset
    if arguments[0] == "baseline":
        from benchmarks.rig import baseline

        return baseline.run(arguments[1])
    from bot import cli

    return cli.main(arguments)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
