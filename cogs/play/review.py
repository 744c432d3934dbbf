"""Reviewing a finished game: a page for each mistake, its summary, its luck and its chances."""

from functools import partial
from typing import Literal

from bot.engine.hindsight import Hindsight
from bot.engine.rules import WINNING_SCORE
from bot.services.play import analysis, finished
from bot.services.play.presses import position_after
from bot.services.play.quiz import question_at
from bot.storage.games import Game
from bot.storage.results import analyses
from bot.storage.results.analyses import AnalysisSummary
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Component, Screen, button, flow, pager
from bot.ui.wording import outcomes
from bot.ui.wording.narration import stage
from bot.ui.words import decimal, say
from cogs import routes, shortcuts
from cogs.play import luck, quiz, replays, turn_review

Topic = Literal["summary", "chart", "win"]


@routes.review.handler
async def show(request: Request, game_id: int) -> None:
    """Open a game's review at its costliest mistake, or at its summary if it has none."""
    game = await finished.reviewable(request.ctx, request.player, game_id)
    if game.rules.has_par:
        await request.send(await turn_review.draw(request, game))
    else:
        await request.send(await _mistake(request, game, await _summary_of(request, game), 0))


@route("mistake", harmless=True)
async def turn_to_mistake(request: Request, game_id: int, number: PageNumber) -> None:
    game = await finished.reviewable(request.ctx, request.player, game_id)
    await request.update(await _mistake(request, game, await _summary_of(request, game), number))


@route("review-page", harmless=True)
async def turn_to(request: Request, game_id: int, topic: Topic) -> None:
    game = await finished.reviewable(request.ctx, request.player, game_id)
    page = {"summary": _overview, "chart": _chart, "win": _could_it_be_won}[topic]
    await request.update(await page(request, game, await _summary_of(request, game)))


def study_buttons(game: Game, summary: AnalysisSummary | None = None) -> list[Component]:
    """The ways to learn from a game, Review first. Those that need the stock wait for the close."""
    found = [shortcuts.review(game)] if game.rules.has_analysis or game.rules.has_par else []
    if summary and summary.has_puzzle and not game.sealed:
        found.append(_puzzle_button(game))
    found.append(replays.watch_button(game))
    if not game.sealed:
        found.append(shortcuts.retry(game))
    return found


async def _summary_of(request: Request, game: Game) -> AnalysisSummary:
    return await analysis.of_game(request.ctx, finished.analysable(game))


async def _mistake(request: Request, game: Game, summary: AnalysisSummary, number: int) -> Screen:
    """One mistake, without its answer. They come costliest first."""
    if not (mistakes := list(summary.mistake_costs.items())):
        return await _overview(request, game, summary)
    number = min(number, len(mistakes) - 1)
    question = question_at(game, *mistakes[number])
    lines = luck.fortune(summary, game) if luck.beat_the_coach(summary, game) else []
    lines += [
        (await request.grid()).draw(question.position.columns),
        text.SPACER,
        f"**{quiz.heading(question)}**",
        quiz.what_was_played(question),
    ]
    title = say("Mistake {number} of {count}", number=number + 1, count=len(mistakes))
    rows = [
        [button(say("Find a better move"), quiz.ask.id(game.id, question.made), style=BLUE)],
        pager(number, number == len(mistakes) - 1, partial(turn_to_mistake.id, game.id)),
        *flow(button(say("Summary"), turn_to.id(game.id, "summary")), *_win_buttons(game)),
    ]
    return Screen([replays.embed_of(game, title, lines, GOLD)], rows)


