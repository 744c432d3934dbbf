"""/server export, and a tournament's own spreadsheet."""

import re

from discord.app_commands import Choice

from bot.names import without_isolates
from bot.parsing.vocabulary import vocabularies, vocabulary
from bot.runtime import rate_limits
from bot.sentences import Refusal
from bot.services.context import Context
from bot.services.server import spreadsheet
from bot.services.tournaments import tournaments
from bot.storage.contests import Contest
from bot.storage.results import season_points
from bot.ui import files, permissions
from bot.ui.request import Request
from bot.ui.screen import Screen
from bot.ui.wording import titles
from bot.ui.wording.autocomplete import Choices
from bot.ui.words import current_language, say, season_name
from cogs import routes
from cogs.tournaments.tournament import managed


async def command(request: Request, season: str | None, tournament: str | None) -> None:
    permissions.require(request)
    ctx, server_id = request.ctx, request.player.server_id
    which: Contest | str = ""
    if season and tournament:
        raise Refusal("Choose a `season` or a `tournament`, not both.")
    if season:
        found = [c.value for c in await seasons(ctx, server_id, season)]
        if len(found) != 1:
            raise Refusal("Pick one season from the list, or write its month as `2027-01`.")
        which = found[0]
    if tournament:
        which = await tournaments.named(ctx, server_id, tournament, _name)
    await _send(request, which)


@routes.spreadsheet.handler
async def of_tournament(request: Request, contest_id: int) -> None:
    await _send(request, await managed(request, contest_id))


async def _send(request: Request, which: Contest | str) -> None:
    ctx, server_id = request.ctx, request.player.server_id
    if isinstance(which, Contest) and which.state != "closed":
        raise Refusal("Only a tournament that has closed has results.")
    ctx.rate_limit.spend(request.player.id, rate_limits.EXPORT)
    await request.defer_privately()
    separators = {"results.csv": ","}
    if vocabulary(current_language()).decimal_comma:
        separators["results-semicolons.csv"] = ";"
    async with ctx.exporting:
        made = [
            await files.packed(name, spreadsheet.rows(ctx, server_id, which, _name, separator))
            for name, separator in separators.items()
        ]
    if any(len(data) > request.interaction.filesize_limit for _, data in made):
        raise Refusal("That is too much for one upload. Export one season at a time.")
    content = say("Here are the results: a row for each player in each closed contest.")
    if len(made) > 1:
        content += "\n" + say(
            "Both files have the same results. Open `{file}` if your spreadsheet writes decimals "
            "with a comma.",
            file=made[1][0],
        )
    await request.send(Screen(content=content, files=made))


async def seasons(ctx: Context, server_id: int, typed: str) -> Choices:
    """The months with results that fit every word, in the player's language or in English."""
    words = re.findall(r"[\w-]+", typed.casefold())
    numbers = vocabularies(current_language())[-1].months
    words = [f"-{numbers[word]:02}" if word in numbers else word for word in words]
    choices = [
        Choice(name=season_name(month), value=month)
        for month in await season_points.months(ctx.db.reader, server_id)
    ]
    return [c for c in choices if all(word in f"{c.name} {c.value}".casefold() for word in words)]


def _name(contest: Contest) -> str:
    return without_isolates(titles.of_contest(contest, markdown=False))
