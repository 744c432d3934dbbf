"""The principles of /help's strategy page, each with one turn to play. Nothing is stored.

benchmarks/skill/principles.py measures what each is worth.
"""

import re
from typing import Annotated, NamedTuple

import discord

from bot.engine.records import parse_moves, replay
from bot.engine.rules import DEAL, Position
from bot.sentences import marked
from bot.services.play.presses import NoChange, Press, follow, moves_for, useful_moves
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import below, route
from bot.ui.screen import BLUE, FELT, GOLD, GREY, SLATE, Action, Component, Screen, button, flow
from bot.ui.words import NAMED_CARDS, say, say_sentence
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

# A button's id holds the presses so far: a column's index, or a letter.
_START, _DEAL = "s", "d"
_PRESSES = {"a": Press("all"), **{str(column): Press("card", column) for column in range(4)}}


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
    if presses.endswith(_DEAL) and request.may_be_second_tap:  # which would be the answer
        await request.ignore()
    else:
        await request.update(await _screen(request, index, presses))


@route("principle-next")
async def start_over(request: Request, index: PrincipleIndex) -> None:
    await request.update(await _screen(request, index, _START))


async def _screen(request: Request, index: int, presses: str) -> Screen:
    principle, grid = PRINCIPLES[index], await request.grid()
    position, kept = principle.position, _START
    prompt = note = say("Make the moves that you think best, if any. Then press **Deal**.")
    for key in presses.removeprefix(_START).removesuffix(_DEAL):
        try:
            position, kept, note = _after(position, _PRESSES[key]), kept + key, prompt
        except NoChange as refusal:
            note = say_sentence(refusal.sentence)

    def action(pressed: Press) -> Action | None:
        keys = {"card": pressed.column, "choose": pressed.target, "all": "a", "deal": _DEAL}
        if pressed.button == "undo":
            return press.id(index, kept[:-1] or _START)
        return press.id(index, f"{kept}{keys[pressed.button]}") if pressed.button in keys else None

    note, colour, rows = board.status(note), FELT, board.buttons(position, grid, action)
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


def _after(position: Position, pressed: Press) -> Position:
    """The position after a press. A lone card stays put, as moving it gains nothing."""
    if (useful := useful_moves(position)) == [DEAL]:
        raise NoChange("No useful move is left. Press **Deal**.")
    if (moves := moves_for(position, pressed))[0] not in useful:
        raise NoChange("That changes nothing here. Press a green or blue button, or **Deal**.")
    return follow(position, moves)[0]


def _next_steps(index: int, is_solved: bool) -> list[list[Component]]:
    style = BLUE if is_solved else GREY
    onward = shortcuts.easy_game(style)
    if index + 1 < len(PRINCIPLES):
        onward = button(say("Next position"), start_over.id(index + 1), style=style)
    again = button(say("Try again"), start_over.id(index), style=GREY if is_solved else BLUE)
    return flow(again, onward)
