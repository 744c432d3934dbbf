"""The board's buttons: from a press, through the commit, to the board that answers it."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from bot.engine.rules import COLUMNS
from bot.kinds import Aid
from bot.services.play import analysis, preferences, presses, turns
from bot.services.play.presses import GameState, WouldPeek
from bot.services.play.turns import NotYourGame, Outdated
from bot.ui.grid import Grid
from bot.ui.request import Declined, Request
from bot.ui.routes import NOTHING, below, route
from bot.ui.screen import Screen
from bot.ui.words import say
from cogs.play import board, ending, new_game
from cogs.play.narration import advise, because

_read_column = below(len(COLUMNS))
ColumnIndex = Annotated[int, _read_column]
ChosenGap = Annotated[int | None, lambda word: None if word == NOTHING else _read_column(word)]


async def first_screen(request: Request, state: GameState, note: str = "") -> Screen:
    """The game as it is shown when started or brought back."""
    return board.with_fingerprint(await _screen(request, state, note), state.game)


@route("col")
async def press_column(
    request: Request, game_id: int, turn: int, column: ColumnIndex, gap: ChosenGap
) -> None:
    await _press(request, game_id, turn, lambda state: presses.press_column(state, column, gap))


@route("deal")
async def deal(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_stock)


@route("all")
async def discard_all(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_discard_all)


@route("undo")
async def undo(request: Request, game_id: int, turn: int) -> None:
    try:
        await _press(request, game_id, turn, presses.press_undo, say("↩️ Undone."))
    except WouldPeek:
        if state := await _look(request, game_id, turn):
            if state.game.traits.undoing_deals is Aid.NEVER:
                sentence = say("Undo stops at the last deal: you have seen those cards.")
                raise Declined(sentence) from None
            await _offer_practice(request, state, say("**Undoing a deal needs a practice game.**"))


@route("gap")
async def choose_gap(request: Request, game_id: int, turn: int, gap: ColumnIndex) -> None:
    if state := await _look(request, game_id, turn):
        await request.update(board.board(state, _grid(request, state), gap=gap))


@route("hint")
async def hint(request: Request, game_id: int, turn: int) -> None:
    if not (state := await _look(request, game_id, turn)):
        return
    if state.game.traits.hints is Aid.AS_PRACTICE:
        await _offer_practice(request, state, say("**A hint needs a practice game.**"))
        return
    found = await analysis.hint(request.ctx, state)
    advice = say("💡 **Hint: {move}.**", move=advise(state.position, found.move))
    note = f"{advice} {because(found.why)}"
    await _show(request, turns.look(request.ctx, request.player.id, game_id, turn), note)


@route("auto")
async def set_auto(request: Request, game_id: int, turn: int, wanted: bool) -> None:
    if await _look(request, game_id, turn):
        await preferences.change(request.ctx, request.player.id, auto_discard=wanted)
        note = say("Auto-discard is off.")
        if wanted:
            note = say("Auto-discard is on: each press now also takes every discard that it opens.")
        await _show(request, turns.look(request.ctx, request.player.id, game_id, turn), note)


@route("quit?")
async def ask_to_give_up(request: Request, game_id: int, turn: int) -> None:
    if state := await _look(request, game_id, turn):
        score = state.position.score
        asked = say("**Give up?** The game ends and counts with a score of {score}.", score=score)
        if state.game.traits.streak:
            asked += f" {say('There is no second attempt, and your streak ends.')}"
        yes = say("Yes, give up"), give_up.id(game_id, turn)
        await request.update(board.question(state, _grid(request, state), asked, *yes))


@route("quit")
async def give_up(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.give_up(request.ctx, request.player.id, game_id, turn))


@route("practice")
async def switch_to_practice(request: Request, game_id: int, turn: int) -> None:
    switch = turns.switch_to_practice(request.ctx, request.player.id, game_id, turn)
    await _show(request, switch, say("This is practice now: hints and any undo are free."))


@route("look")
async def look(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.look(request.ctx, request.player.id, game_id, turn))


async def _press(
    request: Request,
    game_id: int,
    turn: int,
    effect: Callable[[GameState], GameState],
    note: str = "",
) -> None:
    await _show(request, turns.press(request.ctx, request.player.id, game_id, turn, effect), note)


async def _show(request: Request, change: Awaitable[GameState], note: str = "") -> None:
    if state := await _unless_outdated(request, change):
        if state.game.outcome and state.game.contest_id:
            request.wake_scheduler()
        await request.update(await _screen(request, state, note))


async def _look(request: Request, game_id: int, turn: int) -> GameState | None:
    return await _unless_outdated(
        request, turns.look(request.ctx, request.player.id, game_id, turn)
    )


async def _unless_outdated(request: Request, change: Awaitable[GameState]) -> GameState | None:
    """The state; or None, once a board that was out of date has been brought up to date."""
    try:
        return await change
    except NotYourGame:
        sentence = say("That board is someone else's. Start your own game here:")
        raise Declined(sentence, new_game.play_button()) from None
    except Outdated as outdated:
        note = say(
            "That press was on an earlier board, so it changed nothing. This one is current."
        )
        await request.update(await _screen(request, outdated.state, note))
        return None


async def _offer_practice(request: Request, state: GameState, need: str) -> None:
    cost = say(
        "Switch? This classic game then counts with a score of {score}, and you play on unranked.",
        score=state.position.score,
    )
    yes = say("Switch to practice"), switch_to_practice.id(state.game.id, state.game.turn)
    await request.update(board.question(state, _grid(request, state), f"{need} {cost}", *yes))


async def _screen(request: Request, state: GameState, note: str) -> Screen:
    if state.game.outcome:
        return await ending.ending(request.ctx, state, _grid(request, state))
    return board.board(state, _grid(request, state), note=note)


def _grid(request: Request, state: GameState) -> Grid:
    return request.art.grid(state.game.plain_board)
