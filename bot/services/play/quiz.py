"""A game's mistakes as questions: find a better move. A player's own make up their quiz."""

from functools import partial
from typing import NamedTuple

from bot.engine import coach
from bot.engine.choices import Judgement, Rating, judge_move
from bot.engine.records import parse_moves, replay
from bot.engine.rules import Move, Position, play
from bot.runtime import rate_limits
from bot.runtime.worker import Priority
from bot.sentences import Refusal
from bot.services.context import Context, Player
from bot.services.play import analysis, finished
from bot.storage import games, quiz_answers
from bot.storage.games import Game

RECENT_GAMES = 20


class Question(NamedTuple):
    """A mistake to put right: after `made` moves, `played` gave away `cost` cards."""

    game: Game
    made: int
    cost: float
    position: Position
    played: Move


def question_at(game: Game, made: int, cost: float) -> Question:
    moves = parse_moves(game.moves)
    return Question(game, made, cost, replay(game.seed, moves[:made]), moves[made])


async def find(ctx: Context, player: Player, game_id: int, made: int) -> Question:
    """One mistake of a game whose moves the player may see."""
    game = finished.analysable(await finished.reviewable(ctx, player, game_id))
    costs = (await analysis.of_game(ctx, game)).mistake_costs
    if made not in costs:
        raise Refusal("That game has changed since, and has no mistake there. Press Review again.")
    return question_at(game, made, costs[made])


async def waiting(ctx: Context, player: Player) -> list[tuple[int, int]]:
    """The player's quiz, as games and moves made: missed ones that are due, then the newest."""
    db = ctx.db.reader
    recent = await games.history(db, player.server_id, player.id, RECENT_GAMES, 0)
    # The practice game that a switched one became has the same mistakes.
    recent = [game for game in recent if game.outcome != "switched"]
    summary = await analysis.of_games(ctx, recent)
    answered = await quiz_answers.answered(db, list(summary))
    mistakes = [
        (game.id, made)
        for game in recent
        if game.id in summary
        for made in summary[game.id].mistake_costs
    ]
    today = await ctx.today(player.server_id)  # a question missed before it is asked again
    due = await quiz_answers.due(db, player.server_id, player.id, today.starts_at)
    return due + [it for it in mistakes if it not in answered]


async def judge(
    ctx: Context, player: Player, question: Question, move: Move
) -> tuple[Judgement, bool]:
    """Rate a move that the player tries. Also returns whether the question will come back."""
    play(question.position, move)  # which refuses an illegal one
    ctx.rate_limit.spend(player.id, rate_limits.HINT)
    job = partial(judge_move, question.position, move, question.played)
    judgement = await ctx.worker.run(Priority.HINT, job)
    if judgement.rating is Rating.NO_CHANGE:
        return judgement, False
    missed = judgement.rating is not Rating.BEST
    return judgement, await _record(ctx, player, question, missed=missed)


async def reveal(ctx: Context, player: Player, question: Question) -> tuple[coach.Hint, bool]:
    """The coach's move, which counts as a miss. Also returns whether it will come back."""
    ctx.rate_limit.spend(player.id, rate_limits.HINT)
    job = partial(coach.hint, question.position.columns, frozenset(question.position.stock))
    hint = await ctx.worker.run(Priority.HINT, job)
    return hint, await _record(ctx, player, question, missed=True)


async def _record(ctx: Context, player: Player, question: Question, *, missed: bool) -> bool:
    """Store an answer on the player's own game. Returns whether it will be asked again."""
    game = question.game
    if game.player_id != player.id:
        return False
    today = (await ctx.today(game.server_id)).starts_at
    async with ctx.db.exclusive() as db:
        return await quiz_answers.save(db, game, question.made, ctx.now(), today, missed=missed)
