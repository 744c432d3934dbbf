import logging

import pytest
from hypothesis import settings

from bot.config import Settings
from bot.services.context import open_context
from tests.strategies import seed_source
from tests.world import World, stock_pool

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def errors(caplog):
    """Lists the errors logged so far. Any that a test leaves unread fail it."""
    read = []

    def unread():
        records = [r for when in ("setup", "call") for r in caplog.get_records(when)]
        fresh = [r for r in records if r.levelno >= logging.ERROR and r not in read]
        read.extend(fresh)
        return [logging.Formatter().format(record) for record in fresh]

    yield unread
    assert unread() == []


@pytest.fixture
async def world(tmp_path, errors):
    stock_pool(tmp_path)
    async with World(tmp_path).running() as running:
        yield running


@pytest.fixture
def ann(world):
    return world.person("Ann")


@pytest.fixture
def bob(world):
    return world.person("Bob")


@pytest.fixture
def admin(world):
    return world.person("Admin", manage_guild=True)


class Clock:
    def __init__(self):
        self.time = 1_800_000_000.0

    def __call__(self):
        return self.time


@pytest.fixture
async def ctx(tmp_path):
    stock_pool(tmp_path)
    async with open_context(Settings(data_dir=tmp_path), Clock(), seed_source("ctx")) as context:
        yield context
