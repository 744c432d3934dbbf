"""A puzzle's buttons. Its board is private, as its answer is the same for everyone."""

from functools import partial

from bot.engine.puzzles import Trick
from bot.services.daily import dailies
from bot.services.play import presses
from bot.services.play.presses import NoChange, Press, Undoes
from bot.services.puzzles import solving, starting
from bot.services.puzzles.solving import PuzzleState
from bot.ui.request import Request
from bot.ui.screen import Screen, flow
from bot.ui.wording.narration import narrate_undo
from bot.ui.words import say
from cogs import routes, shortcuts
from cogs.play import board, guided_game
from cogs.play.board import NO_MARKS, Marks
from cogs.puzzles import lessons, screens


@screens.BUTTONS.handler
class PuzzleBoard(board.Board[PuzzleState]):
    """Only its player presses it, and it leads to a result or a dead end."""

    async def load(self) -> PuzzleState:
        return await solving.look(self.request.ctx, self.request.player.id, self.number, self.turn)

    async def make(self, press: Press) -> None:
        ctx, state = self.request.ctx, await self.load()
        if press.button == "undo":
            await self.show(await solving.undo(ctx, state), Marks(narrate_undo(state.last)))
        else:
            await self.show(await solving.move(ctx, state, press))

    async def hint(self) -> None:
        state, line = await solving.hint(self.request.ctx, await self.load())
        if not line:
            raise NoChange("I can find no win from here.")
        await self.show(state, board.hint_marks(state.position, line[0]))

    async def is_harmless(self, state: PuzzleState, press: Press) -> bool:
        # Undo on a dead end's screen would take away the reason, unread.
        undoes = Undoes.ANYTHING if state.row.helped and not state.row.stuck else Undoes.NOTHING
        return presses.is_harmless(state.position, state.last, press, undoes)

    async def show(self, state: PuzzleState, marks: Marks = NO_MARKS) -> None:
        await self.request.replace_if_private(screens.draw(self.request, state, marks))


async def command(request: Request) -> None:
    await request.send(await _open(request, await starting.on_ladder(request.ctx, request.player)))


@routes.next_puzzle.handler
async def play_next(request: Request) -> None:
    state = await starting.on_ladder(request.ctx, request.player)
    await request.replace_if_private(await _open(request, state))


@routes.todays_puzzle.handler
async def play_todays(request: Request) -> None:
    daily = await dailies.current(request.ctx, request.player.server_id)
    state = await starting.of_day(request.ctx, request.player, daily)
    await request.send(await _open(request, state))


@routes.puzzle_from_game.handler
async def from_game(request: Request, game_id: int) -> None:
    state = await starting.from_game(request.ctx, request.player, game_id)
    await request.send(await _open(request, state))


@routes.puzzle_lesson.handler
async def lesson(
    request: Request, attempt_id: int, trick: Trick, number: int, strayed: bool
) -> None:
    await request.update(await lessons.draw(request, attempt_id, trick, number, strayed=strayed))


@routes.show_puzzle.handler
async def look(request: Request, attempt_id: int) -> None:
    state = await solving.look(request.ctx, request.player.id, attempt_id, None)
    await request.replace_if_private(screens.draw(request, state))


@routes.undo_in_puzzle.handler
async def undo(request: Request, attempt_id: int, turn: int, everything: bool) -> None:
    async with PuzzleBoard(request, attempt_id, turn) as pressed:
        if not everything:
            await pressed.answer(Press("undo"))
        elif request.may_be_second_tap:
            await request.ignore()
        else:
            state = await solving.undo(request.ctx, await pressed.load(), everything=True)
            await pressed.show(state, Marks(say("Back at the start.")))


@routes.give_up_puzzle.handler
async def give_up(request: Request, attempt_id: int, turn: int) -> None:
    async with PuzzleBoard(request, attempt_id, turn) as pressed:
        state = await solving.give_up(request.ctx, await pressed.load())
        await request.replace_if_private(await _solution(request, state, 0))


@routes.solution_step.handler
async def step(request: Request, attempt_id: int, made: int) -> None:
    state = await solving.look(request.ctx, request.player.id, attempt_id, None)
    # A solution is only for one who has finished.
    screen = (
        await _solution(request, state, made) if state.row.outcome else screens.draw(request, state)
    )
    await request.replace_if_private(screen)


async def _open(request: Request, state: PuzzleState) -> Screen:
    """The board, or first the example of a trick that is new. Digging's is only offered."""
    trick = Trick(state.row.trick)
    knows_trick = state.solver.knows_trick or guided_game.was_taken(request, trick)
    if knows_trick or not state.is_new or trick is Trick.DIG:
        return screens.draw(request, state)
    example = await lessons.draw(request, state.row.id, trick)
    *rows, skip = example.rows
    if state.is_sealed:
        skip = [*skip, *screens.other_puzzles(state)]
    return example._replace(rows=[*rows, *flow(*skip)])


async def _solution(request: Request, state: PuzzleState, made: int) -> Screen:
    start, line = await solving.solution(request.ctx, state.row.record, state.daily)
    grid = request.art.grid(state.solver.plain_board)
    to_step = partial(routes.solution_step.id, state.row.id)
    screen = screens.solution(grid, start, line, made, to_step, screens.announcements(state))
    screen.embeds[0].set_footer(text=screens.footer(state))
    return screen._replace(rows=[*screen.rows, [shortcuts.next_puzzle(say("Next puzzle"))]])
