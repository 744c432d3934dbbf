"""The one board: a position as a picture and rows of buttons, and the answer to a press.

Every kind of board draws its buttons with `buttons`. A kind whose state is stored also extends
`Board`, and says only where that state lives, who may press and what follows.
"""

import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, Generic, NamedTuple, Protocol, Self, TypeVar

import discord

from bot.engine.rules import WINNING_SCORE, IllegalMoveError, Move, Position, Release, Shift, Store
from bot.engine.squad_coach import can_clear_more
from bot.sentences import Refusal, Sentence
from bot.services.play import presses
from bot.services.play.presses import RESERVE, Button, NoChange, Outdated, Press
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import NOTHING, ColumnIndex, Route, below, route
from bot.ui.screen import BLUE, GREEN, GREY, Action, Component, Face, button
from bot.ui.wording import titles
from bot.ui.wording.narration import instruction, marked_gap
from bot.ui.words import FACES, listed, say, say_count, say_sentence

UNDO, MORE = "↩️", "⋯"
STATUS_LINES, LINE_LETTERS = 3, 37  # on a phone

Target = Annotated[int | None, lambda word: None if word == NOTHING else below(RESERVE + 1)(word)]
"""A gap or the reserve, if one has been chosen."""


class Marks(NamedTuple):
    """What a board shows besides its cards, until the next press."""

    note: str = ""
    chosen: int | None = None  # the gap or reserve that the player picked for the next card
    hinted: Move | None = None

    def target(self, position: Position) -> int | None:
        """The gap or reserve that the picture marks."""
        return marked_gap(position, self.hinted) if self.hinted else self.chosen

    @property
    def message(self) -> str:
        """The note, or else what to press once a place is chosen."""
        if self.note or self.chosen is None:
            return self.note
        if self.chosen == RESERVE:
            return say("Press the card to move to the reserve, or the reserve to cancel.")
        return say("Press the card to move into the marked gap, or that gap to cancel.")


NO_MARKS = Marks()


def hint_marks(position: Position, move: Move, why: Sentence | None = None) -> Marks:
    reason = f" {say_sentence(why)}" if why else ""
    return Marks(f"💡 **{instruction(position, move)}**{reason}", hinted=move)


class HasPosition(Protocol):
    @property
    def position(self) -> Position: ...


State = TypeVar("State", bound=HasPosition)


class Board(ABC, Generic[State]):
    """The board that a press was made on: its game's number, and the turn that it showed.

    Inside `async with`, a press that is out of date or changes nothing is answered as such.
    """

    def __init__(self, request: Request, number: int, turn: int) -> None:
        self.request, self.number, self.turn = request, number, turn

    @abstractmethod
    async def load(self) -> State:
        """The state. Refuses whoever may not press, and raises `Outdated` at another turn."""

    @abstractmethod
    async def make(self, press: Press) -> None:
        """Store the press, after the checks of `load`, and show what follows."""

    @abstractmethod
    async def hint(self) -> None:
        """Show the board with `hint_marks`."""

    @abstractmethod
    async def is_harmless(self, state: State, press: Press) -> bool:
        """`presses.is_harmless`, given what Undo costs on this board."""

    @abstractmethod
    async def show(self, state: State, marks: Marks = NO_MARKS) -> None: ...

    async def answer(self, press: Press) -> None:
        if press.button == "hint":
            await self.hint()
        elif press.button == "choose":
            state = await self.load()
            is_free = presses.is_free(state.position, press.target)
            await self.show(state, Marks(chosen=press.target if is_free else None))
        elif self.request.may_be_second_tap and not await self.is_harmless(
            await self.load(), press
        ):
            await self.request.ignore()
        else:
            await self.make(press)

    async def show_outdated(self, state: State) -> None:
        note = say(
            "That press was on an earlier board, so it changed nothing. This one is current."
        )
        await self.show(state, Marks(note))

    async def show_no_change(self, refusal: Refusal) -> None:
        """Say it in the status line, as a new message would move the buttons."""
        async with self:
            await self.show(await self.load(), Marks(say_sentence(refusal.sentence)))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, _kind: object, error: BaseException | None, _trace: object) -> bool:
        if isinstance(error, Outdated):
            await self.show_outdated(error.state)
        elif isinstance(error, NoChange | IllegalMoveError):
            await self.show_no_change(error)
        else:
            return False
        return True


