"""Starting a shared board, and its buttons."""

from functools import partial

from bot.client import AcesUp
from bot.sentences import Refusal
from bot.services.play import analysis, presses
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import Press, Undoes
from bot.services.together import boards, changes
from bot.services.together.changes import Change, SharedBoard
from bot.storage.sending.messages import Message
from bot.storage.shared_boards import Proposal
from bot.ui.request import Request
from bot.ui.screen import Screen
from bot.ui.words import current_language, say, speaking
from cogs import guests, live, routes
from cogs.play import board
from cogs.play.board import NO_MARKS, Marks
from cogs.together import screens


@routes.together.start.handler
async def start(request: Request, wanted: GameRequest) -> None:
    """Post the channel's board: a new one, or the one that has scrolled away."""
    if request.interaction.context.dm_channel:
        raise Refusal(
            "Nobody else can press here. Play together in a server or a chat with friends."
        )
    await _require_allowed_here(request)
    async with request.for_everyone():
        language = current_language()
    shared, was_open = await boards.start(request.ctx, request.player, wanted, language)
    with speaking(shared.row.language):
        note = (
            say("This is the channel's game in progress. It has one at a time.") if was_open else ""
        )
    message = live.here(request, "together", detail=shared.state.game.id)
    await live.post(request, message, screens.draw(shared, request.art, Marks(note)))
    if not was_open:
        request.wake_outbox()  # the board before it may have lapsed
        await guests.tell_what_is_stored(request)


@live.kind("together")
async def _redraw(bot: AcesUp, message: Message) -> Screen | None:
    shared = await boards.find(bot.ctx, int(message.detail or 0))
    return screens.draw(shared, bot.art) if shared else None


@screens.BUTTONS.handler
class ChannelBoard(board.Board[SharedBoard]):
    """Anyone who may write in its channel presses it. What concerns one person is told to them."""

    async def change(self, change: Change) -> SharedBoard:
        request = self.request
        await _require_allowed_here(request)
        return await boards.press(request.ctx, request.player, self.number, self.turn, change)

    async def load(self) -> SharedBoard:
        return await self.change(changes.look)

    async def make(self, press: Press) -> None:
        await self.show(await self.change(partial(changes.press, pressed=press)))

    async def hint(self) -> None:
        shared = await self.load()
        found = await analysis.hint(self.request.ctx, self.request.player.id, shared.state)
        with speaking(shared.row.language):
            marks = board.hint_marks(shared.position, found.move, found.why)
        await self.show(await self.load(), marks)

    async def is_harmless(self, state: SharedBoard, press: Press) -> bool:
        return presses.is_harmless(state.position, state.state.last, press, Undoes.MOVES)

    async def show(self, state: SharedBoard, marks: Marks = NO_MARKS) -> None:
        await live.update(self.request, screens.draw(state, self.request.art, marks))
        if state.has_newcomer:
            await guests.tell_what_is_stored(self.request)

    async def show_outdated(self, state: SharedBoard) -> None:
        await self.show(state)
        if state.state.game.outcome:
            await self.request.tell(
                say("This game was over already, so that press changed nothing.")
            )
        elif not (state.last_mover and state.last_mover.player_id == self.request.player.id):
            late = say("The game had already moved on, so your press changed nothing.")
            await self.request.tell(f"{late}\n{screens.last_move(state)}")

    async def show_no_change(self, refusal: Refusal) -> None:
        raise refusal


@routes.together.set_take_turns.handler
async def set_take_turns(request: Request, game_id: int, turn: int, wanted: bool) -> None:
    await _show(request, game_id, turn, partial(changes.set_take_turns, wanted=wanted))


@routes.together.propose_giving_up.handler
async def propose_giving_up(request: Request, game_id: int, turn: int) -> None:
    await _show(request, game_id, turn, changes.propose_giving_up)


@routes.together.agree.handler
async def agree(request: Request, game_id: int, turn: int, proposal: Proposal) -> None:
    if request.message_just_changed:  # someone else's press has put this button under a thumb
        await request.ignore()
    else:
        await _show(request, game_id, turn, partial(changes.agree, proposal=proposal))


@routes.together.turn_down.handler
async def turn_down(request: Request, game_id: int, turn: int) -> None:
    await _show(request, game_id, turn, changes.turn_down)


@routes.together.undo_ending.handler
async def undo_ending(request: Request, game_id: int, turn: int) -> None:
    await _require_allowed_here(request)
    async with ChannelBoard(request, game_id, turn) as pressed:
        await pressed.show(await boards.undo_ending(request.ctx, request.player, game_id, turn))


async def _show(request: Request, game_id: int, turn: int, change: Change) -> None:
    async with ChannelBoard(request, game_id, turn) as pressed:
        await pressed.show(await pressed.change(change))


async def _require_allowed_here(request: Request) -> None:
    """Decline unless the presser may write here, and the server allows games in this channel."""
    if not request.may_post:
        raise Refusal("A shared board is for those who may send messages in this channel.")
    if channel_id := await request.confined_elsewhere():
        where = f"<#{channel_id}>"
        raise Refusal("This server keeps the game to {channel}: play there.", channel=where)
