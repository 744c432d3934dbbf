"""Which servers the bot is used in. Any interaction proves that, with or without a bot user."""

from bot.storage import player_data, servers
from bot.storage.database import Database

RESOLUTION_SECONDS = 3600  # so that a busy server costs one write an hour

# Both count only the time for which the bot was connected, and start again at each use.
KEPT_DAYS = 30  # for a server that has removed the bot user
KEPT_DAYS_WITHOUT_BOT_USER = 365  # for one that never had it, and so cannot be seen to leave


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

    async def erase_departed(self, db: Database, now: float) -> None:
        """Delete the data of servers that have stopped using the bot."""
        await self.store(db, now)
        limits = KEPT_DAYS * 86400, KEPT_DAYS_WITHOUT_BOT_USER * 86400
        for server_id in await servers.unused_for(db.reader, *limits):
            finished = False
            while not finished:
                async with db.transaction() as tx:
                    finished = await player_data.erase_some_of_server(tx, server_id)
