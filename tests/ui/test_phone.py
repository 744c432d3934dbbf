"""Every screen in Chromium, 360 pixels wide."""

import copy
import re

import pytest

from bot.engine.cards import DECK
from bot.engine.rules import Deal
from tests import phone
from tests.strategies import casual
from tests.tour import Tour

pytestmark = phone.needs_chromium
OTHER_LOCALES = ("de", "es-ES", "fr", "pt-BR")
ROWS_OF_CARDS = 4  # Columns can reach 13, and the rows past these are not counted.
CARD_ROW = r"(?:(?: ?<:\w+:\d+>)+|(?:\u200a?`[^`]{4}`[^`\n]{1,5})+)(?:\n|$)"
TALL_COLUMNS = re.compile(rf"^((?:{CARD_ROW}){{{ROWS_OF_CARDS}}})(?:{CARD_ROW})+", re.MULTILINE)


def with_short_columns(shot):
    shot = copy.deepcopy(shot)
    for embed in shot.embeds:
        if "description" in embed:
            embed["description"] = TALL_COLUMNS.sub(r"\1", embed["description"])
    return shot


def buttons_of(shots):
    """Hundreds of pictures are slow to draw, and move no button sideways."""
    return [shot._replace(content="…", embeds=[]) for shot in shots]


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en-US", *OTHER_LOCALES])
async def test_every_screen_fits_a_phone_and_no_row_of_buttons_wraps(world, locale):
    """The world checks each message of the tour against Discord's limits."""
    tour = Tour(world, locale)
    shots = [with_short_columns(shot) for shot in await tour.take()]
    drawn = list(zip(shots, await phone.draw(world, tour.ann, shots), strict=True))
    assert all(bool(measured["rows"]) == bool(shot.components) for shot, measured in drawn)
    assert [shot.name for shot, measured in drawn if phone.wraps(measured)] == []
    too_tall = {
        shot.name: round(measured["height"])
        for shot, measured in drawn
        if measured["height"] > phone.MOST_PIXELS
    }
    assert too_tall == {}


def with_faces(shot, faces):
    """The board with these on its columns' buttons."""
    shot = copy.deepcopy(shot)
    for control, face in zip(shot.components[0]["components"], faces, strict=True):
        control.update(face)
    return shot


@pytest.mark.sweep
@pytest.mark.parametrize("text_board", [False, True])
@pytest.mark.parametrize(
    "locale", ["en-US", *(pytest.param(it, marks=pytest.mark.sweep) for it in OTHER_LOCALES)]
)
async def test_the_boards_buttons_keep_their_places_through_a_game(world, locale, text_board):
    tour = Tour(world, locale)
    ann = tour.ann
    await ann.slash("preferences", text_board=text_board)
    board = tour.keep("opening", await ann.slash("play"))
    moves = casual(board.seed)
    for number, move in enumerate(moves[:-1]):
        if board.routes[4] == "deal?" and number < 8:
            tour.keep("warning", await ann.press(board, "@deal?"))
        if "gap" in board.routes and not any(shot.name == "gap chosen" for shot in tour.shots):
            tour.keep("gap chosen", await ann.press(board, "@gap"))
            await ann.press(board, "@look")
        await ann.make(board, [move])
        if isinstance(move, Deal) or number % 8 == 0:
            tour.keep(f"move {number}", board)
    faces = world.env.bot.admission._art.grid(text_board).faces
    tens = [card for card in DECK if card.rank == 10]
    queens = [card for card in DECK if card.rank == 12]
    widest = [
        with_faces(tour.shots[1], [faces[key] for key in keys])
        for keys in (tens, queens, ["gap", "aim", "gap", tens[0]])
    ]
    tour.keep("more", await ann.press(board, "@more"))
    *drawn, menu = await phone.draw(world, ann, buttons_of([*widest, *tour.shots]))
    assert not any(map(phone.wraps, [*drawn, menu]))
    assert menu["height"] == drawn[-1]["height"], "the ⋯ menu moves no row"
    steady = slice(1, 2) if text_board else slice(0, 2)
    assert len({str(measured["rows"][steady]) for measured in drawn}) == 1
    assert [len(row) for row in drawn[0]["rows"][:2]] == [4, 4]


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en-US", *OTHER_LOCALES])
async def test_a_press_that_moves_no_card_leaves_the_board_as_tall_as_it_was(world, locale):
    tour = Tour(world, locale)
    ann = tour.ann
    board = tour.keep("board", await ann.make(await ann.slash("play", deal="1"), "2 d 4 3 2"))
    for which in ("@gap", "@look", "@hint"):
        tour.keep(which, await ann.press(board, which))
    drawn = await phone.draw(world, ann, tour.shots)
    assert len({round(measured["height"]) for measured in drawn}) == 1


@pytest.mark.sweep
@pytest.mark.parametrize("locale", ["en-US", *OTHER_LOCALES])
async def test_the_reserves_row_holds_its_widest_card(world, locale):
    tour = Tour(world, locale)
    for person, text_board in ((tour.ann, False), (tour.bob, True)):
        await person.slash("preferences", text_board=text_board)
        board = await person.slash("play", deal="1", rules="firing-squad")
        tour.keep("empty", board)
        faces = world.env.bot.admission._art.grid(text_board).faces
        empty = tour.shots[-1]
        for card in (card for card in DECK if card.rank in (10, 12)):
            shot = copy.deepcopy(empty)
            reserve = shot.components[2]["components"][0]
            word = reserve["label"].removeprefix(faces["gap"].get("label", "")).strip()
            reserve.update(faces[card], label=f"{faces[card].get('label', '')} {word}".strip())
            tour.shots.append(shot._replace(name=str(card)))
    drawn = await phone.draw(world, tour.ann, buttons_of(tour.shots))
    assert [shot.name for shot, it in zip(tour.shots, drawn, strict=True) if phone.wraps(it)] == []
