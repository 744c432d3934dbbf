"""A failure says that nothing was changed only if nothing was."""

import asyncio
import sqlite3
from contextlib import closing, contextmanager

import pytest

from bot.services import turns
from bot.storage.database import may_have_committed
from bot.storage.directory import database_path
from bot.ui.routes import ROUTES


@contextmanager
def other_program(world):
    path = database_path(world.settings.data_dir)
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        yield other


async def test_an_analysis_that_cannot_be_stored_is_shown_with_no_apology(world, ann, monkeypatch):
    worker = world.env.bot.ctx.worker
    board = await ann.make(await ann.slash("play", deal="1"), "2 d")
    with other_program(world) as other:
        run = worker.run

        async def run_then_lock(*job):
            result = await run(*job)
            other.execute("BEGIN IMMEDIATE")
            return result

        monkeypatch.setattr(worker, "run", run_then_lock)
        ending = await ann.give_up(board)
    assert ending.id == board.id
    assert "No choice came up" in ending.text
    assert world.sql("SELECT outcome FROM games") == [("gave_up",)]
    assert world.sql("SELECT * FROM accounts") == []
    assert not any("busy" in m.content for m in world.channel.history(viewer=ann.actor))


@pytest.mark.parametrize("fault", ["locked", "full"])
@pytest.mark.parametrize("first", ["nothing", "transaction", "statement", "press"])
async def test_a_failed_write_disowns_no_earlier_one(world, ann, monkeypatch, errors, first, fault):
    board = await ann.slash("play", deal="1")
    ctx = world.env.bot.ctx

    async def write_twice(_request):
        if first == "press":
            await turns.press(ctx, turns.At(ann.id, 1, 0), lambda state: state)
        elif first != "nothing":
            async with ctx.db.exclusive() if first == "statement" else ctx.db.transaction() as db:
                await db.run("INSERT INTO players (id) VALUES (5)")
        if fault == "locked":
            other.execute("BEGIN IMMEDIATE")
        async with ctx.db.transaction() as tx:
            await tx.run("PRAGMA max_page_count = 1")
            await tx.run("INSERT INTO pool (grade, seed) VALUES ('easy', zeroblob(1000000))")

    monkeypatch.setattr(ROUTES["dismiss"], "handle", write_twice)
    with other_program(world) as other:
        said = (await ann.press_id(board, "dismiss")).text
    assert ("Nothing was changed" in said or "did not count" in said) == (first == "nothing")
    assert ("could not finish" in said) == (first != "nothing")
    assert len(errors()) == (fault == "full")


async def test_a_request_knows_of_a_commit_that_another_task_made_for_it(ctx):
    async def answer_all(_db, batch):
        return [len(batch)] * len(batch)

    async def submit(key):
        may_have_committed.set(False)
        return await ctx.batches.submit(answer_all, key, None), may_have_committed.get()

    async with ctx.db.exclusive():
        both = asyncio.gather(submit(1), submit(2))
        await asyncio.sleep(0)
    assert await both == [(2, True), (2, True)]
