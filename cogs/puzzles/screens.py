"""A puzzle's board, its result and its solution."""

from collections.abc import Callable, Sequence
from datetime import date

import discord

from bot.engine.ideas import blockage, idea
from bot.engine.puzzles import WARM_UP, Trick
from bot.engine.rules import Move, Position
from bot.sentences import Refusal
from bot.services.play.presses import Press
from bot.services.puzzles.solving import PuzzleState
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Action, Component, Screen, button, flow
from bot.ui.wording.narration import narrate
from bot.ui.words import say, say_count, say_sentence
from cogs import routes, shortcuts
from cogs.play import board, guided_game, replays
from cogs.play.board import NO_MARKS, Marks

BUTTONS = board.ButtonRoutes(
    {"card": "p-col", "choose": "p-gap", "deal": "p-deal", "all": "p-all", "hint": "p-hint"}
)


def draw(request: Request, state: PuzzleState, marks: Marks = NO_MARKS) -> Screen:
    """A puzzle's board, its dead end or its result."""
    row, position = state.row, state.position
    grid, at = request.art.grid(state.solver.plain_board), (row.id, row.turn)
    if row.outcome:
        return _result(state, grid)
    task = say(
        "Clear all but the aces. A blue button moves its card. Press a gap first to choose it."
    )
    note = marks.message or (narrate(state.last) if state.last else task)
    if row.stuck:
        return _dead_end(state, grid, note)

    def action(press: Press) -> Action | None:
        if press.button == "undo":
            return routes.undo_in_puzzle.id(*at, False)
        return None if press.button == "hint" and state.is_sealed else BUTTONS.id(*at, press)

    columns, common, lower = board.buttons(position, grid, action, marks, stock_in_view=True)
    lower.append(button(say("Solution"), routes.give_up_puzzle.id(*at)))
    if not (state.solver.knows_trick or guided_game.was_taken(request, row.trick)):
        example = routes.puzzle_lesson.id(row.id, Trick(row.trick), 0, False)
        lower.append(button(say("🎓 Example"), example, style=GREEN))
    lines = [picture(position, grid, marks.target(position)), board.status(note)]
    rows = [columns, common, *flow(*lower, *other_puzzles(state))]
    return Screen([_frame(state, lines, FELT)], rows)


def solution(
    grid: Grid,
    start: Position,
    line: Sequence[Move],
    made: int,
    to_step: Callable[[int], Action],
    notes: Sequence[str],
) -> Screen:
    """The position after `made` moves of the line, with buttons to step through it."""
    if not line:
        raise Refusal("I can find no win from here.", shortcuts.next_puzzle())
    title, lines, rows = replays.stepper(
        say("Solution"), start, line, made, lambda at, gap: picture(at, grid, gap), to_step
    )
    lines += [say("**The idea:** {idea}", idea=say_sentence(idea(start, tuple(line)))), *notes]
    return Screen([text.embed(title, filter(None, lines), GOLD)], rows)


def picture(position: Position, grid: Grid, gap: int | None = None) -> str:
    """The columns, and under them the cards that will land on each."""
    columns = grid.draw(position.columns, gap)
    if not position.stock:
        return f"{columns}\n{text.SPACER}\n{say('No deals left')}"
    coming = say_count("The next deal:", "The next {count} deals, in order:", position.deals_left)
    return f"{columns}\n{text.SPACER}\n{coming}\n{grid.draw_coming(position.stock)}"


def announcements(state: PuzzleState) -> list[str]:
    """Lines on a run that has just ended, and on a change of level."""
    lines = []
    if state.lost_run:
        lines.append(say("💔 That ends your run of **{run}**.", run=state.lost_run))
    if state.next_level > state.row.level:
        lines.append(say("🎉 **You have reached level {level}!**", level=state.next_level))
    elif state.next_level < state.row.level:
        lines.append(say("The next puzzle is one level easier."))
    return lines


def footer(state: PuzzleState) -> str | None:
    """What is at stake, and what would lose it."""
    row, solver = state.row, state.solver
    is_first_try = not (row.helped or row.outcome)
    if row.on_ladder:
        run = say(
            "Solved in a row: {run} (your best: {best})", run=solver.run, best=solver.best_run
        )
        rule = say("A losing move, Undo or help ends the run.")
        return f"{run} · {rule}" if is_first_try else run
    if not state.daily or row.outcome:
        return None
    if not state.is_sealed:
        return say("That day has closed, so this is practice.")
    if is_first_try:
        return say("Only your first try counts. It ends at a losing move or Undo.")
    return say("Your first try is over, so this is practice.")


def other_puzzles(state: PuzzleState) -> list[Component]:
    """Today's puzzle from the ladder, and yesterday's solution from today's."""
    if state.is_sealed and state.previous_daily_id:
        return [shortcuts.puzzle_solution(state.previous_daily_id)]
    return [shortcuts.todays_puzzle()] if state.row.on_ladder else []


def _dead_end(state: PuzzleState, grid: Grid, note: str) -> Screen:
    """Where the line leads, and the card that then blocks the win."""
    at, end = (state.row.id, state.row.turn), state.dead_end
    lines = [note, say("❌ **No win is left from here.**")]
    if end and end != state.position:
        lines.append(say("Playing on would end like this:"))
    lines += [text.SPACER, grid.draw((end or state.position).columns), text.SPACER]
    if end:
        card, under = blockage(end)
        why = say("{card} blocks {under}, with no gap left.", card=card, under=under)
        lines.append(why)
    buttons = [
        button(say("Try again"), routes.undo_in_puzzle.id(*at, True), style=BLUE),
        button(board.UNDO, routes.undo_in_puzzle.id(*at, False)),
        button(say("Solution"), routes.give_up_puzzle.id(*at)),
    ]
    return Screen([_frame(state, lines, SLATE)], flow(*buttons))


def _result(state: PuzzleState, grid: Grid) -> Screen:
    row = state.row
    buttons = [shortcuts.next_puzzle(say("Next puzzle")), *other_puzzles(state)]
    if row.outcome != "solved" or state.daily:
        buttons.append(button(say("Solution"), routes.solution_step.id(row.id, 0)))
    if row.outcome != "solved":
        lines = [say("You have seen this one's solution.")]
        return Screen([_frame(state, lines, SLATE)], flow(*buttons))
    if state.daily:
        verdict = (
            say("That was practice.") if row.helped else say("At the first try, so it counts.")
        )
    elif not row.on_ladder:
        verdict = say("That is how the game could have been won. It counts for no run.")
    elif row.helped:
        verdict = say("With help or at a second try, so your run starts again with the next one.")
    else:
        verdict = say("At the first try, so it adds to your run.")
    lines = [f"## {say('🧩 Solved!')}", grid.draw(state.position.columns), verdict]
    return Screen([_frame(state, lines, GOLD)], flow(*buttons))


def _frame(state: PuzzleState, lines: Sequence[str], colour: int) -> discord.Embed:
    row, name = state.row, say("Puzzle")
    kind = say("warm-up") if row.level == WARM_UP else say("level {level}", level=row.level)
    if state.daily:  # never "today's", as the message outlasts the day
        name = say("Puzzle of {day}", day=date.fromisoformat(state.daily.name))
    elif not row.on_ladder:
        kind = say("a game's ending")
    embed = text.embed(f"{name} · {kind}", [*lines, *announcements(state)], colour)
    return embed.set_footer(text=footer(state))
