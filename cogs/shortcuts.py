"""Buttons that lead into a feature, and so stand on the screens of many."""

from bot.engine.variants import DEFAULT, VARIANTS, Variant
from bot.services.play.game_request import GameRequest
from bot.storage import servers
from bot.storage.games import Game
from bot.ui import permissions
from bot.ui.request import Request
from bot.ui.screen import BLUE, GREEN, GREY, Component, button
from bot.ui.words import say
from cogs import routes


def play_ranked(style: int = BLUE, variant: Variant | None = None) -> Component:
    """A button that starts a ranked game, and says so: one never starts by surprise."""
    return button(
        say("Play ranked"), routes.start_game.id(GameRequest(variant=variant)), style=style
    )


def easy_game(style: int = GREY, variant: Variant = DEFAULT) -> Component:
    """A button for practice with hints, on a shuffle that can be won under these rules."""
    label = say("Easy game") if VARIANTS[variant].has_grades else say("Practise with hints")
    wanted = GameRequest(difficulty="easy", variant=variant)
    return button(label, routes.start_game.id(wanted), style=style)


def learn() -> Component:
    return button(say("🎓 Learn in a minute"), routes.learn.id(), style=GREEN)


def learn_reserve() -> Component:
    return button(say("🎓 Learn Firing Squad"), routes.learn_reserve.id(), style=GREEN)


def play_daily(style: int = BLUE) -> Component:
    return button(say("Play today's daily"), routes.play_daily.id(), style=style)


def next_puzzle(label: str = "") -> Component:
    return button(label or say("Play a puzzle"), routes.next_puzzle.id(), style=BLUE)


def todays_puzzle(label: str = "") -> Component:
    return button(label or say("🧩 Today's puzzle"), routes.todays_puzzle.id())


def puzzle_solution(daily_id: int, label: str = "") -> Component:
    """A button that shows the solution of the puzzle of that daily's day."""
    action = routes.solution_of_day.id(daily_id, 0)
    return button(label or say("Yesterday's solution"), action)


def retry(game: Game, style: int = GREY) -> Component:
    """Practice on the same shuffle, under the same rules."""
    again = routes.start_game.id(GameRequest(game.seed, variant=game.variant))
    return button(say("Same cards"), again, style=style)


def review(game: Game) -> Component:
    return button(say("Review"), routes.review.id(game.id))


def play_contest(contest_id: int) -> Component:
    return button(say("Play"), routes.enter_contest.id(contest_id), style=BLUE)


def standings(contest_id: int) -> Component:
    return button(say("Standings"), routes.see_contest.id(contest_id))


def post_here() -> Component:
    return button(say("📌 Post the daily here"), routes.post_here.id())


async def offer_of_posts(request: Request) -> list[Component]:
    """For a manager whose server has neither turned posts on nor declined them: one row."""
    if not (request.is_in_server and permissions.holds(request, "manage_guild")):
        return []
    server = await servers.find(request.ctx.db.reader, request.player.server_id)
    if server.channel_id or server.declined_posts:
        return []
    return [post_here(), button(say("No"), routes.decline_posts.id())]
