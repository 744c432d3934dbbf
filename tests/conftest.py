import gc
import logging
import os
import sys

import pytest
from discord import app_commands
from hypothesis import settings

from bot import locales
from bot.config import Settings
from bot.services.context import open_context
from bot.services.play import analysis
from tests.strategies import seed_source
from tests.world import World, stock_pool

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
analysis.ENDING_SECONDS = 60  # so that no ending goes without its analysis on a busy machine


def pytest_collection_finish():
    # Each bot would compile its commands again, and each child process the engine.
    sys.dont_write_bytecode = False
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Every full collection would walk through all the modules and tests.
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def commands_translated_once():
    """Each bot would translate the same commands into 32 locales, in a third of its start."""
    payloads = {}

    def once(translate):
        async def translated(command, tree, translator):
            key = (repr(command.to_dict(tree)), locales.FOLDER, locales.LANGUAGES)
            if key not in payloads:
                payloads[key] = await translate(command, tree, translator)
            return payloads[key]

        return translated

    with pytest.MonkeyPatch.context() as patch:
        for kind in (app_commands.Command, app_commands.Group):
            patch.setattr(kind, "get_translated_payload", once(kind.get_translated_payload))
        yield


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
