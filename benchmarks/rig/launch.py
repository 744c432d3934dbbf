"""Runs in the bot's process: points discord.py at the stand-in, then starts a bot.

Usage: python -m benchmarks.rig.launch PORT CLOCK_OFFSET (real | baseline BOARD_FILE)
"""

import sys
from datetime import UTC, datetime, timedelta

import discord
import yarl
from discord.gateway import DiscordWebSocket


def main(port: str, clock_offset: str, which: str, board_file: str = "") -> int:
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
    offset = timedelta(seconds=float(clock_offset))
    discord.utils.utcnow = lambda: datetime.now(UTC) + offset
    if which == "baseline":
        from benchmarks.rig import baseline

        return baseline.run(board_file)
    from bot import cli

    return cli.main(["run"])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
