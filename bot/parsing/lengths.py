"""Lengths of time: `90m`, `1 day, 2 hours and 5 minutes`, `an hour and a half`."""

from bot.parsing import english
from bot.parsing.doubts import Doubt
from bot.parsing.tokens import Cursor
from bot.refusals import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86400


def read_length(cursor: Cursor) -> float | None:
    """Seconds. No unit may come twice: `1h 2h` is a correction or a range, not a sum."""
    if cursor.peek(1) in english.HOUR_LETTER | english.HOUR_WORDS:
        if clock := cursor.match(r"([0-9]{1,3}):([0-5][0-9])"):
            cursor.take(english.UNITS)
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
    if part := cursor.attempt(_and_a_part):
        amounts[last] += part
    elif last == HOUR and MINUTE not in amounts and (minutes := cursor.match("[0-5][0-9]")):
        amounts[MINUTE] = int(minutes[0])
    return float(sum(amount * unit for unit, amount in amounts.items()))


def read_amount(cursor: Cursor) -> float | None:
    if part := cursor.attempt(_part):
        cursor.take(english.OF)
        cursor.take({"-"})
        cursor.take(english.ONE)
        return part
    if decimal := cursor.match(r"[0-9]{0,6}[.,][0-9]{1,2}"):
        return float(decimal[0].replace(",", "."))
    whole = 1 if cursor.take(english.ONE) else cursor.number(digits=6)
    if whole is None:
        return None
    return whole + (cursor.attempt(_and_a_part) or cursor.attempt(_fraction) or 0)


def _term(cursor: Cursor) -> tuple[float, int] | None:
    hours, _, digits = cursor.peek().replace(",", ".").partition(".")
    if (amount := read_amount(cursor)) is None:
        return None
    cursor.take({"-"})
    if cursor.take(english.UNEVEN_UNITS):
        raise Refusal(Doubt.MONTHS_VARY)
    if (unit := cursor.look_up(english.UNITS)) is None:
        return None
    if unit == HOUR and hours and digits in ("05", "10", "15", "20", "30", "40", "45"):
        raise Refusal(Doubt.DECIMAL_OR_MINUTES, hours=hours, digits=digits)
    return amount, unit


def _next_term(cursor: Cursor) -> tuple[float, int] | None:
    cursor.take({","})
    cursor.take(english.AND)
    return _term(cursor)


def _and_a_part(cursor: Cursor) -> float | None:
    return _part(cursor) if cursor.take(english.AND) else None


def _part(cursor: Cursor) -> float | None:
    quarters = cursor.look_up(english.QUARTERS)
    return quarters / 4 if quarters else _fraction(cursor)


def _fraction(cursor: Cursor) -> float | None:
    found = cursor.match("([1-3])/([2-4])")
    return int(found[1]) / int(found[2]) if found and found[1] < found[2] else None
