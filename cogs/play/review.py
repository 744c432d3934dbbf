"""Reviewing a finished game: its mistakes, as questions, and whether it could have been won."""

import discord

from bot.engine.hindsight import Hindsight
from bot.engine.records import parse_moves, replay
from bot.engine.rules import WINNING_SCORE
from bot.services.play import analysis, finished
from bot.services.play.quiz import Question, question_at
from bot.storage.games import Game
from bot.storage.results.analyses import AnalysisSummary
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.screen import BLUE, FELT, GOLD, GREEN, SLATE, Component, Screen, button, flow
from bot.ui.wording import outcomes, titles
from bot.ui.wording.narration import stage
from bot.ui.words import decimal, say
from cogs import routes, shortcuts
from cogs.play import luck, quiz, replays, turn_review

_NUMBERS = "①②③"  # of the costliest mistakes. The quiz has the rest


@routes.play.review.handler
async def show(request: Request, game_id: int) -> None:
    """Send a game's review. While its shuffle is secret, that covers only the choices."""
    ctx, player = request.ctx, request.player
    game = await finished.reviewable(ctx, player, game_id)
    if game.rules.has_par:
        await request.send(await turn_review.draw(request, game))
        return
    finished.analysable(game)
    await request.defer_privately()
    summary = await analysis.of_game(ctx, game)
    overview = await _overview(request, game, summary)
    costliest = zip(_NUMBERS, summary.mistake_costs.items(), strict=False)
    questions = {number: question_at(game, *mistake) for number, mistake in costliest}
    tries = [
        button(say("Try {number}", number=number), quiz.ask.id(game.id, it.made), style=BLUE)
        for number, it in questions.items()
    ]
    # Three at most, so that there are rows enough for the longest labels of any language.
    last, others = [], [*_puzzle(game, summary), _replay(game)]
    if game.outcome != "won":
        found = None if game.sealed else await analysis.hindsight(ctx, player.id, game)
        if answer := _could_it_be_won(game, summary, found):
            title = say("🔮 Could it have been won?")
            last.append(discord.Embed(title=title, description=answer, colour=SLATE))
        if found and found.line and not summary.has_puzzle:  # which has a solution of its own
            others.append(button(say("Show the win"), replays.open_winning.id(game.id)))
    if game.player_id == player.id:
        others += await quiz.start_buttons(request)
    grid = await request.grid()
    for boards in range(len(questions), -1, -1):  # as many as fit. Try draws the others
        mistakes = [
            _mistake(number, it, grid if index < boards else None)
            for index, (number, it) in enumerate(questions.items())
        ]
        if (screen := Screen([overview, *mistakes, *last], flow(*tries) + flow(*others))).fits:
            break
    await request.send(screen)


def study_buttons(game: Game, summary: AnalysisSummary | None = None) -> list[Component]:
    """The ways to learn from a game, Review first. Those that need the stock wait for the close."""
    has_review = game.rules.has_analysis or game.rules.has_par
    found = [shortcuts.review(game)] * has_review
    found += [*_puzzle(game, summary), _replay(game)]
    if not game.sealed:
        found.append(shortcuts.retry(game))
    return found


def _puzzle(game: Game, summary: AnalysisSummary | None) -> list[Component]:
    if not (summary and summary.has_puzzle) or game.sealed:
        return []
    return [button(say("🧩 Win this ending"), routes.puzzles.from_game.id(game.id), style=GREEN)]


def _replay(game: Game) -> Component:
    return button(say("Replay"), replays.open_played.id(game.id))


async def _overview(request: Request, game: Game, summary: AnalysisSummary) -> discord.Embed:
    lines = [
        say("This game scored **{score}**.", score=game.score),
        *outcomes.stop_lines(game),
        *luck.best_moves(summary, game),
        *luck.fortune(summary, game),
    ]
    if game.is_whole and (field := await analysis.field_average(request.ctx, game)) is not None:
        lines.append(say("👥 The other players average **{score}**.", score=decimal(field)))
    lines.append(say("*A choice is a turn that could be played in more than one way.*"))
    if luck.has_luck(summary, game):
        by_deal = await analysis.choices(request.ctx, request.player.id, game)
        lines += [text.SPACER, luck.chart(by_deal, summary, game)]
    title = say("Review of game {game}", game=str(game.id))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=FELT)
    embed.set_footer(text=titles.of_game(game, markdown=False))
    return embed.set_author(name=titles.player_of(game))


def _mistake(number: str, question: Question, grid: Grid | None) -> discord.Embed:
    lines = [
        *([grid.draw(question.position.columns), text.SPACER] if grid else []),
        quiz.what_was_played(question),
        say("Can you find a better move? Press **Try {number}**.", number=number),
    ]
    title = f"{number} {quiz.heading(question)}"
    return discord.Embed(title=title, description="\n".join(lines), colour=GOLD)


def _could_it_be_won(game: Game, summary: AnalysisSummary, found: Hindsight | None) -> str:
    """Whether and until when it was winnable, or nothing if that is not known."""
    yes = ""
    if summary.coach_score == WINNING_SCORE and (game.is_whole or not game.sealed):
        yes = say("Yes. The coach won it without seeing the stock.")
    if game.sealed:
        return yes or say("That stays secret while others can still play this shuffle.")
    if found is None:
        return yes or say("I couldn't search just now. Press Review again in a minute.")
    if found.status == "no-win":
        return say("Nobody could have won this shuffle. I tried every way to play it.")
    if not found.line:
        return yes
    yes = yes or say("Yes. I looked at the stock and found a win.")
    onward = say("Press **{button}** to see it from there.", button=say("Show the win"))
    if summary.has_puzzle:
        onward = say("Press **{button}** to look for a win.", button=say("🧩 Win this ending"))
    return "\n".join([yes, _last_chance(game, found), onward])


def _last_chance(game: Game, found: Hindsight) -> str:
    """When a win was last possible. It names no move, to keep the puzzle fresh."""
    moves = parse_moves(game.moves)
    position = replay(game.seed, moves[: found.index])
    if found.index == len(moves):
        return say("A win was still possible when the game stopped.")
    if found.proved:
        return say("The last chance: **{when}**", when=stage(position))
    return say("The latest chance that I found: **{when}**", when=stage(position))
