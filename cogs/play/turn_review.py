"""The review of a game played against par: the turns that could have gone better, one to a page."""

from functools import partial

from bot.engine.rules import WINNING_SCORE, Position
from bot.engine.squad_coach import with_discards
from bot.engine.squad_review import MissedTurn, TurnResult, TurnReview
from bot.sentences import Refusal
from bot.services.play import analysis, finished
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import position_after
from bot.storage.games import Game
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import BLUE, FELT, GOLD, Screen, button, flow, pager
from bot.ui.wording import par
from bot.ui.wording.narration import stage
from bot.ui.words import say, say_count
from cogs import routes, shortcuts
from cogs.play import board, replays


@route("turns", harmless=True)
async def turn_page(request: Request, game_id: int, number: PageNumber) -> None:
    game = await finished.reviewable(request.ctx, request.player, game_id)
    await request.update(await draw(request, game, number))


@route("better", harmless=True)
async def step(request: Request, game_id: int, number: PageNumber, made: int) -> None:
    """Step through a turn's better line. It stops before the deal, so it shows no unseen card."""
    game = await finished.reviewable(request.ctx, request.player, game_id)
    missed, grid = (await _review(request, game)).missed, await request.grid()
    if number >= len(missed):  # its ending was undone, and played in another way
        await request.update(await draw(request, game))
        return
    start = position_after(game, missed[number].index)
    title, lines, rows = replays.stepper(
        say("The better way"),
        start,
        with_discards(start, missed[number].line)[1],
        made,
        lambda position, gap: board.picture(position, grid, gap),
        partial(step.id, game.id, number),
    )
    back = button(f"‹ {say('Review')}", turn_page.id(game.id, number))
    rows[-1:] = flow(*rows[-1], back)
    await request.update(Screen([replays.embed_of(game, title, lines, GOLD)], rows))


async def draw(request: Request, game: Game, number: int = 0) -> Screen:
    """One page of the review. It shows no unseen card, so is safe in a running contest."""
    review = await _review(request, game)
    if not review.missed:
        return _faultless(game, review)
    number = min(number, len(review.missed) - 1)
    turn = review.missed[number]
    start = position_after(game, turn.index)
    lines = [
        board.final_cards(start, await request.grid()),
        text.SPACER,
        f"**{stage(start)}: {_gain(turn)}**",
        say("Played: {result}", result=_result(start, turn.played)),
        say("Better: {result}", result=_result(start, turn.better)),
    ]
    if game.outcome != "won" and with_discards(start, turn.line)[0].is_won:
        lines.append(say("🏆 The better way wins the game."))
    buttons = [button(say("Show me"), step.id(game.id, number, 0), style=BLUE)]
    if not game.sealed:
        again = routes.start_game.id(GameRequest(position=(game.id, turn.index)))
        buttons.append(button(say("Try it"), again))
    title = say("Mistake {number} of {count}", number=number + 1, count=len(review.missed))
    turning = pager(number, number + 1 == len(review.missed), partial(turn_page.id, game.id))
    return Screen([replays.embed_of(game, title, lines, GOLD)], [*flow(*buttons), turning])


async def _review(request: Request, game: Game) -> TurnReview:
    if not game.rules.has_par:
        raise Refusal("That game has no reserve.")
    return await analysis.missed_turns(request.ctx, request.player.id, game)


def _faultless(game: Game, review: TurnReview) -> Screen:
    score = say("{score} of {all} cards", score=game.score, all=WINNING_SCORE)
    result = par.won_with(game) if game.outcome == "won" else score + par.of_game(game)
    lines, buttons = [f"**{result}**"], [replays.watch_button(game)]
    if review.turns:
        lines.append(say("On the cards then in view, no turn could have gone better."))
    if not game.was_completed:
        lines.append(say("The game was stopped early, so its last turn is not judged."))
    if not game.sealed:
        buttons.append(shortcuts.retry(game))
    title = say("Review of game {game}", game=str(game.id))
    return Screen([replays.embed_of(game, title, lines, FELT)], flow(*buttons))


def _gain(turn: MissedTurn) -> str:
    if turn.frees_reserve:
        return say("reserve left full")
    if more := turn.better.cleared - turn.played.cleared:
        return say_count("{count} card missed", "{count} cards missed", more)
    return say_count(
        "{count} use too many", "{count} uses too many", turn.played.uses - turn.better.uses
    )


def _result(start: Position, result: TurnResult) -> str:
    cleared = say_count("{count} card cleared", "{count} cards cleared", result.cleared)
    parts = [cleared, par.uses(result.uses)]
    if start.stock:  # after the last deal, the reserve has nothing to be free for
        parts.append(say("reserve free") if result.reserve_free else say("reserve full"))
    return " · ".join(parts)
