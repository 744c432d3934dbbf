"""All that the demo uses of SimCord's private parts, which is why its version is pinned exactly.

SimCord vets each picture in a new process, every time that it comes into view, and has no public
way to skip or cache that. A deal shows a dozen new pictures. Ours need no vetting.
"""

import io

from PIL import Image
from simcord.preview import Preview
from simcord.preview._media import MediaInfo, MediaWorker

from bot.ui import emoji


class _TrustingCardArt(MediaWorker):
    """Serves the card art as it is. Any other file is still vetted in a process of its own."""

    def __init__(self) -> None:
        super().__init__()
        self._card_art = set(emoji.pictures().values())

    async def validate(
        self, key: str, blob: bytes, *, media_time: float | None = None
    ) -> MediaInfo:
        if blob not in self._card_art:
            return await super().validate(key, blob, media_time=media_time)
        width, height = Image.open(io.BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, width * height * 4, blob, "image/png")


def serve_card_art_directly(preview: Preview) -> None:
    preview._media_worker = _TrustingCardArt()