Kind = TypeVar("Kind", bound=Board[Any])


class ButtonRoutes:
    """Declares a route of the given name for each of a kind's buttons."""

    _kind: type[Board[Any]]

    def __init__(self, names: Mapping[Button, str]) -> None:
        self._routes = {which: self._declare(which, name) for which, name in names.items()}

    def handler(self, kind: type[Kind]) -> type[Kind]:
        """Decorates the kind of board that answers them."""
        self._kind = kind
        return kind

    def id(self, number: int, turn: int, press: Press) -> Action | None:
        """The id of that button, or None if this kind of board lacks it."""
        if not (found := self._routes.get(press.button)):
            return None
        if press.button == "card":
            return found.id(number, turn, press.column, press.target)
        if press.button in ("choose", "reserve"):
            return found.id(number, turn, press.target)
        return found.id(number, turn)

    async def answer(self, request: Request, number: int, turn: int, press: Press) -> None:
        async with self._kind(request, number, turn) as board:
            await board.answer(press)

    def _declare(self, which: Button, name: str) -> Route[...]:
        async def card(
            request: Request, number: int, turn: int, at: ColumnIndex, to: Target
        ) -> None:
            await self.answer(request, number, turn, Press(which, at, to))

        async def place(request: Request, number: int, turn: int, to: Target) -> None:
            await self.answer(request, number, turn, Press(which, target=to))

        async def other(request: Request, number: int, turn: int) -> None:
            await self.answer(request, number, turn, Press(which))

        declare = route(name, harmless=which != "hint")  # `Board.answer` judges the moves
        if which == "card":
            return declare(card)
        return declare(place) if which in ("choose", "reserve") else declare(other)


def buttons(
    position: Position,
    grid: Grid,
    action: Callable[[Press], Action | None],
    marks: Marks = NO_MARKS,
    *,
    stock_in_view: bool = False,
) -> list[list[Component]]:
    """The columns' row; Deal, Discard all and Undo; and then the reserve's buttons and Hint.

    `action` gives each button's id, or None to leave it out. Green discards, and blue is a move
    that may help, or a deal when nothing else does.
    """
    rows: list[list[Component]] = [[], [], []]
    chosen, target, discards = marks.chosen, marks.target(position), position.discards
    useful = presses.useful_moves(position, stock_in_view=stock_in_view)
    movable = [move.column for move in useful if isinstance(move, Shift | Store)]

    def add(row: int, face: str | Face, press: Press, style: int = GREY, off: bool = False) -> None:
        if found := action(press):
            rows[row].append(button(face, found, style=style, disabled=off))

    def add_place(row: int, place: int, label: str = "") -> None:
        face = _labelled(grid.faces["aim" if place == target else "gap"], label)
        add(row, face, Press("choose", target=None if place == chosen else place))

    hinted = presses.press_for(marks.hinted) if marks.hinted else None
    for column, cards in enumerate(position.columns):
        press = Press("card", column, chosen)
        if hinted and hinted[:2] == press[:2]:
            press = hinted
        if not cards:
            add_place(0, column)
        elif press.target is None and column in discards:
            add(0, grid.faces[cards[-1]], press, GREEN)
        else:
            moves = press.target is not None or column in movable
            add(0, grid.faces[cards[-1]], press, BLUE if moves else GREY)

    must_deal = position.stock and not (stock_in_view or discards or _can_dig(position))
    add(1, say("Deal"), Press("deal"), BLUE if must_deal else GREY, off=not position.stock)
    add(1, say("Discard all"), Press("all"), GREEN if discards else GREY)
    add(1, UNDO, Press("undo"))

    if position.reserve:
        gap = marks.hinted.gap if isinstance(marks.hinted, Release) else chosen
        face = _labelled(grid.faces[position.reserve], say("Reserve"))
        add(2, face, Press("reserve", target=gap), BLUE if position.gaps else GREY)
    elif position.has_reserve:
        add_place(2, RESERVE, say("Reserve"))
    if position.has_reserve:
        is_off = chosen is not None or not presses.can_release_and_deal(position)
        add(2, say("Return + Deal"), Press("return+deal"), off=is_off)
    add(2, say("💡 Hint"), Press("hint"))
    return rows


