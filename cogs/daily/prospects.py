"""What today's daily adds to its ending: the season so far, and games left to play elsewhere."""

from bot.sentences import moment
from bot.services.daily import news
from bot.storage.games import Game
from bot.storage.results.season_points import SeasonPlace
from bot.storage.servers import PERSONAL
from bot.ui.request import Request
from bot.ui.screen import button
from bot.ui.wording import titles
from bot.ui.words import decimal, ordinal, say, say_count
from cogs import routes
from cogs.play import ending
from cogs.play.ending import Addition


@ending.addition(order=25)
async def add_to_ending(request: Request, game: Game) -> Addition:
    if not (game.traits.is_daily and game.sealed) or game.server_id == PERSONAL:
        return Addition()
    lines = [] if game.hidden else [_season(await news.season_place(request.ctx, game))]
    if not (found := await news.games_left(request.ctx, request.player, request.lacks_role)):
        return Addition(lines)
    event, left = found
    waiting = say_count(
        "🏟️ {contest}: you have {count} game left to play.",
        "🏟️ {contest}: you have {count} games left to play.",
        left,
        contest=titles.of_contest(event),
    )
    if left == event.deals:  # they may never have entered
        waiting = say(
            "🏟️ {contest} closes {when}: see `/tournament list`",
            contest=titles.of_contest(event),
            when=moment(event.ends_at),
        )
    label = say("Play the league") if event.traits.is_league else say("Play the tournament")
    return Addition([*lines, waiting], [button(label, routes.contests.enter.id(event.id))])


def _season(own: SeasonPlace | None) -> str:
    if not own:
        return say("📅 Your first points of the season come when the day closes.")
    place = ordinal(own.place)
    if own.behind and own.next_place:
        return say(
            "📅 Season before today: **{place}**, {points} behind {next}",
            place=place,
            points=_points(own.behind),
            next=ordinal(own.next_place),
        )
    if own.ahead:
        return say(
            "📅 Season before today: **{place}**, {points} ahead",
            place=place,
            points=_points(own.ahead),
        )
    if own.ahead == 0:
        return say("📅 Season before today: **{place}**, tied", place=place)
    return say("📅 Season before today: **{place}**", place=place)


def _points(tenths: int) -> str:
    return say("1 point") if tenths == 10 else say("{points} points", points=decimal(tenths / 10))
