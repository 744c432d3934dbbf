"""Starting and resuming: which game, where it is filed, and who sees it."""

import discord
import pytest

from tests.play.scenes import as_user_install


async def test_play_brings_back_the_open_game_of_that_server(world, ann):
    first = await ann.make(await ann.slash("play", private=True), "d")
    again = await ann.slash("play")
    assert (again.game_id, again.private) == (first.game_id, True)
    assert not (await ann.slash("play", private=False)).private
    elsewhere = world.person("Ann", world.add_server(), ann.actor.user)
    in_dm = await world.in_dm(ann).slash("play")
    assert len({first.game_id, (await elsewhere.slash("play")).game_id, in_dm.game_id}) == 3
    await world.in_dm(ann).play_out(in_dm)
    assert "No moves left" in in_dm.text


async def test_asking_for_another_deal_offers_to_resume_or_give_up(world, ann):
    board = await ann.make(await ann.slash("play"), "d")
    offer = await ann.slash("play", deal="Deal #24")
    assert offer.private
    assert (await ann.press(offer, "Resume")).game_id == board.game_id
    new = await ann.press(offer, "Give it up")
    assert new.seed == "24"
    assert (await ann.press(offer, "Give it up")).game_id == new.game_id, "a double press"
    assert world.sql("SELECT outcome FROM games") == [("gave_up",), (None,)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"deal": "0"}, "run from 1"),
        ({"deal": "@everyone"}, "32 hex digits"),
        ({"deal": "1", "difficulty": "easy"}, "not both"),
    ],
)
async def test_a_bad_option_names_its_cause(world, ann, options, cause):
    refusal = await ann.slash("play", **options)
    assert refusal.private
    assert cause in refusal.text
    assert world.sql("SELECT * FROM games") == []


async def test_a_leftover_resume_button_starts_nothing(world, ann):
    board = await ann.slash("play")
    offer = await ann.slash("play", deal="24")
    await ann.give_up(board)
    answer = await ann.press(offer, "Resume it")
    assert answer.private
    assert "That game has ended" in answer.text
    assert answer.labels == ["Play ranked"]
    assert world.sql("SELECT outcome FROM games") == [("gave_up",)]


@pytest.mark.parametrize("options", [{"deal": "2"}, {"difficulty": "hard"}])
async def test_no_button_after_a_retry_starts_a_ranked_game(world, ann, options):
    first = await ann.give_up(await ann.slash("play", **options))
    retry = await ann.give_up(await ann.press(first, "Same cards"))
    await ann.press(retry, "More")
    for index in [n for n, route in enumerate(retry.routes) if route == "play"]:
        await ann.give_up(await ann.press(retry, index))
    assert world.sql("SELECT kind FROM games") == [("practice",)] * 4


async def test_play_again_keeps_the_difficulty_and_the_privacy(ann):
    board = await ann.give_up(await ann.slash("play", difficulty="hard", private=True))
    again = await ann.press(board, "New game")
    assert "Practice · hard" in again.text
    assert again.private
    assert again.seed != board.seed


async def test_a_user_install_plays_apart_from_the_server_that_it_is_used_in(world, ann):
    as_user_install(world, ann)
    await ann.play_out(await ann.slash("play"))
    assert world.sql("SELECT server_id, outcome FROM games") == [(0, "over")]
    assert "server that has added" in (await ann.slash("duel")).text


async def test_a_bystander_on_a_user_installed_message_gets_a_personal_game(world, ann, bob):
    as_user_install(world, ann)
    refusal = await bob.press(await ann.slash("play"), 0)
    theirs = await bob.make(await bob.press(refusal, "Play ranked"), "d")
    assert world.sql("SELECT server_id FROM games WHERE player_id = ?", bob.id) == [(0,)]
    assert (await world.in_dm(bob).slash("play")).game_id == theirs.game_id


@pytest.mark.parametrize("may_send", [True, False])
async def test_a_button_answers_in_public_only_for_a_member_who_may_send(world, ann, bob, may_send):
    def set_permission(payload):
        held = discord.Permissions(int(payload["member"]["permissions"]))
        held.send_messages = may_send
        payload["member"]["permissions"] = str(held.value)

    ending = await ann.give_up(await ann.slash("play"))
    world.alter_interactions(set_permission)
    board = await bob.press(ending, "New game")
    assert "Bob" in board.text
    assert board.private != may_send


@pytest.mark.parametrize("name", ["\u3164", "\u2800\u2800", "\u200b\u200d", "\ufe0f\u0301"])
async def test_a_name_that_shows_as_nothing_leaves_no_blank_line(world, name):
    player = world.person(name)
    board = await player.slash("play")
    assert board.stored.embeds[0]["footer"]["text"] == "Game 1 · (no name)"
    review = await player.press(await player.give_up(board), "Review")
    assert review.stored.embeds[0]["author"]["name"] == "(no name)"


@pytest.mark.parametrize("rules", ["classic", "firing-squad"])
async def test_repeating_the_command_of_a_practice_game_brings_it_back(ann, rules):
    board = await ann.slash("play", rules=rules, difficulty="easy")
    assert ("This shuffle can be won." in board.text) == (rules != "classic")
    assert (await ann.slash("play", rules=rules, difficulty="easy")).game_id == board.game_id
    resumed = await ann.press(await ann.slash("play", rules=rules, deal="1"), "Resume it")
    assert resumed.game_id == board.game_id
    assert "start another" not in resumed.text
