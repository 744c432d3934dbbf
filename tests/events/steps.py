"""What organisers and entrants do on the way to the thing under test."""

import csv
import io

from tests.contests.steps import stop_at


async def create(organiser, **options):
    options = {"name": "Cup", "deals": 1, "length": "2 hours", **options}
    return await organiser.slash("tournament create", **options)


async def manage(organiser, name="Cup"):
    return await organiser.press(await organiser.slash("tournament show", name=name), "Manage")


async def form(organiser, button, name="Cup"):
    return await organiser.press(await manage(organiser, name), button)


async def field(world, news, scores, roles=None):
    """Members of those names, and with those roles, play a game to those scores."""
    people = {}
    for name, cards in scores.items():
        person = people[name] = member(world, name, *(roles or {}).get(name, ()))
        await stop_at(person, await person.press(news, "Play"), cards)
    return people


def member(world, name, *roles):
    person = world.person(name)
    for role in roles:
        world.env.backend.add_member_role(world.channel.guild.id, person.id, role.id)
    return person


async def entrant(organiser, player, name="Cup"):
    return await organiser.pick(await form(organiser, "Disqualify", name), player.id)


async def disqualify(organiser, player, name="Cup", reason="Used a solver"):
    asked = await organiser.press(await entrant(organiser, player, name), "Disqualify")
    return await organiser.submit(asked, reason=reason)


async def reinstate(organiser, player, name="Cup"):
    return await organiser.press(await entrant(organiser, player, name), "Reinstate")


async def sheet(organiser, name="Cup"):
    """The spreadsheet's rows, by name."""
    answer = await form(organiser, "Spreadsheet", name)
    data = await answer.handle.attachments[0].read()
    return {row["name"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}


def post(world, words):
    (found,) = [it for it in world.posts() if words in it.text]
    return found
