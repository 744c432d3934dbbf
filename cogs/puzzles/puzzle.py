"""A puzzle's buttons. Its board is private, as its answer is the same for everyone."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.engine.puzzles import Trick
from bot.engine.rules import DEAL, Move, Position
from bot.sentences import Refusal
from bot.services.daily import dailies
from bot.services.play import presses
from bot.services.puzzles import solving, starting
from bot.services.puzzles.solving import OutdatedPuzzle, PuzzleState
from bot.services.turns import NotYourGame
from bot.ui.request import Request
from bot.ui.routes import ChosenGap, ColumnIndex
from bot.ui.screen import Screen
from bot.ui.wording.narration import instruction, marked_gap, narrate_undo
from bot.ui.words import say
from cogs import routes, shortcuts
from cogs.puzzles import lessons, screens

Act = Callable[[PuzzleState], Awaitable[Screen]]


async def command(request: Request) -> None:
    await request.send(await _open(request, await starting.on_ladder(request.ctx, request.player)))


@routes.puzzles.play_next.handler
async def play_next(request: Request) -> None:
    state = await starting.on_ladder(request.ctx, request.player)
    await request.replace_if_private(await _open(request, state))


@routes.puzzles.play_todays.handler
async def play_todays(request: Request) -> None:
    daily = await dailies.current(request.ctx, request.player.server_id)
    state = await starting.of_day(request.ctx, request.player, daily)
    await request.send(await _open(request, state))


@routes.puzzles.from_game.handler
async def from_game(request: Request, game_id: int) -> None:
    state = await starting.from_game(request.ctx, request.player, game_id)
    await request.send(await _open(request, state))


@routes.puzzles.lesson.handler
async def lesson(
    request: Request, attempt_id: int, trick: Trick, number: int, strayed: bool
) -> None:
    await request.update(await lessons.draw(request, attempt_id, trick, number, strayed=strayed))


@routes.puzzles.look.handler
async def look(request: Request, attempt_id: int) -> None:
    async def show(state: PuzzleState) -> Screen:
        return screens.draw(request, state)

    await _act(request, attempt_id, None, show)


@routes.puzzles.press_column.handler
async def press_column(
    request: Request, attempt_id: int, turn: int, column: ColumnIndex, gap: ChosenGap
) -> None:
    await _move(request, attempt_id, turn, partial(presses.column_moves, column=column, gap=gap))


@routes.puzzles.deal.handler
async def deal(request: Request, attempt_id: int, turn: int) -> None:
    await _move(request, attempt_id, turn, lambda _: [DEAL])


@routes.puzzles.discard_all.handler
async def discard_all(request: Request, attempt_id: int, turn: int) -> None:
    await _move(request, attempt_id, turn, presses.all_discards)


@routes.puzzles.choose_gap.handler
async def choose_gap(request: Request, attempt_id: int, turn: int, gap: ChosenGap) -> None:
    async def show(state: PuzzleState) -> Screen:
        return screens.draw(request, state, gap=gap if gap in state.position.gaps else None)

    await _act(request, attempt_id, turn, show)


@routes.puzzles.undo.handler
async def undo(request: Request, attempt_id: int, turn: int, everything: bool) -> None:
    async def take_back(state: PuzzleState) -> Screen:
        after = await solving.undo(request.ctx, state, everything=everything)
        note = say("Back at the start.") if everything else narrate_undo(state.last)
        return screens.draw(request, after, note=note)

    await _act(request, attempt_id, turn, take_back)


@routes.puzzles.hint.handler
async def hint(request: Request, attempt_id: int, turn: int) -> None:
    async def advise(state: PuzzleState) -> Screen:
        state, found = await solving.hint(request.ctx, state)
        if not found.line:
            return screens.draw(request, state, note=say("I can find no win from here."))
        note = f"💡 **{instruction(state.position, found.line[0])}**"
        return screens.draw(
            request, state, note=note, gap=marked_gap(state.position, found.line[0])
        )

    await _act(request, attempt_id, turn, advise)


@routes.puzzles.give_up.handler
async def give_up(request: Request, attempt_id: int, turn: int) -> None:
    async def reveal(state: PuzzleState) -> Screen:
        return await _solution(request, await solving.give_up(request.ctx, state), 0)

    await _act(request, attempt_id, turn, reveal)


@routes.puzzles.step.handler
async def step(request: Request, attempt_id: int, made: int) -> None:
    async def show(state: PuzzleState) -> Screen:
        if not state.row.outcome:  # a solution is only for one who has finished
            return screens.draw(request, state)
        return await _solution(request, state, made)

    await _act(request, attempt_id, None, show)


async def _open(request: Request, state: PuzzleState) -> Screen:
    """The board, or first the example of a trick that is new. Digging's is only offered."""
    trick = Trick(state.row.trick)
    if state.is_new and not state.solver.knows_trick and trick is not Trick.DIG:
        return await lessons.draw(request, state.row.id, trick)
    return screens.draw(request, state)


async def _solution(request: Request, state: PuzzleState, made: int) -> Screen:
    start, found = await solving.solution(request.ctx, state.row.record, state.daily)
    grid = request.art.grid(state.solver.plain_board)
    to_step = partial(routes.puzzles.step.id, state.row.id)
    screen = screens.solution(grid, start, found.line, made, to_step, screens.announcements(state))
    screen.embeds[0].set_footer(text=screens.footer(state))
    return screen._replace(rows=[*screen.rows, [shortcuts.next_puzzle(say("Next puzzle"))]])


async def _move(
    request: Request, attempt_id: int, turn: int, choose: Callable[[Position], list[Move]]
) -> None:
    async def make(state: PuzzleState) -> Screen:
        return screens.draw(request, await solving.move(request.ctx, state, choose))

    await _act(request, attempt_id, turn, make)


async def _act(request: Request, attempt_id: int, turn: int | None, act: Act) -> None:
    try:
        screen = await act(await solving.look(request.ctx, request.player.id, attempt_id, turn))
    except NotYourGame:
        raise Refusal("That puzzle is someone else's.", shortcuts.next_puzzle()) from None
    except OutdatedPuzzle as outdated:
        note = say(
            "That press was on an earlier board, so it changed nothing. This one is current."
        )
        screen = screens.draw(request, outdated.state, note=note)
    await request.update(screen)
