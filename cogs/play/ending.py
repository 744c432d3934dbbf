"""The screen of a finished game, as it ends or later: the result, and one clear next step."""

from bisect import insort
from collections.abc import Awaitable, Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from bot.engine.rules import WINNING_SCORE
from bot.services import turns
from bot.services.play import analysis, finished, preferences
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import GameState
from bot.storage import games, members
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
from cogs.play import board, luck, review


class Addition(NamedTuple):
    """What a feature adds to an ending that its own player sees."""

    lines: Sequence[str] = ()
    next_steps: Sequence[Component] = ()
    """Only the first of all the features' next steps shows. The others go behind ⋯."""
    extras: Sequence[Component] = ()
    """Always behind ⋯."""
    headline: str = ""
    """Leads the ending in large type, above the score."""
    news: Sequence[str] = ()
    """Only the first of all the features' news shows, as the last line."""
    offers: Sequence[Component] = ()
    """Prominent buttons, in a row of their own under the next step."""
    afterwards: Callable[[], Awaitable[None]] | None = None
    """Runs once the ending is shown, if its game has only just ended."""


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
    """Show a finished game's result, with the next step and Review.

    `unfolded` is the page of the other buttons, or 0 for none.
    """
    game = state.game
    is_own = _is_own(request, game)
    async with analysis.for_ending(request.ctx, game, just_ended=just_ended) as summary:
        additions = []
        if is_own:
            additions = [
                _for_its_player(game),
                *[await adder(request, game) for _, adder in _ADDERS],
            ]
        lines = [*_result(game, is_own, additions), note]
        if game.outcome != "damaged" and not unfolded:  # whose buttons need the cards' room
            grid = request.art.grid(game.plain_board) if is_own else await request.grid()
            lines.append(board.final_cards(state.position, grid))
        if remarks := _remarks(game, summary, additions):
            lines += [text.SPACER, *remarks]
        embed = board.frame(game, lines, GOLD if game.outcome == "won" else SLATE)
        await answer(Screen([embed], _rows(game, summary, additions, unfolded)))
    for added in additions:
        if just_ended and added.afterwards:
            await added.afterwards()


@route("extras", harmless=True)
async def fold(request: Request, game_id: int, unfolded: PageNumber) -> None:
    """Open or close ⋯. Anyone but its player gets a copy of a public ending instead."""
    state = await finished.ending(request.ctx, request.player, game_id)
    await show(request, state, _in_place(request, state.game), unfolded=unfolded)


@route("end-auto")
async def answer_auto_discard(request: Request, game_id: int, wanted: bool) -> None:
    """Take the answer of whoever pressed. On their own ending, the question then goes."""
    await preferences.change(request.ctx, request.player.id, auto_discard=wanted)
    note = say("Auto-discard stays off. ⋯ on a board turns it on.")
    if wanted:
        note = say("⚡ From now on I take your discards. ⋯ on a board turns that off.")
    game = await games.find(request.ctx.db.reader, game_id)
    if game and game.outcome and _is_own(request, game):
        state = await finished.ending(request.ctx, request.player, game_id)
        await show(request, state, _in_place(request, game), note=note)
    else:
        await request.tell(note)


@addition(order=90)
async def _ask_about_auto_discard(request: Request, game: Game) -> Addition:
    if game.auto_discard:
        return Addition()
    if (await members.preferences(request.ctx.db.reader, game.player_id)).auto_discard_answered:
        return Addition()
    yes = button(say("⚡ Discard for me"), answer_auto_discard.id(game.id, True), style=GREEN)
    return Addition(offers=[yes, button(say("No"), answer_auto_discard.id(game.id, False))])


def _in_place(request: Request, game: Game) -> Show:
    """Only its own player changes a public ending, and never to show a private game."""
    is_public = _is_own(request, game) and not (game.private or game.hidden)
    return request.update if is_public else request.replace_if_private


def _is_own(request: Request, game: Game) -> bool:
    return game.player_id == request.player.id


