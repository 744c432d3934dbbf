"""Firing Squad, wherever a game can be played, shown or checked."""

import itertools
import re

import pytest

from bot.engine import rules
from bot.engine.records import format_moves, parse_moves, replay
from bot.engine.rules import COLUMNS, Release, Store
from bot.engine.squad_coach import autoplay
from bot.engine.variants import Variant
from tests.habits import DAY, exported
from tests.strategies import legal_moves, seed_source

SQUAD = "firing-squad"


def position(seed, moves):
    return replay(seed, moves, Variant.FIRING_SQUAD)


def reserve_place(board):
    rows = [row["components"] for row in board.stored.components]
    return [
        (number, place)
        for number, row in enumerate(rows)
        for place, control in enumerate(row)
        if "Reserve" in control.get("label", "")
    ]


async def play_out(person, board):
    await person.make(board, autoplay(board.seed))
    assert board.moves == format_moves(autoplay(board.seed))
    return position(board.seed, autoplay(board.seed))


def winning_deal():
    seeds = iter(seed_source("squad"), None)
    return next(seed for seed in seeds if position(seed, autoplay(seed)).is_won)


async def test_a_ranked_game_counts_for_its_own_boards_and_statistics_alone(world, ann):
    board = await ann.slash("play", rules=SQUAD)
    assert "Firing Squad · ranked" in board.text
    world.sql("UPDATE games SET seed = ?", winning_deal())
    board = await ann.slash("play")
    await world.restart()
    await play_out(ann, board)
    assert "🏆 Won with" in board.text
    assert "Ann · won **1** of 1 game" in (await ann.slash("leaderboard", board="squad-wins")).text
    assert "Nobody is here" in (await ann.slash("leaderboard", board="wins")).text
    stats = await ann.stats()
    assert "Firing Squad: ranked games, dailies and contests\n**1 game** · 1 win" in stats
    assert not re.search("Classic|Best moves", stats)
    assert "Firing Squad" in (await ann.press(board, "New game")).text
    assert not reserve_place(await ann.slash("daily"))
    assert await world.audit() == []


@pytest.mark.parametrize("holding", [False, True])
async def test_every_legal_move_can_be_made_and_the_reserve_keeps_its_place(world, ann, holding):
    # The opening discard leaves one gap, and a card in the reserve leaves a second.
    seed, game = "1", parse_moves("2 1-r" if holding else "2")
    board = await ann.slash("play", deal=seed, rules=SQUAD)
    place, at = reserve_place(board), position(seed, game)
    await ann.make(board, game)
    extra = [Release(gap) for gap in at.gaps]
    if not holding:
        extra = [Store(column) for column in COLUMNS if at.columns[column]]
    for move in (*legal_moves(at), *extra):
        await ann.make(board, [move])
        assert board.moves == format_moves([*game, move])
        assert reserve_place(board) == place == [(2, 0)]
        await ann.press(board, "Undo")


async def test_one_press_stores_a_stuck_card_and_a_full_reserve_says_why_not(ann):
    seed = next(str(n) for n in itertools.count(1) if replay(str(n)).is_flash)
    await ann.slash("preferences", text_board=True)
    board = await ann.slash("play", deal=seed, rules=SQUAD)
    assert "Reserve: empty." in board.text
    await ann.press(board, 2)
    assert board.moves == "3-r"
    assert re.search(r"Reserve: \w+ of \w+\.", board.text)
    await ann.press(board, "@release")
    assert board.moves == "3-r r-3"
    await ann.make(board, "3-r d")
    refusal = await ann.press(board, "@release")
    assert refusal.id == board.id
    assert "leaves only for a gap" in refusal.text
    assert board.moves == "3-r r-3 3-r d"


async def test_auto_discard_follows_the_reserves_moves(ann):
    seed = winning_deal()
    await ann.slash("preferences", auto_discard=True)
    board = await ann.slash("play", deal=seed, rules=SQUAD)
    await ann.make(board, [move for move in autoplay(seed) if not isinstance(move, rules.Discard)])
    assert "🏆 Won with" in board.text
    assert "-r" in board.moves


async def test_a_hint_names_the_reserve_and_makes_a_ranked_game_practice(world, ann):
    board = await ann.slash("play", rules=SQUAD)
    game = autoplay(board.seed)
    await ann.make(board, game[: next(n for n, m in enumerate(game) if isinstance(m, Store))])
    await ann.press(board, "Hint")
    await ann.press(board, "@practise")
    assert "Practice · Firing Squad" in board.text
    assert re.search("💡.*reserve", board.text)
    assert await world.audit() == []


