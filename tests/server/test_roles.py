"""Roles for the season's champion and for long streaks, and the role needed to enter."""

import discord
import pytest

from bot.engine.rules import DEAL
from tests.contests.steps import stop_at
from tests.habits import (
    DAY,
    choose_role,
    erase,
    exported,
    finish_daily,
    holders,
    let_bot_manage_roles,
    live,
    open_setting,
    played,
    streak_of,
)


async def end_the_month(world):
    """A round each to close the day, to close the season, and to give the role."""
    for seconds in (DAY, 0, 0):
        await world.wait(seconds)


async def win_month(world, last_day, *winners, loser=None):
    await world.wait(until=f"2026-{last_day} 12:00")
    for person in winners:
        await finish_daily(person)
    if loser:
        await loser.give_up(await loser.make(await loser.slash("daily"), [DEAL]))
    await end_the_month(world)


@pytest.fixture
def server(world):
    return world.channel.guild


@pytest.fixture
def manager(world):
    return world.person("Manager", manage_guild=True, manage_roles=True, moderate_members=True)


@pytest.fixture
def role(server, manager):
    """Made after the manager's, and so below it."""
    return server.create_role("Prize")


@pytest.fixture
async def crown(manager, role):
    assert f"champion:** {role.mention}" in (await choose_role(manager, "champion", role)).text
    return role


async def test_champions_share_the_role_and_hand_it_on(world, crown, ann, bob):
    cy = world.person("Cy")
    await win_month(world, "01-31", ann, cy, loser=bob)
    assert holders(world, crown) == {ann.id, cy.id}
    await win_month(world, "02-28", bob, cy, loser=ann)
    assert holders(world, crown) == {bob.id, cy.id}
    assert world.pings() == []
    assert await world.audit() == []


async def test_only_what_the_bot_gave_is_taken_back(world, server, manager, crown, ann, bob):
    cy = world.person("Cy")
    for person in (ann, cy):
        world.env.backend.add_member_role(server.id, person.id, crown.id)
    await win_month(world, "01-31", ann, bob)
    assert holders(world, crown) == {ann.id, bob.id, cy.id}
    await choose_role(manager, "champion", None)
    await world.wait()
    assert holders(world, crown) == {ann.id, cy.id}
    assert world.sql("SELECT * FROM role_grants") == world.sql("SELECT * FROM outbox") == []


async def test_a_new_choice_of_role_moves_the_champion_to_it(world, server, manager, crown, ann):
    await win_month(world, "01-31", ann)
    other = server.create_role("Other")
    await choose_role(manager, "champion", other)
    await world.wait()
    assert (holders(world, crown), holders(world, other)) == (set(), {ann.id})


async def test_hiding_and_deleting_take_the_role_and_leave_no_record(
    world, manager, crown, ann, bob
):
    await win_month(world, "01-31", ann, bob)
    await manager.slash("server hide", player=ann)
    await world.wait()
    assert holders(world, crown) == {bob.id}
    await manager.slash("server unhide", player=ann)
    assert [row["role_id"] for row in (await exported(bob))["roles"]] == [crown.id]
    await erase(bob)
    await world.wait()
    assert holders(world, crown) == {ann.id}
    assert world.sql("SELECT player_id FROM role_grants") == [(ann.id,)]
    assert await world.audit() == []


async def test_a_champion_who_has_left_holds_up_nobody(world, server, crown, ann, bob):
    await world.wait(until="2026-01-31 12:00")
    for person in (ann, bob):
        await finish_daily(person)
    server.remove_member(ann.actor)
    await end_the_month(world)
    assert holders(world, crown) == {bob.id}


