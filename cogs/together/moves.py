"""Starting a shared board, and its buttons."""

from functools import partial

from bot.sentences import Refusal
from bot.services.play import analysis, presses
from bot.services.play.game_request import GameRequest
from bot.services.together import boards, changes
from bot.services.together.boards import OutdatedSharedBoard
from bot.services.together.changes import Change, SharedBoard
from bot.services.turns import Effect
from bot.storage.shared_boards import Proposal
from bot.ui import edit_tokens
from bot.ui.request import Request
from bot.ui.routes import ChosenGap, ColumnIndex
from bot.ui.wording.narration import instruction, marked_gap
from bot.ui.words import current_language, say, say_sentence, speaking
from cogs import routes
from cogs.routes.together import Destination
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
        note = say("This is the channel's game in progress. It has one at a time.") * was_open
    message_id = await request.send(screens.draw(shared, request.art, note=note), private=False)
    if request.was_forced_private:
        await request.tell(
            say("This server shows my answers to you alone, so nobody else can press that board.")
        )
    elif message_id:
        await edit_tokens.keep_editable(request, message_id)
        await boards.remember_message(request.ctx, shared.state.game, message_id)
    if not was_open:
        request.wake_outbox()  # the board before it may have lapsed


@routes.together.look.handler
async def look(request: Request, game_id: int, turn: int, gap: Destination) -> None:
    if shared := await _change(request, game_id, turn, changes.look):
        await request.update(screens.draw(shared, request.art, gap=gap))


@routes.together.press_column.handler
async def press_column(
    request: Request, game_id: int, turn: int, column: ColumnIndex, gap: Destination
) -> None:
    effect = partial(presses.press_column, column=column, gap=gap)
    await _press(request, game_id, turn, effect)


@routes.together.release.handler
async def release(request: Request, game_id: int, turn: int, gap: ChosenGap) -> None:
    await _press(request, game_id, turn, partial(presses.press_reserve, gap=gap))


@routes.together.deal.handler
async def deal(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_stock)


@routes.together.discard_all.handler
async def discard_all(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_discard_all)


@routes.together.undo.handler
async def undo(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_undo)


@routes.together.hint.handler
async def hint(request: Request, game_id: int, turn: int) -> None:
    """Send a hint to the asker alone, so that the others may go on thinking."""
    if shared := await _change(request, game_id, turn, changes.look):
        position = shared.state.position
        found = await analysis.hint(request.ctx, request.player.id, shared.state)
        sentence = f"💡 **{instruction(position, found.move)}** {say_sentence(found.why)}"
        if (gap := marked_gap(position, found.move)) is not None:
            sentence += f" {say('The gap meant is column {number}.', number=gap + 1)}"
        await request.tell(sentence)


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


async def _press(request: Request, game_id: int, turn: int, effect: Effect) -> None:
    await _show(request, game_id, turn, partial(changes.press, effect=effect))


async def _show(request: Request, game_id: int, turn: int, change: Change) -> None:
    if shared := await _change(request, game_id, turn, change):
        await request.update(screens.draw(shared, request.art))
        if pressed := request.interaction.message:
            await edit_tokens.keep_editable(request, pressed.id)


async def _require_allowed_here(request: Request) -> None:
    """Decline unless the presser may write here, and the server allows games in this channel."""
    if not request.may_post:
        raise Refusal("A shared board is for those who may send messages in this channel.")
    if channel_id := await request.confined_elsewhere():
        where = f"<#{channel_id}>"
        raise Refusal("This server keeps the game to {channel}: play there.", channel=where)


async def _change(request: Request, game_id: int, turn: int, change: Change) -> SharedBoard | None:
    """The changed board; or None, once someone who pressed too late has been told why."""
    await _require_allowed_here(request)
    try:
        return await boards.press(request.ctx, request.player, game_id, turn, change)
    except OutdatedSharedBoard as outdated:
        shared = outdated.board
    await request.update(screens.draw(shared, request.art))
    if shared.state.game.outcome:
        await request.tell(say("This game was over already, so that press changed nothing."))
    elif not (shared.last_mover and shared.last_mover.player_id == request.player.id):
        late = say("The game had already moved on, so your press changed nothing.")
        await request.tell(f"{late}\n{screens.last_move(shared)}")
    return None