async def test_its_record_is_verified_replayed_and_exported(world, ann, bob):
    board = await ann.slash("play", deal="1", rules=SQUAD)
    end = await play_out(ann, board)
    record = f"{SQUAD}:1 {board.moves}"
    await ann.press(board, "More")
    assert not {"line", "ending"} & set(board.routes)
    assert "Luck" not in board.text
    proof = await bob.slash("verify", game=board.game_id)
    assert f"score of **{end.score}**" in proof.text
    assert record in proof.text
    assert [game["record"] for game in (await exported(ann))["games"]] == [record]
    pasted = await bob.slash("verify", record=record)
    assert "Verified: the record replays to a score of **48**" in pasted.text
    cut = parse_moves(board.moves)[:-1]
    partial = await bob.slash("verify", record=f"{SQUAD}:1 {format_moves(cut)}")
    assert f"**{position('1', cut).score}**" in partial.text
    assert "Won" not in partial.text
    assert reserve_place(await bob.press(pasted, "Same cards"))
    assert "reserve" in (await bob.slash("verify", record=f"1 {board.moves}")).text

    replayed = await ann.press(board, "Watch moves")
    assert "Reserve" in replayed.text
    page = await ann.pick(await ann.slash("history"), board.game_id)
    assert "Review" in page.labels
    assert await world.audit() == []
    world.sql("UPDATE games SET variant = 'classic' WHERE id = ?", board.game_id)
    assert any(f"game {board.game_id}:" in problem for problem in await world.audit())


@pytest.mark.parametrize("route", ["line", "ending"])
async def test_classic_analysis_is_refused(ann, route):
    ending = await ann.give_up(await ann.slash("play", deal="1", rules=SQUAD))
    assert "classic rules" in (await ann.press_id(ending, f"{route}:{ending.game_id}")).text


async def test_retry_and_beat_my_score_keep_the_rules(world, ann, bob):
    ending = await ann.give_up(await ann.slash("play", deal="1", rules=SQUAD))
    card = await ann.press(ending, "@beat")
    assert "Firing Squad" in card.text
    assert reserve_place(await ann.press(ending, "Same cards"))
    await bob.slash("play", deal="1")
    board = await bob.press(await bob.press(card, "Play"), "Give it up")
    assert reserve_place(board)
    assert await world.audit() == []


async def test_asking_for_other_rules_never_swaps_a_game_unasked(ann):
    classic = await ann.slash("play")
    question = await ann.slash("play", rules=SQUAD)
    assert "game in progress" in question.text
    assert (await ann.slash("play")).game_id == classic.game_id
    assert reserve_place(await ann.press(question, "Give it up"))
    assert "game in progress" in (await ann.slash("play", rules="classic")).text
    assert "in progress" in (await ann.slash("play", rules=SQUAD, difficulty="easy")).text


async def test_a_duel_and_its_rematch_keep_the_rules(world, ann, bob):
    duel = await ann.slash("duel", opponent=bob, rules=SQUAD)
    assert "Firing Squad" in duel.text
    end = await play_out(bob, await bob.press(duel, "@accept"))
    await ann.give_up(await ann.press(duel, "@enter"))
    await world.wait()
    assert f"**{end.score}**" in duel.text
    rematch = await ann.press(duel, "Rematch")
    assert reserve_place(await bob.press(rematch, "@accept"))
    assert await world.audit() == []


async def test_a_tournament_scores_open_games_as_they_stand(world, ann, bob):
    host = world.person("Host", manage_events=True)
    refusal = await host.slash("tournament create", name="No", rules=SQUAD, difficulty="hard")
    assert "no levels of difficulty" in refusal.text
    news = await host.slash("tournament create", name="Cup", deals=1, rules=SQUAD)
    assert "Firing Squad" in news.text
    end = await play_out(ann, await ann.press(news, "@enter"))
    board = await bob.press(news, "@enter")
    await bob.make(board, moves := autoplay(board.seed)[:30])
    await world.wait(DAY)
    podium = world.posts()[-1].text
    assert f"🥇 Ann · **{end.score}** · " in podium
    assert f"🥈 Bob · **{position(board.seed, moves).score}** · " in podium
    assert await world.audit() == []
    world.sql("UPDATE contests SET variant = 'classic'")
    assert len(await world.audit()) == 2


async def test_help_has_its_rules(ann):
    page = await ann.pick(await ann.slash("help"), "squad")
    assert "leaves only for a gap" in page.text
