"""The package, installed away from the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from bot.locales import LANGUAGES
from bot.ui.words import say, speaking

ROOT = Path(__file__).parents[2]
PLAY = """
import asyncio, sys, bot, cogs, simcord
from bot.client import create_bot

async def main():
    async with simcord.run(create_bot(), settle_timeout=60) as env:
        channel = env.create_guild().create_text_channel("cards")
        ann = env.guild.add_member(env.create_user("ann"))
        board = (await ann.slash(channel, "play", deal="1")).response
        assert "<:au_" in board.embeds[0].description
        await env.advance_time(1)
        await ann.click(board, label="\\N{ELECTRIC LIGHT BULB} Hint")
        assert "**Discard" in board.embeds[0].description
        while len(board.components[0]["components"]) == 4:
            buttons = [b for row in board.components for b in row["components"]]
            lit = next(b for b in buttons if b["style"] != 2)
            await env.advance_time(1)
            await ann.click(board, custom_id=lit["custom_id"])
        print(ascii(board.embeds[0].description))
        answer = (await ann.slash(channel, "preferences", language="de")).response
        print(ascii(answer.content))

assert bot.__file__.startswith(sys.argv[1]) and cogs.__file__.startswith(sys.argv[1])
asyncio.run(main())
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.sweep
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_plays_a_game(home, source):
    copy, site = home / "copy", home / "site"
    for name in ("bot", "cogs"):
        shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if source == "wheel":
        run(*pip, "wheel", *offline, "--wheel-dir", home, copy)
        (package,) = home.glob("*.whl")
    elif shutil.which("git"):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        for step in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "copy"]):
            run("git", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    else:
        pytest.skip("git is not on PATH")
    run(*pip, "install", *offline, "--target", site, package)
    assert not (site / "data").exists()
    for language in LANGUAGES[1:]:
        compiled = Path("bot", "locales", f"{language}.mo")
        assert (site / compiled).read_bytes() == (ROOT / compiled).read_bytes()
    played = run(sys.executable, "-c", PLAY, site, env={**os.environ, "PYTHONPATH": str(site)})
    assert "No moves left" in played
    assert "Best move in" in played
    with speaking("de"):
        assert ascii(say("**Auto-discard is off.**"))[1:-1] in played
    assert "Auto-discard is off" not in played