async def test_a_crash_between_giving_and_recording_still_lets_it_be_taken_back(
    world, manager, crown, ann
):
    world.sql(
        """CREATE TRIGGER crash BEFORE INSERT ON role_grants WHEN new.state = 'given'
        BEGIN SELECT raise(ABORT, 'crash'); END"""
    )
    await win_month(world, "01-31", ann)
    assert holders(world, crown) == {ann.id}
    world.sql("DROP TRIGGER crash")
    await world.restart(at=world.now() + 3600)
    await world.wait()
    assert (
        sum(
            request.method == "PUT" and "/roles/" in request.path
            for request in world.env.http_requests
        )
        == 1
    )
    await choose_role(manager, "champion", None)
    await world.wait()
    assert holders(world, crown) == set()


async def test_a_crash_between_taking_and_recording_is_no_removal_by_hand(
    world, manager, crown, ann
):
    await win_month(world, "01-31", ann)
    world.sql(
        "CREATE TRIGGER crash BEFORE DELETE ON role_grants BEGIN SELECT raise(ABORT, 'crash'); END"
    )
    await manager.slash("server hide", player=ann)
    await world.wait()
    assert holders(world, crown) == set()
    await manager.slash("server unhide", player=ann)
    world.sql("DROP TRIGGER crash")
    await world.wait(DAY)
    assert holders(world, crown) == {ann.id}


async def test_a_lost_permission_is_named_and_the_role_follows_once_it_is_back(
    world, server, manager, crown, ann
):
    await let_bot_manage_roles(world, server, False)
    await win_month(world, "01-31", ann)
    assert holders(world, crown) == set()
    assert "**Manage Roles**" in (await manager.slash("server settings")).text
    await let_bot_manage_roles(world, server, True)
    await world.wait(DAY)
    assert holders(world, crown) == {ann.id}
    assert "⚠️" not in (await manager.slash("server settings")).text


async def test_a_deleted_role_turns_its_setting_off_and_says_so(world, server, manager, crown, ann):
    await win_month(world, "01-31", ann)
    world.env.backend.delete_role(server.id, crown.id)
    await world.env.settle()
    for _ in range(2):
        await world.wait(DAY)
    settings = (await manager.slash("server settings")).text
    assert "was deleted" in settings
    assert crown.mention not in settings
    assert world.sql("SELECT * FROM role_grants") == world.sql("SELECT * FROM outbox") == []


async def test_a_role_that_gains_powers_is_taken_back_but_given_to_nobody(
    world, server, manager, crown, ann, bob
):
    await win_month(world, "01-31", ann)
    powers = discord.Permissions(ban_members=True).value
    world.env.backend.edit_role(server.id, crown.id, {"permissions": powers})
    await win_month(world, "02-28", bob)
    assert holders(world, crown) == set()
    assert "moderation powers" in (await manager.slash("server settings")).text


@pytest.mark.parametrize(
    "power",
    ["administrator", "kick_members", "manage_messages", "moderate_members", "mention_everyone"],
)
async def test_a_role_with_moderation_powers_is_refused(server, manager, power):
    role = server.create_role("Mods", permissions=discord.Permissions(**{power: True}))
    assert "moderation powers" in (await choose_role(manager, "streak", role)).text
    assert role.mention not in (await manager.slash("server settings")).text


async def test_powers_in_one_channel_count(server, manager, role):
    allowed = discord.PermissionOverwrite(manage_messages=True)
    server.create_text_channel("x", overwrites={role: allowed})
    assert "moderation powers" in (await choose_role(manager, "champion", role)).text


async def test_a_role_that_the_manager_could_not_give_is_refused(world, server, admin):
    above = server.create_role("Above")
    manager = world.person("Manager", manage_guild=True, manage_roles=True)
    below = server.create_role("Below")
    for person, role in ((manager, above), (admin, below)):
        assert "could not give" in (await choose_role(person, "champion", role)).text
    assert "not a role" in (await choose_role(manager, "champion", server.default_role)).text
    assert "<@&" not in (await manager.slash("server settings")).text


