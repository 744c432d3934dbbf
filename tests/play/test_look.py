"""The card art, its upload, and both boards at their tallest."""

import io
import re

import pytest
from PIL import Image, ImageChops

from bot.engine.cards import CARDS
from bot.ui import emoji
from bot.ui.grid import UnicodeGrid
from scripts import draw_cards
from tests.world import World

EMOJI = re.compile(r"<:(\w+):\d+>")


def grid_lines(board):
    picture = board.stored.embeds[0]["description"].split(" discarded\n")[0]
    return picture.split("\n\u200b\n")[-2].split("\n")


def uploaded(world):
    return {item.name: item.id for item in world.env.backend.application_emojis.values()}


def test_the_shipped_art_is_what_the_script_draws():
    shipped = {name[3:-4]: data for name, data in emoji.pictures().items()}
    drawn = dict(draw_cards.pictures())
    assert shipped.keys() == drawn.keys()
    for key, picture in drawn.items():
        difference = ImageChops.difference(picture, Image.open(io.BytesIO(shipped[key])))
        assert max(high for _, high in difference.getextrema()) < 128, key
        assert picture.size == (128, 128)


def test_the_suits_differ_in_colour_and_shape_and_bring_their_own_background():
    suits = [
        Image.open(io.BytesIO(d)) for n, d in emoji.pictures().items() if re.match("au_x.t", n)
    ]
    assert len({suit.getpixel((56, 64)) for suit in suits}) == 4
    assert {suit.getpixel((4, 20)) for suit in suits} == {(255, 255, 255, 255)}
    shapes = [suit.convert("L").point(lambda value: 255 * (value < 140)) for suit in suits]
    for index, shape in enumerate(shapes):
        for other in shapes[:index]:
            assert ImageChops.difference(shape, other).histogram()[255] > 400


@pytest.mark.parametrize("text_board", [False, True])
async def test_the_tallest_board_is_whole_aligned_and_within_limits(ann, text_board):
    await ann.slash("preferences", text_board=text_board)
    board = await ann.make(await ann.slash("play", deal="1"), "d " * 12)
    await ann.press(board, "Hint")
    await ann.press(board, "Give up")
    lines = grid_lines(board)
    assert len(lines) == 13
    if text_board:
        assert {tuple(map(len, re.findall("`(.*?)`", line))) for line in lines} == {(4, 4, 4, 4)}
        assert "Column 1: 6 of spades, on 6 of clubs, on" in board.text
    else:
        assert {len(EMOJI.findall(line)) for line in lines} == {8}


async def test_gaps_and_short_columns_keep_their_place_and_top_cards_stand_out(ann):
    board = await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 2")
    drawn = [[name[3:-4] for name in EMOJI.findall(line)] for line in grid_lines(board)]
    assert drawn == [["jd", "xd", "gap0", "gap1", "9ht", "xht", "jct", "xct"], ["5dt", "xdt"]]
    await ann.make(board, "d")
    assert [name[3:-4] for name in EMOJI.findall(grid_lines(board)[1])][2:4] == ["nil", "nil"]


async def test_the_unicode_board_serves_until_a_broken_upload_has_been_resumed(tmp_path, errors):
    world = World(tmp_path)
    async with world.running():
        ann, complete = world.person("Ann"), uploaded(world)
        lost = list(complete)[40:]
        for name in lost:
            del world.env.backend.application_emojis[complete[name]]
        world.env.inject_error("POST", "/applications/*/emojis")
        await world.restart()
        board = await ann.slash("play", deal="1")
        assert "Uploading the card emoji failed" in errors()[0]
        assert "<:" not in board.text
        assert ">JD`🔷" in board.text

        await world.env.advance_time(600)
        assert "<:au_" in (await ann.press(board, "Deal")).text
        assert {n for n, emoji_id in uploaded(world).items() if complete[n] != emoji_id} == set(
            lost
        )


async def test_outdated_art_is_replaced_and_other_emoji_are_left_alone(world):
    wanted = uploaded(world)
    other, *ours = world.env.backend.application_emojis.values()
    other.name = "party_parrot"
    for item in ours:
        item.name = f"{item.name[:-4]}0000"
    await world.restart()
    assert uploaded(world).keys() == {*wanted, "party_parrot"}


def test_the_text_board_has_no_black_spade_and_takes_its_letters_from_the_language():
    drawn = UnicodeGrid("P O C E", spoken=False).draw([(CARDS[f"9{suit}"],) for suit in "CDHS"])
    assert re.findall(">9(.)", drawn) == ["P", "O", "C", "E"]
    assert "♠\ufe0e" in drawn
