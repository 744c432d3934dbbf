"""Typed text as tokens, and ways to read them that leave none unread."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.parsing.text import normalize
from bot.parsing.vocabulary import Vocabulary

_T = TypeVar("_T")
LONGEST_PHRASE = 4  # tokens
_LETTER = r"[^\W\d_]"
_SILENT = re.compile(rf"(?<={_LETTER})(?:\.|-(?={_LETTER}))|(?<=[0-9])\.(?=[ ,]|{_LETTER})")
_DOTTED_DATE = re.compile(r"(?<![\w.:])([0-9]{1,2})\. ?(0?[1-9]|1[0-2])\.(?![0-9])")
_TOKEN = re.compile(
    rf"""[0-9]+(?P<mark>[-/.])[0-9]+(?P=mark)[0-9]+   # 2027-01-05
    | [0-9]+:[0-9]+(?::[0-9]+(?:\.[0-9]+)?)?          # 18:00:00.000
    | [0-9]*\.[0-9]+                                  # 6.30
    | [0-9]+[-/,][0-9]{{1,2}}(?![0-9:])               # 22/12 and 1,5
    | [0-9]+ | {_LETTER}+(?:'{_LETTER}+)? | \S""",
    re.VERBOSE,
)


def tokenize(normalized: str) -> tuple[str, ...]:
    found = _TOKEN.finditer(_SILENT.sub(" ", normalized))
    return tuple(token[0].replace("'", "") or "'" for token in found)


@dataclass(slots=True)
class Cursor:
    """A position among the tokens, and the vocabulary in which they are read.

    A method that finds nothing leaves it where it was.
    """

    tokens: tuple[str, ...]
    words: Vocabulary
    at: int = 0

    @classmethod
    def over(cls, text: str, words: Vocabulary) -> "Cursor":
        if words.day_first:  # the closing dot of 20.10. makes it a date
            text = _DOTTED_DATE.sub(r"\1/\2 ", text)
        text = normalize(text)
        for pattern, replacement in words.respellings.items():
            text = re.sub(pattern, replacement, text)
        return cls(tokenize(text), words)

    @property
    def done(self) -> bool:
        return self.at == len(self.tokens)

    def peek(self, ahead: int = 0) -> str:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else ""

    def take(self, phrases: Collection[str]) -> str:
        """Move past the longest of the phrases that comes next, and return it, or ''."""
        for end in range(min(self.at + LONGEST_PHRASE, len(self.tokens)), self.at, -1):
            if (phrase := " ".join(self.tokens[self.at : end])) in phrases:
                self.at = end
                return phrase
        return ""

    def look_up(self, meanings: Mapping[str, _T]) -> _T | None:
        return meanings.get(self.take(meanings))

    def match(self, pattern: str) -> re.Match[str] | None:
        if found := re.fullmatch(pattern, self.peek()):
            self.at += 1
        return found

    def number(self, digits: int = 2) -> int | None:
        if found := self.match(f"[0-9]{{1,{digits}}}"):
            return int(found[0])
        return self.look_up(self.words.numbers)

    def attempt(self, read: "Callable[[Cursor], _T | None]") -> _T | None:
        """Run a reader, and move back to the start if it returns None."""
        start = self.at
        if (value := read(self)) is None:
            self.at = start
        return value


Reader = Callable[[Cursor], tuple[object, ...] | None]


@dataclass(frozen=True, slots=True)
class Reading:
    """What all the tokens could say, as at most one part of each type."""

    parts: tuple[object, ...] = ()

    def find(self, kind: type[_T]) -> _T | None:
        return next((part for part in self.parts if isinstance(part, kind)), None)


def all_readings(
    cursor: Cursor, readers: Sequence[Reader], fillers: Collection[str]
) -> tuple[list[Reading], str]:
    """Every way to read all the tokens, and the furthest token that any attempt reached."""
    seen: dict[tuple[int, Reading], None] = {}

    def steps(at: int) -> Iterator[tuple[int, tuple[object, ...]]]:
        for read in readers:
            if parts := read(ahead := replace(cursor, at=at)):
                yield ahead.at, parts
        if (ahead := replace(cursor, at=at)).take(fillers):
            yield ahead.at, ()

    def explore(at: int, so_far: Reading) -> None:
        if (at, so_far) not in seen:
            seen[at, so_far] = None
            for end, parts in steps(at):
                if all(so_far.find(type(part)) is None for part in parts):
                    explore(end, Reading(so_far.parts + parts))

    explore(cursor.at, Reading())
    whole = [reading for at, reading in seen if at == len(cursor.tokens)]
    return whole, replace(cursor, at=max(at for at, _ in seen)).peek()
