"""Putting things into words. All that a player reads comes through here, a whole message at a time.

Messages are literals with named arguments, so that `make words` finds them. An argument that is a
card, a whole number or a date is written as players read it: pass an id as a string.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from typing import Any

from bot import locales
from bot.engine.cards import DECK, Card, face
from bot.sentences import Sentence, marked

# Suits in the colour of the text: as emoji, ♠ and ♣ vanish on the dark theme.
FACES = {card: f"{face(card)}\ufe0e" for card in DECK}
NAMED_CARDS = {str(card)[::-1].lower(): card for card in DECK}
"""Facts for messages about particular cards: {c9} is the nine of clubs."""


_language = ContextVar("language", default=locales.ENGLISH)


def speak(language: str) -> None:
    """Set the language for the rest of this task. Each request and delivery has its own."""
    _language.set(language)


def current_language() -> str:
    """The language in which this task speaks, and reads what is typed."""
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use that language inside this block."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language_name(language: str) -> str:
    """A language's name for itself."""
    with speaking(language):
        return say_as("the name of this language", "English")


def say(message: str, /, **facts: object) -> str:
    """Translate a message into the current language, and fill in its named arguments."""
    message = locales.catalogue(_language.get()).gettext(message)
    return _fill(message, facts) if facts else message


def say_sentence(sentence: Sentence) -> str:
    return say(sentence.message, **sentence.facts)


def say_count(one: str, many: str, count: int, /, **facts: object) -> str:
    """The form of the message that goes with the number, which it knows as `count`."""
    message = locales.catalogue(_language.get()).ngettext(one, many, count)
    return _fill(message, {"count": count, **facts})


def say_as(context: str, message: str, /, **facts: object) -> str:
    """Translate a message with a context, for one too short to translate without it."""
    return _fill(locales.catalogue(_language.get()).pgettext(context, message), facts)


def listed(items: Iterable[str], more: int = 0) -> str:
    """The items joined as in a sentence: "a, b and c", or with `more` "a, b, c and 2 more"."""
    *most, last = [*items, say_count("{count} more", "{count} more", more)] if more else items
    return say("{most} and {last}", most=", ".join(most), last=last) if most else last


def ordinal(number: int) -> str:
    if number == 1:  # French, for one, writes 1er but 21e
        return say_as("place", "1st")
    match 0 if 10 < number % 100 < 14 else number % 10:
        case 1:
            return say_as("place", "{number}st", number=number)
        case 2:
            return say_as("place", "{number}nd", number=number)
        case 3:
            return say_as("place", "{number}rd", number=number)
    return say_as("place", "{number}th", number=number)


def decimal(number: float, places: int = 1) -> str:
    """A number in the current language, without a trailing zero: 4, but 0.5."""
    whole, _, fraction = f"{number:.{places}f}".partition(".")
    if not fraction.strip("0"):
        return _grouped(int(whole))
    return say_as("decimal number", "{whole}.{fraction}", whole=int(whole), fraction=fraction)


def _grouped(number: int) -> str:
    if number < 1000:
        return str(number)
    thousands, units = divmod(number, 1000)
    return say_as("thousands", "{thousands},{units}", thousands=thousands, units=f"{units:03}")


def percent(share: float) -> str:
    """A share of 100 as a percentage, rounded down so that only all of it is 100%."""
    return say("{share}%", share=int(share))


def day_name(day: date) -> str:
    weekday = say_as("short weekdays", "Mon Tue Wed Thu Fri Sat Sun").split()[day.weekday()]
    months = say_as("short months", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()
    return say_as(
        "date",
        "{weekday} {day} {month} {year}",
        weekday=weekday,
        day=day.day if day.day > 1 else say_as("first day of a month", "1"),
        month=months[day.month - 1],
        year=str(day.year),
    )


def month_name(day: date) -> str:
    months = say_as(
        "months",
        "January February March April May June July August September October November December",
    ).split()
    return say_as("month", "{month} {year}", month=months[day.month - 1], year=str(day.year))


def season_name(month: str) -> str:
    """The name of a month that is stored as 2027-01."""
    return month_name(date.fromisoformat(f"{month}-01"))


def grade_name(grade: str) -> str:
    return say(_GRADES[grade])


_GRADES = {"easy": marked("easy"), "medium": marked("medium"), "hard": marked("hard")}
_WRITERS: dict[type, Callable[[Any], str]] = {
    Card: FACES.__getitem__,
    int: _grouped,
    date: day_name,
    Sentence: say_sentence,
}


def _fill(message: str, facts: dict[str, object]) -> str:
    for name, fact in facts.items():
        if write := _WRITERS.get(type(fact)):
            facts[name] = write(fact)
    return message.format_map(facts) if facts else message
