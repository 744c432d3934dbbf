"""The principles of /help's strategy page, each with one turn to play. Nothing is stored.

benchmarks/skill/principles.py measures what each is worth.
"""

import re
from typing import Annotated, NamedTuple

import discord

from bot.engine.records import parse_moves, replay
from bot.engine.rules import Discard, Position, discard_all, play
from bot.sentences import marked
from bot.services.play.presses import column_move
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import below, route
from bot.ui.screen import BLUE, FELT, GOLD, GREY, SLATE, Action, Component, Screen, button, flow
from bot.ui.words import NAMED_CARDS, say
from cogs import shortcuts
from cogs.play import board


class Principle(NamedTuple):
    """A rule of thumb and its example. `moves` reach the position; `solution` plays it."""

    advice: str
    seed: str
    moves: str
    solution: str
    explanation: str

    @property
    def position(self) -> Position:
        return replay(self.seed, parse_moves(self.moves))

    def is_solved_by(self, position: Position) -> bool:
        solved = replay(self.seed, parse_moves(f"{self.moves} {self.solution}"))
        return sorted(position.columns) == sorted(solved.columns)


PRINCIPLES = (
    Principle(
        marked("**1. Take every discard before you deal.** A covered card may never get out."),
        "246",
        "d",
        "1 2 4",
        marked("Discard {c5}, then {d2}, then {h9}: each uncovers the card that clears the next."),
    ),
    Principle(
        marked("**2. Use a gap to uncover a discard.** Look under each top card before you move."),
        "855",
        "4 d d 3 4 d 3 4 4",
        "2-4 2 1",
        marked("Moving {dj} uncovers {ht}, which {hq} clears. Then {hk} clears {hq}."),
    ),
    Principle(
        marked("**3. Look past the first move.** One that opens another gap lets you move again."),
        "72",
        "3 d 3",
        "1-3 1 2-1 4",
        marked("Move {c9} first: {d4} goes and opens a gap for {dj}. Then {sj} clears {st}."),
    ),
    Principle(
        marked(
            "**4. If no move leads to a discard, keep the gap and deal.** "
            "That scores a little more."
        ),
        "432",
        "2 d d 3 3 d 1 3 3 2-3 3 2-3 2",
        "",
        marked(
            "Moving {d9} or {c9} clears nothing, so just deal. "
            "The card that lands in the gap may go, and open it again."
        ),
    ),
    Principle(
        marked(
            "**5. Playing to win? If nothing clears, move an ace into the gap.** "
            "It costs a little score, but wins more games."
        ),
        "133",
        "1 d 1 4 2-1 d 1 d 4 3 2 d 2 2 2 4-2 1 1 1",
        "4-1",
        marked("Move {ha} into the gap. An ace never leaves, so {c3} is stuck until it moves."),
    ),
)

# A button's id holds the presses so far: a column's index, or one of these.
_START, _DISCARD_ALL, _DEAL = "s", "a", "d"


def _read_presses(word: str) -> str:
    if not re.fullmatch("s[0-3a]{0,20}d?", word):
        raise ValueError(word)
    return word


PrincipleIndex = Annotated[int, below(len(PRINCIPLES))]


def position_buttons() -> list[Component]:
    """A button for each principle, which opens its position in a new message."""
    return [
        button(say("Try {number}", number=index + 1), open_position.id(index))
        for index in range(len(PRINCIPLES))
    ]


@route("principle", harmless=True)
async def open_position(request: Request, index: PrincipleIndex) -> None:
    await request.send(await _screen(request, index, _START))


@route("principle-press", harmless=True)
async def press(
    request: Request, index: PrincipleIndex, presses: Annotated[str, _read_presses]
) -> None:
    await request.update(await _screen(request, index, presses))


async def _screen(request: Request, index: int, presses: str) -> Screen:
    principle, grid = PRINCIPLES[index], await request.grid()
    position, kept = principle.position, _START
    prompt = note = say("Make the moves that you think best, if any. Then press **Deal**.")
    for key in presses.removeprefix(_START).removesuffix(_DEAL):
        note = say("That changes nothing here. Press a green or blue button, or **Deal**.")
        if all(_after_press(position, column) == position for column in "0123"):
            note = say("No useful move is left. Press **Deal**.")
        elif (after := _after_press(position, key)) != position:
            position, kept, note = after, kept + key, prompt

    def then(key: object) -> Action:
        return press.id(index, f"{kept}{key}")

    undo = press.id(index, kept[:-1] or _START)
    colour = FELT
    rows = [
        board.column_buttons(position, grid, None, then),
        board.common_buttons(position, then(_DEAL), then(_DISCARD_ALL), undo),
    ]
    if presses.endswith(_DEAL):
        is_solved = principle.is_solved_by(position)
        verdict = say("✅ **Well played.**") if is_solved else say("❌ **There was a better way.**")
        note = f"{verdict} {say(principle.explanation, **NAMED_CARDS)}"
        # The explanation names cards that have since moved or gone.
        position, colour = principle.position, GOLD if is_solved else SLATE
        rows = _next_steps(index, is_solved)
    embed = discord.Embed(
        title=say("Strategy · position {number} of {all}", number=index + 1, all=len(PRINCIPLES)),
        description=f"\n{text.SPACER}\n".join(
            [say(principle.advice), grid.draw(position.columns), note]
        ),
        colour=colour,
    )
    return Screen([embed], rows)


def _after_press(position: Position, key: str) -> Position:
    """The position after a press. A lone card stays put, as moving it gains nothing."""
    if key == _DISCARD_ALL:
        return discard_all(position)[0]
    cards = position.columns[int(key)]
    move = column_move(position, int(key))
    if move and (isinstance(move, Discard) or len(cards) > 1):
        return play(position, move)
    return position


def _next_steps(index: int, is_solved: bool) -> list[list[Component]]:
    style = BLUE if is_solved else GREY
    onward = shortcuts.easy_game(style)
    if index + 1 < len(PRINCIPLES):
        onward = button(say("Next position"), press.id(index + 1, _START), style=style)
    again = button(say("Try again"), press.id(index, _START), style=GREY if is_solved else BLUE)
    return flow(again, onward)
