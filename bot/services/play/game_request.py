"""The game that a player asks for, and how that is written in a button's id."""

from typing import NamedTuple, Self

from bot.engine.grading import Grade
from bot.engine.seeds import parse_seed
from bot.engine.variants import DEFAULT, VARIANTS, Variant


class GameRequest(NamedTuple):
    """A ranked game on a plain shuffle, unless it says more."""

    seed: str | None = None
    difficulty: str | None = None
    position: tuple[int, int] | None = None  # a finished game, and how many of its moves to keep
    scorecard: int | None = None  # whose deal to try
    variant: Variant | None = None  # None is classic, but happy with any game in progress

    def __str__(self) -> str:
        if self.position:
            return "from={}={}".format(*self.position)
        if self.scorecard:
            return f"beat={self.scorecard}"
        deal = self.seed or self.difficulty
        if self.variant in (None, DEFAULT):
            return deal or DEFAULT
        return f"{self.variant}={deal}" if deal else str(self.variant)

    @classmethod
    def read(cls, word: str) -> Self:
        """The reverse of `str`. Raises `ValueError` for anything else."""
        match word.split("="):
            case ["from", game_id, moves]:
                return cls(position=(_number(game_id), _number(moves)))
            case ["beat", card_id]:
                return cls(scorecard=_number(card_id))
            case [name] if name in VARIANTS:
                return cls(variant=None if name == DEFAULT else Variant(name))
            case [name, deal]:
                return cls.read(deal)._replace(variant=Variant(name))
        return cls(difficulty=word) if word in list(Grade) else cls(seed=parse_seed(word))

    @property
    def is_practice(self) -> bool:
        return bool(self.seed or self.difficulty or self.position or self.scorecard)


def _number(word: str) -> int:
    if not (word.isdecimal() and len(word) < 19):
        raise ValueError(word)
    return int(word)
