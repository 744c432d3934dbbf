"""The screen of a finished game: the result, and one clear next step."""

from bisect import insort
from collections.abc import Awaitable, Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from bot.engine.rules import WINNING_SCORE
from bot.services import turns
from bot.services.play import accounting, presses, starting
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.storage.games import Game
from bot.storage.results.accounts import Figures
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, GOLD, GREEN, SLATE, Component, Screen, Show, button, flow
from bot.ui.words import marked, say
from cogs import routes, shortcuts
from cogs.play import board, luck, options, review

_WHY_IT_ENDED = {
    "over": marked("No moves left"),
    "gave_up": marked("Given up"),
    "switched": marked("Turned into practice"),
    "timed_out": marked("Out of time"),
    "ended": marked("The tournament was ended early"),
    "cancelled": marked("The tournament was cancelled"),
    "damaged": marked("Its stored moves are damaged"),
}
LEAST_SAVING = 10  # presses, for a game's own figures to make the case for auto-discard


class Addition(NamedTuple):
    """What a feature adds to the ending of a game."""

    lines: Sequence[str] = ()
    next_steps: Sequence[Component] = ()
    extras: Sequence[Component] = ()
    once_accounted: Callable[[Figures], Sequence[Component]] = lambda _: ()
    """More extras, which have to wait for the game's account."""


Adder = Callable[[Request, Game], Awaitable[Addition]]
_ADDERS: list[tuple[int, Adder]] = []


def addition(*, order: int) -> Callable[[Adder], Adder]:
    """Register a function that is asked about every ending. The lowest order is shown first."""

    def register(adder: Adder) -> Adder:
        insort(_ADDERS, (order, adder), key=itemgetter(0))
        return adder

    return register


async def show(
    request: Request, state: GameState, answer: Show, *, note: str = "", just_ended: bool = False
) -> None:
    """The result goes out at once, and its account follows as soon as the worker has it."""
    game, ctx = state.game, request.ctx
    top = [_headline(game), note]
    if game.outcome != "damaged":
        top.append(board.final_cards(state.position, request.art.grid(game.plain_board)))
    additions = [await adder(request, game) for _, adder in _ADDERS]
    standing = [line for it in additions for line in it.lines]
    buttons = [] if game.contest_id else _another_game(game)
    buttons += [step for it in additions for step in it.next_steps]
    extras = [*_study(game), *(extra for it in additions for extra in it.extras)]
    offers = []
    if just_ended and not game.auto_discard and await starting.is_first_ending(ctx, game):
        standing += [_case_for_auto_discard(game)]
        offers.append(button(say("Turn auto-discard on"), options.accept_offer.id()))

    def screen(figures: Figures | None) -> Screen:
        below = [luck.summary(figures, game)] if figures else []
        below += standing
        lines = [*top, text.SPACER, *below] if below else top
        embed = board.frame(game, lines, GOLD if game.outcome == "won" else SLATE)
        late = [extra for it in additions if figures for extra in it.once_accounted(figures)]
        return Screen([embed], [*flow(*buttons), *flow(*extras, *late, *offers)])

    async def with_account() -> Screen | None:
        found = await accounting.work_out(ctx, game)
        return screen(found) if found else None

    figures = None if just_ended else await accounting.stored(ctx, game)
    await answer(screen(figures))
    if not figures:
        await request.amend(with_account())


def why_it_ended(game: Game) -> str:
    """For any game that was not won."""
    stopped = game.stopped if game.was_stopped else None
    return say(_WHY_IT_ENDED[stopped or game.outcome or "over"])


def _headline(game: Game) -> str:
    if game.outcome == "won":
        won = say("All 48 cards are gone. Only the four aces stand.")
        return f"## {say('🏆 Aces up! You won')}\n{won} 🎉"
    score = say("{score} of {all}", score=game.score, all=WINNING_SCORE)
    return f"## {score}\n{why_it_ended(game)}"


def _another_game(game: Game) -> list[Component]:
    """Play again gives another game of the same kind."""
    if game.traits.ranked:
        again = button(
            say("Play again"), routes.play.start.id(GameRequest(variant=game.variant)), style=BLUE
        )
        return (
            [again]
            if game.outcome == "won" or not game.rules.has_grades
            else [again, shortcuts.easy_game(GREEN)]
        )
    retry = routes.play.start.id(GameRequest(game.seed, variant=game.variant))
    if not game.difficulty and game.outcome == "won":
        fresh_game = (
            shortcuts.easy_game(BLUE)
            if game.rules.has_grades
            else shortcuts.play_ranked(BLUE, game.variant)
        )
        return [fresh_game, button(say("Retry"), retry)]
    if not game.difficulty:
        return [button(say("Retry"), retry, style=BLUE), shortcuts.easy_game()]
    fresh = routes.play.start.id(GameRequest(difficulty=game.difficulty, variant=game.variant))
    return [button(say("Play again"), fresh, style=BLUE), button(say("Retry"), retry)]


def _study(game: Game) -> list[Component]:
    found = [button(say("Proof"), routes.play.proof.id(game.id))]
    if game.outcome != "damaged":
        found.insert(0, review.study_buttons(game)[0])
    if turns.can_undo_ending(game):
        found.append(button(board.UNDO, routes.play.undo_ending.id(game.id, game.turn)))
    return found


def _case_for_auto_discard(game: Game) -> str:
    made, saved = presses.presses_saved(game) if game.outcome != "damaged" else (0, 0)
    if saved < LEAST_SAVING:
        return say("⚡ Auto-discard takes discards for you: about 17 presses a game, not 55.")
    return say(
        "⚡ Auto-discard takes discards for you. "
        "It would have saved {saved} of these {made} presses.",
        saved=saved,
        made=made,
    )
