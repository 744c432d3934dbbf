"""Today's puzzle where other screens show it, and the solutions of closed days."""

from datetime import date

from bot.services.context import Context
from bot.services.puzzles import solving
from bot.storage import daily_puzzles
from bot.storage.games import Game
from bot.storage.servers import PERSONAL
from bot.ui import ranked_lists
from bot.ui.request import Request
from bot.ui.words import say, say_count
from cogs import routes, shortcuts
from cogs.play import ending
from cogs.play.ending import Addition
from cogs.puzzles import screens

MOST_NAMED = 20  # of those who solved it


@routes.solution_of_day.handler
async def solution_of_day(request: Request, daily_id: int, made: int) -> None:
    daily, record = await solving.record_of_day(request.ctx, request.player.server_id, daily_id)
    start, line = await solving.solution(request.ctx, record, daily)
    screen = screens.solution(
        await request.grid(),
        start,
        line,
        made,
        lambda step: routes.solution_of_day.id(daily_id, step),
        await who_solved(request.ctx, daily.server_id, daily_id, room=200),
    )
    screen.embeds[0].set_footer(text=say("Puzzle of {day}", day=date.fromisoformat(daily.name)))
    await request.replace_if_private(
        screen._replace(rows=[*screen.rows, [shortcuts.todays_puzzle()]])
    )


async def who_solved(ctx: Context, server_id: int, daily_id: int, *, room: int) -> list[str]:
    """A line on a closed day's puzzle, or none if nobody opened it.

    Names take about `room` characters at most. DMs name nobody.
    """
    if not await daily_puzzles.record_of(ctx.db.reader, daily_id):
        return []
    count, names = await daily_puzzles.solvers(ctx.db.reader, daily_id, MOST_NAMED)
    if not count:
        return [say("🧩 Nobody solved the puzzle at the first try.")]
    if server_id == PERSONAL:
        return [say_count("🧩 Solved by {count} player", "🧩 Solved by {count} players", count)]
    who = ranked_lists.names(names, count, room, MOST_NAMED)
    return [say("🧩 Puzzle solved by {names}", names=who)]


@ending.addition(order=45)
async def add_to_ending(_request: Request, game: Game) -> Addition:
    if game.traits.is_daily and game.sealed:
        return Addition(next_steps=[shortcuts.todays_puzzle()])
    return Addition()
