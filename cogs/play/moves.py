"""Playing: from a command or a press, through the commit, to the board that answers it."""

from collections.abc import Awaitable, Callable

from bot.engine.grading import Grade
from bot.engine.seeds import BadSeedError, parse_seed
from bot.refusals import Refusal
from bot.services.play import analysis, presses, starting, turns
from bot.services.play.presses import GameState, WouldPeek
from bot.services.play.starting import GameInProgress, Wish
from bot.services.play.turns import Outdated
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, RED, Screen, button
from cogs.play import board
from cogs.play.ending import ending


async def first_screen(request: Request, state: GameState, note: str = "") -> Screen:
    """The game as it is shown when started or brought back."""
    return board.with_fingerprint(await _screen(request, state, note), state.game)


async def start(
    request: Request, deal: str | None, difficulty: str | None, private: bool | None
) -> None:
    if deal is not None and difficulty:
        raise Refusal("Choose a `deal` or a `difficulty`, not both: a deal's cards are fixed.")
    try:
        seed = None if deal is None else parse_seed(deal.lower().strip().removeprefix("deal"))
    except BadSeedError as error:
        raise Refusal(str(error)) from None
    await _start(request, Wish(seed, difficulty), private)


async def start_by_button(request: Request, wish: str) -> None:
    await _start(request, _read_wish(wish), None, private_if_new=request.on_private_message)


async def resume(request: Request) -> None:
    await _start(request, Wish(), None)


async def replace(request: Request, game_id: int, wish: str, private: int) -> None:
    await _start(request, _read_wish(wish), bool(private), replacing=game_id)


async def press_column(request: Request, game_id: int, turn: int, column: int, gap: str) -> None:
    chosen = None if gap == board.NO_GAP else int(gap)
    await _press(request, game_id, turn, lambda state: presses.press_column(state, column, chosen))


async def press_stock(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_stock)


async def press_discard_all(request: Request, game_id: int, turn: int) -> None:
    await _press(request, game_id, turn, presses.press_discard_all)


async def press_undo(request: Request, game_id: int, turn: int) -> None:
    try:
        await _press(request, game_id, turn, presses.press_undo, "↩️ Undone.")
    except WouldPeek:
        if state := await _look(request, game_id, turn):
            if state.game.contest_id:
                raise Refusal("Undo stops at the last deal: you have seen those cards.") from None
            await _offer_practice(request, state, "Undoing a deal")


async def press_gap(request: Request, game_id: int, turn: int, gap: int) -> None:
    if state := await _look(request, game_id, turn):
        await request.update(board.board(state, _grid(request, state), gap=gap))


async def press_hint(request: Request, game_id: int, turn: int) -> None:
    if not (state := await _look(request, game_id, turn)):
        return
    if state.game.kind == "classic":
        await _offer_practice(request, state, "A hint")
        return
    hint = await analysis.hint(request.ctx, state)
    note = f"💡 **Hint: {board.advise(state.position, hint.move)}.** {hint.reason}"
    await _show(request, turns.look(request.ctx, request.player.id, game_id, turn), note)


async def press_auto(request: Request, game_id: int, turn: int, wanted: int) -> None:
    if await _look(request, game_id, turn):
        await starting.preferences(request.ctx, request.player.id, auto_discard=bool(wanted))
        note = "Auto-discard is off."
        if wanted:
            note = "Auto-discard is on: each press now also takes every discard that it opens."
        await _show(request, turns.look(request.ctx, request.player.id, game_id, turn), note)


async def press_give_up(request: Request, game_id: int, turn: int) -> None:
    if state := await _look(request, game_id, turn):
        asked = f"**Give up?** The game ends and counts with a score of {state.position.score}."
        if state.game.kind == "daily":
            asked += " There is no second attempt, and your streak ends."
        await request.update(
            board.question(state, _grid(request, state), asked, "Yes, give up", "quit")
        )


async def give_up(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.give_up(request.ctx, request.player.id, game_id, turn))


async def switch_to_practice(request: Request, game_id: int, turn: int) -> None:
    note = "This is practice now: hints and any undo are free."
    await _show(
        request, turns.switch_to_practice(request.ctx, request.player.id, game_id, turn), note
    )


async def look(request: Request, game_id: int, turn: int) -> None:
    await _show(request, turns.look(request.ctx, request.player.id, game_id, turn))


async def _start(
    request: Request,
    wish: Wish,
    private: bool | None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> None:
    try:
        state, resumed = await starting.start(
            request.ctx,
            request.player,
            wish,
            private,
            private_if_new=private_if_new,
            replacing=replacing,
        )
    except GameInProgress as conflict:
        game, score = conflict.state.game, conflict.state.position.score
        written, hidden = wish.seed or wish.difficulty, int(private or private_if_new)
        await request.tell(
            f"You have a {game.kind} game in progress, with {score} discarded. "
            "Giving it up scores it as it stands.",
            button("Resume it", "resume", style=BLUE),
            button("Give it up and start", "swap", game.id, written, hidden, style=RED),
        )
        return
    note = "This is your game in progress. Finish it or give it up to start another."
    screen = await first_screen(request, state, note if resumed else "")
    await request.send(screen, private=bool(state.game.private))


def _read_wish(word: str) -> Wish:
    if word == "classic":
        return Wish()
    return Wish(difficulty=word) if word in list(Grade) else Wish(seed=parse_seed(word))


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
    except Outdated as outdated:
        note = "That press was on an earlier board, so it changed nothing. This one is current."
        await request.update(await _screen(request, outdated.state, note))
        return None


async def _offer_practice(request: Request, state: GameState, wanted: str) -> None:
    asked = (
        f"**{wanted} needs a practice game.** Switch? This classic game then counts with a "
        f"score of {state.position.score}, and you play on unranked."
    )
    await request.update(
        board.question(state, _grid(request, state), asked, "Switch to practice", "practice")
    )


async def _screen(request: Request, state: GameState, note: str) -> Screen:
    if state.game.outcome:
        return await ending(request.ctx, state, _grid(request, state))
    return board.board(state, _grid(request, state), note=note)


def _grid(request: Request, state: GameState) -> Grid:
    return request.art.grid(state.game.plain_board)
