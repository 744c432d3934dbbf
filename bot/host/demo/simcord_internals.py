"""All that the demo uses of SimCord's private parts, which is why its version is pinned exactly.

SimCord has no public way to mend either of these faults.
"""

import io

from aiohttp import web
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
    """SimCord starts a process to vet each picture, every time that it comes into view."""
    preview._media_worker = _TrustingCardArt()


def reserve_room_for_emoji(preview: Preview) -> None:
    """Call this before the preview starts.

    Opening a menu draws every message again, with each emoji as its long name until it has
    loaded. Earlier boards then push the menu off the screen, and SimCord closes it.
    """
    serve = preview._server._static

    async def serve_with_our_rule(request: web.Request) -> web.Response:
        response: web.Response = await serve(request)
        if request.path == "/preview.css":
            response.text = f"{response.text}\n.custom-emoji {{ display: inline-block; }}"
        return response

    preview._server._static = serve_with_our_rule  # type: ignore[method-assign]
