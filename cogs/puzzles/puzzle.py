"""A puzzle's buttons. Its board is private, as its answer is the same for everyone."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.engine.rules import DEAL, Move, Position
from bot.services.play import presses
from bot.services.puzzles import solving
from bot.services.puzzles.solving import OutdatedPuzzle, PuzzleState
from bot.services.turns import NotYourGame
from bot.ui.request import Declined, Request
from bot.ui.routes import ChosenGap, ColumnIndex
from bot.ui.screen import Screen
from bot.ui.wording.narration import instruction, marked_gap, narrate_undo
from bot.ui.words import say
from cogs import routes, shortcuts
from cogs.puzzles import screens

Act = Callable[[PuzzleState], Awaitable[Screen]]


async def command(request: Request) -> None:
    await request.send(screens.draw(request, await solving.current(request.ctx, request.player)))


@routes.puzzles.play_next.handler
async def play_next(request: Request) -> None:
    state = await solving.current(request.ctx, request.player)
    await request.replace_if_private(screens.draw(request, state))


@routes.puzzles.from_game.handler
async def from_game(request: Request, game_id: int) -> None:
    state = await solving.from_game(request.ctx, request.player, game_id)
    await request.send(screens.draw(request, state))


@routes.puzzles.press_column.handler
async def press_column(
    request: Request, try_id: int, turn: int, column: ColumnIndex, gap: ChosenGap
) -> None:
    await _move(request, try_id, turn, partial(presses.column_moves, column=column, gap=gap))


@routes.puzzles.deal.handler
async def deal(request: Request, try_id: int, turn: int) -> None:
    await _move(request, try_id, turn, lambda _: [DEAL])


@routes.puzzles.discard_all.handler
async def discard_all(request: Request, try_id: int, turn: int) -> None:
    await _move(request, try_id, turn, presses.all_discards)


@routes.puzzles.choose_gap.handler
async def choose_gap(request: Request, try_id: int, turn: int, gap: ChosenGap) -> None:
    async def show(state: PuzzleState) -> Screen:
        return screens.draw(request, state, gap=gap if gap in state.position.gaps else None)

    await _act(request, try_id, turn, show)


@routes.puzzles.undo.handler
async def undo(request: Request, try_id: int, turn: int, everything: bool) -> None:
    async def take_back(state: PuzzleState) -> Screen:
        after = await solving.undo(request.ctx, state, everything=everything)
        note = say("Back at the start.") if everything else narrate_undo(state.last)
        return screens.draw(request, after, note=note)

    await _act(request, try_id, turn, take_back)


@routes.puzzles.hint.handler
async def hint(request: Request, try_id: int, turn: int) -> None:
    async def advise(state: PuzzleState) -> Screen:
        state, found = await solving.hint(request.ctx, state)
        if not found.line:
            return screens.draw(request, state, note=say("I can find no win from here."))
        note = f"💡 **{instruction(state.position, found.line[0])}**"
        return screens.draw(
            request, state, note=note, marked=marked_gap(state.position, found.line[0])
        )

    await _act(request, try_id, turn, advise)


@routes.puzzles.give_up.handler
async def give_up(request: Request, try_id: int, turn: int) -> None:
    async def reveal(state: PuzzleState) -> Screen:
        return await _solution(request, await solving.give_up(request.ctx, state), 0)

    await _act(request, try_id, turn, reveal)


@routes.puzzles.step.handler
async def step(request: Request, try_id: int, made: int) -> None:
    async def show(state: PuzzleState) -> Screen:
        if not state.row.outcome:  # a solution is only for one who has finished
            return screens.draw(request, state)
        return await _solution(request, state, made)

    await _act(request, try_id, None, show)


async def _solution(request: Request, state: PuzzleState, made: int) -> Screen:
    start = solving.start_of(state.row)
    if not (line := (await solving.outlook(request.ctx, start)).line):
        raise Declined(say("No winning line is known for that deal."), shortcuts.next_puzzle())
    return screens.solution(request, state, start, line, min(made, len(line)))


async def _move(
    request: Request, try_id: int, turn: int, choose: Callable[[Position], list[Move]]
) -> None:
    async def make(state: PuzzleState) -> Screen:
        return screens.draw(request, await solving.move(request.ctx, state, choose))

    await _act(request, try_id, turn, make)


async def _act(request: Request, try_id: int, turn: int | None, act: Act) -> None:
    try:
        screen = await act(await solving.look(request.ctx, request.player.id, try_id, turn))
    except NotYourGame:
        raise Declined(say("That puzzle is someone else's."), shortcuts.next_puzzle()) from None
    except OutdatedPuzzle as outdated:
        note = say(
            "That press was on an earlier board, so it changed nothing. This one is current."
        )
        screen = screens.draw(request, outdated.state, note=note)
    await request.update(screen)
