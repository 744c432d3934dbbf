"""A game's proof, behind a button."""

import re
from hashlib import sha256

from bot.engine.seeds import fingerprint


def hex_on(seen):
    return re.findall(r"(?<!:)\b[0-9a-f]{16,}\b", seen.text)


async def test_only_proof_shows_the_fingerprint_and_after_the_game_its_seed(ann, bob):
    board = await ann.slash("play")
    seed, digest = board.seed, sha256(board.seed.encode()).hexdigest()
    assert hex_on(board) == []
    assert board.stored.embeds[0]["footer"]["text"] == "Game 1 · Ann"
    sealed = await ann.press(board, "Proof")
    assert sealed.private
    assert hex_on(sealed) == [digest]
    assert "open when the game ends" in sealed.text

    await ann.press(board, "More")
    await ann.give_up(await ann.make(board, "d d"))
    assert hex_on(board) == []
    opened = await bob.press(board, "Proof")
    assert opened.private
    assert hex_on(opened) == [digest, seed]
    assert f"{seed} d d" in opened.text
    assert "Verified" in opened.text


async def test_a_finished_daily_keeps_its_seed_until_the_close(world, ann):
    board = await ann.give_up(await ann.slash("daily"))
    sealed = await ann.press(board, "Proof")
    assert hex_on(sealed) == [fingerprint(board.seed)]
    assert "open at the close" in sealed.text
    await world.wait(86400)
    assert board.seed in (await ann.press(board, "Proof")).text


async def test_a_forged_score_does_not_verify(world, ann):
    board = await ann.give_up(await ann.slash("play"))
    world.sql("UPDATE games SET score = 47")
    proof = await ann.press(board, "Proof")
    assert "does not verify" in proof.text
    assert proof.labels == []
