"""Teams."""

import pytest

from bot.parsing.roles import parse_roles
from bot.sentences import Refusal
from tests.contests.steps import HOUR, erase, stop_at
from tests.events.steps import create, disqualify, field, form, member, post, reinstate, sheet

ROLES = {1: "Red", 2: "Red Sox", 3: "🔵 Blue", 4: "Eagles", 5: "Twin", 6: "twin"}


@pytest.mark.parametrize(
    "typed",
    [
        "<@&2><@&4> <@&1>",
        "<@&2>, <@&4> vs. <@&1> <@&2>",
        "@Red Sox @eagles @RED",
        " red\xa0sox, Eagles and Red.",
    ],
)
def test_teams_are_read_from_mentions_or_names(typed):
    assert list(parse_roles(typed, ROLES)) == [2, 4, 1]


@pytest.mark.parametrize("typed", ["Red Twin", "Red Reds", "<@1> <@2>", "<@&1> <@&9>", "Red Blue"])
def test_an_unknown_or_ambiguous_team_is_never_guessed(typed):
    with pytest.raises(Refusal, match="which role"):
        parse_roles(typed, ROLES)


async def test_teams_are_two_to_eight_roles(world, org, red):
    nine = " ".join(f"<@&{world.channel.guild.create_role(f'T{n}').id}>" for n in range(9))
    for teams in ("Red", "Red Red", "Red @everyone", nine):
        assert "two to eight roles" in (await create(org, teams=teams)).text
    assert world.sql("SELECT * FROM contests") == []


def teams_of(seen):
    return seen.text.partition("**Teams**")[2].partition("\n\n")[0].split("\n")[1:]


async def test_a_team_is_its_best_three_and_an_ending_says_what_a_game_added(world, org, red, blue):
    news = await create(org, teams=f"<@&{red.id}> <@&{blue.id}>")
    assert "Teams** · each one's best 3 added up" in news.text
    for name, role, cards, said in (
        ("A", red, 2, "adds **2** for Red, who are **1st** with 2."),
        ("B", blue, 9, "adds **9** for Blue Jays, who are **1st** with 9."),
        ("C", red, 3, "adds **3** for Red, who are **2nd** with 5."),
        ("D", red, 4, "adds **4** for Red, who are **1st** with 9."),
        ("E", red, 1, "adds nothing for Red, who are **1st** with 9."),
        ("F", red, 5, "adds **3** for Red, who are **1st** with 12."),
        ("G", None, 10, "You play for no team."),
    ):
        person = member(world, name, *filter(None, [role]))
        assert said in (await stop_at(person, await person.press(news, "Play"), cards)).text
    await world.wait(2 * HOUR)
    podium = post(world, "results")
    for seen in (news, podium):
        assert teams_of(seen) == ["🥇 Red · **12**", "🥈 Blue Jays · **9**"]
        assert seen.text.index("Red") < seen.text.index("🥇 G")
    assert len(world.pings()) == 4
    rows = await sheet(org)
    assert [rows[name]["team"] for name in "ABG"] == ["Red", "Blue Jays", ""]
    assert await world.audit() == []


async def test_a_team_is_chosen_once_and_outlives_its_role_and_its_members_leaving(
    world, org, red, blue
):
    news, backend = await create(org, teams="Red, Blue Jays", deals=2), world.env.backend
    both = member(world, "Both", red, blue)
    choice = await both.press(news, "Play")
    assert world.sql("SELECT * FROM entries") == []
    board = await stop_at(both, await both.pick(choice, blue.id), 2)
    backend.delete_role(world.channel.guild.id, blue.id)
    await stop_at(both, await both.press(board, "Next"), 3)
    backend.remove_member(world.channel.guild.id, both.id)
    await world.wait(2 * HOUR)
    assert teams_of(post(world, "results")) == ["🥇 Blue Jays · **5**", "**2.** Red · **0**"]
    await disqualify(org, both)
    assert teams_of(news) == ["**1.** Red · **0**", "**1.** Blue Jays · **0**"]


async def test_the_teams_and_their_number_can_change_until_somebody_plays(world, org, red, blue):
    news = await create(org)
    assert "whole number" in (await org.submit(await form(org, "Teams"), size="x")).text
    refusal = await org.submit(await form(org, "Teams"), teams=[red.id, blue.id], size="99")
    assert "At most 25" in refusal.text
    await org.submit(await org.press(refusal, "Try again"), size="1")
    late = await form(org, "Teams")
    assert late.shown == {"teams": [red.id, blue.id], "size": "1"}
    await field(world, news, {"A": 2, "B": 3}, {"A": [red], "B": [red]})
    assert "teams are fixed" in (await org.submit(late, teams=[])).text
    await world.wait(60)
    assert teams_of(news)[0] == "🥇 Red · **3**"


async def test_after_the_close_only_disqualifying_moves_a_team(world, admin, red, blue):
    news = await create(admin, teams="Red Blue Jays")
    scores = {"A": 6, "B": 5, "C": 4, "D": 1, "E": 13, "F": 2}
    people = await field(
        world, news, scores, {name: [red if name < "E" else blue] for name in scores}
    )
    await admin.slash("server hide", player=people["F"])
    await world.wait(2 * HOUR)
    await admin.slash("server unhide", player=people["F"])
    await admin.slash("server hide", player=people["A"])
    await erase(people["B"])
    await world.wait(60)
    podium, final = post(world, "results"), ["🥇 Red · **15**", "🥈 Blue Jays · **13**"]
    assert teams_of(podium) == final
    assert str(people["A"].id) not in podium.text
    await disqualify(admin, people["C"])
    assert teams_of(podium) == ["🥇 Blue Jays · **13**", "🥈 Red · **12**"]
    await reinstate(admin, people["C"])
    assert teams_of(podium) == final
    assert await world.audit() == []


async def test_an_entrant_is_told_their_team_at_sign_up_and_in_the_standings(world, org, red, blue):
    news, ann = await create(org, teams="Red Blue Jays", start="01:00"), member(world, "Ann", blue)
    assert "You play for Blue Jays." in (await ann.press(news, "Sign up")).text
    assert "You play for no team." in (await org.press(news, "Sign up")).text
    await world.wait(HOUR)
    await stop_at(ann, await ann.press(news, "Play"), 2)
    assert teams_of(await ann.press(news, "Standings"))[0] == "🥇 Blue Jays · **2** ◂ you"
