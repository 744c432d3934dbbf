"""What every use case is given."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.config import Settings
from bot.runtime.player_requests import PlayerRequests
from bot.runtime.rate_limits import BURST_SECONDS, RateLimit, Throttle
from bot.runtime.worker import Worker
from bot.services import calendar
from bot.services.presence import Presence
from bot.services.puzzle_library import Library
from bot.services.spare_deals import SpareDeals
from bot.storage import members, servers
from bot.storage.batches import Batches
from bot.storage.database import Database

Clock = Callable[[], float]
SeedSource = Callable[[], str]


class Player(NamedTuple):
    """Who is asking, and where."""

    id: int
    server_id: int
    name: str
    channel_id: int = 0


@dataclass
class Context:
    settings: Settings
    now: Clock
    db: Database
    batches: Batches
    worker: Worker
    deals: SpareDeals
    library: Library
    presence: Presence
    rate_limit: RateLimit
    languages: dict[int, str]
    """Each player's chosen language, by id. It is held here as every request needs it at once."""
    exporting: asyncio.Lock = field(default_factory=asyncio.Lock)  # one large file at a time
    requests: PlayerRequests = field(default_factory=PlayerRequests)
    pace: RateLimit = field(default_factory=lambda: RateLimit(time.perf_counter, BURST_SECONDS))
    throttle: Throttle = field(default_factory=Throttle)
    recent_guests: dict[int, tuple[int, float]] = field(default_factory=dict)
    """By challenge, whom it was for and when. It limits repeats without storing anyone's id."""
    names_removed: int = 0
    """Counts hides and deletions as they commit. A message on its way meanwhile is redrawn."""

    async def today(self, server_id: int) -> calendar.Day:
        """The server's day in progress."""
        return calendar.day_at(await servers.find(self.db.reader, server_id), self.now())


@asynccontextmanager
async def open_context(settings: Settings, now: Clock, seeds: SeedSource) -> AsyncIterator[Context]:
    async with Database.open(settings.data_dir, settings.synchronous) as db, Worker() as worker:
        deals = SpareDeals(db, worker, seeds, now)
        library = Library(db, worker, seeds)
        languages = await members.chosen_languages(db.reader)
        yield Context(
            settings,
            now,
            db,
            Batches(db),
            worker,
            deals,
            library,
            Presence(),
            RateLimit(now),
            languages,
        )
