"""Scorecards: a posted game with Play and Refresh, which lists those who joined from it."""

import discord

from bot.engine.par import merit
from bot.engine.rules import WINNING_SCORE
from bot.services import friends
from bot.services.context import Context
from bot.services.friends import Sheet
from bot.services.play.game_request import GameRequest
from bot.storage.games import Game
from bot.storage.sending.scorecards import Attempt, CardKind
from bot.ui import text
from bot.ui.request import Declined, Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, FELT, Component, Screen, button, flow
from bot.ui.wording import par, titles
from bot.ui.words import moment, say, say_count
from cogs import routes, shortcuts
from cogs.play import ending, moves, share_grid
from cogs.play.ending import Addition


def beat_button(game: Game) -> Component:
    return button(say("Beat my score"), post_to_beat.id(game.id))


@ending.addition(order=50)
async def add_to_ending(_request: Request, game: Game) -> Addition:
    can_post = not (game.sealed or game.hidden or game.outcome == "damaged")
    return Addition(extras=[beat_button(game)] * can_post)


@route("beat", irreversible=True)
async def post_to_beat(request: Request, game_id: int) -> None:
    await post(request, game_id, "beat")


async def post(request: Request, game_id: int, kind: CardKind) -> None:
    await request.require_sharing()
    ctx, channel_id = request.ctx, request.interaction.channel_id or 0
    async with (
        friends.posting(ctx, request.player, game_id, kind, channel_id) as card,
        request.for_everyone(),
    ):
        message_id = await request.send(await draw(ctx, card.server_id, card.id), private=False)
    if message_id and request.has_bot_user:
        await friends.keep_up_to_date(ctx, card, channel_id, message_id)


@route("refresh")
async def refresh(request: Request, card_id: int) -> None:
    async with request.for_everyone():
        screen = await draw(request.ctx, request.player.server_id, card_id)
    await request.update(screen)


@route("join")
async def join(request: Request, card_id: int) -> None:
    sheet = await friends.sheet(request.ctx, request.player.server_id, card_id)
    if not (
        sheet and sheet.card.kind == "daily" and (sheet.game.deadline or 0) > request.ctx.now()
    ):
        raise Declined(say("That daily has closed."), shortcuts.play_daily())
    state = await friends.join_daily(request.ctx, request.player, sheet)
    await refresh.handle(request, card_id)
    await moves.show_game(request, state, request.send)


async def draw(ctx: Context, server_id: int, card_id: int) -> Screen:
    if not (sheet := await friends.sheet(ctx, server_id, card_id)):
        return Screen(content=say("This game is no longer stored."))
    game, is_daily = sheet.game, sheet.card.kind == "daily"
    owner = say("A hidden player") if sheet.owner is None else text.plain(sheet.owner)
    lines = [
        f"{owner} · **{game.score}**/{WINNING_SCORE}{par.of_game(game)}",
        share_grid.squares(game),
        _terms(sheet, ctx.now()),
    ]
    if sheet.attempts:
        lines += [text.SPACER, *(_attempt(attempt, game) for attempt in sheet.attempts)]
    if more := sheet.players - len(sheet.attempts):
        lines.append(say_count("{count} more", "{count} more", more))
    title = titles.of_game(game) if is_daily else say("⚔️ Beat my score")
    title = " · ".join([title, *titles.unusual_rules(game.variant)])
    action = join.id(card_id) if is_daily else routes.play.start.id(GameRequest(scorecard=card_id))
    buttons = button(say("Play"), action, style=BLUE), button(say("Refresh"), refresh.id(card_id))
    embed = discord.Embed(title=title, description="\n".join(lines), colour=FELT)
    return Screen([embed], flow(*buttons))


def _terms(sheet: Sheet, now: float) -> str:
    if sheet.card.kind == "beat":
        return say("Play the same deal as practice. Your first attempt shows here.")
    if (closes := sheet.game.deadline or 0) > now:
        return say(
            "Play the same deal, and your score shows here. It closes {when}.", when=moment(closes)
        )
    return say("That daily has closed.")


def _attempt(attempt: Attempt, target: Game) -> str:
    name = text.plain(attempt.name)
    if attempt.score is None:
        return f"🕓 {name} · {say('playing')}"
    theirs, to_beat = merit(attempt.score, attempt.uses), merit(target.score, target.uses)
    mark = "🔺" if theirs > to_beat else "🟰" if theirs == to_beat else "▫️"
    uses = par.after_score(attempt.uses if target.rules.has_par else None)
    return f"{mark} {name} · **{attempt.score}**{uses}"
