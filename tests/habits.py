"""What regulars and managers do day after day, for the tests of several features."""

import json
import re

import discord
from simcord.backend.models import Overwrite

from bot.engine.records import format_moves
from tests.strategies import casual

DAY = 86400


async def finish_daily(person, strategy=casual):
    """Today's daily, to its end. All but the last move are stored directly, to save time."""
    board = await person.slash("daily")
    *earlier, last = strategy(board.seed)
    marks = " ".join(map(str, range(len(earlier))))
    person.world.sql(
        "UPDATE games SET moves = ?, marks = ? WHERE id = ?",
        *(format_moves(earlier), marks, board.game_id),
    )
    return await person.make(await person.slash("daily"), [last])


def played(days):
    return ("played",) * days


def gave_up(days):
    return ("gave up",) * days


def missed(days):
    return ("missed",) * days


async def live(world, person, days):
    """Go through days such as `played(7) + missed(1)`. Returns the last ending."""
    board = None
    for day in days:
        if day == "played":
            board = await finish_daily(person)
        elif day == "gave up":
            board = await person.give_up(await person.slash("daily"))
        await world.wait(DAY)
    return board


async def streak_of(person):
    """The streak, the best, and the freezes in hand, as /stats has them."""
    text = (await person.slash("stats")).text
    streak = re.search(r"Daily streak: \*\*(\d+)\*\* \(best (\d+)\)", text)
    freezes = re.search(r"(\d+) freezes? in hand", text)
    return (*map(int, streak.groups() if streak else (0, 0)), int(freezes[1]) if freezes else 0)


async def exported(person):
    answer = await person.press(await person.slash("privacy"), "Export")
    return json.loads(await answer.handle.attachments[0].read())


async def erase(person):
    page = await person.press(await person.slash("privacy"), "@erase?")
    assert "has been deleted" in (await person.press(page, "@erase")).text


async def deny(world, channel, **denied):
    """Take permissions in the channel from the bot. With none, give them all back."""
    bits = discord.Permissions(**denied).value
    world.env.backend.set_overwrite(channel.id, Overwrite(world.env.bot.user.id, 1, 0, bits))
    await world.env.settle()


async def open_setting(manager, topic):
    page = await manager.slash("server settings")
    (value,) = (o["value"] for o in page.controls[-1]["options"] if o["value"].endswith(topic))
    return await manager.pick(page, value)


async def choose_role(manager, purpose, role):
    page = await open_setting(manager, purpose)
    page = await (manager.pick(page, role) if role else manager.press(page, "No role"))
    return await manager.press(page, "@role!") if "role!" in page.routes else page


def holders(world, role, server=None):
    members = world.env.backend.get_guild((server or world.channel.guild).id).members
    return {user_id for user_id, member in members.items() if role.id in member.role_ids}


async def let_bot_manage_roles(world, server, allowed):
    held = discord.Permissions(server.me.top_role.permissions.value)
    held.manage_roles = allowed
    world.env.backend.edit_role(server.id, server.me.top_role.id, {"permissions": held.value})
    await world.env.settle()
