"""`aces-up run` in its own process, against the stand-in for Discord on loopback."""

import asyncio
import random
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from benchmarks.load.kills import KINDS, ROUNDS, kill_rounds
from benchmarks.rig import crowd, databases, shapes, stage, ways
from benchmarks.rig.process import launched
from benchmarks.rig.standin import TOKEN, StandIn
from bot.host import health
from bot.services.results.audit import audit_directory
from bot.storage.directory import database_path
from tests.world import sql

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="signals and limits need Linux"),
    pytest.mark.sweep,
]


@pytest.fixture
async def scene(tmp_path):
    """Whatever a test does, the bot then plays on, and has every move that it answered, once."""
    async with stage.real(tmp_path, 6, ACES_UP_LOG_LEVEL="DEBUG") as running:
        yield running
        if running.bot.process.returncode is None:
            notes = await crowd.flat_out(running.players, 120)
            assert (notes.unanswered, notes.refusals) == (0, [])
    stored = dict(sql(tmp_path, "SELECT id, moves FROM games"))
    for player in running.players:
        assert all(stored[game].split() == moves for game, moves in player.answered.items())
    seeds = sql(tmp_path, "SELECT seed FROM games WHERE length(seed) = 32")
    secrets = [TOKEN, "t" * 100, *(seed for (seed,) in seeds)]
    assert not any(secret in running.bot.log for secret in secrets)
    assert "Traceback" not in running.bot.log


async def test_kills_lose_no_answered_move_and_double_no_post_reminder_or_role(tmp_path):
    outcome = await kill_rounds(tmp_path, ROUNDS, seed=2)
    assert outcome.problems == []
    assert outcome.moves > 0
    assert all(outcome.unrecorded[kind] for kind in KINDS)


async def test_a_mixed_crowd_finishes_games_of_every_kind_and_is_never_refused(tmp_path):
    async with stage.real(tmp_path, 10, mixed=True, ACES_UP_POOL_SIZE="0") as mixed:
        notes = await crowd.flat_out(mixed.players, 2000)
    assert (notes.unanswered, notes.refusals) == (0, [])
    assert set(notes.finished) == set(ways.Way)
    ended = "SELECT DISTINCT kind, variant FROM games WHERE outcome IN ('won', 'over')"
    assert {("classic", "firing-squad"), ("together", "classic")} <= set(sql(tmp_path, ended))
    assert sql(tmp_path, "SELECT id FROM puzzles WHERE outcome = 'solved'")
    assert (await audit_directory(tmp_path)).problems == []


async def test_a_command_during_start_up_sends_no_post_before_channels_are_known(tmp_path):
    databases.stock_pool(tmp_path, 100)
    databases.turn_posts_on(tmp_path, stage.SERVERS, 0)
    async with StandIn(stage.SERVERS).serving() as discord, launched(discord, tmp_path) as bot:
        await discord.gateway.identified.wait()
        (organiser,) = crowd.gather_players(discord, 1)
        assert await organiser.command("tournament create", name="Early cup")
        await discord.posted(1)
        assert "Ready" in bot.log


async def test_a_dropped_gateway_is_resumed_and_the_presses_in_between_are_answered(scene):
    await scene.discord.gateway.drop(resumable=True)
    assert (await crowd.flat_out(scene.players, 60)).unanswered == 0
    assert (scene.discord.gateway.resumes, scene.discord.gateway.identifies) == (1, 1)


async def test_a_session_that_cannot_be_resumed_is_started_again(scene):
    await scene.discord.gateway.drop(resumable=False)
    await asyncio.wait_for(scene.discord.gateway.identified.wait(), 60)
    assert scene.discord.gateway.identifies == 2


@pytest.mark.parametrize("status", [429, 502])
async def test_answers_that_discord_turns_away_are_sent_again(scene, status):
    chance, failed = random.Random(status), set()

    def fail_once(request):
        if request.path not in failed and chance.random() < 0.3:
            return failed.add(request.path) or status
        return None

    scene.discord.fault = fail_once
    notes = await crowd.flat_out(scene.players, 36)
    scene.discord.fault = lambda _: None
    assert failed
    assert (notes.unanswered, notes.refusals) == (0, [])


async def test_a_move_whose_interaction_expired_is_kept_and_not_made_twice(scene):
    scene.discord.fault = lambda _: 404
    assert (await crowd.flat_out(scene.players, 6)).unanswered == 6
    scene.discord.fault = lambda _: None
    await crowd.flat_out(scene.players, 6)
    assert all("earlier board" in str(player.board) for player in scene.players)


async def test_a_full_disk_is_explained_and_play_goes_on_once_there_is_room(scene):
    limits = scene.bot.system.rlimit(psutil.RLIMIT_FSIZE)
    scene.bot.system.rlimit(psutil.RLIMIT_FSIZE, (1, limits[1]))
    notes = await crowd.flat_out(scene.players, 12)
    scene.bot.system.rlimit(psutil.RLIMIT_FSIZE, limits)
    assert len(notes.refusals) == 12
    assert all("can't save anything right now" in refusal for refusal in notes.refusals)
    await scene.bot.logged("free some space")


