"""Outages and `aces-up check --online`, against the stand-in for Discord on loopback."""

import asyncio
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress

import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from benchmarks.rig import crowd, databases, shapes, stage
from benchmarks.rig.process import launched
from benchmarks.rig.standin import TOKEN, StandIn
from bot.config import Settings
from bot.host import health, portal
from bot.host.run import SPARE_IDENTIFIES, Supervisor
from bot.host.status import collect
from bot.ui import emoji

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="signals and sockets need Linux")
CHECK = ("check", "--online")


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


class Systemd:
    def __init__(self, listener):
        self.listener = listener
        self.settings = {"NOTIFY_SOCKET": listener.getsockname(), "WATCHDOG_USEC": "300000"}

    async def hears_afresh(self):
        async with asyncio.timeout(60):
            with suppress(BlockingIOError):
                while self.listener.recv(100):
                    pass
            for _ in range(2):
                heard = await asyncio.get_running_loop().sock_recv(self.listener, 100)
                assert heard == b"WATCHDOG=1"


@pytest.fixture
def systemd(tmp_path_factory):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(str(tmp_path_factory.mktemp("s") / "notify"))
        listener.setblocking(False)
        yield Systemd(listener)


@pytest.fixture
async def discord():
    """Not serving, though it has an address."""
    async with StandIn(stage.SERVERS).serving() as standin:
        standin.emoji += [shapes.emoji(n, name) for n, name in enumerate(emoji.pictures(), 1)]
    return standin


@pytest.fixture
def in_process(discord, monkeypatch):
    """Points this process's discord.py at the stand-in."""
    monkeypatch.setattr(Route, "BASE", f"{discord.url}/api")
    loopback = yarl.URL(f"{discord.url.replace('http', 'ws')}/gateway")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", loopback)


@pytest.mark.sweep
async def test_outages_at_start_up_and_later_are_waited_out(discord, systemd, tmp_path):
    health.beat(tmp_path)  # left by a bot that was killed
    async with launched(discord, tmp_path, **systemd.settings) as bot:
        for outage in ("Trying again in", "Attempting a reconnect"):
            await bot.logged(outage)
            await systemd.hears_afresh()
            assert health.problem(tmp_path)
            async with discord.serving():
                await until(lambda: not health.problem(tmp_path))
                await discord.gateway.identified.wait()
                notes = await crowd.flat_out(crowd.gather_players(discord, 2), 4)
                assert (notes.unanswered, notes.refusals) == (0, [])
            discord.gateway.identified.clear()
        bot.process.terminate()
        assert await bot.ended() == 0
    assert "Cannot reach Discord" in bot.log
    assert "Traceback" not in bot.log
    assert discord.gateway.identifies == 2


@pytest.mark.sweep
async def test_health_and_status_follow_a_bot_whose_answers_discord_refuses(discord, tmp_path):
    def shown():
        return collect(tmp_path, time.time())

    databases.stock_pool(tmp_path, 100)
    async with discord.serving(), launched(discord, tmp_path, WATCHDOG_USEC="300000") as bot:
        await bot.logged("Ready")
        await until(lambda: not health.problem(tmp_path))
        assert f"Aces Up {shown()['version']}, on Python" in bot.log
        assert (shown()["running"], shown()["servers_joined"]) == (True, len(stage.SERVERS))

        discord.fault = lambda request: 400 if "interactions" in request.path else None
        asking = asyncio.gather(*(p.command("help") for p in crowd.gather_players(discord, 6)))
        await until(lambda: "6 of the last 6" in (health.problem(tmp_path) or ""))
        asking.cancel()
        assert "Discord refused one with status 400" in shown()["problem"]
        assert shown()["errors"]["HTTPException 400 in bot.ui.failures"] == 12

        discord.fault = lambda _: None
        await crowd.flat_out(crowd.gather_players(discord, 2), 12)
        await until(lambda: not health.problem(tmp_path))
        assert shown()["reply_times"]["replies"] >= 6
    assert not shown()["running"], "it was killed, and left a fresh heartbeat"
    assert "no bot is running" in health.problem(tmp_path)


@pytest.mark.sweep
async def test_a_bot_in_servers_says_so_when_it_starts_on_a_new_database(discord, tmp_path):
    async with discord.serving():
        for is_new in (True, False):
            async with launched(discord, tmp_path) as bot:
                await until(lambda: not health.problem(tmp_path))
                bot.process.terminate()
                await bot.ended()
            assert ("started on a new, empty database" in bot.log) == is_new


@pytest.mark.sweep
async def test_a_stop_signal_ends_the_waiting(discord, tmp_path):
    discord.fault = lambda _: 503
    async with discord.serving(), launched(discord, tmp_path) as bot:
        await bot.logged("Discord answers with status 503")
        bot.process.terminate()
        assert await bot.ended() == 0
    assert "Traceback" not in bot.log


@pytest.mark.sweep
async def test_the_bot_stops_short_of_the_days_connections_and_waits(discord, tmp_path):
    discord.identifies_allowed = SPARE_IDENTIFIES + 1
    async with discord.serving(), launched(discord, tmp_path) as bot:
        await bot.logged("Ready")
        await discord.gateway.drop(resumable=False)
        await until(lambda: bot.log.count("connected too often today") >= 2)
        assert discord.gateway.identifies == 1
        assert health.problem(tmp_path)
        discord.identifies_allowed = 1000
        await until(lambda: bot.log.count("Ready") == 2)
        notes = await crowd.flat_out(crowd.gather_players(discord, 2), 4)
    assert (notes.unanswered, notes.refusals) == (0, [])
    assert "Traceback" not in bot.log


