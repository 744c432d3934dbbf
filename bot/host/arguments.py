"""Reading the values that are typed on the command line."""

import re
from argparse import ArgumentTypeError
from collections.abc import Callable, Sequence

from bot.engine.seeds import BadSeedError, is_secret, parse_seed

Seeds = Sequence[str] | range


def one_seed(text: str) -> str:
    try:
        return parse_seed(text)
    except BadSeedError as error:
        raise ArgumentTypeError(f"{text[:40]!r}: {error}") from None


def seed_or_range(text: str) -> Seeds:
    if not (match := re.fullmatch(r"(.+?)(?:[-–]|\.\.)(.+)", text)):
        return [one_seed(text)]
    first, last = one_seed(match[1]), one_seed(match[2])
    if is_secret(first) or is_secret(last) or int(first) > int(last):
        raise ArgumentTypeError("A range runs from a lower deal number to a higher, as in 1-500.")
    return range(int(first), int(last) + 1)


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        digits = text.strip().replace(",", "").replace("_", "")
        if not (digits.isdecimal() and len(digits) < 12 and least <= int(digits) <= most):
            raise ArgumentTypeError(f"give a whole number from {least} to {most}")
        return int(digits)

    return read
