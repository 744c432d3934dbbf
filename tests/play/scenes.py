"""Situations that several tests of playing start from."""

import re

import psutil

from bot.engine.rules import Discard
from tests.strategies import casual


def workers():
    return [p for p in psutil.Process().children() if "worker_main" in " ".join(p.cmdline())]


def said(board):
    """The lines under a board's score."""
    return board.stored.embeds[0]["description"].replace("\ufe0e", "").split(" discarded\n")[1]


async def before_a_discard(person, board):
    """Play until a discard is open, and return that move."""
    moves = casual(board.seed)
    index = next(n for n, move in enumerate(moves) if isinstance(move, Discard))
    await person.make(board, moves[:index])
    return moves[index]


def figures_on(seen):
    """The luck, the cards lost and the accuracy that a screen states."""
    luck = re.search(r"\*\*(\d+) (better|worse)\*\* than usual|about as good as usual", seen.text)
    cost = re.search(r"cost \*\*([\d.]+)\*\* \((\d+)% accurate\)|Flawless", seen.text)
    if not (luck and cost):
        return None
    sign = -1 if luck[2] == "worse" else 1
    return sign * int(luck[1] or 0), float(cost[1] or 0), int(cost[2] or 100)


def as_user_install(world, installer):
    owners = {"authorizing_integration_owners": {"1": str(installer.id)}}
    world.alter_interactions(lambda payload: payload.update(owners))
