"""Nothing that is a manager's, a moderator's or an organiser's works for an ordinary member.

The routes and commands are taken from the bot itself, so a new one is tested without being listed.
"""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from discord import AppCommandOptionType, app_commands

from bot.ui.routes import ROUTES
from tests.contests.steps import score, turn_on

GUARDED_PACKAGES = ("cogs.server.", "cogs.tournaments.")
FOR_EVERYONE = {"tournament list", "tournament show", "sign-up"}
"""The routes and commands of those packages that need no permission."""

REFUSAL = re.compile(r"That needs the (.* or )?Manage Server permission\.")
MANAGED = (
    "SELECT zone, hour, channel_id, league, confined, difficulty, declined_posts FROM servers",
    "SELECT ping_role_id, champion_role_id, streak_role_id, weekend_variant FROM servers",
    "SELECT * FROM contests WHERE kind = 'tournament'",
    "SELECT player_id FROM members WHERE hidden",
)
SOURCE = " ".join(it.read_text("utf-8") for it in Path(__file__).parents[2].glob("cogs/**/*.py"))
WORDS = ["1", "0", "-", "UTC", *dict.fromkeys(re.findall(r'"([\w-]+)"', SOURCE))]


def ids_for(name):
    """The route's id with a 1 wherever that is allowed, and then with a 0 for each yes or no.

    There is none if it reads no word of `WORDS`, and it then does not count as refused.
    """
    ones, noes = [], []
    for read in ROUTES[name]._readers:
        for word in WORDS:
            with suppress(ValueError, KeyError):
                noes.append("0" if read(word) is True else word)
                ones.append(word)
                break
        else:
            return []
    return dict.fromkeys(":".join([name, *words]) for words in (ones, noes))


@pytest.fixture
async def managed(world, admin, bob):
    """Contest 1 is a running tournament. Returns what reads all that managers control."""
    cup = await admin.slash("tournament create", name="Cup")
    await bob.give_up(await bob.press(cup, "@enter"))
    await turn_on(world, hour=5)
    await score(bob, 1)
    return lambda: [world.sql(query) for query in MANAGED]


@pytest.mark.sweep
async def test_no_button_or_menu_lets_a_member_manage(world, ann, managed):
    before, refused, guarded = managed(), set(), set()
    page = await ann.slash("help")
    for name, route in ROUTES.items():
        if name.startswith("demo-"):
            continue
        answers = []
        for custom_id in ids_for(name):
            page.stored.components = [{"type": 1, "components": [{"style": 2, "label": "Old"}]}]
            answers.append((await ann.press_id(page, custom_id)).text)
            assert managed() == before, custom_id
            world.env.bot.ctx.languages.clear()  # one of them is the preference for a language
        if answers and all(map(REFUSAL.fullmatch, answers)):
            refused.add(name)
        if route.handle.__module__.startswith(GUARDED_PACKAGES):
            guarded.add(name)
    assert guarded >= {"stop", "channel", "role!"}
    assert guarded - refused - FOR_EVERYONE == set(), "check a permission, or add to FOR_EVERYONE"


async def test_no_command_lets_a_member_manage(world, ann, bob, managed):
    before, allowed = managed(), set()
    values = {AppCommandOptionType.user: bob, AppCommandOptionType.integer: 1}
    for command in world.env.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command) and command.module.startswith(
            GUARDED_PACKAGES
        ):
            needed = [it for it in command.parameters if it.required]
            options = {it.display_name: values.get(it.type, "Cup") for it in needed}
            if not REFUSAL.fullmatch((await ann.slash(command.qualified_name, **options)).text):
                allowed.add(command.qualified_name)
    assert allowed <= FOR_EVERYONE
    assert managed() == before
