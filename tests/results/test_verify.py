"""/verify."""

import pytest

from bot.storage import games
from bot.storage.database import Connection
from tests.cases import RECORDS
from tests.contests.steps import (
    score,
)


@pytest.mark.parametrize(
    ("options", "answer"),
    [
        ({"record": f"```{RECORDS['a win, one ace in each column'].upper()}```"}, "✅ Won"),
        ({"record": RECORDS["a secret seed"]}, "score of **36**"),
        ({"record": "1 2 2"}, "Move **2** is illegal. Column 2 has no card."),
        ({"record": "@everyone"}, "starts with its seed"),
        ({"record": "1" + " d" * 1001}, "at most 1,000 moves"),
        ({"game": 2**53 - 1}, "no game"),
        ({}, "either"),
    ],
)
async def test_verify_answers_for_what_is_pasted(ann, options, answer):
    assert answer in (await ann.slash("verify", **options)).text


async def test_verify_refuses_an_open_game(ann):
    board = await ann.slash("play")
    assert "still being played" in (await ann.slash("verify", game=board.game_id)).text


async def test_verify_shows_a_tampered_game_for_what_it_is(world, ann):
    board = await score(ann, 3, "play")
    world.sql("UPDATE games SET score = 48, outcome = 'won'")
    assert "does not verify" in (await ann.slash("verify", game=board.game_id)).text


async def test_a_made_up_record_is_only_called_legal(ann):
    answer = (await ann.slash("verify", record="a" * 32 + " d d d")).text
    assert "only that the moves are legal" in answer
    assert "promised" not in answer


async def test_a_pasted_record_is_proved_only_as_a_stored_game_that_may_be_seen(world, ann, bob):
    async def is_proved(person, board, more=""):
        answer = await person.slash("verify", record=f"{board.seed} {board.moves} {more}")
        assert ("promised" in answer.text) == (f"Game {board.game_id} " in answer.text)
        return "promised" in answer.text

    board = await score(ann, 3, "play")
    assert await is_proved(bob, board)
    assert await is_proved(world.in_dm(ann), board)
    assert not await is_proved(bob, board, "d")
    assert not await is_proved(world.in_dm(bob), board)
    assert not await is_proved(world.person("Cy", world.add_server()), board)
    world.sql("UPDATE games SET outcome = NULL, kind = 'practice'")
    assert not await is_proved(ann, board)


async def test_a_pasted_record_is_looked_up_without_reading_every_game(world):
    class Planner(Connection):
        async def run(self, sql, parameters):
            self.plan = world.sql(f"EXPLAIN QUERY PLAN {sql}", *parameters)
            return []

    await games.with_record(planner := Planner(None), 1, 1, "1", "d")
    assert "games_by_seed" in planner.plan[0][-1]
