"""Finding a better move where a game went wrong, and the quiz on a player's recent mistakes."""

from collections.abc import Sequence

import discord

from bot.engine.choices import Rating
from bot.engine.rules import DEAL, Move
from bot.sentences import marked
from bot.services.play import presses, quiz
from bot.services.play.game_request import GameRequest
from bot.services.play.presses import NoChange, Press
from bot.services.play.quiz import Question
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import ColumnIndex, route
from bot.ui.screen import BLUE, FELT, GOLD, GREY, Action, Component, Screen, button, flow
from bot.ui.wording import titles
from bot.ui.wording.narration import narrate, stage
from bot.ui.words import say, say_count, say_sentence
from cogs import routes, shortcuts
from cogs.play import board, luck

_VERDICTS = {
    Rating.BEST: marked("✅ **Yes, no move is better.** {reason}"),
    Rating.BETTER: marked("👍 **Better, but not the best.** {reason}"),
    Rating.NO_BETTER: marked("❌ **That is no better.** {reason}"),
}
_EMPTY = marked("🎓 Your quiz has no more mistakes for now.")


async def start_buttons(request: Request) -> list[Component]:
    """The button that starts the player's quiz, or none if the quiz is empty."""
    if not await quiz.waiting(request.ctx, request.player):
        return []
    return [button(say("🎓 Quiz my mistakes"), ask_next.id(False))]


def heading(question: Question) -> str:
    return f"{stage(question.position)} · {luck.cost(question.cost)}"


def what_was_played(question: Question) -> str:
    """The move made in the game, without its fault, which would give the answer away."""
    if question.played == DEAL:
        return say("In the game, the next cards were dealt here.")
    return say("In the game: {move}", move=_told(question, question.played))


@route("ask", harmless=True)
async def ask(request: Request, game_id: int, made: int) -> None:
    question = await quiz.find(request.ctx, request.player, game_id, made)
    await request.send(await _asking(request, question))


@route("quiz")
async def ask_next(request: Request, in_place: bool) -> None:
    answer = request.replace_if_private if in_place else request.send
    if not (waiting := await quiz.waiting(request.ctx, request.player)):
        await answer(Screen(content=say(_EMPTY), rows=flow(shortcuts.easy_game(BLUE))))
        return
    question = await quiz.find(request.ctx, request.player, *waiting[0])
    left = say_count(
        "🎓 {count} mistake left to try, from your recent games",
        "🎓 {count} mistakes left to try, from your recent games",
        len(waiting),
    )
    await answer((await _asking(request, question))._replace(content=left))


@route("q-col")
async def press_column(request: Request, game_id: int, made: int, column: ColumnIndex) -> None:
    await request.replace_if_private(await _try(request, game_id, made, Press("card", column)))


@route("q-deal")
async def deal(request: Request, game_id: int, made: int) -> None:
    await request.replace_if_private(await _try(request, game_id, made, Press("deal")))


@route("q-show")
async def show_answer(request: Request, game_id: int, made: int) -> None:
    question = await quiz.find(request.ctx, request.player, game_id, made)
    hint, comes_back = await quiz.reveal(request.ctx, request.player, question)
    marks = board.hint_marks(question.position, hint.move, hint.why)
    gap = marks.target(question.position)
    await request.replace_if_private(
        await _answered(request, question, marks.note, comes_back, gap)
    )


async def _try(request: Request, game_id: int, made: int, press: Press) -> Screen:
    question = await quiz.find(request.ctx, request.player, game_id, made)
    try:
        (move,) = presses.moves_for(question.position, press)
    except NoChange as refusal:
        return await _asking(request, question, say_sentence(refusal.sentence))
    judgement, comes_back = await quiz.judge(request.ctx, request.player, question, move)
    verdict = say("That card was alone, so moving it changes nothing. Try another move.")
    if question.position.stock:  # it may begin a line that wins, for one who knows the stock
        verdict = say(
            "That card was alone. Moving it only changes where unseen cards land, which is luck. "
            "Try another move."
        )
    if judgement.why:
        verdict = say(_VERDICTS[judgement.rating], reason=say_sentence(judgement.why))
    said = f"{say('Your try: {move}', move=_told(question, move))}\n{verdict}"
    if judgement.rating is Rating.BEST:
        return await _answered(request, question, said, comes_back)
    screen = await _asking(request, question, said)
    if judgement.why:
        screen = screen._replace(rows=[*screen.rows, await _next_buttons(request, question)])
    return screen


def _told(question: Question, move: Move) -> str:
    """A move in words. A deal names no cards, as those of one never made may be secret."""
    return say("Dealt.") if move == DEAL else narrate([(question.position, move)])


async def _asking(request: Request, question: Question, note: str = "") -> Screen:
    position, at = question.position, (question.game.id, question.made)

    def action(press: Press) -> Action | None:
        if press.button in ("card", "choose"):
            return press_column.id(*at, press.column if press.target is None else press.target)
        return deal.id(*at) if press.button == "deal" else None

    task = say("**Find a better move:** press a card.")
    if position.stock:
        task = say("**Find a better move:** press a card, or Deal.")
    columns, common, _ = board.buttons(position, await request.grid(), action)
    common[0]["style"] = GREY  # blue would give the answer away
    rows = [columns, *flow(*common, button(say("Show answer"), show_answer.id(*at)))]
    return Screen([await _embed(request, question, [board.status(note or task)], GOLD)], rows)


async def _answered(
    request: Request, question: Question, said: str, comes_back: bool, gap: int | None = None
) -> Screen:
    game = question.game
    lines = [said]
    if comes_back:
        lines.append(say("🔁 This one comes back in tomorrow's quiz."))
    buttons = await _next_buttons(request, question)
    if not buttons and game.player_id == request.player.id:
        lines.append(say(_EMPTY))
    if not game.sealed:
        onward = routes.start_game.id(GameRequest(position=(game.id, question.made)))
        buttons.append(button(say("Play from here"), onward, style=GREY if buttons else BLUE))
    return Screen([await _embed(request, question, lines, FELT, gap)], flow(*buttons))


async def _next_buttons(request: Request, question: Question) -> list[Component]:
    """The way on through the quiz, after an answer on the player's own game."""
    is_own = question.game.player_id == request.player.id
    if not (is_own and await quiz.waiting(request.ctx, request.player)):
        return []
    return [button(say("Next mistake"), ask_next.id(True), style=BLUE)]


async def _embed(
    request: Request, question: Question, lines: Sequence[str], colour: int, gap: int | None = None
) -> discord.Embed:
    picture = board.picture(question.position, await request.grid(), gap)
    embed = text.embed(heading(question), [picture, what_was_played(question), *lines], colour)
    return embed.set_footer(text=titles.numbered(question.game))
