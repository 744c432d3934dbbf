"""Scorecards: a posted game. Friends play from one and are listed on it, or it is only shared."""

from functools import partial

from bot.client import AcesUp
from bot.engine.rules import WINNING_SCORE
from bot.sentences import Refusal, marked, moment
from bot.services import scorecards
from bot.services.context import Context
from bot.services.play.game_request import GameRequest
from bot.services.results import leaderboards
from bot.services.scorecards import ScorecardDetails
from bot.storage.games import Game
from bot.storage.results import rankings
from bot.storage.sending.messages import Message
from bot.storage.sending.scorecards import Aids, Attempt, CardKind, note_message
from bot.ui import text
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, FELT, Screen, button, flow
from bot.ui.wording import outcomes, par, titles
from bot.ui.words import ordinal, say, say_count
from cogs import guests, live, routes, shortcuts
from cogs.play import ending, moves
from cogs.play.ending import Addition

_VERDICTS = {
    "🔺": marked("🔺 You beat the posted score of {score}!"),
    "🟰": marked("🟰 You matched the posted score of {score}."),
    "▫️": marked("⚔️ You did not beat the posted score of {score}."),
}


@ending.addition(order=50)
async def add_to_ending(request: Request, game: Game) -> Addition:
    """Whether the game beat a posted score, naming nobody, and the Beat my score button."""
    lines = []
    if target := await scorecards.target_of(request.ctx, game):
        score = f"**{target.score}**{par.of_game(target)}"
        lines.append(say(_VERDICTS[_outcome(game.merit, target)], score=score))
    if game.sealed or game.hidden or game.outcome == "damaged":
        return Addition(lines)
    return Addition(lines, extras=[button(say("Beat my score"), post_to_beat.id(game.id))])


@route("beat")
async def post_to_beat(request: Request, game_id: int) -> None:
    await post(request, game_id, "beat")


async def post(request: Request, game_id: int, kind: CardKind) -> None:
    await request.require_sharing()
    card = await scorecards.create(request.ctx, request.player, game_id, kind)
    take_back = partial(scorecards.take_back, request.ctx, card)
    await live.post(request, live.here(request, "scorecard", detail=card.id), take_back=take_back)


@route("refresh")
async def refresh(request: Request, card_id: int) -> None:
    await live.refresh(request, live.here(request, "scorecard", detail=card_id))


@route("attempt")
async def attempt(request: Request, card_id: int) -> None:
    """Play a scorecard's shuffle. The card is redrawn first, to get a token that edits it."""
    await _stored(request, card_id)
    await refresh.handle(request, card_id)
    await guests.tell_what_is_stored(request)
    await routes.start_game.handle(request, GameRequest(scorecard=card_id))
    request.wake_outbox()


@route("join")
async def join(request: Request, card_id: int) -> None:
    details = await _stored(request, card_id)
    if details.card.kind != "daily" or (details.game.deadline or 0) <= request.ctx.now():
        await refresh.handle(request, card_id)
        raise Refusal("That daily has closed.", shortcuts.play_daily())
    state = await scorecards.join_daily(request.ctx, request.player, details)
    await refresh.handle(request, card_id)
    await guests.tell_what_is_stored(request)
    await moves.show_game(request, state, request.send)


async def _stored(request: Request, card_id: int) -> ScorecardDetails:
    if details := await scorecards.details(
        request.ctx, live.here(request, "scorecard", detail=card_id)
    ):
        return details
    await refresh.handle(request, card_id)
    raise Refusal(
        "That scorecard is gone: its player has deleted their data, or it is over {days} days old.",
        shortcuts.play_daily(),
        days=scorecards.KEPT_DAYS,
    )


@live.kind("scorecard", on_sent=note_message)
async def draw(bot: AcesUp, message: Message) -> Screen:
    ctx = bot.ctx
    if not (details := await scorecards.details(ctx, message)):
        return Screen(content=say("This scorecard is no longer stored."))
    card_id, game, is_daily = details.card.id, details.game, details.card.kind == "daily"
    owner = say("A hidden player") if details.owner is None else text.plain(details.owner)
    result = f"{owner} · **{game.score}**/{WINNING_SCORE}"
    result += outcomes.trophy(game) + par.of_game(game)
    if details.card.kind == "share":
        return await _shared_daily(ctx, game, result)
    lines = [result + _marks(details.aids), outcomes.squares(game), _terms(details, ctx.now())]
    lines.append(say("As of {when}.", when=moment(ctx.now(), "f")))
    if details.attempts:
        lines += [text.SPACER, *(_attempt(it, game) for it in details.attempts)]
    if more := details.players - len(details.attempts):
        lines.append(say_count("{count} more", "{count} more", more))
    title = titles.of_game(game)
    if not is_daily:
        title = " · ".join([say("⚔️ Beat my score"), *titles.unusual_rules(game.variant)])
    play = button(say("Play"), (join if is_daily else attempt).id(card_id), style=BLUE)
    embed = text.embed(title, lines, FELT)
    return Screen([embed], flow(play, button(say("Refresh"), refresh.id(card_id))))


async def _shared_daily(ctx: Context, game: Game, result: str) -> Screen:
    rank, streak = await leaderboards.placing(ctx, game)
    parts = [result]
    if rank.place:
        message = marked("{place} of {players}")
        if game.sealed:
            message = marked("{place} of {players} so far")
        parts.append(say(message, place=ordinal(rank.place), players=rank.players))
    if streak.days > 1:
        parts.append(f"🔥 {streak.days}")
    rating = await rankings.rating_of(
        ctx.db.reader, game.server_id, game.player_id, game.day_number
    )
    if rating is not None and not game.hidden:
        parts.append(say("⭐ rating {rating}", rating=rating))
    content = f"**{titles.of_game(game)}**\n{' · '.join(parts)}\n{outcomes.squares(game)}"
    return Screen(content=content, rows=[[shortcuts.play_daily()]])


def _terms(details: ScorecardDetails, now: float) -> str:
    if details.card.kind == "beat":
        return say("Play the same cards as practice. Your first attempt shows here.")
    if (closes := details.game.deadline or 0) > now:
        return say(
            "Play the same cards, and your score shows here. It closes {when}.", when=moment(closes)
        )
    return say("That daily has closed.")


def _attempt(made: Attempt, target: Game) -> str:
    name = text.plain(made.name)
    if made.score is None:
        return f"🕓 {name} · {say('playing')}{_marks(made.aids)}"
    mark = _outcome(made.merit, target)
    uses = par.after_score(made.uses if target.rules.has_par else None, stopped=made.stopped)
    return f"{mark} {name} · **{made.score}**{uses}{_marks(made.aids)}"


def _outcome(merit: int, target: Game) -> str:
    return "🔺" if merit > target.merit else "🟰" if merit == target.merit else "▫️"


def _marks(aids: Aids) -> str:
    marks = ""
    if aids.helped:
        marks += f" · {say('💡 with help')}"
    if aids.replayed:
        marks += f" · {say('🔁 knew the cards')}"
    return marks
