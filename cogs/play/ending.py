"""The screen of a finished game: the result, and one clear next step."""

from bot.engine.rules import WINNING_SCORE
from bot.kinds import Entrants
from bot.services.contests import lifecycle, reminders
from bot.services.play import accounting, presses, starting, turns
from bot.services.play.presses import GameState
from bot.services.play.wishes import Wish
from bot.services.results import leaderboards
from bot.storage.games import Game
from bot.storage.results.accounts import Figures
from bot.storage.servers import PERSONAL
from bot.ui import text
from bot.ui.request import Request
from bot.ui.screen import BLUE, GOLD, GREEN, GREY, SLATE, Component, Screen, Show, button, flow
from bot.ui.words import marked, ordinal, say, say_count
from cogs.contests import daily, duel_screen, entering, reminder, scorecard
from cogs.play import board, luck, moves, new_game, options, proof, review
from cogs.puzzles import puzzle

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


async def show(
    request: Request, state: GameState, answer: Show, *, note: str = "", just_ended: bool = False
) -> None:
    """The result goes out at once, and its account follows as soon as the worker has it."""
    game, ctx = state.game, request.ctx
    top = [_headline(game), note]
    if game.outcome != "damaged":
        top.append(board.final_cards(state.position, request.art.grid(game.plain_board)))
    standing, buttons = await _standing(request, game), _onward(game)
    if game.traits.streak and request.has_bot_user and not game.hidden:
        buttons.append(reminder.toggle_button(await reminders.is_on(ctx, request.player)))
    offers = []
    if just_ended and not game.auto_discard and await starting.is_first_ending(ctx, game):
        standing += [_case_for_auto_discard(game)]
        offers.append(button(say("Turn auto-discard on"), options.accept_offer.id()))

    def screen(figures: Figures | None) -> Screen:
        below = [luck.summary(figures, game)] if figures else []
        below += standing
        lines = [*top, text.SPACER, *below] if below else top
        embed = board.frame(game, lines, GOLD if game.outcome == "won" else SLATE)
        extra = [*puzzle.offer(game, figures), *offers]
        return Screen([embed], [*flow(*buttons), *flow(*_study(game), *extra)])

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


async def _standing(request: Request, game: Game) -> list[str]:
    if game.traits.entrants is Entrants.ALONE:
        return []
    if game.traits.entrants is Entrants.THE_TWO:
        duel = await lifecycle.current(request.ctx, game.server_id, game.contest_id)
        return await duel_screen.for_player(request, duel, game)
    if game.stopped == "cancelled":
        return [say("Nothing from it counts.")]
    rank, streak = await leaderboards.placing(request.ctx, game)
    lines = []
    if game.hidden:
        lines.append(say("A moderator has hidden you from this server's leaderboards."))
    elif game.server_id == PERSONAL:
        lines.append(daily.beaten_line(rank, game.sealed))
    elif rank.place:
        message = marked("**{place}** of {players}")
        if game.sealed:
            message = marked("**{place}** of {players} so far")
        lines.append(say(message, place=ordinal(rank.place), players=rank.players))
    if game.contest_deals > 1:
        lines.append(say("Your total is **{total}**.", total=rank.score))
    if game.traits.streak and game.outcome not in ("won", "over"):
        lines.append(say("Only a daily played to its end counts for a streak."))
    if streak.days:
        lines.append(
            say_count("🔥 Streak: **{count} day**", "🔥 Streak: **{count} days**", streak.days)
        )
    return [*lines, *daily.freezes_lines(streak.freezes, streak.frozen)]


def _onward(game: Game) -> list[Component]:
    if game.traits.entrants is Entrants.ALONE:
        return _another_game(game)
    label = say("See the duel") if game.traits.entrants is Entrants.THE_TWO else say("Standings")
    first = None
    if game.traits.streak and not game.hidden:
        first = button(say("Share"), daily.share.id(game.id), style=BLUE)
    elif game.sealed and game.deal < game.contest_deals and game.outcome != "timed_out":
        following = say("Next: game {number}", number=game.deal + 1)
        first = button(following, entering.enter.id(game.contest_id), style=BLUE)
    see = button(label, entering.see.id(game.contest_id), style=GREY if first else BLUE)
    if first and game.server_id == PERSONAL:
        return [first]
    return [first, see] if first else [see]


def _another_game(game: Game) -> list[Component]:
    """Play again gives another game of the same kind."""
    if game.traits.ranked:
        again = button(say("Play again"), new_game.start.id(Wish(variant=game.variant)), style=BLUE)
        return (
            [again]
            if game.outcome == "won" or not game.is_classic
            else [again, new_game.easy_button(GREEN)]
        )
    retry = new_game.start.id(Wish(game.seed, variant=game.variant))
    if not game.difficulty and game.outcome == "won":
        fresh_game = (
            new_game.easy_button(BLUE)
            if game.is_classic
            else new_game.play_button(BLUE, game.variant)
        )
        return [fresh_game, button(say("Retry"), retry)]
    if not game.difficulty:
        return [button(say("Retry"), retry, style=BLUE), new_game.easy_button()]
    fresh = new_game.start.id(Wish(difficulty=game.difficulty))
    return [button(say("Play again"), fresh, style=BLUE), button(say("Retry"), retry)]


def _study(game: Game) -> list[Component]:
    found = [button(say("Proof"), proof.of_game.id(game.id))]
    if game.outcome != "damaged":
        found.insert(0, review.study_buttons(game)[0])
    if turns.can_undo_ending(game):
        found.append(button(board.UNDO, moves.undo_ending.id(game.id, game.turn)))
    if not (game.sealed or game.hidden or game.outcome == "damaged"):
        found.append(scorecard.beat_button(game))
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
