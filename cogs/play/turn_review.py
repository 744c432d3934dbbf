"""The review of a game played against par: the turns that could have gone better, one to a page."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

import discord

from bot.engine.records import parse_moves, replay
from bot.engine.rules import WINNING_SCORE, AnyPosition, Discard, Release, Shift, play
from bot.engine.squad_coach import with_discards
from bot.engine.squad_review import MissedTurn, TurnResult, TurnReview
from bot.sentences import Refusal
from bot.services.play import analysis, finished
from bot.services.play.game_request import GameRequest
from bot.storage.games import Game
from bot.ui import text
from bot.ui.grid import Grid
from bot.ui.request import Request
from bot.ui.routes import PageNumber, route
from bot.ui.screen import BLUE, FELT, GOLD, Screen, button, flow, pager
from bot.ui.wording import par, titles
from bot.ui.wording.narration import instruction, stage
from bot.ui.words import FACES, listed, say, say_count
from cogs import routes, shortcuts
from cogs.play import board, replays


@route("turns", harmless=True)
async def turn_page(request: Request, game_id: int, number: PageNumber) -> None:
    game = await finished.reviewable(request.ctx, request.player, game_id)
    if not game.rules.has_par:
        raise Refusal("That game has no reserve.")
    await request.update(await draw(request, game, number))


async def draw(request: Request, game: Game, number: int = 0) -> Screen:
    """One page of the review. It shows no unseen card, so is safe in a running contest."""
    review = await analysis.missed_turns(request.ctx, request.player.id, game)
    number = min(number, max(len(review.missed) - 1, 0))
    screen = _screen(game, review, number, await request.grid())
    if not screen.fits:
        screen = _screen(game, review, number, None)
    return screen


def _screen(game: Game, review: TurnReview, number: int, grid: Grid | None) -> Screen:
    embeds, trying = [_overview(game, review, number)], []
    others = [button(say("Replay"), replays.open_played.id(game.id))]
    if review.missed:
        turn = review.missed[number]
        embeds.append(_details(_start_of(game, turn), turn, grid))
        again = routes.play.start.id(GameRequest(position=(game.id, turn.index)))
        trying = [button(say("Try this turn again"), again, style=BLUE)]
    if game.sealed:
        trying = []
        embeds[-1].set_footer(text=say("Retries open when the contest closes."))
    else:
        others.append(shortcuts.retry(game))
    turning = pager(number, number + 1 >= len(review.missed), partial(turn_page.id, game.id))
    return Screen(embeds, [*flow(*trying), turning, *flow(*others)])


def _overview(game: Game, review: TurnReview, shown: int) -> discord.Embed:
    score = say("{score} of {all} cards", score=game.score, all=WINNING_SCORE)
    result = par.won_with(game) if game.outcome == "won" else score + par.of_game(game)
    lines = [f"**{result}**", _verdict(review)]
    for number, turn in enumerate(review.missed):
        mark = "▸" if number == shown else "▹"
        lines.append(f"{mark} {stage(_start_of(game, turn))}: {_gain(turn)}")
    if not game.was_completed:
        lines.append(say("The game was stopped early, so its last turn is not judged."))
    title = say("Review of game {game}", game=str(game.id))
    embed = discord.Embed(title=title, description="\n".join(filter(None, lines)), colour=FELT)
    return embed.set_author(name=titles.player_of(game))


def _verdict(review: TurnReview) -> str:
    if not review.turns:
        return ""
    if not review.missed:
        return say("On the cards then in view, no turn could have gone better.")
    return say_count(
        "On the cards then in view, {count} turn could have gone better:",
        "On the cards then in view, {count} turns could have gone better:",
        len(review.missed),
    )


def _gain(turn: MissedTurn) -> str:
    if turn.frees_reserve:
        return say("reserve left full")
    if more := turn.better.cleared - turn.played.cleared:
        return say_count("{count} card missed", "{count} cards missed", more)
    return say_count(
        "{count} use too many", "{count} uses too many", turn.played.uses - turn.better.uses
    )


def _details(start: AnyPosition, turn: MissedTurn, grid: Grid | None) -> discord.Embed:
    lines = [
        *([board.final_cards(start, grid), text.SPACER] if grid else []),
        say("Played: {result}", result=_result(start, turn.played)),
        say("**Better: {result}**", result=_result(start, turn.better)),
        *(f"{number}. {step}" for number, step in enumerate(_steps(start, turn), start=1)),
    ]
    return discord.Embed(title=stage(start), description="\n".join(lines), colour=GOLD)


def _result(start: AnyPosition, result: TurnResult) -> str:
    cleared = say_count("{count} card cleared", "{count} cards cleared", result.cleared)
    parts = [cleared, par.uses(result.uses)]
    if start.stock:  # after the last deal, the reserve has nothing to be free for
        parts.append(say("reserve free") if result.reserve_free else say("reserve full"))
    return " · ".join(parts)


def _steps(position: AnyPosition, turn: MissedTurn) -> Iterator[str]:
    """The better line in sentences, with each run of discards as one."""
    moves = with_discards(position, turn.line)[1]
    for are_discards, run in groupby(moves, key=lambda move: isinstance(move, Discard)):
        cards = []
        for move in run:
            if isinstance(move, Discard):
                cards.append(FACES[position.columns[move.column][-1]])
            elif isinstance(move, Release):
                yield say("Move {card} from the reserve into a gap.", card=position.reserve)
            elif isinstance(move, Shift):
                yield say("Move {card} into a gap.", card=position.columns[move.column][-1])
            else:
                yield instruction(position, move)
            position = play(position, move)
        if are_discards:
            yield say("Discard {card}.", card=listed(cards))
    if position.stock:
        yield say("Deal.")


def _start_of(game: Game, turn: MissedTurn) -> AnyPosition:
    return replay(game.seed, parse_moves(game.moves)[: turn.index], game.variant)