async def test_manage_roles_is_asked_for_when_a_role_is_chosen(world, server, manager, role):
    await let_bot_manage_roles(world, server, False)
    assert "Manage Roles" not in (await manager.slash("server settings")).text
    refusal = await choose_role(manager, "champion", role)
    assert "**Manage Roles**" in refusal.text
    asked = refusal.control("Allow")["url"].partition("permissions=")[2].partition("&")[0]
    assert discord.Permissions(int(asked)).manage_roles


async def test_a_role_above_the_bots_own_is_named_as_such(world, server, manager, role):
    (own,) = world.env.backend.get_member(server.id, manager.id).role_ids
    places = {role.id: 50, own: 60}
    world.env.backend.reorder_roles(
        server.id, [{"id": i, "position": p} for i, p in places.items()]
    )
    await world.env.settle()
    assert "my own role must be above it" in (await choose_role(manager, "champion", role)).text


@pytest.mark.sweep
async def test_the_streak_role_comes_on_day_14_outlasts_an_outage_and_goes_with_the_streak(
    world, manager, role, ann
):
    await choose_role(manager, "streak", role)
    await live(world, ann, played(13))
    assert holders(world, role) == set()
    await finish_daily(ann)
    await world.wait()
    assert holders(world, role) == {ann.id}
    await world.restart(at="2026-01-20 06:00")
    for _ in range(3):
        await world.wait()
        assert holders(world, role) == {ann.id}
        await world.wait(DAY)
    assert (await streak_of(ann), holders(world, role)) == ((0, 14, 0), set())
    assert [r.method for r in world.env.http_requests if "/roles/" in r.path] == ["PUT", "DELETE"]
    assert await world.audit() == []


async def test_the_audit_catches_a_role_that_nothing_would_take_back(world, crown, ann):
    await win_month(world, "01-31", ann)
    world.sql("DELETE FROM outbox")
    (problem,) = await world.audit()
    assert f"player {ann.id}: a role was given" in problem


async def test_a_tournament_can_have_a_prize_and_need_a_role(world, server, role, ann, bob):
    host = world.person("Host", manage_events=True)
    world.env.backend.add_member_role(server.id, ann.id, role.id)
    news = await host.slash(
        "tournament create", name="Cup", deals=2, role=role, description="A mug @everyone"
    )
    assert "A mug" in news.text
    assert "with the role Prize." in news.text
    assert f"with the role {role.mention}" in (await bob.press(news, "@enter")).text
    ending = await stop_at(ann, await ann.press(news, "@enter"), 2)
    world.env.backend.remove_member_role(server.id, ann.id, role.id)
    assert "Deal" in (await ann.press(ending, "Next")).labels
    world.env.backend.delete_role(server.id, role.id)
    await world.env.settle()
    assert "Deal" in (await bob.press(news, "@enter")).labels
    await world.wait(DAY)
    assert "A mug" in world.posts()[-1].text
    assert world.pings() == [ann.id], "only the winner"
    assert await world.audit() == []


async def leave_and_rejoin(world, person, days_away=0):
    server, user = world.channel.guild, person.actor.user
    server.remove_member(person.actor)
    for _ in range(days_away):
        await world.wait(DAY)
    await world.wait()  # so that Discord's own clock moves on
    server.add_member(user)
    await world.wait(DAY)


@pytest.mark.parametrize("days_away", [0, 2])
async def test_a_holder_who_rejoins_gets_the_role_back(world, crown, ann, days_away):
    await win_month(world, "01-31", ann)
    await leave_and_rejoin(world, ann, days_away)
    assert holders(world, crown) == {ann.id}
    assert await world.audit() == []


async def test_a_role_removed_by_hand_stays_off_even_after_a_rejoin(world, server, crown, ann):
    await win_month(world, "01-31", ann)
    world.env.backend.remove_member_role(server.id, ann.id, crown.id)
    await world.wait(DAY)
    assert holders(world, crown) == set()
    await leave_and_rejoin(world, ann)
    assert holders(world, crown) == set()


