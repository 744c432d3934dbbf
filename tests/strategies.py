"""Ways of playing a deal, as lists of moves."""

import itertools
import random
from hashlib import sha256

from bot.engine import rules
from bot.engine.records import replay
from bot.engine.solver import solve


def seed_source(name):
    """Repeatable stand-ins for fresh secret seeds."""
    numbers = itertools.count()
    return lambda: sha256(f"{name} {next(numbers)}".encode()).hexdigest()[:32]


def legal_moves(position):
    if position.is_won:
        return []
    moves = [rules.Discard(index) for index in position.discards]
    moves += [
        rules.Shift(i, gap) for gap in position.gaps for i in rules.COLUMNS if position.columns[i]
    ]
    return [*moves, rules.DEAL] if position.stock else moves


def casual(seed, style=0):
    """Takes every discard, and fills gaps at random. Each style is another player."""
    position, moves, chance = replay(seed), [], random.Random(style)
    while not position.is_over:
        spare = [i for i, column in enumerate(position.columns) if len(column) > 1]
        if position.discards:
            move = rules.discard_all(position)[1][0]
        elif position.gaps and spare:
            move = rules.Shift(chance.choice(spare), position.gaps[0])
        else:
            move = rules.DEAL
        moves.append(move)
        position = rules.play(position, move)
    return moves


def best(seed):
    """A win if there is one."""
    return list(solve(seed).moves) or casual(seed)