def _labelled(face: Face, label: str) -> Face:
    return {**face, "label": f"{face.get('label', '')} {label}".strip()} if label else face


def _can_dig(position: Position) -> bool:
    covers = position.reserve or any(len(column) > 1 for column in position.columns)
    return bool(covers and position.gaps) or (position.has_reserve and can_clear_more(position))


def picture(position: Position, grid: Grid, gap: int | None = None, uses: str = "") -> str:
    """The columns, then any reserve with its `uses`, the stock and the foundation."""
    foundation = grid.covered[position.foundation[-1]] if position.foundation else grid.gap
    stock = f"{grid.gap} {say('No deals left')}"
    if left := position.deals_left:
        stock = f"{grid.stock} {say_count('**{count} deal** left', '**{count} deals** left', left)}"
    score = say("**{score}** of {all} discarded", score=position.score, all=WINNING_SCORE)
    if position.has_reserve:
        stock = f"{grid.draw_reserve(position.reserve, gap == RESERVE)}{uses}\n{stock}"
    return f"{grid.draw(position.columns, gap)}\n{text.SPACER}\n{stock}\n{foundation} {score}"


def final_cards(position: Position, grid: Grid) -> str:
    columns = grid.draw(position.columns)
    return (
        f"{columns}\n{grid.draw_reserve(position.reserve, False)}" if position.reserve else columns
    )


def frame(game: Game, lines: Sequence[str], colour: int) -> discord.Embed:
    """The embed around a game's lines, with its title, number and player."""
    embed = text.embed(titles.of_game(game), filter(None, lines), colour)
    number = say("Game {game}", game=str(game.id))
    return embed.set_footer(text=f"{number} · {titles.player_of(game)}")


def status(*sentences: str) -> str:
    """The sentences, padded to a steady height so that the buttons under them stay in place."""
    lines = [line for sentence in sentences for line in sentence.splitlines()]
    return "\n".join([*lines, *[text.SPACER] * (STATUS_LINES - sum(map(_height, lines)))])


def _height(line: str) -> int:
    """About how many lines that takes on a phone."""
    if len(line) <= LINE_LETTERS:
        return 1
    return len(textwrap.wrap(line.replace("*", ""), LINE_LETTERS))


def open_discards(position: Position) -> str:
    """The cards that can be discarded now, as a list in words."""
    return listed(FACES[position.columns[column][-1]] for column in position.discards)


def advice(state: presses.GameState) -> str:
    """A sentence on what to do next, or nothing."""
    position, can_store = state.position, presses.can_store(state.position)
    if not position.stock:
        return _closing_advice(position)
    if can_store and not state.game.turn:
        return say("Any top card can wait in the reserve, out of play, until a gap takes it back.")
    if can_store and position.gaps and not position.discards:
        return say("To move a card to the reserve now, press **Reserve** first.")
    if position.is_flash and can_store:
        return say("Four suits on top: deal, or press a card to move it to the reserve.")
    if position.is_flash:
        return say("⚡ **Flash!** Only a deal helps.")
    if not (state.last or state.undone) and position.discards:
        return say("Press a green button: that card has a higher one of its suit showing.")
    return ""


def _closing_advice(position: Position) -> str:
    """The advice once no deals are left. It says "to finish" only if no card can go."""
    if position.discards:
        return say("Discard {cards} to go on.", cards=open_discards(position))
    if not position.has_reserve:
        return say("Choose a card for the gap.")
    if can_clear_more(position):
        return say("More cards can still be cleared: choose your move.")
    if position.gaps:
        return say("Nothing more can be cleared. Move a card into the gap to finish.")
    return say("Nothing more can be cleared. Move a card to the reserve to finish.")
