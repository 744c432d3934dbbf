"""Playing: from a command or a press, through the commit, to the board that answers it."""

from collections.abc import Awaitable, Callable

from bot.engine.grading import Grade
from bot.engine.seeds import BadSeedError, parse_seed
from bot.services import analysis, games, presses, turns
from bot.services.errors import Refusal
from bot.services.games import GameInProgress, Wish
from bot.services.presses import Table, WouldPeek
from bot.services.turns import Outdated
from bot.ui import board
from bot.ui.ending import ending
from bot.ui.exchange import Exchange
from bot.ui.grid import Grid
from bot.ui.screen import BLUE, RED, Screen, button


async def first_screen(ex: Exchange, table: Table, note: str = "") -> Screen:
    """The game as it is shown when started or brought back."""
    return board.with_fingerprint(await _screen(ex, table, note), table.game)


async def start(
    ex: Exchange, deal: str | None, difficulty: str | None, private: bool | None
) -> None:
    if deal is not None and difficulty:
        raise Refusal("Choose a `deal` or a `difficulty`, not both: a deal's cards are fixed.")
    try:
        seed = None if deal is None else parse_seed(deal.lower().strip().removeprefix("deal"))
    except BadSeedError as error:
        raise Refusal(str(error)) from None
    await _start(ex, Wish(seed, difficulty), private)


async def start_by_button(ex: Exchange, wish: str) -> None:
    await _start(ex, _read_wish(wish), None, private_if_new=ex.on_private_message)


async def resume(ex: Exchange) -> None:
    await _start(ex, Wish(), None)


async def replace(ex: Exchange, game_id: int, wish: str, private: int) -> None:
    await _start(ex, _read_wish(wish), bool(private), replacing=game_id)


async def press_column(ex: Exchange, game_id: int, turn: int, column: int, gap: str) -> None:
    chosen = None if gap == board.NO_GAP else int(gap)
    await _press(ex, game_id, turn, lambda table: presses.press_column(table, column, chosen))


async def press_stock(ex: Exchange, game_id: int, turn: int) -> None:
    await _press(ex, game_id, turn, presses.press_stock)


async def press_discard_all(ex: Exchange, game_id: int, turn: int) -> None:
    await _press(ex, game_id, turn, presses.press_discard_all)


async def press_undo(ex: Exchange, game_id: int, turn: int) -> None:
    try:
        await _press(ex, game_id, turn, presses.press_undo, "↩️ Undone.")
    except WouldPeek:
        if table := await _look(ex, game_id, turn):
            if table.game.contest_id:
                raise Refusal("Undo stops at the last deal: you have seen those cards.") from None
            await _offer_practice(ex, table, "Undoing a deal")


async def press_gap(ex: Exchange, game_id: int, turn: int, gap: int) -> None:
    if table := await _look(ex, game_id, turn):
        await ex.update(board.board(table, _grid(ex, table), gap=gap))


async def press_hint(ex: Exchange, game_id: int, turn: int) -> None:
    if not (table := await _look(ex, game_id, turn)):
        return
    if table.game.kind == "classic":
        await _offer_practice(ex, table, "A hint")
        return
    hint = await analysis.hint(ex.ctx, table)
    note = f"💡 **Hint: {board.advise(table.position, hint.move)}.** {hint.reason}"
    await _show(ex, turns.look(ex.ctx, ex.player.id, game_id, turn), note)


async def press_auto(ex: Exchange, game_id: int, turn: int, wanted: int) -> None:
    if await _look(ex, game_id, turn):
        await games.preferences(ex.ctx, ex.player.id, auto_discard=bool(wanted))
        note = "Auto-discard is off."
        if wanted:
            note = "Auto-discard is on: each press now also takes every discard that it opens."
        await _show(ex, turns.look(ex.ctx, ex.player.id, game_id, turn), note)


async def press_give_up(ex: Exchange, game_id: int, turn: int) -> None:
    if table := await _look(ex, game_id, turn):
        asked = f"**Give up?** The game ends and counts with a score of {table.position.score}."
        if table.game.kind == "daily":
            asked += " There is no second attempt, and your streak ends."
        await ex.update(board.question(table, _grid(ex, table), asked, "Yes, give up", "quit"))


async def give_up(ex: Exchange, game_id: int, turn: int) -> None:
    await _show(ex, turns.give_up(ex.ctx, ex.player.id, game_id, turn))


async def switch_to_practice(ex: Exchange, game_id: int, turn: int) -> None:
    note = "This is practice now: hints and any undo are free."
    await _show(ex, turns.switch_to_practice(ex.ctx, ex.player.id, game_id, turn), note)


async def look(ex: Exchange, game_id: int, turn: int) -> None:
    await _show(ex, turns.look(ex.ctx, ex.player.id, game_id, turn))


async def _start(
    ex: Exchange,
    wish: Wish,
    private: bool | None,
    *,
    private_if_new: bool = False,
    replacing: int | None = None,
) -> None:
    try:
        table, resumed = await games.start(
            ex.ctx, ex.player, wish, private, private_if_new=private_if_new, replacing=replacing
        )
    except GameInProgress as conflict:
        game, score = conflict.table.game, conflict.table.position.score
        written, hidden = wish.seed or wish.difficulty, int(private or private_if_new)
        await ex.tell(
            f"You have a {game.kind} game in progress, with {score} discarded. "
            "Giving it up scores it as it stands.",
            button("Resume it", "resume", style=BLUE),
            button("Give it up and start", "swap", game.id, written, hidden, style=RED),
        )
        return
    note = "This is your game in progress. Finish it or give it up to start another."
    screen = await first_screen(ex, table, note if resumed else "")
    await ex.send(screen, private=bool(table.game.private))


def _read_wish(word: str) -> Wish:
    if word == "classic":
        return Wish()
    return Wish(difficulty=word) if word in list(Grade) else Wish(seed=parse_seed(word))


async def _press(
    ex: Exchange, game_id: int, turn: int, effect: Callable[[Table], Table], note: str = ""
) -> None:
    await _show(ex, turns.press(ex.ctx, ex.player.id, game_id, turn, effect), note)


async def _show(ex: Exchange, change: Awaitable[Table], note: str = "") -> None:
    if table := await _unless_outdated(ex, change):
        if table.game.outcome and table.game.contest_id:
            ex.wake_scheduler()
        await ex.update(await _screen(ex, table, note))


async def _look(ex: Exchange, game_id: int, turn: int) -> Table | None:
    return await _unless_outdated(ex, turns.look(ex.ctx, ex.player.id, game_id, turn))


async def _unless_outdated(ex: Exchange, change: Awaitable[Table]) -> Table | None:
    """The table; or None, once a board that was out of date has been brought up to date."""
    try:
        return await change
    except Outdated as outdated:
        note = "That press was on an earlier board, so it changed nothing. This one is current."
        await ex.update(await _screen(ex, outdated.table, note))
        return None


async def _offer_practice(ex: Exchange, table: Table, wanted: str) -> None:
    asked = (
        f"**{wanted} needs a practice game.** Switch? This classic game then counts with a "
        f"score of {table.position.score}, and you play on unranked."
    )
    await ex.update(
        board.question(table, _grid(ex, table), asked, "Switch to practice", "practice")
    )


async def _screen(ex: Exchange, table: Table, note: str) -> Screen:
    if table.game.outcome:
        return await ending(ex.ctx, table, _grid(ex, table))
    return board.board(table, _grid(ex, table), note=note)


def _grid(ex: Exchange, table: Table) -> Grid:
    return ex.art.grid(table.game.plain_board)
