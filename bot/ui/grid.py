"""Drawing the four columns, row by row, in the card emoji or in Unicode."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from typing import Literal

from bot.engine.cards import DECK, Card, rank_face
from bot.engine.rules import Column, Position
from bot.sentences import marked
from bot.ui.screen import Face
from bot.ui.text import SPACER
from bot.ui.words import listed, say, say_as

_RANK_WORDS = {11: marked("jack"), 12: marked("queen"), 13: marked("king"), 14: marked("ace")}
_IN_SUIT = {
    "C": marked("{rank} of clubs"),
    "D": marked("{rank} of diamonds"),
    "H": marked("{rank} of hearts"),
    "S": marked("{rank} of spades"),
}
_FIGURE_SPACE = "\u2007"
# The usual club and spade emoji are black, and vanish on the dark theme. No bright emoji looks
# like a spade, so that is drawn in the colour of the text, and padded to an emoji's width.
_SUIT_SIGNS = {"C": "☘️", "D": "🔷", "H": "♥️", "S": "\u200a♠\ufe0e\u2009"}
_PLACES: tuple[Literal["gap", "aim"], ...] = ("gap", "aim")


@dataclass
class Grid:
    """The markup of each kind of cell. All cells are equally wide."""

    top: Mapping[Card, str]
    covered: Mapping[Card, str]
    gap: str
    chosen_gap: str
    blank: str
    stock: str
    faces: Mapping[Card | Literal["gap", "aim"], Face]
    """What a column's button shows. These are equally wide too, so that no button moves."""
    between: str = " "

    def draw(self, columns: Sequence[Column], chosen_gap: int | None = None) -> str:
        cells = [
            [*map(self.covered.__getitem__, column[:-1]), self.top[column[-1]]]
            if column
            else [self.chosen_gap if index == chosen_gap else self.gap]
            for index, column in enumerate(columns)
        ]
        lines = []
        for line in map(list, zip_longest(*cells, fillvalue=self.blank)):
            while line[-1] is self.blank:
                line.pop()
            lines.append(self.between.join(line))
        return "\n".join(lines)

    def draw_coming(self, stock: Sequence[Card]) -> str:
        """A row for each deal, with each card under the column that it will land on."""
        rows = (stock[start : start + 4] for start in range(0, len(stock), 4))
        return "\n".join(self.between.join(self.covered[card] for card in row) for row in rows)

    def draw_reserve(self, card: Card | None, chosen: bool) -> str:
        cell = self.top[card] if card else self.chosen_gap if chosen else self.gap
        return f"{cell} {say('Reserve')}"


class EmojiGrid(Grid):
    def __init__(self, emoji: Mapping[str, str]) -> None:
        def faces(finish: str) -> dict[Card, str]:
            return {
                card: emoji[f"{card}{finish}".lower()] + emoji[f"x{card.suit}{finish}".lower()]
                for card in DECK
            }

        gap, aim, back = (emoji[f"{key}0"] + emoji[f"{key}1"] for key in ("gap", "aim", "back"))
        buttons: dict[Card | Literal["gap", "aim"], Face] = {}
        for key in (*DECK, *_PLACES):
            _, name, number = emoji[f"b{key}".lower()].strip("<>").split(":")
            buttons[key] = {"emoji": {"id": number, "name": name}}
        super().__init__(faces("t"), faces(""), gap, aim, emoji["nil"] * 2, back, buttons)


class UnicodeGrid(Grid):
    """A grid in plain text. A cell is four fixed-width characters and one emoji.

    `letters` are the initials of clubs, diamonds, hearts and spades, for whoever sees no emoji.
    """

    def __init__(self, letters: str, *, spoken: bool) -> None:
        def cell(text: str, emoji: str) -> str:
            return f"`{text.rjust(4, chr(0xA0))}`{emoji}"  # plain spaces would be trimmed

        initials = dict(zip(_SUIT_SIGNS, letters.split(), strict=True))
        names = {card: rank_face(card) + initials[card.suit] for card in DECK}
        super().__init__(
            top={c: cell(f">{names[c]}", _SUIT_SIGNS[c.suit]) for c in DECK},
            covered={c: cell(names[c], _SUIT_SIGNS[c.suit]) for c in DECK},
            gap=cell("", "🔲"),
            chosen_gap=cell("", "🎯"),
            blank=cell("·", "▪️"),
            stock="🎴",
            faces={
                **{
                    c: {"label": rank_face(c).ljust(2, _FIGURE_SPACE) + _SUIT_SIGNS[c.suit]}
                    for c in DECK
                },
                "gap": {"label": "[\u2009🔲\u2009]"},
                "aim": {"label": "[\u2009🎯\u2009]"},
            },
            between="\u200a",  # a hair, or four cells would not fit a phone
        )
        self._spoken = spoken

    def draw(self, columns: Sequence[Column], chosen_gap: int | None = None) -> str:
        grid = super().draw(columns, chosen_gap)
        if not self._spoken:
            return grid
        lines = [
            _column_in_words(index + 1, column, is_marked=index == chosen_gap)
            for index, column in enumerate(columns)
        ]
        if discards := Position(tuple(columns), ()).discards:
            cards = listed(_in_words(columns[index][-1]) for index in discards)
            lines.append(say("Can be discarded: {cards}.", cards=cards))
        return "\n".join([*lines, SPACER, grid])

    def draw_coming(self, stock: Sequence[Card]) -> str:
        lines = [
            say(
                "Deal {number}, from left to right: {cards}.",
                number=start // 4 + 1,
                cards=", ".join(map(_in_words, stock[start : start + 4])),
            )
            for start in range(0, len(stock), 4)
        ]
        rows = super().draw_coming(stock)
        return "\n".join([*lines, rows]) if self._spoken else rows

    def draw_reserve(self, card: Card | None, chosen: bool) -> str:
        if not self._spoken:
            return super().draw_reserve(card, chosen)
        if card:
            return say("Reserve: {card}.", card=_in_words(card))
        return say("Reserve: empty, and marked.") if chosen else say("Reserve: empty.")


_cached_unicode_grid = cache(UnicodeGrid)


def unicode_grid(*, spoken: bool) -> Grid:
    """The Unicode grid in the current language. `spoken` adds words for screen readers."""
    letters = say_as("one letter each for clubs, diamonds, hearts and spades", "C D H S")
    return _cached_unicode_grid(letters, spoken=spoken)


def _column_in_words(number: int, column: Column, *, is_marked: bool) -> str:
    if is_marked:
        return say("Column {number}: the marked gap.", number=number)
    if not column:
        return say("Column {number}: a gap.", number=number)
    cards = _in_words(column[0])
    for card in column[1:]:
        cards = say("{upper}, on {lower}", upper=_in_words(card), lower=cards)
    return say("Column {number}: {cards}.", number=number, cards=cards)


def _in_words(card: Card) -> str:
    rank = say(_RANK_WORDS[card.rank]) if card.rank in _RANK_WORDS else card.rank
    return say(_IN_SUIT[card.suit], rank=rank)
