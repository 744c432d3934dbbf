"""The screen of a finished game, as it ends or later: the result, and one clear next step."""

from bisect import insort
from collections.abc import Awaitable, Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from bot.engine.rules import WINNING_SCORE
from bot.services import turns
from bot.services.play import analysis, finished, presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.storage.games import Game
from bot.storage.results.analyses import AnalysisSummary
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import (
    BLUE,
    GOLD,
    GREEN,
    MOST_ROWS,
    SLATE,
    Component,
    Screen,
    Show,
    button,
    flow,
    pager,
)
from bot.ui.wording import outcomes, par
from bot.ui.words import say
from cogs import routes, shortcuts
from cogs.play import board, luck, options, review

LEAST_SAVING = 10  # presses, for a game's own summary to make the case for auto-discard


class Addition(NamedTuple):
    """What a feature adds to an ending that its own player sees.

    Of all the `next_steps`, only the first shows. The others go behind ⋯, with the `extras`.
    """

    lines: Sequence[str] = ()
    next_steps: Sequence[Component] = ()
    extras: Sequence[Component] = ()


Adder = Callable[[Request, Game], Awaitable[Addition]]
_ADDERS: list[tuple[int, Adder]] = []


def addition(*, order: int) -> Callable[[Adder], Adder]:
    """Register a function that is asked about every ending. The lowest order is shown first."""

    def register(adder: Adder) -> Adder:
        insort(_ADDERS, (order, adder), key=itemgetter(0))
        return adder

    return register


async def show(
    request: Request,
    state: GameState,
    answer: Show,
    *,
    note: str = "",
    just_ended: bool = False,
    unfolded: int = 0,
) -> None:
    """Send a finished game's result at once, and edit its analysis in when that is ready.

    It offers the next step and Review. `unfolded` is the page of other buttons, or 0 for none.
    """
    game, ctx = state.game, request.ctx
    is_own = _is_own(request, game)
    top = [_headline(game, is_own), note]
    if game.outcome != "damaged":
        grid = request.art.grid(game.plain_board) if is_own else await request.grid()
        top.append(board.final_cards(state.position, grid))
    additions: list[Addition] = []
    if is_own:
        additions = [_for_its_player(game), *[await adder(request, game) for _, adder in _ADDERS]]
    if is_own and not game.auto_discard and await starting.is_first_ending(ctx, game):
        additions.append(_auto_discard_offer(game))
    standing = [line for it in additions for line in it.lines]
    field = await analysis.field_average(ctx, game)

    def screen(summary: AnalysisSummary | None) -> Screen:
        below = (
            [luck.describe(summary, game), *luck.rivals(summary, game, field)] if summary else []
        )
        below += standing
        lines = [*top, text.SPACER, *below] if below else top
        embed = board.frame(game, lines, GOLD if game.outcome == "won" else SLATE)
        return Screen([embed], _rows(game, *_buttons(game, summary, additions), unfolded))

    async def with_analysis() -> Screen | None:
        found = await analysis.try_compute(ctx, game)
        return screen(found) if found else None

    summary = None if just_ended else await analysis.stored(ctx, game)
    await answer(screen(summary))
    if not summary:
        await request.edit_when_ready(with_analysis())


@route("extras")
async def fold(request: Request, game_id: int, unfolded: PageNumber) -> None:
    """Open or close ⋯. Anyone but its player gets a copy of a public ending instead."""
    state = await finished.ending(request.ctx, request.player, game_id)
    answer = request.update if _is_own(request, state.game) else request.replace_if_private
    await show(request, state, answer, unfolded=unfolded)


def _is_own(request: Request, game: Game) -> bool:
    return game.player_id == request.player.id


def _headline(game: Game, is_own: bool) -> str:
    if game.outcome == "won":
        won = say("🏆 Aces up! You won") if is_own else say("🏆 Won")
        if game.rules.has_par:
            won = f"🏆 {par.won_with(game)}"
        return f"## {won}\n{say('All 48 cards are gone. Only the four aces stand.')} 🎉"
    score = say("{score} of {all}", score=game.score, all=WINNING_SCORE)
    lines = [f"## {score}", par.so_far(game), outcomes.why_it_ended(game)]
    if game.was_completed and game.par is not None and game.uses < game.par:
        lines.append(say("Only a win can be under par."))
    return "\n".join(filter(None, lines))


def _buttons(
    game: Game, summary: AnalysisSummary | None, additions: Sequence[Addition]
) -> tuple[list[Component], list[Component]]:
    """The ending's buttons: those that always show, and those behind ⋯."""
    steps = [step for it in additions for step in it.next_steps]
    study = [] if game.outcome == "damaged" else review.study_buttons(game, summary)
    shown = [*steps[:1], *study[:1]]
    extras = [extra for it in additions for extra in it.extras]
    if game.contest_id:
        extras.append(shortcuts.standings(game.contest_id))
    proof = button(say("Proof"), routes.play.proof.id(game.id))
    by_action: dict[str, Component] = {}
    for it in (*shown, *steps, *study, *extras, proof):
        by_action.setdefault(it["custom_id"], it)
    return shown, list(by_action.values())[len(shown) :]


def _rows(
    game: Game, shown: Sequence[Component], folded: Sequence[Component], unfolded: int
) -> list[list[Component]]:
    """The ending's rows of buttons. If they are too many, the folded ones come in pages."""
    first = flow(*shown, button(board.MORE, fold.id(game.id, 0 if unfolded else 1)))
    rest = flow(*folded) if unfolded else []
    if len(first + rest) <= MOST_ROWS:
        return first + rest
    size = MOST_ROWS - len(first) - 1
    pages = [rest[start : start + size] for start in range(0, len(rest), size)]
    number = min(unfolded, len(pages)) - 1
    turning = pager(number, number == len(pages) - 1, lambda page: fold.id(game.id, page + 1))
    return [*first, *pages[number], turning]


def _for_its_player(game: Game) -> Addition:
    undo = button(say("Undo last move"), routes.play.undo_ending.id(game.id, game.turn))
    return Addition(
        next_steps=[] if game.contest_id else _another_game(game),
        extras=[undo] * turns.can_undo_ending(game),
    )


def _another_game(game: Game) -> list[Component]:
    """The buttons that start another game of the same kind."""
    if game.traits.ranked:
        again = routes.play.start.id(GameRequest(variant=game.variant))
        easier = [shortcuts.easy_game(GREEN, game.variant)] * (game.outcome != "won")
        return [button(say("Play again"), again, style=BLUE), *easier]
    if not game.difficulty and game.outcome == "won":
        return [shortcuts.easy_game(BLUE, game.variant)]
    if not game.difficulty:
        return [shortcuts.retry(game, BLUE), shortcuts.easy_game(variant=game.variant)]
    fresh = routes.play.start.id(GameRequest(difficulty=game.difficulty, variant=game.variant))
    return [button(say("Play again"), fresh, style=BLUE)]


def _auto_discard_offer(game: Game) -> Addition:
    made, saved = presses.presses_saved(game) if game.outcome != "damaged" else (0, 0)
    case = say("⚡ Auto-discard, under ⋯, takes discards for you: about 17 presses a game, not 55.")
    if saved >= LEAST_SAVING:
        case = say(
            "⚡ Auto-discard, under ⋯, takes discards for you. "
            "It would have saved {saved} of these {made} presses.",
            saved=saved,
            made=made,
        )
    accept = button(say("Turn auto-discard on"), options.accept_offer.id())
    return Addition([case], extras=[accept])
