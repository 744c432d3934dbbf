import pytest

from bot.config import Settings
from bot.services.context import open_context
from tests.strategies import seed_source
from tests.world import stock_pool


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