def _result(game: Game, is_own: bool, additions: Sequence[Addition]) -> list[str]:
    """The lines above the cards: the result in large type, unless a feature leads."""
    if game.outcome != "won":
        result = say("{score} of {all}", score=game.score, all=WINNING_SCORE)
        details = [par.so_far(game)]
        if not (game.traits.is_daily and game.was_completed):  # which is so nearly every day
            details.append(outcomes.why_it_ended(game))
        if game.was_completed and game.par is not None and game.uses < game.par:
            details.append(say("Only a win can be under par."))
    else:
        result = say("🏆 Aces up! You won") if is_own else say("🏆 Won")
        if game.rules.has_par:
            result = f"🏆 {par.won_with(game)}"
        details = [f"{say('Only the four aces stand.')} 🎉"]
    if headline := next((it.headline for it in additions if it.headline), ""):
        return [f"## {headline}", f"**{result}**", *details]
    return [f"## {result}", *details]


def _remarks(
    game: Game, summary: AnalysisSummary | None, additions: Sequence[Addition]
) -> list[str]:
    """The lines under the cards. A contest's game has its place, so the coach is only news."""
    lines, news = [], [line for it in additions for line in it.news]
    if summary:
        lines = luck.best_moves(summary, game)
        if not game.contest_id:
            lines += luck.fortune(summary, game)
        elif luck.beat_the_coach(summary, game):
            news += luck.fortune(summary, game)
    return [*lines, *(line for it in additions for line in it.lines), *news[:1]]


def _rows(
    game: Game, summary: AnalysisSummary | None, additions: Sequence[Addition], unfolded: int
) -> list[list[Component]]:
    """The next step, Review and ⋯. Under them go the offers or, in pages, the other buttons."""
    steps = [step for it in additions for step in it.next_steps]
    study = [] if game.outcome == "damaged" else review.study_buttons(game, summary)
    shown = [*steps[:1], *study[:1]]
    first = flow(*shown, button(board.MORE, fold.id(game.id, 0 if unfolded else 1)))
    if not unfolded:
        return [*first, *(row for it in additions for row in flow(*it.offers))][:MOST_ROWS]
    others = [*steps, *study, *(extra for it in additions for extra in it.extras)]
    if game.contest_id:
        others.append(shortcuts.standings(game.contest_id))
    others.append(button(say("Proof"), routes.game_proof.id(game.id)))
    by_action: dict[str, Component] = {}
    for it in (*shown, *others):
        by_action.setdefault(it.get("custom_id") or it["url"], it)
    rest = flow(*list(by_action.values())[len(shown) :])
    if len(first + rest) <= MOST_ROWS:
        return first + rest
    size = MOST_ROWS - len(first) - 1
    pages = [rest[start : start + size] for start in range(0, len(rest), size)]
    number = min(unfolded, len(pages)) - 1
    turning = pager(number, number == len(pages) - 1, lambda page: fold.id(game.id, page + 1))
    return [*first, *pages[number], turning]


def _for_its_player(game: Game) -> Addition:
    extras = []
    if turns.can_undo_ending(game):
        extras.append(button(say("Undo last move"), routes.undo_ending.id(game.id, game.turn)))
    return Addition(next_steps=[] if game.contest_id else _another_game(game), extras=extras)


def _another_game(game: Game) -> list[Component]:
    """The buttons that start another game of the same kind."""
    if game.traits.ranked:
        again = routes.start_game.id(GameRequest(variant=game.variant))
        steps = [button(say("New game"), again, style=BLUE)]
        if game.outcome != "won":
            steps.append(shortcuts.easy_game(GREEN, game.variant))
        return steps
    if not game.difficulty and game.outcome == "won":
        return [shortcuts.easy_game(BLUE, game.variant)]
    if not game.difficulty:
        return [shortcuts.retry(game, BLUE), shortcuts.easy_game(variant=game.variant)]
    fresh = routes.start_game.id(GameRequest(difficulty=game.difficulty, variant=game.variant))
    return [button(say("New game"), fresh, style=BLUE)]
