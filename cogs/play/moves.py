"""The board's buttons: from a press, through the commit, to the board that answers it."""

from collections.abc import Awaitable
from functools import partial
from itertools import chain
from typing import Annotated, Literal

from discord import ActionRow

from bot.engine.records import format_moves, parse_moves
from bot.kinds import Aid
from bot.sentences import Refusal
from bot.services import turns
from bot.services.play import analysis, preferences, presses, starting
from bot.services.play.presses import RESERVE, GameState, WouldForfeit, WouldPeek
from bot.services.turns import NotYourGame, Outdated
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import ChosenGap, ColumnIndex, one_of, route
from bot.ui.screen import MOST_ROWS, Component, Screen, Show, flow
from bot.ui.wording.narration import instruction, marked_gap, narrate_undo
from bot.ui.words import say, say_sentence
from cogs import routes, shortcuts
from cogs.play import board, ending

Wanted = Literal["hint", "undo"]
_ENDING_MOVES = [f"{source}-{place}" for source in "1234r" for place in "1234r" if source != place]
MoveWord = Annotated[str, one_of(_ENDING_MOVES)]


async def show_game(request: Request, state: GameState, show: Show, note: str = "") -> None:
    """Show a game that was just started or brought back: its board, or its ending."""
    game = state.game
    if game.outcome:
        await ending.show(request, state, show)
        return
    lessons, tips = [], []
    if not game.turn and await starting.is_first_under_its_rules(request.ctx, game):
        is_first = await starting.is_first(request.ctx, game)
        if game.rules.has_reserve:
            lessons.append(shortcuts.learn_reserve())
            tips.append(
                say(
                    "Clear all but the aces, using the reserve as little as you can. "
                    "**Par** is how many uses to aim for."
                )
            )
        elif is_first:
            lessons.append(shortcuts.learn())
        if is_first and not game.plain_board:
            command = request.mention("preferences")
            tips.append(
                say("-# Using a screen reader? {command} has a text board.", command=command)
            )
    screen = board.board(state, _grid(request, state), note=note)
    await show(_offering(screen, lessons)._replace(content="\n".join(tips) or None))


async def _redraw(request: Request, screen: Screen) -> None:
    """Update the board, keeping any lesson button: if that went, the rows would move."""
    rows = request.interaction.message.components if request.interaction.message else []
    lowest = [it for row in rows[2:] if isinstance(row, ActionRow) for it in row.children]
    offers = (shortcuts.learn_reserve(), shortcuts.learn()) if lowest else ()
    lessons = [it for it in offers if any(it["custom_id"] == shown.custom_id for shown in lowest)]
    await request.update(_offering(screen, lessons) if lessons else screen)


def _offering(screen: Screen, lessons: list[Component]) -> Screen:
    """The board with the lesson buttons after its last one, below its first two rows."""
    columns, common, *lower = screen.rows
    return screen._replace(rows=[columns, common, *flow(*chain(*lower), *lessons)][:MOST_ROWS])


@routes.play.press_column.handler
async def press_column(
    request: Request, game_id: int, turn: int, column: ColumnIndex, gap: ChosenGap
) -> None:
    await _press(request, game_id, turn, lambda state: presses.press_column(state, column, gap))


@routes.play.store.handler
async def store(request: Request, game_id: int, turn: int, column: ColumnIndex) -> None:
    await _press(request, game_id, turn, lambda state: presses.press_column(state, column, RESERVE))


@routes.play.release.handler
async def release(request: Request, game_id: int, turn: int, gap: ChosenGap) -> None:
    await _press(request, game_id, turn, lambda state: presses.press_reserve(state, gap))


@routes.play.release_and_deal.handler
async def release_and_deal(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_release_and_deal)


@route("end!")
async def end_anyway(request: Request, game_id: int, turn: int, word: MoveWord) -> None:
    effect = partial(presses.press_move, move=parse_moves(word)[0])
    await _show(request, turns.press(request.ctx, request.player.id, game_id, turn, effect))


