"""The card art as application emoji: uploading what is missing, and removing what is outdated."""

import asyncio
import logging
import re
from hashlib import sha256
from importlib import resources

import discord

from bot.ui.grid import EmojiGrid, Grid, unicode_grid

_OURS = re.compile(r"au_[0-9a-z]{2,5}[0-9a-f]{4}")
_log = logging.getLogger(__name__)


def pictures() -> dict[str, bytes]:
    """The card images by emoji name: `au_`, the picture's name, and a hash of it.

    Names are short because each counts in full against the 4,096 characters of an embed.
    """
    files = (resources.files("bot.ui") / "art").iterdir()
    images = {f.name.removesuffix(".png"): f.read_bytes() for f in files if f.name.endswith(".png")}
    return {f"au_{key}{sha256(data).hexdigest()[:4]}": data for key, data in sorted(images.items())}


class CardArt:
    """Chooses the grid to draw with: the card emoji once all are uploaded, else Unicode."""

    def __init__(self) -> None:
        self._pictures: Grid | None = None

    def grid(self, plain: bool) -> Grid:
        """The grid to use. `plain` is the player's preference."""
        if plain or not self._pictures:
            return unicode_grid(spoken=plain)
        return self._pictures

    async def upload(self, client: discord.Client) -> None:
        """Upload the missing emoji and delete outdated ones. Safe to repeat."""
        wanted = await asyncio.to_thread(pictures)
        present = {emoji.name: emoji for emoji in await client.fetch_application_emojis()}
        if missing := [name for name in wanted if name not in present]:
            self._pictures = None
            _log.info("Uploading %d card emoji; the Unicode board serves meanwhile", len(missing))
            for name in missing:
                present[name] = await client.create_application_emoji(name=name, image=wanted[name])
            _log.info("The card emoji are ready")
        self._pictures = EmojiGrid({name[3:-4]: str(present[name]) for name in wanted})
        for name, emoji in present.items():
            if name not in wanted and _OURS.fullmatch(name):
                await emoji.delete()
