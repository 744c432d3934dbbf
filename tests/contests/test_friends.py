"""The daily without a server, its scorecards, and Beat my score."""

import pytest

from bot.engine.records import replay
from tests.habits import DAY, erase, exported, finish_daily, streak_of
from tests.strategies import best, casual


def score(board, strategy=casual):
    return replay(board.seed, strategy(board.seed)).score


def channel_requests(world):
    return [
        r.path for r in world.env.http_requests if r.path.startswith(("/channels", "/users/@me/"))
    ]


@pytest.fixture
def visiting(world, ann):
    """Ann has installed the app for herself, and uses it where it has not been added."""
    owners = {"1": str(ann.id)}
    world.alter_interactions(lambda payload: payload.update(authorizing_integration_owners=owners))


async def test_dms_and_user_installs_share_one_deal_by_the_utc_day(world, ann, bob, admin):
    await admin.slash("server settings", timezone="Tokyo")
    await world.wait(until="2026-01-01 23:00")
    in_server, alone = await ann.slash("daily"), world.in_dm(ann)
    board = await finish_daily(alone)
    assert board.seed != in_server.seed
    assert "1 Jan" in board.text
    assert "remind" not in (await alone.press(board, "More")).routes
    assert (await world.in_dm(bob).slash("daily")).seed == board.seed
    await world.wait(3600)
    assert "Streak: **2 days**" in (await finish_daily(alone)).text
    assert (await streak_of(alone), await streak_of(ann)) == ((2, 2, 0), (0, 0, 0))

    today = await alone.slash("daily")
    world.alter_interactions(lambda p: p.update(authorizing_integration_owners={"1": str(ann.id)}))
    assert (await ann.slash("daily")).game_id == today.game_id
    assert await world.audit() == []


async def test_a_player_learns_the_share_beaten_and_never_a_name(world, ann):
    ann, strangers = world.in_dm(ann), [world.in_dm(world.person(f"Stranger{n}")) for n in range(4)]
    theirs = await finish_daily(strangers[0])
    assert "Nobody else has finished" in theirs.text
    for stranger in strangers[1:]:
        await stranger.give_up(await stranger.slash("daily"))
    ending = await finish_daily(ann)
    assert "You beat **75%** of the other players so far" in ending.text
    screens = [ending, await ann.slash("stats")]
    await world.wait(DAY)
    past = await ann.slash("daily", day="yesterday")
    assert "5 players" in past.text
    assert "You beat **75%** of the other players." in past.text
    screens += [past, await ann.slash("verify", game=theirs.game_id)]
    page = await ann.pick(await ann.slash("history"), ending.game_id)
    screens += [page, await ann.press(page, "@see")]
    ((contest,),) = world.sql("SELECT id FROM contests")
    said = [screen.text for screen in screens]
    for button in (f"standings:{contest}:0", f"games:{contest}:0", f"mine:{contest}"):
        said.append((await ann.press_id(await ann.slash("help"), button)).text)
    assert not [text for text in said if "Stranger" in text]


async def test_a_scorecard_lists_those_who_joined_from_it_by_replies_alone(
    world, visiting, ann, bob
):
    cy, di = world.person("Cy"), world.person("Di")
    await finish_daily(di)
    ending = await finish_daily(ann)
    card = await ann.press(ending, "Share")
    assert not card.private
    assert card.labels == ["Play", "Refresh"]
    assert "already shared" in (await ann.press(ending, "Share")).text
    board = await bob.press(card, "Play")
    assert (board.private, board.seed) == (True, ending.seed)
    assert "Bob · playing" in card.text
    await cy.give_up(await cy.press(card, "Play"))
    await finish_daily(bob)
    await ann.press(card, "Play")
    await world.wait(600)
    await di.press(card, "Refresh")
    assert card.text.endswith(f"🟰 Bob · **{score(board)}**\n▫️ Cy · **0**")
    assert (card.text.count("Ann"), card.text.count("Di ·")) == (1, 0)
    assert not set(card.text) & set("♣♦♥♠")

    await world.wait(DAY)
    assert "has closed" in (await di.press(card, "Play")).text
    await erase(bob)
    assert "Bob" not in (await di.press(card, "Refresh")).text
    await erase(ann)
    await world.wait(600)
    assert "no longer stored" in card.text
    assert channel_requests(world) == []
    assert await world.audit() == []


