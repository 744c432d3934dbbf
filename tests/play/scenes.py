"""Situations that several tests of playing start from."""

import re

import psutil

from bot.engine.choices import summarize_choices
from bot.engine.records import positions_of
from bot.engine.rules import Discard
from tests.strategies import casual


def workers():
    return [p for p in psutil.Process().children() if "worker_main" in " ".join(p.cmdline())]


def said(board):
    """The lines under a board's score."""
    description = board.stored.embeds[0]["description"].replace("\ufe0e", "")
    return description.split(" discarded\n")[1].strip("\u200b\n")


async def before_a_discard(person, board):
    """Play until a discard is open, and return that move."""
    moves = casual(board.seed)
    index = next(n for n, move in enumerate(moves) if isinstance(move, Discard))
    await person.make(board, moves[:index])
    return moves[index]


def choices_of(seed, moves, start=0):
    return summarize_choices(positions_of(seed, moves), moves, start)


def figures_on(seen):
    """The best moves, the choices and the luck, if any, that a screen states."""
    count = re.search(r"Best move in \*\*(\d+) of (\d+)\*\*|No choice came up", seen.text)
    luck = re.search(r"Luck (?:(added|took) \*\*(\d+) card|was even)", seen.text)
    if not count:
        return None
    cards = luck and int(luck[2] or 0) * (-1 if luck[1] == "took" else 1)
    return int(count[1] or 0), int(count[2] or 0), cards


async def review_page(person, ending, page):
    """A page of the game's Review, by the label of the button that leads to it."""
    review = await person.press(ending, "Review")
    if page not in review.labels and "Summary" in review.labels:
        await person.press(review, "Summary")
    return (
        review
        if page == "Summary" and page not in review.labels
        else await person.press(review, page)
    )


async def try_mistake(person, review, number=0):
    """Open the question on a mistake, counted from the costliest."""
    await person.press_id(review, f"mistake:{review.game_id}:{number}|test")
    return await person.press(review, "Find a better move")


def words_on(seen):
    """How many words a screen has, without its cards, emoji and buttons."""
    return sum(any(map(str.isalnum, it)) for it in re.sub(r"<:\w+:\d+>", "", seen.text).split())


def as_user_install(world, installer):
    owners = {"authorizing_integration_owners": {"1": str(installer.id)}}
    world.alter_interactions(lambda payload: payload.update(owners))
