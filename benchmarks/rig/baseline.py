"""The limit for any bot on discord.py: one fixed board for every press, and nothing stored.

It runs on the bot's interpreter and libraries, so discord.py finds the same speed-ups, as orjson.
"""

import gc
import json
import os
import sys
from pathlib import Path
from typing import Any

import discord

from bot.host.asyncio_internals import read_in_small_pieces


def run(board_file: str) -> int:
    read_in_small_pieces()  # as the real bot does
    board = json.loads(Path(board_file).read_text(encoding="utf-8"))
    embed = discord.Embed.from_dict(board["embeds"][0])
    client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)

    class Fixed(discord.ui.View):
        def to_components(self) -> list[dict[str, Any]]:
            return board["components"]

    @client.event
    async def setup_hook() -> None:
        client.view = Fixed(timeout=None)
        client.view.stop()

    @client.event
    async def on_ready() -> None:
        gc.freeze()  # as the real bot does, with its threshold
        gc.set_threshold(20_000)
        print("Ready", file=sys.stderr)

    @client.event
    async def on_interaction(interaction: discord.Interaction) -> None:
        response = discord.InteractionResponse(interaction)  # no cycle, as in the real bot
        if interaction.message:
            await response.edit_message(embed=embed, view=client.view)
        else:
            await response.send_message(embed=embed, view=client.view)

    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
    return 0