@pytest.mark.sweep
async def test_beat_my_score_shows_first_attempts_and_they_are_final(world, ann, bob):
    ending = await ann.play_out(await ann.slash("play", deal="145"))
    card = await ann.press(ending, "Beat my score")
    assert f"Ann · **{score(ending)}**/48" in card.text
    await world.restart()
    board = await bob.press(card, "Play")
    assert (board.private, board.seed) == (True, "145")
    assert "Practice" in board.text
    await bob.give_up(await bob.make(board, "d"))
    await bob.make(await bob.press(card, "Play"), best("145"))
    cy = world.person("Cy")
    await cy.make(await cy.press(card, "Play"), best("145"))
    await world.wait(60)
    assert card.text.endswith("🔺 Cy · **48**\n▫️ Bob · **0**")
    assert "final" in (await ann.press(ending, "Undo")).text
    assert "Nobody is here" in (await ann.slash("leaderboard", board="wins")).text
    assert await world.audit() == []


async def test_a_game_in_progress_is_not_lost_to_a_scorecard(world, ann, bob):
    card = await ann.press(await ann.give_up(await ann.slash("play", deal="1")), "@beat")
    ranked = await bob.make(await bob.slash("play"), "d")
    question = await bob.press(card, "Play")
    assert "game in progress" in question.text
    assert "Bob" not in (await bob.press(card, "Refresh")).text
    assert (await bob.press(question, "Resume")).game_id == ranked.game_id
    board = await bob.press(question, "Give it up")
    assert (board.private, board.seed) == (True, "1")
    assert "Bob · playing" in (await bob.press(card, "Refresh")).text


async def test_only_ones_own_unsealed_game_can_be_posted(world, ann, bob):
    daily = await finish_daily(ann)
    assert "beat" not in (await ann.press(daily, "More")).routes
    assert "sealed" in (await ann.press_id(daily, f"beat:{daily.game_id}")).text
    public = await ann.give_up(await ann.slash("play", deal="1"))
    await ann.press(public, "More")
    assert "your own" in (await bob.press(public, "@beat")).text
    await world.wait(DAY)
    page = await ann.pick(await ann.slash("history"), daily.game_id)
    card = await ann.press(page, "@beat")
    assert (await bob.press(card, "Play")).seed == daily.seed


@pytest.fixture
async def card(world, ann, bob):
    """Ann's, with an attempt by Bob."""
    posted = await ann.press(await ann.give_up(await ann.slash("play", deal="1")), "@beat")
    await bob.give_up(await bob.press(posted, "Play"))
    await world.wait(60)
    assert "Bob" in posted.text
    return posted


async def test_hidden_players_leave_a_scorecard_unasked(world, card, ann, bob):
    moderator = world.person("Mod", moderate_members=True)
    for person in (bob, ann):
        await moderator.slash("server hide", player=person)
        await world.wait(60)
        assert person.name not in card.text


async def test_scorecards_are_exported_and_deleted(world, card, ann, bob):
    assert [row["message_id"] for row in (await exported(ann))["scorecards"]] == [card.id]
    assert [row["scorecard_id"] for row in (await exported(bob))["attempts"]] == [1]
    await erase(bob)
    await world.wait(60)
    assert "Bob" not in card.text
    assert world.sql("SELECT * FROM attempts") == []
    await bob.press(card, "Play")
    await erase(ann)
    await world.wait(60)
    assert card.text == "This scorecard is no longer stored."
    assert world.sql("SELECT * FROM scorecards") == world.sql("SELECT * FROM attempts") == []
    assert await world.audit() == []


@pytest.mark.parametrize(
    "forgery",
    [
        "UPDATE scorecards SET player_id = 7",
        "UPDATE attempts SET game_id = (SELECT game_id FROM scorecards)",
    ],
)
async def test_the_audit_catches_a_forged_scorecard(world, card, forgery):
    world.sql(forgery)
    (problem,) = await world.audit()
    assert problem.startswith("scorecard 1")


async def test_a_tie_is_told_as_a_tie(world):
    ann, bob, cy, di = (world.in_dm(world.person(name)) for name in ("Ann", "Bob", "Cy", "Di"))
    await finish_daily(ann)
    tied = (await finish_daily(bob)).text
    assert "You are tied with **1** other player." in tied
    assert "You beat" not in tied
    await cy.give_up(await cy.slash("daily"))
    both = "**33%** of the other players so far. You are tied with **2** other players."
    assert both in (await finish_daily(di)).text
