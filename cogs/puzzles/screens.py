"""A puzzle's board, its result and its solution."""

from collections.abc import Sequence

import discord

from bot.engine.puzzles import idea
from bot.engine.rules import Move, Position
from bot.services.play.presses import follow
from bot.services.puzzles.solving import PuzzleState
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, GREY, SLATE, Action, Screen, button, flow
from bot.ui.wording.advice import because
from bot.ui.wording.narration import instruction, marked_gap, narrate
from bot.ui.words import say, say_count
from cogs import routes, shortcuts
from cogs.play import board


def draw(
    request: Request,
    state: PuzzleState,
    *,
    note: str = "",
    gap: int | None = None,
    marked: int | None = None,
) -> Screen:
    """`gap` is one that the player has chosen, and `marked` one that the note points at."""
    row, position = state.row, state.position
    grid, at = request.art.grid(state.preferences.plain_board), (row.id, row.turn)
    if row.outcome:
        return _result(state, grid)
    if gap is not None:
        note = say("Press the card to move into the marked gap, or that gap to cancel.")
    lines = [_picture(position, grid, marked if gap is None else gap), text.SPACER]
    lines.append(note or (narrate(state.last) if state.last else _task(state)))
    if row.stuck:
        lines.append(say("❌ **No win is left from here.**"))
        rows = flow(
            button(say("Try again"), routes.puzzles.undo.id(*at, True), style=BLUE),
            button(board.UNDO, routes.puzzles.undo.id(*at, False)),
            button(say("Solution"), routes.puzzles.give_up.id(*at)),
        )
        return Screen([_frame(state, lines, SLATE)], rows)

    def press(column: int) -> Action:
        if position.columns[column]:
            return routes.puzzles.press_column.id(*at, column, gap)
        return routes.puzzles.choose_gap.id(*at, None if column == gap else column)

    undo = routes.puzzles.undo.id(*at, False)
    rows = [
        board.column_buttons(position, grid, gap, press, lone_cards_matter=True),
        board.common_buttons(
            position, routes.puzzles.deal.id(*at), routes.puzzles.discard_all.id(*at), undo
        ),
        [
            button(say("💡 Hint"), routes.puzzles.hint.id(*at)),
            button(say("Solution"), routes.puzzles.give_up.id(*at)),
        ],
    ]
    # In a puzzle, dealing is seldom right just because nothing can be dug out.
    rows[1][0]["style"] = GREY
    return Screen([_frame(state, lines, FELT)], rows)


def solution(
    request: Request, state: PuzzleState, start: Position, line: Sequence[Move], made: int
) -> Screen:
    position, _ = follow(start, line[:made])
    coming = line[made] if line[made:] else None
    ahead = say("Next: {move}", move=instruction(position, coming)) if coming else say("The end.")
    grid = request.art.grid(state.preferences.plain_board)
    lines = [
        _picture(position, grid, marked_gap(position, coming)),
        text.SPACER,
        say("**The idea:** {idea}", idea=because(idea(start, tuple(line)))),
        f"**{ahead}**",
    ]
    embed = _frame(state, lines, GOLD)
    embed.title = f"{say('Solution')} · {say('move {made} of {moves}', made=made, moves=len(line))}"
    steps = [
        button(
            say("‹ Back"), routes.puzzles.step.id(state.row.id, max(made - 1, 0)), disabled=not made
        ),
        button(say("Step ›"), routes.puzzles.step.id(state.row.id, made + 1), disabled=not coming),
    ]
    return Screen([embed], [steps, [shortcuts.next_puzzle(say("Next puzzle"))]])


def _task(state: PuzzleState) -> str:
    task = say(
        "Win it: only the aces may stay. Where a card stands decides what lands on it. "
        "To choose a gap, press it first."
    )
    if state.row.counts and state.member.puzzle_run:
        return f"{task} {say('An undo or a hint ends your run.')}"
    return task


def _result(state: PuzzleState, grid: Grid) -> Screen:
    row, buttons = state.row, [shortcuts.next_puzzle(say("Next puzzle"))]
    if row.outcome != "solved":
        buttons.append(button(say("Solution"), routes.puzzles.step.id(row.id, 0)))
        return Screen(
            [_frame(state, [say("You have seen this one's solution.")], SLATE)], flow(*buttons)
        )
    verdict = say("At the first try, so it adds to your run.")
    if not row.counts:
        verdict = say("That is how the game could have been won. It counts for no run.")
    elif row.helped:
        verdict = say("With help or at a second try, so your run starts again with the next one.")
    lines = [f"## {say('🧩 Solved!')}", grid.draw(state.position.columns), verdict]
    return Screen([_frame(state, lines, GOLD)], flow(*buttons))


def _picture(position: Position, grid: Grid, gap: int | None) -> str:
    columns = grid.draw(position.columns, gap)
    if not position.stock:
        return f"{columns}\n{text.SPACER}\n{say('No deals left')}"
    coming = say_count("⬆️ Lands next:", "⬆️ Land next, top row first:", position.deals_left)
    return f"{columns}\n{text.SPACER}\n{coming}\n{grid.draw_coming(position.stock)}"


def _frame(state: PuzzleState, lines: Sequence[str], colour: int) -> discord.Embed:
    row, member = state.row, state.member
    title = (
        say("Puzzle · level {level}", level=row.level)
        if row.counts
        else say("Puzzle · a game's ending")
    )
    embed = discord.Embed(title=title, description="\n".join(lines), colour=colour)
    if row.counts:
        embed.set_footer(
            text=say("Run {run} · best {best}", run=member.puzzle_run, best=member.best_puzzle_run)
        )
    return embed
