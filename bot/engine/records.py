"""Game records: a seed and its moves as text, and what they replay to."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from bot.engine.rules import (
    COLUMNS,
    DEAL,
    Discard,
    IllegalMoveError,
    Move,
    Position,
    Release,
    Shift,
    Store,
    opening,
    play,
)
from bot.engine.seeds import BadSeedError, deck_for, parse_seed
from bot.engine.variants import VARIANTS, Variant, variant_of_record
from bot.sentences import Refusal, Sentence, marked

_MOVES: dict[str, Move] = {
    "d": DEAL,
    **{f"{column + 1}": Discard(column) for column in COLUMNS},
    **{f"{column + 1}-{gap + 1}": Shift(column, gap) for column in COLUMNS for gap in COLUMNS},
    **{f"{column + 1}-r": Store(column) for column in COLUMNS},
    **{f"r-{gap + 1}": Release(gap) for gap in COLUMNS},
}
_WORDS = {move: word for word, move in _MOVES.items()}

Status = Literal["won", "over", "unfinished", "illegal"]


class MalformedMoveError(Refusal, ValueError):
    """The text is not a move at all, legal or otherwise."""


def parse_moves(text: str) -> tuple[Move, ...]:
    try:
        return tuple(_MOVES[word] for word in text.split())
    except KeyError:
        raise MalformedMoveError(
            marked("A move is a column from 1 to 4, a pair like 1-2, or d.")
        ) from None


def format_moves(moves: Iterable[Move]) -> str:
    return " ".join([_WORDS[move] for move in moves])


def format_record(seed: str, moves: Iterable[Move], variant: Variant = Variant.CLASSIC) -> str:
    return f"{VARIANTS[variant].record_prefix}{seed} {format_moves(moves)}".rstrip()


def replay(seed: str, moves: Iterable[Move] = (), variant: Variant = Variant.CLASSIC) -> Position:
    """The position that the moves lead to. Raises `IllegalMoveError` at the first bad one."""
    position = opening(deck_for(seed), variant)
    for move in moves:
        position = play(position, move)
    return position


def positions_of(
    seed: str, moves: Iterable[Move], variant: Variant = Variant.CLASSIC
) -> list[Position]:
    """A game's opening, and the position after each move. Raises as `replay` does."""
    return list(accumulate(moves, play, initial=opening(deck_for(seed), variant)))


@dataclass(frozen=True, slots=True)
class Verdict:
    """What a record comes to. `number` is the score, or the first bad move (0 is the seed)."""

    status: Status
    number: int
    seed: str = ""
    moves: tuple[Move, ...] = ()
    explanation: str = ""
    why: Sentence | None = field(default=None, compare=False, repr=False)
    variant: Variant = Variant.CLASSIC

    def __str__(self) -> str:
        return f"{self.status} {self.number} {self.explanation}".rstrip()


def verify(record: str) -> Verdict:
    """Replay a record, as docs/verification.md spells them."""
    record = record.strip().lower()
    variant = variant_of_record(record)
    first, *words = record.removeprefix(VARIANTS[variant].record_prefix).split() or [""]
    try:
        seed = parse_seed(first)
    except BadSeedError as error:
        explanation = f"A record starts with its seed. {error}"
        return Verdict("illegal", 0, explanation=explanation, why=error.sentence, variant=variant)
    position = replay(seed, (), variant)
    moves: list[Move] = []
    for number, word in enumerate(words, start=1):
        try:
            (move,) = parse_moves(word)
            position = play(position, move)
        except (MalformedMoveError, IllegalMoveError) as error:
            why = error.sentence
            if position.has_reserve and isinstance(error, MalformedMoveError):
                why = Sentence("A move is a column from 1 to 4, a pair like 1-2, 2-r or r-3, or d.")
            return Verdict("illegal", number, seed, tuple(moves), str(why), why, variant)
        moves.append(move)
    status: Status = "won" if position.is_won else "over" if position.is_over else "unfinished"
    return Verdict(status, position.score, seed, tuple(moves), variant=variant)