@pytest.mark.sweep
async def test_a_reconnection_that_drags_on_is_started_afresh(
    discord, in_process, tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("WATCHDOG_USEC", "300000")
    settings = Settings(TOKEN, tmp_path, backups=0, pool_size=0)

    async def never_answer(_):
        await asyncio.sleep(60)

    discord.gateway.connect = never_answer
    async with discord.serving():
        serving = asyncio.create_task(Supervisor(settings, reconnect_seconds=1).serve())
        await until(lambda: "gateway is out of reach" in caplog.text)
        assert serving.cancel()
        await asyncio.wait([serving])


@pytest.mark.sweep
async def test_the_running_bot_loads_nothing_that_only_other_commands_need(discord, tmp_path):
    async with discord.serving(), launched(discord, tmp_path, PYTHONVERBOSE="1") as bot:
        await bot.logged("Ready in")
    assert "import 'bot.host.run'" in bot.log
    for module in ("tqdm", "ftfy", "bot.host.tools", "bot.host.portal"):
        assert f"import '{module}'" not in bot.log


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_failure_is_named(discord, tmp_path):
    make = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=stand-in"
    files = ["-keyout", tmp_path / "key", "-out", tmp_path / "certificate"]
    subprocess.run(["openssl", *make.split(), *files], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "certificate", tmp_path / "key")
    async with discord.serving(tls), launched(discord, tmp_path) as bot:
        await bot.logged("Trying again")
    assert "certificate cannot be verified (self" in bot.log
    assert "check the network" not in bot.log


@pytest.mark.sweep
async def test_check_online_only_reads_and_passes_once_the_bot_has_run(discord, tmp_path):
    async def checked():
        methods = set()
        discord.fault = lambda request: methods.add(request.method)
        async with launched(discord, tmp_path, command=CHECK) as check:
            status = await check.ended()
        assert methods == {"GET"}
        return status, check.log

    async with discord.serving():
        status, log = await checked()
        assert (status, log.count("FAILED"), discord.gateway.identifies) == (1, 1, 0)
        assert "FAILED: Commands are not registered (/" in log
        async with launched(discord, tmp_path):
            await until(lambda: discord.commands)
            status, log = await checked()
        assert (status, log.count("OK: ")) == (0, 9), log
        assert "WARNING: It has no Privacy Policy URL" in log
        assert "WARNING: It has no Terms of Service URL" in log
        discord.application |= {"privacy_policy_url": "https://a.invalid/privacy"}
        discord.application |= {"bot_public": False}
        status, log = await checked()
        assert (status, log.count("WARNING")) == (0, 2)
        assert "WARNING: It is private" in log
        assert "OK: its Privacy Policy URL is https://a.invalid/privacy" in log


PLAY = {
    "name": "play",
    "type": 1,
    "description": "Play",
    "contexts": [0, 1, 2],
    "options": [{"name": "deal", "type": 3, "description": "Which", "required": False}],
}
INSTALLS = shapes.APPLICATION["integration_types_config"]
BOTH = ["bot", "applications.commands"]


async def failures(commands):
    return [text for verdict, text in await portal.examine(TOKEN, commands) if verdict == "FAILED"]


def guild_install(config):
    return {"integration_types_config": {**INSTALLS, "0": config}}


@pytest.mark.parametrize(
    ("application", "commands", "fixes"),
    [
        ({}, [PLAY], []),
        (guild_install({}), [PLAY], []),
        (guild_install(shapes.install(BOTH, 8)), [PLAY], []),
        (
            guild_install(shapes.install(["applications.commands"], 0)),
            [PLAY],
            ["add bot to Guild Install's scopes", "add View Channels, Send Messages, Embed Links"],
        ),
        (guild_install(shapes.install(BOTH, 84_992)), [PLAY], ["add Send Messages In Threads to"]),
        ({"integration_types_config": {"0": INSTALLS["0"]}}, [PLAY], ["need User Install"]),
        ({"integration_types_config": {"1": INSTALLS["1"]}}, [PLAY], ["need Guild Install"]),
        ({"bot_require_code_grant": True}, [PLAY], ["turn off Requires OAuth2 Code Grant"]),
        ({"interactions_endpoint_url": "https://a.invalid"}, [PLAY], ["clear Interactions"]),
        ({"flags": 1 << 17}, [PLAY], ["turn off Enable Activities"]),
        ({}, [PLAY, {"name": "launch", "type": 4}], ["turn off Enable Activities"]),
        ({}, [{**PLAY, "options": []}], ["out of date (/play)"]),
        ({}, [{**PLAY, "contexts": [0]}], ["out of date (/play)"]),
        ({}, [{**PLAY, "name": "old"}], ["not registered (/play)", "not this version's (/old)"]),
    ],
)
async def test_check_online_names_each_fix(discord, in_process, application, commands, fixes):
    discord.application |= application
    discord.commands += [shapes.registered(1, command) for command in commands]
    async with discord.serving():
        failed = await failures([PLAY])
    for fix, text in zip(fixes, failed, strict=True):
        assert fix in text


@pytest.mark.parametrize(("others", "fix"), [(0, "are missing (3)"), (2, "delete 2 others")])
async def test_check_online_counts_the_emoji(discord, in_process, others, fix):
    strangers = portal.MOST_EMOJI - len(discord.emoji) + others
    discord.emoji[:3] = [shapes.emoji(1, f"other{n}") for n in range(strangers)]
    async with discord.serving():
        (failed,) = await failures([])
    assert fix in failed


async def test_check_online_tells_a_bad_token_from_an_outage(discord, in_process):
    ((verdict, text),) = await portal.examine(TOKEN, [])
    assert (verdict, "check the network" in text) == ("FAILED", True)
    async with discord.serving():
        ((verdict, text),) = await portal.examine("stale", [])
    assert (verdict, "reset the token" in text) == ("FAILED", True)
