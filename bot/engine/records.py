"""Game records: a seed and its moves as text, and what they replay to."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from bot.engine.reasons import Flaw, ReasonedError, Why
from bot.engine.rules import (
    COLUMNS,
    DEAL,
    Discard,
    IllegalMoveError,
    Move,
    Position,
    Shift,
    opening,
    play,
)
from bot.engine.seeds import BadSeedError, deck_for, parse_seed

_MOVES: dict[str, Move] = {
    "d": DEAL,
    **{f"{column + 1}": Discard(column) for column in COLUMNS},
    **{f"{column + 1}-{gap + 1}": Shift(column, gap) for column in COLUMNS for gap in COLUMNS},
}
_WORDS = {move: word for word, move in _MOVES.items()}
# Word processors and phones swap in their own dashes and quotes.
_DASH = re.compile(r" ?[-\u2010-\u2015\u2212] ?")
_WRAPPING = "`'\"\u201c\u201d\u2018\u2019\ufeff\u200b "


class MalformedMoveError(ReasonedError):
    """The text is not a move at all, legal or otherwise."""


def parse_moves(text: str) -> tuple[Move, ...]:
    try:
        return tuple([_MOVES[word] for word in text.split()])
    except KeyError:
        raise MalformedMoveError.of(Flaw.NOT_A_MOVE) from None


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join([_WORDS[move] for move in moves])


def format_record(seed: str, moves: Iterable[Move]) -> str:
    return f"{seed} {format_moves(moves)}".rstrip()


def replay(seed: str, moves: Iterable[Move] = ()) -> Position:
    """The position that the moves lead to. Raises `IllegalMoveError` at the first bad one."""
    position = opening(deck_for(seed))
    for move in moves:
        position = play(position, move)
    return position


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a record comes to. `number` is the score, or the first bad move (0 is the seed)."""

    status: Literal["won", "over", "unfinished", "illegal"]
    number: int
    seed: str = ""
    moves: tuple[Move, ...] = ()
    explanation: str = ""
    why: Why | None = field(default=None, compare=False, repr=False)

    def __str__(self) -> str:
        return f"{self.status} {self.number} {self.explanation}".rstrip()


def verify(record: str) -> Verdict:
    """Replay a record as a person might have typed or pasted it."""
    tidy = " ".join(record.lower().split()).strip(_WRAPPING)
    first, *words = _DASH.sub("-", tidy).split() or [""]
    try:
        seed = parse_seed(first)
    except BadSeedError as error:
        return Verdict(
            "illegal", 0, explanation=f"A record starts with its seed. {error}", why=error.why
        )
    position = replay(seed)
    moves: list[Move] = []
    for number, word in enumerate(words, start=1):
        try:
            (move,) = parse_moves(word)
            position = play(position, move)
        except (MalformedMoveError, IllegalMoveError) as error:
            return Verdict("illegal", number, seed, tuple(moves), str(error), error.why)
        moves.append(move)
    if position.is_over:
        return Verdict("won" if position.is_won else "over", position.score, seed, tuple(moves))
    return Verdict("unfinished", position.score, seed, tuple(moves))
