"""Lengths of time: `90m`, `1 day, 2 hours and 5 minutes`, `an hour and a half`."""

from bot.parsing.tokens import Cursor
from bot.sentences import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400


def read_length(cursor: Cursor) -> float | None:
    """Read a length as seconds. No unit may come twice: `1h 2h` is not a sum."""
    if cursor.words.units.get(cursor.peek(1)) == HOUR:
        if clock := cursor.match(r"([0-9]{1,3}):([0-5][0-9])"):
            cursor.take(cursor.words.units)
            return float(int(clock[1]) * HOUR + int(clock[2]) * MINUTE)
    elif clock := cursor.match(r"([0-9]{1,3}):([0-5][0-9]):([0-5][0-9])"):
        return float(int(clock[1]) * HOUR + int(clock[2]) * MINUTE + int(clock[3]))
    amounts: dict[int, float] = {}
    while term := cursor.attempt(_next_term if amounts else _term):
        amount, unit = term
        if unit in amounts:
            return None
        amounts[unit] = amount
    if not amounts:
        return None
    last = next(reversed(amounts))
    if part := cursor.attempt(_and_a_fraction):
        amounts[last] += part
    elif last == HOUR and MINUTE not in amounts and (minutes := cursor.match("[0-5][0-9]")):
        amounts[MINUTE] = int(minutes[0])
    return float(sum(amount * unit for unit, amount in amounts.items()))


def read_amount(cursor: Cursor) -> float | None:
    """A number of units, such as `2`, `1,5`, `half an` or `two and a half`."""
    if part := cursor.attempt(_fraction):
        cursor.take(cursor.words.of)
        cursor.take({"-"})
        cursor.take(cursor.words.one)
        return part
    if decimal := cursor.match(r"[0-9]{0,6}[.,][0-9]{1,2}"):
        return float(decimal[0].replace(",", "."))
    whole = 1 if cursor.take(cursor.words.one) else cursor.number(digits=6)
    if whole is None:
        return None
    return whole + (cursor.attempt(_and_a_fraction) or cursor.attempt(_fraction_in_digits) or 0)


def _term(cursor: Cursor) -> tuple[float, int] | None:
    """An amount, and its unit in seconds."""
    hours, _, digits = cursor.peek().replace(",", ".").partition(".")
    if (amount := read_amount(cursor)) is None:
        return None
    cursor.take({"-"})
    if cursor.take(cursor.words.uneven_units):
        raise Refusal("Months and years vary in length. Count in days or weeks, such as `30 days`.")
    if (unit := cursor.look_up(cursor.words.units)) is None:
        return None
    if unit == HOUR and hours and digits in ("05", "10", "15", "20", "30", "40", "45"):
        raise Refusal(
            "In the length `{hours}.{digits}h`, is `{digits}` minutes or a decimal? Write hours "
            "and minutes, such as `{hours}h {digits}m`.",
            hours=hours,
            digits=digits,
        )
    return amount, unit


def _next_term(cursor: Cursor) -> tuple[float, int] | None:
    cursor.take({","})
    cursor.take(cursor.words.and_)
    return _term(cursor)


def _and_a_fraction(cursor: Cursor) -> float | None:
    return _fraction(cursor) if cursor.take(cursor.words.and_) else None


def _fraction(cursor: Cursor) -> float | None:
    quarters = cursor.look_up(cursor.words.quarters)
    return quarters / 4 if quarters else _fraction_in_digits(cursor)


def _fraction_in_digits(cursor: Cursor) -> float | None:
    found = cursor.match("([1-3])/([2-4])")
    return int(found[1]) / int(found[2]) if found and found[1] < found[2] else None