async def test_a_locked_database_keeps_nobody_waiting_past_three_seconds(scene, tmp_path):
    newcomers = crowd.gather_players(scene.discord, 20, first_id=1)
    with closing(sqlite3.connect(database_path(tmp_path))) as other:
        other.execute("BEGIN IMMEDIATE")
        notes = await crowd.flat_out([*newcomers, *scene.players], 26)
    assert notes.unanswered == 0
    assert notes.deferred > 0
    assert len(notes.refusals) == 26
    assert all("busy" in refusal for refusal in notes.refusals)


async def test_slow_work_is_deferred_and_then_delivered(scene, tmp_path):
    hinted, newcomer = crowd.gather_players(scene.discord, 2, first_id=1)
    board = await hinted.command("play", deal="1")
    await hinted.press(board, ways.routed(board, "hint"))
    sql(tmp_path, "DELETE FROM pool")
    for worker in scene.bot.system.children():
        worker.suspend()
        asyncio.get_running_loop().call_later(2.5, worker.resume)
    hint, public = await asyncio.gather(
        hinted.press(board, ways.routed(board, "hint")),
        newcomer.command("play", difficulty="easy"),
    )
    assert hint["id"] == board["id"]
    assert "💡 **Discard" in hint["embeds"][0]["description"]
    assert (hinted.notes.deferred, newcomer.notes.deferred) == (1, 1)
    assert crowd.in_play(public)
    assert not public["flags"]  # though its deferral was private


async def test_an_ending_comes_with_its_analysis_but_waits_for_no_stuck_worker(scene):
    first, second, third = scene.players[:3]
    await first.press(board := await first.command("play", deal="1"), ways.routed(board, "hint"))
    notes = await crowd.flat_out([second], 100)
    assert notes.analyses == notes.games > 0
    workers = scene.bot.system.children()
    for worker in workers:
        worker.suspend()
    try:
        notes = await crowd.flat_out([third], 100)
    finally:
        for worker in workers:
            worker.resume()
    assert (notes.failed, notes.analyses) == (0, 0)
    assert notes.games > 0


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_a_stop_signal_finishes_the_presses_in_hand(scene, tmp_path, stop):
    arrived = set()

    def turn_away_once(request):  # which keeps the press in hand until it is tried again
        if "callback" in request.path and request.path not in arrived:
            arrived.add(request.path)
            if len(arrived) == len(scene.players):
                scene.bot.process.send_signal(stop)
            return 502
        return None

    scene.discord.fault = turn_away_once
    notes = await crowd.flat_out(scene.players, len(scene.players))
    assert await scene.bot.ended() == 0
    assert (notes.unanswered, notes.refusals) == (0, [])
    assert health.problem(tmp_path)


async def test_a_second_copy_refuses_and_the_first_is_healthy(scene, tmp_path):
    async with launched(scene.discord, tmp_path) as second:
        assert await second.ended() == 2
    assert "already running" in second.log
    assert second.log.count("\n") == 1
    assert health.problem(tmp_path) is None
    assert "scope=bot+applications.commands&permissions=274877991936" in scene.bot.log


async def test_a_rejected_token_gives_one_line_that_names_the_fix(tmp_path):
    async with (
        StandIn(stage.SERVERS).serving() as discord,
        launched(discord, tmp_path, DISCORD_TOKEN="stale") as bot,
    ):
        assert await bot.ended() == 2
    version, problem = bot.log.splitlines()
    assert "Aces Up" in version
    assert problem.startswith("aces-up: Discord rejected DISCORD_TOKEN: reset the token")


async def test_the_bot_takes_the_shards_that_discord_asks_for_and_tells_systemd(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(30)
        async with StandIn(stage.SERVERS).serving() as discord:
            discord.gateway.shard_count = 2
            async with launched(discord, tmp_path, NOTIFY_SOCKET=str(tmp_path / "notify")) as bot:
                await bot.logged("Ready in 10 servers, on 2 shards")
                notes = await crowd.flat_out(crowd.gather_players(discord, 10), 30)
                assert await asyncio.to_thread(systemd.recv, 100) == b"WATCHDOG=1"
    assert (notes.unanswered, notes.refusals) == (0, [])


async def test_a_channel_that_stays_rate_limited_holds_up_no_other(tmp_path):
    servers = databases.server_ids(45)
    databases.stock_pool(tmp_path, 100)
    databases.turn_posts_on(tmp_path, servers, 0)
    slow, released = f"/channels/{shapes.channel_of(servers[0])}/", asyncio.Event()

    class Stalling(StandIn):
        async def _post(self, request):
            if slow in request.path:
                await released.wait()
            return await super()._post(request)

    async with Stalling(servers).serving() as discord, launched(discord, tmp_path):
        await discord.posted(len(servers) - 1)
        released.set()
        await discord.posted(len(servers))
    assert {len(posts) for posts in discord.posts.values()} == {1}