@routes.play.choose_reserve.handler
async def choose_reserve(request: Request, game_id: int, turn: int) -> None:
    if state := await _look(request, game_id, turn):
        chosen = RESERVE if presses.can_store(state.position) else None
        await _redraw(request, board.board(state, _grid(request, state), gap=chosen))


@routes.play.deal.handler
@routes.play.deal_anyway.handler
async def deal(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_stock)


@routes.play.ask_to_deal.handler
async def ask_to_deal(request: Request, game_id: int, turn: int) -> None:
    """Ask for a second press before dealing over a discard, which cannot be undone."""
    if state := await _look(request, game_id, turn):
        note = say(
            "⚠️ You can still discard {cards}. Press **Deal** again to deal anyway.",
            cards=board.open_discards(state.position) if state.position.discards else "",
        )
        grid = _grid(request, state)
        await _redraw(request, board.board(state, grid, note=note, deal_is_confirmed=True))


@routes.play.discard_all.handler
async def discard_all(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_discard_all)


@routes.play.undo.handler
async def undo(request: Request, game_id: int, turn: int) -> None:
    try:
        await _press(request, game_id, turn, presses.press_undo)
    except WouldPeek:
        if state := await _look(request, game_id, turn):
            if state.game.traits.undoing_deals is Aid.NEVER:
                raise Refusal("Undo stops at the last deal: you have seen those cards.") from None
            await _offer_practice(request, state, "undo")


@routes.play.undo_ending.handler
async def undo_ending(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.undo_ending(request.ctx, request.player.id, game_id, turn))


@routes.play.choose_gap.handler
async def choose_gap(request: Request, game_id: int, turn: int, gap: ColumnIndex) -> None:
    if state := await _look(request, game_id, turn):
        chosen = gap if gap in state.position.gaps else None
        await _redraw(request, board.board(state, _grid(request, state), gap=chosen))


@routes.play.more.handler
async def more(request: Request, game_id: int, turn: int) -> None:
    if state := await _look(request, game_id, turn):
        await _redraw(request, board.board(state, _grid(request, state), shows_more=True))


@routes.play.hint.handler
async def hint(request: Request, game_id: int, turn: int) -> None:
    await _hint(request, game_id, turn)


async def _hint(request: Request, game_id: int, turn: int, lead: str = "") -> None:
    if not (state := await _look(request, game_id, turn)):
        return
    if state.game.traits.hints is Aid.AS_PRACTICE:
        await _offer_practice(request, state, "hint")
        return
    found = await analysis.hint(request.ctx, request.player.id, state)
    if state := await _look(request, game_id, turn):
        note = f"{lead}💡 **{instruction(state.position, found.move)}** {say_sentence(found.why)}"
        gap = marked_gap(state.position, found.move)
        await _redraw(request, board.board(state, _grid(request, state), note=note, gap=gap))


@routes.play.set_auto.handler
async def set_auto(request: Request, game_id: int, turn: int, wanted: bool) -> None:
    if await _look(request, game_id, turn):
        await preferences.change(request.ctx, request.player.id, auto_discard=wanted)
        note = say("Auto-discard is off.")
        if wanted:
            note = say("Auto-discard is on: each press now also takes every discard that it opens.")
        await _show(request, turns.look(request.ctx, request.player.id, game_id, turn), note)


@routes.play.ask_to_give_up.handler
async def ask_to_give_up(request: Request, game_id: int, turn: int) -> None:
    if state := await _look(request, game_id, turn):
        score = state.position.score
        asked = say("**Give up?** The game ends with a score of {score}.", score=score)
        if state.game.traits.streak:
            asked += f" {say('There is no second attempt, and it does not count for your streak.')}"
        yes = say("Yes, give up"), give_up.id(game_id, turn)
        await request.update(board.question(state, _grid(request, state), asked, *yes))


