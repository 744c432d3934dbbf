"""/daily: today's game, sharing its result, and past days."""

from bot.sentences import moment
from bot.services import circles
from bot.services.calendar import ONE_DAY
from bot.services.daily import dailies, news
from bot.services.results import leaderboards
from bot.services.streaks import DAYS_FOR_A_FREEZE, Streak
from bot.storage.games import Game
from bot.storage.servers import PERSONAL
from bot.ui.request import Request
from bot.ui.routes import route
from bot.ui.screen import BLUE, button
from bot.ui.wording import titles
from bot.ui.words import current_language, say, say_count
from cogs import routes, shortcuts
from cogs.circles import card
from cogs.contests import entering, standings
from cogs.play import ending, moves
from cogs.play.ending import Addition
from cogs.scorecards import scorecard


async def command(request: Request, day: str | None) -> None:
    server_id = request.player.server_id
    if day and (past := await dailies.on_date(request.ctx, server_id, day, current_language())):
        await request.send(await entering.own_screen(request, past))
    else:
        await moves.show_game(
            request, await dailies.play(request.ctx, request.player), request.send
        )


@routes.play_daily.handler
async def play(request: Request) -> None:
    """Play from a button. A first press on a post also says that /daily brings it back."""
    state, note = await dailies.play(request.ctx, request.player), ""
    is_from_post = not (request.on_private_message or request.is_guest or state.game.outcome)
    if is_from_post and await dailies.is_first_play_from_post(request.ctx, request.player):
        note = say(
            "If you lose sight of this board, {command} brings it back.",
            command="`/daily`",  # a mention would show as its id in an embed
        )
    await moves.show_game(request, state, request.send, note)


@route("share")
async def share(request: Request, game_id: int) -> None:
    if request.is_in_circle and (
        today := await circles.open_daily_of(request.ctx, request.player, game_id)
    ):
        await card.share(request, today)
    else:
        await scorecard.post(request, game_id, "share" if request.is_in_server else "daily")


@ending.addition(order=20)
async def add_to_ending(request: Request, game: Game) -> Addition:
    """The place and the streak, Share, and after a loss an easy game."""
    if not game.traits.is_daily:
        return Addition()
    rank, streak = await leaderboards.placing(request.ctx, game)
    lines = standings.place_lines(game, rank)
    if streak.days:
        lines.append(
            say_count("🔥 Streak: **{count} day**", "🔥 Streak: **{count} days**", streak.days)
        )
    steps = [] if game.hidden else [button(say("Share"), share.id(game.id), style=BLUE)]
    if not steps or game.server_id != PERSONAL:
        steps = entering.next_steps(game, say("Standings"), steps)
    offers = [] if game.outcome == "won" else [shortcuts.easy_game(variant=game.variant)]
    return Addition(lines, steps, news=_streak_news(game, streak), offers=offers)


def _streak_news(game: Game, streak: Streak) -> list[str]:
    """What has changed today. Freezes in hand are told on the day that can earn one."""
    if not game.was_completed:
        return [say("Only a daily played to its end counts for a streak.")]
    earns_one = streak.days % DAYS_FOR_A_FREEZE == 0
    return freezes_lines(streak.freezes if earns_one else 0, streak.frozen)


@ending.addition(order=25)
async def add_event_to_ending(request: Request, game: Game) -> Addition:
    """A way into an event in which the player has games left. Its last day is news."""
    if not (game.traits.is_daily and game.sealed) or game.server_id == PERSONAL:
        return Addition()
    if not (found := await news.games_left(request.ctx, request.player, request.lacks_role)):
        return Addition()
    event = found[0]
    label = say("Play the league") if event.traits.is_league else say("Play the tournament")
    enter = button(label, routes.enter_contest.id(event.id))
    if event.ends_at - request.ctx.now() > ONE_DAY.total_seconds():
        return Addition(extras=[enter])
    name, when = titles.of_contest(event), moment(event.ends_at)
    closing = say("🏟️ {contest} closes {when}.", contest=name, when=when)
    return Addition(news=[closing], offers=[enter])


def freezes_lines(freezes: int, frozen: int) -> list[str]:
    lines = []
    if frozen:
        lines.append(
            say_count(
                "🧊 A freeze covered a missed day.",
                "🧊 Freezes covered {count} missed days.",
                frozen,
            )
        )
    if freezes:
        lines.append(
            say_count(
                "🧊 {count} freeze in hand, to cover a missed day",
                "🧊 {count} freezes in hand, to cover missed days",
                freezes,
            )
        )
    return lines