async def _overview(request: Request, game: Game, summary: AnalysisSummary) -> Screen:
    lines = [
        say("This game scored **{score}**.", score=game.score),
        *outcomes.stop_lines(game),
        *luck.fortune(summary, game),
    ]
    has_field = game.is_whole and game.contest_id and not game.traits.secret_scores
    if (
        has_field
        and (field := await analyses.field_average(request.ctx.db.reader, game)) is not None
    ):
        lines.append(say("👥 The other players average **{score}**.", score=decimal(field)))
    lines += luck.best_moves(summary, game)
    lines.append(say("*A choice is a turn that could be played in more than one way.*"))
    buttons = []
    if summary.mistake_costs:
        buttons.append(button(say("Mistakes"), turn_to_mistake.id(game.id, 0), style=BLUE))
    if luck.has_luck(summary, game):
        buttons.append(button(say("Deal by deal"), turn_to.id(game.id, "chart")))
    buttons += [*_win_buttons(game), replays.watch_button(game)]
    if game.player_id == request.player.id:
        buttons += await quiz.start_buttons(request)
    title = say("Review of game {game}", game=str(game.id))
    return Screen([replays.embed_of(game, title, lines, FELT)], flow(*buttons))


async def _chart(request: Request, game: Game, summary: AnalysisSummary) -> Screen:
    if not luck.has_luck(summary, game):  # as when its ending was undone, and then given up
        return await _overview(request, game, summary)
    by_deal = await analysis.by_deal(request.ctx, request.player.id, game)
    embed = replays.embed_of(game, say("Deal by deal"), luck.chart(by_deal, summary, game), FELT)
    return Screen([embed], [[_back_button(game)]])


async def _could_it_be_won(request: Request, game: Game, summary: AnalysisSummary) -> Screen:
    """While the shuffle is secret, this says only what its players have been told."""
    if game.outcome == "won":
        return await _overview(request, game, summary)
    yes, buttons = _known_to_be_winnable(game, summary), []
    if game.sealed and yes:
        lines = [yes, say("The way stays secret while others can still play it.")]
    elif game.sealed:
        lines = [say("That stays secret while others can still play this shuffle.")]
    elif (found := await analysis.hindsight(request.ctx, request.player.id, game)) is None:
        lines = [yes, say("I couldn't search just now. Try again in a minute.")]
    elif found.status == "no-win":
        lines = [say("Nobody could have won this shuffle. I tried every way to play it.")]
    elif not found.line:
        lines = [yes or say("I can't tell. My search found no win, but could not rule one out.")]
    else:
        lines = [yes or say("Yes. I looked at the stock and found a win.")]
        lines.append(_last_chance(game, found))
        show_win = button(say("Show the win"), replays.open_winning.id(game.id), style=BLUE)
        buttons = [_puzzle_button(game) if summary.has_puzzle else show_win]
    embed = replays.embed_of(game, say("🔮 Could it have been won?"), lines, SLATE)
    return Screen([embed], flow(*buttons, _back_button(game)))


def _known_to_be_winnable(game: Game, summary: AnalysisSummary) -> str:
    """A yes that needs no search, or nothing."""
    if summary.coach_score == WINNING_SCORE and (game.is_whole or not game.sealed):
        return say("Yes. The coach won it without seeing the stock.")
    return say("Yes. This shuffle was picked because it can be won.") if game.difficulty else ""


def _last_chance(game: Game, found: Hindsight) -> str:
    """When a win was last possible. It names no move, to keep the puzzle fresh."""
    position = position_after(game, found.index)
    if found.index == len(game.moves.split()):
        return say("A win was still possible when the game stopped.")
    if found.proved:
        return say("The last chance: **{when}**", when=stage(position))
    return say("The latest chance that I found: **{when}**", when=stage(position))


def _win_buttons(game: Game) -> list[Component]:
    if game.outcome == "won":
        return []
    return [button(say("Could it be won?"), turn_to.id(game.id, "win"))]


def _puzzle_button(game: Game) -> Component:
    return button(say("🧩 Win this ending"), routes.puzzle_from_game.id(game.id), style=GREEN)


def _back_button(game: Game) -> Component:
    return button(f"‹ {say('Summary')}", turn_to.id(game.id, "summary"))
