"""Which servers the bot is used in. Any interaction proves that, with or without a bot user."""

from bot.storage import servers
from bot.storage.database import Database

RESOLUTION_SECONDS = 3600  # so that a busy server costs one write an hour


class Presence:
    def __init__(self) -> None:
        # Both since the last `store`.
        self.recently_seen: dict[int, str] = {}  # with each one's own language
        self.recently_played: set[int] = set()
        self._stored: dict[int, float] = {}

    async def store(self, db: Database, now: float) -> None:
        self._stored = {
            server_id: at for server_id, at in self._stored.items() if now - at < RESOLUTION_SECONDS
        }
        if played := set(self.recently_played):
            async with db.exclusive() as writer:
                await servers.mark_played(writer, played)
            self.recently_played -= played
        recently_seen = dict(self.recently_seen)
        if fresh := {
            server: it for server, it in recently_seen.items() if server not in self._stored
        }:
            async with db.exclusive() as writer:
                await servers.mark_seen(writer, fresh, now)
            self._stored |= dict.fromkeys(fresh, now)
        for server_id in recently_seen:
            self.recently_seen.pop(server_id, None)
