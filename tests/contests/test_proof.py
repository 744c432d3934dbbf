"""A contest's fingerprint, checked as someone outside would."""

import re
from hashlib import sha256
from types import SimpleNamespace

import pytest

from tests.contests.steps import (
    DAY,
    stop_at,
    turn_on,
)


def digest(text):
    return sha256(text.encode("ascii")).hexdigest()


def hex_in(seen):
    return re.findall(r"\b[0-9a-f]{16,}\b", re.sub(r"<@\d+>", "", seen.text))


async def whole_proof(person, announcement):
    page = await person.press(announcement, "Proof")
    assert page.private
    text = page.text
    while not page.control("Next").get("disabled"):
        text += "\n" + (await person.press(page, "Next")).text
    return SimpleNamespace(text=text)


@pytest.mark.parametrize("deals", [2, 10])
async def test_one_digest_is_published_first_and_the_seeds_bear_it_out(world, ann, admin, deals):
    news = await admin.slash("tournament create", name="Cup", deals=deals, start="6pm")
    (published,) = hex_in(news)
    before = await whole_proof(ann, news)
    await world.wait(until="2026-01-01 19:00")
    await stop_at(ann, await ann.press(news, "Play"), 1)
    await world.wait(2 * DAY)
    after = await whole_proof(ann, news)
    seeds = re.findall(r"Seed: `(\w+)`", after.text)
    assert seeds == world.sql("SELECT seeds FROM contests")[0][0].split()
    each = [digest(seed) for seed in seeds]
    whole = digest(" ".join(each))
    assert len(each) == deals
    assert hex_in(before) == [whole, *each]
    assert published == whole[:16]
    assert hex_in(world.posts()[-1]) == [], "a result has its fingerprint under Proof"


async def test_a_days_post_promises_the_deal_that_is_played(world, ann):
    await turn_on(world)
    (post,) = world.posts()
    seed = (await ann.press(post, "Play")).seed
    assert hex_in(post) == [digest(seed)[:16]]
    results = await ann.press(post, "Results")
    assert hex_in(await ann.press(results, "Proof")) == [digest(seed)]
    await world.wait(DAY)
    results = await ann.press(post, "Results")
    assert hex_in(await ann.press(results, "Proof")) == [digest(seed), seed]


async def test_a_duel_has_its_proof_once_the_cards_are_dealt(ann, bob):
    duel = await ann.slash("duel")
    assert "Proof" not in duel.labels
    board = await stop_at(bob, await bob.press(duel, "Accept"), 1)
    assert hex_in(duel) == [digest(board.seed)[:16]]
    assert hex_in(await bob.press(duel, "Proof")) == [digest(board.seed)]
    await stop_at(ann, await ann.press(duel, "Play"), 1)
    assert hex_in(await bob.press(duel, "Proof")) == [digest(board.seed), board.seed]


async def test_another_server_cannot_ask_for_the_proof(world, admin):
    await admin.slash("tournament create", name="Cup")
    stranger = world.person("Cy", world.add_server())
    assert (
        "not stored" in (await stranger.press_id(await stranger.slash("privacy"), "proofs:1")).text
    )
