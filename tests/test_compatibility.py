"""What has been released keeps working. Add to the files in tests/cases, and never edit them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.config import Settings
from bot.engine.seeds import new_secret_seed
from bot.services.contests import dailies
from bot.services.context import Player, open_context
from bot.services.play import analysis, finished, preferences, presses, turns
from bot.services.results import statistics
from bot.services.results.audit import audit_directory
from bot.storage.directory import database_path
from bot.ui import routes

CASES = Path(__file__).parent / "cases"
RELEASED = (CASES / "released.txt").read_text().splitlines()


POSTED = (CASES / "posted-1.txt").read_text().split()


async def test_every_released_button_still_has_its_route(world):
    released = {line.split(":")[0]: line.count(":") for line in RELEASED if line[0] != "/"}
    assert {posted.split(":")[0]: posted.count(":") for posted in POSTED} == released
    for posted in POSTED:
        handler, arguments = routes.resolve(posted)
        assert handler.id(*arguments) == posted


async def test_every_released_command_keeps_its_options_and_choices(world):
    commands = {f"/{c.qualified_name}": c for c in world.env.bot.tree.walk_commands()}
    for words in (line.split() for line in RELEASED if line.startswith("/")):
        command = commands[" ".join(word for word in words if ":" not in word)]
        for name, _, spec in (word.partition(":") for word in words if ":" in word):
            kind, *choices = spec.replace("=", "|").split("|")
            option = command.get_parameter(name)
            assert option.type.name == kind
            assert set(choices) <= {str(choice.value) for choice in option.choices}


async def test_a_format_1_database_opens_whole(tmp_path):
    with closing(sqlite3.connect(database_path(tmp_path))) as db:
        db.executescript((CASES / "format-1.sql").read_text(encoding="utf-8"))
    player, settings = Player(1, 77, "Player 1"), Settings(data_dir=tmp_path)
    async with open_context(settings, lambda: 1_800_007_200.0, new_secret_seed) as ctx:
        assert (await turns.press(ctx, 1, 7, 2, presses.press_undo)).game.moves == "2"
        assert (await dailies.play(ctx, player)).game.id == 2
        stats = await statistics.stats(ctx, player, 1)
        assert (stats.ranked.games, stats.streak.days) == (4, 1)
        assert stats.member.gold + stats.member.silver == 1
        assert (await preferences.of(ctx, 2))[:2] == (True, False)
        assert (await analysis.choices(ctx, 1, await finished.revealed(ctx, player, 1))).lost > 0
    assert await audit_directory(tmp_path) == (6, [])