async def test_a_holder_is_looked_up_once_a_day(world, manager, crown, ann, bob):
    await win_month(world, "01-31", ann)
    before = len(world.env.http_requests)
    await manager.slash("server hide", player=bob)
    for seconds in (0, DAY, 0):
        await world.wait(seconds)
    assert sum("/members/" in it.path for it in world.env.http_requests[before:]) == 1


async def test_a_demand_for_two_factors_is_named_as_such(world, manager, crown, ann):
    world.env.inject_error("PUT", "/guilds/*/roles/*", status=403, code=60003, times=None)
    await win_month(world, "01-31", ann)
    settings = (await manager.slash("server settings")).text
    assert "two-factor authentication" in settings
    assert "Manage Roles" not in settings
    world.env.backend.faults.clear()
    await world.wait(DAY)
    assert holders(world, crown) == {ann.id}


async def test_a_refused_pick_can_be_tried_again_until_it_works(world, server, manager, role):
    await let_bot_manage_roles(world, server, False)
    refusal = await manager.press(await choose_role(manager, "champion", role), "Try again")
    assert "**Manage Roles**" in refusal.text
    await let_bot_manage_roles(world, server, True)
    question = await manager.press(refusal, "Try again")
    assert f"champion:** {role.mention}" in (await manager.press(question, "I checked")).text


async def test_a_role_that_was_turned_off_is_picked_from_a_new_menu(manager, role):
    page = await choose_role(manager, "champion", role)
    before = page.controls[1]["custom_id"]
    await manager.press(page, "No role")
    assert page.controls[1]["custom_id"] != before


async def test_a_new_role_with_no_powers_is_one_press_and_is_made_once(world, server, manager, ann):
    pages = [await open_setting(manager, "champion") for _ in range(2)]
    for page in pages:
        assert page.labels[0] == "Create a new role"
        await manager.press(page, 0)
    roles = world.env.backend.get_guild(server.id).roles.values()
    (made,) = (it for it in roles if it.name == "Aces Up champion")
    assert made.permissions == 0
    assert all(f"champion:** <@&{made.id}>" in page.text for page in pages)
    await win_month(world, "01-31", ann)
    assert holders(world, made) == {ann.id}


async def test_creating_a_role_names_whatever_is_missing(world, server, manager, admin):
    async def create(person):
        return await person.press(await open_setting(person, "streak"), "Create")

    assert "you need the Manage Roles permission" in (await create(admin)).text
    for code, cause in ((30005, "as many roles"), (60003, "two-factor")):
        world.env.inject_error("POST", "/guilds/*/roles", status=400, code=code)
        assert cause in (await create(manager)).text
    await let_bot_manage_roles(world, server, False)
    assert "Allow Manage Roles" in (await create(manager)).labels
    assert world.sql("SELECT streak_role_id FROM servers") == [(None,)]


async def test_a_role_that_exists_is_taken_only_once_confirmed_and_is_checked_again(
    world, server, manager, role, ann
):
    question = await manager.pick(await open_setting(manager, "champion"), role)
    assert "channels that are hidden from me" in question.text
    await win_month(world, "01-31", ann)
    powers = discord.Permissions(ban_members=True).value
    world.env.backend.edit_role(server.id, role.id, {"permissions": powers})
    assert "moderation powers" in (await manager.press(question, "I checked")).text
    assert "champion:** No role" in (await manager.press(question, "Cancel")).text
    assert holders(world, role) == set()


async def test_a_role_that_was_never_confirmed_goes_to_nobody_new_until_it_is(
    world, manager, crown, ann, bob
):
    await win_month(world, "01-31", ann)
    world.sql("UPDATE servers SET champion_role_confirmed = 0")  # as an upgrade leaves it
    await win_month(world, "02-28", bob)
    assert holders(world, crown) == set()
    assert "paused until confirmed" in (await manager.slash("server settings")).text
    question = await manager.press(await open_setting(manager, "champion"), "Confirm")
    await manager.press(question, "I checked")
    await world.wait()
    assert holders(world, crown) == {bob.id}