@route("quit")
async def give_up(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.give_up(request.ctx, request.player.id, game_id, turn))


@route("practise")
async def practise_for(request: Request, game_id: int, turn: int, wanted: Wanted) -> None:
    """Switch to practice, and then give what was asked for."""
    switch = turns.switch_to_practice(request.ctx, request.player.id, game_id, turn)
    if not (state := await _unless_outdated(request, switch)):
        return
    at = state.game.id, state.game.turn
    if wanted == "hint":
        await _hint(request, *at, f"{_now_practice()}\n")
    elif state := await _unless_outdated(
        request, turns.press(request.ctx, request.player.id, *at, presses.press_undo)
    ):
        note = f"{_now_practice()}\n{narrate_undo(state.undone)}"
        await _redraw(request, board.board(state, _grid(request, state), note=note))


def _now_practice() -> str:
    return say("This is practice now: hints and any undo are free.")


@routes.play.look.handler
async def look(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.look(request.ctx, request.player.id, game_id, turn))


async def _press(request: Request, game_id: int, turn: int, effect: turns.Effect) -> None:
    def checked(state: GameState) -> GameState:
        return presses.check_forfeit(state, effect(state))

    try:
        await _show(request, turns.press(request.ctx, request.player.id, game_id, turn, checked))
    except WouldForfeit as forfeit:
        if state := await _look(request, game_id, turn):
            asked = say(
                "⚠️ **That move ends the game,** and another way clears more cards. End it anyway?"
            )
            yes = say("End the game"), end_anyway.id(game_id, turn, format_moves([forfeit.move]))
            await request.update(board.question(state, _grid(request, state), asked, *yes))


async def _show(request: Request, change: Awaitable[GameState], note: str = "") -> None:
    if not (state := await _unless_outdated(request, change)):
        return
    if state.game.outcome:
        if state.game.contest_id or not state.game.traits.ranked:  # it may be on a scorecard
            request.wake_outbox()
        await ending.show(request, state, request.update, just_ended=True)
    else:
        await _redraw(request, board.board(state, _grid(request, state), note=note))


async def _look(request: Request, game_id: int, turn: int) -> GameState | None:
    return await _unless_outdated(
        request, turns.look(request.ctx, request.player.id, game_id, turn)
    )


async def _unless_outdated(request: Request, change: Awaitable[GameState]) -> GameState | None:
    """The state; or None, once a board that was out of date has been brought up to date."""
    try:
        return _as_shown(request, await change)
    except NotYourGame:
        raise Refusal(
            "That board is someone else's. Start your own game here:", shortcuts.play_ranked()
        ) from None
    except Outdated as outdated:
        state = _as_shown(request, outdated.state)
    if state.game.outcome:
        note = say("This game was over already, so that press changed nothing.")
        note = "" if state.game.outcome == "damaged" else note
        await ending.show(request, state, request.update, note=note)
    else:
        note = say(
            "That press was on an earlier board, so it changed nothing. This one is current."
        )
        await _redraw(request, board.board(state, _grid(request, state), note=note))
    return None


def _as_shown(request: Request, state: GameState) -> GameState:
    """The state without its player's name, if they were hidden after the board was posted."""
    if state.game.hidden and not request.on_private_message:
        return state._replace(game=state.game._replace(player_name=""))
    return state


async def _offer_practice(request: Request, state: GameState, wanted: Wanted) -> None:
    need = say("**Undoing a deal needs a practice game.**")
    if wanted == "hint":
        need = say("**A hint needs a practice game.**")
    cost = say(
        "Switch? This ranked game then counts with a score of {score}, and you play on unranked.",
        score=state.position.score,
    )
    yes = say("Switch to practice"), practise_for.id(state.game.id, state.game.turn, wanted)
    await request.update(board.question(state, _grid(request, state), f"{need} {cost}", *yes))


def _grid(request: Request, state: GameState) -> Grid:
    return request.art.grid(state.game.plain_board)
