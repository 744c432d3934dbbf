"""`aces-up check`: everything short of connecting."""

import asyncio
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from bot.client import create_bot
from bot.config import Settings, SettingsError, require_token
from bot.host import portal
from bot.host.logs import start_logging
from bot.storage.directory import claim
from bot.storage.errors import InUseError


def check(settings: Settings, online: bool) -> int:
    start_logging(settings)
    try:
        require_token(settings)
    except SettingsError as error:
        if online:
            raise
        _warn(str(error))
    with ExitStack() as stack:
        try:
            stack.enter_context(claim(settings.data_dir))
            print(f"Data directory: {settings.data_dir}")
        except InUseError:
            print(f"A bot is running on {settings.data_dir}, so a scratch database is used.")
            scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            settings = replace(settings, data_dir=scratch)
        commands = asyncio.run(_load(settings))
    findings = asyncio.run(portal.examine(settings.token, commands)) if online else []
    for finding in findings:
        print(f"{finding.verdict}: {finding.text}")
    if not settings.privacy_url:
        _warn(
            "ACES_UP_PRIVACY_URL is not set, and Discord requires a privacy policy: "
            "publish docs/privacy.md, and give its address."
        )
    if not settings.support_url:
        _warn(
            "ACES_UP_SUPPORT_URL is not set, and Discord requires a way to report "
            "problems: give the address of a support server, a form or an issue tracker. Until "
            "then, /privacy gives players the username of the application's owner."
        )
    return 1 if any(finding.verdict == "FAILED" for finding in findings) else 0


def _warn(text: str) -> None:
    print(f"Warning: {text}", file=sys.stderr)


async def _load(settings: Settings) -> list[portal.Command]:
    async with create_bot(settings) as bot:
        await bot.setup_hook()
        commands = bot.tree.get_commands()
        names = " ".join(sorted(f"/{command.name}" for command in commands))
        print(f"OK: the database is up to date, and {len(bot.cogs)} cogs load: {names}")
        return [command.to_dict(bot.tree) for command in commands]
