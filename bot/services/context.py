"""What every use case is given."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import NamedTuple

from bot.config import Settings
from bot.runtime.rate_limits import RateLimit
from bot.runtime.worker import Worker
from bot.services.spare_deals import Pool
from bot.storage.batches import Batches
from bot.storage.database import Database

Clock = Callable[[], float]
SeedSource = Callable[[], str]


class Player(NamedTuple):
    """Who is asking, and in which server."""

    id: int
    server_id: int
    name: str


@dataclass(frozen=True)
class Context:
    settings: Settings
    now: Clock
    db: Database
    batches: Batches
    worker: Worker
    pool: Pool
    rate_limit: RateLimit


@asynccontextmanager
async def open_context(settings: Settings, now: Clock, seeds: SeedSource) -> AsyncIterator[Context]:
    async with Database.open(settings.data_dir, settings.synchronous) as db, Worker() as worker:
        pool = Pool(db, worker, seeds)
        yield Context(settings, now, db, Batches(db), worker, pool, RateLimit(now))
